// Command samplelog prints the made-up web server log that the demo reads.
package main

import (
	"log"
	"os"

	"hivelite/bench/sample"
)

func main() {
	if err := sample.Logs(os.Stdout, 200_000); err != nil {
		log.Fatal(err)
	}
}

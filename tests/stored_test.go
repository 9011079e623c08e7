package tests

import (
	"os"
	"testing"
)

// TestStoredHomes opens a home as each format version left it. Every later version must read them all.
func TestStoredHomes(t *testing.T) {
	for _, archive := range glob(t, "stored/v*.tar.gz") {
		t.Run(archive, func(t *testing.T) {
			s := newSandbox(t, "")
			if err := os.Mkdir(s.home(), 0o777); err != nil {
				t.Fatal(err)
			}
			succeeded(t, "tar", s.run(t, "tar", "-xzf", archive, "-C", s.home()))
			s.wantSound(t)
			checkText(t, "stored/read.out", readFile(t, "stored/read.out"), succeeded(t, archive, s.hivelite(t, "-S", "-f", "stored/read.hql")))
		})
	}
}

//go:build !amd64

package textform

import "hivelite/internal/vector"

func hasVectors() bool { return false }

func parseLanes(*int64, *vector.Span, int, *byte, int, *wordShape) bool {
	panic("textform: this CPU has no vector code")
}

func printLanes(*byte, *vector.Span, *int64, int, *wordShape) bool {
	panic("textform: this CPU has no vector code")
}

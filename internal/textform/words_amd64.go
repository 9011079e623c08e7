package textform

import (
	"golang.org/x/sys/cpu"

	"hivelite/internal/vector"
)

func hasVectors() bool { return cpu.X86.HasAVX2 }

// parseLanes is parseEachWord for a positive multiple of lanes. last is the last offset at which data has a whole word.
//
//go:noescape
func parseLanes(results *int64, fields *vector.Span, n int, data *byte, last int, s *wordShape) (others bool)

// printLanes is printEachWord for a positive multiple of lanes.
//
//go:noescape
func printLanes(data *byte, spans *vector.Span, numbers *int64, n int, s *wordShape) (others bool)

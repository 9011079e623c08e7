package packing

import "golang.org/x/sys/cpu"

func hasVectors() bool { return cpu.X86.HasAVX2 }

// These take a positive multiple of twice lanes, and a width that is not 0.

//go:noescape
func rangeOfLanes(numbers *int64, n int) (least, most int64)

//go:noescape
func packLanes(dst *byte, numbers *int64, n int, least int64, width int)

//go:noescape
func unpackLanes(numbers *int64, src *byte, n int, least int64, width int)

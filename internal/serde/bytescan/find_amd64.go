package bytescan

import "golang.org/x/sys/cpu"

func hasVectors() bool { return cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT }

// findBlocks is findWords for n bytes, a positive multiple of blockBytes, of which the first is at
// position base. It may write blockBytes entries of marks beyond those that it counts.
//
//go:noescape
func findBlocks(marks *uint32, data *byte, n int, base uint32, set *Set) (found int, high bool)

package bytescan

import "golang.org/x/sys/cpu"

// bestVectors returns the widest instructions that this CPU has.
func bestVectors() vectors {
	switch x := &cpu.X86; {
	case !x.HasAVX2 || !x.HasBMI1 || !x.HasPOPCNT:
		return noVectors
	case x.HasAVX512BW && x.HasAVX512VBMI2:
		return avx512
	default:
		return avx2
	}
}

// find is findWords for n bytes, a positive multiple of blockBytes, of which the first is at
// position base. It may write blockBytes entries of marks beyond those that it counts.
func (v vectors) find(marks *uint32, data *byte, n int, base uint32, set *Set) (found int, high bool) {
	if v == avx512 {
		return findWideBlocks(marks, data, n, base, set)
	}
	return findBlocks(marks, data, n, base, set)
}

//go:noescape
func findBlocks(marks *uint32, data *byte, n int, base uint32, set *Set) (found int, high bool)

//go:noescape
func findWideBlocks(marks *uint32, data *byte, n int, base uint32, set *Set) (found int, high bool)

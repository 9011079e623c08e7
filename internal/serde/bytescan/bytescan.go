// Package bytescan finds separators, quotes and line ends in text, 64 bytes at a time where the CPU can.
package bytescan

import (
	"encoding/binary"
	"math/bits"

	"hivelite/internal/vector"
)

// Set is the bytes to look for. To look for fewer than four, repeat one.
type Set [4]byte

const (
	blockBytes = 64
	// stepBytes is how much is scanned between two checks for room. It bounds the unused room
	// in the result, at four times this.
	stepBytes = 4096
)

// Find appends to marks, in order, the position of each byte of data[from:] that is in set. It also
// reports whether all those bytes, marked or not, are ASCII.
func Find(marks []uint32, data []byte, from int, set Set) (_ []uint32, ascii bool) {
	return findWith(bestVectors(), marks, data, from, set)
}

// vectors is a set of instructions. A CPU that has one has those before it.
type vectors int

const (
	noVectors vectors = iota
	avx2
	avx512
)

func findWith(v vectors, marks []uint32, data []byte, from int, set Set) (_ []uint32, ascii bool) {
	ascii = true
	for v != noVectors && len(data)-from >= blockBytes {
		step := min(len(data)-from, stepBytes) &^ (blockBytes - 1)
		marks = vector.Reserve(marks, step+blockBytes)
		found, high := v.find(&marks[:cap(marks)][len(marks)], &data[from], step, uint32(from), &set)
		marks, from, ascii = marks[:len(marks)+found], from+step, ascii && !high
	}
	marks, restASCII := findWords(marks, data, from, set)
	return marks, ascii && restASCII
}

const (
	lowBits  = 0x0101010101010101
	highBits = 0x8080808080808080
)

// findWords is Find in plain Go, eight bytes at a time.
func findWords(marks []uint32, data []byte, from int, set Set) (_ []uint32, ascii bool) {
	a, b, c, d := uint64(set[0])*lowBits, uint64(set[1])*lowBits, uint64(set[2])*lowBits, uint64(set[3])*lowBits
	var seen uint64
	for ; from+8 <= len(data); from += 8 {
		word := binary.LittleEndian.Uint64(data[from:])
		seen |= word
		misses := nonZero(word^a) & nonZero(word^b) & nonZero(word^c) & nonZero(word^d)
		for hits := ^misses & highBits; hits != 0; hits &= hits - 1 {
			marks = append(marks, uint32(from+bits.TrailingZeros64(hits)/8))
		}
	}
	for ; from < len(data); from++ {
		x := data[from]
		seen |= uint64(x)
		if x == set[0] || x == set[1] || x == set[2] || x == set[3] {
			marks = append(marks, uint32(from))
		}
	}
	return marks, seen&highBits == 0
}

// nonZero sets the high bit of each byte of word that is not 0, and clears that of the others.
func nonZero(word uint64) uint64 { return (word&^highBits + ^uint64(highBits)) | word }

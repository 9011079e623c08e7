package spill

import (
	"encoding/binary"

	"hivelite/internal/packing"
	"hivelite/internal/vector"
)

// grow returns dst with n more bytes of any value, and those bytes.
func grow(dst []byte, n int) (all, added []byte) {
	all = vector.Lengthen(dst, n)
	return all, all[len(dst):]
}

func appendNumbers(dst []byte, numbers []int64) []byte {
	if len(numbers) == 0 {
		return dst
	}
	least, most := packing.Range(numbers, numbers[0], numbers[0])
	width := packing.Width(least, most)
	dst = append(binary.LittleEndian.AppendUint64(dst, uint64(least)), byte(width))
	dst, out := grow(dst, width*len(numbers)+packing.Slack)
	packing.Pack(out, numbers, least, width)
	return dst[:len(dst)-packing.Slack]
}

// readNumbers fills numbers from src, and returns the rest of src.
func readNumbers(src []byte, numbers []int64) []byte {
	if len(numbers) == 0 {
		return src
	}
	least, width := int64(binary.LittleEndian.Uint64(src)), int(src[8])
	src = src[9:]
	packing.Unpack(numbers, src, least, width)
	return src[width*len(numbers):]
}

func appendBools(dst []byte, bools []bool) []byte {
	dst, out := grow(dst, len(bools))
	for i, b := range bools {
		var x byte
		if b {
			x = 1
		}
		out[i] = x
	}
	return dst
}

func readBools(src []byte, bools []bool) []byte {
	for i, x := range src[:len(bools)] {
		bools[i] = x != 0
	}
	return src[len(bools):]
}

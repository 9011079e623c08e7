package spill

import (
	"encoding/binary"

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
	least, most := numbers[0], numbers[0]
	for _, x := range numbers {
		least, most = min(least, x), max(most, x)
	}
	width := 0
	for span := uint64(most - least); width < 8 && span>>(8*width) != 0; {
		width = max(1, 2*width)
	}
	dst = append(binary.LittleEndian.AppendUint64(dst, uint64(least)), byte(width))
	dst, out := grow(dst, width*len(numbers))
	switch width {
	case 1:
		for i, x := range numbers {
			out[i] = byte(x - least)
		}
	case 2:
		for i, x := range numbers {
			binary.LittleEndian.PutUint16(out[2*i:2*i+2], uint16(x-least))
		}
	case 4:
		for i, x := range numbers {
			binary.LittleEndian.PutUint32(out[4*i:4*i+4], uint32(x-least))
		}
	case 8:
		for i, x := range numbers {
			binary.LittleEndian.PutUint64(out[8*i:8*i+8], uint64(x-least))
		}
	}
	return dst
}

// readNumbers fills numbers from src, and returns the rest of src.
func readNumbers(src []byte, numbers []int64) []byte {
	if len(numbers) == 0 {
		return src
	}
	least, width := int64(binary.LittleEndian.Uint64(src)), int(src[8])
	src = src[9:]
	switch width {
	case 0:
		for i := range numbers {
			numbers[i] = least
		}
	case 1:
		for i, x := range src[:len(numbers)] {
			numbers[i] = least + int64(x)
		}
	case 2:
		for i := range numbers {
			numbers[i] = least + int64(binary.LittleEndian.Uint16(src[2*i:2*i+2]))
		}
	case 4:
		for i := range numbers {
			numbers[i] = least + int64(binary.LittleEndian.Uint32(src[4*i:4*i+4]))
		}
	case 8:
		for i := range numbers {
			numbers[i] = least + int64(binary.LittleEndian.Uint64(src[8*i:8*i+8]))
		}
	}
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

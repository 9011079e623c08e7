// Package packing finds the range of some integers, and holds them in as few bytes as that allows. Where the
// CPU can, it handles four at once.
package packing

import "encoding/binary"

const lanes = 4

// Slack is how many bytes Pack may write beyond its result.
const Slack = 16

// whole returns how many of n numbers the vector code is to take.
func whole(n int) int {
	if !hasVectors() {
		return 0
	}
	return n &^ (2*lanes - 1)
}

// Range returns the least and the greatest of numbers and of the two that are given.
func Range(numbers []int64, least, most int64) (_, _ int64) {
	if n := whole(len(numbers)); n > 0 {
		low, high := rangeOfLanes(&numbers[0], n)
		numbers, least, most = numbers[n:], min(least, low), max(most, high)
	}
	return rangeOfEach(numbers, least, most)
}

func rangeOfEach(numbers []int64, least, most int64) (_, _ int64) {
	for _, x := range numbers {
		least, most = min(least, x), max(most, x)
	}
	return least, most
}

// Width returns the bytes, 0, 1, 2, 4 or 8, that any number in a range takes as its excess over the least.
func Width(least, most int64) (width int) {
	for span := uint64(most - least); width < 8 && span>>(8*width) != 0; {
		width = max(1, 2*width)
	}
	return width
}

// Pack writes each number's excess over least into width bytes of dst, which has Slack more.
func Pack(dst []byte, numbers []int64, least int64, width int) {
	if n := whole(len(numbers)); n > 0 && width > 0 {
		packLanes(&dst[:n*width+Slack][0], &numbers[0], n, least, width)
		dst, numbers = dst[n*width:], numbers[n:]
	}
	packEach(dst, numbers, least, width)
}

func packEach(dst []byte, numbers []int64, least int64, width int) {
	for i, x := range numbers {
		binary.LittleEndian.PutUint64(dst[i*width:], uint64(x-least))
	}
}

// Unpack is the inverse of Pack, and needs no slack.
func Unpack(numbers []int64, src []byte, least int64, width int) {
	if n := whole(len(numbers)); n > 0 && width > 0 {
		unpackLanes(&numbers[0], &src[:n*width][0], n, least, width)
		numbers, src = numbers[n:], src[n*width:]
	}
	unpackEach(numbers, src, least, width)
}

func unpackEach(numbers []int64, src []byte, least int64, width int) {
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
}

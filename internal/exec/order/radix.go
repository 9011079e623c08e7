package order

import "math/bits"

const (
	// radixBits is the most bits that one pass sorts by. With more, the places being written to no
	// longer fit in the fastest cache.
	radixBits = 11
	// smallRadixBits is enough for a short slice, and needs fewer counters cleared.
	smallRadixBits = 7
	// fewWords are sorted by insertion.
	fewWords = 16
)

// radixSort sorts words, whose lowest indexBits bits already rise. spare is as long as words.
func radixSort(words, spare []uint64, indexBits int) {
	if len(words) > fewWords {
		distribute(words, spare, indexBits)
	}
	// No word is now more than fewWords places from its own.
	for i := 1; i < len(words); i++ {
		word, at := words[i], i
		for ; at > 0 && words[at-1] > word; at-- {
			words[at] = words[at-1]
		}
		words[at] = word
	}
}

// distribute sorts words by their highest bits that differ, and so on within each bucket that is not small.
func distribute(words, spare []uint64, indexBits int) {
	first, varied := words[0], uint64(0)
	for _, word := range words {
		varied |= word ^ first
	}
	top := bits.Len64(varied)
	width := min(radixBits, bits.Len(uint(len(words))), top-indexBits)
	switch {
	case width <= 0:
	case width <= smallRadixBits:
		var counts [1 << smallRadixBits]int32
		distributeBy(words, spare, indexBits, top-width, counts[:1<<width])
	default:
		distributeWidely(words, spare, indexBits, top-width, width)
	}
}

// distributeWidely is apart so that its large frame is only paid for where it is used.
//
//go:noinline
func distributeWidely(words, spare []uint64, indexBits, shift, width int) {
	var counts [1 << radixBits]int32
	distributeBy(words, spare, indexBits, shift, counts[:1<<width])
}

func distributeBy(words, spare []uint64, indexBits, shift int, counts []int32) {
	mask := uint64(len(counts) - 1)
	shift &= 63
	for _, word := range words {
		counts[word>>shift&mask]++
	}
	var total, largest int32
	for b, count := range counts {
		counts[b], total, largest = total, total+count, max(largest, count)
	}
	for _, word := range words {
		at := &counts[word>>shift&mask]
		spare[*at] = word
		*at++
	}
	copy(words, spare)
	if largest <= fewWords {
		return
	}
	from := int32(0)
	for _, to := range counts {
		if to-from > fewWords {
			distribute(words[from:to], spare[from:to], indexBits)
		}
		from = to
	}
}

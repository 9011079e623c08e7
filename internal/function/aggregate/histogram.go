package aggregate

import (
	"slices"

	"hivelite/internal/javamath"
	"hivelite/internal/vector"
)

// histogram is the streaming histogram of Ben-Haim and Tom-Tov: each value is a new bin, and once
// there are too many, the two that are closest become one.
type histogram struct {
	bins  []bin // sorted
	limit int
	// coarse allows many values at once to be pooled into bins of equal height, which serves
	// percentiles as well, and does not cost a pass over all bins for each value.
	coarse bool
	random javamath.Random // chooses among equal gaps, as in Hive
}

const hiveHistogramSeed = 31183

// mostReplayWork is the most steps that a coarse histogram spends on adding values one by one.
// With fewer, small inputs would get other estimates than from Hive; with more, large ones are slow.
const mostReplayWork = 1 << 23

// mostReplayed returns the most values that are to be added one by one.
func (h *histogram) mostReplayed() int {
	if h.coarse {
		return min(mostReplayWork/h.limit, mostKept)
	}
	return mostKept
}

func (h *histogram) reset(bins []bin) {
	h.bins, h.random = bins, javamath.NewRandom(hiveHistogramSeed)
}

// addAll takes the next values of the input, and may reorder them.
func (h *histogram) addAll(keys []rankKey) {
	if h.coarse {
		h.merge(binsOf(keys))
		return
	}
	for _, key := range keys {
		h.add(valueOf(key))
	}
}

// add takes the next value of the input.
func (h *histogram) add(x float64) {
	at, found := slices.BinarySearchFunc(h.bins, x, func(b bin, x float64) int { return vector.CompareFloats(b.x, x) })
	if found {
		h.bins[at].count++
	} else {
		h.bins = slices.Insert(h.bins, at, bin{x, 1})
		h.trim()
	}
}

// merge takes sorted bins.
func (h *histogram) merge(bins []bin) {
	if len(bins) == 0 {
		return
	}
	h.bins = mergeBins(h.bins, bins)
	if h.coarse && len(h.bins) > h.limit {
		h.level()
	}
	h.trim()
}

func (b *bin) absorb(other bin) {
	count := b.count + other.count
	b.x, b.count = float64(b.x*(b.count/count))+float64(other.x/count*other.count), count
}

func (h *histogram) trim() {
	for len(h.bins) > h.limit {
		at, least, ties := 0, h.bins[1].x-h.bins[0].x, 1.0
		for i := 1; i < len(h.bins)-1; i++ {
			if gap := h.bins[i+1].x - h.bins[i].x; gap < least {
				at, least, ties = i, gap, 1
			} else if gap == least {
				if ties++; h.random.Float64() <= 1/ties {
					at = i
				}
			}
		}
		h.bins[at].absorb(h.bins[at+1])
		h.bins = slices.Delete(h.bins, at+1, at+2)
	}
}

// level joins the bins that start within the same share of the total count.
func (h *histogram) level() {
	share := totalCount(h.bins) / float64(h.limit)
	levelled, before, current := h.bins[:0], 0.0, -1
	for _, b := range h.bins {
		if part := int(before / share); part == current {
			levelled[len(levelled)-1].absorb(b)
		} else {
			levelled, current = append(levelled, b), part
		}
		before += b.count
	}
	h.bins = levelled
}

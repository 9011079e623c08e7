package aggregate

import (
	"math"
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

const (
	// mostReplayWork is the most steps that a coarse histogram spends on adding values one by one, and
	// mostReplayed the most values that any other adds so. With fewer, small inputs would get other estimates
	// than from Hive; with more, large ones are slow.
	mostReplayWork = 1 << 20
	mostReplayed   = 1 << 20
	// The values of a large input are first pooled in up to cellsPerBin cells for each bin, or leastCells. With fewer
	// the cells' width would show in the result; with more, trimming them takes long.
	cellsPerBin = 8
	leastCells  = 1 << 13
)

// bounds returns the most values that are to be added one by one, and the most cells for more than those.
func (h *histogram) bounds() (replayed, cells int) {
	if h.coarse {
		return max(mostReplayWork/h.limit, int(math.Sqrt(mostReplayWork))), max(min(h.limit, math.MaxInt32)*cellsPerBin, 8*leastCells)
	}
	return mostReplayed, max(h.limit, leastCells)
}

func (h *histogram) reset() { h.bins, h.random = h.bins[:0], javamath.NewRandom(hiveHistogramSeed) }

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

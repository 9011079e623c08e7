package aggregate

import (
	"slices"

	"hivelite/internal/function"
	"hivelite/internal/vector"
)

// bin is a value and how often it occurs.
type bin struct{ x, count float64 }

func totalCount(bins []bin) (total float64) {
	for _, b := range bins {
		total += b.count
	}
	return total
}

// binsOf returns a bin for each different key, in order. It reorders keys.
func binsOf(keys []rankKey) (bins []bin) {
	keys = sortedKeys(keys)
	for i, key := range keys {
		if i == 0 || key != keys[i-1] {
			bins = append(vector.Reserve(bins, 1), bin{x: valueOf(key)})
		}
		bins[len(bins)-1].count++
	}
	return bins
}

// minRadixKeys is where sorting by bytes starts to beat comparing.
const minRadixKeys = 512

// sortedKeys returns keys in order, in their memory or in other.
func sortedKeys(keys []rankKey) []rankKey {
	if len(keys) < minRadixKeys {
		slices.Sort(keys)
		return keys
	}
	spare, varied := vector.Make[rankKey](len(keys)), rankKey(0)
	for _, key := range keys {
		varied |= key ^ keys[0]
	}
	for shift := 0; shift < 64; shift += 8 {
		if byte(varied>>shift) == 0 {
			continue
		}
		var starts [256]int
		for _, key := range keys {
			starts[byte(key>>shift)]++
		}
		at := 0
		for digit, count := range starts {
			starts[digit], at = at, at+count
		}
		for _, key := range keys {
			start := &starts[byte(key>>shift)]
			spare[*start] = key
			*start++
		}
		keys, spare = spare, keys
	}
	return keys
}

// mergeBins returns the bins of two sorted lists in order, with those of one value joined.
func mergeBins(a, b []bin) []bin {
	if len(b) == 0 {
		return a
	}
	merged := make([]bin, 0, len(a)+len(b))
	for len(a)+len(b) > 0 {
		var next bin
		if len(b) == 0 || len(a) > 0 && function.Beats(a[0].x, b[0].x, -1) {
			next, a = a[0], a[1:]
		} else {
			next, b = b[0], b[1:]
		}
		if last := len(merged) - 1; last >= 0 && merged[last].x == next.x {
			merged[last].count += next.count
		} else {
			merged = append(merged, next)
		}
	}
	return merged
}

// appendBins writes bins into a partial result: their number, and then each.
func appendBins(flat []float64, bins []bin) []float64 {
	flat = append(flat, float64(len(bins)))
	for _, b := range bins {
		flat = append(flat, b.x, b.count)
	}
	return flat
}

// cutBins reads what appendBins wrote.
func cutBins(flat []float64) (bins []bin, rest []float64) {
	bins, rest = make([]bin, int(flat[0])), flat[1:]
	for b := range bins {
		bins[b], rest = bin{rest[0], rest[1]}, rest[2:]
	}
	return bins, rest
}

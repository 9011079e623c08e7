package javaregex

import (
	"cmp"
	"slices"
	"unicode"
	"unicode/utf8"
)

type runeRange struct{ lo, hi rune }

// runeSet is a set of characters, as sorted ranges that do not touch. It is never modified.
type runeSet []runeRange

// between returns the set with the given bounds: first, last, first, last and so on.
func between(bounds ...rune) runeSet {
	var s runeSet
	for i := 0; i < len(bounds); i += 2 {
		s = append(s, runeRange{bounds[i], bounds[i+1]})
	}
	return s.union(nil)
}

func oneOf(chars string) runeSet {
	var bounds []rune
	for _, r := range chars {
		bounds = append(bounds, r, r)
	}
	return between(bounds...)
}

func fromTables(tables ...*unicode.RangeTable) runeSet {
	var bounds []rune
	add := func(lo, hi, stride rune) {
		if stride == 1 {
			bounds = append(bounds, lo, hi)
			return
		}
		for r := lo; r <= hi; r += stride {
			bounds = append(bounds, r, r)
		}
	}
	for _, table := range tables {
		for _, r := range table.R16 {
			add(rune(r.Lo), rune(r.Hi), rune(r.Stride))
		}
		for _, r := range table.R32 {
			add(rune(r.Lo), rune(r.Hi), rune(r.Stride))
		}
	}
	return between(bounds...)
}

func (s runeSet) union(t runeSet) runeSet {
	all := slices.Concat(s, t)
	slices.SortFunc(all, func(a, b runeRange) int { return cmp.Compare(a.lo, b.lo) })
	merged := all[:0]
	for _, r := range all {
		if last := len(merged) - 1; last >= 0 && r.lo <= merged[last].hi+1 {
			merged[last].hi = max(merged[last].hi, r.hi)
		} else {
			merged = append(merged, r)
		}
	}
	return merged
}

func (s runeSet) complement() runeSet {
	var gaps runeSet
	next := rune(0)
	for _, r := range s {
		if r.lo > next {
			gaps = append(gaps, runeRange{next, r.lo - 1})
		}
		next = r.hi + 1
	}
	if next <= unicode.MaxRune {
		gaps = append(gaps, runeRange{next, unicode.MaxRune})
	}
	return gaps
}

func (s runeSet) minus(t runeSet) runeSet { return s.complement().union(t).complement() }

func (s runeSet) intersect(t runeSet) runeSet { return s.minus(t.complement()) }

// from returns the first range that does not end before r.
func (s runeSet) from(r rune) (runeRange, bool) {
	i, _ := slices.BinarySearchFunc(s, r, func(x runeRange, r rune) int { return cmp.Compare(x.hi, r) })
	if i == len(s) {
		return runeRange{}, false
	}
	return s[i], true
}

func (s runeSet) has(r rune) bool { return s.hasAll(r, r) }

func (s runeSet) hasAll(lo, hi rune) bool {
	r, ok := s.from(lo)
	return ok && r.lo <= lo && hi <= r.hi
}

func (s runeSet) hasAny(lo, hi rune) bool {
	r, ok := s.from(lo)
	return ok && r.lo <= hi
}

// withOtherCases adds the other cases of each letter: of ASCII letters only, unless beyondASCII.
func (s runeSet) withOtherCases(beyondASCII bool) runeSet {
	last := rune('z')
	if beyondASCII {
		last = rune(unicode.CaseRanges[len(unicode.CaseRanges)-1].Hi)
	}
	var others runeSet
	for _, span := range s {
		for r := span.lo; r <= min(span.hi, last); r++ {
			for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
				if beyondASCII || other < utf8.RuneSelf {
					others = append(others, runeRange{other, other})
				}
			}
		}
	}
	return s.union(others)
}

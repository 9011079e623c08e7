package parquet

import (
	"hivelite/internal/diag"
	"hivelite/internal/serde/columnar"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// leafData is what one chunk will hold: its levels, and its values in runs that end with a row.
type leafData struct {
	leafLayout
	repetitions, definitions []int32
	values                   []*vector.Vector // without NULLs
	ends                     []int            // ends[i] counts the entries up to the end of values[i]
	entries, valueCount      int
	pool                     columnar.Pool
}

func (d *leafData) reset() {
	clear(d.values)
	d.repetitions, d.definitions, d.values, d.ends = d.repetitions[:0], d.definitions[:0], d.values[:0], d.ends[:0]
	d.entries, d.valueCount = 0, 0
	d.pool.Reset()
}

// addRun adds some values, and the number of entries that they and the NULLs among them make.
func (d *leafData) addRun(values *vector.Vector, entries int) {
	d.entries += entries
	d.valueCount += values.Len
	d.values, d.ends = append(d.values, values), append(d.ends, d.entries)
}

// fillDefinitions catches up with entries that all have values. Until there is one that has none,
// the levels of a column that is not nested are not kept.
func (d *leafData) fillDefinitions() {
	for len(d.definitions) < d.entries {
		d.definitions = append(d.definitions, d.present)
	}
}

// entry is a pair of levels on its way from a column down to a leaf.
type entry struct {
	row                    int32 // in the vector at hand, or ended
	repetition, definition uint8
}

// ended is the row of an entry that has met a NULL or an empty list.
const ended = -1

// shredder takes one column apart into its leaves.
type shredder struct {
	name    string
	leaves  []*leafData
	next    int       // the leaf that the walk comes to next
	entries [][]entry // for each depth
	rows    []int32
}

// add adds the rows of v, which must stay as they are until the leaves have been encoded.
func (s *shredder) add(v *vector.Vector) error {
	if !v.Type.IsNested() && len(v.Nulls) == 0 {
		s.leaves[0].addRun(v, v.Len)
		return nil
	}
	entries := s.scratch(0)
	for row := range v.Len {
		entries = append(entries, entry{row: int32(row)})
	}
	s.entries[0], s.next = entries, 0
	return s.walk(v, entries, 1, 0, true)
}

func (s *shredder) scratch(depth int) []entry {
	for len(s.entries) <= depth {
		s.entries = append(s.entries, nil)
	}
	return s.entries[depth][:0]
}

// walk takes entries through v and on to the leaves below it. lists counts those around v.
func (s *shredder) walk(v *vector.Vector, above []entry, depth int, lists uint8, optional bool) error {
	entries := s.scratch(depth)
	isList := v.Layout() == types.LayoutList
	if isList {
		lists++
	}
	for _, e := range above {
		switch {
		case e.row == ended:
		case !v.IsNull(int(e.row)):
			if optional {
				e.definition++
			}
		case optional:
			e.row = ended
		default:
			return diag.Errorf(diag.Execution, "column %s holds a map with a NULL key, which Parquet cannot store", s.name)
		}
		if isList && e.row != ended {
			entries = appendElements(entries, e, v.Spans[e.row], lists)
		} else {
			entries = append(entries, e)
		}
	}
	s.entries[depth] = entries
	if !v.Type.IsNested() {
		s.addLeaf(v, entries)
		return nil
	}
	for i, child := range v.Children {
		if err := s.walk(child, entries, depth+1, lists, i > 0 || v.Type.Kind != types.KindMap); err != nil {
			return err
		}
	}
	return nil
}

func appendElements(entries []entry, list entry, span vector.Span, level uint8) []entry {
	if span.Len == 0 {
		list.row = ended
		return append(entries, list)
	}
	e := entry{repetition: list.repetition, definition: list.definition + 1}
	for row := span.Off; row < span.Off+span.Len; row++ {
		e.row = int32(row)
		entries = append(entries, e)
		e.repetition = level
	}
	return entries
}

func (s *shredder) addLeaf(v *vector.Vector, entries []entry) {
	d := s.leaves[s.next]
	s.next++
	d.fillDefinitions()
	s.rows = s.rows[:0]
	for _, e := range entries {
		d.definitions = append(d.definitions, int32(e.definition))
		if d.repetition > 0 {
			d.repetitions = append(d.repetitions, int32(e.repetition))
		}
		if e.row != ended {
			s.rows = append(s.rows, e.row)
		}
	}
	d.addRun(d.pool.Take(v, s.rows), len(entries))
}

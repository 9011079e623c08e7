package scan

import (
	"slices"

	"hivelite/internal/exec/pipe"
	"hivelite/internal/hashtable"
	"hivelite/internal/plan"
	"hivelite/internal/serde/columnar"
	"hivelite/internal/vector"
)

// KeyFilter says that only rows whose Column, by position in the scan, is among Keys are of use.
type KeyFilter struct {
	Column   int
	Keys     *hashtable.Table
	NullSafe bool // a NULL among Keys counts
	// Joined is set where the rows go straight to a join on this key alone, so that sifting them first gains nothing.
	Joined bool
}

const (
	// listedKeys is the most keys that a reader is given one by one. More are given as a range, since
	// each is tested against each block.
	listedKeys = 32
	// A filter that drops less than one row in leastDropped is not worth its lookups, and rests for
	// restingBatches before it is tried again.
	leastDropped   = 4
	restingBatches = 32
)

// keep narrows rows, whose keys are in v, to the ones that the filter lets through.
func (f *KeyFilter) keep(v *vector.Vector, rows []int32, ids *[]int32) []int32 {
	*ids = vector.Resize(*ids, v.Len)
	f.Keys.Find([]*vector.Vector{v}, *ids)
	if !f.NullSafe {
		for i, null := range v.Nulls {
			if null {
				(*ids)[i] = hashtable.Missing
			}
		}
	}
	n := 0
	for i, id := range *ids {
		rows[n] = rows[i]
		n += int(^uint32(id) >> 31)
	}
	return rows[:n]
}

// wantedParts returns the numbers of the parts that no filter rules out.
func (s *Scan) wantedParts() []int {
	parts := pipe.Sequence(nil, 0, len(s.Node.Parts))
	for _, f := range s.Filters {
		if source := s.Node.Sources[f.Column]; source.Kind == plan.PartitionKey && len(parts) > 0 {
			keys := vector.New(s.Node.Out[f.Column].Type)
			keys.Take(s.Node.Keys.Columns[source.Index], parts)
			parts = f.keep(keys, parts, new([]int32))
		}
	}
	wanted := make([]int, len(parts))
	for i, part := range parts {
		wanted[i] = int(part)
	}
	return wanted
}

// predicates returns the scan's own, and those that follow from its filters.
func (s *Scan) predicates() []plan.Predicate {
	predicates := slices.Clip(s.Node.Predicates)
	for _, f := range s.Filters {
		source, keys := s.Node.Sources[f.Column], f.Keys.Keys()[0]
		if source.Kind != plan.DataColumn || keys.Type.IsNested() || keys.Type.IsFloating() || f.NullSafe {
			continue
		}
		add := func(op plan.PredicateOp, values *vector.Vector) {
			predicates = append(predicates, plan.Predicate{Column: source.Index, Op: op, Values: values})
		}
		listed, extremes := vector.New(keys.Type), columnar.Extremes{}
		if keys.Len > s.Env.Thresholds.Count(listedKeys, 2) {
			extremes.Add(keys)
		} else {
			for i := range keys.Len {
				if !keys.IsNull(i) {
					listed.Append(keys, i, i+1)
				}
			}
		}
		if bounds := extremes.Range(); bounds != nil {
			add(plan.GreaterOrEqual, bounds.Slice(0, 1))
			add(plan.LessOrEqual, bounds.Slice(1, 2))
		} else if listed.Len > 0 {
			add(plan.OneOf, listed)
		}
	}
	return predicates
}

// sieve drops the rows that filters rule out, for one goroutine.
type sieve struct {
	filters   []KeyFilter
	resting   []int
	rows, ids []int32
	keys, out *vector.Batch
}

func (s *Scan) newSieve() sieve {
	filters := slices.DeleteFunc(slices.Clone(s.Filters), func(f KeyFilter) bool {
		return f.Joined || s.Node.Sources[f.Column].Kind == plan.PartitionKey
	})
	if len(filters) == 0 {
		return sieve{}
	}
	// Small sets are the quickest to look in, and tend to drop the most.
	slices.SortStableFunc(filters, func(a, b KeyFilter) int { return a.Keys.Len() - b.Keys.Len() })
	columns := plan.Types(s.Node.Out)
	return sieve{filters: filters, resting: make([]int, len(filters)), keys: vector.NewBatch(columns), out: vector.NewBatch(columns)}
}

// sift lends the rows of batch that may be of use.
func (s *sieve) sift(batch *vector.Batch) *vector.Batch {
	if len(s.filters) == 0 {
		return batch
	}
	s.rows = pipe.Sequence(s.rows, 0, batch.Len)
	for i := range s.filters {
		if s.resting[i] > 0 || len(s.rows) == 0 {
			s.resting[i]--
			continue
		}
		f, before := &s.filters[i], len(s.rows)
		v := batch.Columns[f.Column]
		if before < batch.Len {
			s.keys.Columns[f.Column].Take(v, s.rows)
			v = s.keys.Columns[f.Column]
		}
		if s.rows = f.keep(v, s.rows, &s.ids); (before-len(s.rows))*leastDropped < before {
			s.resting[i] = restingBatches
		}
	}
	if len(s.rows) == batch.Len {
		return batch
	}
	s.out.Take(batch, s.rows)
	return s.out
}

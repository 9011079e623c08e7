package columnar

import (
	"math"

	"hivelite/internal/hashtable"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// BlockBytes is the size in memory of the rows of a row group or a stripe. Larger blocks compress a
// little better, but are skipped less finely, and leave cores idle on a small file.
const BlockBytes = 16 << 20

// Runs returns one column of some batches, cut into vectors of 1 to limit rows.
func Runs(batches []*vector.Batch, column, limit int) []*vector.Vector {
	var runs []*vector.Vector
	for _, batch := range batches {
		for from := 0; from < batch.Len; from += limit {
			runs = append(runs, batch.Columns[column].Slice(from, min(from+limit, batch.Len)))
		}
	}
	return runs
}

const (
	// A dictionary pays if each of its values is used minUses times on average. Below that its
	// codes cost about what compression would have saved anyway.
	minUses = 4
	// maxEntries keeps a dictionary in the CPU's caches, for the writer and for readers.
	maxEntries = 1 << 15
	// chance is how many more distinct values than expected a sample may hold.
	chance = 16
)

// DictionaryBuilder finds the distinct values of one column after another. The zero value is ready.
type DictionaryBuilder struct {
	tables [types.LayoutBytes + 1]*hashtable.Table
	codes  []int32
	bits   []int64
}

// Build returns the distinct values of runs, which hold no NULLs or booleans, and the position among
// them of each value. It lends both until the next call. It returns nil as soon as it is clear that
// a dictionary would not pay.
func (b *DictionaryBuilder) Build(runs []*vector.Vector) (*vector.Vector, []int32) {
	total := 0
	for _, v := range runs {
		total += v.Len
	}
	limit := min(total/minUses, maxEntries)
	if limit == 0 {
		return nil, nil
	}
	table := b.emptyTable(runs[0].Layout())
	b.codes = vector.Resize(b.codes, total)
	seen := 0
	for _, v := range runs {
		table.Insert([]*vector.Vector{b.asKey(v)}, b.codes[seen:seen+v.Len])
		seen += v.Len
		// This is how many distinct values so many draws from a full dictionary would give.
		expected := float64(limit) * -math.Expm1(-float64(seen)/float64(limit))
		if table.Len() > min(limit, int(expected)+chance) {
			return nil, nil
		}
	}
	return asValues(table.Keys()[0], runs[0].Type), b.codes
}

func (b *DictionaryBuilder) emptyTable(layout types.Layout) *hashtable.Table {
	key := types.BigInt
	switch layout {
	case types.LayoutWide:
		key = types.Timestamp
	case types.LayoutBytes:
		key = types.Binary
	}
	table := &b.tables[key.Layout()]
	if *table == nil {
		*table = hashtable.New([]types.Type{key})
	}
	(*table).Reset()
	return *table
}

// asKey turns floats into their bits, because the two zeros are one key but two values.
func (b *DictionaryBuilder) asKey(v *vector.Vector) *vector.Vector {
	if v.Layout() != types.LayoutFloat {
		return v
	}
	b.bits = vector.Resize(b.bits, v.Len)
	for i, x := range v.Floats {
		b.bits[i] = int64(math.Float64bits(x))
	}
	return vector.OfInts(types.BigInt, b.bits...)
}

func asValues(keys *vector.Vector, t types.Type) *vector.Vector {
	if t.Layout() != types.LayoutFloat {
		values := keys.Slice(0, keys.Len)
		values.Type = t
		return values
	}
	floats := make([]float64, keys.Len)
	for i, bits := range keys.Ints {
		floats[i] = math.Float64frombits(uint64(bits))
	}
	return vector.OfFloats(t, floats...)
}

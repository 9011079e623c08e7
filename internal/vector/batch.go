package vector

import "hivelite/internal/types"

// BatchRows is how many rows producers put in a batch. With more, a batch's columns fall out of the
// CPU's caches; with fewer, the calls between operators show. Consumers take batches of any length.
const BatchRows = 2048

// Batch is some rows, column by column. Each column has Len rows; there may be no columns.
type Batch struct {
	Len     int
	Columns []*Vector
}

// NewBatch returns a batch of no rows.
func NewBatch(columns []types.Type) *Batch {
	b := &Batch{Columns: make([]*Vector, len(columns))}
	for c, t := range columns {
		b.Columns[c] = New(t)
	}
	return b
}

// Types returns the type of each column.
func (b *Batch) Types() []types.Type {
	ts := make([]types.Type, len(b.Columns))
	for c, v := range b.Columns {
		ts[c] = v.Type
	}
	return ts
}

// Reset resets each column to n rows.
func (b *Batch) Reset(n int) {
	b.Len = n
	for _, v := range b.Columns {
		v.Reset(n)
	}
}

// Take resets b to the given rows of src, sharing strings and lists with it.
func (b *Batch) Take(src *Batch, rows []int32) {
	b.Len = len(rows)
	for c, v := range b.Columns {
		v.Take(src.Columns[c], rows)
	}
}

// Slice returns a read-only view of rows from up to to.
func (b *Batch) Slice(from, to int) *Batch {
	s := &Batch{Len: to - from, Columns: make([]*Vector, len(b.Columns))}
	for c, v := range b.Columns {
		s.Columns[c] = v.Slice(from, to)
	}
	return s
}

// Append adds copies of src's rows from up to to.
func (b *Batch) Append(src *Batch, from, to int) {
	b.Len += to - from
	for c, v := range b.Columns {
		v.Append(src.Columns[c], from, to)
	}
}

// AppendRows adds copies of the given rows of src.
func (b *Batch) AppendRows(src *Batch, rows []int32) {
	b.Len += len(rows)
	for c, v := range b.Columns {
		v.AppendRows(src.Columns[c], rows)
	}
}

// Clone returns a copy of b that shares no memory with it.
func (b *Batch) Clone() *Batch {
	c := NewBatch(b.Types())
	c.Append(b, 0, b.Len)
	return c
}

// Size returns the bytes of memory that b keeps alive, not counting what it borrows.
func (b *Batch) Size() int64 {
	var size int64
	for _, v := range b.Columns {
		size += v.Size()
	}
	return size
}

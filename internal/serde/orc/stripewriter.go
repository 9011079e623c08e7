package orc

import (
	"slices"

	"hivelite/internal/serde"
	"hivelite/internal/serde/columnar"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// groupRows is how many rows each entry of a row index covers: Hive's number, which balances the
// size of the index against how finely rows are skipped.
const groupRows = 10_000

// fewestGroupRows takes its place where thresholds are zero.
const fewestGroupRows = 3

// The fields of a block's Index. The row indexes are among them because they are made last, but go first.
const (
	blockInfo       = 1
	blockStatistics = 2
	blockIndexes    = 3
)

// group is the values of one column in one group of rows, and what its row index will say of them.
type group struct {
	runs      []*vector.Vector
	positions []uint64
	summary
}

// encoder makes stripes. It writes one column at a time, each before those below it.
type encoder struct {
	row       types.Type
	groupRows int
	pools     []columnar.Pool // for each column
	valueWriter

	id                                  int // of the next column
	indexes, data                       []byte
	indexStreams, dataStreams           builder
	encodings, statistics, indexEntries builder
	rows                                []int32
}

func (e *encoder) Encode(batches []*vector.Batch, block *serde.Block) error {
	zone, behind, err := chooseZone(batches)
	if err != nil {
		return err
	}
	e.id, e.behind, e.indexes, e.data = 0, behind, e.indexes[:0], block.Data[:0]
	e.indexStreams, e.dataStreams, e.encodings, e.statistics = e.indexStreams[:0], e.dataStreams[:0], e.encodings[:0], e.statistics[:0]
	groups, rows := e.cutGroups(batches)
	if block.Rows = rows; rows == 0 {
		block.Data = block.Data[:0]
		return nil
	}
	if err := e.writeColumn(e.row, groups); err != nil {
		return err
	}
	footer, err := e.first.whole(slices.Concat(e.indexStreams, e.dataStreams, e.encodings).bytes(stripeFooterZone, []byte(zone)))
	if err != nil {
		return err
	}
	info := stripeInfo{indexSize: int64(len(e.indexes)), dataSize: int64(len(e.data)), footerSize: int64(len(footer)), rows: int64(rows)}
	e.data = append(e.data, footer...)
	block.Data = e.data
	block.Index = builder(block.Index[:0]).bytes(blockInfo, info.encode()).bytes(blockStatistics, e.statistics).bytes(blockIndexes, e.indexes)
	return nil
}

// cutGroups returns the rows of batches as structs, in groups, and how many there are.
func (e *encoder) cutGroups(batches []*vector.Batch) (groups []group, rows int) {
	for _, batch := range batches {
		all := vector.New(types.Struct())
		all.Type, all.Len, all.Children = e.row, batch.Len, batch.Columns
		for from := 0; from < batch.Len; {
			if rows%e.groupRows == 0 {
				groups = append(groups, group{})
			}
			n := min(batch.Len-from, e.groupRows-rows%e.groupRows, vector.BatchRows)
			g := &groups[len(groups)-1]
			g.runs = append(g.runs, all.Slice(from, from+n))
			from, rows = from+n, rows+n
		}
	}
	return groups, rows
}

func (e *encoder) writeColumn(t types.Type, groups []group) error {
	id := e.id
	e.id++
	e.pools[id].Reset()
	if err := e.writePresent(id, groups); err != nil {
		return err
	}
	encoding, streams := e.writeValues(t, groups)
	e.encodings = e.encodings.bytes(stripeFooterEncodings, encoding)
	for _, s := range streams {
		if err := e.addStream(id, s.kind, s.sink); err != nil {
			return err
		}
	}
	if err := e.writeIndex(id, t, groups); err != nil {
		return err
	}
	for i, field := range t.Fields {
		if err := e.writeColumn(field.Type, e.partGroups(groups, i)); err != nil {
			return err
		}
	}
	return nil
}

// writePresent writes which values are NULL, if any is, and takes those out of the groups.
func (e *encoder) writePresent(id int, groups []group) error {
	anyNull := false
	for i := range groups {
		g := &groups[i]
		g.hasNull = slices.ContainsFunc(g.runs, func(v *vector.Vector) bool { return slices.Contains(v.Nulls, true) })
		anyNull = anyNull || g.hasNull
	}
	if !anyNull {
		return nil
	}
	e.writeBits(groups, func(v *vector.Vector) {
		if len(v.Nulls) == 0 {
			e.bits.addOnes(v.Len)
		} else {
			e.bits.add(v.Nulls, false)
		}
	})
	for _, g := range groups {
		for i, v := range g.runs {
			if len(v.Nulls) == 0 {
				continue
			}
			e.rows = e.rows[:0]
			for row, null := range v.Nulls {
				if !null {
					e.rows = append(e.rows, int32(row))
				}
			}
			g.runs[i] = e.pools[id].Take(v, e.rows)
		}
	}
	return e.addStream(id, presentStream, e.first)
}

// partGroups returns the values of one part of some structs or lists, none of which is NULL.
func (e *encoder) partGroups(groups []group, part int) []group {
	parts := make([]group, len(groups))
	for i, g := range groups {
		for _, v := range g.runs {
			child := v.Children[part]
			if v.Layout() == types.LayoutList {
				e.rows = e.rows[:0]
				for _, span := range v.Spans {
					for row := range span.Len {
						e.rows = append(e.rows, int32(span.Off+row))
					}
				}
				elements := vector.New(child.Type)
				elements.Take(child, e.rows)
				child = elements
			}
			parts[i].runs = append(parts[i].runs, child)
		}
	}
	return parts
}

func (e *encoder) addStream(id int, kind streamKind, s *sink) error {
	data, err := s.finish()
	e.data = append(vector.Reserve(e.data, len(data)), data...)
	e.dataStreams = appendStreamInfo(e.dataStreams, id, kind, len(data))
	return err
}

func appendStreamInfo(b builder, id int, kind streamKind, size int) builder {
	return b.bytes(stripeFooterStreams, builder(nil).uint(streamKindField, uint64(kind)).size(streamColumn, id).size(streamSize, size))
}

// writeIndex writes a column's row index, and notes its statistics for the whole stripe.
func (e *encoder) writeIndex(id int, t types.Type, groups []group) error {
	var whole summary
	e.indexEntries = e.indexEntries[:0]
	for i := range groups {
		g := &groups[i]
		whole.merge(&g.summary)
		e.indexEntries = e.indexEntries.bytes(listItems, builder(nil).packed(entryPositions, g.positions...).bytes(entryStatistics, g.encode(t)))
	}
	e.statistics = e.statistics.bytes(listItems, whole.encode(t))
	index, err := e.first.whole(e.indexEntries)
	e.indexes = append(e.indexes, index...)
	e.indexStreams = appendStreamInfo(e.indexStreams, id, indexStream, len(index))
	return err
}

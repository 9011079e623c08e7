package sorter

import (
	"context"
	"slices"
	"sort"

	"hivelite/internal/exec/order"
	"hivelite/internal/exec/pipe"
	"hivelite/internal/flow"
	"hivelite/internal/spill"
	"hivelite/internal/vector"
)

const (
	// rangeBytes is the size of a range where runs are few. Larger ranges are sorted outside the cache.
	rangeBytes = 4 << 20
	// blocksPerRun is how many blocks of each run a range takes at the least, on average. With fewer,
	// the blocks that two ranges must both read are too large a part.
	blocksPerRun = 4
	// leastFanIn is how many runs are merged at once however small the budget.
	leastFanIn = 16
	// smallRanges is how many ranges there are where thresholds are zero. Each reads a block of every run.
	smallRanges = 16
)

// merge is some runs, cut into ranges. Rows that are equal in the full keys order as their runs do.
type merge struct {
	sink   *sink
	runs   []*run
	keys   []order.Key   // the full keys, for columns in the order of the keys
	firsts *vector.Batch // of all blocks of all runs
	cuts   []cut         // range i lies between cuts i and i+1
	pieces []int         // the first range of each piece, then the number of ranges
}

// cut is a place in the order of all rows: before the first row of some block.
type cut struct {
	first  int // the block's row in merge.firsts
	run    int
	keys   int     // how many keys count; with fewer than all, the place is before all rows that equal it in those
	before []int32 // for each run, how many blocks begin before the place
}

func (s *sink) newMerge(runs []*run, together int) *merge {
	m := &merge{sink: s, runs: runs, keys: slices.Clone(s.fullKeys), firsts: vector.NewBatch(runs[0].firsts.Types())}
	for k := range m.keys {
		m.keys[k].Column = k
	}
	var runOf []int32
	total := int64(0)
	for r, run := range runs {
		m.firsts.Append(run.firsts, 0, run.firsts.Len)
		for _, block := range run.blocks {
			runOf, total = append(runOf, int32(r)), total+block.weight
		}
	}
	target := s.env.Thresholds.Of(max(rangeBytes, int64(len(runs))*blocksPerRun*blockBytes))
	target = min(max(target, min(total/smallRanges, rangeBytes)), s.env.WorkBytes())
	before, weight := make([]int32, len(runs)), int64(0)
	m.cuts, m.pieces = []cut{{before: slices.Clone(before)}}, []int{0}
	sorted := new(order.Sorter).Sort(m.keys, m.firsts.Columns, m.firsts.Len)
	for i, first := range sorted {
		r := int(runOf[first])
		if weight > target {
			keys, newPiece := len(m.keys), together == NoGroups
			if !newPiece && order.Compare(m.keys[:together], m.firsts.Columns, int(sorted[i-1]), m.firsts.Columns, int(first)) != 0 {
				keys, newPiece = together, true
			}
			if newPiece {
				m.pieces = append(m.pieces, len(m.cuts))
			}
			if newPiece || weight > 2*target {
				m.cuts, weight = append(m.cuts, cut{first: int(first), run: r, keys: keys, before: slices.Clone(before)}), 0
			}
		}
		weight += runs[r].blocks[before[r]].weight
		before[r]++
	}
	m.pieces = append(m.pieces, len(m.cuts))
	m.cuts = append(m.cuts, cut{first: -1, before: before})
	return m
}

// loader loads ranges, for one goroutine.
type loader struct {
	*merge
	handle *spill.Handle
	rows   *vector.Batch
	sorter order.Sorter
}

func (m *merge) newLoader() *loader {
	return &loader{merge: m, handle: m.sink.store.NewHandle(m.sink.stored), rows: vector.NewBatch(m.sink.stored)}
}

// load puts range i in l.rows, and lends their order.
func (l *loader) load(i int) ([]int32, error) {
	l.rows.Reset(0)
	low, high := &l.cuts[i], &l.cuts[i+1]
	for r, run := range l.runs {
		// The blocks before these two may reach across the cuts. Those between lie wholly within.
		from, to := int(low.before[r]), int(high.before[r])
		if from > 0 {
			if err := l.appendEdge(r, from-1, low, high); err != nil {
				return nil, err
			}
		}
		if to == from {
			continue
		}
		if err := appendBlocks(l.rows, l.handle, run.blocks[from:to-1]); err != nil {
			return nil, err
		}
		if err := l.appendEdge(r, to-1, low, high); err != nil {
			return nil, err
		}
	}
	return l.sorter.Sort(l.sink.fullKeys, l.rows.Columns, l.rows.Len), nil
}

// appendEdge adds the rows of block b of run r that lie between two cuts.
func (l *loader) appendEdge(r, b int, low, high *cut) error {
	block := l.runs[r].blocks[b]
	batch, err := l.handle.Read(block.within.Slice(block.start, block.end))
	if err != nil {
		return err
	}
	keys := l.sink.keysOf(batch)
	l.rows.Append(batch, l.rowsBefore(low, r, b, keys), l.rowsBefore(high, r, b, keys))
	return nil
}

// rowsBefore returns how many rows of block b of run r, whose keys are given, come before a cut.
func (m *merge) rowsBefore(c *cut, r, b int, keys *vector.Batch) int {
	switch begun := int(c.before[r]); {
	case b >= begun:
		return 0
	case b < begun-1 || c.first < 0:
		return keys.Len
	}
	tiesAfter := r > c.run || c.keys < len(m.keys)
	return sort.Search(keys.Len, func(row int) bool {
		sign := order.Compare(m.keys[:c.keys], keys.Columns, row, m.firsts.Columns, c.first)
		return sign > 0 || sign == 0 && tiesAfter
	})
}

func (m *merge) source() pipe.Source {
	// The cuts depend on which worker met which rows.
	loosen := func(p *flow.Piece) { p.Loose = true }
	return pipe.Source{Pieces: len(m.pieces) - 1, Describe: loosen, NewProducer: func() pipe.Producer {
		l, out := m.newLoader(), vector.NewBatch(m.sink.Columns)
		return func(piece int, push pipe.Push) error {
			held := m.sink.env.Budget.NewReservation()
			defer held.Release()
			for i := m.pieces[piece]; i < m.pieces[piece+1]; i++ {
				rows, err := l.load(i)
				if err != nil {
					return err
				}
				held.Force(l.rows.Size())
				if err := m.sink.emit(l.rows, rows, out, push); err != nil {
					return err
				}
			}
			return nil
		}
	}}
}

// reduceRuns merges neighbouring runs until a range of all of them fits in memory.
func (s *sink) reduceRuns(ctx context.Context) error {
	fanIn := int(max(leastFanIn, s.env.WorkBytes()/(2*blockBytes)))
	for len(s.runs) > fanIn {
		groups := slices.Collect(slices.Chunk(s.runs, max(leastFanIn, min(fanIn, 2*len(s.runs)/fanIn))))
		s.runs = make([]*run, len(groups))
		err := s.env.Parallel(ctx, len(groups), func(ctx context.Context) (func(int) error, error) {
			writer := runWriter{sink: s}
			return func(g int) error {
				s.runs[g] = new(run)
				l := s.newMerge(groups[g], NoGroups).newLoader()
				for i := 0; i < len(l.cuts)-1 && ctx.Err() == nil; i++ {
					rows, err := l.load(i)
					if err != nil {
						return err
					}
					if err := writer.add(s.runs[g], l.rows, rows); err != nil {
						return err
					}
				}
				return nil
			}, nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

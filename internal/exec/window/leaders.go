package window

import (
	"cmp"
	"context"
	"math"
	"math/bits"

	"hivelite/internal/exec/order"
	"hivelite/internal/exec/pipe"
	"hivelite/internal/hashtable"
	"hivelite/internal/kernel"
	"hivelite/internal/plan"
	"hivelite/internal/vector"
)

// leaders knows the first rows of each partition, by a prefix of the first key of the order. Rows with
// the same prefix count as tied, so no row that is within the top is ever refused.
type leaders struct {
	partitions *hashtable.Table
	dense      bool // ties take one place
	width      int  // words in a prefix
	stride     int  // words for a partition
	// best has each partition's prefixes in order, padded with the greatest words. Those of partition
	// id begin at (id+1)*stride, so that hashtable.Missing has only padding.
	best []uint64
}

func (s *sink) newLeaders() *leaders {
	l := &leaders{
		partitions: s.env.NewTable(plan.Types(s.node.PartitionBy)), dense: s.node.Calls[0].Function.Op == kernel.DenseRank,
		width: order.PrefixWords(s.node.OrderBy[0].Column.Type),
	}
	l.stride = l.width * int(s.node.Top)
	l.insert(nil, nil)
	return l
}

func (l *leaders) size() int64 { return l.partitions.Size() + int64(8*cap(l.best)) }

func (l *leaders) of(id int32) []uint64 { return l.best[int(id+1)*l.stride:][:l.stride] }

// insert sets ids to the partition of each row of keys.
func (l *leaders) insert(keys []*vector.Vector, ids []int32) {
	l.partitions.Insert(keys, ids)
	known, size := len(l.best), (l.partitions.Len()+1)*l.stride
	l.best = vector.Lengthen(l.best, size-known)
	vector.Fill(l.best[known:], math.MaxUint64)
}

// admit returns, in the memory of rows, those that are no worse than the last leader of their partition.
func (l *leaders) admit(ids []int32, prefixes [][]uint64, rows []int32) []int32 {
	// The first pass has neither branches nor stores to places that depend on its loads, so its cache misses overlap.
	n, lasts, stride := 0, l.best[l.stride-l.width:], l.stride
	rows = rows[:len(prefixes[0])]
	for row, word := range prefixes[0] {
		_, worse := bits.Sub64(lasts[int(ids[row]+1)*stride], word, 0)
		rows[row] = int32(1 - worse)
	}
	for row, admitted := range rows {
		rows[n] = int32(row)
		n += int(admitted)
	}
	if l.width == 1 {
		return rows[:n]
	}
	kept := rows[:0]
	for _, row := range rows[:n] {
		if comparePrefix(prefixes, row, lasts[int(ids[row]+1)*stride:]) <= 0 {
			kept = append(kept, row)
		}
	}
	return kept
}

// enter puts the prefixes of some rows in their places among the leaders.
func (l *leaders) enter(ids []int32, prefixes [][]uint64, rows []int32) {
	if l.width > 1 || l.dense {
		for _, row := range rows {
			l.enterOne(l.of(ids[row]), prefixes, row)
		}
		return
	}
	for _, row := range rows {
		best, word := l.of(ids[row]), prefixes[0][row]
		for i, leader := range best {
			best[i], word = min(leader, word), max(leader, word)
		}
	}
}

func (l *leaders) enterOne(best []uint64, prefixes [][]uint64, row int32) {
	at, sign := len(best), 0
	for ; at > 0; at -= l.width {
		if sign = comparePrefix(prefixes, row, best[at-l.width:]); sign >= 0 {
			break
		}
	}
	if at == len(best) || l.dense && sign == 0 {
		return
	}
	copy(best[at+l.width:], best[at:])
	for i, words := range prefixes {
		best[at+i] = words[row]
	}
}

func comparePrefix(prefixes [][]uint64, row int32, other []uint64) int {
	for i, words := range prefixes {
		if words[row] != other[i] {
			return cmp.Compare(words[row], other[i])
		}
	}
	return 0
}

// merge enters all the leaders of other. No two of its partitions are one, so all cores can share them.
func (l *leaders) merge(ctx context.Context, env pipe.Env, other *leaders) error {
	all := vector.Make[int32](other.partitions.Len())
	l.insert(other.partitions.Keys(), all)
	return env.Parallel(ctx, (len(all)+vector.BatchRows-1)/vector.BatchRows, func(context.Context) (func(int) error, error) {
		prefixes, rows := make([][]uint64, l.width), make([]int32, vector.BatchRows)
		return func(task int) error {
			from := task * vector.BatchRows
			ids := all[from:min(from+vector.BatchRows, len(all))]
			for place := 0; place < l.stride; place += l.width {
				for w := range prefixes {
					prefixes[w] = vector.Resize(prefixes[w], len(ids))
					for i := range ids {
						prefixes[w][i] = other.of(int32(from + i))[place+w]
					}
				}
				l.enter(ids, prefixes, l.admit(ids, prefixes, rows))
			}
			return nil
		}, nil
	})
}

package exec

import (
	"fmt"
	"slices"
	"testing"

	"hivelite/internal/exec/order"
	"hivelite/internal/plan"
	"hivelite/internal/types"
	"hivelite/internal/vector"
	"hivelite/internal/vector/vectortest"
)

// sortedBuckets returns a scan with one file for each bucket, of some rows of pool in the order of keys.
func (m *maker) sortedBuckets(pool *vector.Batch, keys []order.Key, buckets int) *plan.Scan {
	files := make([]*vector.Batch, buckets)
	for b := range files {
		rows := make([]int32, m.IntN(60)*min(1, m.IntN(6)))
		for i := range rows {
			rows[i] = int32(m.IntN(pool.Len))
		}
		slices.SortFunc(rows, func(i, j int32) int { return order.Compare(keys, pool.Columns, int(i), pool.Columns, int(j)) })
		if m.IntN(2) == 0 {
			rows = slices.Compact(rows)
		}
		files[b] = vector.NewBatch(pool.Types())
		files[b].AppendRows(pool, rows)
	}
	scan := m.scanOf(files...)
	for b := range scan.Parts {
		scan.Parts[b].Files[0].Bucket = b
	}
	return scan
}

func TestJoinsByBucketAgreeWithTheModel(t *testing.T) {
	const buckets, poolRows = 3, 40
	for seed := range *seeds {
		m := newMaker(seed)
		pool := &vector.Batch{Len: poolRows}
		for _, t := range []types.Type{[]types.Type{types.BigInt, types.String, types.Timestamp}[m.IntN(3)], types.Int, types.String} {
			pool.Columns = append(pool.Columns, vectortest.Vector(m.Rand, t, poolRows, 1+m.IntN(poolRows)))
		}
		keys := make([]order.Key, 1+m.IntN(2))
		for k := range keys {
			keys[k] = order.Key{Column: k, Descending: m.IntN(3) == 0, NullsFirst: m.IntN(2) == 0}
		}
		left, right := m.sortedBuckets(pool, keys, buckets), m.sortedBuckets(pool, keys, buckets)
		j := m.join(left, right).(*plan.Join)
		j.Keys, j.NullAware, left.KeyFilters = nil, false, nil
		for k, key := range keys {
			j.Keys = append(j.Keys, plan.JoinKey{Left: left.Out[k], Right: right.Out[k], Descending: key.Descending})
		}
		j.Sorted = !j.Kind.YieldsRight()

		var want []string
		for b := range buckets {
			ofBucket := func(scan *plan.Scan) []row {
				return slices.DeleteFunc(m.model(scan), func(r row) bool { return r.spell(scan.Out[len(scan.Out)-1]) != fmt.Sprint(b) })
			}
			for _, r := range modelJoin(j, ofBucket(left), ofBucket(right)) {
				want = append(want, r.spell(j.Out...))
			}
		}
		limit := &plan.Limit{Input: &plan.ByBucket{Input: j, Count: buckets}, Count: plan.NoLimit}
		if m.IntN(4) == 0 {
			limit.Count = int64(m.IntN(len(want) + 1))
			want = want[:limit.Count]
		}
		for _, options := range []Options{m.options(t, 1, 0, plenty), m.options(t, 3, 1+m.IntN(9), plenty), m.options(t, 2, 5, 0)} {
			options.Profile = new(Profile)
			got, err := results(t.Context(), query(limit), options)
			if err != nil || options.Budget.Used() != 0 {
				t.Fatalf("seed %d: kept %d bytes: %v", seed, options.Budget.Used(), err)
			}
			mustAgree(t, fmt.Sprint("seed ", seed), got[0], want)
		}
	}
}

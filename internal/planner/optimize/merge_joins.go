package optimize

import (
	"slices"

	"hivelite/internal/plan"
)

// mergeIfSorted marks a join as Sorted if, within each of count buckets, both sides are in the order of its keys.
func mergeIfSorted(n plan.Node, count int) {
	j, ok := n.(*plan.Join)
	if !ok || j.Kind.YieldsRight() {
		return
	}
	left, right := orderInBucket(j.Left, count), orderInBucket(j.Right, count)
	keys := slices.Clone(j.Keys)
	for i := range keys {
		if i >= min(len(left), len(right)) || left[i].Descending != right[i].Descending {
			return
		}
		at := slices.IndexFunc(keys[i:], pairs(j, left[i].Column, right[i].Column))
		if at < 0 || keys[i+at].NullSafe {
			return
		}
		keys[i], keys[i+at] = keys[i+at], keys[i]
		keys[i].Descending = left[i].Descending
	}
	j.Keys, j.Sorted = keys, true
}

// orderInBucket returns what is known of the order of n's rows within each of count buckets, NULLs
// aside, by the columns of a scan.
func orderInBucket(n plan.Node, count int) []plan.SortKey {
	switch n := n.(type) {
	case *plan.Scan:
		return scanOrder(n, count)
	case *plan.Filter, *plan.Project:
		return orderInBucket(*n.Inputs()[0], count)
	case *plan.Join:
		if !n.Kind.YieldsRight() {
			return orderInBucket(n.Left, count)
		}
	}
	return nil
}

// scanOrder knows of no order where a bucket has several files, since they are read one after another.
func scanOrder(scan *plan.Scan, count int) (keys []plan.SortKey) {
	table, filled := &scan.Table.Storage, make([]bool, count)
	for _, part := range scan.Parts {
		for _, file := range part.Files {
			if filled[file.Bucket%count] || file.Unsorted {
				return nil
			}
			filled[file.Bucket%count] = true
		}
	}
	for _, sorted := range table.Buckets.SortedBy {
		column, ok := comparableColumn(scan, sorted.Name)
		if !ok || slices.ContainsFunc(scan.Parts, func(p plan.Part) bool {
			return !slices.Equal(p.Storage.Buckets.SortedBy, table.Buckets.SortedBy) || !holdsAlike(p.Storage, table, sorted.Name)
		}) {
			break
		}
		keys = append(keys, plan.SortKey{Column: column, Descending: sorted.Descending})
	}
	return keys
}

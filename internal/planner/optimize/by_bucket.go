package optimize

import (
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/plan"
)

const (
	// minRowsByBucket is how many rows a hash table must hold before it is built a bucket at a time.
	// A smaller one fits the CPU's caches anyway, and each bucket costs a pipeline of its own.
	minRowsByBucket = 50_000
	// A bucket has one core, so the largest may hold only one part in leastSpread of the bytes.
	leastSpread = 3
)

// splitByBucket does a join of tables that are bucketed alike on its keys, or an aggregate by a
// table's bucket columns, one bucket at a time. Each hash table then holds only one bucket's rows, and a
// join of buckets that are sorted on its keys needs none.
func (o *Optimizer) splitByBucket() error {
	for _, root := range o.roots() {
		o.splitUnder(root)
	}
	return nil
}

func (o *Optimizer) splitUnder(place *plan.Node) {
	n := *place
	if count := bucketingOf(n).count; count > 1 && o.holdsMany(n) && o.isSpread(n, count) {
		plan.Walk(n, func(n plan.Node) { mergeIfSorted(n, count) })
		*place = &plan.ByBucket{Input: n, Count: count}
		return
	}
	for _, input := range n.Inputs() {
		o.splitUnder(input)
	}
}

func (o *Optimizer) holdsMany(n plan.Node) bool {
	switch n := n.(type) {
	case *plan.Join:
		return o.hasRows(n.Right, minRowsByBucket)
	case *plan.Aggregate:
		return o.hasRows(n, minRowsByBucket)
	default:
		return false
	}
}

func (o *Optimizer) isSpread(n plan.Node, count int) bool {
	sizes, total := make([]int64, count), int64(0)
	plan.Walk(n, func(n plan.Node) {
		if scan, ok := n.(*plan.Scan); ok {
			for _, part := range scan.Parts {
				for _, file := range part.Files {
					sizes[file.Bucket%count] += file.End
					total += file.End
				}
			}
		}
	})
	return slices.Max(sizes)*o.Thresholds.Of(leastSpread) <= total
}

// bucketing says that a node can be computed for each of count buckets apart. count is 0 if it cannot.
type bucketing struct {
	count   int
	version int
	// columns are those of a scan whose hash gives a row's bucket, or nil if there are none.
	columns []plan.Column
}

func bucketingOf(n plan.Node) (b bucketing) {
	switch n := n.(type) {
	case *plan.Scan:
		return scanBucketing(n)
	case *plan.Filter, *plan.Project:
		return bucketingOf(*n.Inputs()[0])
	case *plan.Aggregate:
		b = bucketingOf(n.Input)
		ungrouped := func(c plan.Column) bool { return len(twinsOf(c, n.Input).Among(n.Keys)) == 0 }
		if n.Order == plan.KeyOrder || b.columns == nil || slices.ContainsFunc(b.columns, ungrouped) {
			return bucketing{}
		}
	case *plan.Join:
		return joinBucketing(n)
	}
	return b
}

// twinsOf returns c and the columns that projections and inner joins within n make equal to it.
func twinsOf(c plan.Column, n plan.Node) plan.ColumnSet {
	twins := plan.SetOf(c)
	link := func(a, b plan.Column) {
		if twins[a.ID] || twins[b.ID] {
			twins.Add(a, b)
		}
	}
	var visit func(plan.Node)
	visit = func(n plan.Node) {
		for _, input := range n.Inputs() {
			visit(*input)
		}
		switch n := n.(type) {
		case *plan.Project:
			for i, e := range n.Exprs {
				if from, ok := e.(plan.Column); ok {
					link(from, n.Out[i])
				}
			}
		case *plan.Join:
			for _, key := range n.Keys {
				if n.Kind == plan.InnerJoin {
					link(key.Left, key.Right)
				}
			}
		}
	}
	visit(n)
	return twins
}

// pairs returns the test of whether a key of j equates a column of its left side with one of its right.
func pairs(j *plan.Join, left, right plan.Column) func(plan.JoinKey) bool {
	lefts, rights := twinsOf(left, j.Left), twinsOf(right, j.Right)
	return func(key plan.JoinKey) bool { return lefts[key.Left.ID] && rights[key.Right.ID] }
}

func scanBucketing(scan *plan.Scan) bucketing {
	t := scan.Table
	count := t.Storage.Buckets.Count
	for _, part := range scan.Parts {
		unknown := slices.ContainsFunc(part.Files, func(f plan.FileRange) bool { return f.Bucket == catalog.NoBucket })
		if unknown || part.Storage.Buckets.Count != count || !hashesAlike(part.Storage, &t.Storage) {
			return bucketing{}
		}
	}
	b := bucketing{count: count, version: t.BucketingVersion()}
	for _, name := range t.Storage.Buckets.Columns {
		column, ok := comparableColumn(scan, name)
		if !ok {
			return bucketing{}
		}
		b.columns = append(b.columns, column)
	}
	return b
}

// comparableColumn returns a scan's column of some name, if equal values of it are hashed alike. That is
// not so for 0 and -0.
func comparableColumn(scan *plan.Scan, name string) (_ plan.Column, ok bool) {
	at := slices.IndexFunc(scan.Sources, func(s plan.Source) bool {
		return s.Kind == plan.DataColumn && scan.Table.Storage.Columns[s.Index].Name == name
	})
	if at < 0 || scan.Out[at].Type.IsFloating() || scan.Out[at].Type.IsNested() {
		return plan.Column{}, false
	}
	return scan.Out[at], true
}

func joinBucketing(j *plan.Join) bucketing {
	left, right := bucketingOf(j.Left), bucketingOf(j.Right)
	if j.NullAware || left.columns == nil || len(left.columns) != len(right.columns) || left.version != right.version {
		return bucketing{}
	}
	for i, c := range left.columns {
		if !slices.ContainsFunc(j.Keys, pairs(j, c, right.columns[i])) {
			return bucketing{}
		}
	}
	left.count = gcd(left.count, right.count)
	// Where the left side can be padded with NULLs, its columns no longer give the bucket.
	if j.Kind == plan.RightJoin || j.Kind == plan.FullJoin {
		left.columns = nil
	}
	return left
}

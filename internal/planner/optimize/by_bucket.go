package optimize

import (
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
)

// minRowsByBucket is how many rows a hash table must hold before it is built a bucket at a time.
// A smaller one fits the CPU's caches anyway, and each bucket costs a pipeline of its own.
const minRowsByBucket = 50_000

// splitByBucket does a join of tables that are bucketed alike on its keys, or an aggregate by a
// table's bucket columns, one bucket at a time. Each hash table then holds only one bucket's rows.
func (o *Optimizer) splitByBucket() error {
	for _, root := range o.roots() {
		o.splitUnder(root)
	}
	return nil
}

func (o *Optimizer) splitUnder(place *plan.Node) {
	n := *place
	var held plan.Node
	switch n := n.(type) {
	case *plan.Join:
		held = n.Right
	case *plan.Aggregate:
		held = n
	}
	if held != nil {
		if b := bucketingOf(n); b.count > 1 && o.estimate(held).rows >= minRowsByBucket {
			union := &plan.Union{Out: n.Columns()}
			for bucket := range b.count {
				union.Branches = append(union.Branches, oneBucket(n, bucket, b.count))
			}
			*place = union
			return
		}
	}
	for _, input := range n.Inputs() {
		o.splitUnder(input)
	}
}

// bucketing says that a node can be computed for each of count buckets apart. count is 0 if it cannot.
type bucketing struct {
	count   int
	version int
	// columns are those whose hash gives a row's bucket, or nil if the node does not produce them all.
	columns []plan.Column
}

func bucketingOf(n plan.Node) (b bucketing) {
	switch n := n.(type) {
	case *plan.Scan:
		return scanBucketing(n)
	case *plan.Filter:
		return bucketingOf(n.Input)
	case *plan.Project:
		b = bucketingOf(n.Input)
		b.columns = mapColumns(b.columns, func(c plan.Column) int {
			return slices.IndexFunc(n.Exprs, func(e plan.Expr) bool { from, ok := e.(plan.Column); return ok && from.ID == c.ID })
		}, n.Out)
	case *plan.Aggregate:
		if b = bucketingOf(n.Input); n.Sorted || mapColumns(b.columns, func(c plan.Column) int { return position(n.Keys, c) }, n.Keys) == nil {
			return bucketing{}
		}
	case *plan.Join:
		return joinBucketing(n)
	}
	return b
}

// mapColumns returns to[find(c)] for each of columns, or nil if one is not found.
func mapColumns(columns []plan.Column, find func(plan.Column) int, to []plan.Column) []plan.Column {
	var mapped []plan.Column
	for _, c := range columns {
		at := find(c)
		if at < 0 {
			return nil
		}
		mapped = append(mapped, to[at])
	}
	return mapped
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
	b := bucketing{count: count, version: typed.BucketingVersion(t)}
	for _, name := range t.Storage.Buckets.Columns {
		at := slices.IndexFunc(scan.Sources, func(s plan.Source) bool { return s.Kind == plan.DataColumn && t.Storage.Columns[s.Index].Name == name })
		// 0 and -0 are equal, but hash differently.
		if at < 0 || scan.Out[at].Type.IsFloating() || scan.Out[at].Type.IsNested() {
			return bucketing{}
		}
		b.columns = append(b.columns, scan.Out[at])
	}
	return b
}

func joinBucketing(j *plan.Join) bucketing {
	left, right := bucketingOf(j.Left), bucketingOf(j.Right)
	if j.NullAware || left.columns == nil || len(left.columns) != len(right.columns) || left.version != right.version {
		return bucketing{}
	}
	for i, c := range left.columns {
		if !slices.ContainsFunc(j.Keys, func(key plan.JoinKey) bool { return key.Left.ID == c.ID && key.Right.ID == right.columns[i].ID }) {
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

// oneBucket returns a copy of n that reads only the files of one of count buckets.
func oneBucket(n plan.Node, bucket, count int) plan.Node {
	switch original := n.(type) {
	case *plan.Scan:
		scan := *original
		scan.Parts = slices.Clone(scan.Parts)
		for i, part := range scan.Parts {
			scan.Parts[i].Files = slices.DeleteFunc(slices.Clone(part.Files), func(f plan.FileRange) bool { return f.Bucket%count != bucket })
		}
		return &scan
	case *plan.Filter:
		n = new(*original)
	case *plan.Project:
		n = new(*original)
	case *plan.Aggregate:
		n = new(*original)
	case *plan.Join:
		n = new(*original)
	}
	for _, input := range n.Inputs() {
		*input = oneBucket(*input, bucket, count)
	}
	return n
}

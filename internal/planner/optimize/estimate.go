package optimize

import (
	"maps"
	"math"
	"strconv"

	"hivelite/internal/catalog"
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
)

// estimate is a guess at what a node produces. It only ever decides between plans that give the same rows.
type estimate struct {
	rows float64
	// domain bounds, for some columns, the distinct values that they had before any filter.
	domain map[plan.ColumnID]float64
}

// domainOf bounds the distinct values of e.
func (e *estimate) domainOf(x plan.Expr) float64 {
	size := 1.0
	for _, c := range plan.ColumnsOf(x) {
		d, ok := e.domain[c.ID]
		if !ok {
			d = e.rows
		}
		size = max(size, d)
	}
	return size
}

// estimate returns the guess for n, whose inputs must not change afterwards.
func (o *Optimizer) estimate(n plan.Node) *estimate {
	e, ok := o.estimates[n]
	if !ok {
		e = o.guess(n)
		e.rows = max(e.rows, 1)
		o.estimates[n] = e
	}
	return e
}

// Guesses for what has no statistics.
const (
	rowsPerGeneratedRow = 4
	rowsPerGroup        = 4
	bytesPerValue       = 8
)

func (o *Optimizer) guess(n plan.Node) *estimate {
	switch n := n.(type) {
	case *plan.Scan:
		return o.scanEstimate(n)
	case *plan.Values:
		return &estimate{rows: float64(n.Rows.Len)}
	case *plan.SharedScan:
		return o.estimate(n.Shared.Input).as(n.Out, plan.Exprs(n.From))
	case *plan.Join:
		return o.joinEstimate(n)
	case *plan.Union:
		total := &estimate{domain: map[plan.ColumnID]float64{}}
		for _, branch := range n.Branches {
			e := o.estimate(branch).as(n.Out, plan.Exprs(branch.Columns()))
			total.rows += e.rows
			for id, size := range e.domain {
				total.domain[id] = max(total.domain[id], size)
			}
		}
		return total
	}
	e := *o.estimate(*n.Inputs()[0])
	switch n := n.(type) {
	case *plan.Project:
		return e.as(n.Out, n.Exprs)
	case *plan.Filter:
		e.rows *= selectivity(n.Condition)
	case *plan.Expand:
		e.rows *= float64(len(n.Sets))
	case *plan.Generate:
		e.rows *= rowsPerGeneratedRow
	case *plan.Limit:
		if n.Count != plan.NoLimit {
			e.rows = min(e.rows, float64(n.Count))
		}
	case *plan.Aggregate:
		groups := 1.0
		for _, key := range n.Keys {
			groups *= e.domainOf(key)
		}
		e.rows = min(groups, e.rows/rowsPerGroup)
	}
	return &e
}

// as returns the estimate for columns that are computed as exprs.
func (e *estimate) as(columns []plan.Column, exprs []plan.Expr) *estimate {
	renamed := &estimate{rows: e.rows, domain: make(map[plan.ColumnID]float64, len(columns))}
	for i, c := range columns {
		renamed.domain[c.ID] = e.domainOf(exprs[i])
	}
	return renamed
}

// scanRows takes all files of a scan to be as dense in rows as the largest.
func (o *Optimizer) scanRows(scan *plan.Scan) float64 {
	t, size := scan.Table, scanBytes(scan)
	// A count from ANALYZE TABLE holds as long as the files have the size that they had then.
	if rows, err := strconv.ParseFloat(t.Properties["numRows"], 64); err == nil && t.Properties["totalSize"] == strconv.FormatInt(size, 10) {
		return rows
	}
	var largest catalog.File
	var storage *catalog.Storage
	for _, part := range scan.Parts {
		for _, file := range part.Files {
			if file.Size > largest.Size {
				largest, storage = file.File, part.Storage
			}
		}
	}
	if storage != nil {
		if rows, known := o.Storage.EstimateRows(t, storage, largest); known {
			return float64(rows) * float64(size) / float64(largest.Size)
		}
	}
	return float64(size) / float64(bytesPerValue*max(len(t.Storage.Columns), 1))
}

func (o *Optimizer) scanEstimate(scan *plan.Scan) *estimate {
	e := &estimate{rows: o.scanRows(scan), domain: make(map[plan.ColumnID]float64, len(scan.Out))}
	for i, c := range scan.Out {
		e.domain[c.ID] = max(e.rows, 1)
		if scan.Sources[i].Kind == plan.PartitionKey {
			e.domain[c.ID] = float64(max(len(scan.Parts), 1))
		}
	}
	return e
}

func (o *Optimizer) joinEstimate(j *plan.Join) *estimate {
	left, right := o.estimate(j.Left), o.estimate(j.Right)
	e := merged(left, right)
	inLeft, inRight := typed.Within(plan.SetOf(j.Left.Columns()...)), typed.Within(plan.SetOf(j.Right.Columns()...))
	keys := 1.0
	for _, condition := range typed.Conjuncts(j.Condition) {
		if l, r, _, ok := typed.Equality(condition, inLeft, inRight); ok {
			keys = max(keys, min(left.domainOf(l), right.domainOf(r)))
		}
	}
	matches := left.rows * right.rows / keys
	switch j.Kind {
	case plan.InnerJoin:
		e.rows = matches
	case plan.LeftJoin:
		e.rows = max(matches, left.rows)
	case plan.RightJoin:
		e.rows = max(matches, right.rows)
	case plan.FullJoin:
		e.rows = max(matches, left.rows+right.rows)
	case plan.SemiJoin:
		e.rows = min(matches, left.rows)
	case plan.RightSemiJoin:
		e.rows = min(matches, right.rows)
	case plan.AntiJoin:
		e.rows = left.rows / 2
	case plan.RightAntiJoin:
		e.rows = right.rows / 2
	case plan.MarkJoin, plan.SingleJoin:
		e.rows = left.rows
	}
	return e
}

func merged(a, b *estimate) *estimate {
	e := &estimate{domain: make(map[plan.ColumnID]float64, len(a.domain)+len(b.domain))}
	maps.Copy(e.domain, a.domain)
	maps.Copy(e.domain, b.domain)
	return e
}

// Shares of rows that a condition is taken to keep.
const (
	keptByEquality = 0.05
	keptByOther    = 0.35
)

func selectivity(condition plan.Expr) float64 {
	switch e := condition.(type) {
	case *plan.Logic:
		share := 1.0
		for _, arg := range e.Args {
			if e.Or {
				share *= 1 - selectivity(arg)
			} else {
				share *= selectivity(arg)
			}
		}
		if e.Or {
			return 1 - share
		}
		return share
	case *plan.In:
		return min(keptByEquality*math.Sqrt(float64(e.Values.Len)), keptByOther)
	case *plan.Call:
		switch e.Name {
		case "=", "<=>", "isnull":
			return keptByEquality
		case "<>", "isnotnull":
			return 1 - keptByEquality
		case "not":
			return 1 - selectivity(e.Args[0])
		}
	}
	return keptByOther
}

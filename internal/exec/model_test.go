package exec

import (
	"math/big"
	"slices"

	"hivelite/internal/exec/pipe"
	"hivelite/internal/expr"
	"hivelite/internal/kernel"
	"hivelite/internal/plan"
	"hivelite/internal/types"
	"hivelite/internal/vector"
	"hivelite/internal/vector/vectortest"
)

// row has a vector of one value for each column. A column that it lacks is NULL.
type row map[plan.ColumnID]*vector.Vector

func (r row) values(columns ...plan.Column) []*vector.Vector {
	values := make([]*vector.Vector, len(columns))
	for i, c := range columns {
		if values[i] = r[c.ID]; values[i] == nil {
			values[i] = vector.Null(c.Type)
		}
	}
	return values
}

func (r row) spell(columns ...plan.Column) string { return vectortest.Row(r.values(columns...), 0) }

func (r row) with(columns []plan.Column, values ...*vector.Vector) row {
	both := row{}
	for id, v := range r {
		both[id] = v
	}
	for i, c := range columns {
		both[c.ID] = values[i]
	}
	return both
}

func (r row) satisfies(condition plan.Expr) bool {
	if condition == nil {
		return true
	}
	columns := plan.ColumnsOf(condition)
	rows, _ := expr.CompileCondition(condition, columns).NewSelector().Select(&vector.Batch{Len: 1, Columns: r.values(columns...)})
	return len(rows) == 1
}

func compareRows(keys []plan.SortKey, a, b row) int {
	for _, key := range keys {
		x, y := a.values(key.Column)[0], b.values(key.Column)[0]
		switch c := vector.Compare(x, 0, y, 0); {
		case c == 0:
		case x.IsNull(0) || y.IsNull(0):
			if x.IsNull(0) == key.NullsFirst {
				return -1
			}
			return 1
		case key.Descending:
			return -c
		default:
			return c
		}
	}
	return 0
}

func sortRows(rows []row, keys []plan.SortKey) []row {
	slices.SortStableFunc(rows, func(a, b row) int { return compareRows(keys, a, b) })
	return rows
}

// groupRows returns the groups of rows that are equal in columns, in the order of those.
func groupRows(rows []row, columns []plan.Column) (groups [][]row) {
	var keys []plan.SortKey
	for _, c := range columns {
		keys = append(keys, plan.SortKey{Column: c, NullsFirst: true})
	}
	for i, r := range sortRows(rows, keys) {
		if i == 0 || compareRows(keys, rows[i-1], r) != 0 {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], r)
	}
	return groups
}

func firstRows(rows []row, count int64) []row {
	if count == plan.NoLimit {
		return rows
	}
	return rows[:min(int(count), len(rows))]
}

// model computes a plan one row at a time, in the plainest way.
func (f *files) model(node plan.Node) (out []row) {
	rename := func(input plan.Node, to []plan.Column) {
		for _, r := range f.model(input) {
			out = append(out, row{}.with(to, r.values(input.Columns()...)...))
		}
	}
	switch n := node.(type) {
	case *plan.Scan:
		for p, part := range n.Parts {
			batch := f.rows[string(part.Files[0].Location)]
			for i := range batch.Len {
				out = append(out, row{}.with(n.Out, append(batch.Slice(i, i+1).Columns, n.Keys.Columns[0].Slice(p, p+1))...))
			}
		}
	case *plan.SharedScan:
		rename(n.Shared.Input, n.Out)
	case *plan.Union:
		for _, branch := range n.Branches {
			rename(branch, n.Out)
		}
	case *plan.Filter:
		return slices.DeleteFunc(f.model(n.Input), func(r row) bool { return !r.satisfies(n.Condition) })
	case *plan.Limit:
		rows := f.model(n.Input)
		return firstRows(rows[min(int(n.Offset), len(rows)):], n.Count)
	case *plan.Sort:
		return firstRows(sortRows(f.model(n.Input), n.Keys), n.Limit)
	case *plan.Generate:
		for _, r := range f.model(n.Input) {
			count := len(r.spell(n.Args...)) % 3
			if out = append(out, slices.Repeat([]row{r.with(n.Made, r.values(n.Args...)...)}, count)...); count == 0 && n.Outer {
				out = append(out, r)
			}
		}
	case *plan.Aggregate:
		return modelAggregate(n, f.model(n.Input))
	case *plan.Join:
		return modelJoin(n, f.model(n.Left), f.model(n.Right))
	case *plan.Window:
		for _, partition := range groupRows(f.model(n.Input), n.PartitionBy) {
			out = append(out, modelWindow(n, sortRows(partition, n.OrderBy))...)
		}
	}
	return out
}

func accumulate(impl *kernel.Aggregate, args []plan.Column, rows []row) *vector.Vector {
	a, out := impl.New(), vector.New(impl.Result)
	a.Resize(1)
	for i, r := range rows {
		_ = a.Update([]int32{0}, r.values(args...), kernel.Position(i))
	}
	_ = a.Final([]int32{0}, out)
	return out
}

func modelAggregate(n *plan.Aggregate, rows []row) (out []row) {
	groups := groupRows(rows, n.Keys)
	if len(n.Keys) == 0 {
		groups = [][]row{rows}
	}
	for _, group := range groups {
		result := row{}
		for _, key := range n.Keys {
			result[key.ID] = group[0][key.ID]
		}
		for _, call := range n.Calls {
			counted := slices.DeleteFunc(slices.Clone(group), func(r row) bool { return call.Only != nil && r.spell(*call.Only) != "true" })
			result[call.Out.ID] = accumulate(call.Impl, call.Args, counted)
		}
		out = append(out, result)
	}
	return out
}

func modelJoin(n *plan.Join, lefts, rights []row) (out []row) {
	is := func(kinds ...plan.JoinKind) bool { return slices.Contains(kinds, n.Kind) }
	found := make([]bool, len(rights))
	for _, l := range lefts {
		matched, unknown := false, false
		for i, r := range rights {
			equal := true
			for _, key := range n.Keys {
				x, y := l.values(key.Left)[0], r.values(key.Right)[0]
				unknown = unknown || x.IsNull(0) || y.IsNull(0)
				equal = equal && vector.Compare(x, 0, y, 0) == 0 && (key.NullSafe || !x.IsNull(0))
			}
			if !equal {
				continue
			}
			if both := l.with(n.Right.Columns(), r.values(n.Right.Columns()...)...); both.satisfies(n.Condition) {
				if matched, found[i] = true, true; n.Kind <= plan.FullJoin {
					out = append(out, both)
				}
			}
		}
		switch {
		case is(plan.MarkJoin) && (matched || !unknown || !n.NullAware):
			out = append(out, l.with([]plan.Column{n.Mark}, vector.OfBools(matched)))
		case matched && is(plan.SemiJoin), !matched && is(plan.LeftJoin, plan.FullJoin, plan.AntiJoin, plan.MarkJoin):
			out = append(out, l)
		}
	}
	for i, r := range rights {
		if found[i] && is(plan.RightSemiJoin) || !found[i] && is(plan.RightJoin, plan.FullJoin, plan.RightAntiJoin) {
			out = append(out, r)
		}
	}
	return out
}

func modelWindow(n *plan.Window, rows []row) (out []row) {
	for i, r := range rows {
		for _, call := range n.Calls {
			r = r.with([]plan.Column{call.Out}, modelCall(n.OrderBy, call, rows, i))
		}
		if n.Top == plan.NoLimit || r[n.Calls[0].Out.ID].Ints[0] <= n.Top {
			out = append(out, r)
		}
	}
	return out
}

// pastBound orders row j against the place that a bound marks for row i.
func pastBound(keys []plan.SortKey, frame plan.Frame, bound plan.FrameBound, rows []row, i, j int) int {
	if !frame.Range {
		return j - i - int(bound.Offset)
	}
	x, y := rows[i].values(keys[0].Column)[0], rows[j].values(keys[0].Column)[0]
	if bound.Offset == 0 || x.IsNull(0) || y.IsNull(0) {
		return compareRows(keys, rows[j], rows[i])
	}
	distance := new(big.Int).Sub(big.NewInt(y.Ints[0]), big.NewInt(x.Ints[0]))
	if keys[0].Descending {
		distance.Neg(distance)
	}
	return distance.Cmp(big.NewInt(bound.Offset))
}

func modelFrame(keys []plan.SortKey, call plan.WindowCall, rows []row, i int) (frame []row) {
	seen := map[string]bool{}
	for j, r := range rows {
		f := call.Frame
		start, end := pastBound(keys, f, f.Start, rows, i, j), pastBound(keys, f, f.End, rows, i, j)
		early, late := start < 0 || start == 0 && f.Range && f.Start.Offset > 0, end > 0 || end == 0 && f.Range && f.End.Offset < 0
		if early && !f.Start.Unbounded || late && !f.End.Unbounded {
			continue
		}
		if call.Distinct {
			if seen[r.spell(call.Args...)] {
				continue
			}
			seen[r.spell(call.Args...)] = true
		}
		if call.Function == nil || !call.Function.SkipNulls || !r.values(call.Args...)[0].IsNull(0) {
			frame = append(frame, r)
		}
	}
	return frame
}

func modelCall(keys []plan.SortKey, call plan.WindowCall, rows []row, i int) *vector.Vector {
	if call.Aggregate != nil {
		return accumulate(call.Aggregate, call.Args, modelFrame(keys, call, rows, i))
	}
	var before, upTo, dense int
	for j := 0; j < len(rows) && compareRows(keys, rows[j], rows[i]) <= 0; j++ {
		if upTo++; j == 0 || compareRows(keys, rows[j-1], rows[j]) != 0 {
			before, dense = j, dense+1
		}
	}
	valueAt := func(rows []row, j int) *vector.Vector {
		if j >= 0 && j < len(rows) {
			return rows[j].values(call.Args...)[0]
		}
		if len(call.Args) == 3 {
			return rows[i].values(call.Args...)[2]
		}
		return nil
	}
	number := func(x int) *vector.Vector { return vector.OfInts(types.Int, int64(x)) }
	switch count := int(call.Function.N); call.Function.Op {
	case kernel.RowNumber:
		return number(i + 1)
	case kernel.Rank:
		return number(before + 1)
	case kernel.DenseRank:
		return number(dense)
	case kernel.PercentRank:
		return vector.OfFloats(types.Double, float64(before)/float64(max(1, len(rows)-1)))
	case kernel.CumeDist:
		return vector.OfFloats(types.Double, float64(upTo)/float64(len(rows)))
	case kernel.Ntile:
		dealt := pipe.Sequence(nil, 0, len(rows))
		for j := range dealt {
			dealt[j] %= int32(count)
		}
		slices.Sort(dealt)
		return number(int(dealt[i]) + 1)
	case kernel.Lag:
		return valueAt(rows, i-count)
	case kernel.Lead:
		return valueAt(rows, i+count)
	case kernel.FirstValue:
		return valueAt(modelFrame(keys, call, rows, i), 0)
	default:
		frame := modelFrame(keys, call, rows, i)
		return valueAt(frame, len(frame)-1)
	}
}

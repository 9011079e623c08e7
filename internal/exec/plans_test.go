package exec

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/function"
	"hivelite/internal/function/builtin"
	"hivelite/internal/kernel"
	"hivelite/internal/plan"
	"hivelite/internal/types"
	"hivelite/internal/vector"
	"hivelite/internal/vector/vectortest"
)

// maker makes random plans.
type maker struct {
	*rand.Rand
	files
	functions *function.Registry
	lastID    plan.ColumnID
	shared    []*plan.Shared
}

func newMaker(seed uint64) *maker {
	return &maker{
		Rand: rand.New(rand.NewPCG(seed, 7)), functions: builtin.Registry(),
		files: files{rows: map[string]*vector.Batch{}, rowBytes: 16 << 10},
	}
}

func (m *maker) column(t types.Type) plan.Column {
	m.lastID++
	return plan.Column{ID: m.lastID, Name: fmt.Sprint("c", m.lastID), Type: t}
}

func (m *maker) renamed(columns []plan.Column) []plan.Column {
	out := make([]plan.Column, len(columns))
	for i, c := range columns {
		out[i] = m.column(c.Type)
	}
	return out
}

func (m *maker) any(columns []plan.Column) plan.Column { return columns[m.IntN(len(columns))] }

// some returns from least up to most different columns.
func (m *maker) some(columns []plan.Column, least, most int) []plan.Column {
	columns = slices.Clone(columns)
	m.Shuffle(len(columns), func(i, j int) { columns[i], columns[j] = columns[j], columns[i] })
	return columns[:min(len(columns), least+m.IntN(most-least+1))]
}

// scanOf returns a scan of a table with one partition, and one file, for each batch.
func (m *maker) scanOf(batches ...*vector.Batch) *plan.Scan {
	table := &catalog.Table{PartitionKeys: []catalog.Column{{Name: "p", Type: types.BigInt}}}
	s := &plan.Scan{Table: table, RowsPerFile: plan.NoLimit, Keys: vector.NewBatch([]types.Type{types.BigInt})}
	for c, t := range batches[0].Types() {
		s.Out, s.Sources = append(s.Out, m.column(t)), append(s.Sources, plan.Source{Index: c})
		table.Storage.Columns = append(table.Storage.Columns, catalog.Column{Type: t})
	}
	s.Out, s.Sources = append(s.Out, m.column(types.BigInt)), append(s.Sources, plan.Source{Kind: plan.PartitionKey})
	for p, batch := range batches {
		name, size := fmt.Sprint("/file", len(m.rows)), int64(batch.Len)*m.rowBytes
		m.rows[name] = batch
		file := plan.FileRange{File: catalog.File{Location: catalog.Location(name), Size: size}, End: size}
		s.Parts = append(s.Parts, plan.Part{Storage: &table.Storage, Files: []plan.FileRange{file}})
		s.Keys.Append(&vector.Batch{Columns: []*vector.Vector{vector.OfInts(types.BigInt, int64(p))}}, 0, 1)
	}
	return s
}

func (m *maker) table(rows int, columns ...types.Type) *plan.Scan {
	n := m.IntN(rows) * min(1, m.IntN(15))
	all := &vector.Batch{Len: n}
	for _, t := range columns {
		all.Columns = append(all.Columns, vectortest.Vector(m.Rand, t, n, 1+m.IntN(1+m.IntN(n+1))))
	}
	cut := m.IntN(n + 1)
	return m.scanOf(all.Slice(0, cut), all.Slice(cut, n))
}

// node returns a plan with operators nested up to depth, over tables of up to so many rows.
func (m *maker) node(depth, rows int) plan.Node {
	if depth == 0 {
		return m.table(rows, types.BigInt, types.String, vectortest.Type(m.Rand, 2), vectortest.Type(m.Rand, 0))
	}
	input := m.node(m.IntN(depth), rows)
	columns := input.Columns()
	switch m.IntN(12) {
	case 0:
		return &plan.Filter{Input: input, Condition: hashesBelow(m.any(columns), m.any(columns)), Out: m.some(columns, 1, 4)}
	case 1:
		return &plan.Limit{Input: input, Offset: m.Int64N(20), Count: m.Int64N(int64(rows)) - 1}
	case 2:
		return &plan.Union{Branches: []plan.Node{m.reader(input), m.reader(input)}, Out: m.renamed(columns)}
	case 3:
		return m.reader(input)
	case 4:
		return m.generate(input)
	case 5:
		return m.aggregate(input)
	case 6, 7:
		limits := []int64{plan.NoLimit, plan.NoLimit, m.Int64N(10)}
		return &plan.Sort{Input: input, Keys: m.order(columns, 3), Limit: limits[m.IntN(3)]}
	case 8, 9:
		return m.window(input)
	default:
		return m.join(input, m.node(m.IntN(depth), rows/3+1))
	}
}

// reader returns a new reader of input as a shared subplan.
func (m *maker) reader(input plan.Node) plan.Node {
	at := slices.IndexFunc(m.shared, func(s *plan.Shared) bool { return s.Input == input })
	if at < 0 {
		at, m.shared = len(m.shared), append(m.shared, &plan.Shared{Input: input})
	}
	return &plan.SharedScan{Shared: m.shared[at], From: input.Columns(), Out: m.renamed(input.Columns())}
}

// hashesBelow returns an arbitrary condition on two columns of any types.
func hashesBelow(a, b plan.Column) plan.Expr {
	test := func(args []*vector.Vector, out *vector.Vector) error {
		for i := range out.Bools {
			sum := 0
			for _, c := range vectortest.Row(args, i) {
				sum += int(c)
			}
			out.Bools[i] = sum%3 != 0
		}
		return nil
	}
	return &plan.Call{Args: []plan.Expr{a, b}, Impl: &kernel.Scalar{Result: types.Boolean, New: function.Stateless(test)}}
}

func (m *maker) order(columns []plan.Column, most int) (keys []plan.SortKey) {
	for _, c := range m.some(columns, 1, most) {
		keys = append(keys, plan.SortKey{Column: c, Descending: m.IntN(2) == 0, NullsFirst: m.IntN(2) == 0})
	}
	return keys
}

// generate makes from each value as many rows as its spelling's length modulo 3, a few at a time.
func (m *maker) generate(input plan.Node) plan.Node {
	run := func(args []*vector.Vector, emit kernel.Emit) error {
		var sources []int32
		for i := range args[0].Len {
			sources = append(sources, slices.Repeat([]int32{int32(i)}, len(vectortest.Row(args, i))%3)...)
		}
		for some := range slices.Chunk(sources, 5) {
			made := vector.New(args[0].Type)
			made.Take(args[0], some)
			if err := emit(some, []*vector.Vector{made}); err != nil {
				return err
			}
		}
		return nil
	}
	args := m.some(input.Columns(), 1, 1)
	return &plan.Generate{
		Input: input, Impl: &kernel.Generator{New: func() kernel.GenerateFunc { return run }}, Args: args,
		Outer: m.IntN(2) == 0, Keep: m.some(input.Columns(), 0, 3), Made: m.renamed(args),
	}
}

func (m *maker) bindAggregate(name string, arg plan.Column) *kernel.Aggregate {
	impl, err := m.functions.Lookup(name).Aggregate(function.Call{Name: name, Args: []function.Arg{{Type: arg.Type}}})
	if err != nil {
		panic(err)
	}
	return &impl
}

func (m *maker) anyAggregate(arg plan.Column) *kernel.Aggregate {
	names := []string{"count", "collect_list"}
	if !arg.Type.IsNested() {
		names = append(names, "min")
	}
	if arg.Type.IsInteger() {
		names = append(names, "sum")
	}
	return m.bindAggregate(names[m.IntN(len(names))], arg)
}

func (m *maker) aggregate(input plan.Node) plan.Node {
	a := &plan.Aggregate{Input: input, Keys: m.some(input.Columns(), 0, 2), Order: plan.KeyOrder}
	for _, arg := range m.some(input.Columns(), 1, 2) {
		call := plan.AggregateCall{Impl: m.anyAggregate(arg), Args: []plan.Column{arg}}
		if only := m.any(input.Columns()); only.Type.Kind == types.KindBoolean {
			call.Only = &only
		}
		call.Out = m.column(call.Impl.Result)
		a.Calls = append(a.Calls, call)
	}
	return a
}

func (m *maker) join(left, right plan.Node) plan.Node {
	j := &plan.Join{Kind: plan.JoinKind(m.IntN(int(plan.SingleJoin))), Left: left, Right: right}
	for _, l := range m.some(left.Columns(), 1, 2) {
		for _, r := range m.some(right.Columns(), 9, 9) {
			if l.Type.Equal(r.Type) {
				j.Keys = append(j.Keys, plan.JoinKey{Left: l, Right: r, NullSafe: m.IntN(3) == 0})
				break
			}
		}
	}
	if m.IntN(2) == 0 {
		j.Condition = hashesBelow(m.any(left.Columns()), m.any(right.Columns()))
	}
	lefts, rights := m.some(left.Columns(), 1, 3), m.some(right.Columns(), 1, 3)
	switch j.Kind {
	case plan.SemiJoin, plan.AntiJoin:
		j.Out = lefts
	case plan.RightSemiJoin, plan.RightAntiJoin:
		j.Out = rights
	case plan.MarkJoin:
		j.Mark, j.NullAware = m.column(types.Boolean), len(j.Keys) == 1 && !j.Keys[0].NullSafe && j.Condition == nil
		j.Out = slices.Concat(lefts, []plan.Column{j.Mark})
	default:
		j.Out = slices.Concat(rights, lefts)
	}
	if filtered, ok := left.(*plan.Filter); ok {
		left = filtered.Input
	}
	dropsLeft := []plan.JoinKind{plan.InnerJoin, plan.RightJoin, plan.SemiJoin, plan.RightSemiJoin, plan.RightAntiJoin}
	if s, ok := left.(*plan.Scan); ok && slices.Contains(dropsLeft, j.Kind) {
		for k, key := range j.Keys {
			s.KeyFilters = append(s.KeyFilters, plan.KeyFilter{Join: j, Key: k, Column: key.Left})
		}
	}
	return j
}

func (m *maker) window(input plan.Node) plan.Node {
	columns := input.Columns()
	w := &plan.Window{Input: input, PartitionBy: m.some(columns, 0, 2), OrderBy: m.order(columns, 2), Keep: m.some(columns, 1, 3), Top: plan.NoLimit}
	if m.IntN(4) == 0 {
		w.Top = 1 + m.Int64N(3)
		w.Calls = []plan.WindowCall{{Function: &kernel.Window{Op: kernel.RowNumber + kernel.WindowOp(m.IntN(3))}, Out: m.column(types.Int)}}
		return w
	}
	for range 3 {
		arg := m.any(columns)
		call, result := plan.WindowCall{Args: []plan.Column{arg}, Frame: m.frame(w.OrderBy)}, arg.Type
		if op := kernel.WindowOp(1 + m.IntN(2*int(kernel.LastValue))); op > kernel.LastValue {
			call.Aggregate, call.Distinct = m.anyAggregate(arg), m.IntN(4) == 0
			result = call.Aggregate.Result
		} else {
			call.Function = &kernel.Window{Op: op, N: 1 + m.Int64N(4), SkipNulls: m.IntN(2) == 0}
			switch {
			case op == kernel.PercentRank || op == kernel.CumeDist:
				result = types.Double
			case op <= kernel.Ntile:
				result = types.Int
			case op <= kernel.Lead && m.IntN(2) == 0:
				call.Args = []plan.Column{arg, arg, arg}
			}
		}
		call.Out = m.column(result)
		w.Calls = append(w.Calls, call)
	}
	return w
}

func (m *maker) frame(orderBy []plan.SortKey) plan.Frame {
	reach := []int64{2, 30}[m.IntN(2)]
	f := plan.Frame{Range: m.IntN(2) == 0}
	if !f.Range || len(orderBy) == 1 && orderBy[0].Column.Type.IsInteger() {
		f.Start.Offset = m.Int64N(reach+2) - reach
		f.End.Offset = f.Start.Offset + m.Int64N(2*reach)
	}
	f.Start.Unbounded, f.End.Unbounded = m.IntN(3) == 0, m.IntN(3) == 0
	return f
}

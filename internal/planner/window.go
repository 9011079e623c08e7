package planner

import (
	"slices"

	"hivelite/internal/function"
	"hivelite/internal/hiveql"
	"hivelite/internal/kernel"
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
)

// windowing is the window functions that are called in one SELECT, each after any in its arguments.
type windowing struct {
	named []hiveql.NamedWindow
	calls []*windowCall
}

// windowSpec is a bound OVER clause.
type windowSpec struct {
	partitionBy []plan.Expr
	orderBy     []sortKey
	frame       plan.Frame
}

type windowCall struct {
	plan.WindowCall
	windowSpec
	args   []plan.Expr
	source hiveql.Node
}

func (c clause) windowCall(e *hiveql.Call, d *function.Declaration) (_ plan.Expr, err error) {
	switch {
	case d.Window == nil && d.Aggregate == nil:
		return nil, refuse(e, codeInvalidFunction, "%s is neither a window function nor an aggregate, so it takes no OVER", e.Name)
	case c.windows == nil:
		return nil, refuse(e, codeAggregatePlace, "a window function is not allowed in %s", c.place)
	case e.Filter != nil:
		return nil, unsupported(e, "FILTER is not supported with OVER").WithHint("use IF or CASE in the argument")
	case e.Over != nil:
		if c.window, err = c.over(e.Over); err != nil {
			return nil, err
		}
	case c.window == nil:
		// Within the arguments of another call, Hive lets lag and lead use that call's window.
		return nil, refuse(e, codeMissingOver, "Missing over clause for function %s", e.Name)
	}
	call := &windowCall{windowSpec: *c.window, source: e}
	call.partitionBy, call.orderBy = slices.Clone(call.partitionBy), slices.Clone(call.orderBy)
	call.Name, call.Frame = e.Name, call.frame
	if d.Window != nil {
		err = c.bindWindowFunction(e, d, call)
	} else {
		var a aggregateCall
		a, err = c.bindAggregate(e, d)
		call.Aggregate, call.args, call.Distinct, call.Out = a.impl, a.args, a.distinct, a.out
	}
	c.windows.calls = append(c.windows.calls, call)
	return call.Out, err
}

func (c clause) bindWindowFunction(e *hiveql.Call, d *function.Declaration, call *windowCall) error {
	args, err := c.arguments(e, d, e.Args)
	if err != nil {
		return err
	}
	impl, err := d.Window(c.Site(e.Name, args))
	if err != nil {
		return err
	}
	if e.Distinct || e.IgnoreNulls && impl.Op != kernel.FirstValue && impl.Op != kernel.LastValue {
		return unsupported(e, "%s takes neither DISTINCT nor IGNORE NULLS", e.Name)
	}
	impl.SkipNulls = impl.SkipNulls || e.IgnoreNulls
	call.Function, call.Out = &impl, c.NewColumn(e.Name, impl.Result)
	call.args, err = c.CastEach(args[:len(impl.Params)], impl.Params)
	return err
}

// over binds a window, with what it takes from the named one that it builds on.
func (c clause) over(written *hiveql.Window) (_ *windowSpec, err error) {
	w := *written
	for steps := 0; w.Base != ""; steps++ {
		at := slices.IndexFunc(c.windows.named, func(n hiveql.NamedWindow) bool { return n.Name == w.Base })
		if at < 0 || steps > len(c.windows.named) {
			return nil, refuse(written, 0, "the window %s is not defined, or is defined by itself", w.Base)
		}
		base := c.windows.named[at].Window
		if w.Base = base.Base; w.PartitionBy == nil {
			w.PartitionBy = base.PartitionBy
		}
		if w.OrderBy == nil {
			w.OrderBy = base.OrderBy
		}
		if w.Frame == nil {
			w.Frame = base.Frame
		}
	}
	if c.aliasRule == aliasesInWindows {
		if c.aliasRule = aliasesLast; len(c.grouping.keys) > 0 {
			c.aliasRule = aliasesUnlessKeys
		}
	}
	spec := &windowSpec{}
	if spec.partitionBy, err = c.exprs(w.PartitionBy); err != nil {
		return nil, err
	}
	for _, key := range w.OrderBy {
		e, err := c.expr(key.Expr)
		if err != nil {
			return nil, err
		}
		spec.orderBy = append(spec.orderBy, newSortKey(e, key))
	}
	spec.frame, err = frame(w.Frame, spec.orderBy)
	return spec, err
}

func frame(f *hiveql.Frame, orderBy []sortKey) (plan.Frame, error) {
	unbounded := plan.FrameBound{Unbounded: true}
	switch {
	case f == nil && len(orderBy) > 0:
		return plan.Frame{Range: true, Start: unbounded}, nil
	case f == nil:
		return plan.Frame{Start: unbounded, End: unbounded}, nil
	case f.Start.Kind == hiveql.UnboundedFollowing || f.End.Kind == hiveql.UnboundedPreceding || f.Start.Kind > f.End.Kind:
		return plan.Frame{}, refuse(f, 0, "Window range invalid: the start of the frame comes after its end")
	}
	bound := func(b hiveql.Bound) plan.FrameBound {
		if b.Kind == hiveql.Preceding {
			return plan.FrameBound{Offset: -b.Offset}
		}
		return plan.FrameBound{Unbounded: b.Kind == hiveql.UnboundedPreceding || b.Kind == hiveql.UnboundedFollowing, Offset: b.Offset}
	}
	result := plan.Frame{Range: f.Range, Start: bound(f.Start), End: bound(f.End)}
	if !f.Range || result.Start.Offset == 0 && result.End.Offset == 0 {
		return result, nil
	}
	// With no order, or a constant one, all rows are equally far from each other.
	if !slices.ContainsFunc(orderBy, func(k sortKey) bool { _, constant := k.expr.(*plan.Literal); return !constant }) {
		return plan.Frame{Start: unbounded, End: unbounded}, nil
	}
	if len(orderBy) > 1 {
		return result, refuse(f, 0, "RANGE with an offset takes only one ORDER BY key").WithHint("use ROWS to count rows")
	}
	// Hive takes any two other values that differ to be further apart than every offset.
	if t := orderBy[0].expr.DataType(); !t.IsNumeric() && !t.IsTemporal() {
		if result.Start.Offset > 0 || result.End.Offset < 0 {
			return result, refuse(f, 0, "a RANGE that leaves out the current row needs an ORDER BY key that is a number, a date or a timestamp")
		}
		result.Start.Offset, result.End.Offset = 0, 0
	}
	return result, nil
}

func (w *windowing) results() plan.ColumnSet {
	results := plan.ColumnSet{}
	for _, call := range w.calls {
		results.Add(call.Out)
	}
	return results
}

// each calls f with the place of every expression in the calls.
func (w *windowing) each(f func(*plan.Expr, hiveql.Node)) {
	for _, call := range w.calls {
		for _, list := range [][]plan.Expr{call.args, call.partitionBy} {
			for i := range list {
				f(&list[i], call.source)
			}
		}
		for i := range call.orderBy {
			f(&call.orderBy[i].expr, call.source)
		}
	}
}

// build lays out one operator for each way of partitioning and ordering, and another where a call
// takes the result of one with the same way.
func (w *windowing) build(b *binder, node plan.Node) plan.Node {
	pending := w.results()
	for calls := w.calls; len(calls) > 0; {
		first, x := calls[0], b.Extend()
		varying, _ := typed.Sift(b.Distinct(first.partitionBy), func(e plan.Expr) bool { _, constant := e.(*plan.Literal); return !constant })
		window := &plan.Window{PartitionBy: x.Columns(varying), OrderBy: sortColumns(x, first.orderBy), Top: plan.NoLimit}
		calls = slices.DeleteFunc(slices.Clone(calls), func(call *windowCall) bool {
			if !call.sortsLike(b, first) || slices.ContainsFunc(call.args, pending.Touches) {
				return false
			}
			call.Args = x.Columns(call.args)
			window.Calls = append(window.Calls, call.WindowCall)
			return true
		})
		for _, call := range window.Calls {
			delete(pending, call.Out.ID)
		}
		window.Input = x.Over(node)
		typed.KeepAll(window)
		node = window
	}
	return node
}

func (s *windowCall) sortsLike(b *binder, t *windowCall) bool {
	return slices.EqualFunc(s.partitionBy, t.partitionBy, b.Numbers.Same) &&
		slices.EqualFunc(s.orderBy, t.orderBy, func(x, y sortKey) bool {
			return b.Numbers.Same(x.expr, y.expr) && x.descending == y.descending && x.nullsFirst == y.nullsFirst
		})
}

package optimize

import (
	"slices"

	"hivelite/internal/kernel"
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
)

// minRowsToJoinBack is how many rows make a sort cost more than reading them twice. Below it,
// floating-point sums also keep the order of additions that Hive has.
const minRowsToJoinBack = 100_000

// joinWindowsBack spares a window its sort if it only aggregates whole partitions: the rows are grouped,
// and then joined to their groups' results.
func (o *Optimizer) joinWindowsBack() error {
	for _, shared := range slices.Clone(o.statement.Shared) {
		o.joinBackUnder(&shared.Input, shared, true)
	}
	for i := range o.statement.Outputs {
		o.joinBackUnder(&o.statement.Outputs[i].Root, nil, true)
	}
	return nil
}

// joinBackUnder rewrites a part of owner, or with nil of an output. orderShows is set where a result would
// show that the rows of a partition no longer come together.
func (o *Optimizer) joinBackUnder(place *plan.Node, owner *plan.Shared, orderShows bool) {
	inputShows := true
	switch n := (*place).(type) {
	case *plan.Filter, *plan.Project, *plan.Join, *plan.Union, *plan.Expand:
		inputShows = orderShows
	case *plan.Sort:
		inputShows = false
	case *plan.Aggregate:
		inputShows = effectOfOrder(n) == kernel.OrderShows
	case *plan.Window:
		inputShows = orderShows && len(n.OrderBy) == 0
	}
	for _, input := range (*place).Inputs() {
		o.joinBackUnder(input, owner, inputShows)
	}
	w, ok := (*place).(*plan.Window)
	if !ok || orderShows && len(w.PartitionBy) > 0 || !takesWholePartitions(w) || !o.hasRows(w.Input, minRowsToJoinBack) {
		return
	}
	shared, at := &plan.Shared{Name: "window", Input: w.Input}, slices.Index(o.statement.Shared, owner)
	if at < 0 {
		at = len(o.statement.Shared)
	}
	o.statement.Shared = slices.Insert(o.statement.Shared, at, shared)
	*place = o.joinedBack(w, shared)
}

func takesWholePartitions(w *plan.Window) bool {
	return len(w.OrderBy) == 0 && !slices.ContainsFunc(w.Calls, func(call plan.WindowCall) bool {
		return call.Aggregate == nil || call.Distinct || !call.Frame.Range && (!call.Frame.Start.Unbounded || !call.Frame.End.Unbounded)
	})
}

// joinedBack returns what w does, for the rows of shared. The columns that w passes on keep their IDs,
// so those below get new ones.
func (o *Optimizer) joinedBack(w *plan.Window, shared *plan.Shared) plan.Node {
	columns := w.Input.Columns()
	from, grouped := o.Build.Renew(columns), o.Build.Renew(columns)
	shared.Input = &plan.Project{Input: w.Input, Exprs: plan.Exprs(columns), Out: from}
	inGroups := func(some []plan.Column) (renamed []plan.Column) {
		for _, c := range some {
			renamed = append(renamed, grouped[position(columns, c)])
		}
		return renamed
	}
	groups := &plan.Aggregate{Input: &plan.SharedScan{Shared: shared, From: from, Out: grouped}}
	for _, call := range w.Calls {
		groups.Calls = append(groups.Calls, plan.AggregateCall{Name: call.Name, Impl: call.Aggregate, Args: inGroups(call.Args), Out: call.Out})
	}
	// As a SingleJoin, which keeps every left row, it gets no filters that would drop none.
	j := &plan.Join{Kind: plan.SingleJoin, Left: &plan.SharedScan{Shared: shared, From: from, Out: columns}, Right: groups}
	for _, c := range plan.ColumnsOf(plan.Exprs(w.PartitionBy)...) {
		key := plan.JoinKey{Left: c, Right: grouped[position(columns, c)], NullSafe: true}
		j.Keys, groups.Keys = append(j.Keys, key), append(groups.Keys, key.Right)
	}
	typed.KeepAll(j)
	return typed.Pick(j, w.Columns())
}

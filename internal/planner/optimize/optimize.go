// Package optimize rewrites a bound plan into one that does less work, one rule to a file, and
// settles which files each scan reads.
package optimize

import (
	"fmt"
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/flow"
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
)

// Storage finds the partitions and files of tables.
type Storage interface {
	// Partitions returns, in the order of their names, the partitions that pass filter, and perhaps others.
	Partitions(t *catalog.Table, filter catalog.PartitionFilter) ([]*catalog.Partition, error)
	// Files returns the data files of a table or of one of its partitions, in order.
	Files(t *catalog.Table, s *catalog.Storage) ([]catalog.File, error)
	// EstimateRows returns about how many rows one of those files has, if that is cheap to tell.
	EstimateRows(t *catalog.Table, s *catalog.Storage, f catalog.File) (rows int64, known bool)
}

// Optimizer rewrites one statement.
type Optimizer struct {
	Build      *typed.Builder
	Storage    Storage
	Partitions typed.Partitions
	// Samples has the scans that read only a part of their table.
	Samples map[*plan.Scan]Sample
	// Correlated is set if some subquery names a column of a query around it.
	Correlated bool
	// Off leaves out every rule that a statement can run without.
	Off bool
	// Thresholds says from how many rows the rules for large inputs apply.
	Thresholds flow.Thresholds
	// NeedPartitionFilter refuses a scan of a partitioned table with no predicate on its keys.
	NeedPartitionFilter bool
	// RefuseCrossJoins refuses a join that has no keys, unless one side is a single row.
	RefuseCrossJoins bool

	statement *plan.Statement
	estimates map[plan.Node]*estimate
}

// Run rewrites s in place. Each Output, each branch of a Union and the input of a Transform must be
// a Project, which is how their columns keep their positions.
func (o *Optimizer) Run(s *plan.Statement) error {
	o.statement, o.estimates = s, map[plan.Node]*estimate{}
	rules := []struct {
		name     string
		apply    func() error
		required bool
	}{
		{"decorrelate", o.decorrelate, true},
		{"inline shared subplans", o.inlineShared, false},
		{"push filters down", o.pushFilters, false},
		{"choose files", o.chooseFiles, true},
		{"order joins", o.orderJoins, false},
		{"find join keys", o.findJoinKeys, true},
		{"drop redundant sorts", o.dropRedundantSorts, false},
		{"keep the top rows", o.keepTopRows, false},
		{"join windows back", o.joinWindowsBack, false},
		{"leave groups unsorted", o.leaveUnsorted, false},
		{"read JSON once", o.readJSONOnce, false},
		{"group before expanding", o.groupBeforeExpanding, false},
		{"prune columns", o.pruneColumns, true},
		{"split by bucket", o.splitByBucket, false},
		{"filter scans", o.filterScans, false},
	}
	for _, rule := range rules {
		if o.Off && !rule.required {
			continue
		}
		if err := rule.apply(); err != nil {
			return err
		}
		o.check(rule.name)
	}
	return nil
}

// hasRows reports whether n seems to have as many rows as a rule asks for.
func (o *Optimizer) hasRows(n plan.Node, least int64) bool {
	return o.estimate(n).rows >= float64(o.Thresholds.Of(least))
}

// roots returns the places that hold the statement's subplans, each after those that it reads.
func (o *Optimizer) roots() []*plan.Node {
	var roots []*plan.Node
	for _, shared := range o.statement.Shared {
		roots = append(roots, &shared.Input)
	}
	for i := range o.statement.Outputs {
		roots = append(roots, &o.statement.Outputs[i].Root)
	}
	return roots
}

// walk calls f for every node of the statement, parents first.
func (o *Optimizer) walk(f func(plan.Node)) {
	for _, root := range o.roots() {
		plan.Walk(*root, f)
	}
}

// rewrite replaces every node of the statement by what f gives for it, inputs first.
func (o *Optimizer) rewrite(f func(plan.Node) plan.Node) {
	var visit func(*plan.Node)
	visit = func(n *plan.Node) {
		for _, input := range (*n).Inputs() {
			visit(input)
		}
		typed.KeepAll(*n)
		*n = f(*n)
	}
	for _, root := range o.roots() {
		visit(root)
	}
}

// check panics if a rule has left a node without a column that it reads.
func (o *Optimizer) check(rule string) {
	o.walk(func(n plan.Node) {
		if missing := unbound(n); len(missing) > 0 {
			panic(fmt.Sprintf("after the rule %q, a %T lacks its input column %s#%d", rule, n, missing[0].Name, missing[0].ID))
		}
	})
}

// unbound returns the columns that n reads but that its inputs do not produce.
func unbound(n plan.Node) []plan.Column {
	used := plan.Uses(n)
	if len(used) == 0 {
		return nil
	}
	available := plan.ColumnSet{}
	for _, input := range n.Inputs() {
		available.Add((*input).Columns()...)
	}
	return slices.DeleteFunc(slices.Clone(used), func(c plan.Column) bool { return available[c.ID] })
}

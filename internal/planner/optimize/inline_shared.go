package optimize

import (
	"slices"

	"hivelite/internal/plan"
)

// inlineShared puts a shared subplan that has one reader in that reader's place.
func (o *Optimizer) inlineShared() error {
	if len(o.statement.Shared) == 0 {
		return nil
	}
	readers := o.readers()
	o.rewrite(func(n plan.Node) plan.Node {
		if scan, ok := n.(*plan.SharedScan); ok && len(readers[scan.Shared]) == 1 {
			return &plan.Project{Input: scan.Shared.Input, Exprs: plan.Exprs(scan.From), Out: scan.Out}
		}
		return n
	})
	o.statement.Shared = slices.DeleteFunc(o.statement.Shared, func(s *plan.Shared) bool { return len(readers[s]) <= 1 })
	return nil
}

// readers returns the scans of each shared subplan.
func (o *Optimizer) readers() map[*plan.Shared][]*plan.SharedScan {
	readers := map[*plan.Shared][]*plan.SharedScan{}
	o.walk(func(n plan.Node) {
		if scan, ok := n.(*plan.SharedScan); ok {
			readers[scan.Shared] = append(readers[scan.Shared], scan)
		}
	})
	return readers
}

package planner

import (
	"hivelite/internal/function"
	"hivelite/internal/plan"
	"hivelite/internal/planner/optimize"
	"hivelite/internal/types"
)

// adjustFetch gives Hive's answers for a query that Hive runs in its client, with no job: one that
// only filters and computes the rows of one table. There, TABLESAMPLE(n ROWS) counts over all files,
// and a constant decimal is printed without trailing zeros.
func (b *binder) adjustFetch(output *plan.Output) error {
	if b.env.Setting("hive.fetch.task.conversion") == "none" {
		return nil
	}
	root := output.Root.(*plan.Project)
	var selected *plan.Project
	n := root.Input
	for ; len(n.Inputs()) > 0; n = *n.Inputs()[0] {
		switch n := n.(type) {
		case *plan.Project:
			if selected == nil {
				selected = n
			}
		case *plan.Filter, *plan.Limit, *plan.Generate:
		default:
			return nil
		}
	}
	if scan, ok := n.(*plan.Scan); ok && scan.RowsPerFile != plan.NoLimit {
		b.samples[scan] = optimize.Sample{RowsInAll: true}
	}
	if _, shared := n.(*plan.SharedScan); shared || selected == nil {
		return nil
	}
	for i, c := range root.Out {
		if i >= len(selected.Out) || selected.Out[i].ID != c.ID || c.Type.Kind != types.KindDecimal {
			continue
		}
		if l, ok := selected.Exprs[i].(*plan.Literal); ok && !l.Value.IsNull(0) {
			trimmed, err := b.Cast(l, function.Arg{Type: c.Type, Value: l.Value}.Digits())
			if err != nil {
				return err
			}
			root.Exprs[i], root.Out[i] = trimmed, b.NewColumn(c.Name, trimmed.DataType())
		}
	}
	return nil
}

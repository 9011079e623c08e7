package planner

import (
	"hivelite/internal/hiveql"
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
	"hivelite/internal/types"
)

func (b *binder) setOperation(op *hiveql.SetOperation, ctx context) (relation, error) {
	inputs, err := b.alike(op, ctx)
	if err != nil {
		return relation{}, err
	}
	node := inputs[0]
	if op.Operator == hiveql.Union {
		node = b.union(inputs...)
	}
	columns := node.Columns()
	if !op.All {
		node = &plan.Aggregate{Input: node, Keys: columns, Order: plan.KeyOrder}
	}
	if op.Operator != hiveql.Union {
		for _, other := range inputs[1:] {
			node = b.keepMatching(node, columns, other, op)
		}
	}
	return relationOf(node, columns), nil
}

// union returns the rows of each of branches, which are Projects of the same types.
func (b *binder) union(branches ...plan.Node) plan.Node {
	return &plan.Union{Branches: branches, Out: b.Renew(branches[0].Columns())}
}

// alike binds the inputs of a set operation, and casts their columns to common types.
func (b *binder) alike(op *hiveql.SetOperation, ctx context) ([]plan.Node, error) {
	inputs := make([]relation, len(op.Inputs))
	var common []types.Type
	for i, body := range op.Inputs {
		r, err := b.body(body, ctx)
		if err != nil {
			return nil, err
		}
		if inputs[i] = r; i == 0 {
			common = plan.Types(r.columns())
		}
		if len(r.fields) != len(common) {
			return nil, refuse(body, 0, "Schema of both sides of union should match: one has %d columns, the other %d", len(common), len(r.fields))
		}
		for c, f := range r.fields {
			t, ok := types.CommonForUnion(common[c], f.column.Type)
			if !ok {
				// Hive's cost-based planner, which is on by default, also mixes strings with other types.
				t, ok = types.Common(common[c], f.column.Type)
			}
			if !ok {
				return nil, refuse(body, 0, "Schema of both sides of union should match: column %s is %s on one side and %s on the other",
					inputs[0].fields[c].name, common[c], f.column.Type).WithHint("add a CAST")
			}
			common[c] = t
		}
	}
	nodes, names := make([]plan.Node, len(inputs)), inputs[0].names()
	for i, r := range inputs {
		exprs, err := b.CastEach(plan.Exprs(r.columns()), common)
		if err != nil {
			return nil, located(op.Inputs[i], err)
		}
		nodes[i] = b.Project(r.node, exprs, names)
	}
	return nodes, nil
}

// keepMatching keeps the rows of node that INTERSECT or EXCEPT keeps against other. With ALL, the
// nth copy of a row matches the nth copy on the other side.
func (b *binder) keepMatching(node plan.Node, columns []plan.Column, other plan.Node, op *hiveql.SetOperation) plan.Node {
	var same []plan.Expr
	for i, c := range other.Columns() {
		same = append(same, b.Must("<=>", columns[i], c))
	}
	if op.All {
		var mine, theirs plan.Column
		node, mine = b.RowNumbers(node, columns, nil)
		other, theirs = b.RowNumbers(other, other.Columns(), nil)
		same = append(same, b.Must("=", mine, theirs))
	}
	if op.Operator == hiveql.Intersect {
		return typed.Join(plan.SemiJoin, node, other, same...)
	}
	return typed.Join(plan.AntiJoin, node, other, same...)
}

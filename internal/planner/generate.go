package planner

import (
	"hivelite/internal/hiveql"
	"hivelite/internal/kernel"
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
)

// generatorCall is a bound call of a table function, without its arguments.
type generatorCall struct {
	name string
	impl *kernel.Generator
	made []plan.Column
}

func (b *binder) isGenerator(e *hiveql.Call) bool {
	d := b.Functions.Lookup(e.Name)
	return d != nil && d.Table != nil
}

// bindGenerator binds a call of a table function, whose columns are named by aliases if there are any.
func (c clause) bindGenerator(e *hiveql.Call, aliases []hiveql.Ident) (*generatorCall, []plan.Expr, error) {
	d := c.Functions.Lookup(e.Name)
	args, err := c.arguments(e, d, e.Args)
	if err != nil {
		return nil, nil, err
	}
	impl, err := d.Table(c.Site(e.Name, args))
	if err == nil {
		args, err = c.CastEach(args, impl.Params)
	}
	if err != nil {
		return nil, nil, located(e, err)
	}
	if len(aliases) > 0 && len(aliases) != len(impl.Columns) {
		return nil, nil, refuse(aliases[0], codeAliasCount,
			"The number of aliases supplied in the AS clause does not match the number of columns output by the UDTF: expected %d aliases but got %d",
			len(impl.Columns), len(aliases))
	}
	g := &generatorCall{name: e.Name, impl: &impl}
	for i, f := range impl.Columns {
		if len(aliases) > 0 {
			f.Name = aliases[i].Name
		}
		g.made = append(g.made, c.NewColumn(f.Name, f.Type))
	}
	return g, args, nil
}

func (b *binder) generate(input plan.Node, g *generatorCall, args []plan.Expr, outer bool) plan.Node {
	x := b.Extend()
	n := &plan.Generate{Name: g.name, Impl: g.impl, Args: x.Columns(args), Outer: outer, Made: g.made}
	n.Input = x.Over(input)
	typed.KeepAll(n)
	return n
}

func (b *binder) lateralView(v *hiveql.LateralView, ctx context) (relation, error) {
	r, err := b.source(v.Input, ctx)
	if err != nil {
		return r, err
	}
	c := b.newClause(r.fields, ctx, "LATERAL VIEW")
	if !b.isGenerator(v.Function) {
		if _, err := c.expr(v.Function); err != nil {
			return r, err
		}
		return r, refuse(v.Function, codeInvalidFunction, "LATERAL VIEW needs a table function such as explode, not %s", v.Function.Name)
	}
	g, args, err := c.bindGenerator(v.Function, v.Columns)
	if err != nil {
		return r, err
	}
	made, err := relationOf(b.generate(c.attachAll(r.node), g, args, v.Outer), g.made).as(v.Alias, nil)
	made.fields = append(r.fields[:len(r.fields):len(r.fields)], made.fields...)
	return made, err
}

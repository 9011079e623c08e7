package planner

import (
	"hivelite/internal/function"
	"hivelite/internal/hiveql"
	"hivelite/internal/plan"
	"hivelite/internal/types"
)

// Macro is a function that is defined by an expression.
type Macro struct {
	Params []types.Field
	Body   hiveql.Expr
}

// CheckMacro refuses a macro whose body does not fit its parameters.
func CheckMacro(env *Env, m Macro) error {
	b := newBinder(env)
	args := make([]plan.Expr, len(m.Params))
	for i, p := range m.Params {
		args[i] = b.NewColumn(p.Name, p.Type)
	}
	_, err := b.macroBody(m, args, b.top())
	return err
}

func (c clause) expandMacro(e *hiveql.Call, m Macro) (plan.Expr, error) {
	args, err := c.arguments(e, &function.Declaration{MinArgs: len(m.Params), MaxArgs: len(m.Params), Usage: m.usage(e.Name)}, e.Args)
	if err != nil {
		return nil, err
	}
	for i, p := range m.Params {
		if args[i], err = c.Cast(args[i], p.Type); err != nil {
			return nil, err
		}
	}
	ctx, err := c.expand(e, c.ctx)
	if err != nil {
		return nil, err
	}
	body, err := c.macroBody(m, args, ctx)
	if err != nil {
		return nil, ctx.within(e, "macro "+e.Name, err)
	}
	return body, nil
}

func (b *binder) macroBody(m Macro, args []plan.Expr, ctx context) (plan.Expr, error) {
	c := b.constants(ctx, "a macro")
	c.parameters = make(map[string]plan.Expr, len(args))
	for i, p := range m.Params {
		c.parameters[p.Name] = args[i]
	}
	return c.expr(m.Body)
}

func (m Macro) usage(name string) string {
	usage := name + "("
	for i, p := range m.Params {
		if i > 0 {
			usage += ", "
		}
		usage += p.Name + " " + p.Type.String()
	}
	return usage + ")"
}

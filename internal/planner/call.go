package planner

import (
	"fmt"
	"maps"
	"slices"

	"hivelite/internal/function"
	"hivelite/internal/hiveql"
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
	"hivelite/internal/types"
)

func (c clause) call(e *hiveql.Call) (plan.Expr, error) {
	if macro, ok := c.env.Macros[e.Name]; ok {
		return c.expandMacro(e, macro)
	}
	d := c.Functions.Lookup(e.Name)
	switch {
	case d == nil:
		return nil, refuse(e, codeInvalidFunction, "Invalid function '%s'", e.Name).
			Suggest(e.Name, slices.AppendSeq(c.Functions.Names(), maps.Keys(c.env.Macros)))
	case e.Over != nil || d.Window != nil:
		return c.windowCall(e, d)
	case d.Aggregate != nil:
		return c.aggregateCall(e, d)
	case d.Table != nil:
		return nil, refuse(e, codeTableFunctionPlace, "the table function %s must be the whole select list, or in a LATERAL VIEW", e.Name)
	case e.Distinct || e.Filter != nil || e.WithinGroup != nil || e.IgnoreNulls:
		return nil, refuse(e, function.CodeWrongArguments, "%s is not an aggregate function", e.Name)
	}
	// The least value of a type with a suffix exists only with its sign.
	if l, ok := signed(e); ok && l.Kind >= hiveql.TinyIntLiteral && l.Kind <= hiveql.BigIntLiteral {
		return literal(l)
	}
	args, err := c.arguments(e, d, e.Args)
	if err != nil {
		return nil, err
	}
	switch {
	case d.Scalar == nil:
		return c.form(d.Names[0], e, args)
	case isComparison(e.Name):
		return c.compare(e.Name, args[0], args[1])
	}
	if e.Name == "/" && args[0].DataType().IsInteger() && args[1].DataType().IsInteger() && c.ansiArithmetic() {
		if args, err = c.CastEach(args, []types.Type{args[0].DataType().AsDecimal(), args[1].DataType().AsDecimal()}); err != nil {
			return nil, err
		}
	}
	bound, err := c.Bind(e.Name, d.Scalar, args...)
	if err == nil && c.grouping != nil {
		bound = c.grouping.sameVolatile(c.binder, bound)
	}
	return bound, err
}

// ansiArithmetic reports whether a script has asked that integers be divided as decimals.
func (b *binder) ansiArithmetic() bool {
	level := b.env.Setting("hive.compat")
	return level == "latest" || level == "0.13"
}

// arguments binds the arguments of a call, and checks their number.
func (c clause) arguments(e *hiveql.Call, d *function.Declaration, list []hiveql.Expr) ([]plan.Expr, error) {
	args, err := c.exprs(list)
	if err != nil || len(args) >= d.MinArgs && len(args) <= d.MaxArgs {
		return args, err
	}
	wanted := fmt.Sprintf("%d to %d", d.MinArgs, d.MaxArgs)
	switch d.MaxArgs {
	case d.MinArgs:
		wanted = fmt.Sprint(d.MinArgs)
	case function.Variadic:
		wanted = fmt.Sprintf("at least %d", d.MinArgs)
	}
	return nil, refuse(e, function.CodeArgumentCount, "Arguments length mismatch: %s takes %s, not %d", e.Name, wanted, len(args)).
		WithHint("usage: %s", d.Usage)
}

// form builds a function that has no kernel, because it does not compute all its arguments or is
// short for something else.
func (c clause) form(name string, e *hiveql.Call, args []plan.Expr) (_ plan.Expr, err error) {
	switch name {
	case "and", "or":
		for i, arg := range args {
			if args[i], err = c.boolean(arg, "each operand of "+name); err != nil {
				return nil, err
			}
		}
		return typed.Fold(&plan.Logic{Or: name == "or", Args: args}), nil
	case "if":
		if args[0], err = c.boolean(args[0], "the first argument of if"); err != nil {
			return nil, err
		}
		return c.branches("the results of if", args[:1], args[1:])
	case "coalesce", "nvl":
		if args, err = c.Unify("the arguments of "+name, types.Common, args...); err != nil {
			return nil, err
		}
		return foldChoice(&plan.Coalesce{Args: args}), nil
	case "nullif":
		equal, err := c.compare("=", args[0], args[1])
		if err != nil {
			return nil, err
		}
		return typed.If(equal, typed.Null(args[0].DataType()), args[0]), nil
	case "between":
		return c.between(args[0], args[1], args[2], c.truthOnly == e)
	case "in":
		return c.in(args[0], args[1:])
	case "grouping":
		return c.groupingCall(e, args)
	default:
		return nil, refuse(e, codeInvalidFunction, "%s is syntax, and cannot be called as a function", e.Name)
	}
}

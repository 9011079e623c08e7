// Package typed builds the expressions and nodes of a plan, so that they are right by construction:
// arguments are cast to what their function wants, and constants are folded.
package typed

import (
	"fmt"

	"hivelite/internal/diag"
	"hivelite/internal/function"
	"hivelite/internal/function/cast"
	"hivelite/internal/kernel"
	"hivelite/internal/plan"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Builder builds the parts of one statement.
type Builder struct {
	Functions *function.Registry
	Env       *function.Env
	// Numbers tells which of the statement's expressions are the same.
	Numbers plan.Numbering
	// Sequential is set once a function has been bound that is.
	Sequential bool
	lastID     plan.ColumnID
}

// NewColumn returns a column with an ID of its own.
func (b *Builder) NewColumn(name string, t types.Type) plan.Column {
	b.lastID++
	return plan.Column{ID: b.lastID, Name: name, Type: t}
}

// Renew returns columns like the given ones, with new IDs.
func (b *Builder) Renew(columns []plan.Column) []plan.Column {
	renewed := make([]plan.Column, len(columns))
	for i, c := range columns {
		renewed[i] = b.NewColumn(c.Name, c.Type)
	}
	return renewed
}

// Site describes a call to the binder of its function.
func (b *Builder) Site(name string, args []plan.Expr) function.Call {
	site := function.Call{Name: name, Env: b.Env, Args: make([]function.Arg, len(args))}
	for i, arg := range args {
		site.Args[i].Type = arg.DataType()
		if l, ok := arg.(*plan.Literal); ok {
			site.Args[i].Value = l.Value
		}
	}
	return site
}

// Call applies a built-in scalar function that takes this many arguments.
func (b *Builder) Call(name string, args ...plan.Expr) (plan.Expr, error) {
	return b.Bind(name, b.Functions.Lookup(name).Scalar, args...)
}

// Bind applies a scalar function, given its binder.
func (b *Builder) Bind(name string, bind func(function.Call) (kernel.Scalar, error), args ...plan.Expr) (plan.Expr, error) {
	impl, err := bind(b.Site(name, args))
	if err != nil {
		return nil, err
	}
	b.Sequential = b.Sequential || impl.Sequential
	if args, err = b.CastEach(args, impl.Params); err != nil {
		return nil, err
	}
	return Fold(&plan.Call{Name: name, Args: args, Impl: &impl}), nil
}

// Must is Call for arguments that are known to fit.
func (b *Builder) Must(name string, args ...plan.Expr) plan.Expr {
	e, err := b.Call(name, args...)
	if err != nil {
		panic(fmt.Sprintf("the planner's own call of %s failed: %v", name, err))
	}
	return e
}

// CastName is the Name of a plan.Call that is a cast.
const CastName = "cast"

// Cast converts e to a type, as CAST does.
func (b *Builder) Cast(e plan.Expr, to types.Type) (plan.Expr, error) {
	from := e.DataType()
	if from.Equal(to) {
		return e, nil
	}
	if l, ok := e.(*plan.Literal); ok && from.Kind == types.KindVoid && l.Value.IsNull(0) {
		return Null(to), nil
	}
	impl, err := cast.Bind(from, to, b.Env)
	if err != nil {
		return nil, err
	}
	return Fold(&plan.Call{Name: CastName, Args: []plan.Expr{e}, Impl: &impl}), nil
}

// CastEach converts each of exprs to the type at its position.
func (b *Builder) CastEach(exprs []plan.Expr, to []types.Type) ([]plan.Expr, error) {
	converted := make([]plan.Expr, len(exprs))
	for i, e := range exprs {
		var err error
		if converted[i], err = b.Cast(e, to[i]); err != nil {
			return nil, err
		}
	}
	return converted, nil
}

// Unify converts exprs to the one type that rule, such as types.Common, gives for all of them.
// what names them in an error.
func (b *Builder) Unify(what string, rule func(a, b types.Type) (types.Type, bool), exprs ...plan.Expr) ([]plan.Expr, error) {
	common := exprs[0].DataType()
	for _, e := range exprs[1:] {
		next, ok := rule(common, e.DataType())
		if !ok {
			return nil, diag.Errorf(diag.Semantic, "Argument type mismatch: %s have no common type: %s and %s",
				what, common, e.DataType()).WithCode(function.CodeArgumentType)
		}
		common = next
	}
	to := make([]types.Type, len(exprs))
	for i := range to {
		to[i] = common
	}
	return b.CastEach(exprs, to)
}

// Null returns the NULL of a type.
func Null(t types.Type) *plan.Literal { return &plan.Literal{Value: vector.Null(t)} }

// Bool returns TRUE or FALSE.
func Bool(x bool) *plan.Literal { return &plan.Literal{Value: vector.OfBools(x)} }

// Int returns a constant of an integer type.
func Int(t types.Type, x int64) *plan.Literal { return &plan.Literal{Value: vector.OfInts(t, x)} }

// Text returns a constant string.
func Text(s string) *plan.Literal { return &plan.Literal{Value: vector.OfTexts(types.String, s)} }

// Convert returns values cast to a type.
func (b *Builder) Convert(values *vector.Vector, to types.Type) (*vector.Vector, error) {
	if values.Type.Equal(to) {
		return values, nil
	}
	impl, err := cast.Bind(values.Type, to, b.Env)
	if err != nil {
		return nil, err
	}
	out := vector.New(to)
	return out, impl.Call(impl.New(), []*vector.Vector{values}, values.Len, out)
}

package planner

import (
	"hivelite/internal/function"
	"hivelite/internal/hiveql"
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
	"hivelite/internal/types"
)

// clause binds expressions in one place of a query. What is not allowed there is nil.
type clause struct {
	*binder
	ctx   context
	scope *scope
	place string // for messages

	grouping   *grouping
	windows    *windowing
	subqueries *[]*subquery // bound, and not yet joined to the rows
	// truthOnly is an expression of which it matters only whether it is true.
	truthOnly hiveql.Expr
	// anyType is a whole condition that is cast to boolean if it is none, as by Hive's vectorized filter.
	anyType hiveql.Expr
	// window is the window of the call whose arguments are being bound.
	window *windowSpec

	// listed is the select list as it is written, for a hint.
	listed    []hiveql.SelectItem
	aliases   []item
	aliasRule aliasRule
	// anyQualifier lets t.a name the column a of rows that have lost their tables' names.
	anyQualifier bool
	// parameters are the arguments of the macro that is being expanded.
	parameters map[string]plan.Expr
}

// aliasRule says when a name means an alias of the select list, and not a column of FROM.
type aliasRule uint8

const (
	aliasesInWindows  aliasRule = iota // only within OVER, and there by one of the next two rules
	aliasesLast                        // if there is no such column
	aliasesUnlessKeys                  // unless the name is, or is within, a key of GROUP BY
	aliasesFirst
)

func (b *binder) newClause(fields []field, ctx context, place string) clause {
	return clause{binder: b, ctx: ctx, scope: newScope(fields), place: place, subqueries: new([]*subquery)}
}

// constants returns a clause that has no columns.
func (b *binder) constants(ctx context, place string) clause {
	return clause{binder: b, ctx: ctx, scope: &scope{}, place: place}
}

// seeing returns c for another place, which can name the aliases of items.
func (c clause) seeing(place string, items []item, rule aliasRule) clause {
	c.place, c.aliases, c.aliasRule = place, items, rule
	return c
}

func (c clause) expr(e hiveql.Expr) (plan.Expr, error) {
	if key := c.asKey(e); key != nil {
		return key, nil
	}
	var bound plan.Expr
	var err error
	switch e := e.(type) {
	case *hiveql.Literal:
		bound, err = literal(e)
	case *hiveql.Column:
		bound, err = c.column(e)
	case *hiveql.Call:
		bound, err = c.call(e)
	case *hiveql.Case:
		bound, err = c.choice(e)
	case *hiveql.Interval:
		bound, err = c.interval(e)
	case *hiveql.Subquery:
		bound, err = c.subquery(e)
	case *hiveql.Field:
		if bound, err = c.expr(e.Of); err == nil {
			bound, err = fieldPath(e, bound, []string{e.Name})
		}
	case *hiveql.Cast:
		if bound, err = c.expr(e.Value); err == nil {
			bound, err = c.explicitCast(bound, e.Type)
		}
	default:
		err = refuse(e, codeInvalidColumn, "* is not allowed here")
	}
	return bound, located(e, err)
}

func (b *binder) explicitCast(e plan.Expr, to types.Type) (_ plan.Expr, err error) {
	from := e.DataType()
	if to.Kind == types.KindTimestamp && (from.IsInteger() || from.Kind == types.KindBoolean) && b.enabled("hive.int.timestamp.conversion.in.seconds") {
		// An integer counts milliseconds, and a decimal seconds.
		if e, err = b.Cast(e, types.BigInt.AsDecimal()); err != nil {
			return nil, err
		}
	}
	return b.Cast(e, to)
}

// exprs binds a list, in which a * stands for its columns.
func (c clause) exprs(list []hiveql.Expr) ([]plan.Expr, error) {
	bound := make([]plan.Expr, 0, len(list))
	for _, e := range list {
		if star, ok := e.(*hiveql.Star); ok {
			fields, err := c.scope.star(star, star.Qualifier)
			if err != nil {
				return nil, err
			}
			for _, f := range fields {
				if !f.partitionKey {
					bound = append(bound, f.column)
				}
			}
			continue
		}
		one, err := c.expr(e)
		if err != nil {
			return nil, err
		}
		bound = append(bound, one)
	}
	return bound, nil
}

// condition binds a predicate, of which it matters only whether it is true. A missing one is.
func (c clause) condition(e hiveql.Expr) (plan.Expr, error) {
	switch e := e.(type) {
	case nil:
		return typed.Bool(true), nil
	case *hiveql.Call:
		if e.Name == "and" {
			terms := make([]plan.Expr, len(e.Args))
			for i, arg := range e.Args {
				var err error
				if terms[i], err = c.condition(arg); err != nil {
					return nil, err
				}
			}
			return typed.And(terms...), nil
		}
	}
	c.truthOnly = e
	bound, err := c.expr(e)
	switch {
	case err != nil:
	case e == c.anyType:
		bound, err = c.Cast(bound, types.Boolean)
	default:
		bound, err = c.boolean(bound, "the condition of "+c.place)
	}
	return bound, located(e, err)
}

// boolean checks that e, which a message calls what, is a boolean.
func (b *binder) boolean(e plan.Expr, what string) (plan.Expr, error) {
	if t := e.DataType(); t.Kind != types.KindBoolean && t.Kind != types.KindVoid {
		return nil, mismatch("%s must be a boolean, not %s", what, t)
	}
	return b.Cast(e, types.Boolean)
}

func (c clause) choice(e *hiveql.Case) (plan.Expr, error) {
	var operand plan.Expr
	var err error
	if e.Operand != nil {
		if operand, err = c.expr(e.Operand); err != nil {
			return nil, err
		}
	}
	var whens, results []plan.Expr
	for _, when := range e.Whens {
		pair, err := c.exprs([]hiveql.Expr{when.If, when.Then})
		if err != nil {
			return nil, err
		}
		if operand != nil {
			pair[0], err = c.compare("=", operand, pair[0])
		} else {
			pair[0], err = c.boolean(pair[0], "the condition after WHEN")
		}
		if err != nil {
			return nil, located(when.If, err)
		}
		whens, results = append(whens, pair[0]), append(results, pair[1])
	}
	var otherwise plan.Expr = typed.Null(types.Void)
	if e.Else != nil {
		if otherwise, err = c.expr(e.Else); err != nil {
			return nil, err
		}
	}
	bound, err := c.branches("the results of CASE", whens, append(results, otherwise))
	if err == nil && len(whens) == 1 {
		bound = typed.Fold(bound) // the one kind of choice that Hive folds whatever it names
	}
	return bound, err
}

// branches returns the result after the first true condition, or else the last result.
func (b *binder) branches(what string, conditions, results []plan.Expr) (plan.Expr, error) {
	results, err := b.Unify(what, types.Common, results...)
	if err != nil {
		return nil, err
	}
	n := len(conditions)
	return foldChoice(&plan.Case{Whens: conditions, Thens: results[:n:n], Else: results[n]}), nil
}

// foldChoice folds a CASE or a COALESCE, but to a constant number only if all its operands are constants.
// Hive does the same, and derives the type of a decimal result from a constant's digits.
func foldChoice(e plan.Expr) plan.Expr {
	folded := typed.Fold(e)
	if _, constant := folded.(*plan.Literal); constant && folded.DataType().IsNumeric() && len(plan.ColumnsOf(e)) > 0 {
		return e
	}
	return folded
}

func mismatch(format string, args ...any) error {
	return refuse(hiveql.At{}, function.CodeArgumentType, "Argument type mismatch: "+format, args...)
}

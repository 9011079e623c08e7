package explain

import (
	"fmt"
	"strings"
	"unicode"

	"hivelite/internal/hiveql"
	"hivelite/internal/plan"
	"hivelite/internal/planner/typed"
	"hivelite/internal/textform"
	"hivelite/internal/vector"
)

// Shared parts make an expression's text exponentially longer than the expression, so it is cut.
const (
	maxExpressionBytes = 2000
	shownValues        = 20
)

func expression(e plan.Expr) string {
	var s speller
	s.expr(e)
	return s.String()
}

type speller struct{ strings.Builder }

func (s *speller) expr(e plan.Expr) {
	if s.Len() > maxExpressionBytes {
		s.WriteString("...")
		return
	}
	switch e := e.(type) {
	case plan.Column:
		s.WriteString(column(e))
	case *plan.Literal:
		s.WriteString(constant(e.Value, 0))
	case *plan.Logic:
		if e.Or {
			s.list("(", e.Args, " or ", ")")
		} else {
			s.list("(", e.Args, " and ", ")")
		}
	case *plan.Coalesce:
		s.list("coalesce(", e.Args, ", ", ")")
	case *plan.Case:
		s.WriteString("case")
		for i, when := range e.Whens {
			s.list(" when ", []plan.Expr{when, e.Thens[i]}, " then ", "")
		}
		s.list(" else ", []plan.Expr{e.Else}, "", " end")
	case *plan.In:
		values := make([]string, min(e.Values.Len, shownValues))
		for i := range values {
			values[i] = constant(e.Values, i)
		}
		if len(values) < e.Values.Len {
			values = append(values, "...")
		}
		s.list("", []plan.Expr{e.Arg}, "", " in ("+strings.Join(values, ", ")+")")
	case *plan.Call:
		s.call(e)
	}
}

func (s *speller) call(e *plan.Call) {
	switch {
	case e.Name == typed.CastName:
		s.list("cast(", e.Args, "", " as "+e.DataType().String()+")")
	case strings.HasPrefix(e.Name, typed.FieldPrefix):
		s.list("", e.Args, "", e.Name)
	case len(e.Args) == 2 && !unicode.IsLetter(rune(e.Name[0])):
		s.list("(", e.Args, " "+e.Name+" ", ")")
	default:
		s.list(e.Name+"(", e.Args, ", ", ")")
	}
}

func (s *speller) list(open string, exprs []plan.Expr, separator, end string) {
	s.WriteString(open)
	for i, e := range exprs {
		if i > 0 {
			s.WriteString(separator)
		}
		s.expr(e)
	}
	s.WriteString(end)
}

func column(c plan.Column) string { return fmt.Sprintf("%s#%d", c.Name, c.ID) }

func constant(v *vector.Vector, i int) string {
	if v.Type.IsText() && !v.IsNull(i) {
		return hiveql.QuoteString(v.Text(i))
	}
	return value(v, i)
}

func value(v *vector.Vector, i int) string {
	if v.IsNull(i) {
		return "NULL"
	}
	return string(textform.NewAppender(v.Type)(nil, v, i))
}

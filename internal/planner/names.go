package planner

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"hivelite/internal/hiveql"
	"hivelite/internal/plan"
)

// entry returns the item for what the select list has at a position, named as far as it can be
// without the rest of the query.
func (sel *selection) entry(written hiveql.SelectItem, e plan.Expr, position int) item {
	it := item{expr: e, source: written.Expr}
	if len(written.Aliases) > 0 {
		it.name = written.Aliases[0].Name
		return it
	}
	switch e := written.Expr.(type) {
	case *hiveql.Column:
		it.name = e.Parts[len(e.Parts)-1]
		if f, rest, _ := sel.scope.find(e); f != nil && len(rest) == 0 && len(e.Parts) > 1 {
			it.heading = f.table
		}
	case *hiveql.Field:
		it.name = e.Name
	default:
		if sel.enabled("hive.autogen.columnalias.prefix.includefuncname") && isSpelled(e) {
			spelled := strings.Join(words(e), "_")
			it.name = spelled[:min(len(spelled), maxSpelledName)] + "_"
		} else {
			it.name, it.unnamed = cmp.Or(sel.env.Setting("hive.autogen.columnalias.prefix.label"), "_c"), true
		}
		it.name += strconv.Itoa(position)
	}
	return it
}

// maxSpelledName is how much of a call Hive spells in a generated name.
const maxSpelledName = 20

// isSpelled reports whether Hive's grammar takes e for a call with plain arguments, and not for an operator.
func isSpelled(e hiveql.Expr) bool {
	switch e := e.(type) {
	case *hiveql.Cast, *hiveql.Case:
		return true
	case *hiveql.Call:
		starred := slices.ContainsFunc(e.Args, func(arg hiveql.Expr) bool { _, ok := arg.(*hiveql.Star); return ok })
		return !e.Distinct && !starred && len(wordsOf(e.Name)) > 0 &&
			!slices.Contains([]string{"and", "or", "not", "div", "like", "rlike", "negative", "positive", "index"}, e.Name)
	default:
		return false
	}
}

// words returns the names and literals in e, each function's before its arguments'.
func words(e hiveql.Expr) (all []string) {
	hiveql.Walk(e, func(e hiveql.Expr) bool {
		switch e := e.(type) {
		case *hiveql.Literal:
			all = append(all, wordsOf(e.Text)...)
		case *hiveql.Column:
			all = append(all, wordsOf(strings.Join(e.Parts, "."))...)
		case *hiveql.Case:
			if e.Operand == nil {
				all = append(all, "when")
			} else {
				all = append(all, "case")
			}
		case *hiveql.Call:
			if !slices.Contains([]string{"isnull", "isnotnull", "negative", "positive", "index"}, e.Name) {
				all = append(all, wordsOf(e.Name)...)
			}
		}
		return true
	})
	return all
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return r != '_' && (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
}

// improveNames replaces generated names where Hive does: a window function is named after itself, and
// a cast after its column, if the select list reads the rows of a table as they are stored.
func (sel *selection) improveNames(s *hiveql.Select, from plan.Node) {
	_, stored := from.(*plan.Scan)
	stored = stored && !s.Distinct && !sel.isGrouped(s) && len(sel.windows.calls) == 0
	for i, it := range sel.items {
		if !it.unnamed {
			continue
		}
		name := ""
		if at := slices.IndexFunc(sel.windows.calls, func(call *windowCall) bool { return call.source == it.source }); at >= 0 {
			name = sel.windows.calls[at].Name + "_window_" + strconv.Itoa(at)
		} else if cast, ok := it.source.(*hiveql.Cast); ok && stored {
			name = sel.plainColumn(cast.Value)
		}
		if name != "" && !slices.ContainsFunc(sel.items, func(other item) bool { return other.name == name }) {
			sel.items[i].name = name
		}
	}
}

// plainColumn returns the name of the column of FROM that e is, or "".
func (c clause) plainColumn(e hiveql.Expr) string {
	if column, ok := e.(*hiveql.Column); ok {
		if f, rest, _ := c.scope.find(column); f != nil && len(rest) == 0 {
			return f.name
		}
	}
	return ""
}

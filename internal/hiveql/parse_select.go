package hiveql

import (
	"strings"

	"hivelite/internal/types"
)

// selectList parses SELECT, MAP or REDUCE up to where FROM would come.
func (p *parser) selectList() *Select {
	s := &Select{At: p.here()}
	if !p.accept("select") {
		if p.acceptAny("map", "reduce") == "" {
			panic(p.expected("SELECT"))
		}
		s.Items = list(p, p.transformItem)
		s.Transform = p.transform(s.At)
		return s
	}
	if p.peek(0).Kind == HintToken {
		s.Hints = parseHints(p.take().Text)
	}
	if at := p.here(); p.accept("transform", "(") {
		s.Items = list(p, p.transformItem)
		p.expect(")")
		s.Transform = p.transform(at)
		return s
	}
	if p.peek(0).key == "top" && p.peek(1).Kind == NumberToken {
		panic(p.errorf("HiveQL has no TOP").WithHint("end the query with LIMIT %s", p.peek(1).Text))
	}
	s.Distinct = p.distinct()
	s.Items = list(p, p.selectItem)
	return s
}

// parseHints never fails: a hint does not change the answer, so one that is not understood is passed over.
func parseHints(comment string) []Hint {
	var hints []Hint
	depth := 0
	for t := range Tokens(comment[len("/*+") : len(comment)-len("*/")]) {
		switch name := strings.ToLower(t.Name()); {
		case t.Text == "(":
			depth++
		case t.Text == ")":
			depth--
		case t.Kind == SymbolToken:
		case depth == 0:
			hints = append(hints, Hint{Name: name})
		case len(hints) > 0:
			last := &hints[len(hints)-1]
			last.Args = append(last.Args, name)
		}
	}
	return hints
}

func (p *parser) selectItem() SelectItem {
	item := SelectItem{Expr: p.exprOrStar()}
	if _, ok := item.Expr.(*Star); ok {
		return item
	}
	switch as := p.accept("as"); {
	case as && p.at("("):
		item.Aliases = p.idents()
	case as && p.peek(0).Kind == StringToken:
		panic(p.expected("a name").WithHint("quotes make a string; put a name in back quotes, as in %s", QuoteName(shorten(unescape(p.peek(0).Text)))))
	case as && p.peek(0).key == "from" && p.peek(1).isName() && p.peek(1).key != "from":
		panic(p.expected("a name"))
	case as || p.atName():
		item.Aliases = []Ident{p.ident()}
	}
	return item
}

func (p *parser) transformItem() SelectItem { return SelectItem{Expr: p.exprOrStar()} }

func (p *parser) transform(at At) *Transform {
	t := &Transform{At: at, In: p.rowFormat()}
	t.RecordWriter = p.stringAfter("recordwriter")
	p.expect("using")
	t.Command = p.string()
	if p.accept("as") {
		if p.at("(") {
			t.Columns = enclosed(p, p.transformColumn)
		} else {
			t.Columns = list(p, p.transformColumn)
		}
	}
	t.Out = p.rowFormat()
	t.RecordReader = p.stringAfter("recordreader")
	return t
}

func (p *parser) transformColumn() types.Field {
	column := types.Field{Name: p.ident().Name, Type: types.String}
	if p.atName() {
		column.Type = p.dataType()
		p.stringAfter("comment")
	}
	return column
}

// selectClauses parses from WHERE to QUALIFY.
func (p *parser) selectClauses(s *Select) {
	s.Where = p.exprAfter("where")
	if at := p.here(); p.acceptPhrase("group", "by") {
		s.GroupBy = p.groupBy(at)
	}
	s.Having = p.exprAfter("having")
	s.Qualify = p.exprAfter("qualify")
	if p.accept("window") {
		s.Windows = list(p, func() NamedWindow {
			name := p.ident().Name
			p.expect("as")
			return NamedWindow{name, p.window()}
		})
	}
	if s.Qualify == nil {
		s.Qualify = p.exprAfter("qualify")
	}
}

func (p *parser) groupBy(at At) *GroupBy {
	g := &GroupBy{At: at}
	switch {
	case p.accept("(", ")"):
		return g
	case p.at("rollup", "("), p.at("cube", "("):
		g.Kind = groupingKind(p.take().key)
		g.Keys = p.exprs()
		return g
	case !p.at("grouping", "sets"):
		g.Keys = p.keys()
	}
	if p.accept("with") {
		g.Kind = groupingKind(p.expectAny("rollup", "cube"))
	} else if p.acceptPhrase("grouping", "sets") {
		g.Kind, g.Sets = GroupingSets, enclosed(p, p.groupingSet)
	}
	return g
}

func groupingKind(word string) GroupingKind {
	if word == "cube" {
		return Cube
	}
	return Rollup
}

func (p *parser) groupingSet() []Expr {
	switch {
	case p.accept("(", ")"):
		return nil
	case p.at("(") && p.token(p.peek(0).closer+1).is(",", ")"):
		return p.exprs()
	default:
		return []Expr{p.expr()}
	}
}

package hiveql

import "strings"

// functionCall parses name(...), with the forms that have keywords between their arguments.
func (p *parser) functionCall() Expr {
	name := p.functionName()
	p.expect("(")
	c := call(name.At, name.Name)
	switch {
	case c.Name == "cast":
		return p.cast(name.At)
	case c.Name == "extract" && p.peek(1).key == "from":
		c.Name = p.dateField()
		p.expect("from")
		c.Args = []Expr{p.expr()}
	case c.Name == "trim":
		p.trimArguments(c)
	case !p.at(")"):
		p.arguments(c)
	}
	c.IgnoreNulls = p.nullTreatment()
	p.expect(")")
	p.callSuffixes(c)
	return c
}

func (p *parser) functionName() Ident {
	name := p.ident()
	if p.accept(".") {
		second := p.ident()
		name.Name, name.Pos = name.Name+"."+second.Name, span(name.Pos, second.Pos)
	}
	return name
}

// distinct parses the DISTINCT or ALL before a list of expressions.
func (p *parser) distinct() bool {
	if next := p.peek(1); p.peek(0).key == "all" && !next.is(",", ")", ".", "from") && next.Kind != endToken {
		p.take()
		return false
	}
	return p.accept("distinct")
}

func (p *parser) arguments(c *Call) {
	c.Distinct = p.distinct()
	c.Args = list(p, p.exprOrStar)
	if len(c.Args) > 1 {
		return
	}
	switch {
	case c.Name == "floor" && p.accept("to"):
		unit := p.expectAny("year", "quarter", "month", "week", "day", "hour", "minute", "second",
			"years", "months", "weeks", "days", "hours", "minutes", "seconds")
		c.Name = "floor_" + strings.TrimSuffix(unit, "s")
	case (c.Name == "substring" || c.Name == "substr") && p.accept("from"):
		c.Args = append(c.Args, p.expr())
		c.Args = appendPresent(c.Args, p.exprAfter("for"))
	}
}

func (p *parser) cast(at At) *Cast {
	value := p.expr()
	p.expect("as")
	c := &Cast{at, value, p.dataType()}
	if p.at("format") {
		panic(p.unsupported("CAST with FORMAT").WithHint("use date_format, or unix_timestamp with a pattern"))
	}
	p.expect(")")
	return c
}

// dateField parses the unit of EXTRACT, and returns the function that extracts it.
func (p *parser) dateField() string {
	field := p.expectAny("year", "quarter", "month", "week", "day", "dayofweek", "dow", "hour", "minute", "second",
		"years", "months", "weeks", "days", "hours", "minutes", "seconds")
	switch field = strings.TrimSuffix(field, "s"); field {
	case "week":
		return "weekofyear"
	case "dow":
		return "dayofweek"
	default:
		return field
	}
}

// trimArguments parses [LEADING | TRAILING | BOTH] [characters] FROM text, or plain arguments.
func (p *parser) trimArguments(c *Call) {
	if !p.peek(1).is(")", ",", ".") {
		switch p.acceptAny("leading", "trailing", "both") {
		case "leading":
			c.Name = "ltrim"
		case "trailing":
			c.Name = "rtrim"
		}
	}
	if !p.at("from") && !p.at(")") {
		c.Args = list(p, p.expr)
	}
	if len(c.Args) <= 1 && p.accept("from") {
		c.Args = append([]Expr{p.expr()}, c.Args...)
	}
}

// nullTreatment parses IGNORE NULLS or RESPECT NULLS, and reports whether it was the first.
func (p *parser) nullTreatment() bool {
	return !p.accept("respect", "nulls") && p.accept("ignore", "nulls")
}

func (p *parser) callSuffixes(c *Call) {
	if p.accept("within", "group") {
		p.expect("(", "order", "by")
		c.WithinGroup = list(p, p.sortKey)
		p.expect(")")
	}
	if p.accept("filter", "(", "where") {
		c.Filter = p.expr()
		p.expect(")")
	}
	c.IgnoreNulls = p.nullTreatment() || c.IgnoreNulls
	if p.accept("over") {
		c.Over = p.window()
	}
}

func (p *parser) window() *Window {
	w := &Window{At: p.here()}
	if !p.accept("(") {
		w.Base = p.ident().Name
		return w
	}
	if p.atName() && !p.peek(0).is("rows", "range") {
		w.Base = p.ident().Name
	}
	switch {
	case p.accept("cluster", "by"):
		w.PartitionBy = p.keys()
		for _, key := range w.PartitionBy {
			w.OrderBy = append(w.OrderBy, SortKey{Expr: key})
		}
	case p.accept("partition", "by"), p.accept("distribute", "by"):
		w.PartitionBy = p.keys()
	}
	if w.OrderBy == nil && (p.acceptPhrase("order", "by") || p.acceptPhrase("sort", "by")) {
		w.OrderBy = p.sortKeys()
	}
	if p.at("rows") || p.at("range") {
		w.Frame = p.frame()
	}
	p.expect(")")
	return w
}

func (p *parser) frame() *Frame {
	f := &Frame{At: p.here(), End: Bound{Kind: CurrentRow}}
	f.Range = p.take().key == "range"
	between := p.accept("between")
	f.Start = p.bound()
	if between {
		p.expect("and")
		f.End = p.bound()
	}
	return f
}

func (p *parser) bound() Bound {
	if p.acceptPhrase("current", "row") {
		return Bound{Kind: CurrentRow}
	}
	before, after := Bound{Kind: UnboundedPreceding}, Bound{Kind: UnboundedFollowing}
	if !p.accept("unbounded") {
		offset := p.count(32)
		before, after = Bound{Preceding, offset}, Bound{Following, offset}
	}
	if p.expectAny("preceding", "following") == "preceding" {
		return before
	}
	return after
}

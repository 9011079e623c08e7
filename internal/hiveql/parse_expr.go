package hiveql

import "strings"

// precedence is how tightly an operator binds.
type precedence uint8

// These are Hive's levels, except that IS comes after arithmetic: Hive 2.3 reads a + b IS NULL as
// a + (b IS NULL), and then refuses it.
const (
	noOperator precedence = iota
	orLevel
	andLevel
	notLevel
	equalLevel
	compareLevel
	isLevel
	bitOrLevel
	bitAndLevel
	concatLevel
	addLevel
	multiplyLevel
	xorLevel
	signLevel
)

// levelAt returns the precedence of the infix or postfix operator at a token.
func (p *parser) levelAt(index int) precedence {
	switch p.token(index).key {
	case "or":
		return orLevel
	case "and":
		return andLevel
	case "=", "<>", "<=>":
		return equalLevel
	case "<", "<=", ">", ">=", "like", "rlike", "regexp", "in", "between":
		return compareLevel
	case "not":
		if p.token(index+1).is("like", "rlike", "regexp", "in", "between") {
			return compareLevel
		}
	case "is":
		if p.token(index+1).key == "distinct" || p.token(index+2).key == "distinct" {
			return equalLevel
		}
		return isLevel
	case "|":
		return bitOrLevel
	case "&":
		return bitAndLevel
	case "||":
		return concatLevel
	case "+", "-":
		return addLevel
	case "*", "/", "%", "div":
		return multiplyLevel
	case "^":
		return xorLevel
	}
	return noOperator
}

func call(at At, name string, args ...Expr) *Call { return &Call{At: at, Name: name, Args: args} }

func negateIf(negated bool, at At, e Expr) Expr {
	if negated {
		return call(at, "not", e)
	}
	return e
}

func (p *parser) expr() Expr { return p.exprAbove(noOperator) }

func (p *parser) exprs() []Expr { return enclosed(p, p.expr) }

// exprAfter returns the expression after a keyword, or nil if the keyword does not come next.
func (p *parser) exprAfter(keyword string) Expr {
	if !p.accept(keyword) {
		return nil
	}
	return p.expr()
}

// exprAbove parses an expression whose operators all bind more tightly than floor.
func (p *parser) exprAbove(floor precedence) Expr {
	defer p.leave(p.enter())
	left := p.prefixed()
	for level := p.levelAt(p.index); level > floor; level = p.levelAt(p.index) {
		left = p.infix(left, level)
		p.grow()
	}
	p.mayFollow("and", "or", "not", "is", "in", "like", "rlike", "between")
	return left
}

func (p *parser) prefixed() Expr {
	at := p.here()
	name, level := "", signLevel
	switch p.peek(0).key {
	case "not":
		name, level = "not", notLevel
	case "-":
		name = "negative"
	case "+":
		name = "positive"
	case "~":
		name = "~"
	default:
		return p.subscripted(p.primary())
	}
	p.take()
	return call(at, name, p.exprAbove(level))
}

// subscripted parses the [index] and .field after an operand.
func (p *parser) subscripted(e Expr) Expr {
	for p.peek(0).is("[", ".") {
		if at := p.here(); p.take().key == "[" {
			e = call(at, "index", e, p.expr())
			p.expect("]")
		} else {
			field := p.ident()
			e = &Field{At: field.At, Of: e, Name: field.Name}
		}
		p.grow()
	}
	return e
}

func (p *parser) infix(left Expr, level precedence) Expr {
	at, operator := p.here(), p.take().key
	switch operator {
	case "and", "or", "||":
		args := []Expr{left, p.exprAbove(level)}
		for p.accept(operator) {
			args = append(args, p.exprAbove(level))
		}
		return call(at, strings.Replace(operator, "||", "concat", 1), args...)
	case "not":
		return call(at, "not", p.infix(left, level))
	case "is":
		return p.isTest(at, left)
	case "in":
		if p.atQuery() {
			return &Subquery{At: at, Kind: AnySubquery, Left: left, Operator: "=", Query: p.enclosedQuery()}
		}
		return call(at, "in", append([]Expr{left}, p.exprs()...)...)
	case "between":
		low := p.exprAbove(level)
		p.expect("and")
		return call(at, "between", left, low, p.exprAbove(level))
	case "regexp":
		operator = "rlike"
	}
	if (level == equalLevel || level == compareLevel) && p.peek(0).is("any", "some", "all") && p.peek(1).key == "(" {
		return p.quantified(at, left, operator)
	}
	result := call(at, operator, left, p.exprAbove(level))
	if operator == "like" && p.peek(0).key == "escape" && p.peek(1).Kind == StringToken {
		panic(p.unsupported("LIKE ... ESCAPE").WithHint(`write \%% and \_ for a plain %% and _`))
	}
	return result
}

// isTest parses what follows IS.
func (p *parser) isTest(at At, left Expr) Expr {
	negated := p.accept("not")
	test := p.expectAny("null", "true", "false", "unknown", "distinct")
	switch test {
	case "distinct":
		p.expect("from")
		return negateIf(!negated, at, call(at, "<=>", left, p.exprAbove(equalLevel)))
	case "unknown":
		test = "null"
	}
	if negated {
		test = "not" + test
	}
	return call(at, "is"+test, left)
}

// quantified parses the ANY (...) or ALL (...) after a comparison or LIKE.
func (p *parser) quantified(at At, left Expr, operator string) Expr {
	kind, connective := AnySubquery, "or"
	if p.take().key == "all" {
		kind, connective = AllSubquery, "and"
	}
	if operator != "like" {
		return &Subquery{At: at, Kind: kind, Left: left, Operator: operator, Query: p.enclosedQuery()}
	}
	// Every pattern shares the left side, so chaining these would multiply the size of the tree.
	Walk(left, func(e Expr) bool {
		if c, ok := e.(*Call); ok && c.Name == "like" {
			panic(p.unsupported("LIKE within the left side of LIKE ANY or LIKE ALL"))
		}
		return true
	})
	tests := enclosed(p, func() Expr { return call(at, "like", left, p.expr()) })
	if len(tests) == 1 {
		return tests[0]
	}
	return call(at, connective, tests...)
}

func (p *parser) primary() Expr {
	at := p.here()
	if literal := p.literal(); literal != nil {
		return p.withUnit(literal)
	}
	t, next := p.peek(0), p.peek(1)
	switch {
	case t.key == "(":
		return p.parenthesized()
	case t.key == "case" && !next.is(",", ")", ".", "from"):
		return p.caseExpr()
	case t.key == "interval" && p.atInterval():
		return p.interval()
	case t.key == "exists" && next.key == "(":
		p.take()
		return &Subquery{At: at, Kind: ExistsSubquery, Query: p.enclosedQuery()}
	case !p.atName():
		p.next.Expression = p.atEnd()
		p.mayFollow("case", "cast", "exists", "false", "interval", "not", "null", "true")
		panic(p.expected("an expression"))
	case next.key == "(", next.key == "." && p.peek(3).key == "(":
		return p.functionCall()
	case t.is("current_date", "current_timestamp"):
		return call(at, p.take().key)
	default:
		return p.column()
	}
}

func (p *parser) column() *Column {
	c := &Column{At: p.here()}
	for {
		t := p.peek(0)
		c.Parts, c.Pos, c.Quoted = append(c.Parts, p.ident().Name), span(c.Pos, t.Pos), ""
		if t.Kind == QuotedNameToken {
			c.Quoted = t.Name()
		}
		if p.peek(0).key != "." {
			return c
		}
		p.take()
	}
}

// exprOrStar parses an expression, * or table.*.
func (p *parser) exprOrStar() Expr {
	parts := 0
	for p.peek(2*parts).isName() && p.peek(2*parts+1).key == "." {
		parts++
	}
	if p.peek(2*parts).key != "*" {
		return p.expr()
	}
	star := &Star{At: p.here()}
	for range parts {
		star.Qualifier = append(star.Qualifier, p.ident().Name)
		p.take()
	}
	star.Pos = span(star.Pos, p.take().Pos)
	return star
}

func (p *parser) parenthesized() Expr {
	at := p.here()
	if p.atQuery() {
		return &Subquery{At: at, Kind: ScalarSubquery, Query: p.enclosedQuery()}
	}
	items := p.exprs()
	if len(items) > 1 {
		return call(at, "struct", items...)
	}
	if literal, ok := items[0].(*Literal); ok {
		return p.withUnit(literal)
	}
	return items[0]
}

func (p *parser) caseExpr() *Case {
	c := &Case{At: At{p.take().Pos}}
	if !p.at("when") {
		c.Operand = p.expr()
	}
	for more := true; more; more = p.at("when") {
		p.expect("when")
		condition := p.expr()
		p.expect("then")
		c.Whens = append(c.Whens, When{condition, p.expr()})
	}
	c.Else = p.exprAfter("else")
	p.expect("end")
	return c
}

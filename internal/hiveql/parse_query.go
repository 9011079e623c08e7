package hiveql

// atQuery reports whether the next token is a parenthesis that holds a query. Where it holds more
// parentheses, what follows those tells "((SELECT 1) UNION ...)" from "((SELECT 1) + 1)".
func (p *parser) atQuery() bool {
	for i := p.index; p.token(i).key == "(" && i-p.index <= MaxNesting; i++ {
		switch inner, next := p.token(i+1), p.token(i+2); inner.key {
		case "select", "from":
			return true
		case "values":
			return next.key == "("
		case "with", "map", "reduce":
			return next.isName() && p.levelAt(i+2) == noOperator
		case "(":
			if !p.token(inner.closer+1).is(")", "union", "intersect", "except", "minus", "order", "sort", "cluster", "distribute", "limit") {
				return false
			}
		}
	}
	return false
}

func (p *parser) enclosedQuery() *Query {
	p.expect("(")
	q := p.query()
	p.expect(")")
	return q
}

func (p *parser) query() *Query {
	defer p.leave(p.enter())
	at := p.here()
	with := p.with()
	return p.finishQuery(at, with, p.queryOperand())
}

func (p *parser) with() []CTE {
	if !p.accept("with") {
		return nil
	}
	if p.at("recursive") && p.peek(1).key != "as" && p.peek(1).isName() {
		panic(p.unsupported("WITH RECURSIVE"))
	}
	return list(p, func() CTE {
		name := p.ident()
		cte := CTE{At: name.At, Name: name.Name}
		if p.at("(") {
			cte.Columns = p.idents()
		}
		p.expect("as")
		cte.Query = p.enclosedQuery()
		return cte
	})
}

// finishQuery parses the set operations and closing clauses after a query's first operand.
func (p *parser) finishQuery(at At, with []CTE, body QueryBody) *Query {
	var chain *SetOperation
	for {
		next := p.setOperator()
		if next == nil {
			break
		}
		if chain == nil || chain.Operator != next.Operator || chain.All != next.All {
			next.Inputs = []QueryBody{body}
			chain, body = next, next
			p.grow()
		}
		chain.Inputs = append(chain.Inputs, p.queryOperand())
	}
	before := p.index
	q := p.closingClauses(at, body)
	q.With = with
	if p.peek(0).is("union", "intersect", "except", "minus") {
		panic(p.expected("the end of the query").WithHint("put a branch that has its own ORDER BY, SORT BY or LIMIT in parentheses"))
	}
	if inner, ok := body.(*Query); ok && p.index == before && (with == nil || inner.With == nil) {
		inner.With = append(inner.With, with...)
		return inner
	}
	return q
}

func (p *parser) setOperator() *SetOperation {
	at, operator := p.here(), Union
	switch p.acceptAny("union", "intersect", "except", "minus") {
	case "":
		return nil
	case "intersect":
		operator = Intersect
	case "except", "minus":
		operator = Except
	}
	return &SetOperation{At: at, Operator: operator, All: p.acceptAny("all", "distinct") == "all"}
}

func (p *parser) queryOperand() QueryBody {
	switch {
	case p.at("("):
		return p.enclosedQuery()
	case p.at("values"):
		return p.values()
	case p.accept("from"):
		return p.selectAfter(p.from())
	}
	s := p.selectList()
	if p.accept("from") {
		s.From = p.from()
	}
	p.selectClauses(s)
	return s
}

// selectAfter parses the rest of a query whose FROM came first. That is nil in a branch of a
// multi-insert, which shares it with the others.
func (p *parser) selectAfter(from Source) *Query {
	s := p.selectList()
	s.From = p.lateralViews(from)
	p.selectClauses(s)
	return p.closingClauses(s.At, s)
}

func (p *parser) values() *Values {
	at := p.here()
	p.expect("values")
	return &Values{at, list(p, p.exprs)}
}

func (p *parser) closingClauses(at At, body QueryBody) *Query {
	q := &Query{At: at, Body: body}
	if p.acceptPhrase("order", "by") {
		q.OrderBy = p.sortKeys()
	}
	if p.acceptPhrase("cluster", "by") {
		q.ClusterBy = p.keys()
	}
	if p.acceptPhrase("distribute", "by") {
		q.DistributeBy = p.keys()
	}
	if p.acceptPhrase("sort", "by") {
		q.SortBy = p.sortKeys()
	}
	q.Limit = p.limit()
	return q
}

func (p *parser) limit() *Limit {
	if !p.accept("limit") {
		return nil
	}
	limit := &Limit{Count: p.count(64)}
	if p.accept(",") {
		limit.Offset, limit.Count = limit.Count, p.count(64)
	} else if p.accept("offset") {
		limit.Offset = p.count(64)
	}
	return limit
}

// atEnclosedKeys tells the "(a, b)" that is a whole list of keys from one that begins an expression.
func (p *parser) atEnclosedKeys() bool {
	if p.peek(0).key != "(" || p.atQuery() {
		return false
	}
	after := p.peek(0).closer + 1
	return p.levelAt(after) == noOperator && !p.token(after).is(",", ".", "[", "asc", "desc", "nulls")
}

func (p *parser) keys() []Expr {
	if p.atEnclosedKeys() {
		return p.exprs()
	}
	return list(p, p.expr)
}

func (p *parser) sortKeys() []SortKey {
	if p.atEnclosedKeys() {
		return enclosed(p, p.sortKey)
	}
	return list(p, p.sortKey)
}

func (p *parser) sortKey() SortKey {
	key := SortKey{Expr: p.expr()}
	key.Descending, key.Nulls = p.direction()
	return key
}

func (p *parser) direction() (descending bool, nulls NullOrder) {
	descending = p.acceptAny("asc", "desc") == "desc"
	if p.accept("nulls") {
		nulls = NullsLast
		if p.expectAny("first", "last") == "first" {
			nulls = NullsFirst
		}
	}
	return descending, nulls
}

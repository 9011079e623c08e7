package hiveql

import (
	"math"
	"strconv"
	"strings"

	"hivelite/internal/diag"
)

func (p *parser) from() Source {
	defer p.leave(p.enter())
	if p.at("uniquejoin") {
		panic(p.unsupported("UNIQUEJOIN").WithHint("use JOIN, or FULL OUTER JOIN for PRESERVE"))
	}
	source := p.lateralViews(p.source())
	for {
		at := p.here()
		kind, ok := p.joinKind()
		if !ok {
			return source
		}
		join := &Join{At: at, Kind: kind, Left: source, Right: p.lateralViews(p.source())}
		if join.On = p.exprAfter("on"); join.On == nil && p.accept("using") {
			join.Using = p.idents()
		}
		source = p.lateralViews(join)
		p.grow()
	}
}

func (p *parser) joinKind() (kind JoinKind, ok bool) {
	switch p.acceptAny(",", "join", "inner", "cross", "left", "right", "full", "semi", "anti") {
	case "":
		if p.at("natural") {
			panic(p.unsupported("NATURAL JOIN").WithHint("name the columns with USING"))
		}
		return InnerJoin, false
	case ",", "join":
		return InnerJoin, true
	case "left":
		switch p.acceptAny("outer", "semi", "anti") {
		case "semi":
			kind = SemiJoin
		case "anti":
			kind = AntiJoin
		default:
			kind = LeftJoin
		}
	case "right":
		p.accept("outer")
		kind = RightJoin
	case "full":
		p.accept("outer")
		kind = FullJoin
	case "semi":
		kind = SemiJoin
	case "anti":
		kind = AntiJoin
	}
	p.expect("join")
	return kind, true
}

// source parses one operand of a join.
func (p *parser) source() Source {
	at := p.here()
	switch {
	case p.atQuery():
		return p.derived(at, p.enclosedQuery())
	case p.at("values", "("):
		return p.derived(at, &Query{At: at, Body: p.values()})
	case p.at("table", "(", "values"):
		p.take()
		return p.derived(at, p.enclosedQuery())
	case p.accept("("):
		source := p.from()
		p.expect(")")
		return source
	case p.peek(1).key == "(" && p.peek(2).key == "on":
		panic(p.unsupported("partitioned table functions, such as " + p.peek(0).Text).WithHint("window functions do most of their work"))
	}
	table := &Table{At: at, Name: p.tableName()}
	p.sources = append(p.sources, table.Name)
	if p.at("(") && p.peek(1).Kind == StringToken {
		table.Properties = p.properties()
	}
	table.Sample = p.sample()
	table.Alias = p.alias()
	if table.Sample == nil {
		table.Sample = p.sample()
	}
	return table
}

func (p *parser) derived(at At, query *Query) *Derived {
	d := &Derived{At: at, Query: query, Alias: p.alias()}
	if d.Alias != "" && p.at("(") {
		d.Columns = p.idents()
	}
	return d
}

// alias parses the name that a source may be given, or returns "".
func (p *parser) alias() string {
	if p.accept("as") || p.atName() && !p.peek(0).is("map", "reduce", "set") {
		return p.ident().Name
	}
	return ""
}

func (p *parser) lateralViews(input Source) Source {
	for {
		if p.at(",", "lateral") && p.peek(2).is("view", "table") {
			p.take()
		}
		view := &LateralView{At: p.here(), Input: input}
		switch {
		case p.accept("lateral", "table"):
			p.lateralValues(view)
		case p.acceptPhrase("lateral", "view"):
			p.lateralFunction(view)
		default:
			return input
		}
		input = view
		p.grow()
	}
}

func (p *parser) lateralFunction(view *LateralView) {
	view.Outer = p.accept("outer")
	at := p.peek(0).Pos
	function, ok := p.functionCall().(*Call)
	if !ok {
		panic(diag.Errorf(diag.Parse, "expected a table function, such as explode").At(at))
	}
	view.Function = function
	if p.atName() {
		view.Alias = p.ident().Name
	}
	if p.accept("as") {
		view.Columns = list(p, p.ident)
	}
}

// lateralValues parses (VALUES (a, b), ...) AS t(x, y) as a view of inline(array(struct(a, b), ...)).
func (p *parser) lateralValues(view *LateralView) {
	p.expect("(")
	rows := call(view.At, "array")
	for _, row := range p.values().Rows {
		rows.Args = append(rows.Args, call(view.At, "struct", row...))
	}
	p.expect(")")
	names := p.derived(view.At, nil)
	view.Function, view.Alias, view.Columns = call(view.At, "inline", rows), names.Alias, names.Columns
}

func (p *parser) sample() *Sample {
	at := p.here()
	if !p.acceptPhrase("tablesample", "(") {
		return nil
	}
	s := &Sample{At: at}
	switch {
	case p.accept("bucket"):
		s.Bucket = p.smallCount()
		p.expect("out", "of")
		s.OutOf = p.smallCount()
		if p.accept("on") {
			s.On = list(p, p.expr)
		}
	case p.peek(0).Kind != NumberToken:
		s.Kind, s.Count = ByteSample, p.byteSize()
	case p.peek(1).key == "percent":
		percent, err := strconv.ParseFloat(p.peek(0).Text, 64)
		if err != nil || percent > 100 {
			panic(diag.Errorf(diag.Semantic, "the sampling percentage should be between 0 and 100").At(p.peek(0).Pos))
		}
		s.Kind, s.Percent = PercentSample, percent
		p.take()
		p.take()
	default:
		s.Kind, s.Count = RowSample, p.count(64)
		p.expectAny("rows", "percent")
	}
	p.expect(")")
	return s
}

// byteSize parses a size such as 10M, which is one word.
func (p *parser) byteSize() int64 {
	word := p.peek(0).key
	digits := digitsLength(word)
	power := strings.Index("bkmg", word[digits:])
	n, err := strconv.ParseInt(word[:digits], 10, 64)
	if err != nil || len(word) != digits+1 || power < 0 || n > math.MaxInt64>>(10*power) {
		panic(p.expected("BUCKET x OUT OF y, n PERCENT, n ROWS or a size such as 10M"))
	}
	p.take()
	return n << (10 * power)
}

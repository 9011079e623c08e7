package hiveql

import "strings"

func (p *parser) show(s Stmt) Statement {
	if p.peek(0).is("formatted", "current") {
		p.take()
	}
	p.refuseFeature()
	switch kind := p.expectAny("databases", "schemas", "tables", "views", "table", "columns", "partitions",
		"tblproperties", "create", "functions", "conf", "jobs", "job"); kind {
	case "databases", "schemas":
		return &ShowDatabases{s, p.pattern()}
	case "tables", "views":
		return &ShowTables{s, kind == "views", p.inDatabase(), p.pattern()}
	case "table":
		p.expect("extended")
		database := p.inDatabase()
		p.expect("like")
		return &ShowTableExtended{s, database, p.wordOrString(), p.partition()}
	case "columns":
		return p.showColumns(s)
	case "partitions":
		return p.showPartitions(s)
	case "tblproperties":
		show := &ShowProperties{Stmt: s, Table: p.tableName()}
		if p.accept("(") {
			show.Key = new(p.string())
			p.expect(")")
		}
		return show
	case "create":
		if what := p.expectAny("table", "view", "database", "schema"); what == "table" || what == "view" {
			return &ShowCreateTable{s, p.tableName()}
		}
		return &ShowCreateDatabase{s, p.ident()}
	case "functions":
		return &ShowFunctions{s, p.at("like"), p.pattern()}
	case "conf":
		return &ShowConf{s, p.string()}
	case "jobs":
		return &ShowJobs{s, p.limit()}
	default:
		return &ShowJob{s, p.count(64)}
	}
}

func (p *parser) inDatabase() Ident {
	if p.acceptAny("from", "in") == "" {
		return Ident{}
	}
	return p.ident()
}

// pattern parses [LIKE] pattern, if it comes next.
func (p *parser) pattern() *string {
	if p.accept("like") || p.peek(0).Kind == StringToken || p.atName() {
		return new(p.wordOrString())
	}
	return nil
}

func (p *parser) wordOrString() string {
	if p.peek(0).isName() {
		return p.functionName().Name
	}
	return p.string()
}

func (p *parser) showColumns(s Stmt) *ShowColumns {
	p.expectAny("from", "in")
	show := &ShowColumns{Stmt: s, Table: p.tableName()}
	if show.Table.Database == "" {
		show.Table.Database = p.inDatabase().Name
	}
	show.Pattern = p.pattern()
	return show
}

func (p *parser) showPartitions(s Stmt) *ShowPartitions {
	show := &ShowPartitions{Stmt: s, Table: p.tableName(), Partition: p.partition(), Where: p.exprAfter("where")}
	if p.acceptPhrase("order", "by") {
		show.OrderBy = p.sortKeys()
	}
	show.Limit = p.limit()
	return show
}

func (p *parser) describe(s Stmt) Statement {
	// Each of the words that may come first is a table's name if nothing follows it.
	option := ""
	if next := p.peek(1); next.Kind != endToken && !next.is(".", ";") {
		option = p.acceptAny("database", "schema", "function", "extended", "formatted", "pretty")
	}
	switch option {
	case "database", "schema":
		return &DescribeDatabase{s, p.peek(1).isName() && p.accept("extended"), p.ident()}
	case "function":
		return &DescribeFunction{s, p.accept("extended"), p.describedFunction()}
	}
	p.acceptTable()
	d := &DescribeTable{Stmt: s, Extended: option == "extended", Formatted: option == "formatted", Table: p.tableName()}
	d.Partition = p.partition()
	if p.peek(0).isName() || p.accept(".") {
		for more := true; more; more = p.accept(".") {
			d.Column = append(d.Column, p.ident())
		}
	}
	if d.Partition == nil {
		d.Partition = p.partition()
	}
	return d
}

func (p *parser) describedFunction() Ident {
	at := p.here()
	if p.peek(0).Kind == SymbolToken {
		return Ident{at, p.take().Text}
	}
	return Ident{at, strings.ToLower(p.wordOrString())}
}

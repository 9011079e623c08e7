package hiveql

func (p *parser) create(s Stmt) Statement {
	if p.acceptPhrase("or", "replace") {
		p.refuseFeature()
		p.expect("view")
		return p.createView(&CreateView{Stmt: s, OrReplace: true})
	}
	p.refuseFeature()
	temporary := p.accept("temporary")
	switch {
	case p.accept("function"):
		return p.createFunction(s, temporary)
	case temporary && p.accept("macro"):
		return p.createMacro(s)
	case !temporary && p.accept("view"):
		return p.createView(&CreateView{Stmt: s})
	case !temporary && p.acceptAny("database", "schema") != "":
		return p.createDatabase(s)
	}
	t := &CreateTable{Stmt: s, Temporary: temporary}
	kind := p.acceptAny("external", "managed", "transactional")
	if !p.accept("table") {
		panic(p.expected("TABLE, VIEW, DATABASE, FUNCTION or TEMPORARY MACRO"))
	}
	t.External = kind == "external"
	p.createTable(t)
	if kind == "transactional" {
		if t.Properties == nil {
			t.Properties = map[string]string{}
		}
		t.Properties["transactional"] = "true"
	}
	return t
}

func (p *parser) createDatabase(s Stmt) *CreateDatabase {
	d := &CreateDatabase{Stmt: s, IfNotExists: p.ifNotExists(), Name: p.ident()}
	for {
		switch {
		case d.Comment == "" && p.accept("comment"):
			d.Comment = p.string()
		case d.Location == "" && p.accept("location"):
			d.Location = p.location()
		case p.at("managedlocation"):
			panic(p.unsupported("MANAGEDLOCATION").WithHint("use LOCATION"))
		case d.Properties == nil && p.acceptPhrase("with", "dbproperties"):
			d.Properties = p.properties()
		default:
			return d
		}
	}
}

func (p *parser) createTable(t *CreateTable) {
	t.IfNotExists, t.Name = p.ifNotExists(), p.tableName()
	switch {
	case p.at("like", "file") && p.peek(3).Kind == StringToken && !p.peek(2).is("location", "comment"):
		p.expect("like", "file")
		t.LikeFile = &LikeFile{p.ident().Name, p.location()}
	case p.accept("like"):
		t.Like = new(p.tableName())
	case p.at("("):
		t.Columns, t.Constraints = p.tableElements()
	}
	for p.tableClause(t) {
	}
	if t.Like == nil && t.LikeFile == nil && p.accept("as") {
		t.As = p.query()
	}
}

// tableClause parses one of the clauses after a table's columns, which may come in any order.
func (p *parser) tableClause(t *CreateTable) bool {
	switch {
	case t.Comment == "" && p.accept("comment"):
		t.Comment = p.string()
	case t.PartitionBy == nil && p.acceptPhrase("partitioned", "by"):
		t.PartitionBy = p.partitionKeys(t)
	case t.Buckets == nil && p.at("clustered"):
		t.Buckets = p.buckets()
	case t.Skew == nil && p.at("skewed"):
		t.Skew = p.skew()
	case t.RowFormat == nil && p.at("row"):
		t.RowFormat = p.rowFormat()
	case t.FileFormat == nil && p.at("stored"):
		t.FileFormat = p.storedAs()
	case t.Location == "" && p.accept("location"):
		t.Location = p.location()
	case t.Properties == nil && p.accept("tblproperties"):
		t.Properties = p.properties()
	default:
		return false
	}
	return true
}

func (p *parser) partitionKeys(t *CreateTable) []ColumnDef {
	if namesOnly := p.peek(2).is(",", ")"); namesOnly && t.Columns == nil {
		return enclosed(p, p.untypedColumn)
	}
	keys, constraints := p.tableElements()
	t.Constraints = append(t.Constraints, constraints...)
	return keys
}

func (p *parser) untypedColumn() ColumnDef {
	name := p.ident()
	return ColumnDef{At: name.At, Name: name.Name, Comment: p.stringAfter("comment")}
}

func (p *parser) createView(v *CreateView) *CreateView {
	v.IfNotExists, v.Name = p.ifNotExists(), p.tableName()
	if p.at("(") {
		v.Columns = enclosed(p, p.untypedColumn)
	}
	v.Comment = p.stringAfter("comment")
	if p.acceptPhrase("partitioned", "on") {
		v.PartitionedOn = p.idents()
	}
	if p.accept("tblproperties") {
		v.Properties = p.properties()
	}
	p.expect("as")
	return p.viewQuery(v)
}

func (p *parser) viewQuery(v *CreateView) *CreateView {
	start := p.index
	v.Query = p.query()
	v.Text = p.textSince(start)
	return v
}

func (p *parser) createMacro(s Stmt) *CreateMacro {
	m := &CreateMacro{Stmt: s, Name: p.ident()}
	if !p.accept("(", ")") {
		m.Parameters = enclosed(p, p.typedColumn)
	}
	m.Body = p.expr()
	return m
}

func (p *parser) createFunction(s Stmt, temporary bool) *CreateFunction {
	f := &CreateFunction{Stmt: s, Temporary: temporary, Name: p.functionName()}
	p.expect("as")
	f.Class = p.string()
	if p.accept("using") {
		f.Resources = list(p, func() string {
			p.expectAny("jar", "file", "archive")
			return p.string()
		})
	}
	return f
}

func (p *parser) drop(s Stmt) Statement {
	p.refuseFeature()
	if p.accept("temporary") {
		macro := p.expectAny("function", "macro") == "macro"
		return &DropFunction{Stmt: s, Temporary: true, Macro: macro, IfExists: p.ifExists(), Name: p.functionName()}
	}
	switch kind := p.expectAny("table", "view", "database", "schema", "function"); kind {
	case "table", "view":
		return &DropTable{Stmt: s, View: kind == "view", IfExists: p.ifExists(), Name: p.tableName(), Purge: p.accept("purge")}
	case "function":
		return &DropFunction{Stmt: s, IfExists: p.ifExists(), Name: p.functionName()}
	default:
		return &DropDatabase{Stmt: s, IfExists: p.ifExists(), Name: p.ident(), Cascade: p.cascade()}
	}
}

func (p *parser) cascade() bool { return p.acceptAny("cascade", "restrict") == "cascade" }

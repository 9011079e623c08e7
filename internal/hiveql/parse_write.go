package hiveql

// queryOrWrite parses the statements that may begin with WITH.
func (p *parser) queryOrWrite(s Stmt) Statement {
	with := p.with()
	switch {
	case p.at("insert"):
		branch := p.insertTarget()
		branch.Query = p.query()
		return &Insert{Stmt: s, With: with, Branches: []InsertBranch{branch}}
	case p.accept("merge"):
		return p.merge(s, with)
	case !p.accept("from"):
		return p.finishQuery(s.At, with, p.queryOperand())
	}
	from := p.from()
	if !p.at("insert") {
		return p.finishQuery(s.At, with, p.selectAfter(from))
	}
	insert := &Insert{Stmt: s, With: with, From: from}
	for p.at("insert") {
		branch := p.insertTarget()
		branch.Query = p.selectAfter(nil)
		insert.Branches = append(insert.Branches, branch)
	}
	return insert
}

// insertTarget parses an INSERT clause up to its query.
func (p *parser) insertTarget() InsertBranch {
	b := InsertBranch{At: At{p.take().Pos}}
	b.Overwrite = p.expectAny("into", "overwrite") == "overwrite"
	if b.Overwrite && (p.at("local", "directory") || p.at("directory")) {
		b.Directory = &Directory{Local: p.accept("local")}
		p.expect("directory")
		b.Directory.Path, b.Directory.RowFormat, b.Directory.FileFormat = p.string(), p.rowFormat(), p.storedAs()
		return b
	}
	p.acceptTable()
	b.Table, b.Partition, b.IfNotExists = p.tableName(), p.partition(), p.ifNotExists()
	if p.at("(") && !p.atQuery() {
		b.Columns = p.idents()
	}
	if b.Partition == nil {
		b.Partition = p.partition()
	}
	return b
}

// targetTable parses the table that UPDATE, DELETE or MERGE changes.
func (p *parser) targetTable() *Table {
	return &Table{At: p.here(), Name: p.tableName(), Alias: p.alias()}
}

func (p *parser) update(s Stmt) *Update {
	return &Update{s, p.targetTable(), p.assignments(), p.exprAfter("where")}
}

func (p *parser) assignments() []Assignment {
	p.expect("set")
	return list(p, func() Assignment {
		column := p.ident()
		if p.at(".") {
			panic(p.expected("'='").WithHint("name the column to set without its table"))
		}
		p.expect("=")
		return Assignment{column, p.expr()}
	})
}

func (p *parser) merge(s Stmt, with []CTE) *Merge {
	p.expect("into")
	m := &Merge{Stmt: s, With: with, Target: p.targetTable()}
	p.expect("using")
	m.Source = p.lateralViews(p.source())
	p.expect("on")
	m.On = p.expr()
	for more := true; more; more = p.at("when") {
		m.Clauses = append(m.Clauses, p.mergeClause())
	}
	return m
}

func (p *parser) mergeClause() MergeClause {
	c := MergeClause{At: p.here()}
	p.expect("when")
	matched := !p.accept("not")
	p.expect("matched")
	c.Condition = p.exprAfter("and")
	p.expect("then")
	switch {
	case !matched:
		p.expect("insert")
		if p.at("(") {
			c.Columns = p.idents()
		}
		p.expect("values")
		c.Action, c.Values = MergeInsert, p.exprs()
	case p.expectAny("update", "delete") == "update":
		c.Action, c.Set = MergeUpdate, p.assignments()
	default:
		c.Action = MergeDelete
	}
	return c
}

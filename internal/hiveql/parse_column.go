package hiveql

// tableElements parses columns and constraints in parentheses. A comma may follow the last.
func (p *parser) tableElements() (columns []ColumnDef, constraints []Constraint) {
	p.expect("(")
	for more := true; more; more = p.accept(",") && !p.at(")") {
		if p.atTableConstraint() {
			constraints = append(constraints, p.tableConstraint())
			continue
		}
		column, own, _ := p.columnDef()
		columns, constraints = append(columns, column), append(constraints, own...)
	}
	if !p.accept(")") {
		panic(p.expected("',' or ')'"))
	}
	return columns, constraints
}

func (p *parser) atTableConstraint() bool {
	return p.at("primary", "key") || p.at("foreign", "key") || p.at("unique", "(") || p.at("check", "(") ||
		p.at("constraint") && p.peek(2).is("primary", "foreign", "unique", "check")
}

// columnDef parses a name and a type, then a comment and constraints in any order.
func (p *parser) columnDef() (column ColumnDef, constraints []Constraint, hasComment bool) {
	name := p.ident()
	column = ColumnDef{At: name.At, Name: name.Name, Type: p.dataType()}
	for {
		switch {
		case !hasComment && p.accept("comment"):
			column.Comment, hasComment = p.string(), true
		case p.peek(0).is("constraint", "not", "primary", "unique", "references", "default", "check"):
			constraints = append(constraints, p.columnConstraint(name))
		case !p.accept("null"):
			return column, constraints, hasComment
		}
	}
}

// typedColumn parses a column that can have no constraints.
func (p *parser) typedColumn() ColumnDef {
	name := p.ident()
	return ColumnDef{name.At, name.Name, p.dataType(), p.stringAfter("comment")}
}

func (p *parser) constraintName() Constraint {
	c := Constraint{At: p.here()}
	if p.accept("constraint") {
		c.Name = p.ident().Name
	}
	return c
}

func (p *parser) columnConstraint(column Ident) Constraint {
	c := p.constraintName()
	c.Columns = []Ident{column}
	switch p.expectAny("not", "primary", "unique", "references", "default", "check") {
	case "not":
		p.expect("null")
		c.Kind = NotNull
	case "primary":
		p.expect("key")
	case "unique":
		c.Kind = Unique
	case "references":
		c.Kind, c.References, c.ReferencedColumns = ForeignKey, p.tableName(), p.idents()
	case "default":
		p.constraintExpr(&c, Default)
	case "check":
		p.constraintExpr(&c, Check)
	}
	p.constraintOptions(&c)
	return c
}

func (p *parser) tableConstraint() Constraint {
	c := p.constraintName()
	switch p.expectAny("primary", "foreign", "unique", "check") {
	case "primary":
		p.expect("key")
		c.Columns = p.idents()
	case "foreign":
		p.expect("key")
		c.Kind, c.Columns = ForeignKey, p.idents()
		p.expect("references")
		c.References, c.ReferencedColumns = p.tableName(), p.idents()
	case "unique":
		c.Kind, c.Columns = Unique, p.idents()
	case "check":
		p.constraintExpr(&c, Check)
	}
	p.constraintOptions(&c)
	return c
}

func (p *parser) constraintExpr(c *Constraint, kind ConstraintKind) {
	start := p.index
	c.Kind, c.Expr = kind, p.expr()
	c.Text = p.textSince(start)
}

func (p *parser) constraintOptions(c *Constraint) {
	c.Disabled = p.acceptAny("enable", "enforced", "disable") == "disable" || p.accept("not", "enforced")
	p.acceptAny("validate", "novalidate")
	c.Rely = p.acceptAny("rely", "norely") == "rely"
}

package hiveql

func (p *parser) alter(s Stmt) Statement {
	p.refuseFeature()
	kind := p.expectAny("table", "view", "database", "schema")
	if kind == "database" || kind == "schema" {
		return p.alterDatabase(s)
	}
	a := &AlterTable{Stmt: s, View: kind == "view", Table: p.tableName()}
	switch {
	case a.View && (p.accept("as") || p.peek(0).is("select", "with", "(")):
		return p.viewQuery(&CreateView{Stmt: s, Name: a.Table, Alter: true})
	case p.acceptPhrase("recover", "partitions"):
		return &Repair{Stmt: s, Table: a.Table, Apply: true, Add: true}
	case p.accept("partition", "column"):
		p.expect("(")
		a.Action = &ChangePartitionColumn{p.typedColumn()}
		p.expect(")")
	case p.accept("touch"):
		a.Action, a.Partition = &Touch{}, p.partition()
	default:
		a.Partition = p.partition()
		start := p.index
		if a.Action = p.action(a.Partition != nil); a.Partition != nil && !appliesToPartition(a.Action) {
			p.index = start
			panic(p.errorf("this change applies to a whole table").WithHint("leave out the PARTITION clause before it"))
		}
	}
	return a
}

func appliesToPartition(action Action) bool {
	switch action.(type) {
	case *SetProperties, *SetOwner, *SetSkew, *NotStoredAsDirectories, *AddPartitions, *DropPartitions,
		*ExchangePartition, *AddConstraint, *DropConstraint:
		return false
	}
	return true
}

func (p *parser) alterDatabase(s Stmt) *AlterDatabase {
	d := &AlterDatabase{Stmt: s, Name: p.ident()}
	p.expect("set")
	switch p.expectAny("dbproperties", "owner", "location") {
	case "dbproperties":
		d.Properties = p.properties()
	case "owner":
		d.Owner = new(p.owner())
	default:
		d.Location = p.location()
	}
	return d
}

// owner keeps the letter case of the name, which is a login.
func (p *parser) owner() Owner {
	kind, name := p.expectAny("user", "group", "role"), p.peek(0)
	p.ident()
	return Owner{kind, name.Name()}
}

func (p *parser) action(onPartition bool) Action {
	p.refuseFeature()
	switch {
	case p.acceptPhrase("rename", "to"):
		if onPartition {
			return &RenamePartition{p.requiredPartition()}
		}
		return &RenameTable{p.tableName()}
	case p.accept("add"):
		return p.addAction()
	case p.accept("drop"):
		return p.dropAction()
	case p.accept("set"):
		return p.setAction()
	case p.accept("unset"):
		serDe := p.expectAny("tblproperties", "serdeproperties") == "serdeproperties"
		return &UnsetProperties{SerDe: serDe, IfExists: p.ifExists(), Keys: enclosed(p, p.propertyKey)}
	case p.accept("change"):
		return p.changeColumn()
	case p.acceptPhrase("replace", "columns"):
		return &AddColumns{Replace: true, Columns: enclosed(p, p.typedColumn), Cascade: p.cascade()}
	case p.accept("exchange"):
		spec := p.requiredPartition()
		p.expect("with", "table")
		return &ExchangePartition{spec, p.tableName()}
	case p.acceptPhrase("update", "statistics"):
		return p.updateStatistics()
	default:
		return p.layoutAction()
	}
}

// layoutAction parses the changes to how rows are spread over files.
func (p *parser) layoutAction() Action {
	switch at := p.here(); {
	case p.at("clustered"):
		return &SetBuckets{*p.buckets()}
	case p.at("into"):
		return &SetBuckets{Buckets{At: at, Count: p.bucketCount()}}
	case p.at("skewed"):
		return &SetSkew{p.skew()}
	case p.accept("not", "clustered"):
		return &SetBuckets{Buckets{At: at}}
	case p.accept("not", "sorted"):
		return &NotSorted{}
	case p.accept("not", "skewed"):
		return &SetSkew{}
	case p.accept("not", "stored", "as", "directories"):
		return &NotStoredAsDirectories{}
	case p.accept("concatenate"):
		return &Concatenate{}
	case p.accept("compact"):
		p.string()
		p.accept("and", "wait")
		if p.acceptPhrase("with", "overwrite", "tblproperties") {
			p.properties()
		}
		return &Concatenate{Compact: true}
	case p.peek(0).is("enable", "disable"):
		panic(p.unsupported("NO_DROP and OFFLINE, which Hive 2 removed"))
	default:
		panic(p.expected("a change such as ADD, DROP, SET, CHANGE or RENAME"))
	}
}

func (p *parser) propertyKey() string {
	key := p.string()
	p.stringAfter("=")
	return key
}

func (p *parser) addAction() Action {
	switch {
	case p.accept("columns"):
		return &AddColumns{Columns: enclosed(p, p.typedColumn), Cascade: p.cascade()}
	case p.at("constraint"):
		return &AddConstraint{p.tableConstraint()}
	}
	add := &AddPartitions{IfNotExists: p.ifNotExists()}
	if !p.at("partition") {
		panic(p.expected("COLUMNS, PARTITION or CONSTRAINT"))
	}
	for more := true; more; more = p.accept(",") || p.at("partition") {
		partition := NewPartition{Spec: p.requiredPartition()}
		if p.accept("location") {
			partition.Location = p.location()
		}
		add.Partitions = append(add.Partitions, partition)
	}
	return add
}

func (p *parser) dropAction() Action {
	if p.accept("constraint") {
		return &DropConstraint{p.ident()}
	}
	if p.peek(0).is("column", "columns") {
		panic(p.errorf("HiveQL has no DROP COLUMN").WithHint("list the columns to keep in REPLACE COLUMNS"))
	}
	drop := &DropPartitions{IfExists: p.ifExists()}
	drop.Specs = list(p, func() PartitionSpec {
		if !p.at("partition") {
			panic(p.expected("PARTITION"))
		}
		return p.partitionWith("=", "<>", "<", "<=", ">", ">=")
	})
	p.accept("ignore", "protection")
	drop.Purge = p.accept("purge")
	return drop
}

func (p *parser) setAction() Action {
	if p.at("skewed") {
		panic(p.unsupported("SET SKEWED LOCATION").WithHint("skew is recorded, but skewed values get no folders of their own"))
	}
	switch p.expectAny("tblproperties", "serde", "serdeproperties", "fileformat", "location", "owner") {
	case "tblproperties":
		return &SetProperties{p.properties()}
	case "serde":
		class, properties := p.serDe()
		return &SetSerDe{class, properties}
	case "serdeproperties":
		return &SetSerDe{Properties: p.properties()}
	case "fileformat":
		return &SetFileFormat{p.fileFormat()}
	case "location":
		return &SetLocation{p.location()}
	default:
		return &SetOwner{p.owner()}
	}
}

func (p *parser) changeColumn() *ChangeColumn {
	p.accept("column")
	c := &ChangeColumn{Old: p.ident()}
	c.New, c.Constraints, c.HasComment = p.columnDef()
	if c.First = p.accept("first"); !c.First && p.accept("after") {
		c.After = new(p.ident())
	}
	c.Cascade = p.cascade()
	return c
}

func (p *parser) updateStatistics() *UpdateStatistics {
	u := &UpdateStatistics{}
	if p.accept("for") {
		p.accept("column")
		u.Column = new(p.ident())
	}
	p.expect("set")
	u.Properties = p.properties()
	p.stringAfter("comment")
	return u
}

package hiveql

import "hivelite/internal/diag"

func (p *parser) statement() Statement {
	s := Stmt{p.here()}
	switch p.acceptAny("create", "drop", "alter", "show", "describe", "desc", "use", "load", "truncate",
		"analyze", "msck", "update", "delete", "explain", "reload") {
	case "create":
		return p.create(s)
	case "drop":
		return p.drop(s)
	case "alter":
		return p.alter(s)
	case "show":
		return p.show(s)
	case "describe", "desc":
		return p.describe(s)
	case "use":
		return &Use{s, p.ident()}
	case "load":
		return p.load(s)
	case "truncate":
		return p.truncate(s)
	case "analyze":
		return p.analyze(s)
	case "msck":
		return p.repair(s)
	case "update":
		return p.update(s)
	case "delete":
		p.expect("from")
		return &Delete{s, p.targetTable(), p.exprAfter("where")}
	case "explain":
		return p.explain(s)
	case "reload":
		p.acceptAny("function", "functions")
		return &ReloadFunctions{s}
	}
	for _, first := range [...]string{"select", "with", "from", "insert", "merge", "values", "map", "reduce", "("} {
		if p.at(first) {
			return p.queryOrWrite(s)
		}
	}
	p.refuseFeature()
	p.mayFollow("set", "reset", "dfs", "add", "list", "source", "quit", "exit", "help")
	panic(p.expected("a statement"))
}

// refuseFeature fails if the next word names a part of Hive that hivelite does not have.
func (p *parser) refuseFeature() {
	if err := p.missingFeature(); err != nil {
		panic(err)
	}
}

func (p *parser) missingFeature() *diag.Error {
	switch p.peek(0).key {
	case "grant", "revoke", "role", "roles", "principals":
		return p.unsupported("roles and grants").WithHint("the permissions of the home folder decide who may read and write")
	case "index", "indexes":
		return p.unsupported("indexes").WithHint("partitions, buckets, and ORC or Parquet files let a query skip data")
	case "export", "import", "repl":
		return p.unsupported("EXPORT, IMPORT and replication").WithHint("use SHOW CREATE TABLE, and copy the table's folder")
	case "lock", "unlock", "locks":
		return p.unsupported("explicit locks").WithHint("each statement takes the locks that it needs")
	case "start", "begin", "commit", "rollback", "abort", "transactions", "compactions":
		return p.unsupported("transactions and their compactions").WithHint("each statement happens whole or not at all")
	case "archive", "unarchive":
		return p.unsupported("archived partitions")
	case "materialized":
		return p.unsupported("materialized views").WithHint("use CREATE TABLE ... AS SELECT, or a plain view")
	case "resource", "trigger", "pool", "scheduled", "kill":
		return p.unsupported("workload management and scheduled queries")
	case "connector", "connectors", "remote":
		return p.unsupported("data connectors")
	case "prepare", "execute":
		return p.unsupported("prepared statements").WithHint("use variables, as in ${hivevar:name}")
	case "compile":
		return p.unsupported("COMPILE").WithHint("use CREATE TEMPORARY MACRO, or TRANSFORM with a script")
	default:
		return nil
	}
}

func (p *parser) explain(s Stmt) *Explain {
	e := &Explain{Stmt: s}
	for {
		if p.peek(1).key != "table" && p.accept("analyze") {
			e.Analyze = true
			continue
		}
		option := p.acceptAny("extended", "formatted", "dependency", "logical", "authorization", "rewrite", "vectorization",
			"only", "summary", "operator", "expression", "detail", "cbo", "cost", "joincost", "ast", "locks", "reoptimization", "debug", "ddl")
		if option == "" {
			break
		}
		e.Options = append(e.Options, option)
	}
	if p.peek(0).key == "explain" {
		panic(p.expected("a statement to explain"))
	}
	e.Statement = p.statement()
	return e
}

func (p *parser) load(s Stmt) *Load {
	p.accept("data")
	l := &Load{Stmt: s, Local: p.accept("local")}
	p.expect("inpath")
	l.Path, l.Overwrite = p.string(), p.accept("overwrite")
	p.expect("into", "table")
	l.Table, l.Partition = p.tableName(), p.partition()
	if p.at("inputformat") {
		panic(p.unsupported("LOAD DATA with INPUTFORMAT").WithHint("load into a table of the file's format, and INSERT from that"))
	}
	return l
}

func (p *parser) truncate(s Stmt) *Truncate {
	p.acceptTable()
	t := &Truncate{s, p.tableName(), p.partition()}
	if p.at("columns") {
		panic(p.unsupported("TRUNCATE of single columns").WithHint("use UPDATE to set them to NULL"))
	}
	p.accept("force")
	return t
}

// acceptTable passes over the optional word TABLE before a table's name.
func (p *parser) acceptTable() {
	if p.peek(1).isName() {
		p.accept("table")
	}
}

func (p *parser) analyze(s Stmt) *Analyze {
	p.expect("table")
	a := &Analyze{Stmt: s, Table: p.tableName(), Partition: p.partition()}
	if p.at("cache") {
		panic(p.unsupported("CACHE METADATA"))
	}
	p.expect("compute", "statistics")
	if a.ForColumns = p.acceptPhrase("for", "columns"); a.ForColumns && p.peek(0).isName() && !p.at("noscan") {
		a.Columns = list(p, p.ident)
	}
	a.NoScan = p.acceptAny("noscan", "partialscan") == "noscan"
	return a
}

func (p *parser) repair(s Stmt) *Repair {
	r := &Repair{Stmt: s, Apply: p.accept("repair"), Add: true}
	p.expect("table")
	r.Table, r.Partition = p.tableName(), p.partition()
	if which := p.acceptAny("add", "drop", "sync"); which != "" {
		p.expect("partitions")
		r.Add, r.Drop = which != "drop", which != "add"
	}
	return r
}

// partition parses PARTITION (key = value, key), if it comes next.
func (p *parser) partition() PartitionSpec { return p.partitionWith("=") }

func (p *parser) requiredPartition() PartitionSpec {
	if !p.at("partition") {
		panic(p.expected("PARTITION"))
	}
	return p.partition()
}

func (p *parser) partitionWith(operators ...string) PartitionSpec {
	if !p.accept("partition") {
		return nil
	}
	return enclosed(p, func() PartitionValue {
		key := p.ident()
		value := PartitionValue{At: key.At, Key: key.Name, Operator: p.acceptAny(operators...)}
		if value.Operator != "" {
			value.Value = p.constant()
		}
		return value
	})
}

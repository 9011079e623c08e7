package hiveql

import "hivelite/internal/diag"

// properties parses ('key' = 'value', ...).
func (p *parser) properties() map[string]string {
	properties := map[string]string{}
	enclosed(p, func() string {
		key := p.string()
		p.expect("=")
		properties[key] = p.string()
		return key
	})
	return properties
}

// location parses a path. It refuses an empty one, which the tree could not tell from none.
func (p *parser) location() string {
	pos, path := p.peek(0).Pos, p.string()
	if path == "" {
		panic(diag.Errorf(diag.Semantic, "the path is empty").At(pos))
	}
	return path
}

// rowFormat parses ROW FORMAT, if it comes next.
func (p *parser) rowFormat() *RowFormat {
	at := p.here()
	if !p.acceptPhrase("row", "format") {
		return nil
	}
	f := &RowFormat{At: at}
	if p.expectAny("delimited", "serde") == "serde" {
		f.SerDe, f.Properties = p.serDe()
		return f
	}
	f.Properties = map[string]string{}
	for p.delimiter(f.Properties) {
	}
	return f
}

// serDe parses 'class' [WITH SERDEPROPERTIES (...)].
func (p *parser) serDe() (class string, properties map[string]string) {
	if len(p.peek(0).Text) == len(`''`) {
		panic(p.expected("the class name of a SerDe"))
	}
	if class = p.string(); p.acceptPhrase("with", "serdeproperties") {
		properties = p.properties()
	}
	return class, properties
}

// delimiter parses one of the clauses of ROW FORMAT DELIMITED.
func (p *parser) delimiter(properties map[string]string) bool {
	switch {
	case p.acceptPhrase("fields", "terminated", "by"):
		properties["field.delim"] = p.string()
		properties["serialization.format"] = properties["field.delim"]
	case p.acceptPhrase("escaped", "by"):
		properties["escape.delim"] = p.string()
	case p.acceptPhrase("collection", "items", "terminated", "by"):
		properties["colelction.delim"] = p.string()
	case p.acceptPhrase("map", "keys", "terminated", "by"):
		properties["mapkey.delim"] = p.string()
	case p.acceptPhrase("lines", "terminated", "by"):
		pos, delimiter := p.peek(0).Pos, p.string()
		if delimiter != "\n" && delimiter != "10" {
			panic(diag.Errorf(diag.Semantic, `LINES TERMINATED BY only supports newline '\n'`).At(pos).
				WithHint("leave the clause out: lines that end in CR or CRLF are read as they are"))
		}
		properties["line.delim"] = delimiter
	case p.acceptPhrase("null", "defined", "as"):
		properties["serialization.null.format"] = p.string()
	default:
		return false
	}
	return true
}

// storedAs parses STORED AS, if it comes next.
func (p *parser) storedAs() *FileFormat {
	if p.at("stored", "by") {
		panic(p.unsupported("storage handlers (STORED BY), such as HBase, Kafka and Iceberg"))
	}
	if !p.acceptPhrase("stored", "as") {
		return nil
	}
	return new(p.fileFormat())
}

func (p *parser) fileFormat() FileFormat {
	f := FileFormat{At: p.here()}
	if !p.accept("inputformat") {
		f.Name = p.ident().Name
		return f
	}
	f.InputFormat = p.string()
	p.expect("outputformat")
	f.OutputFormat, f.SerDe = p.string(), p.stringAfter("serde")
	// Hive reads these two and does nothing with them.
	p.stringAfter("inputdriver")
	p.stringAfter("outputdriver")
	return f
}

func (p *parser) buckets() *Buckets {
	b := &Buckets{At: p.here()}
	p.expect("clustered", "by")
	b.Columns = p.idents()
	if p.acceptPhrase("sorted", "by") {
		b.SortedBy = enclosed(p, p.sortedColumn)
	}
	b.Count = p.bucketCount()
	return b
}

func (p *parser) sortedColumn() SortedColumn {
	column := p.ident()
	descending, nulls := p.direction()
	if nulls != NullsDefault && descending != (nulls == NullsLast) {
		panic(diag.Errorf(diag.Semantic, "SORTED BY takes only ASC NULLS FIRST and DESC NULLS LAST").At(column.Pos))
	}
	return SortedColumn{column, descending}
}

func (p *parser) bucketCount() int {
	p.expect("into")
	pos, count := p.peek(0).Pos, p.smallCount()
	if count == 0 {
		panic(diag.Errorf(diag.Semantic, "the number of buckets must be a positive integer").At(pos))
	}
	p.expect("buckets")
	return count
}

func (p *parser) skew() *Skew {
	s := &Skew{At: p.here()}
	p.expect("skewed", "by")
	s.Columns = p.idents()
	p.expect("on")
	value := func() string { return p.constant().Text }
	s.Values = enclosed(p, func() []string {
		if p.at("(") {
			return enclosed(p, value)
		}
		return []string{value()}
	})
	s.Directories = p.accept("stored", "as", "directories")
	return s
}

package hiveql

import "strings"

// Keywords returns the words of the language, in lower case and in order. Nearly all of them may
// also be names.
func Keywords() []string {
	return strings.Fields(`
		add after all alter analyze and anti any array as asc between bigint binary boolean both bucket
		buckets by cascade case cast change char check cluster clustered collection column columns comment
		compact compute concatenate constraint create cross cube current current_date current_timestamp
		data database databases date dbproperties decimal default defined delete delimited desc describe
		directories directory disable distinct distribute div double drop else enable end escaped except
		exchange exists explain extended external extract false fields file fileformat filter first float
		following for foreign format formatted from full function functions group grouping having if ignore
		in inner inpath inputformat insert int intersect interval into is items job jobs join key keys last
		lateral leading left like limit lines load local location macro map matched merge minus msck noscan
		not novalidate null nulls of offset on or order out outer outputformat over overwrite partition
		partitioned partitions percent preceding primary purge qualify range recordreader recordwriter
		reduce references regexp rely rename repair replace restrict right rlike rollup row rows schema
		schemas select semi serde serdeproperties set sets show skewed smallint sort sorted statistics
		stored string struct sync table tables tablesample tblproperties temporary terminated then
		timestamp tinyint to touch trailing transform true truncate unbounded union unique unset update use
		using values varchar view views when where window with within`)
}

// isReserved reports whether a word can never be a column's or a table's name without back quotes.
func isReserved(word string) bool {
	switch word {
	case "and", "as", "distinct", "else", "from", "having", "join", "not", "on", "or", "select", "then", "when", "where":
		return true
	}
	return false
}

// atClause reports whether the next tokens begin a clause, so that the first of them is not a name.
func (p *parser) atClause() bool {
	next := p.peek(1)
	if p.unfinished && next.Kind == endToken &&
		p.peek(0).is("group", "order", "sort", "cluster", "distribute", "left", "right", "full", "inner", "cross", "lateral", "limit") {
		return true
	}
	switch word := p.peek(0).key; word {
	case "group", "order", "sort", "cluster", "distribute", "partition":
		return next.key == "by"
	case "left", "right", "full", "inner", "cross", "semi", "anti", "natural":
		return next.is("join", "outer", "semi", "anti") || word == "natural" && next.is("left", "right", "full", "inner")
	case "union", "intersect", "except", "minus":
		return word == "union" || next.is("all", "distinct", "select", "(", "values", "with")
	case "limit", "offset":
		return next.Kind == NumberToken || next.Kind == VariableToken
	case "lateral":
		return next.is("view", "table")
	case "window":
		return next.isName() && p.peek(2).key == "as"
	case "qualify":
		return next.Kind != endToken && !next.is(",", ")", ".", "from")
	case "insert":
		return next.is("into", "overwrite")
	case "tablesample":
		return next.key == "("
	case "row":
		return next.key == "format"
	case "using":
		return next.Kind != endToken && !next.is(",", ")", "from")
	case "recordreader", "recordwriter":
		return next.Kind == StringToken
	default:
		return isReserved(word)
	}
}

// Package complete finds the ways to finish the word at the cursor, from the text around it alone.
// The parser says which keywords may come next, and whether a table or an expression may.
package complete

import (
	"slices"
	"strings"

	"hivelite/internal/hiveql"
)

// Catalog lists what exists. An empty database is the current one.
type Catalog interface {
	DatabaseNames() []string
	TableNames(database string) []string
	ColumnNames(database, table string) []string
	PartitionKeys(database, table string) []string
	PartitionValues(database, table, key string) []string
	FunctionNames() []string
	// PathNames returns the entries of a dfs folder. Those of folders end in a slash.
	PathNames(dir string) []string
}

// Completer completes statements and commands.
type Completer struct {
	Catalog                          Catalog
	Settings, Formats, Topics, Verbs []string // for set, its output format, help and dfs
}

// Result is the ways to finish a word.
type Result struct {
	// Typed is the part of the word that is before the cursor.
	Typed string
	// Words are in order, and each begins with Typed in some letter case.
	Words []string
}

// Complete returns the ways to go on from before, with after being the text past the cursor.
func (c *Completer) Complete(before, after string) Result {
	before = lastStatement(before)
	if command, rest := hiveql.Command(before); command != "" && (command == "!" || rest != "" || strings.HasSuffix(before, " ")) {
		return c.command(command, before)
	}
	s := newStatement(before, after)
	switch last := s.back(0); {
	case last.End() < len(before) || last.Kind == hiveql.SymbolToken || before == "":
		return c.word(s, before, "")
	case last.Kind == hiveql.WordToken:
		s.before = s.before[:len(s.before)-1]
		return c.word(s, before[:last.Offset], last.Text)
	case last.Kind == hiveql.StringToken && last.Unclosed:
		s.before = s.before[:len(s.before)-1]
		return c.inString(s, last.Text[:1], last.Text[1:])
	default:
		return Result{}
	}
}

// lastStatement returns the statement that text ends in, with the spaces at its end.
func lastStatement(text string) string {
	// The mark keeps those spaces, and is lost if text ends in a comment between statements.
	const mark = "\x00"
	var splitter hiveql.Splitter
	for line := range strings.SplitSeq(text+mark, "\n") {
		splitter.Feed(line)
	}
	for _, piece := range splitter.Finish() {
		return strings.TrimSuffix(piece.Text, mark)
	}
	return "--"
}

// word completes a keyword or a name, which follows the text start.
func (c *Completer) word(s statement, start, typed string) Result {
	next, parsed := hiveql.After(start)
	if !parsed {
		next = hiveql.Next{Keywords: hiveql.Keywords(), Table: s.endsIn("from") || s.endsIn("join"), Expression: true}
	}
	keywords := suffixed(next.Keywords, " ")
	if typed != strings.ToLower(typed) && typed == strings.ToUpper(typed) {
		keywords = mapped(keywords, strings.ToUpper)
	}
	switch {
	case s.endsIn("."):
		return matching(typed, c.qualified(s, strings.ToLower(s.back(1).Name())))
	case s.endsIn("use"), s.endsIn("database"), s.endsIn("schema"), s.beginsWith("show", "tables") && (s.endsIn("in") || s.endsIn("from")):
		return matching(typed, names(c.Catalog.DatabaseNames()))
	case s.endsIn("function"), s.endsIn("function", "extended"):
		return matching(typed, c.Catalog.FunctionNames())
	case s.endsIn("stored", "as"), s.endsIn("fileformat"):
		return matching(typed, strings.Fields("avro inputformat jsonfile orc parquet rcfile sequencefile textfile"))
	case s.endsIn("=") && typed == "":
		if values := c.partitionValues(s); len(values) > 0 {
			return matching(typed, mapped(values, hiveql.QuoteString))
		}
	case s.inPartitionClause():
		return matching(typed, names(s.collect(c.Catalog.PartitionKeys)))
	}
	switch {
	case next.Table:
		return matching(typed, append(names(c.Catalog.TableNames("")), s.withNames()...), suffixed(names(c.Catalog.DatabaseNames()), "."), keywords)
	case next.Expression && typed == "":
		return matching(typed, names(s.collect(c.Catalog.ColumnNames)))
	case next.Expression:
		return matching(typed, names(s.collect(c.Catalog.ColumnNames)), append(c.calls(), keywords...))
	default:
		return matching(typed, keywords, names(s.collect(c.Catalog.ColumnNames)))
	}
}

// calls returns the beginning of a call of each function that is not an operator.
func (c *Completer) calls() []string {
	operators := strings.Fields("and between case div in like not or regexp rlike when")
	return suffixed(slices.DeleteFunc(c.Catalog.FunctionNames(), func(name string) bool { return slices.Contains(operators, name) }), "(")
}

// qualified returns what may follow "qualifier.": a table's columns, or a database's tables.
func (c *Completer) qualified(s statement, qualifier string) []string {
	for _, t := range s.tables {
		if t.alias == qualifier || t.name == qualifier {
			if columns := c.Catalog.ColumnNames(t.database, t.name); len(columns) > 0 {
				return names(columns)
			}
		}
	}
	return names(c.Catalog.TableNames(qualifier))
}

// partitionValues returns the values of the partition key that is before the operator that s ends in.
func (c *Completer) partitionValues(s statement) []string {
	key := strings.ToLower(s.back(1).Name())
	return s.collect(func(database, table string) []string { return c.Catalog.PartitionValues(database, table, key) })
}

func (c *Completer) inString(s statement, quote, typed string) Result {
	switch {
	case s.endsIn("local", "inpath"), s.endsIn("local", "directory"):
		return hostPath(typed)
	case s.endsIn("inpath"), s.endsIn("directory"), s.endsIn("location"), s.endsIn("parquet"), s.endsIn("orc"):
		return c.dfsPath(typed)
	case s.endsIn("conf"):
		return matching(typed, suffixed(c.Settings, quote))
	case s.back(0).Kind == hiveql.SymbolToken:
		return exactly(typed, mapped(c.partitionValues(s), func(value string) string {
			literal := hiveql.QuoteString(value)
			return literal[1:len(literal)-1] + quote
		}))
	default:
		return Result{}
	}
}

// matching returns the words that begin with typed, from the first of the lists that has any.
func matching(typed string, lists ...[]string) Result {
	result := Result{Typed: typed}
	for _, list := range lists {
		for _, word := range list {
			if len(word) >= len(typed) && strings.EqualFold(word[:len(typed)], typed) {
				result.Words = append(result.Words, word)
			}
		}
		if len(result.Words) > 0 {
			break
		}
	}
	slices.Sort(result.Words)
	result.Words = slices.Compact(result.Words)
	return result
}

// exactly is matching where letter case counts.
func exactly(typed string, words []string) Result {
	result := matching(typed, words)
	result.Words = slices.DeleteFunc(result.Words, func(word string) bool { return !strings.HasPrefix(word, typed) })
	return result
}

// names puts back quotes around the names that need them.
func names(list []string) []string {
	return mapped(list, func(name string) string {
		for token := range hiveql.Tokens(name) {
			if token.Kind == hiveql.WordToken && token.Text == name {
				return name
			}
		}
		return hiveql.QuoteName(name)
	})
}

func suffixed(words []string, suffix string) []string {
	return mapped(words, func(word string) string { return word + suffix })
}

func mapped(words []string, f func(string) string) []string {
	result := make([]string, len(words))
	for i, word := range words {
		result[i] = f(word)
	}
	return result
}

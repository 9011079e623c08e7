package complete

import (
	"slices"
	"strings"

	"hivelite/internal/hiveql"
)

// statement is the tokens of an unfinished statement.
type statement struct {
	before []hiveql.Token // up to the cursor
	all    []hiveql.Token
	tables []table
}

// table is something that a statement seems to use as a table.
type table struct{ database, name, alias string }

func newStatement(before, after string) statement {
	s := statement{before: slices.Collect(hiveql.Tokens(before))}
	s.all = slices.Clone(s.before)
	for token := range hiveql.Tokens(after) {
		if token.Text == ";" {
			break
		}
		s.all = append(s.all, token)
	}
	inFrom := false
	for i := range s.all {
		switch s.wordAt(i) {
		case "from", "join":
			inFrom = true
			s.addTable(i + 1)
		case "table", "into", "update", "using", "partitions", "describe", "desc", "formatted", "extended":
			s.addTable(i + 1)
		case "select", "where", "by":
			inFrom = false
		case ",":
			if inFrom {
				s.addTable(i + 1)
			}
		}
	}
	return s
}

// wordAt returns a token in lower case, without back quotes, or "" if there is none at i.
func (s *statement) wordAt(i int) string {
	if i < 0 || i >= len(s.all) {
		return ""
	}
	return strings.ToLower(s.all[i].Name())
}

// addTable notes the [database.]name [[AS] alias] at a token. It does no harm if that is no table.
func (s *statement) addTable(i int) {
	t := table{name: s.wordAt(i)}
	if s.wordAt(i+1) == "." {
		i += 2
		t.database, t.name = t.name, s.wordAt(i)
	}
	if t.alias = s.wordAt(i + 1); t.alias == "as" {
		t.alias = s.wordAt(i + 2)
	}
	if t.name != "" && t.name != "(" && !slices.Contains(s.tables, t) {
		s.tables = append(s.tables, t)
	}
}

// collect gathers what list gives for each table.
func (s *statement) collect(list func(database, table string) []string) []string {
	var all []string
	for _, t := range s.tables {
		all = append(all, list(t.database, t.name)...)
	}
	return all
}

// withNames returns the names that the statement's WITH clause defines.
func (s *statement) withNames() []string {
	var defined []string
	for i := range s.all {
		if (s.wordAt(i-1) == "with" || s.wordAt(i-1) == ",") && s.wordAt(i+1) == "as" && s.wordAt(i+2) == "(" {
			defined = append(defined, s.wordAt(i))
		}
	}
	return names(defined)
}

// back returns the token that is n before the last one before the cursor, or the zero Token.
func (s *statement) back(n int) hiveql.Token {
	if n >= len(s.before) {
		return hiveql.Token{}
	}
	return s.before[len(s.before)-1-n]
}

func (s *statement) hasAt(start int, words []string) bool {
	for i, word := range words {
		if s.wordAt(start+i) != word {
			return false
		}
	}
	return true
}

func (s *statement) beginsWith(words ...string) bool { return s.hasAt(0, words) }

func (s *statement) endsIn(words ...string) bool { return s.hasAt(len(s.before)-len(words), words) }

// inPartitionClause reports whether a key of PARTITION (...) comes next.
func (s *statement) inPartitionClause() bool {
	if !s.endsIn("(") && !s.endsIn(",") {
		return false
	}
	for i := len(s.before) - 1; i > 0 && s.wordAt(i) != ")"; i-- {
		if s.wordAt(i) == "(" {
			return s.wordAt(i-1) == "partition"
		}
	}
	return false
}

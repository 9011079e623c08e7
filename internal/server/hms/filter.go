package hms

import (
	"regexp"
	"slices"
	"strings"

	api "github.com/beltran/gohive/hive_metastore"

	"hivelite/internal/catalog"
	"hivelite/internal/driver/query"
	"hivelite/internal/driver/session"
	"hivelite/internal/hiveql"
)

// filterWords matches, in this order, a LIKE with its pattern, a string, a date, a whole number, a word, an
// operator, and any other character.
const filterWords = `(?is)\blike\s*(STRING)|(STRING)|(\d{4}-\d\d?-\d\d?)|(\d+)\b|(\w+)|([<>=!]+|[-(),])|(\S)`

// asCondition rewrites a filter in the metastore's language as HiveQL. There a string has no escapes, a date
// needs no quotes, and LIKE has other wildcards.
func asCondition(filter string) (hiveql.Expr, error) {
	words := regexp.MustCompile(strings.ReplaceAll(filterWords, "STRING", `"[^"]*"|'[^']*'`))
	var condition strings.Builder
	for _, match := range words.FindAllStringSubmatch(filter, -1) {
		word := match[0]
		switch pattern, text, date, name, stray := match[1], match[2], match[3], match[5], match[7]; {
		case pattern != "":
			word = "RLIKE " + hiveql.QuoteString(likeAsRegexp(pattern[1:len(pattern)-1]))
		case text != "":
			word = hiveql.QuoteString(text[1 : len(text)-1])
		case date != "":
			word = "DATE " + hiveql.QuoteString(date)
		case stray != "":
			return nil, session.Refuse(0, "the filter has a stray %q", stray)
		case name != "" && !slices.Contains([]string{"and", "or", "not", "between", "in"}, strings.ToLower(name)):
			word = hiveql.QuoteName(name)
		}
		condition.WriteString(word + " ")
	}
	return hiveql.ParseExpr(condition.String())
}

// likeAsRegexp translates the pattern of a LIKE, in which .* is any text, a dot is any character, and all else is
// itself. Spark sends the constant of a startsWith, endsWith or contains in it without escaping anything.
func likeAsRegexp(pattern string) string {
	return `(?s)\A` + strings.NewReplacer(`\\`, `\\`, `\.\*`, ".*", `\.`, ".").Replace(regexp.QuoteMeta(pattern)) + `\z`
}

func (t partitioned) filtered(filter string) ([]catalog.Partition, error) {
	if strings.TrimSpace(filter) == "" {
		return t.like(nil)
	}
	condition, err := asCondition(filter)
	if err != nil {
		return nil, err
	}
	return query.PartitionsWhere(t.s, t.table, condition)
}

func getPartitionsByFilter(s *session.Statement, args *api.ThriftHiveMetastoreGetPartitionsByFilterArgs) (writable, error) {
	return onTable(s, args.DbName, args.TblName, session.Read, func(t partitioned) (writable, error) {
		partitions, err := t.filtered(args.Filter)
		return partitionList(t.export(atMost(partitions, args.MaxParts)...)), err
	})
}

func countPartitionsByFilter(s *session.Statement, args *api.ThriftHiveMetastoreGetPartitionsByFilterArgs) (writable, error) {
	return onTable(s, args.DbName, args.TblName, session.Read, func(t partitioned) (writable, error) {
		partitions, err := t.filtered(args.Filter)
		return count(len(partitions)), err
	})
}

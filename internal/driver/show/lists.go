// Package show runs the statements that look at the catalog: SHOW and DESCRIBE.
package show

import (
	"regexp"
	"slices"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/conf"
	"hivelite/internal/driver/describe"
	"hivelite/internal/driver/result"
	"hivelite/internal/driver/schema"
	"hivelite/internal/driver/session"
	"hivelite/internal/hiveql"
)

// Matching keeps the names that a pattern of SHOW matches, in any letter case: a regular expression
// in which * is any text. Hive 4's % is any text too. A nil pattern keeps all.
func Matching(names []string, pattern *string) ([]string, error) {
	if pattern == nil {
		return names, nil
	}
	source := strings.NewReplacer(".*", ".*", "*", ".*", "%", ".*").Replace(strings.TrimSpace(*pattern))
	expression, err := regexp.Compile("(?is)^(?:" + source + ")$")
	if err != nil {
		return nil, session.Refuse(0, "'%s' is not a pattern", *pattern).WithHint("* stands for any text, and | parts alternatives")
	}
	return slices.DeleteFunc(names, func(name string) bool { return !expression.MatchString(name) }), nil
}

func wantsJSON(s *session.Statement) bool { return s.Settings.Is(conf.DescribeFormat, "json") }

// list sends the names that match a pattern, as rows under a heading or as JSON under a key.
func list(s *session.Statement, heading, key string, names []string, pattern *string) error {
	names, err := Matching(names, pattern)
	if err != nil {
		return err
	}
	if wantsJSON(s) {
		names = []string{describe.NamesJSON(key, names)}
	}
	return result.List(s.Ctx, s.Out, heading, names)
}

// Databases runs SHOW DATABASES.
func Databases(s *session.Statement, show *hiveql.ShowDatabases) error {
	names, err := s.Warehouse.Catalog().Databases()
	if err != nil {
		return err
	}
	return list(s, "database_name", "databases", names, show.Pattern)
}

// Tables runs SHOW TABLES and SHOW VIEWS.
func Tables(s *session.Statement, show *hiveql.ShowTables) error {
	database, err := s.NeedDatabase(show.Database, session.Read)
	if err != nil {
		return err
	}
	var names []string
	if show.Views {
		names, err = viewNames(s, database.Name)
	} else {
		names, err = s.TableNames(database.Name)
	}
	if err != nil {
		return err
	}
	return list(s, "tab_name", "tables", names, show.Pattern)
}

func viewNames(s *session.Statement, database string) (names []string, err error) {
	tables, err := s.Warehouse.Catalog().Tables(database)
	for _, table := range tables {
		if table.Kind == catalog.View {
			names = append(names, table.Name)
		}
	}
	return names, err
}

// Columns runs SHOW COLUMNS.
func Columns(s *session.Statement, show *hiveql.ShowColumns) error {
	table, err := s.NeedTable(show.Table, session.Read)
	if err != nil {
		return err
	}
	names, err := Matching(schema.Names(schema.AllColumns(table)), show.Pattern)
	if err != nil {
		return err
	}
	for i := 0; i < len(names) && s.Out.Padded(); i++ {
		names[i] = describe.Pad(names[i])
	}
	return result.List(s.Ctx, s.Out, "field", names)
}

// Conf runs SHOW CONF.
func Conf(s *session.Statement, show *hiveql.ShowConf) error {
	setting := conf.Declared(show.Key)
	if setting == nil {
		return session.Refuse(0, "%s is not a setting that hivelite acts on", show.Key).Suggest(show.Key, conf.Keys())
	}
	return result.Texts(s.Ctx, s.Out, []string{"default", "type", "desc"}, [][]string{{setting.Default, setting.Kind.String(), setting.Help}})
}

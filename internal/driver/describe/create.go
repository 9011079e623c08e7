package describe

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/driver/schema"
	"hivelite/internal/hiveql"
	"hivelite/internal/types"
)

// script builds a statement in the layout of Hive's SHOW CREATE, spaces at line ends included.
type script struct{ strings.Builder }

func (s *script) linef(format string, args ...any) { fmt.Fprintf(s, format+"\n", args...) }

// list writes opening, then items on lines of their own, then closing.
func (s *script) list(opening string, items []string, closing string) {
	if len(items) > 0 {
		s.linef("%s\n  %s%s", opening, strings.Join(items, ", \n  "), closing)
	}
}

func assignments(properties map[string]string) []string {
	return each(slices.Sorted(maps.Keys(properties)), func(key string) string {
		return hiveql.QuoteString(key) + "=" + hiveql.QuoteString(properties[key])
	})
}

func commentClause(comment string) string {
	if comment == "" {
		return ""
	}
	return " COMMENT " + hiveql.QuoteString(comment)
}

func columnDef(c catalog.Column, constraints string) string {
	return hiveql.QuoteName(c.Name) + " " + typeDef(c.Type) + constraints + commentClause(c.Comment)
}

// typeDef spells a type so that it parses back, whatever its fields are named.
func typeDef(t types.Type) string {
	if !t.IsNested() {
		return t.String()
	}
	parts := each(t.Fields, func(f types.Field) string {
		if t.Kind == types.KindStruct {
			return hiveql.QuoteName(f.Name) + ":" + typeDef(f.Type)
		}
		return typeDef(f.Type)
	})
	return t.Kind.String() + "<" + strings.Join(parts, ",") + ">"
}

func nameList(names []string) string { return strings.Join(each(names, hiveql.QuoteName), ",") }

// CreateTable returns the statement that creates a table or a view again. database is "" to leave
// the name unqualified.
func CreateTable(subject Subject, database string) string {
	table, name := subject.Table, hiveql.QuoteName(subject.Table.Name)
	if database != "" {
		name = hiveql.QuoteName(database) + "." + name
	}
	properties := schema.Merged(table.Properties)
	for _, key := range [...]string{schema.Comment, schema.External, schema.NumRows, schema.NumFiles, schema.TotalSize} {
		delete(properties, key)
	}
	if table.Kind == catalog.View {
		return createView(table, name, properties)
	}
	var s script
	kind := "TABLE"
	if table.Kind == catalog.External {
		kind = "EXTERNAL " + kind
	}
	if table.Temporary {
		kind = "TEMPORARY " + kind
	}
	s.list("CREATE "+kind+" "+name+"(", tableDefs(table), ")")
	if comment := commentClause(table.Properties[schema.Comment]); comment != "" {
		s.linef("%s", comment[1:])
	}
	s.list("PARTITIONED BY ( ", each(table.PartitionKeys, func(c catalog.Column) string { return columnDef(c, "") }), ")")
	s.layout(table)
	format := table.Storage.Format
	s.linef("ROW FORMAT SERDE \n  %s ", hiveql.QuoteString(format.SerDe))
	serDeProperties := schema.Merged(format.Properties)
	if serDeProperties["serialization.format"] == "1" {
		delete(serDeProperties, "serialization.format")
	}
	s.list("WITH SERDEPROPERTIES ( ", assignments(serDeProperties), ") ")
	s.linef("STORED AS INPUTFORMAT \n  %s \nOUTPUTFORMAT \n  %s", hiveql.QuoteString(format.InputFormat), hiveql.QuoteString(format.OutputFormat))
	if !table.Temporary || table.Kind == catalog.External {
		s.linef("LOCATION\n  %s", hiveql.QuoteString(subject.Location))
	}
	s.list("TBLPROPERTIES (", assignments(properties), ")")
	return s.String()
}

func (s *script) layout(table *catalog.Table) {
	if buckets := table.Storage.Buckets; buckets.Count > 0 {
		s.list("CLUSTERED BY ( ", each(buckets.Columns, hiveql.QuoteName), ") ")
		s.list("SORTED BY ( ", each(buckets.SortedBy, func(c catalog.SortColumn) string {
			if c.Descending {
				return hiveql.QuoteName(c.Name) + " DESC"
			}
			return hiveql.QuoteName(c.Name) + " ASC"
		}), ") ")
		s.linef("INTO %d BUCKETS", buckets.Count)
	}
	if skew := table.Skew; skew != nil {
		tuples := each(skew.Values, func(values []string) string { return "(" + strings.Join(each(values, hiveql.QuoteString), ",") + ")" })
		s.linef("SKEWED BY (%s)\n  ON (%s)", nameList(skew.Columns), strings.Join(tuples, ","))
		if skew.Directories {
			s.linef("  STORED AS DIRECTORIES")
		}
	}
}

// tableDefs returns a table's columns and constraints. Those declared after a column go there again.
func tableDefs(table *catalog.Table) []string {
	var columns, constraints []string
	inline := map[string]string{}
	for _, c := range table.Constraints {
		if c.Kind == catalog.NotNull || c.Expression != "" && len(c.Columns) == 1 {
			inline[c.Columns[0]] += " " + constraintDef(c)
		} else {
			constraints = append(constraints, constraintDef(c))
		}
	}
	for _, c := range table.Storage.Columns {
		columns = append(columns, columnDef(c, inline[c.Name]))
	}
	return append(columns, constraints...)
}

func constraintDef(c catalog.Constraint) string {
	def := "CONSTRAINT " + hiveql.QuoteName(c.Name) + " " + string(c.Kind)
	switch c.Kind {
	case catalog.NotNull:
	case catalog.Default, catalog.Check:
		def += " " + c.Expression
	case catalog.ForeignKey:
		database, parent, _ := strings.Cut(c.Parent, ".")
		def += fmt.Sprintf(" (%s) REFERENCES %s.%s(%s)", nameList(c.Columns), hiveql.QuoteName(database), hiveql.QuoteName(parent), nameList(c.ParentColumns))
	default:
		def += " (" + nameList(c.Columns) + ")"
	}
	return def + constraintState(c)
}

func constraintState(c catalog.Constraint) string {
	state := ""
	if c.Disabled {
		state = " DISABLE NOVALIDATE"
	}
	if c.Rely {
		state += " RELY"
	}
	return state
}

func createView(view *catalog.Table, name string, properties map[string]string) string {
	var s script
	s.list("CREATE VIEW "+name+"(", each(schema.AllColumns(view), func(c catalog.Column) string {
		return hiveql.QuoteName(c.Name) + commentClause(c.Comment)
	}), ")")
	if comment := commentClause(view.Properties[schema.Comment]); comment != "" {
		s.linef("%s", comment[1:])
	}
	if len(view.PartitionKeys) > 0 {
		s.linef("PARTITIONED ON (%s)", nameList(schema.Names(view.PartitionKeys)))
	}
	delete(properties, schema.LastDDLTime)
	s.list("TBLPROPERTIES (", assignments(properties), ")")
	s.linef("AS %s", view.ViewText)
	return s.String()
}

// CreateDatabase returns the statement that creates a database again, at location.
func CreateDatabase(database *catalog.Database, location string) string {
	var s script
	s.linef("CREATE DATABASE %s", hiveql.QuoteName(database.Name))
	if database.Comment != "" {
		s.linef("COMMENT\n  %s", hiveql.QuoteString(database.Comment))
	}
	s.linef("LOCATION\n  %s", hiveql.QuoteString(location))
	s.list("WITH DBPROPERTIES (", assignments(database.Properties), ")")
	return s.String()
}

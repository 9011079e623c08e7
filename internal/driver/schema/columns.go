// Package schema holds Hive's rules for what a table may be: it turns the clauses of CREATE and ALTER
// into catalog values, and checks them. It touches neither the metastore nor any file.
package schema

import (
	"slices"
	"strings"
	"unicode"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
	"hivelite/internal/hiveql"
	"hivelite/internal/types"
)

// Hive's error numbers for definitions that break its rules.
const (
	codeInvalidColumn     = 10002
	codeRepeatedKey       = 10035
	codeDuplicateColumn   = 10036
	codeBucketCount       = 10037
	codeNestedKey         = 10126
	codeNotBucketed       = 10145
	codeDuplicateSkew     = 10202
	codeInvalidSkew       = 10203
	codeSkewMismatch      = 10206
	codeSkewedColumn      = 10207
	codeVoidColumn        = 10305
	codeInvalidForeignKey = 10325
	codeInvalidPrimaryKey = 10326
	codeColumnName        = 10328
)

// maxNameBytes is the longest name of a database or table, as in Hive's metastore. It leaves room for
// ".db" within the 255 bytes of a folder's name.
const maxNameBytes = 128

func refuse(code int, format string, args ...any) *diag.Error {
	return diag.Errorf(diag.Semantic, format, args...).WithCode(code)
}

// FolderName returns the name of the folder that a table, or before ".db" a database, gets.
func FolderName(name string) string { return strings.ReplaceAll(name, "/", "-47-") }

// CheckName refuses a name for a new database or table that is not a plain word. Hive also allows slashes.
func CheckName(what, name string, at diag.Pos) error {
	odd := func(r rune) bool { return r != '_' && r != '/' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	if name == "" || len(FolderName(name)) > maxNameBytes || strings.ContainsFunc(name, odd) {
		return refuse(0, "[%s]: is not a valid %s name", name, what).At(at).
			WithHint("use up to %d letters, digits and underscores", maxNameBytes)
	}
	return nil
}

// Names returns the names of columns.
func Names(columns []catalog.Column) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = column.Name
	}
	return names
}

// AllColumns returns a table's columns and then its partition keys.
func AllColumns(table *catalog.Table) []catalog.Column {
	return slices.Concat(table.Storage.Columns, table.PartitionKeys)
}

// Index returns the position of the column with a name, or -1.
func Index(columns []catalog.Column, name string) int {
	return slices.IndexFunc(columns, func(c catalog.Column) bool { return c.Name == name })
}

// Find returns the position of a column that must exist.
func Find(columns []catalog.Column, name hiveql.Ident) (int, error) {
	i := Index(columns, name.Name)
	if i < 0 {
		return 0, refuse(codeInvalidColumn, "Invalid column reference '%s'", name.Name).At(name.Position()).Suggest(name.Name, Names(columns))
	}
	return i, nil
}

// Columns returns the declared columns.
func Columns(defs []hiveql.ColumnDef) []catalog.Column {
	var columns []catalog.Column
	for _, def := range defs {
		columns = append(columns, catalog.Column{Name: def.Name, Type: def.Type, Comment: def.Comment})
	}
	return columns
}

// ColumnsOfFields returns the columns of a table that is made from a query or a file.
func ColumnsOfFields(fields []types.Field) []catalog.Column {
	columns := make([]catalog.Column, len(fields))
	for i, field := range fields {
		columns[i] = catalog.Column{Name: strings.ToLower(field.Name), Type: field.Type}
	}
	return columns
}

// CheckColumns refuses names that repeat, and columns and keys that a table cannot have. defs, which
// may be nil, are the declarations that an error may point at.
func CheckColumns(columns, keys []catalog.Column, defs []hiveql.ColumnDef) error {
	seen := make(map[string]int, len(columns)+len(keys))
	for i, column := range slices.Concat(columns, keys) {
		earlier, repeated := seen[column.Name]
		seen[column.Name] = i
		var err *diag.Error
		switch isKey := i >= len(columns); {
		case repeated && isKey && earlier < len(columns):
			err = refuse(codeRepeatedKey, "Column repeated in partitioning columns: %s", column.Name).
				WithHint("a partition column is declared only in PARTITIONED BY")
		case repeated:
			err = refuse(codeDuplicateColumn, "Duplicate column name: %s", column.Name)
		case column.Name == "":
			err = refuse(codeColumnName, "Invalid column name: it is empty")
		case isKey && column.Type.IsNested():
			err = refuse(codeNestedKey, "Partition column must be of primitive type. Found %s of type: %s", column.Name, column.Type)
		default:
			continue
		}
		for _, def := range slices.Backward(defs) {
			if def.Name == column.Name {
				return err.At(def.Position())
			}
		}
		return err
	}
	return nil
}

// CheckStorable refuses a column that a query can have but a file cannot.
func CheckStorable(columns []catalog.Column) error {
	for _, column := range columns {
		if column.Type.Kind == types.KindVoid {
			return refuse(codeVoidColumn, "CREATE-TABLE-AS-SELECT creates a VOID type, please use CAST to specify the type, near field: %s", column.Name)
		}
	}
	return nil
}

// AddColumns does ADD COLUMNS or REPLACE COLUMNS.
func AddColumns(storage *catalog.Storage, action *hiveql.AddColumns) {
	if action.Replace {
		storage.Columns = nil
	}
	storage.Columns = slices.Concat(storage.Columns, Columns(action.Columns))
}

// ChangeColumn does CHANGE COLUMN, and renames the column where the buckets name it.
func ChangeColumn(storage *catalog.Storage, action *hiveql.ChangeColumn) error {
	at, err := Find(storage.Columns, action.Old)
	if err != nil {
		return err
	}
	column := catalog.Column{Name: action.New.Name, Type: action.New.Type, Comment: storage.Columns[at].Comment}
	if action.HasComment {
		column.Comment = action.New.Comment
	}
	others := slices.Delete(slices.Clone(storage.Columns), at, at+1)
	if action.First {
		at = 0
	} else if action.After != nil {
		if at, err = Find(others, *action.After); err != nil {
			return err
		}
		at++
	}
	storage.Columns = slices.Insert(others, at, column)
	RenameInBuckets(&storage.Buckets, action.Old.Name, column.Name)
	return nil
}

// RenameInBuckets gives a column its new name in CLUSTERED BY and SORTED BY.
func RenameInBuckets(buckets *catalog.Buckets, from, to string) {
	buckets.Columns = renamed(buckets.Columns, from, to)
	buckets.SortedBy = slices.Clone(buckets.SortedBy)
	for i := range buckets.SortedBy {
		if buckets.SortedBy[i].Name == from {
			buckets.SortedBy[i].Name = to
		}
	}
}

func renamed(names []string, from, to string) []string {
	names = slices.Clone(names)
	if i := slices.Index(names, from); i >= 0 {
		names[i] = to
	}
	return names
}

// CheckTypeChanges refuses to give a position a type that the values in it do not convert to implicitly.
func CheckTypeChanges(before, after []catalog.Column) *diag.Error {
	var changes []string
	for i := range min(len(before), len(after)) {
		if !mayBecome(before[i].Type, after[i].Type) {
			changes = append(changes, after[i].Name+" ("+before[i].Type.String()+" to "+after[i].Type.String()+")")
		}
	}
	if changes == nil {
		return nil
	}
	return refuse(0, "The following columns have types incompatible with the existing columns in their respective positions: %s",
		strings.Join(changes, ", "))
}

// mayBecome is the metastore's rule for a change of type, which is narrower than that for a call's arguments.
func mayBecome(from, to types.Type) bool {
	switch {
	case from.IsNested() || to.IsNested():
		return from.Equal(to)
	case from.Kind == to.Kind || from.Kind == types.KindVoid:
		return true
	case to.IsText():
		return from.IsText() || from.IsNumeric() || from.IsTemporal()
	case from.IsText():
		return to.Kind == types.KindDouble
	default:
		return from.IsNumeric() && to.IsNumeric() && from.Kind < to.Kind
	}
}

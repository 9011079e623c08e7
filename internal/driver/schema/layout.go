package schema

import (
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/hiveql"
)

// maxBuckets is the most buckets of a table. Beyond it, the numbers outgrow the six digits of Hive's
// file names, and a single insert would write more files than hive.exec.max.created.files allows.
const maxBuckets = 100_000

// distinctColumns returns the names of columns that must each exist and be named once.
func distinctColumns(columns []catalog.Column, idents []hiveql.Ident) ([]string, error) {
	names := hiveql.Names(idents)
	for i, ident := range idents {
		if _, err := Find(columns, ident); err != nil {
			return nil, err
		}
		if slices.Contains(names[:i], ident.Name) {
			return nil, refuse(codeDuplicateColumn, "Duplicate column name: %s", ident.Name).At(ident.Position())
		}
	}
	return names, nil
}

// Buckets returns what CLUSTERED BY says of a table with the given columns.
func Buckets(columns []catalog.Column, clause *hiveql.Buckets) (catalog.Buckets, error) {
	buckets := catalog.Buckets{Count: clause.Count}
	if err := checkBucketCount(clause); err != nil {
		return buckets, err
	}
	var sorted []hiveql.Ident
	for _, column := range clause.SortedBy {
		sorted = append(sorted, column.Ident)
		buckets.SortedBy = append(buckets.SortedBy, catalog.SortColumn{Name: column.Name, Descending: column.Descending})
	}
	_, err := distinctColumns(columns, sorted)
	if err == nil {
		buckets.Columns, err = distinctColumns(columns, clause.Columns)
	}
	return buckets, err
}

func checkBucketCount(clause *hiveql.Buckets) error {
	if clause.Count <= 0 || clause.Count > maxBuckets {
		return refuse(codeBucketCount, "Bucket number should be bigger than zero, and at most %d", maxBuckets).At(clause.Position())
	}
	return nil
}

// SetBuckets does CLUSTERED BY, INTO n BUCKETS or NOT CLUSTERED.
func SetBuckets(storage *catalog.Storage, clause *hiveql.Buckets) (err error) {
	switch {
	case len(clause.Columns) > 0:
		storage.Buckets, err = Buckets(storage.Columns, clause)
	case clause.Count == 0:
		storage.Buckets = catalog.Buckets{}
	case storage.Buckets.Count == 0:
		err = refuse(codeNotBucketed, "Table is not bucketized").At(clause.Position())
	default:
		storage.Buckets.Count, err = clause.Count, checkBucketCount(clause)
	}
	return err
}

// BucketColumns returns the names in CLUSTERED BY and SORTED BY.
func BucketColumns(buckets catalog.Buckets) []string {
	names := slices.Clone(buckets.Columns)
	for _, column := range buckets.SortedBy {
		names = append(names, column.Name)
	}
	return names
}

// CheckBuckets refuses a storage whose buckets name a column that it has lost.
func CheckBuckets(storage *catalog.Storage) error {
	for _, name := range BucketColumns(storage.Buckets) {
		if Index(storage.Columns, name) < 0 {
			return refuse(codeInvalidColumn, "Invalid column reference '%s': the buckets are defined on it", name).
				WithHint("first use ALTER TABLE ... NOT CLUSTERED, or CLUSTERED BY other columns")
		}
	}
	return nil
}

// Skew returns what SKEWED BY says of a table with the given columns, or nil for no clause.
func Skew(columns []catalog.Column, clause *hiveql.Skew) (*catalog.Skew, error) {
	if clause == nil {
		return nil, nil
	}
	names := hiveql.Names(clause.Columns)
	for i, column := range clause.Columns {
		if Index(columns, column.Name) < 0 {
			return nil, refuse(codeInvalidSkew, "Invalid skewed column name: %s", column.Name).At(column.Position()).Suggest(column.Name, Names(columns))
		}
		if slices.Contains(names[:i], column.Name) {
			return nil, refuse(codeDuplicateSkew, "Duplicate skewed column name: %s", column.Name).At(column.Position())
		}
	}
	for _, values := range clause.Values {
		if len(values) != len(names) {
			return nil, refuse(codeSkewMismatch, "The number of skewed column names and the number of skewed column values are different: %d : %d",
				len(names), len(values)).At(clause.Position())
		}
	}
	return &catalog.Skew{Columns: names, Values: clause.Values, Directories: clause.Directories}, nil
}

// CheckNotSkewed refuses to change a column that SKEWED BY names.
func CheckNotSkewed(skew *catalog.Skew, column hiveql.Ident) error {
	if skew != nil && slices.Contains(skew.Columns, column.Name) {
		return refuse(codeSkewedColumn, "%s is a skewed column, which cannot be renamed or given another type", column.Name).
			At(column.Position()).WithHint("first use ALTER TABLE ... NOT SKEWED")
	}
	return nil
}

package schema

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/serde/formats"
)

// Spark keeps a copy of a table's definition in its properties. For a table made with USING, it believes only that.
const (
	sparkProvider = "spark.sql.sources.provider"
	sparkSchema   = "spark.sql.sources.schema"
	sparkPath     = "path" // a property of the SerDe, in any letter case
	// sparkPartChars is the longest value that Spark gives one property, since a metastore's column may hold no more.
	sparkPartChars = 4000
)

// IsSparkSource reports whether Spark made a table with USING, and so reads and writes it by its own rules.
func IsSparkSource(table *catalog.Table) bool {
	provider := table.Properties[sparkProvider]
	return provider != "" && !strings.EqualFold(provider, "hive")
}

// onlySparkReads reports whether a table's format and columns, and perhaps its location, are Spark's stand-ins,
// as with USING csv.
func onlySparkReads(table *catalog.Table) bool {
	return IsSparkSource(table) && !slices.Contains([]string{"PARQUET", "ORC", "AVRO"}, formats.Container(table.Storage.Format.InputFormat))
}

// CheckNotSparksAlone refuses to read or write a table whose rows are not where, or as, the catalog says.
func CheckNotSparksAlone(table *catalog.Table) error {
	if !onlySparkReads(table) {
		return nil
	}
	return refuse(0, "only Spark can read and write %s, which it made with USING %s", table.Name, table.Properties[sparkProvider]).
		WithHint("run the statement in Spark, or make the table there with USING parquet")
}

// ForgetSparkBuckets has Spark stop trusting the buckets of a table that it made with USING, and reports whether it did
// trust them. It takes the last number in a file's name for the bucket, by a hash of its own.
func ForgetSparkBuckets(table *catalog.Table) bool {
	if !IsSparkSource(table) || table.Properties[sparkSchema+".numBuckets"] == "" {
		return false
	}
	table.Properties = withoutSparkBuckets(table.Properties)
	return true
}

func withoutSparkBuckets(properties map[string]string) map[string]string {
	return withoutKeys(properties, sparkSchema+".numBucket", sparkSchema+".bucketCol.", sparkSchema+".numSortCols", sparkSchema+".sortCol.")
}

// WithoutSparkQuery returns a view's properties without what Spark noted of its query: the columns, the database and the settings.
func WithoutSparkQuery(properties map[string]string) map[string]string {
	return withoutKeys(properties, sparkSchema, "view.query.out.", "view.catalogAndNamespace.", "view.sqlConfig.", "view.referredTemp", "view.schemaMode")
}

// SparkPath returns the folder in which Spark looks for the files of a table made with USING, or "".
func SparkPath(table *catalog.Table) string {
	properties := table.Storage.Format.Properties
	for _, key := range slices.Sorted(maps.Keys(properties)) {
		if strings.EqualFold(key, sparkPath) && IsSparkSource(table) {
			return properties[key]
		}
	}
	return ""
}

// setSparkPath leaves a table with that one path, or with none if it is empty.
func setSparkPath(table *catalog.Table, path string) {
	properties := Merged(table.Storage.Format.Properties)
	maps.DeleteFunc(properties, func(key, _ string) bool { return strings.EqualFold(key, sparkPath) })
	if path != "" {
		properties[sparkPath] = path
	}
	table.Storage.Format.Properties = properties
}

// ForgetSparkPath takes the path of model from a table that was given its format.
func ForgetSparkPath(model, table *catalog.Table) {
	if IsSparkSource(model) {
		setSparkPath(table, "")
	}
}

// FollowInSpark brings Spark's copy of a table's definition in step with the table, which was as before. pathOf
// spells a location for Spark.
func FollowInSpark(before, table *catalog.Table, pathOf func(catalog.Location) string) error {
	switch {
	case table.Kind == catalog.View:
		return nil
	case IsSparkSource(table) && before.Properties[sparkProvider] == table.Properties[sparkProvider] &&
		formats.Container(before.Storage.Format.InputFormat) != formats.Container(table.Storage.Format.InputFormat):
		// Spark's reader would not fit the new format, so it is to take the table for one of Hive's.
		table.Properties = withoutKeys(table.Properties, "spark.sql.sources.", "spark.sql.partitionProvider")
		setSparkPath(table, "")
		return nil
	case onlySparkReads(table):
		return followStandIn(before, table, pathOf)
	case IsSparkSource(table):
		setSparkPath(table, pathOf(table.Storage.Location))
	}
	if text, changed := sparkSchemaOf(AllColumns(table), sparkSchemaText(table.Properties)); changed {
		setSparkSchema(table, text)
	}
	return nil
}

func followStandIn(before, table *catalog.Table, pathOf func(catalog.Location) string) error {
	path := SparkPath(table)
	if onlySparkReads(before) {
		sameColumn := func(a, b catalog.Column) bool { return a.Name == b.Name && a.Type.Equal(b.Type) }
		if sparkSchemaText(before.Properties) == sparkSchemaText(table.Properties) && !slices.EqualFunc(AllColumns(before), AllColumns(table), sameColumn) {
			return refuse(0, "only Spark knows the columns of %s, which it made with USING %s", table.Name, table.Properties[sparkProvider]).
				WithHint("change them from Spark")
		}
		from, to := before.Storage.Location, table.Storage.Location
		if renamed := before.FullName() != table.FullName(); renamed && SparkPath(before) == pathOf(from) || !renamed && from != to && path == SparkPath(before) {
			path = pathOf(to)
		}
	}
	setSparkPath(table, path)
	return nil
}

func withoutKeys(properties map[string]string, prefixes ...string) map[string]string {
	rest := Merged(properties)
	maps.DeleteFunc(rest, func(key, _ string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
	})
	return rest
}

// sparkSchemaText returns the JSON of Spark's schema, which is in one property or in numbered parts, or "".
func sparkSchemaText(properties map[string]string) string {
	var parts strings.Builder
	count, _ := strconv.Atoi(properties[sparkSchema+".numParts"])
	for i := range min(count, len(properties)) {
		parts.WriteString(properties[sparkSchema+".part."+strconv.Itoa(i)])
	}
	return cmp.Or(properties[sparkSchema], parts.String())
}

func setSparkSchema(table *catalog.Table, text string) {
	parts := slices.Collect(slices.Chunk([]rune(text), sparkPartChars))
	properties := withoutKeys(table.Properties, sparkSchema+".part.", sparkSchema+".numParts")
	if _, whole := properties[sparkSchema]; whole && len(parts) == 1 {
		properties[sparkSchema] = text
	} else {
		delete(properties, sparkSchema)
		properties[sparkSchema+".numParts"] = strconv.Itoa(len(parts))
		for i, part := range parts {
			properties[sparkSchema+".part."+strconv.Itoa(i)] = string(part)
		}
	}
	for key, column := range properties {
		ofBuckets := strings.HasPrefix(key, sparkSchema+".bucketCol.") || strings.HasPrefix(key, sparkSchema+".sortCol.")
		if ofBuckets && Index(table.Storage.Columns, strings.ToLower(column)) < 0 {
			properties = withoutSparkBuckets(properties)
			break
		}
	}
	table.Properties = properties
}

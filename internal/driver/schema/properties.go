package schema

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"hivelite/internal/catalog"
	"hivelite/internal/conf"
	"hivelite/internal/diag"
	"hivelite/internal/hiveql"
)

// The properties of tables and partitions that the driver keeps or acts on.
const (
	Comment          = "comment"
	External         = "EXTERNAL"
	LastDDLTime      = "transient_lastDdlTime"
	BucketingVersion = "bucketing_version"
	NumRows          = "numRows"
	NumFiles         = "numFiles"
	TotalSize        = "totalSize"
	NumPartitions    = "numPartitions"
	Discover         = "discover.partitions"
	Immutable        = "immutable"
)

const codeNoSuchProperty = 10215

// Merged returns a new map with the entries of all, the later winning.
func Merged(all ...map[string]string) map[string]string {
	merged := map[string]string{}
	for _, properties := range all {
		maps.Copy(merged, properties)
	}
	return merged
}

// IsTrue reports whether a property is "true" in any letter case.
func IsTrue(properties map[string]string, key string) bool {
	return strings.EqualFold(properties[key], "true")
}

// Touched returns properties with the time of the last change set to now.
func Touched(properties map[string]string, now time.Time) map[string]string {
	return Merged(properties, map[string]string{LastDDLTime: strconv.FormatInt(now.Unix(), 10)})
}

// Without returns properties without the keys of an UNSET.
func Without(properties map[string]string, action *hiveql.UnsetProperties) (map[string]string, error) {
	rest := Merged(properties)
	for _, key := range action.Keys {
		if _, ok := properties[key]; !ok && !action.IfExists {
			return nil, refuse(codeNoSuchProperty, "The property %s does not exist", key).
				WithHint("UNSET ... IF EXISTS passes over missing properties").Suggest(key, slices.Sorted(maps.Keys(properties)))
		}
		delete(rest, key)
	}
	return rest, nil
}

// SetProperties adds properties to a table, and makes it external or managed if they say so. "external"
// in any letter case protects the data, but only "EXTERNAL" gives the protection up.
func SetProperties(table *catalog.Table, properties map[string]string) error {
	if version, ok := properties[BucketingVersion]; ok && version != "1" && version != "2" {
		return refuse(0, "%s must be 1 or 2, not '%s'", BucketingVersion, version)
	}
	table.Properties = Merged(table.Properties, properties)
	if table.Kind == catalog.View {
		return nil
	}
	if value, ok := properties[External]; ok {
		if !strings.EqualFold(value, "true") && !strings.EqualFold(value, "false") {
			return refuse(0, "%s must be TRUE or FALSE, not '%s'", External, value)
		}
		table.Kind = catalog.Managed
		maps.DeleteFunc(table.Properties, func(key, _ string) bool { return key != External && strings.EqualFold(key, External) })
	}
	for key := range properties {
		if strings.EqualFold(key, External) && IsTrue(properties, key) {
			table.Kind, table.Properties[External] = catalog.External, "TRUE"
		}
	}
	return nil
}

// DefaultProperties returns those that the settings give to every new table.
func DefaultProperties(settings *conf.Conf) map[string]string {
	properties := map[string]string{}
	for entry := range strings.SplitSeq(settings.Text(conf.DefaultProperties), ",") {
		if key, value, ok := strings.Cut(entry, "="); ok {
			properties[key] = value
		}
	}
	return properties
}

// LikeProperties returns those of a table's properties that CREATE TABLE LIKE copies: the ones that say
// how its files are read and written, and the ones that the settings list.
func LikeProperties(settings *conf.Conf, properties map[string]string) map[string]string {
	listed := strings.Split(settings.Text(conf.LikeProperties), ",")
	prefixes := []string{"serialization.", "orc.", "parquet.", "avro.", "input.regex", "timestamp.formats", BucketingVersion,
		"field.delim", "line.delim", "escape.delim", "colelction.delim", "collection.delim", "mapkey.delim",
		"separatorChar", "quoteChar", "escapeChar"}
	copied := Merged(properties)
	maps.DeleteFunc(copied, func(key, _ string) bool {
		return !slices.Contains(listed, key) &&
			!slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
	})
	return copied
}

// at gives an error the position of a clause.
func at(err error, clause hiveql.Node) error {
	return diag.From(err, diag.Semantic).At(clause.Position())
}

// UnknownRows stands for a count of rows that is not known.
const UnknownRows = -1

// Rows returns the count of rows that properties record, or UnknownRows.
func Rows(properties map[string]string) int64 {
	if rows, err := strconv.ParseInt(properties[NumRows], 10, 64); err == nil && rows >= 0 {
		return rows
	}
	return UnknownRows
}

// WithRows returns properties with a count of rows, or without one for UnknownRows.
func WithRows(properties map[string]string, rows int64) map[string]string {
	properties = Merged(properties, map[string]string{NumRows: strconv.FormatInt(rows, 10)})
	if rows == UnknownRows {
		delete(properties, NumRows)
	}
	return properties
}

// WithMoreRows returns properties with their count of rows raised. Either count may be UnknownRows.
func WithMoreRows(properties map[string]string, more int64) map[string]string {
	if rows := Rows(properties); rows != UnknownRows && more != UnknownRows {
		return WithRows(properties, rows+more)
	}
	return WithRows(properties, UnknownRows)
}

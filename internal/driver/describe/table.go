package describe

import (
	"fmt"
	"strconv"
	"time"

	"hivelite/internal/catalog"
	"hivelite/internal/driver/schema"
	"hivelite/internal/serde/formats"
)

// Subject is a table, or one of its partitions.
type Subject struct {
	Table     *catalog.Table
	Partition *catalog.Partition // or nil
	// Location is the folder as a script would have to write it.
	Location string
	// Statistics are shown among the properties.
	Statistics map[string]string
}

func (s Subject) storage() *catalog.Storage {
	if s.Partition != nil && s.Table.Kind != catalog.View {
		return &s.Partition.Storage
	}
	return &s.Table.Storage
}

func (s Subject) properties() map[string]string {
	if s.Partition != nil {
		return schema.Merged(s.Partition.Properties, s.Statistics)
	}
	return schema.Merged(s.Table.Properties, s.Statistics)
}

// Style says how a DESCRIBE is laid out.
type Style struct {
	Extended, Formatted bool
	Padded              bool
	// KeysApart lists the partition keys under a heading of their own.
	KeysApart bool
}

// fromSerDe is Hive's comment on a column that a SerDe gave it.
const fromSerDe = "from deserializer"

// Table describes a table or a partition.
func Table(subject Subject, style Style) *Sheet {
	sheet, keys := newSheet(style.Padded), subject.Table.PartitionKeys
	if style.Formatted {
		sheet.columnHeader()
	}
	hasOwnColumns := serDeGivesColumns(subject.storage().Format.SerDe)
	for _, column := range subject.storage().Columns {
		if hasOwnColumns && column.Comment == "" {
			column.Comment = fromSerDe
		}
		sheet.columns(column)
	}
	if !style.Formatted {
		sheet.columns(keys...)
	}
	if len(keys) > 0 && style.KeysApart {
		sheet.heading("Partition Information")
		sheet.columnHeader()
		sheet.columns(keys...)
	}
	switch {
	case style.Formatted:
		sheet.details(subject)
		sheet.storage(subject)
		sheet.view(subject.Table)
		sheet.constraints(subject.Table)
	case style.Extended && subject.Partition != nil:
		sheet.line()
		sheet.line("Detailed Partition Information", partitionRecord(subject), "")
	case style.Extended:
		sheet.line()
		sheet.line("Detailed Table Information", tableRecord(subject), "")
	}
	return sheet
}

// serDeGivesColumns reports whether Hive asks a SerDe for the columns, which loses their comments.
func serDeGivesColumns(class string) bool {
	switch class {
	case formats.OpenCSVSerDe, formats.ContribRegexSerDe, formats.MultiDelimitSerDe, formats.ContribMultiDelimit,
		formats.JSONSerDe, formats.HCatalogJSONSerDe, formats.OpenXJSONSerDe:
		return true
	default:
		return false
	}
}

func (s *Sheet) columnHeader() {
	s.fields(append([]string{"# " + s.pad(s.Headings[0])}, s.Headings[1:]...)...)
	s.line()
}

func (s *Sheet) columns(columns ...catalog.Column) {
	for _, column := range columns {
		s.wrapped(column.Name, column.Type.String(), column.Comment)
	}
}

// KindName returns the metastore's word for a kind of table.
func KindName(kind catalog.TableKind) string {
	return [...]string{catalog.Managed: "MANAGED_TABLE", catalog.External: "EXTERNAL_TABLE", catalog.View: "VIRTUAL_VIEW"}[kind]
}

func javaDate(t time.Time) string { return t.Local().Format("Mon Jan 02 15:04:05 MST 2006") }

func (s *Sheet) details(subject Subject) {
	table := subject.Table
	if partition := subject.Partition; partition != nil {
		s.heading("Detailed Partition Information")
		s.fields("Partition Value:", javaList(partition.Values))
		s.fields("Database:", table.Database)
		s.fields("Table:", table.Name)
		s.fields("CreateTime:", javaDate(partition.Created))
		s.fields("LastAccessTime:", "UNKNOWN")
		s.fields("Location:", orNull(subject.Location))
		s.properties("Partition Parameters:", subject.properties())
		return
	}
	s.heading("Detailed Table Information")
	s.fields("Database:", table.Database)
	s.fields("Owner:", table.Owner)
	s.fields("CreateTime:", javaDate(table.Created))
	s.fields("LastAccessTime:", "UNKNOWN")
	s.fields("Retention:", "0")
	if table.Kind != catalog.View {
		s.fields("Location:", subject.Location)
	}
	s.fields("Table Type:", KindName(table.Kind))
	s.properties("Table Parameters:", subject.properties())
}

func bucketCount(buckets catalog.Buckets) int {
	if buckets.Count == 0 {
		return -1
	}
	return buckets.Count
}

func sortOrder(buckets catalog.Buckets) string {
	return javaList(each(buckets.SortedBy, func(column catalog.SortColumn) string {
		if column.Descending {
			return fmt.Sprintf("Order(col:%s, order:0)", column.Name)
		}
		return fmt.Sprintf("Order(col:%s, order:1)", column.Name)
	}))
}

func (s *Sheet) storage(subject Subject) {
	storage := subject.storage()
	s.heading("Storage Information")
	s.fields("SerDe Library:", orNull(storage.Format.SerDe))
	s.fields("InputFormat:", orNull(storage.Format.InputFormat))
	s.fields("OutputFormat:", orNull(storage.Format.OutputFormat))
	s.fields("Compressed:", "No")
	s.fields("Num Buckets:", strconv.Itoa(bucketCount(storage.Buckets)))
	s.fields("Bucket Columns:", javaList(storage.Buckets.Columns))
	s.fields("Sort Columns:", sortOrder(storage.Buckets))
	if skew := subject.Table.Skew; skew != nil {
		if skew.Directories {
			s.fields("Stored As SubDirectories:", "Yes")
		}
		s.fields("Skewed Columns:", javaList(skew.Columns))
		s.fields("Skewed Values:", javaList(each(skew.Values, javaList)))
	}
	s.properties("Storage Desc Params:", storage.Format.Properties)
}

func (s *Sheet) view(table *catalog.Table) {
	if table.Kind == catalog.View {
		s.heading("View Information")
		s.wrapped("View Original Text:", table.ViewText)
	}
}

func (s *Sheet) constraints(table *catalog.Table) {
	if len(table.Constraints) == 0 {
		return
	}
	s.heading("Constraints")
	for _, section := range []struct {
		kind  catalog.ConstraintKind
		title string
	}{
		{catalog.PrimaryKey, "Primary Key"}, {catalog.ForeignKey, "Foreign Keys"}, {catalog.Unique, "Unique Constraints"},
		{catalog.NotNull, "Not Null Constraints"}, {catalog.Default, "Default Constraints"}, {catalog.Check, "Check Constraints"},
	} {
		first := true
		for _, constraint := range table.Constraints {
			if constraint.Kind != section.kind {
				continue
			}
			if first {
				s.heading(section.title)
				s.fields("Table:", table.FullName())
				first = false
			}
			s.constraint(constraint)
		}
	}
}

func (s *Sheet) constraint(constraint catalog.Constraint) {
	s.fields("Constraint Name:", constraint.Name)
	for i, column := range constraint.Columns {
		if constraint.Kind == catalog.ForeignKey {
			s.fields("Parent Column Name:"+constraint.Parent+"."+constraint.ParentColumns[i], "Column Name:"+column, fmt.Sprint("Key Sequence:", i+1))
		} else {
			s.fields("Column Names:", column)
		}
	}
	if constraint.Expression != "" {
		s.wrapped("Value:", constraint.Expression)
	}
}

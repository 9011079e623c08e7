package describe

import (
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
	"hivelite/internal/driver/schema"
	"hivelite/internal/hiveql"
	"hivelite/internal/types"
)

// Field returns what a path of a column and the fields within it leads to.
func Field(columns []catalog.Column, path []hiveql.Ident) (catalog.Column, error) {
	i, err := schema.Find(columns, path[0])
	if err != nil {
		return catalog.Column{}, err
	}
	field := columns[i]
	for _, step := range path[1:] {
		parts := partsOf(field.Type)
		if i, err = schema.Find(parts, step); err != nil {
			return field, diag.From(err, diag.Semantic).WithHint("%s is %s", field.Name, field.Type)
		}
		field = parts[i]
	}
	return field, nil
}

// partsOf returns the parts of a type, under the names that DESCRIBE knows them by.
func partsOf(t types.Type) []catalog.Column {
	parts := schema.ColumnsOfFields(t.Fields)
	switch t.Kind {
	case types.KindArray:
		parts[0].Name = "$elem$"
	case types.KindMap:
		parts[0].Name, parts[1].Name = "$key$", "$value$"
	}
	return parts
}

// Column describes a column or a field: a struct by its own fields, anything else as itself.
func Column(field catalog.Column, padded bool) *Sheet {
	sheet, listed := newSheet(padded), []catalog.Column{field}
	if field.Type.Kind == types.KindStruct {
		listed = partsOf(field.Type)
	}
	for _, column := range listed {
		sheet.fields(column.Name, column.Type.String(), fromSerDe)
	}
	return sheet
}

// ColumnStatistics describes a column with its statistics, in the order of schema.ColumnStatistics.
func ColumnStatistics(column catalog.Column, statistics []string, padded bool) *Sheet {
	names := strings.Fields("col_name data_type min max num_nulls distinct_count avg_col_len max_col_len num_trues num_falses comment")
	sheet := &Sheet{Headings: names, padded: padded}
	sheet.columnHeader()
	cells := make([]string, len(names))
	cells[0], cells[1], cells[len(cells)-1] = column.Name, column.Type.String(), fromSerDe
	copy(cells[2:len(cells)-1], statistics)
	sheet.fields(cells...)
	return sheet
}

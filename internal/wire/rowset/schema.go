// Package rowset converts between batches and the column-based row sets of the HiveServer2 protocol.
//
// Booleans, integers, floating-point numbers and binary values travel as themselves. All else is
// text, with arrays, maps and structs in Hive's JSON. NULLs are a bit set, from the lowest bit of
// the first byte.
package rowset

import (
	"errors"

	"github.com/beltran/gohive/hiveserver"

	"hivelite/internal/types"
)

// The keys of a type's parameters.
const (
	precisionKey = "precision"
	scaleKey     = "scale"
	lengthKey    = "characterMaximumLength"
)

var typeIDs = [...]hiveserver.TTypeId{
	types.KindVoid:      hiveserver.TTypeId_NULL_TYPE,
	types.KindBoolean:   hiveserver.TTypeId_BOOLEAN_TYPE,
	types.KindTinyInt:   hiveserver.TTypeId_TINYINT_TYPE,
	types.KindSmallInt:  hiveserver.TTypeId_SMALLINT_TYPE,
	types.KindInt:       hiveserver.TTypeId_INT_TYPE,
	types.KindBigInt:    hiveserver.TTypeId_BIGINT_TYPE,
	types.KindDecimal:   hiveserver.TTypeId_DECIMAL_TYPE,
	types.KindFloat:     hiveserver.TTypeId_FLOAT_TYPE,
	types.KindDouble:    hiveserver.TTypeId_DOUBLE_TYPE,
	types.KindString:    hiveserver.TTypeId_STRING_TYPE,
	types.KindVarchar:   hiveserver.TTypeId_VARCHAR_TYPE,
	types.KindChar:      hiveserver.TTypeId_CHAR_TYPE,
	types.KindBinary:    hiveserver.TTypeId_BINARY_TYPE,
	types.KindDate:      hiveserver.TTypeId_DATE_TYPE,
	types.KindTimestamp: hiveserver.TTypeId_TIMESTAMP_TYPE,
	types.KindYearMonth: hiveserver.TTypeId_INTERVAL_YEAR_MONTH_TYPE,
	types.KindDayTime:   hiveserver.TTypeId_INTERVAL_DAY_TIME_TYPE,
	types.KindArray:     hiveserver.TTypeId_ARRAY_TYPE,
	types.KindMap:       hiveserver.TTypeId_MAP_TYPE,
	types.KindStruct:    hiveserver.TTypeId_STRUCT_TYPE,
}

// Schema describes columns to a client. As from Hive, a nested type is only its kind.
func Schema(columns []types.Field) *hiveserver.TTableSchema {
	schema := &hiveserver.TTableSchema{}
	for c, column := range columns {
		entry := &hiveserver.TPrimitiveTypeEntry{Type: typeIDs[column.Type.Kind]}
		switch t := column.Type; t.Kind {
		case types.KindDecimal:
			entry.TypeQualifiers = qualifiers(map[string]int{precisionKey: t.Precision, scaleKey: t.Scale})
		case types.KindVarchar, types.KindChar:
			entry.TypeQualifiers = qualifiers(map[string]int{lengthKey: t.Length})
		}
		schema.Columns = append(schema.Columns, &hiveserver.TColumnDesc{
			ColumnName: column.Name,
			TypeDesc:   &hiveserver.TTypeDesc{Types: []*hiveserver.TTypeEntry{{PrimitiveEntry: entry}}},
			Position:   int32(c + 1),
		})
	}
	return schema
}

func qualifiers(values map[string]int) *hiveserver.TTypeQualifiers {
	q := &hiveserver.TTypeQualifiers{Qualifiers: map[string]*hiveserver.TTypeQualifierValue{}}
	for key, value := range values {
		q.Qualifiers[key] = &hiveserver.TTypeQualifierValue{I32Value: new(int32(value))}
	}
	return q
}

// Columns returns the columns that a server describes. One whose type the protocol does not give in
// full, or whose text servers spell in different ways, is a string.
func Columns(schema *hiveserver.TTableSchema) ([]types.Field, error) {
	if schema == nil {
		return nil, nil
	}
	var columns []types.Field
	for _, column := range schema.Columns {
		if len(column.TypeDesc.Types) == 0 {
			return nil, errors.New("the server describes a column without a type")
		}
		columns = append(columns, types.Field{Name: column.ColumnName, Type: typeOf(column.TypeDesc.Types[0].PrimitiveEntry)})
	}
	return columns, nil
}

func typeOf(entry *hiveserver.TPrimitiveTypeEntry) types.Type {
	if entry == nil {
		return types.String
	}
	if entry.Type == hiveserver.TTypeId_DECIMAL_TYPE && entry.TypeQualifiers != nil {
		precision, scale := entry.TypeQualifiers.Qualifiers[precisionKey], entry.TypeQualifiers.Qualifiers[scaleKey]
		if precision != nil && scale != nil {
			if p, s := int(precision.GetI32Value()), int(scale.GetI32Value()); s >= 0 && max(s, 1) <= p && p <= types.MaxPrecision {
				return types.Decimal(p, s)
			}
		}
	}
	for _, t := range [...]types.Type{
		types.Boolean, types.TinyInt, types.SmallInt, types.Int, types.BigInt, types.Float, types.Double, types.Binary,
	} {
		if typeIDs[t.Kind] == entry.Type {
			return t
		}
	}
	return types.String
}

// Package types describes Hive's data types and how each one is held in memory.
package types

import (
	"fmt"
	"slices"
	"strings"
)

// Kind is a type without its parameters. The numeric kinds are in widening order.
type Kind uint8

// The kinds of Hive's types. KindVoid is the type of a bare NULL.
const (
	KindVoid Kind = iota
	KindBoolean
	KindTinyInt
	KindSmallInt
	KindInt
	KindBigInt
	KindDecimal
	KindFloat
	KindDouble
	KindString
	KindVarchar
	KindChar
	KindBinary
	KindDate
	KindTimestamp
	KindYearMonth
	KindDayTime
	KindArray
	KindMap
	KindStruct
)

var kindNames = [...]string{
	"void", "boolean", "tinyint", "smallint", "int", "bigint", "decimal", "float", "double",
	"string", "varchar", "char", "binary", "date", "timestamp",
	"interval_year_month", "interval_day_time", "array", "map", "struct",
}

func (k Kind) String() string { return kindNames[k] }

// Limits on type parameters.
const (
	MaxPrecision     = 38
	MaxCharLength    = 255
	MaxVarcharLength = 65535
	// MaxShortPrecision is the most digits of a decimal that is held in an int64.
	MaxShortPrecision = 18
)

// Type is one of Hive's types. Values of it are never modified, so they may share Fields.
type Type struct {
	Kind      Kind
	Precision int     // digits of a decimal
	Scale     int     // of which after the point
	Length    int     // characters of a char or varchar
	Fields    []Field // a struct's fields, an array's element, or a map's key and value
}

// Field is a named part of a struct or a row.
type Field struct {
	Name string
	Type Type
}

// The types that have no parameters.
var (
	Void      = Type{Kind: KindVoid}
	Boolean   = Type{Kind: KindBoolean}
	TinyInt   = Type{Kind: KindTinyInt}
	SmallInt  = Type{Kind: KindSmallInt}
	Int       = Type{Kind: KindInt}
	BigInt    = Type{Kind: KindBigInt}
	Float     = Type{Kind: KindFloat}
	Double    = Type{Kind: KindDouble}
	String    = Type{Kind: KindString}
	Binary    = Type{Kind: KindBinary}
	Date      = Type{Kind: KindDate}
	Timestamp = Type{Kind: KindTimestamp}
	YearMonth = Type{Kind: KindYearMonth}
	DayTime   = Type{Kind: KindDayTime}
)

// Decimal returns decimal(precision,scale).
func Decimal(precision, scale int) Type {
	return Type{Kind: KindDecimal, Precision: precision, Scale: scale}
}

// Varchar returns varchar(length).
func Varchar(length int) Type { return Type{Kind: KindVarchar, Length: length} }

// Char returns char(length).
func Char(length int) Type { return Type{Kind: KindChar, Length: length} }

// Array returns array<elem>.
func Array(elem Type) Type { return Type{Kind: KindArray, Fields: []Field{{Type: elem}}} }

// Map returns map<key,value>.
func Map(key, value Type) Type {
	return Type{Kind: KindMap, Fields: []Field{{Type: key}, {Type: value}}}
}

// Struct returns struct<fields>.
func Struct(fields ...Field) Type { return Type{Kind: KindStruct, Fields: fields} }

// Elem is the type of an array's elements or a map's values.
func (t Type) Elem() Type { return t.Fields[len(t.Fields)-1].Type }

// Key is the type of a map's keys.
func (t Type) Key() Type { return t.Fields[0].Type }

// IsInteger reports whether t is one of tinyint to bigint.
func (t Type) IsInteger() bool { return t.Kind >= KindTinyInt && t.Kind <= KindBigInt }

// IsFloating reports whether t is float or double.
func (t Type) IsFloating() bool { return t.Kind == KindFloat || t.Kind == KindDouble }

// IsNumeric reports whether t is an integer, decimal or floating-point type.
func (t Type) IsNumeric() bool { return t.Kind >= KindTinyInt && t.Kind <= KindDouble }

// IsText reports whether t is string, varchar or char.
func (t Type) IsText() bool { return t.Kind >= KindString && t.Kind <= KindChar }

// IsTemporal reports whether t is date or timestamp.
func (t Type) IsTemporal() bool { return t.Kind == KindDate || t.Kind == KindTimestamp }

// IsInterval reports whether t is one of the two interval types.
func (t Type) IsInterval() bool { return t.Kind == KindYearMonth || t.Kind == KindDayTime }

// IsNested reports whether t is an array, map or struct.
func (t Type) IsNested() bool { return t.Kind >= KindArray }

// Equal reports whether two types are the same. Field names match in any letter case.
func (t Type) Equal(u Type) bool {
	return t.Kind == u.Kind && t.Precision == u.Precision && t.Scale == u.Scale && t.Length == u.Length &&
		slices.EqualFunc(t.Fields, u.Fields, func(a, b Field) bool {
			return strings.EqualFold(a.Name, b.Name) && a.Type.Equal(b.Type)
		})
}

// String spells the type as DESCRIBE does.
func (t Type) String() string {
	switch t.Kind {
	case KindDecimal:
		return fmt.Sprintf("decimal(%d,%d)", t.Precision, t.Scale)
	case KindVarchar, KindChar:
		return fmt.Sprintf("%s(%d)", t.Kind, t.Length)
	case KindArray, KindMap, KindStruct:
		parts := make([]string, len(t.Fields))
		for i, f := range t.Fields {
			parts[i] = f.Type.String()
			if t.Kind == KindStruct {
				parts[i] = f.Name + ":" + parts[i]
			}
		}
		return t.Kind.String() + "<" + strings.Join(parts, ",") + ">"
	default:
		return t.Kind.String()
	}
}

package avro

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"hivelite/internal/diag"
	"hivelite/internal/serde"
	"hivelite/internal/types"
)

// unit returns how many of a timestamp's units make a second, or 0 if n is not one, and whether it
// counts on a clock with no zone.
func (n *node) unit() (perSecond int64, local bool) {
	name, local := strings.CutPrefix(n.logicalType(), "local-")
	return map[string]int64{"timestamp-millis": 1e3, "timestamp-micros": 1e6, "timestamp-nanos": 1e9}[name], local
}

func (n *node) logicalType() string { return strings.ToLower(n.json.Get("logicalType").Str) }

// meansMore reports whether n has a logical type that schemaWriter never spells.
func (n *node) meansMore() bool {
	return !slices.Contains([]string{"", "char", "varchar", "date", "timestamp-millis"}, n.logicalType()) &&
		(n.logicalType() != "decimal" || n.kind != bytesKind)
}

// hiveType returns the type that holds n's values. The logical types that Hive 2 does not know
// count only where the declared type asks for them.
func (n *node) hiveType(declared types.Type) (types.Type, error) {
	n = n.value()
	logical, length := n.logicalType(), int(n.json.Get("maxLength").Int())
	perSecond, _ := n.unit()
	switch {
	case n.kind >= arrayKind:
		return n.nestedType()
	case logical == "decimal" && declared.Kind != types.KindBinary && (n.kind == bytesKind || n.kind == fixedKind && declared.IsNumeric()):
		precision, scale := int(n.json.Get("precision").Int()), int(n.json.Get("scale").Int())
		if precision < 1 || precision > types.MaxPrecision || scale < 0 || scale > precision {
			return types.Void, diag.Errorf(diag.Unsupported, "the Avro schema has decimal(%d,%d), which Hive does not", precision, scale)
		}
		return types.Decimal(precision, scale), nil
	case n.kind == intKind && (logical == "date" && !declared.IsNumeric() || declared.Kind == types.KindDate):
		return types.Date, nil
	case n.kind == longKind && (logical == "timestamp-millis" && !declared.IsNumeric() || perSecond != 0 && declared.IsTemporal()):
		return types.Timestamp, nil
	case n.kind == stringKind && logical == "char" && length >= 1 && length <= types.MaxCharLength:
		return types.Char(length), nil
	case n.kind == stringKind && logical == "varchar" && length >= 1 && length <= types.MaxVarcharLength:
		return types.Varchar(length), nil
	}
	return [...]types.Type{
		nullKind: types.Void, booleanKind: types.Boolean, intKind: types.Int, longKind: types.BigInt, floatKind: types.Float,
		doubleKind: types.Double, bytesKind: types.Binary, stringKind: types.String, enumKind: types.String, fixedKind: types.Binary,
	}[n.kind], nil
}

func (n *node) nestedType() (types.Type, error) {
	if n.kind == unionKind {
		return types.Void, diag.Errorf(diag.Unsupported, "the Avro schema has a union of several types, and hivelite has no uniontype")
	}
	parts := make([]types.Field, len(n.parts))
	for i, part := range n.parts {
		var err error
		if parts[i].Type, err = part.hiveType(types.Void); err != nil {
			return types.Void, err
		}
	}
	switch n.kind {
	case arrayKind:
		return types.Array(parts[0].Type), nil
	case mapKind:
		return types.Map(types.String, parts[0].Type), nil
	}
	for i, f := range n.fields {
		parts[i].Name = strings.ToLower(f.name)
	}
	return types.Struct(parts...), nil
}

// schemaWriter spells Hive's types as Hive does in Avro: each is a union with null.
type schemaWriter struct {
	records int
	err     error
}

func schemaOfColumns(schema serde.Schema) (string, error) {
	var w schemaWriter
	name, _ := json.Marshal(cmp.Or(schema.Properties["avro.schema.name"], "baseRecord"))
	namespace, _ := json.Marshal(schema.Properties["avro.schema.namespace"])
	text := fmt.Sprintf(`{"type":"record","name":%s,"namespace":%s,"fields":[%s]}`, name, namespace, w.fields(schema.Columns))
	return text, w.err
}

func (w *schemaWriter) fields(fields []types.Field) string {
	each := make([]string, len(fields))
	for i, f := range fields {
		if !isName(f.Name) {
			w.err = diag.Errorf(diag.Semantic, "%q cannot be a name in Avro, which allows only letters, digits after the first, and _", f.Name)
		}
		each[i] = fmt.Sprintf(`{"name":"%s","type":%s,"default":null}`, f.Name, w.nullable(f.Type))
	}
	return strings.Join(each, ",")
}

func isName(name string) bool {
	const digits = "0123456789"
	return name != "" && !strings.Contains(digits, name[:1]) && strings.Trim(strings.ToLower(name), "abcdefghijklmnopqrstuvwxyz_"+digits) == ""
}

func (w *schemaWriter) nullable(t types.Type) string {
	if t.Kind == types.KindVoid {
		return `"null"`
	}
	return `["null",` + w.spell(t) + `]`
}

func (w *schemaWriter) spell(t types.Type) string {
	switch t.Kind {
	case types.KindTinyInt, types.KindSmallInt, types.KindInt:
		return `"int"`
	case types.KindBigInt:
		return `"long"`
	case types.KindBinary:
		return `"bytes"`
	case types.KindBoolean, types.KindFloat, types.KindDouble, types.KindString:
		return `"` + t.String() + `"`
	case types.KindChar, types.KindVarchar:
		return fmt.Sprintf(`{"type":"string","logicalType":"%s","maxLength":%d}`, t.Kind, t.Length)
	case types.KindDecimal:
		return fmt.Sprintf(`{"type":"bytes","logicalType":"decimal","precision":%d,"scale":%d}`, t.Precision, t.Scale)
	case types.KindDate:
		return `{"type":"int","logicalType":"date"}`
	case types.KindTimestamp:
		return `{"type":"long","logicalType":"timestamp-millis"}`
	case types.KindArray:
		return `{"type":"array","items":` + w.nullable(t.Elem()) + `}`
	case types.KindStruct:
		fields := w.fields(t.Fields)
		w.records++
		return fmt.Sprintf(`{"type":"record","name":"record_%d","fields":[%s]}`, w.records-1, fields)
	}
	if t.Kind == types.KindMap && t.Key().Kind == types.KindString {
		return `{"type":"map","values":` + w.nullable(t.Elem()) + `}`
	}
	w.err = diag.Errorf(diag.Semantic, "Avro has no type %s", t)
	return ""
}

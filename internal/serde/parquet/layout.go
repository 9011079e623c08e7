package parquet

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"hivelite/internal/serde/binfile"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// layout is the schema that a table's files are written with. Its shapes and names are Hive's:
//
//	optional group a (LIST) { repeated group bag { optional T array_element } }
//	optional group m (MAP)  { repeated group key_value { required K key; optional V value } }
type layout struct {
	elements []format.SchemaElement
	leaves   []leafLayout
	dialect  dialect
	// forms is empty, or has for each leaf the form that it keeps, if any.
	forms []*form
}

// leafLayout describes one chunk of each row group.
type leafLayout struct {
	levels
	path     []string
	physical format.Type
	// opaque is set where the values are the bytes of a form, whose order is not known.
	opaque bool
}

func newLayout(columns []types.Field, d dialect, forms []*form) *layout {
	l := &layout{elements: []format.SchemaElement{{Name: d.root, NumChildren: thrift.New(int32(len(columns)))}}, dialect: d, forms: forms}
	for _, column := range columns {
		l.add(column.Type, []string{column.Name}, format.Optional, levels{})
	}
	return l
}

func (l *layout) add(t types.Type, path []string, repetition format.FieldRepetitionType, at levels) {
	if repetition == format.Optional {
		at.present++
	}
	e := format.SchemaElement{Name: path[len(path)-1], RepetitionType: thrift.New(repetition)}
	below := func(names ...string) []string { return slices.Concat(path, names) }
	switch t.Kind {
	case types.KindStruct:
		e.NumChildren.Set(int32(len(t.Fields)))
		l.elements = append(l.elements, e)
		for _, field := range t.Fields {
			l.add(field.Type, below(field.Name), format.Optional, at)
		}
	case types.KindArray:
		l.addList(e, deprecated.List, "bag", 1)
		l.add(t.Elem(), below("bag", "array_element"), format.Optional, at.inList())
	case types.KindMap:
		l.addList(e, deprecated.Map, "key_value", 2)
		l.add(t.Key(), below("key_value", "key"), format.Required, at.inList())
		l.add(t.Elem(), below("key_value", "value"), format.Optional, at.inList())
	default:
		leaf, kept := *newLeaf(types.Field{Type: t}).SchemaElement, len(l.forms) > 0 && l.forms[len(l.leaves)] != nil
		if kept {
			leaf = *l.forms[len(l.leaves)].SchemaElement
		}
		leaf.Name, leaf.RepetitionType, leaf.FieldID = e.Name, e.RepetitionType, 0
		l.elements = append(l.elements, leaf)
		l.leaves = append(l.leaves, leafLayout{levels: at, path: path, physical: leaf.Type.V, opaque: kept && t.Kind == types.KindBinary})
	}
}

func (l *layout) addList(e format.SchemaElement, annotation deprecated.ConvertedType, repeated string, fields int32) {
	e.NumChildren.Set(1)
	e.ConvertedType.Set(annotation)
	l.elements = append(l.elements, e,
		format.SchemaElement{Name: repeated, RepetitionType: thrift.New(format.Repeated), NumChildren: thrift.New(fields)})
}

// newLeaf returns a leaf as Hive writes it.
func newLeaf(f types.Field) *node {
	e, t := &format.SchemaElement{Name: f.Name}, f.Type
	e.Type.Set(physicalType(t))
	switch t.Kind {
	case types.KindTinyInt:
		e.ConvertedType.Set(deprecated.Int8)
	case types.KindSmallInt:
		e.ConvertedType.Set(deprecated.Int16)
	case types.KindDate:
		e.ConvertedType.Set(deprecated.Date)
	case types.KindString, types.KindVarchar, types.KindChar:
		e.ConvertedType.Set(deprecated.UTF8)
	case types.KindDecimal:
		e.ConvertedType.Set(deprecated.Decimal)
		e.TypeLength.Set(int32(decimalWidth(t.Precision)))
		e.Precision.Set(int32(t.Precision))
		e.Scale.Set(int32(t.Scale))
	}
	return &node{SchemaElement: e}
}

func physicalType(t types.Type) format.Type {
	switch t.Kind {
	case types.KindBoolean:
		return format.Boolean
	case types.KindTinyInt, types.KindSmallInt, types.KindInt, types.KindDate:
		return format.Int32
	case types.KindBigInt:
		return format.Int64
	case types.KindFloat:
		return format.Float
	case types.KindDouble:
		return format.Double
	case types.KindTimestamp:
		return format.Int96
	case types.KindDecimal:
		return format.FixedLenByteArray
	default:
		return format.ByteArray
	}
}

// decimalWidth returns the fewest bytes that hold so many digits and a sign.
func decimalWidth(precision int) int {
	return int(math.Ceil((float64(precision)*math.Log2(10) + 1) / 8))
}

// appendValues is appendPlain for the values of this leaf.
func (l *leafLayout) appendValues(dst []byte, v *vector.Vector) []byte {
	if !l.opaque || l.physical == format.ByteArray {
		return appendPlain(dst, v)
	}
	for row := range v.Len {
		dst = append(dst, v.Bytes(row)...)
	}
	return dst
}

// appendPlain appends the values of v, which are neither NULL nor booleans, in the plain encoding.
func appendPlain(dst []byte, v *vector.Vector) []byte {
	switch physicalType(v.Type) {
	case format.Int32:
		for _, x := range v.Ints {
			dst = binary.LittleEndian.AppendUint32(dst, uint32(x))
		}
	case format.Int64:
		for _, x := range v.Ints {
			dst = binary.LittleEndian.AppendUint64(dst, uint64(x))
		}
	case format.Float, format.Double:
		dst = binfile.AppendFloats(dst, v)
	case format.Int96:
		for _, x := range v.Wides {
			dst = appendInt96(dst, x)
		}
	case format.FixedLenByteArray:
		dst = appendDecimals(dst, v)
	default:
		for _, s := range v.Spans {
			dst = append(binary.LittleEndian.AppendUint32(dst, s.Len), v.Data[s.Off:s.Off+s.Len]...)
		}
	}
	return dst
}

// appendDecimals writes whole words, big-endian, and keeps only as much of each as the width has room for.
func appendDecimals(dst []byte, v *vector.Vector) []byte {
	width := decimalWidth(v.Type.Precision)
	for _, x := range v.Ints {
		dst = binary.BigEndian.AppendUint64(dst, uint64(x)<<(64-8*width))[:len(dst)+width]
	}
	for _, x := range v.Wides {
		dst = binary.BigEndian.AppendUint64(dst, uint64(x.Hi)<<(128-8*width))[:len(dst)+width-8]
		dst = binary.BigEndian.AppendUint64(dst, x.Lo)
	}
	return dst
}

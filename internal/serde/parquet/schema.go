package parquet

import (
	"strings"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"

	"hivelite/internal/serde/binfile"
	"hivelite/internal/types"
)

// shape is what a node is, whichever of the layouts for it the file uses.
type shape uint8

const (
	leafShape shape = iota
	structShape
	listShape
	mapShape // a list of structs that is marked as a map
)

// levels places a node among the entries of the leaves below it.
type levels struct {
	// repetition counts the lists around the node. An entry with a higher level goes on with a
	// list inside the node, and so starts no new value of it.
	repetition int32
	// exists is the definition level from which the nearest list around the node has an element.
	exists int32
	// present is the definition level from which the node is not NULL.
	present int32
}

// inList returns the levels of the element of a list that has levels l.
func (l levels) inList() levels {
	return levels{repetition: l.repetition + 1, exists: l.present + 1, present: l.present + 1}
}

// node is a column of a file, or a part of one.
type node struct {
	*format.SchemaElement
	levels
	shape    shape
	children []*node // a struct's fields, or a list's element
	chunk    int     // a leaf's position in each row group
}

// element is a node as the file spells it.
type element struct {
	*format.SchemaElement
	children []*element
	chunk    int
}

type schemaParser struct {
	rest   []format.SchemaElement
	leaves int
}

// parseSchema returns the struct that a file's rows are, and the number of its leaves.
func parseSchema(elements []format.SchemaElement) (*node, int, error) {
	p := schemaParser{rest: elements}
	root, err := p.parse(0)
	if err != nil {
		return nil, 0, err
	}
	return root.asStruct(levels{}), p.leaves, nil
}

func (p *schemaParser) parse(depth int) (*element, error) {
	if len(p.rest) == 0 {
		return nil, binfile.Corrupt("its schema ends early")
	}
	if depth > binfile.MaxDepth {
		return nil, binfile.Unsupported("types that nest more than %d deep", binfile.MaxDepth)
	}
	e := &element{SchemaElement: &p.rest[0], chunk: p.leaves}
	p.rest = p.rest[1:]
	if depth > 0 && e.NumChildren.V <= 0 {
		if !e.Type.Valid {
			return nil, binfile.Unsupported("a group with no fields")
		}
		p.leaves++
	}
	for range e.NumChildren.V {
		child, err := p.parse(depth + 1)
		if err != nil {
			return nil, err
		}
		e.children = append(e.children, child)
	}
	return e, nil
}

func (e *element) isRepeated() bool { return e.RepetitionType.V == format.Repeated }

// asField interprets e with its repetition. A repeated field on its own is a list.
func (e *element) asField(at levels) *node {
	if e.isRepeated() {
		return e.newNode(listShape, at, e.asValue(at.inList()))
	}
	if e.RepetitionType.V == format.Optional {
		at.present++
	}
	return e.asValue(at)
}

// asValue interprets e, whose repetition is already counted in at.
func (e *element) asValue(at levels) *node {
	if len(e.children) == 0 {
		return e.newNode(leafShape, at)
	}
	inner := e.children[0]
	if len(e.children) > 1 || !inner.isRepeated() {
		return e.asStruct(at)
	}
	switch logicalType(e.SchemaElement).(type) {
	case *format.ListType:
		if inner.isListElement(e.Name) {
			return e.newNode(listShape, at, inner.asValue(at.inList()))
		}
		return e.newNode(listShape, at, inner.children[0].asField(at.inList()))
	case *format.MapType:
		if len(inner.children) != 0 {
			return e.newNode(mapShape, at, inner.asStruct(at.inList()))
		}
	}
	return e.asStruct(at)
}

// isListElement reports whether the repeated field of a list is the element itself, as in the
// two-level layouts of older writers, rather than a group around the element.
func (e *element) isListElement(list string) bool {
	return len(e.children) != 1 || e.children[0].isRepeated() || e.Name == "array" || e.Name == list+"_tuple"
}

func (e *element) asStruct(at levels) *node {
	n := e.newNode(structShape, at)
	for _, child := range e.children {
		n.children = append(n.children, child.asField(at))
	}
	return n
}

func (e *element) newNode(shape shape, at levels, children ...*node) *node {
	return &node{SchemaElement: e.SchemaElement, levels: at, shape: shape, children: children, chunk: e.chunk}
}

// logicalType returns what an element stands for, from the newer annotation or else the older. It
// is nil where the physical type says all that matters.
func logicalType(e *format.SchemaElement) format.LogicalTypeValue {
	if e.LogicalType.Value != nil || !e.ConvertedType.Valid {
		return e.LogicalType.Value
	}
	switch converted := e.ConvertedType.V; converted {
	case deprecated.UTF8, deprecated.Enum, deprecated.Json:
		return &format.StringType{}
	case deprecated.List:
		return &format.ListType{}
	case deprecated.Map, deprecated.MapKeyValue:
		return &format.MapType{}
	case deprecated.Decimal:
		return &format.DecimalType{Precision: e.Precision.V, Scale: e.Scale.V}
	case deprecated.Date:
		return &format.DateType{}
	case deprecated.TimestampMillis:
		return &format.TimestampType{IsAdjustedToUTC: true, Unit: format.TimeUnit{Value: &format.MilliSeconds{}}}
	case deprecated.TimestampMicros:
		return &format.TimestampType{IsAdjustedToUTC: true, Unit: format.TimeUnit{Value: &format.MicroSeconds{}}}
	case deprecated.Uint8, deprecated.Uint16, deprecated.Uint32, deprecated.Uint64:
		return &format.IntType{BitWidth: 8 << (converted - deprecated.Uint8)}
	case deprecated.Int8, deprecated.Int16, deprecated.Int32, deprecated.Int64:
		return &format.IntType{BitWidth: 8 << (converted - deprecated.Int8), IsSigned: true}
	default:
		return nil
	}
}

func (n *node) fieldNames() []string {
	names := make([]string, len(n.children))
	for i, child := range n.children {
		names[i] = child.Name
	}
	return names
}

func (n *node) firstLeaf() *node {
	for n.shape != leafShape {
		n = n.children[0]
	}
	return n
}

// hiveType returns the type that holds n's values.
func (n *node) hiveType() (types.Type, error) {
	if n.shape == leafShape {
		stored, err := storageOf(n, types.Void, nil)
		return stored.Type, err
	}
	fields := make([]types.Field, len(n.children))
	for i, child := range n.children {
		t, err := child.hiveType()
		if err != nil {
			return t, err
		}
		fields[i] = types.Field{Name: strings.ToLower(child.Name), Type: t}
	}
	if n.shape == structShape {
		return types.Struct(fields...), nil
	}
	switch entry := fields[0].Type; {
	case n.shape == listShape:
		return types.Array(entry), nil
	case len(entry.Fields) == 1:
		return types.Array(entry.Key()), nil
	case len(entry.Fields) == 2 && !entry.Key().IsNested():
		return types.Map(entry.Key(), entry.Elem()), nil
	default:
		return types.Array(entry), nil
	}
}

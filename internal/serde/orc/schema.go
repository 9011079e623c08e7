package orc

import (
	"slices"
	"strings"

	"hivelite/internal/serde/binfile"
	"hivelite/internal/types"
)

// The kinds of ORC's types that Hive's have no equal of.
const (
	unionKind   = 13
	instantKind = 18
)

// hiveKinds gives Hive's kind for each of ORC's, by its number.
var hiveKinds = [...]types.Kind{
	types.KindBoolean, types.KindTinyInt, types.KindSmallInt, types.KindInt, types.KindBigInt, types.KindFloat,
	types.KindDouble, types.KindString, types.KindBinary, types.KindTimestamp, types.KindArray, types.KindMap,
	types.KindStruct, unionKind: types.KindVoid, types.KindDecimal, types.KindDate, types.KindVarchar, types.KindChar,
	instantKind: types.KindTimestamp,
}

// noColumn is the id of a struct that the file does not have.
const noColumn = -1

// node is a column of a file.
type node struct {
	id int
	// Type has no Fields. Its kind is void if Hive has no such type.
	types.Type
	orcKind  uint64
	children []*node
	names    []string // of a struct's fields
}

type schemaParser struct {
	parser
	types [][]byte
	next  int
}

// parseSchema returns the struct that a file's rows are.
func parseSchema(encoded [][]byte) (*node, error) {
	p := schemaParser{types: encoded}
	root, err := p.node(0, 0)
	if err != nil {
		return nil, err
	}
	if root.Kind != types.KindStruct {
		root = &node{id: noColumn, Type: types.Struct(), children: []*node{root}, names: []string{"_col0"}}
	}
	return root, p.err
}

func (p *schemaParser) node(id uint64, depth int) (*node, error) {
	if id != uint64(p.next) || p.next >= len(p.types) {
		return nil, binfile.Corrupt("its types do not make a tree")
	}
	if depth > binfile.MaxDepth {
		return nil, binfile.Unsupported("types that nest more than %d deep", binfile.MaxDepth)
	}
	m := p.parse(p.types[id])
	n := &node{id: p.next, Type: flatType(m), orcKind: m.uint(typeKind)}
	p.next++
	for _, name := range m.list(typeNames) {
		n.names = append(n.names, string(name))
	}
	for _, id := range p.numbers(m, typeChildren) {
		child, err := p.node(id, depth+1)
		if err != nil {
			return nil, err
		}
		n.children = append(n.children, child)
	}
	want := map[types.Kind]int{types.KindArray: 1, types.KindMap: 2, types.KindStruct: len(n.names)}[n.Kind]
	if n.Kind != types.KindVoid && len(n.children) != want {
		return nil, binfile.Corrupt("one of its types has the wrong number of parts")
	}
	return n, nil
}

// flatType decodes a type without its parts.
func flatType(m message) types.Type {
	if m.uint(typeKind) >= uint64(len(hiveKinds)) {
		return types.Void
	}
	length, precision, scale := int(m.size(typeLength)), int(m.size(typePrecision)), int(m.size(typeScale))
	switch kind := hiveKinds[m.uint(typeKind)]; {
	case kind == types.KindDecimal && precision == 0: // Hive 0.11 and 0.12 had no limit, and Java reads theirs so
		return types.Decimal(types.MaxPrecision, 10)
	case kind == types.KindDecimal && (precision > types.MaxPrecision || scale > precision):
		return types.Void
	case kind == types.KindDecimal:
		return types.Decimal(precision, scale)
	case kind == types.KindChar && length >= 1 && length <= types.MaxCharLength:
		return types.Char(length)
	case kind == types.KindVarchar && length >= 1 && length <= types.MaxVarcharLength:
		return types.Varchar(length)
	case kind == types.KindChar || kind == types.KindVarchar:
		return types.String
	default:
		return types.Type{Kind: kind}
	}
}

// hiveType returns the type that holds n's values.
func (n *node) hiveType() (types.Type, error) {
	t := n.Type
	switch {
	case n.orcKind == unionKind:
		return t, binfile.Unsupported("a union type")
	case t.Kind == types.KindVoid:
		return t, binfile.Unsupported("a type of ORC's kind %d that Hive does not have", n.orcKind)
	}
	for i, child := range n.children {
		part, err := child.hiveType()
		if err != nil {
			return t, err
		}
		t.Fields = append(t.Fields, types.Field{Type: part})
		if t.Kind == types.KindStruct {
			t.Fields[i].Name = strings.ToLower(n.names[i])
		}
	}
	return t, nil
}

// child returns child i of n, or nil if there is none.
func (n *node) child(i int) *node {
	if i < 0 || i >= len(n.children) {
		return nil
	}
	return n.children[i]
}

// hasOwnNames reports whether a struct's fields are not just numbered, as Hive 1 left a table's.
func (n *node) hasOwnNames() bool {
	return slices.ContainsFunc(n.names, func(name string) bool {
		digits, ok := strings.CutPrefix(name, "_col")
		return !ok || digits == "" || strings.Trim(digits, "0123456789") != ""
	})
}

// isTransactional reports whether rows are events that insert, update or delete a table's rows.
func (n *node) isTransactional() bool {
	event := []string{"operation", "originalTransaction", "bucket", "rowId", "currentTransaction", "row"}
	return slices.EqualFunc(n.names, event, strings.EqualFold)
}

// flatten appends t and its parts in the order in which they are numbered.
func flatten(columns []types.Type, t types.Type) []types.Type {
	columns = append(columns, t)
	for _, field := range t.Fields {
		columns = flatten(columns, field.Type)
	}
	return columns
}

// encodeType encodes the type of the column with the given id.
func encodeType(t types.Type, id int) builder {
	b := builder(nil).size(typeKind, slices.Index(hiveKinds[:], t.Kind))
	var children []uint64
	for _, field := range t.Fields {
		children = append(children, uint64(id+1))
		id += len(flatten(nil, field.Type))
	}
	b = b.packed(typeChildren, children...)
	switch t.Kind {
	case types.KindStruct:
		for _, field := range t.Fields {
			b = b.bytes(typeNames, []byte(field.Name))
		}
	case types.KindChar, types.KindVarchar:
		b = b.size(typeLength, t.Length)
	case types.KindDecimal:
		b = b.size(typePrecision, t.Precision).size(typeScale, t.Scale)
	}
	return b
}

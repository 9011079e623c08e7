package orc

import (
	"cmp"

	"hivelite/internal/serde/binfile"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// bind matches the columns of the scan with those of the open file.
func (r *reader) bind() error {
	r.columns = r.columns[:0]
	r.byPosition = r.format.byPosition || !r.tail.root.hasOwnNames()
	var parts []*node
	var fields []types.Field
	for _, position := range r.scan.Columns {
		parts, fields = append(parts, r.find(position)), append(fields, r.format.schema.Columns[position])
	}
	var err error
	r.row, err = r.bindGroup(r.tail.root, parts, types.Struct(fields...), "")
	return err
}

// find returns the node that holds one of the table's columns, or nil.
func (r *reader) find(position int) *node {
	if !r.byPosition {
		position = binfile.FindName(r.tail.root.names, r.format.schema.Columns[position].Name)
	}
	return r.tail.root.child(position)
}

// bindNode returns the reader of n as a declared type. name is for messages.
func (r *reader) bindNode(n *node, declared types.Type, name string) (*column, error) {
	switch {
	case n.Kind == types.KindStruct && declared.Kind == types.KindStruct:
		var parts []*node
		for i, field := range declared.Fields {
			// Hive 1 named the fields of structs, but not the columns, and matched both by position.
			if r.tail.root.hasOwnNames() {
				i = binfile.FindName(n.names, field.Name)
			}
			parts = append(parts, n.child(i))
		}
		return r.bindGroup(n, parts, declared, name)
	case n.IsNested() && n.Kind == declared.Kind:
		return r.bindGroup(n, n.children, declared, name)
	}
	stored, err := n.hiveType()
	if err != nil {
		return nil, err
	}
	if stored.IsNested() || declared.IsNested() {
		return nil, binfile.Mismatch(name, stored.String(), declared)
	}
	converter, err := binfile.NewConverter(name, stored, declared, r.format.schema.Zone, &r.misfits)
	if err != nil {
		return nil, err
	}
	c := &column{node: n, converter: converter, values: vector.New(converter.From)}
	r.columns = append(r.columns, c)
	return c, nil
}

// bindGroup binds a nested type. The row itself has no name, and gives each part its own.
func (r *reader) bindGroup(n *node, parts []*node, declared types.Type, name string) (_ *column, err error) {
	c := &column{
		node: n, values: vector.New(declared), absent: vector.New(declared).Children,
		parts: make([]*column, len(parts)), children: make([]*vector.Vector, len(parts)),
	}
	r.columns = append(r.columns, c)
	for i, part := range parts {
		if part == nil {
			continue
		}
		field := declared.Fields[i]
		if c.parts[i], err = r.bindNode(part, field.Type, cmp.Or(name, "column "+field.Name)); err != nil {
			return nil, err
		}
	}
	return c, nil
}

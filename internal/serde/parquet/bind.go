package parquet

import (
	"slices"

	"github.com/parquet-go/parquet-go/format"

	"hivelite/internal/serde/binfile"
	"hivelite/internal/serde/field"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// bind matches the columns of the scan with those of a file.
func (r *reader) bind(f *footer) error {
	r.leaves, r.columns = r.leaves[:0], r.columns[:0]
	r.clock = newClock(dialectOf(f), r.format.schema.Zone)
	r.names = f.root.fieldNames()
	r.early, r.late = stage{}, stage{}
	for at, position := range r.scan.Columns {
		var c column
		first, s := len(r.leaves), &r.late
		if n := r.find(f, position); n != nil {
			r.raw = r.format.parts > 0 && position >= r.format.parts
			declared := r.format.schema.Columns[position]
			var err error
			if c, err = r.bindNode(n, declared.Type, "column "+declared.Name); err != nil {
				return err
			}
		}
		if r.columns = append(r.columns, c); r.sieve.reads(at) {
			s = &r.early
		}
		s.columns, s.leaves = append(s.columns, at), append(s.leaves, r.leaves[first:]...)
	}
	// The rows of a list cannot be skipped, and a column that the file lacks leaves nothing to test.
	if slices.ContainsFunc(r.leaves, func(c *leafColumn) bool { return c.leaf.repetition > 0 }) ||
		len(r.late.leaves) == 0 || len(r.early.leaves) < len(r.early.columns) {
		r.early, r.late = stage{}, stage{columns: append(r.late.columns, r.early.columns...), leaves: r.leaves}
	}
	return nil
}

// find returns the node that holds one of the table's columns, or nil.
func (r *reader) find(f *footer, position int) *node { return r.format.find(f, r.names, position) }

func (f *parquetFormat) find(file *footer, names []string, position int) *node {
	if f.parts > 0 {
		position %= f.parts
	}
	if !f.byPosition {
		position = binfile.FindName(names, f.schema.Columns[position].Name)
	}
	return file.root.child(position)
}

// child returns child i of n, or nil if there is none.
func (n *node) child(i int) *node {
	if i < 0 || i >= len(n.children) {
		return nil
	}
	return n.children[i]
}

// partsFor returns the node, or nil, for each part of a declared type. There are none unless n has that type's shape.
func (n *node) partsFor(declared types.Type) (parts []*node) {
	switch isList := n.shape == listShape || n.shape == mapShape; {
	case n.shape == structShape && declared.Kind == types.KindStruct:
		names := n.fieldNames()
		for _, field := range declared.Fields {
			parts = append(parts, n.child(binfile.FindName(names, field.Name)))
		}
	case isList && declared.Kind == types.KindArray:
		parts = n.children
		if entry := parts[0]; n.shape == mapShape && len(entry.children) == 1 {
			parts = entry.children
		}
	case isList && declared.Kind == types.KindMap && n.children[0].shape == structShape:
		parts = []*node{n.children[0].child(0), n.children[0].child(1)}
	}
	return parts
}

// bindNode returns the reader of n as a declared type. name is for messages.
func (r *reader) bindNode(n *node, declared types.Type, name string) (column, error) {
	switch parts := n.partsFor(declared); {
	case n.shape == leafShape && !declared.IsNested():
		return r.bindLeaf(n, declared, name)
	case parts != nil:
		return r.bindGroup(n, parts, declared, name)
	case n.isAlwaysNull():
		return nil, nil
	default:
		stored, err := n.hiveType()
		if err != nil {
			return nil, err
		}
		return nil, binfile.Mismatch(name, stored.String(), declared)
	}
}

func (r *reader) bindGroup(n *node, parts []*node, declared types.Type, name string) (_ column, err error) {
	g := &groupColumn{
		levels: n.levels, values: vector.New(declared), absent: vector.New(declared).Children,
		parts: make([]column, len(parts)), children: make([]*vector.Vector, len(parts)),
	}
	for i, part := range parts {
		if part == nil {
			continue
		}
		if g.parts[i], err = r.bindNode(part, declared.Fields[i].Type, name); err != nil {
			return nil, err
		}
		if g.first == nil && g.parts[i] != nil {
			g.first = g.parts[i].guide()
		}
	}
	if g.first == nil {
		if g.extra, err = r.bindLeaf(n.firstLeaf(), types.Void, name); err != nil {
			return nil, err
		}
		g.first = g.extra.guide()
	}
	g.first.nested = true
	if n.shape == listShape && declared.Kind == types.KindMap {
		g.keys = new(field.MapKeys)
	}
	return g, nil
}

// bindLeaf returns the reader of a leaf. With void as the declared type, it keeps the file's own.
func (r *reader) bindLeaf(n *node, declared types.Type, name string) (column, error) {
	if n.isAlwaysNull() && declared.Kind != types.KindVoid {
		return nil, nil
	}
	stored, err := storageOf(n, declared, r.clock)
	if r.raw && declared.Kind == types.KindBinary && n.Type.V == format.Int96 {
		stored, err = rawStorage(n)
	}
	if err != nil {
		return nil, err
	}
	if declared.Kind == types.KindVoid {
		declared = stored.Type
	}
	converter, err := binfile.NewConverter(name, stored.Type, declared, r.format.schema.Zone, &r.misfits)
	if err != nil {
		return nil, err
	}
	stored.Type = converter.From
	if len(r.leaves) == len(r.chunks) {
		r.chunks = append(r.chunks, &chunkReader{decompressors: r.decompressors})
	}
	c := &leafColumn{
		chunkReader: r.chunks[len(r.leaves)], converter: converter,
		values: vector.New(stored.Type), entryValues: vector.New(stored.Type),
	}
	c.leaf, c.stored = n, stored
	r.leaves = append(r.leaves, c)
	return c, nil
}

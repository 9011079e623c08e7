package avro

import (
	"cmp"
	"slices"
	"time"

	"hivelite/internal/serde/binfile"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// reading reads a part of a file's schema as the type that the table declares. It goes in two steps:
// a row at a time into a vector of the stored type, and then a vector at a time into the declared one.
type reading struct {
	stored types.Type
	decode decoder
	// finish lends the declared form of v, which was decoded from data.
	finish func(v *vector.Vector, data []byte) (*vector.Vector, error)
}

// resolver matches the schema of one file with the table's.
type resolver struct {
	zone    *time.Location
	clock   clock // the writer's
	misfits *binfile.Misfits
}

// resolve returns the reading of a part of the file. own is the same part of the table's schema,
// which has aliases and defaults, and may be nil. name is for messages.
func (r *resolver) resolve(file, own *node, declared types.Type, name string) (reading, error) {
	var resolved reading
	var err error
	if own != nil {
		own = own.value()
	}
	switch n := file.value(); {
	case n.kind == nullKind:
		resolved = nulls(declared)
	case n.kind == recordKind && declared.Kind == types.KindStruct:
		resolved, err = r.record(n, own, declared, name)
	case n.kind == arrayKind && declared.Kind == types.KindArray, n.kind == mapKind && declared.Kind == types.KindMap:
		resolved, err = r.list(n, own, declared, name)
	default:
		resolved, err = r.primitive(n, declared, name)
	}
	resolved.decode = withNulls(file, resolved.decode)
	return resolved, err
}

func nulls(declared types.Type) reading {
	out := vector.New(declared)
	return reading{stored: types.Void, decode: func(*binfile.Cursor, *vector.Vector, int) {},
		finish: func(v *vector.Vector, _ []byte) (*vector.Vector, error) {
			out.ResetNull(v.Len)
			return out, nil
		},
	}
}

func (r *resolver) primitive(n *node, declared types.Type, name string) (reading, error) {
	stored, err := n.hiveType(declared)
	if err != nil {
		return reading{}, err
	}
	if stored.IsNested() || declared.IsNested() {
		return reading{}, binfile.Mismatch(name, stored.String(), declared)
	}
	converter, err := binfile.NewConverter(name, stored, declared, r.zone, r.misfits)
	if err != nil {
		return reading{}, err
	}
	return reading{stored: converter.From, decode: primitiveDecoder(n, stored, r.clock),
		finish: func(v *vector.Vector, data []byte) (*vector.Vector, error) {
			if v.Layout() == types.LayoutBytes && n.kind != enumKind {
				v.Borrow(data)
				textform.FitLengths(v)
			}
			return converter.Convert(v)
		},
	}, nil
}

func (r *resolver) list(n, own *node, declared types.Type, name string) (reading, error) {
	var ownItems *node
	if own != nil && own.kind == n.kind {
		ownItems = own.parts[0]
	}
	items, err := r.resolve(n.parts[0], ownItems, declared.Elem(), name)
	if err != nil || n.kind == arrayKind {
		return assemble(types.Array(items.stored), declared, listDecoder(items.decode), []reading{items}), err
	}
	keys, err := r.primitive(&node{kind: stringKind}, declared.Key(), name)
	return assemble(types.Map(keys.stored, items.stored), declared, listDecoder(keys.decode, items.decode), []reading{keys, items}), err
}

// assemble returns the reading of a nested type whose children are read by parts.
func assemble(stored, declared types.Type, decode decoder, parts []reading) reading {
	out, children := vector.New(declared), make([]*vector.Vector, len(parts))
	return reading{stored: stored, decode: decode, finish: func(v *vector.Vector, data []byte) (_ *vector.Vector, err error) {
		for i, part := range parts {
			if declared.Kind == types.KindStruct { // the fields of a NULL were never set
				v.Children[i].MergeNulls(v)
			}
			if children[i], err = part.finish(v.Children[i], data); err != nil {
				return nil, err
			}
		}
		binfile.WithChildren(out, v, children)
		return out, nil
	}}
}

// record matches fields by name or alias. The row itself has no name, and gives each field its own.
func (r *resolver) record(n, own *node, declared types.Type, name string) (reading, error) {
	type step struct {
		skip    func(*binfile.Cursor)
		targets []int // the declared fields that a field of the file is read into
	}
	steps, parts := make([]step, len(n.fields)), make([]reading, len(declared.Fields))
	stored, names := slices.Clone(declared.Fields), n.fieldNames()
	var ownNames []string
	if own != nil {
		ownNames = own.fieldNames()
	}
	for i, wanted := range declared.Fields {
		var known recordField
		if at := binfile.FindName(ownNames, wanted.Name); at >= 0 {
			known = own.fields[at]
		}
		var err error
		if at, name := known.findIn(names, wanted.Name), cmp.Or(name, "column "+wanted.Name); at >= 0 {
			steps[at].targets = append(steps[at].targets, i)
			parts[i], err = r.resolve(n.parts[at], known.node, wanted.Type, name)
		} else {
			parts[i], err = r.byDefault(known, wanted.Type, name)
		}
		if err != nil {
			return reading{}, err
		}
		stored[i].Type = parts[i].stored
	}
	for at := range steps {
		if len(steps[at].targets) == 0 {
			steps[at].skip = skipper(n.parts[at])
		}
	}
	return assemble(types.Struct(stored...), declared, func(c *binfile.Cursor, out *vector.Vector, row int) {
		for s := range steps {
			step, start := &steps[s], c.At
			if step.skip != nil {
				step.skip(c)
			}
			for _, i := range step.targets {
				c.At = start
				parts[i].decode(c, out.Children[i], row)
			}
		}
	}, parts), nil
}

// findIn returns the position among a file's fields of the one with the given name or one of f's aliases, or -1.
func (f recordField) findIn(names []string, name string) int {
	at := binfile.FindName(names, cmp.Or(f.name, name))
	for _, alias := range f.aliases {
		if at < 0 {
			at = binfile.FindName(names, alias)
		}
	}
	return at
}

// byDefault returns the reading of a field that the file lacks: its default, or else NULL.
func (r *resolver) byDefault(f recordField, declared types.Type, name string) (reading, error) {
	absent := nulls(declared)
	if f.node == nil {
		return absent, nil
	}
	encoded, ok := appendDefault(nil, f.node, f.defaultValue)
	if !ok {
		return absent, nil
	}
	once, err := r.resolve(f.node, nil, declared, name)
	if err != nil {
		return absent, err
	}
	v, out := vector.New(once.stored), vector.New(declared)
	v.Reset(1)
	once.decode(&binfile.Cursor{Data: encoded}, v, 0)
	value, err := once.finish(v, encoded)
	absent.finish = func(v *vector.Vector, _ []byte) (*vector.Vector, error) {
		out.Repeat(value, 0, v.Len)
		return out, nil
	}
	return absent, err
}

package parquet

import (
	"fmt"
	"slices"

	"hivelite/internal/serde"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Copy is a serde.Copy whose parts are the declared columns, under the names that the files give them.
// Dates, timestamps and what has no type in Hive keep their form, and travel as the numbers or bytes that are
// stored: decoding would make one reading of two instants where a zone's clocks go back. Whether the declared
// types have room for the other values is for the caller to check.
type Copy struct {
	format *parquetFormat
	row    *part
	// dialect is our own, unless the forms need that of their files.
	dialect dialect
}

// part is a declared column, or a piece of one.
type part struct {
	types.Field
	parts []*part
	// found is set once a file has it, and forms holds each way in which one stores it as a leaf.
	found bool
	forms []form
}

func newPart(f types.Field) *part {
	p := &part{Field: f}
	for _, field := range f.Type.Fields {
		p.parts = append(p.parts, newPart(field))
	}
	return p
}

// NewCopy returns the copy of a format that New made.
func NewCopy(opened serde.Format) *Copy {
	f := opened.(*parquetFormat)
	return &Copy{format: f, row: newPart(types.Field{Type: types.Struct(f.schema.Columns...)}), dialect: ownDialect()}
}

// Admit implements serde.Copy.
func (c *Copy) Admit(file serde.File) (lost string, err error) {
	f, err := readFooter(file)
	if err != nil || f.Rows == 0 {
		return "", err
	}
	dialect, names := dialectOf(f), f.root.fieldNames()
	clock := dialect.anyClock()
	for position, p := range c.row.parts {
		if p.admit(c.format.find(f, names, position), clock); c.format.byPosition {
			p.Name = c.format.schema.Columns[position].Name // the file's may be another column's
		}
	}
	leaves, chosen := c.row.leaves(nil), c.dialect.anyClock()
	if slices.ContainsFunc(leaves, func(p *part) bool { return len(p.forms) == 1 && !p.forms[0].readsAlike(chosen) }) {
		c.dialect = dialect
	}
	// The times that keep no form are written as readings, which only our own dialect takes them for.
	if slices.ContainsFunc(leaves, func(p *part) bool { return p.Type.IsTemporal() && c.formOf(p) == nil }) {
		c.dialect = ownDialect()
	}
	for _, p := range leaves {
		if at := slices.IndexFunc(p.forms, func(f form) bool { return f.meaning() != "" }); at >= 0 && c.formOf(p) == nil {
			return fmt.Sprintf("that the values of %s are %s, since the files do not all store their columns alike", p.forms[at].Name, p.forms[at].meaning()), nil
		}
	}
	return "", nil
}

func (p *part) admit(n *node, clock *clock) {
	if n == nil || n.isAlwaysNull() {
		return
	}
	if !p.found {
		p.Name, p.found = n.Name, true
	}
	if stored := (form{n, clock}); n.shape == leafShape && !slices.ContainsFunc(p.forms, stored.equal) {
		p.forms = append(p.forms, stored)
	}
	for i, child := range n.partsFor(p.Type) {
		p.parts[i].admit(child, clock)
	}
}

func (p *part) leaves(found []*part) []*part {
	if !p.Type.IsNested() {
		return append(found, p)
	}
	for _, child := range p.parts {
		found = child.leaves(found)
	}
	return found
}

// formOf returns the form that a leaf keeps, or nil if it is written as its declared type.
func (c *Copy) formOf(p *part) *form {
	clock := c.dialect.anyClock()
	if !p.found && p.Type.IsTemporal() { // its new values must be in the dialect of the others
		return &form{newLeaf(p.Field), clock}
	}
	if len(p.forms) != 1 || p.Type.IsNested() || !p.forms[0].readsAlike(clock) {
		return nil
	}
	f := &p.forms[0]
	if stored, err := f.hiveType(); err == nil && (f.meaning() != "" || stored.IsTemporal() && stored.Kind == p.Type.Kind) {
		return f
	}
	return nil
}

// carried returns the field as which a part travels.
func (c *Copy) carried(p *part) types.Field {
	field := p.Field
	if f := c.formOf(p); f != nil {
		field.Type = f.rawType()
	}
	field.Type.Fields = slices.Clone(field.Type.Fields)
	for i, child := range p.parts {
		if field.Type.Fields[i] = c.carried(child); p.Type.Kind != types.KindStruct {
			field.Type.Fields[i].Name = p.Type.Fields[i].Name
		}
	}
	return field
}

// Parts implements serde.Copy.
func (c *Copy) Parts() (parts []types.Type) {
	for _, p := range c.row.parts {
		parts = append(parts, c.carried(p).Type)
	}
	return parts
}

// HoldsInstants reports whether what the new files read as in a column depends on the reader's zone.
func (c *Copy) HoldsInstants(column int) bool {
	return slices.ContainsFunc(c.row.parts[column].leaves(nil), func(p *part) bool {
		f := c.formOf(p)
		return f != nil && f.meaning() == instants
	})
}

// Bare implements serde.Copy.
func (*Copy) Bare() bool { return true }

// NewReader implements serde.Copy.
func (c *Copy) NewReader(scan serde.Scan) (serde.Reader, error) {
	both := *c.format
	both.parts = len(c.row.parts)
	both.schema.Columns, scan.Columns = slices.Concat(both.schema.Columns, c.carried(c.row).Type.Fields), slices.Clone(scan.Columns)
	for i := range both.parts {
		scan.Columns = append(scan.Columns, both.parts+i)
	}
	return both.NewReader(scan)
}

// NewWriter implements serde.Copy.
func (c *Copy) NewWriter(options serde.WriteOptions) (serde.Writer, error) {
	var forms []*form
	for _, p := range c.row.leaves(nil) {
		forms = append(forms, c.formOf(p))
	}
	carried := *c.format
	carried.schema.Columns = c.carried(c.row).Type.Fields
	return carried.newWriter(newLayout(carried.schema.Columns, c.dialect, forms), options)
}

// NewSetter implements serde.Copy.
func (c *Copy) NewSetter(column int, _ serde.WriteOptions) (serde.Setter, error) {
	p := c.row.parts[column]
	recode, err := c.newRecoder(p, newClock(c.dialect, c.format.schema.Zone))
	one := vector.New(p.Type)
	return func(parts []*vector.Vector, row int, values *vector.Vector, i int) (err error) {
		if recode != nil {
			one.Reset(0)
			one.Append(values, i, i+1)
			values, err = recode(one)
			i = 0
		}
		if err == nil {
			parts[column].Set(row, values, i)
		}
		return err
	}, err
}

// newRecoder returns the recoder to the type that a part travels as, or nil if it keeps no form at any depth.
func (c *Copy) newRecoder(p *part, clock *clock) (_ recoder, err error) {
	if f := c.formOf(p); f != nil {
		return f.newRecoder(p.Type, clock, c.format.schema.Zone)
	}
	below := make([]recoder, len(p.parts))
	for i, child := range p.parts {
		if below[i], err = c.newRecoder(child, clock); err != nil {
			return nil, err
		}
	}
	if !slices.ContainsFunc(below, func(r recoder) bool { return r != nil }) {
		return nil, nil
	}
	out, children := vector.New(c.carried(p).Type), make([]*vector.Vector, len(below))
	return func(v *vector.Vector) (_ *vector.Vector, err error) {
		for i, recode := range below {
			if children[i] = v.Children[i]; recode != nil && err == nil {
				children[i], err = recode(children[i])
			}
		}
		if err != nil {
			return nil, err
		}
		binfile.WithChildren(out, v, children)
		return out, nil
	}, nil
}

package binfile

import (
	"time"

	"hivelite/internal/function"
	"hivelite/internal/function/cast"
	"hivelite/internal/kernel"
	"hivelite/internal/serde"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Holds reports whether every value of the stored type is, as it stands in a vector, the same value
// of the declared type.
func Holds(declared, stored types.Type) bool {
	switch {
	case declared.IsInteger() && stored.IsInteger(), declared.IsFloating() && stored.IsFloating():
		return declared.Kind >= stored.Kind
	case declared.Kind == types.KindDecimal && stored.Kind == types.KindDecimal:
		return declared.Scale == stored.Scale && declared.Precision >= stored.Precision && declared.Layout() == stored.Layout()
	case declared.Kind == types.KindString:
		return stored.IsText()
	default:
		return declared.Equal(stored)
	}
}

// Converter changes primitive values from their type in a file to their type in the table.
type Converter struct {
	// From is the type to decode as. It is the declared one if that holds the file's values.
	From types.Type

	cast    kernel.Scalar
	kernel  kernel.Func // nil if there is nothing to do
	narrows bool        // between integers, where a cast would wrap around
	out     *vector.Vector
	name    string
	misfits *Misfits
}

// NewConverter returns the converter for a column, which name describes in messages. Values that do
// not fit become NULL, and are counted in misfits.
func NewConverter(name string, stored, declared types.Type, zone *time.Location, misfits *Misfits) (*Converter, error) {
	if Holds(declared, stored) {
		return &Converter{From: declared}, nil
	}
	scalar, err := cast.Bind(stored, declared, &function.Env{Zone: zone})
	if err != nil {
		return nil, Mismatch(name, stored.String(), declared)
	}
	return &Converter{
		From: stored, cast: scalar, kernel: scalar.New(), narrows: stored.IsInteger() && declared.IsInteger(),
		out: vector.New(declared), name: name, misfits: misfits,
	}, nil
}

// Convert lends the values of v as the declared type, for as long as v stays as it is.
func (c *Converter) Convert(v *vector.Vector) (*vector.Vector, error) {
	if c.kernel == nil {
		return v, nil
	}
	if err := c.cast.Call(c.kernel, []*vector.Vector{v}, v.Len, c.out); err != nil {
		return nil, err
	}
	if c.narrows {
		for i, x := range v.Ints {
			if c.out.Ints[i] != x {
				c.out.SetNull(i)
			}
		}
	}
	for i, null := range c.out.Nulls {
		if null && !v.IsNull(i) {
			c.misfits.add(c)
		}
	}
	return c.out, nil
}

// WithChildren resets out to the lists or structs of v, with children in place of their own.
func WithChildren(out, v *vector.Vector, children []*vector.Vector) {
	out.Reset(v.Len)
	out.MergeNulls(v)
	copy(out.Spans, v.Spans)
	out.BorrowChildren(children...)
}

// Misfits counts the values that converters made NULL.
type Misfits struct {
	count int64
	first *Converter
}

func (m *Misfits) add(c *Converter) {
	if m.count++; m.first == nil {
		m.first = c
	}
}

// Report tells the scan of the values that were counted in a piece of a file, and starts again.
func (m *Misfits) Report(scan serde.Scan, file serde.File) {
	if m.count > 0 && scan.Report != nil {
		scan.Report(serde.Flaw{
			File: file.Name, Offset: -1, Count: m.count,
			What:  "values that do not fit their columns were read as NULL",
			Cause: m.first.name + " is " + m.first.From.String() + " in the file, but " + m.first.out.Type.String() + " in the table",
			Hint:  "declare it as " + m.first.From.String(),
		})
	}
	*m = Misfits{}
}

package avro

import (
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"hivelite/internal/serde"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// fieldCopy is a serde.Copy of files with one schema and one clock, which the new files get too. Its parts
// are the encoded fields of a row, with those that the table has no column for.
type fieldCopy struct {
	format   *format
	sets     []int
	metadata binfile.Metadata
	stored   *node // the files' row
	fields   []copiedField
}

// copiedField is a field of the new files.
type copiedField struct {
	definition string
	// column is the one that gets new values, or -1.
	column int
	// nullable is set if the field turns into a union with null, and recoded if it takes its column's type. It
	// then travels as that.
	nullable, recoded bool
}

// NewFieldCopy returns a copy, for a format that New made, in which some columns get new values. It admits
// only files whose schema can stay as it is, but for those columns.
func NewFieldCopy(opened serde.Format, sets []int) serde.Copy {
	return &fieldCopy{format: opened.(*format), sets: sets}
}

func (c *fieldCopy) Admit(file serde.File) (lost string, err error) {
	h, row, err := readSchema(file)
	if err != nil {
		return "", err
	}
	const compactFields = "fields|@ugly"
	zone := c.format.schema.Zone
	switch {
	case c.stored == nil:
		if c.metadata, c.stored = h.metadata, row; !c.arrange() {
			return "its schema", nil
		}
	case row.json.Get(compactFields).Raw != c.stored.json.Get(compactFields).Raw || !newClock(h.metadata, zone).Equal(newClock(c.metadata, zone).Clock):
		return "its schema or its clock", nil
	case !c.metadata.Has(binfile.WriterZoneKey):
		c.metadata = h.metadata
	}
	return "", nil
}

// arrange makes room for the new values, and reports whether it could.
func (c *fieldCopy) arrange() bool {
	for _, j := range c.stored.json.Get("fields").Array() {
		c.fields = append(c.fields, copiedField{definition: j.Raw, column: -1})
	}
	own := c.format.row
	for _, column := range c.sets {
		declared := c.format.schema.Columns[column]
		known := binfile.FindName(own.fieldNames(), declared.Name)
		if known < 0 {
			return false
		}
		wanted, definition := own.fields[known], own.json.Get("fields").Array()[known]
		at := wanted.findIn(c.stored.fieldNames(), declared.Name)
		switch {
		case at >= 0 && c.fields[at].column >= 0:
			return false
		case at >= 0 && takes(c.stored.parts[at].value(), wanted.value(), declared.Type):
			f := &c.fields[at]
			if f.column, f.nullable = column, wanted.nullable() && !c.stored.parts[at].nullable(); f.nullable {
				if c.stored.parts[at].kind == unionKind {
					return false
				}
				f.definition = withMember(f.definition, "type", func(t string) string { return "[" + t + `,"null"]` })
			}
		case wanted.definesNames(): // which the other fields may define too
			return false
		case at < 0:
			c.fields = append(c.fields, copiedField{definition: definition.Raw, column: column, recoded: true})
		case widens(c.stored.parts[at].value(), declared.Type):
			name := gjson.Get(c.fields[at].definition, "name").Raw
			c.fields[at] = copiedField{definition: withMember(definition.Raw, "name", func(string) string { return name }), column: column, recoded: true}
		default:
			return false
		}
	}
	return true
}

// withMember changes the value of one member of a JSON object.
func withMember(object, key string, change func(string) string) string {
	member := gjson.Get(object, key)
	return object[:member.Index] + change(member.Raw) + object[member.Index+len(member.Raw):]
}

// takes reports whether a file's type can hold all that the table's can, other than NULL. Neither is a union with null.
func takes(file, own *node, declared types.Type) bool {
	if file.kind < arrayKind {
		stored, err := file.hiveType(declared)
		restricted := file.kind == enumKind || file.kind == fixedKind && !declared.IsNumeric()
		return err == nil && binfile.Holds(stored, declared) && (!restricted || file.json.Raw == own.json.Raw)
	}
	if file.kind != own.kind || len(file.parts) != len(own.parts) || len(declared.Fields) < len(own.parts) ||
		!slices.EqualFunc(file.fieldNames(), own.fieldNames(), strings.EqualFold) {
		return false
	}
	fields := declared.Fields[len(declared.Fields)-len(own.parts):] // without a map's keys
	for i, part := range file.parts {
		if own.parts[i].nullable() && !part.nullable() || !takes(part.value(), own.parts[i].value(), fields[i].Type) {
			return false
		}
	}
	return true
}

// widens reports whether a declared type says all that a file's does.
func widens(file *node, declared types.Type) bool {
	stored, err := file.hiveType(types.Void)
	return err == nil && file.kind < enumKind && !file.meansMore() && !stored.IsTemporal() &&
		(file.kind == nullKind || binfile.Holds(declared, stored))
}

func (c *fieldCopy) Parts() []types.Type {
	parts := slices.Repeat([]types.Type{types.Binary}, len(c.fields))
	for i, f := range c.fields {
		if f.recoded {
			parts[i] = c.format.schema.Columns[f.column].Type
		}
	}
	return parts
}

func (*fieldCopy) Bare() bool { return true }

func (c *fieldCopy) NewReader(scan serde.Scan) (serde.Reader, error) {
	wanted := len(scan.Columns)
	cells, skips := make([]*vector.Vector, len(c.stored.parts)), make([]func(*binfile.Cursor), len(c.stored.parts))
	for i, part := range c.stored.parts {
		cells[i], skips[i] = vector.New(types.Binary), skipper(part)
	}
	for _, f := range c.fields {
		if f.recoded {
			scan.Columns = append(slices.Clip(scan.Columns), f.column)
		}
	}
	r := c.format.newReader(scan)
	var out vector.Batch
	return serde.ReaderFunc(func(file serde.File, start, end int64, emit func(*vector.Batch) error) error {
		return r.Read(file, start, end, func(batch *vector.Batch) error {
			cursor := &binfile.Cursor{Data: r.encoded}
			for _, v := range cells {
				v.ResetOver(batch.Len, r.encoded)
			}
			for row := range batch.Len {
				for i, skip := range skips {
					from := cursor.At
					skip(cursor)
					cells[i].Spans[row] = vector.Span{Off: uint32(from), Len: uint32(cursor.At - from)}
				}
			}
			values := batch.Columns[wanted:]
			out.Len, out.Columns = batch.Len, append(out.Columns[:0], batch.Columns[:wanted]...)
			for i, f := range c.fields {
				if f.recoded {
					out.Columns, values = append(out.Columns, values[0]), values[1:]
				} else {
					out.Columns = append(out.Columns, cells[i])
				}
			}
			return emit(&out)
		})
	}), nil
}

// written returns the format of the new files.
func (c *fieldCopy) written() (*format, error) {
	var definitions []string
	f := &format{schema: c.format.schema}
	f.schema.Columns = make([]types.Field, len(c.fields))
	for i, field := range c.fields {
		if definitions = append(definitions, field.definition); field.column >= 0 {
			f.schema.Columns[i] = c.format.schema.Columns[field.column]
		}
	}
	f.text = withMember(c.stored.json.Raw, "fields", func(string) string { return "[" + strings.Join(definitions, ",") + "]" })
	var err error
	f.row, err = parseSchema(f.text)
	return f, err
}

func (c *fieldCopy) NewWriter(options serde.WriteOptions) (serde.Writer, error) {
	f, err := c.written()
	if err != nil {
		return nil, err
	}
	w, err := f.newWriter(maps.Clone(c.metadata), options)
	if err == nil {
		w.copied = c.fields
	}
	return w, err
}

// appendTo writes a field that travels encoded.
func (f copiedField) appendTo(dst []byte, v *vector.Vector, row int) []byte {
	const valueBranch, nullBranch = 0, 2 // 0 and 1, as varints
	switch {
	case v.IsNull(row):
		return append(dst, nullBranch)
	case f.nullable:
		dst = append(dst, valueBranch)
	}
	return append(dst, v.Bytes(row)...)
}

func (c *fieldCopy) NewSetter(column int, _ serde.WriteOptions) (serde.Setter, error) {
	at := slices.IndexFunc(c.fields, func(f copiedField) bool { return f.column == column })
	field := c.fields[at]
	if field.recoded {
		return func(parts []*vector.Vector, row int, values *vector.Vector, i int) error {
			parts[at].Set(row, values, i)
			return nil
		}, nil
	}
	var refusal error
	encoder := &valueEncoder{clock: newClock(c.metadata, c.format.schema.Zone).Clock, err: &refusal}
	write, cell := encoder.appender(c.stored.parts[at], c.format.schema.Columns[column]), []byte(nil)
	return func(parts []*vector.Vector, row int, values *vector.Vector, i int) error {
		if field.nullable && values.IsNull(i) {
			parts[at].SetNull(row)
		} else {
			cell = write(cell[:0], values, i)
			parts[at].SetBytes(row, cell)
		}
		return refusal
	}, nil
}

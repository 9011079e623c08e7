// Package regex is the row format of Hive's two RegexSerDes. A line has to match input.regex as a whole,
// and group n of the pattern is column n. A line that does not match is a row of NULLs.
package regex

import (
	"bytes"
	"fmt"
	"strings"

	"hivelite/internal/diag"
	"hivelite/internal/javaregex"
	"hivelite/internal/serde"
	"hivelite/internal/serde/field"
	"hivelite/internal/serde/lines"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Format is a lines.RowFormat.
type Format struct {
	columns []types.Field
	pattern *javaregex.Pattern // nil if the table can only be written
	contrib bool
	output  string // output.format.string
}

// New returns the format of the RegexSerDe in serde2, which reads columns of primitive types.
func New(schema serde.Schema) (*Format, error) {
	for _, column := range schema.Columns {
		if column.Type.IsNested() || column.Type.Kind == types.KindBinary {
			return nil, diag.Errorf(diag.Semantic, "RegexSerDe doesn't allow column %s with type %s", column.Name, column.Type)
		}
	}
	f, err := compile(schema)
	if err == nil && f.pattern == nil {
		return nil, errNoPattern()
	}
	return f, err
}

// NewContrib returns the format of the RegexSerDe in contrib, which reads and writes strings.
func NewContrib(schema serde.Schema) (*Format, error) {
	for _, column := range schema.Columns {
		if column.Type.Kind != types.KindString {
			return nil, diag.Errorf(diag.Semantic, "the RegexSerDe of contrib only accepts string columns, but column %s has type %s",
				column.Name, column.Type).WithHint("org.apache.hadoop.hive.serde2.RegexSerDe reads other types")
		}
	}
	f, err := compile(schema)
	if err == nil {
		f.contrib, f.output = true, schema.Properties["output.format.string"]
	}
	return f, err
}

func errNoPattern() error {
	return diag.Errorf(diag.Semantic, `This table does not have serde property "input.regex"`)
}

func compile(schema serde.Schema) (*Format, error) {
	f := &Format{columns: schema.Columns}
	source, ok := schema.Properties["input.regex"]
	if !ok {
		return f, nil
	}
	flags := javaregex.DotAll
	if strings.EqualFold(schema.Properties["input.regex.case.insensitive"], "true") {
		flags |= javaregex.CaseInsensitive
	}
	var err error
	if f.pattern, err = javaregex.Compile(source, flags); err != nil {
		return nil, diag.From(fmt.Errorf("input.regex: %w", err), diag.Semantic)
	}
	return f, nil
}

// Heading implements lines.RowFormat.
func (*Format) Heading() []byte { return nil }

type decoder struct {
	format  *Format
	matcher *javaregex.Matcher
	columns []column
	batch   *vector.Batch
	failed  []int32
}

type column struct {
	types.Field
	group  int // 0 if the pattern has too few
	parse  textform.Parser
	fields []vector.Span
}

// NewDecoder implements lines.RowFormat.
func (f *Format) NewDecoder(columns []int) (lines.Decoder, error) {
	if f.pattern == nil {
		return nil, errNoPattern()
	}
	if groups := f.pattern.Groups(); groups != len(f.columns) && !f.contrib {
		return nil, diag.Errorf(diag.Execution, "Number of matching groups doesn't match the number of columns: input.regex has %d, and the table %d",
			groups, len(f.columns)).WithHint("write a group that is not a column as (?:...)")
	}
	d := &decoder{format: f, matcher: f.pattern.NewMatcher(), batch: &vector.Batch{}}
	for _, c := range columns {
		next := column{Field: f.columns[c], parse: parser(f.columns[c].Type)}
		if c < f.pattern.Groups() {
			next.group = c + 1
		}
		d.columns, d.batch.Columns = append(d.columns, next), append(d.batch.Columns, vector.New(next.Type))
	}
	return d, nil
}

// parser reads values as Java's valueOf methods do, where those differ from the rules for delimited text.
func parser(t types.Type) textform.Parser {
	parse := textform.NewParser(t)
	switch {
	case t.Kind == types.KindDecimal:
		return textform.NewCastParser(t)
	case t.Kind == types.KindBoolean:
		return func(data []byte, fields []vector.Span, out *vector.Vector, failed []int32) []int32 {
			for i, f := range fields {
				value, ok := textform.ParseBool(data[f.Off : f.Off+f.Len])
				out.Bools[i] = value && ok
			}
			return failed
		}
	case t.IsInteger():
		return func(data []byte, fields []vector.Span, out *vector.Vector, failed []int32) []int32 {
			failed = parse(data, fields, out, failed)
			for i, f := range fields {
				if bytes.IndexByte(data[f.Off:f.Off+f.Len], '.') >= 0 && !out.IsNull(i) {
					out.SetNull(i)
					failed = append(failed, int32(i))
				}
			}
			return failed
		}
	default:
		return parse
	}
}

func (d *decoder) Decode(records lines.Records, flaws *lines.Flaws) (*vector.Batch, error) {
	d.batch.Reset(len(records.Spans))
	for c := range d.columns {
		d.columns[c].fields = vector.Resize(d.columns[c].fields, d.batch.Len)
	}
	for row := range records.Spans {
		if err := d.match(records, row, flaws); err != nil {
			return nil, &lines.RecordError{Row: row, Err: err}
		}
	}
	for c, column := range d.columns {
		d.failed = column.parse(records.Data, column.fields, d.batch.Columns[c], d.failed[:0])
		for _, row := range d.failed {
			// Logs write a dash for a missing number.
			f := column.fields[row]
			if text := records.Data[f.Off : f.Off+f.Len]; len(text) > 0 && string(text) != "-" {
				flaws.Add(lines.Misfit, int(row), func() lines.Explanation { return explain(column.Field, text) })
			}
		}
	}
	return d.batch, nil
}

// explain leaves out the remedies that only delimited tables have.
func explain(column types.Field, text []byte) lines.Explanation {
	e := field.Explain(column.Name, column.Type, text)
	if !strings.HasPrefix(e.Hint, "declare") {
		e.Hint = "declare it as string, and convert it in the query"
	}
	return e
}

func (d *decoder) match(records lines.Records, row int, flaws *lines.Flaws) error {
	line := records.At(row)
	matched, err := d.matcher.Matches(line)
	if err != nil {
		return err
	}
	for c := range d.columns {
		column, from, to := &d.columns[c], -1, -1
		if matched && column.group > 0 {
			from, to = d.matcher.Group(column.group)
		}
		if from >= 0 {
			column.fields[row] = vector.Span{Off: records.Spans[row].Off + uint32(from), Len: uint32(to - from)}
			continue
		}
		column.fields[row] = vector.Span{}
		if !matched || column.Type.Kind != types.KindBoolean {
			d.batch.Columns[c].SetNull(row)
		}
	}
	if !matched && len(line) == 0 {
		flaws.AddBlank(row)
	} else if !matched {
		flaws.Add(lines.Unmatched, row, func() lines.Explanation { return d.explainUnmatched(line) })
	}
	return nil
}

func (d *decoder) explainUnmatched(line []byte) lines.Explanation {
	e := lines.Explanation{Cause: "input.regex does not match " + field.Excerpt(line)}
	if found, _ := d.matcher.Find(line); found {
		if from, to := d.matcher.Group(0); to > from {
			e.Cause, e.Hint = "input.regex matches only a part of "+field.Excerpt(line), "it has to match the whole line: add .* for the rest"
		}
	}
	return e
}

package planner

import (
	"maps"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/function"
	"hivelite/internal/hiveql"
	"hivelite/internal/kernel"
	"hivelite/internal/plan"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// transform sends the rows of r through a script.
func (b *binder) transform(r relation, t *hiveql.Transform) (relation, error) {
	if t.RecordReader != "" || t.RecordWriter != "" {
		return r, unsupported(t, "RECORDREADER and RECORDWRITER name Java classes, which cannot be run")
	}
	n := &plan.Transform{Command: t.Command}
	var err error
	if n.InFormat, err = b.scriptFormat(t.In); err != nil {
		return r, located(t, err)
	}
	if n.OutFormat, err = b.scriptFormat(t.Out); err != nil {
		return r, located(t, err)
	}
	columns := t.Columns
	if len(columns) == 0 {
		columns = []types.Field{{Name: "key", Type: types.String}, {Name: "value", Type: types.String}}
		n.OutFormat.Properties["serialization.last.column.takes.rest"] = "true"
	}
	for _, f := range columns {
		n.Out = append(n.Out, b.NewColumn(f.Name, f.Type))
	}
	sent := plan.Exprs(r.columns())
	for i, e := range sent {
		if e.DataType().IsNested() && (t.In == nil || t.In.SerDe == "") {
			if sent[i], err = b.Bind("to_json", printed, e); err != nil {
				return r, located(t, err)
			}
		}
	}
	received := plan.Exprs(n.Out)
	if b.enabled("hive.transform.escape.input") {
		plain, escaped := []string{"\\", "\n", "\r", "\t"}, []string{`\\`, `\n`, `\r`, `\t`}
		b.replaceInTexts("escape", sent, plain, escaped)
		b.replaceInTexts("unescape", received, escaped, plain)
	}
	n.Input = b.Project(r.node, sent, r.names())
	out := b.Project(n, received, relationOf(n, n.Out).names())
	return relationOf(out, out.Out), nil
}

// replaceInTexts makes each of exprs that is a text spell every from[i] as to[i].
func (b *binder) replaceInTexts(name string, exprs []plan.Expr, from, to []string) {
	var pairs []string
	for i := range from {
		pairs = append(pairs, from[i], to[i])
	}
	replacer := strings.NewReplacer(pairs...)
	bind := function.Fixed(types.String, function.Stateless(func(args []*vector.Vector, out *vector.Vector) error {
		for i := range out.Len {
			if !out.IsNull(i) {
				out.SetAppended(i, append(out.Data, replacer.Replace(args[0].Text(i))...))
			}
		}
		return nil
	}), types.String)
	for i, e := range exprs {
		if e.DataType().IsText() {
			exprs[i], _ = b.Bind(name, bind, e) // any text can be cast to a string
		}
	}
}

// scriptFormat returns the format of the lines that a script reads or prints: tab-separated, unless
// the statement says otherwise.
func (b *binder) scriptFormat(written *hiveql.RowFormat) (catalog.Format, error) {
	row := hiveql.RowFormat{Properties: map[string]string{}}
	if written != nil {
		row.SerDe = written.SerDe
		maps.Copy(row.Properties, written.Properties)
	}
	if row.SerDe == "" && row.Properties["field.delim"] == "" {
		row.Properties["field.delim"] = "\t"
	}
	format, err := b.env.Format(&row, &hiveql.FileFormat{Name: "textfile"})
	if format.Properties == nil {
		format.Properties = map[string]string{}
	}
	return format, err
}

// printed binds the function that spells a value as a result shows it.
func printed(c function.Call) (kernel.Scalar, error) {
	return kernel.Scalar{Params: c.Types(), Result: types.String, New: func() kernel.Func {
		spell := textform.NewAppender(c.Args[0].Type)
		return func(args []*vector.Vector, out *vector.Vector) error {
			for i := range out.Len {
				if !out.IsNull(i) {
					out.SetAppended(i, spell(out.Data, args[0], i))
				}
			}
			return nil
		}
	}}, nil
}

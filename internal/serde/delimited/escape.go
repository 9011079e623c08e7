package delimited

import (
	"bytes"

	"hivelite/internal/diag"
	"hivelite/internal/serde/field"
	"hivelite/internal/serde/lines"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// ValueEncoder writes the values of one column, for one goroutine. It escapes what the table escapes,
// and remembers the first value that would not read back.
type ValueEncoder struct {
	format *Format
	column string
	rules  lines.WriteRules
	// between is the separator that follows the column, if that is longer than a byte.
	between []byte
	escapes byteSet
	write   textform.Appender
	scratch []byte
	err     error
}

type byteSet [256]bool

func (s byteSet) with(members ...byte) byteSet {
	for _, b := range members {
		s[b] = true
	}
	return s
}

// NewValueEncoder returns an encoder of column c.
func (f *Format) NewValueEncoder(c int, rules lines.WriteRules) *ValueEncoder {
	e := &ValueEncoder{format: f, column: f.columns[c].Name, rules: rules}
	var ends byteSet
	if !rules.Framed {
		ends = ends.with('\n', '\r')
	}
	if f.escaped {
		// Hive reads escaped line breaks in any table, though it writes them only if asked.
		if !rules.Lossy {
			e.escapes = ends
		}
		if e.escapes = e.escapes.with(f.separators...).with(f.escape); f.escapesBreaks {
			e.escapes = e.escapes.with('\n', '\r')
		}
	}
	switch {
	case f.lastTakesRest && c == len(f.columns)-1:
	case len(f.between) == 1:
		ends = ends.with(f.between[0])
	default:
		e.between = f.between
	}
	e.write = e.appender(f.columns[c].Type, 1, ends)
	return e
}

// Append is a textform.Appender.
func (e *ValueEncoder) Append(dst []byte, v *vector.Vector, i int) []byte {
	start := len(dst)
	dst = e.write(dst, v, i)
	// With the separator "||", a value must not end in "|" either.
	if e.between != nil && !e.format.escaped && bytes.Index(append(dst[start:], e.between...), e.between) < len(dst)-start {
		e.refuse(dst[start:], "the separator "+field.Excerpt(e.between))
	}
	return dst
}

// Err returns the error for the first value that would not read back, unless the rules allow those.
func (e *ValueEncoder) Err() error { return e.err }

func (e *ValueEncoder) refuse(value []byte, what string) {
	if e.err != nil || e.rules.Lossy {
		return
	}
	e.err = diag.Errorf(diag.Execution, "column %s would not read back from a text table: %s holds %s", e.column, field.Excerpt(value), what).
		WithHint(`declare the table with ESCAPED BY '\\' or other separators, or STORED AS PARQUET; or %s`, lines.AllowLossy)
}

func (e *ValueEncoder) refuseByte(value []byte, b byte) {
	if b == '\n' || b == '\r' {
		e.refuse(value, "a line break")
	} else {
		e.refuse(value, "the separator "+field.Excerpt([]byte{b}))
	}
}

// appender returns the appender, NULL included, of a value that any of the given bytes would end.
func (e *ValueEncoder) appender(t types.Type, level int, ends byteSet) textform.Appender {
	var write textform.Appender
	switch {
	case t.IsNested():
		write = e.nestedAppender(t, level, ends)
	case t.IsText() && e.format.escaped:
		write = e.escapingAppender(field.NewAppender(t))
	default:
		write = e.checkingAppender(field.NewAppender(t), ends)
	}
	return func(dst []byte, v *vector.Vector, i int) []byte {
		if v.IsNull(i) {
			return append(dst, e.format.null...)
		}
		return write(dst, v, i)
	}
}

func (e *ValueEncoder) checkingAppender(write textform.Appender, ends byteSet) textform.Appender {
	if e.rules.Lossy {
		return write
	}
	return func(dst []byte, v *vector.Vector, i int) []byte {
		start := len(dst)
		dst = write(dst, v, i)
		for _, b := range dst[start:] {
			if ends[b] {
				e.refuseByte(dst[start:], b)
			}
		}
		return dst
	}
}

func (e *ValueEncoder) escapingAppender(write textform.Appender) textform.Appender {
	return func(dst []byte, v *vector.Vector, i int) []byte {
		e.scratch = write(e.scratch[:0], v, i)
		for _, b := range e.scratch {
			switch {
			case !e.escapes[b]:
				dst = append(dst, b)
			case b == '\n':
				dst = append(dst, e.format.escape, 'n')
			case b == '\r':
				dst = append(dst, e.format.escape, 'r')
			default:
				dst = append(dst, e.format.escape, b)
			}
		}
		return dst
	}
}

func (e *ValueEncoder) nestedAppender(t types.Type, level int, ends byteSet) textform.Appender {
	own := e.format.separators[level : level+ownLevels(t)]
	parts := make([]textform.Appender, len(t.Fields))
	for p, part := range t.Fields {
		// Only the first separator of a map's key counts, so its value may hold more.
		within := own
		if p > 0 {
			within = own[:1]
		}
		parts[p] = e.appender(part.Type, level+len(own), ends.with(within...))
	}
	// A table may give two levels the same separator, which does no harm until the inner one is needed.
	inner := [...]byteSet{ends, ends.with(own[0])}
	separate := func(dst []byte, start, which int) []byte {
		if dst = append(dst, own[which]); inner[which][own[which]] {
			e.refuseByte(dst[start:], own[which])
		}
		return dst
	}
	return func(dst []byte, v *vector.Vector, i int) []byte {
		start, from, to := len(dst), i, i+1
		if t.Kind != types.KindStruct {
			from, to = v.Range(i)
		}
		for row := from; row < to; row++ {
			if row > from {
				dst = separate(dst, start, 0)
			}
			for p, write := range parts {
				if p > 0 {
					dst = separate(dst, start, len(own)-1)
				}
				dst = write(dst, v.Children[p], row)
			}
		}
		return dst
	}
}

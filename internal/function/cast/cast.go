// Package cast converts values from one type to another. A value that does not convert becomes NULL.
package cast

import (
	"hivelite/internal/diag"
	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Bind returns the function that casts values of type from to type to.
func Bind(from, to types.Type, env *function.Env) (kernel.Scalar, error) {
	newKernel := kernelFor(from, to, env)
	if newKernel == nil {
		return kernel.Scalar{}, diag.Errorf(diag.Semantic, "Cannot convert %s to %s", from, to).
			WithCode(function.CodeWrongArguments)
	}
	return kernel.Scalar{Params: []types.Type{from}, Result: to, New: newKernel}, nil
}

// kernelFor, like the functions that it calls, returns nil if there is no such cast.
func kernelFor(from, to types.Type, env *function.Env) func() kernel.Func {
	switch {
	case from.Kind == types.KindVoid:
		return function.Stateless(function.AllNull)
	case from.IsNested() || to.IsNested():
		return nested(from, to, env)
	case from.Equal(to):
		return function.Stateless(function.Identity)
	case to.IsText():
		return toText(from, to)
	case from.Kind == types.KindChar && to.Kind == types.KindBinary:
		return printed(textform.NewAppender(from))
	case from.IsText() && to.Kind != types.KindVoid:
		return parsed(to)
	case from.Kind == types.KindDate:
		return fromDate(to)
	case from.Kind == types.KindTimestamp:
		return fromTimestamp(to, env)
	case !from.IsNumeric() && from.Kind != types.KindBoolean:
		return nil
	case to.Kind == types.KindTimestamp:
		return toTimestamp(from, env)
	default:
		return fromNumber(from, to)
	}
}

// stringPlaces is the most places of a decimal that Hive's cast to a string keeps.
const stringPlaces = 18

func toText(from, to types.Type) func() kernel.Func {
	switch {
	case from.Scale > stringPlaces && to.Kind == types.KindString:
		rounded := types.Decimal(types.MaxPrecision, stringPlaces)
		return through(toDecimal(from, rounded), rounded, toText(rounded, to))
	case from.Layout() == types.LayoutBytes:
		return parsed(types.String)
	case from.Kind == types.KindBoolean:
		return printed(func(dst []byte, v *vector.Vector, i int) []byte {
			if v.Bools[i] {
				return append(dst, "TRUE"...)
			}
			return append(dst, "FALSE"...)
		})
	case from.IsInteger() || from.Kind == types.KindDate:
		return func() kernel.Func { return printWith(textform.NewPrinter(from)) }
	default:
		return printed(textform.NewCastAppender(from))
	}
}

func printed(write textform.Appender) func() kernel.Func {
	return function.Stateless(printWith(textform.Printing(write)))
}

func printWith(printer textform.Printer) kernel.Func {
	return func(args []*vector.Vector, out *vector.Vector) error {
		printer(args[0], out)
		textform.FitLengths(out)
		return nil
	}
}

func parsed(to types.Type) func() kernel.Func {
	return func() kernel.Func {
		parse := textform.NewCastParser(to)
		var failed []int32
		return func(args []*vector.Vector, out *vector.Vector) error {
			failed = parse(args[0].Data, args[0].Spans, out, failed[:0])
			return nil
		}
	}
}

// through returns the kernel that applies first, which gives the type middle, and then second.
func through(first func() kernel.Func, middle types.Type, second func() kernel.Func) func() kernel.Func {
	if second == nil {
		return nil
	}
	return func() kernel.Func {
		f, g, between := first(), second(), []*vector.Vector{vector.New(middle)}
		return func(args []*vector.Vector, out *vector.Vector) error {
			between[0].Reset(out.Len)
			if err := f(args, between[0]); err != nil {
				return err
			}
			out.MergeNulls(between[0])
			return g(between, out)
		}
	}
}

// nested casts part by part. The fields of structs are matched by position.
func nested(from, to types.Type, env *function.Env) func() kernel.Func {
	if from.Kind != to.Kind || len(from.Fields) != len(to.Fields) {
		return nil
	}
	parts := make([]kernel.Scalar, len(to.Fields))
	for f := range parts {
		if parts[f].New = kernelFor(from.Fields[f].Type, to.Fields[f].Type, env); parts[f].New == nil {
			return nil
		}
	}
	return func() kernel.Func {
		kernels, compact := make([]kernel.Func, len(parts)), vector.New(from)
		for f := range parts {
			kernels[f] = parts[f].New()
		}
		return func(args []*vector.Vector, out *vector.Vector) error {
			in := args[0]
			if isSparse(in) {
				compact.Reset(0)
				compact.Append(in, 0, in.Len)
				in = compact
			}
			copy(out.Spans, in.Spans)
			for f, child := range in.Children {
				if err := parts[f].Call(kernels[f], in.Children[f:f+1], child.Len, out.Children[f]); err != nil {
					return err
				}
			}
			return nil
		}
	}
}

// isSparse reports whether lists use under half of their children, as those taken from a join's table do.
func isSparse(v *vector.Vector) bool {
	used := 0
	for _, s := range v.Spans {
		used += int(s.Len)
	}
	return v.Layout() == types.LayoutList && 2*used < v.Children[0].Len
}

// Family declares the casts that are spelled as calls.
func Family() function.Family {
	return function.Family{Title: "Conversion", Functions: []function.Declaration{
		spelling(types.Boolean, "boolean(2)", "true"),
		spelling(types.TinyInt, "tinyint(200)", "-56"),
		spelling(types.SmallInt, "smallint('12')", "12"),
		spelling(types.Int, "int('1.9')", "1"),
		spelling(types.BigInt, "bigint(2.5)", "2"),
		spelling(types.Float, "float(1)", "1.0"),
		spelling(types.Double, "double('1e7')", "1.0E7"),
		spelling(types.String, "string(1.50)", "1.5"),
		spelling(types.Binary, "binary('abc')", "abc"),
		spelling(types.Date, "date('2024-02-29 08:30:00')", "2024-02-29"),
		spelling(types.Timestamp, "timestamp('2024-02-29')", "2024-02-29 00:00:00"),
		spelling(types.YearMonth, "interval_year_month('1-6')", "1-6"),
		spelling(types.DayTime, "interval_day_time('2 3:4:5')", "2 03:04:05.000000000"),
	}}
}

func spelling(to types.Type, example, result string) function.Declaration {
	name := to.String()
	return function.Declaration{
		Names: []string{name}, Usage: name + "(x)", Help: "Casts x to " + name + ".",
		Example: example, Result: result, MinArgs: 1, MaxArgs: 1,
		Scalar: func(c function.Call) (kernel.Scalar, error) { return Bind(c.Args[0].Type, to, c.Env) },
	}
}

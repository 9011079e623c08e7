package textform

import (
	"math/bits"

	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Printer is an Appender for a whole column, and for one goroutine. It sets the strings of out, which has
// been Reset to as many rows as v, and may borrow v's memory. A NULL row gets any text.
type Printer func(v, out *vector.Vector)

// NewPrinter returns the printer that agrees with NewAppender.
func NewPrinter(t types.Type) Printer {
	switch {
	case t.IsInteger() || t.Kind == types.KindDecimal && t.Layout() == types.LayoutInt:
		return printNumbers
	case t.Kind == types.KindDate:
		return new(datePrinter).print
	case t.Layout() == types.LayoutBytes && t.Kind != types.KindChar:
		return func(v, out *vector.Vector) {
			out.Borrow(v.Data)
			copy(out.Spans, v.Spans)
		}
	default:
		return Printing(NewAppender(t))
	}
}

// Printing returns the printer that calls write for each row that is not NULL.
//
//go:noinline
func Printing(write Appender) Printer {
	return func(v, out *vector.Vector) {
		for i := range v.Len {
			if !v.IsNull(i) {
				out.SetAppended(i, write(out.Data, v, i))
			}
		}
	}
}

// printNumbers gives each row a word, which holds the usual number with zeros before it. Since no row
// waits to know where the one before it ends, the CPU works on several at once.
func printNumbers(v, out *vector.Vector) {
	out.Data = vector.Resize(out.Data, 8*v.Len)
	shape := shapeOf(v.Type.Scale)
	if !printWords(out.Data, out.Spans, v.Ints, &shape) {
		return
	}
	for i, x := range v.Ints {
		if uint64(x) >= shape.limit {
			out.SetAppended(i, AppendShortDecimal(out.Data, x, v.Type.Scale))
		}
	}
}

// datePrinter remembers the dates that it has printed, since those in a column are mostly few.
type datePrinter struct{ known []printedDate }

type printedDate struct {
	text   [dateBytes]byte
	days   int64
	length uint32 // 0 until it is printed
}

const (
	// dateBytes is room for any date.
	dateBytes = 24
	// knownDateBits covers some years. More would fall out of the CPU's fastest caches.
	knownDateBits = 12
)

// dateMemo returns a table whose length is a power of two: known, or an empty one if that is small for so many rows.
func dateMemo[T any](known []T, rows int) []T {
	if size := 1 << min(knownDateBits, bits.Len(uint(rows))+1); len(known) < size {
		return make([]T, size)
	}
	return known
}

func (p *datePrinter) print(v, out *vector.Vector) {
	p.known = dateMemo(p.known, v.Len)
	out.Data = vector.Resize(out.Data, dateBytes*v.Len)
	data, spans, known, at := out.Data, out.Spans[:len(v.Ints)], p.known, uint32(0)
	for i, days := range v.Ints {
		date := &known[int(days)&(len(known)-1)]
		if date.days != days || date.length == 0 {
			date.days, date.length = days, uint32(len(AppendDate(date.text[:0], days)))
		}
		*(*[dateBytes]byte)(data[at:]) = date.text
		spans[i], at = vector.Span{Off: at, Len: date.length}, at+date.length
	}
	out.Data = data[:at]
}

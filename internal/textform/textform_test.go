package textform

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"testing"
	"time"

	"pgregory.net/rapid"

	"hivelite/internal/decimal"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

func TestFloatsPrintAsInJava8(t *testing.T) {
	for _, c := range []struct {
		x       float64
		bitSize int
		want    string
	}{
		{100, 64, "100.0"}, {0.001, 64, "0.001"}, {0.00099, 64, "9.9E-4"}, {1e7, 64, "1.0E7"}, {-1234.56789, 64, "-1234.56789"},
		{2e23, 64, "1.9999999999999998E23"}, {5e-324, 64, "4.9E-324"}, {1 << 63, 64, "9.223372036854776E18"},
		{2.82879384806159e17, 64, "2.82879384806159008E17"}, {math.MaxFloat64, 64, "1.7976931348623157E308"},
		{123456792, 32, "1.23456792E8"}, {1e10, 32, "1.0E10"}, {float64(float32(0.1)), 32, "0.1"}, {0x1p-149, 32, "1.4E-45"},
	} {
		if got := string(AppendFloat(nil, c.x, c.bitSize)); got != c.want {
			t.Errorf("%g of %d bits = %s, want %s", c.x, c.bitSize, got, c.want)
		}
	}
}

func TestNumbersReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, scale := rapid.Int64().Draw(t, "n"), rapid.IntRange(0, 18).Draw(t, "scale")
		text := AppendInt(nil, n)
		if back, ok := ParseInt(text, 64); string(text) != strconv.FormatInt(n, 10) || !ok || back != n {
			t.Fatalf("%d is written %s and read as %d", n, text, back)
		}
		if got, want := AppendShortDecimal(nil, n, scale), decimal.Append(nil, types.Widen(n), scale); string(got) != string(want) {
			t.Fatalf("got %s, want %s", got, want)
		}
		bitSize := rapid.SampledFrom([]int{32, 64}).Draw(t, "bits")
		x := RoundFloat(rapid.Float64().Draw(t, "x"), bitSize)
		if back, ok := ParseFloat(AppendFloat(nil, x, bitSize), bitSize); !ok || back != x {
			t.Fatalf("%g is read back as %g", x, back)
		}
	})
}

func TestTimestampsAgreeWithPackageTime(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const year1, year10000 = -62135596800, 253402300800
		ts := types.Time(rapid.Int64Range(year1, year10000-1).Draw(t, "seconds"), rapid.Int64Range(0, 1e9-1).Draw(t, "nanos"))
		text := AppendTimestamp(nil, ts)
		if want := time.Unix(ts.Seconds(), ts.Nanos()).UTC().Format("2006-01-02 15:04:05.999999999"); string(text) != want {
			t.Fatalf("got %s, want %s", text, want)
		}
		if back, ok := ParseTimestamp(text); !ok || back != ts {
			t.Fatalf("%s is read back as %v", text, back)
		}
		if back, ok := ParseDayTime(AppendDayTime(nil, ts)); !ok || back != ts {
			t.Fatalf("the interval %v is read back as %v", ts, back)
		}
	})
}

// parseField reads text as the last of several equal rows, with digits after it in the buffer.
func parseField(parse Parser, t types.Type, text string) *vector.Vector {
	v := vector.New(t)
	v.Reset(lanes)
	parse([]byte(text+"77777777"), slices.Repeat([]vector.Span{{Len: uint32(len(text))}}, lanes), v, nil)
	return v.Slice(lanes-1, lanes)
}

// checkShortcuts holds the word-at-a-time paths to the general ones.
func checkShortcuts(text string, scale int) error {
	b := []byte(text)
	for _, t := range []types.Type{types.TinyInt, types.Int, types.BigInt} {
		v := parseField(NewParser(t), t, text)
		if want, ok := parseAnyInt(b, t.Bits()); ok == v.IsNull(0) || ok && v.Ints[0] != want {
			return fmt.Errorf("%q as %s = %v, want %d, %v", text, t, v.Ints, want, ok)
		}
	}
	for _, t := range []types.Type{types.Decimal(scale+2, scale), types.Decimal(18, scale), types.Decimal(30, scale)} {
		v := parseField(NewParser(t), t, text)
		if want, ok := decimal.Parse(b, t.Precision, scale); ok == v.IsNull(0) || ok && v.Decimal(0) != want {
			return fmt.Errorf("%q as %s = %v, want %v, %v", text, t, v.Decimal(0), want, ok)
		}
	}
	for _, t := range []types.Type{types.Float, types.Double} {
		v := parseField(NewParser(t), t, text)
		if want, ok := parseAnyFloat(b, t.Bits()); ok == v.IsNull(0) || ok && math.Float64bits(v.Floats[0]) != math.Float64bits(want) {
			return fmt.Errorf("%q as %s = %v, want %v, %v", text, t, v.Floats, want, ok)
		}
	}
	v := parseField(NewParser(types.Date), types.Date, text)
	if want, ok := ParseDate(b); ok == v.IsNull(0) || ok && v.Ints[0] != want {
		return fmt.Errorf("%q as a date = %v, want %d, %v", text, v.Ints, want, ok)
	}
	return nil
}

func TestShortcutsAgreeWithGeneralParsers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`-?[0-9]{0,17}(\.[0-9]{0,9})?|[-+./:09e ]{0,9}|[.0-9]{9,16}|[12]9[0-9]{2}-[01][0-9]-[0-3][0-9]`).Draw(t, "text")
		for scale := range 10 {
			if err := checkShortcuts(text, scale); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func FuzzParsers(f *testing.F) {
	for _, seed := range []string{"12.50", "-.5", ".", "1e3f", "2024-02-30", "2024-1-2 3:4:5.678", "-1 2:3:4.5", "1-11", "héé  "} {
		f.Add(seed, uint8(2))
	}
	f.Fuzz(func(t *testing.T, text string, scale uint8) {
		if err := checkShortcuts(text, int(scale%16)); err != nil {
			t.Fatal(err)
		}
		for _, typ := range []types.Type{types.Boolean, types.Date, types.Timestamp, types.YearMonth, types.DayTime, types.Char(2)} {
			strict, lenient := parseField(NewParser(typ), typ, text), parseField(NewCastParser(typ), typ, text)
			if !strict.IsNull(0) && (lenient.IsNull(0) || len(NewJSONAppender(typ)(nil, strict, 0)) == 0) {
				t.Fatalf("%q is a %s in a file, but cannot be cast or printed", text, typ)
			}
		}
	})
}

func BenchmarkColumns(b *testing.B) {
	for _, c := range []struct {
		t    types.Type
		text func(i int) string
	}{
		{types.Int, func(i int) string { return strconv.Itoa(i * i) }},
		{types.Decimal(12, 2), func(i int) string { return fmt.Sprintf("%d.%02d", i*7, i%100) }},
		{types.Double, func(i int) string { return fmt.Sprintf("%d.%02d", i*7, i%100) }},
		{types.Date, func(i int) string { return string(AppendDate(nil, int64(i*9))) }},
		{types.Timestamp, func(i int) string { return string(AppendTimestamp(nil, types.Time(int64(i*999983), 0))) }},
	} {
		fields, v := vector.New(types.String), vector.New(c.t)
		for i := range vector.BatchRows {
			fields.AppendBytes([]byte(c.text(i)))
		}
		v.Reset(fields.Len)
		parse, write := NewParser(c.t), NewAppender(c.t)
		b.Run("parse/"+c.t.String(), func(b *testing.B) {
			for b.Loop() {
				parse(fields.Data, fields.Spans, v, nil)
			}
		})
		b.Run("append/"+c.t.String(), func(b *testing.B) {
			var text []byte
			for b.Loop() {
				text = text[:0]
				for i := range v.Len {
					text = write(text, v, i)
				}
			}
		})
	}
}

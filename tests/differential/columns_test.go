package differential

import (
	"encoding/base64"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// kind is a class of types whose values can stand in for each other. Its letter names it in a form.
type kind byte

const (
	whole   kind = 'i'
	double  kind = 'r'
	eighths kind = 'e' // doubles whose sums are exact, and so the same in any order
	money   kind = 'm' // decimals of up to 18 digits
	wide    kind = 'w'
	text    kind = 's'
	padded  kind = 'c'
	truth   kind = 'b'
	day     kind = 'd'
	moment  kind = 't'
	blob    kind = 'x'
	list    kind = 'a' // array<int>
	mapping kind = 'p' // map<string,int>
	record  kind = 'u' // struct<a:int,b:string>
)

const (
	scalarKinds = "iiiiremwsssscbdtx"
	allKinds    = scalarKinds + "apu"
)

// column is one column of all the tables.
type column struct {
	name, hiveType string
	kind           kind
	// duck converts the column's text, which is $1, for DuckDB. It is empty if DuckDB has no such values.
	duck string
	// distinct is the number of values; or if it is negative, how many rows of the largest table there are for each.
	distinct int
	// value returns the text of value n of so many. Most rise with n, and have their type's extremes at the ends.
	value func(n, of int) string
}

const (
	asWhole = "$1::bigint"
	asText  = "$1"
)

func allColumns() []column {
	return []column{
		{"id", "bigint", whole, asWhole, -1, func(n, _ int) string { return strconv.Itoa(n - 1000) }},
		{"ref", "int", whole, asWhole, -2, func(n, _ int) string { return strconv.Itoa(2*n - 1000) }},
		{"big", "bigint", whole, asWhole, -2, spread(math.MinInt64, math.MaxInt64)},
		{"sparse", "int", whole, asWhole, -4, func(n, _ int) string { return strconv.Itoa(67*n - 500_000) }},
		{"mid", "int", whole, asWhole, 5000, spread(math.MinInt32, math.MaxInt32)},
		{"small", "smallint", whole, asWhole, 300, spread(math.MinInt16, math.MaxInt16)},
		{"tiny", "tinyint", whole, asWhole, 256, spread(math.MinInt8, math.MaxInt8)},
		{"seven", "int", whole, asWhole, 7, spread(-3, 3)},
		{"flag", "boolean", truth, "$1::boolean", 2, among("false", "true")},
		{"wild", "double", double, "$1::double", -4, wildDouble},
		{"eighth", "double", eighths, "$1::double", 2000, func(n, _ int) string { return decimalText(int64(n-1000)*125, 3) }},
		{"half", "float", double, "$1::double", 200, func(n, _ int) string { return decimalText(int64(n-100)*5, 1) }},
		{"tenth", "float", double, "", 500, between("-3.4028235E38", "NaN", func(n int) string { return decimalText(int64(n-250), 1) })},
		{"price", "decimal(9,2)", money, "$1::decimal(9,2)", 20000,
			between("-9999999.99", "9999999.99", func(n int) string { return decimalText(int64(n-5000)*5, 2) })},
		{"amount", "decimal(18,4)", money, "$1::decimal(18,4)", -2,
			between("-99999999999999.9999", "99999999999999.9999", func(n int) string { return decimalText(int64(n-50000)*12500, 4) })},
		{"huge", "decimal(38,6)", wide, "$1::decimal(38,6)", -3, hugeDecimal},
		{"name", "string", text, asText, len(names()), among(names()...)},
		{"code", "string", text, asText, -2, code},
		{"note", "string", text, asText, 3000, note},
		{"label", "varchar(8)", text, asText, 1000, func(n, _ int) string { return []string{"", "é", "日本"}[n%3] + strconv.Itoa(n) }},
		{"pad", "char(6)", padded, asText, 50, func(n, _ int) string { return []string{"a", "a b", "ñ", "zzzz"}[n%4] + strconv.Itoa(n) }},
		{"region", "string", text, asText, len(regions()), among(regions()...)},
		{"doc", "string", text, asText, 400, func(n, _ int) string {
			return fmt.Sprintf(`{"k":%d,"o":{"t":"é"},"l":[%d]%s`, n, n%7, "}}"[:min(n%20, 1)])
		}},
		{"born", "date", day, "$1::date", 3000, bornOn},
		{"month", "date", day, "$1::date", 3, among("1969-12-01", "2024-02-29", "2024-03-01")},
		{"ts", "timestamp", moment, "$1::timestamp", -2, instants(time.Millisecond)},
		{"nano", "timestamp", moment, "", 4000, instants(time.Nanosecond)},
		{"bin", "binary", blob, "from_base64($1)", 500, func(n, _ int) string {
			return base64.StdEncoding.EncodeToString([]byte{byte(n / 2), 0, 0xff, byte(n)}[:1+n%4])
		}},
		{"nums", "array<int>", list, `list_transform(if($1 = '', [], string_split($1, chr(2))), lambda x: nullif(x, '\N')::bigint)`, 900, numbers},
		{"attrs", "map<string,int>", mapping, "", 200, attributes},
		{"rec", "struct<a:int,b:string>", record, `if($1 is null, null, {a: nullif(split_part($1, chr(2), 1), '\N')::bigint, b: split_part($1, chr(2), 2)})`, 600,
			func(n, _ int) string { return orNull(n%9 == 0, strconv.Itoa(n%40-20)) + "\x02r" + strconv.Itoa(n/40) }},
		{"extra", "string", text, asText, 20, func(n, _ int) string { return "x" + strconv.Itoa(n) }},
	}
}

const nullText = `\N`

func orNull(null bool, value string) string {
	if null {
		return nullText
	}
	return value
}

func names() []string {
	return []string{
		"", " ", "%", "0", "007", "1.5", "NULL", "Zoe", "_", "a", "a ", "a,b", "a\tb", "ab", "abcdefg", "abcdefgh", "abcdefghi",
		"abcdefghijklmno", "abcdefghijklmnop", "abcdefghijklmnoq", `say "hi"`, "true", "x=1", "z", "é", "été", "ñandú", "Ж", "日本語", "😀",
	}
}

func regions() []string { return []string{"a/b", "east", "x=y z", "é"} }

func among(values ...string) func(n, of int) string {
	return func(n, _ int) string { return values[n] }
}

func between(first, last string, value func(n int) string) func(n, of int) string {
	return func(n, of int) string {
		switch n {
		case 0:
			return first
		case of - 1:
			return last
		}
		return value(n)
	}
}

func spread(least, greatest int64) func(n, of int) string {
	return func(n, of int) string {
		if n == of-1 {
			return strconv.FormatInt(greatest, 10)
		}
		return strconv.FormatInt(least+int64(uint64(greatest-least)/uint64(of-1)*uint64(n)), 10)
	}
}

func decimalText(unscaled int64, scale int) string {
	digits, sign := fmt.Sprintf("%0*d", scale+1, max(unscaled, -unscaled)), ""
	if unscaled < 0 {
		sign = "-"
	}
	return sign + digits[:len(digits)-scale] + "." + digits[len(digits)-scale:]
}

func wildDouble(n, of int) string {
	odd := map[int]string{
		0: "-Infinity", 1: "-1.7976931348623157E308", of/2 - 1: "-0.0", of / 2: "0.0", of/2 + 1: "4.9E-324", of - 2: "Infinity", of - 1: "NaN",
	}
	if value, ok := odd[n]; ok {
		return value
	}
	return strconv.FormatFloat(float64(n-of/2)/7, 'f', -1, 64)
}

func hugeDecimal(n, of int) string {
	nines := strings.Repeat("9", 32) + ".999999"
	return between("-"+nines, nines, func(n int) string {
		if away := n - of/2; away < -of/4 || away > of/4 {
			return fmt.Sprintf("%d%018d.5", away, n)
		}
		return decimalText(int64(n-of/2)*250_000, 6)
	})(n, of)
}

// code has keys that fit in a word, in two words, and in neither.
func code(n, of int) string {
	return []string{"", "k-", "key/with/a/long/prefix/", "ü"}[4*n/of] + fmt.Sprintf("%07d", n)
}

func note(n, _ int) string {
	if n%300 == 7 {
		return strings.Repeat("lång text ", 30+n/10) + strconv.Itoa(n)
	}
	return fmt.Sprintf("n%d %s", n, names()[n%len(names())])
}

func bornOn(n, of int) string {
	if odd := []string{"0001-01-01", "1000-03-01", "1582-10-04", "1582-10-10", "1582-10-15"}; n < len(odd) {
		return odd[n]
	} else if n == of-1 {
		return "9999-12-31"
	}
	return time.Unix(int64(n-of/2)*11*86400, 0).UTC().Format(time.DateOnly)
}

// instants lie on both sides of 1970, and every other one has a fraction.
func instants(unit time.Duration) func(n, of int) string {
	const span = 120 * 365 * 86400
	return func(n, of int) string {
		if n == 0 {
			return "1500-06-01 12:00:00"
		}
		fraction := time.Duration(n%2*n*7919) * unit % time.Second
		return time.Unix(int64(n-of/2)*int64(span/of), int64(fraction)).UTC().Format("2006-01-02 15:04:05.999999999")
	}
}

func numbers(n, _ int) string {
	items := make([]string, n%5)
	for i := range items {
		items[i] = orNull(i > 0 && n%11 == i, strconv.Itoa((n*7+i*i)%60-10))
	}
	return strings.Join(items, "\x02")
}

func attributes(n, _ int) string {
	entries := make([]string, n%4)
	for i := range entries {
		entries[i] = []string{"a", "b", "é", "d", "e"}[(n/4+i)%5] + "\x03" + orNull(n%13 == i, strconv.Itoa(n-i))
	}
	return strings.Join(entries, "\x02")
}

// literal spells a value of a scalar kind.
func literal(k kind, value string) sql {
	quoted := "'" + value + "'"
	switch k {
	case whole:
		if len(value) > 9 {
			return sql{"bigint(" + quoted + ")", quoted + "::bigint"}
		}
		return same("(" + value + ")")
	case double, eighths:
		return sql{"double(" + quoted + ")", quoted + "::double"}
	case money:
		return sql{"(" + value + "BD)", "(" + value + ")"}
	case wide:
		return same("cast(" + quoted + " as decimal(38,6))")
	case padded:
		return sql{"cast(" + quoted + " as char(6))", quoted}
	case truth:
		return same(value)
	case day:
		return same("date " + quoted)
	case moment:
		return same("timestamp " + quoted)
	case blob:
		return sql{"unbase64(" + quoted + ")", "from_base64(" + quoted + ")"}
	default:
		return same(quoted)
	}
}

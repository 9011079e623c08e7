package writes

import (
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// value is a value as the output format json prints it.
type value string

const null value = "null"

// kind is a type, as it is declared.
type kind string

const (
	boolean      kind = "boolean"
	tinyint      kind = "tinyint"
	integer      kind = "int"
	bigint       kind = "bigint"
	float        kind = "float"
	double       kind = "double"
	money        kind = "decimal(9,2)"
	coarseMoney  kind = "decimal(8,1)"
	fineMoney    kind = "decimal(20,4)"
	hugeDecimal  kind = "decimal(38,10)"
	text         kind = "string"
	shortText    kind = "varchar(5)"
	paddedText   kind = "char(4)"
	bytesKind    kind = "binary"
	date         kind = "date"
	timestamp    kind = "timestamp"
	intArray     kind = "array<int>"
	textMap      kind = "map<string,int>"
	record       kind = "struct<n:int,s:string>"
	recordsArray kind = "array<struct<d:date,l:array<string>>>"
)

func (k kind) nested() bool { return strings.Contains(string(k), "<") }

func (k kind) decimal() bool { return strings.HasPrefix(string(k), "decimal") }

// columnKinds are drawn from for a new column, so those that repeat are more likely.
var columnKinds = []kind{
	boolean, tinyint, integer, integer, integer, bigint, float, double, money, money, hugeDecimal, text, text, text, text,
	shortText, paddedText, bytesKind, date, date, timestamp, intArray, textMap, record, recordsArray,
}

// samples are the values, other than NULL, that a column gets.
var samples = map[kind][]value{
	boolean:     {"true", "false"},
	tinyint:     {"0", "7", "-128", "127"},
	integer:     {"0", "1", "-1", "42", "2147483647", "-2147483648"},
	bigint:      {"0", "-5", "4294967296", "9223372036854775807", "-9223372036854775808"},
	float:       {"0.1", "-2.5", "3.4028235E38", `"NaN"`},
	double:      {"0.0", "0.1", "-1.5E-7", "1.7976931348623157E308", `"NaN"`, `"-Infinity"`},
	money:       {"0.00", "1.25", "-0.01", "19.90", "9999999.99"},
	coarseMoney: {"0.0", "-7.5", "9999999.9"},
	fineMoney:   {"0.0001", "-12.5000", "9999999999999999.9999"},
	hugeDecimal: {"0.0000000001", "-1.5000000000", "9999999999999999999999999999.9999999999"},
	text: quoteAll("", "a", "plain words", " padded ", "null", "007", "a,b", "a|b", "tab\there", "two\nlines", "\x01", `say "hi"`,
		`back\slash`, "it's; -- not", "żółć 日本 🙂", strings.Repeat("long ", 14)),
	shortText:    quoteAll("", "v", "fives", "é日本", "a,b"),
	paddedText:   quoteAll("c", "four", " é"),
	bytesKind:    quoteAll("", "AA==", "/woNAQ==", "aGl2ZQ=="),
	date:         quoteAll("1970-01-01", "2024-02-29", "1969-12-31", "0001-01-01", "1500-03-01", "1582-10-10", "9999-12-31"),
	timestamp:    quoteAll("1970-01-01 00:00:00", "2024-02-29 23:59:59.5", "1931-07-04 01:02:03.004", "1200-02-03 04:05:06", "2100-01-01 10:11:12.123456789"),
	intArray:     {`[]`, `[1]`, `[3,null,-2147483648]`},
	textMap:      {`{}`, `{"k":1}`, `{"a":null,"é b":-2}`},
	record:       {`{"n":1,"s":"x"}`, `{"n":null,"s":null}`, `{"n":-7,"s":"é"}`},
	recordsArray: {`[{"d":null,"l":null},null]`, `[{"d":"2024-02-29","l":["a",null]},{"d":null,"l":["b"]}]`},
}

// nestedLiterals spell the samples of the nested types.
var nestedLiterals = map[kind][]string{
	intArray: {"array()", "array(1)", "array(3, null, -2147483648)"},
	textMap:  {"map()", "map('k', 1)", "map('a', null, 'é b', -2)"},
	record:   {"named_struct('n', 1, 's', 'x')", "named_struct('n', int(null), 's', string(null))", "named_struct('n', -7, 's', 'é')"},
	recordsArray: {
		"array(named_struct('d', date(null), 'l', cast(null as array<string>)), null)",
		"array(named_struct('d', date '2024-02-29', 'l', array('a', null)), named_struct('d', date(null), 'l', array('b')))",
	},
}

func quote(s string) value {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	must(encoder.Encode(s))
	return value(strings.TrimSuffix(out.String(), "\n"))
}

func quoteAll(texts ...string) []value { return mapped(texts, quote) }

// text returns a primitive value without its quotes.
func (v value) text() string {
	if v[0] != '"' {
		return string(v)
	}
	s, err := strconv.Unquote(string(v))
	must(err)
	return s
}

// number returns an id, which a CSV table keeps as a string.
func (v value) number() int64 {
	n, err := strconv.ParseInt(v.text(), 10, 64)
	must(err)
	return n
}

func numberValue(n int64) value { return value(strconv.FormatInt(n, 10)) }

var sqlEscapes = strings.NewReplacer(`\`, `\\`, `'`, `\'`, "\n", `\n`, "\t", `\t`, "\x01", `\001`)

func sqlString(s string) string { return "'" + sqlEscapes.Replace(s) + "'" }

// literal returns an expression of exactly the given type.
func literal(k kind, v value) string {
	switch {
	case v == null:
		return fmt.Sprintf("cast(null as %s)", k)
	case k.nested():
		return fmt.Sprintf("cast(%s as %s)", nestedLiterals[k][slices.Index(samples[k], v)], k)
	case k == boolean:
		return string(v)
	case k == text:
		return sqlString(v.text())
	case k == bytesKind:
		return "unbase64(" + sqlString(v.text()) + ")"
	default:
		return fmt.Sprintf("cast(%s as %s)", sqlString(v.text()), k)
	}
}

// retypes are the types that a column may be changed to. The model converts between these only.
var retypes = map[kind][]kind{
	tinyint: {integer, bigint, text}, integer: {bigint, fineMoney, text}, bigint: {text}, date: {text},
	money: {fineMoney, coarseMoney}, coarseMoney: {money}, text: {shortText}, shortText: {text},
}

func converts(from, to kind) bool { return from == to || slices.Contains(retypes[from], to) }

// narrows reports whether a conversion may cut or round.
func narrows(from, to kind) bool {
	return from == text && to == shortText || from == money && to == coarseMoney
}

func convert(v value, from, to kind) value {
	switch {
	case v == null || from == to:
		return v
	case to == text:
		return quote(v.text())
	case to == shortText:
		letters := []rune(v.text())
		return quote(string(letters[:min(5, len(letters))]))
	case to.decimal():
		return rounded(v, to)
	default:
		return v
	}
}

func rounded(v value, to kind) value {
	var precision, scale int
	_, err := fmt.Sscanf(string(to), "decimal(%d,%d)", &precision, &scale)
	must(err)
	exact, _ := new(big.Rat).SetString(string(v))
	digits := exact.FloatString(scale)
	if strings.Trim(digits, "-0.") == "" {
		digits = strings.TrimPrefix(digits, "-")
	}
	if len(strings.TrimPrefix(digits, "-")) > precision+len(".") {
		return null
	}
	return value(digits)
}

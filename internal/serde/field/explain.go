package field

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"hivelite/internal/serde/lines"
	"hivelite/internal/textform"
	"hivelite/internal/types"
)

// Excerpt quotes the start of some text for a message.
func Excerpt(text []byte) string {
	const most = 40
	if runes := []rune(string(text[:min(len(text), 4*most)])); len(runes) > most {
		return strconv.Quote(string(runes[:most])) + "..."
	}
	return strconv.Quote(string(text))
}

// Explain says why text is not a value of type t, which is the type of the named column or of a part of it.
func Explain(column string, t types.Type, text []byte) lines.Explanation {
	e := lines.Explanation{Cause: fmt.Sprintf("column %s is %s but holds %s", column, t, Excerpt(text))}
	because := func(reason, hint string, args ...any) lines.Explanation {
		return lines.Explanation{Cause: e.Cause + ", " + reason, Hint: fmt.Sprintf(hint, args...)}
	}
	fits := func(text string) bool { return new(Syntax).Fits(t, []byte(text)) }
	value := string(text)
	switch {
	case strings.HasPrefix(strings.ToLower(value), "total"):
		return because("as a line of totals does", "if it ends the file, use TBLPROPERTIES ('%s'='1')", lines.FooterProperty)
	case t.IsNested():
		return e
	case fits(strings.TrimSpace(value)):
		return because("with spaces around it", "declare it as string, and read cast(trim(%s) AS %s)", column, t)
	case t.IsNumeric() && hasDecimalComma(value):
		return because("with a decimal comma", "declare it as string, and read cast(translate(%s, ',. ', '.') AS %s)", column, t)
	case t.IsNumeric() && fits(strings.Map(keepNumber, value)):
		return because("with separators or a unit", "declare it as string, and read cast(regexp_replace(%s, '[^-.0-9]', '') AS %s)", column, t)
	case t.IsNumeric() && isNumber(text):
		return because("which is out of its range", "declare it with a wider type")
	case t.IsTemporal():
		reason, hint := explainTime(column, t, value)
		return because(reason, "%s", hint)
	case t.Kind == types.KindBoolean && len(value) == 1 && strings.ContainsAny(value, "tTfF01"):
		return because("where only true and false are read", "set %s=true", ShortBooleans)
	case t.Kind == types.KindBoolean:
		return because("where only true and false are read", "declare it as string, and compare it")
	default:
		return e
	}
}

func isNumber(text []byte) bool {
	_, ok := textform.ParseFloat(text, 64)
	return ok && isDigit(text[len(text)-1])
}

// hasDecimalComma tells 1.234,5 from 1,234.5. A lone comma before three digits is taken to group thousands.
func hasDecimalComma(value string) bool {
	whole, fraction, ok := strings.Cut(value, ",")
	digits := func(s, others string) bool { return s != "" && strings.Trim(s, "0123456789"+others) == "" }
	return ok && digits(whole, "-. ") && digits(fraction, "") &&
		(len(fraction) != 3 || len(whole) > 4 || strings.TrimPrefix(whole, "-") == "0")
}

func keepNumber(r rune) rune {
	if strings.ContainsRune(",' _%$€£¥\u00a0\u202f", r) {
		return -1
	}
	return r
}

// OtherSeparator returns, as HiveQL spells it, the separator that a line seems to have in place of the
// table's, by which it has only the given number of fields. If there is none, it returns "".
func OtherSeparator(line []byte, fields, columns int) string {
	best, bestFields := "", fields
	for _, s := range [...]struct{ text, spelling string }{
		{"\t", `\t`}, {";", `\;`}, {",", ","}, {"|", "|"}, {"\x01", `\001`}, {":", ":"}, {" ", " "},
	} {
		switch n := bytes.Count(line, []byte(s.text)) + 1; {
		case n == columns:
			return s.spelling
		case n > bestFields && fields == 1 && s.text != ":" && s.text != " ":
			best, bestFields = s.spelling, n
		}
	}
	return best
}

// SeparatedBy is the cause for a separator that OtherSeparator found.
func SeparatedBy(other string) string { return "the fields seem to be separated by '" + other + "'" }

// WrongCount is the cause for a line with too many or too few fields.
func WrongCount(fields, columns int) string {
	return fmt.Sprintf("the line has %d where the table has %d", fields, columns)
}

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
	case t.Kind == types.KindTimestamp:
		return because("in another spelling than yyyy-MM-dd HH:mm:ss",
			`use SERDEPROPERTIES ('%s'="%s")`, TimestampFormats, strings.ReplaceAll(guessPattern(value), ",", `\\,`))
	case t.Kind == types.KindDate:
		return because("in another spelling than yyyy-MM-dd",
			`declare it as string, and read to_date(from_unixtime(unix_timestamp(%s, "%s")))`, column, guessPattern(value))
	case t.Kind == types.KindBoolean && len(value) == 1 && strings.Contains("tTfF01", value):
		return because("where only true and false are read", "set %s=true", ShortBooleans)
	case t.Kind == types.KindBoolean:
		return because("where only true and false are read", "declare it as string, and compare it")
	default:
		return e
	}
}

func isNumber(text []byte) bool {
	_, ok := textform.ParseFloat(text, 64)
	return ok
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

// guessPattern returns a Java pattern of the same shape as a date or a timestamp. Where day and month
// could be either way round, it is no more than an example.
func guessPattern(value string) string {
	if strings.Trim(value, "0123456789") == "" && len(value) == len("1700000000000") {
		return "millis"
	}
	runs := splitRuns(value)
	if len(runs) == 0 || !strings.ContainsAny(value, "0123456789") {
		return "dd/MM/yyyy"
	}
	parts := []string{"dd", "MM", "yyyy", "HH", "mm", "ss", "S"}
	if first, _ := strconv.Atoi(runs[0]); len(runs[0]) >= 4 && first > 0 {
		parts[0], parts[2] = "yyyy", "dd"
	} else if isLetter(value[0]) || first <= 12 && strings.Contains(value, "/") {
		parts[0], parts[1] = "MM", "dd"
	}
	var pattern strings.Builder
	for _, run := range runs {
		switch upper := strings.ToUpper(run); {
		case upper == "AM" || upper == "PM":
			return strings.Replace(pattern.String(), "HH", "hh", 1) + "a"
		case (run == "+" || run == "-" || run == "Z") && len(parts) <= 2:
			return pattern.String() + "Z"
		case isDigit(run[0]) && len(parts) > 0:
			if len(run) == len("20240131") && parts[0] == "yyyy" {
				pattern.WriteString("yyyyMMdd")
				parts = parts[3:]
				continue
			}
			if parts[0] == "yyyy" || parts[0] == "S" {
				parts[0] = strings.Repeat(parts[0][:1], len(run))
			}
			pattern.WriteString(parts[0])
			parts = parts[1:]
		case isLetter(run[0]) && len(run) >= 3 && len(parts) > 0 && parts[0] == "MM":
			pattern.WriteString("MMM")
			parts = parts[1:]
		case isLetter(run[0]):
			pattern.WriteString("'" + run + "'")
		default:
			pattern.WriteString(run)
		}
	}
	return pattern.String()
}

// splitRuns cuts text into runs of digits, runs of letters, and single other bytes.
func splitRuns(text string) (runs []string) {
	for start, i := 0, 1; i <= len(text); i++ {
		if i == len(text) || (!isDigit(text[i]) || !isDigit(text[start])) && (!isLetter(text[i]) || !isLetter(text[start])) {
			runs, start = append(runs, text[start:i]), i
		}
	}
	return runs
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

// FieldCount is the cause for a line with too many or too few fields.
func FieldCount(fields, columns int) string {
	return fmt.Sprintf("the line has %d where the table has %d", fields, columns)
}

package field

import (
	"fmt"
	"strconv"
	"strings"

	"hivelite/internal/types"
)

// longestTime is more than any spelling of a timestamp takes.
const longestTime = 64

// explainTime says why a value is not a date or a timestamp, and how to read it.
func explainTime(column string, t types.Type, value string) (reason, hint string) {
	const declare = "declare it as %s, and read "
	if strings.Trim(value, "0123456789.") == "" {
		switch whole, _, _ := strings.Cut(value, "."); len(whole) {
		case len("45000"):
			return "which looks like a spreadsheet's day number", fmt.Sprintf(declare+"date_add('1899-12-30', %s)", "int", column)
		case len("1700000000"):
			return "which looks like seconds since 1970", fmt.Sprintf(declare+"from_unixtime(%s)", "bigint", column)
		case len("1700000000000"):
			return "which looks like milliseconds since 1970", fmt.Sprintf(declare+"from_unixtime(%s div 1000)", "bigint", column)
		}
	}
	pattern, ambiguous := guessPattern(value)
	if len(value) > longestTime || !strings.Contains(pattern, "dd") || !strings.Contains(pattern, "yy") {
		return "which is no " + t.String(), ""
	}
	reason = "in another spelling than yyyy-MM-dd"
	hint = fmt.Sprintf(declare+`to_date(from_unixtime(unix_timestamp(%s, "%s")))`, "string", column, pattern)
	if t.Kind == types.KindTimestamp {
		reason += " HH:mm:ss"
		hint = fmt.Sprintf(`use SERDEPROPERTIES ('%s'="%s")`, TimestampFormats, strings.ReplaceAll(pattern, ",", `\\,`))
	}
	if ambiguous {
		hint += "; the value does not tell whether dd or MM comes first"
	}
	return reason, hint
}

// guessPattern returns a Java pattern of the same shape as a date or a timestamp, and whether day and
// month could be the other way round.
func guessPattern(value string) (pattern string, ambiguous bool) {
	runs := append(splitRuns(value), "", "")
	first, _ := strconv.Atoi(runs[0])
	second, _ := strconv.Atoi(runs[2])
	parts := []string{"dd", "MM", "yyyy", "HH", "mm", "ss", "S"}
	switch {
	case isDigit(value[0]) && len(runs[0]) >= len("yyyy"):
		parts[0], parts[2] = "yyyy", "dd"
	case isLetter(value[0]) || second > 12:
		parts[0], parts[1] = "MM", "dd"
	default:
		ambiguous = first <= 12 && second > 0
	}
	return spell(splitRuns(value), parts), ambiguous
}

// spell puts the parts of a pattern in place of runs of digits.
func spell(runs, parts []string) string {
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
			if parts[0] == "yyyy" && len(run) == 2 || parts[0] == "S" {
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

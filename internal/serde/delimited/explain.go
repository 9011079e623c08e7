package delimited

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"hivelite/internal/serde/field"
	"hivelite/internal/serde/lines"
)

const quotesHint = "use ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde', which reads quoted fields"

// noteShapes tells flaws of those odd records that look like mistakes. A table may well have more or
// fewer columns than all the lines of a file have fields, as after ADD COLUMNS.
func (f *Format) noteShapes(records lines.Records, odd []int32, flaws *lines.Flaws) {
	var explanation lines.Explanation
	examined := false
	for _, row := range odd {
		line := records.At(int(row))
		if len(bytes.TrimLeft(line, " ")) == 0 {
			flaws.AddBlank(int(row))
			continue
		}
		if len(line) == len(f.columns)-1 && bytes.Count(line, f.between) == len(line) {
			// That is how a spreadsheet saves an empty row, but also how some tables keep a row of NULLs.
			if f.mayBeCSV() && len(f.null) > 0 {
				flaws.AddBlank(int(row))
			}
			continue
		}
		if !examined && !flaws.InHeader(int(row)) {
			explanation, examined = f.explainShape(line, len(odd) < len(records.Spans)), true
		}
		if explanation.Cause != "" {
			flaws.Add(lines.Misshapen, int(row), func() lines.Explanation { return explanation })
		}
	}
}

// mayBeCSV reports whether the table may have been meant for the CSV files that spreadsheets write.
func (f *Format) mayBeCSV() bool {
	return len(f.columns) > 1 && strings.IndexByte(",;|\t", f.between[0]) >= 0
}

// explainShape says why a line has too many or too few fields. If nothing suggests a mistake, such as
// other lines that fit, it says nothing.
func (f *Format) explainShape(line []byte, othersFit bool) lines.Explanation {
	fields, columns := bytes.Split(line, f.between), len(f.columns)
	if len(fields) > columns && f.lastTakesRest {
		return lines.Explanation{}
	}
	e := lines.Explanation{Cause: field.WrongCount(len(fields), columns)}
	if f.unused != "" && bytes.Contains(line, []byte(f.unused)) {
		return f.explainUnused()
	}
	if other := field.OtherSeparator(line, len(fields), columns); other != "" && !othersFit && columns > 1 {
		return lines.Explanation{
			Cause: field.SeparatedBy(other),
			Hint:  fmt.Sprintf("use ROW FORMAT DELIMITED FIELDS TERMINATED BY '%s'", other),
		}
	}
	for _, text := range fields {
		if bytes.Count(text, []byte{'"'})%2 == 1 && (text[0] == '"' || text[len(text)-1] == '"') {
			return lines.Explanation{Cause: "a quoted field holds a separator or a line break", Hint: quotesHint}
		}
	}
	if len(fields) < columns {
		e.Hint = fmt.Sprintf("if they are from before ADD COLUMNS, no value is lost, and UPDATE ... SET %s = %[1]s fills them up", f.columns[columns-1].Name)
	}
	if othersFit {
		return e
	}
	return lines.Explanation{}
}

func (f *Format) explainUnused() lines.Explanation {
	return lines.Explanation{
		Cause: fmt.Sprintf("only one byte of the separator '%s' counts", f.unused),
		Hint: "use ROW FORMAT SERDE 'org.apache.hadoop.hive.contrib.serde2.MultiDelimitSerDe' " +
			fmt.Sprintf("WITH SERDEPROPERTIES ('field.delim'='%s')", f.unused),
	}
}

func (v *ValueDecoder) explain(text []byte) lines.Explanation {
	e := field.Explain(v.column, v.typ, text)
	switch {
	case text[0] == '"':
		e.Hint = quotesHint
	case slices.Contains([]string{"null", "na", "n/a", "#n/a", "nan", "none", "nil", "-", "?"}, strings.ToLower(string(text))):
		e.Hint = fmt.Sprintf("if that marks a missing value, use NULL DEFINED AS '%s'", text)
	case v.format.unused != "" && strings.ContainsAny(string(text), v.format.unused):
		return v.format.explainUnused()
	}
	if other := bytes.IndexAny(text, ",;|:"); v.level > 1 && other >= 0 {
		e.Hint = fmt.Sprintf("if '%c' separates the parts of %s, name it in COLLECTION ITEMS TERMINATED BY or MAP KEYS TERMINATED BY",
			text[other], v.column)
	}
	return e
}

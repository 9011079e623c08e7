package shell

import (
	"fmt"
	"strconv"
	"strings"

	"hivelite/internal/diag"
	"hivelite/internal/driver"
	"hivelite/internal/shell/render"
)

// indent begins each line of a message but the first, so that only that one can begin with FAILED.
const indent = "  "

// summary returns what is said of a statement that succeeded. Scripts look for Hive's "OK" and
// "Time taken", so those lines are spelled as Hive spells them.
func summary(r driver.Report) string {
	lines := append([]string{"OK"}, r.Work()...)
	last := fmt.Sprintf("Time taken: %.3f seconds", r.Elapsed.Seconds())
	if r.Fetched {
		last += fmt.Sprintf(", Fetched: %d row(s)", r.RowsFetched)
	}
	return strings.Join(append(lines, last), "\n")
}

// failure returns the report of a failed statement:
//
//	FAILED: SemanticException [Error 10001]: line 2:5 Table not found 'logz'
//	  at daily.hql:14
//	  14 | from logz
//	     |      ^^^^
//	  hint: did you mean logs?
func (s *Shell) failure(st statement, err *diag.Error) string {
	color := s.console.err.color
	report := render.Red.Paint(color, "FAILED:") + " " + visibleLines(err.Summary(), indent)
	within := max(int(err.Pos.Line)-1, 0)
	lines := strings.Split(st.Text, "\n")
	if within >= len(lines) {
		within, err = 0, &diag.Error{Hint: err.Hint}
	}
	label := ""
	if st.file != "" {
		label = strconv.Itoa(st.Line + within)
		report += "\n" + indent + "at " + render.Visible(st.file) + ":" + label
	}
	if st.Text != "" && (err.Pos.Known() || st.file != "") {
		source, marks := excerpt(lines[within], err.Pos, s.console.err.width()-len(indent+label+" | ")-1)
		report += "\n" + indent + render.Faint.Paint(color, label+" | ") + source
		if err.Pos.Known() {
			report += "\n" + indent + render.Faint.Paint(color, strings.Repeat(" ", len(label))+" | ") + render.Red.Paint(color, marks)
		}
	}
	return report + hintLine(color, err.Hint)
}

// excerpt returns as much of a line around pos as fits a width, and the carets that go under it.
func excerpt(line string, pos diag.Pos, width int) (source, marks string) {
	width = max(width, 20)
	runes := []rune(strings.ReplaceAll(line, "\t", " "))
	from := min(int(pos.Column), len(runes))
	to := min(from+int(pos.Width), len(runes), from+width)
	start := max(0, from-width)
	before := render.Visible(string(runes[start:from]))
	rest := render.Visible(string(runes[from:min(len(runes), from+width+1)]))
	for start < from && render.Width(before) > max(width*2/3, width-render.Width(rest)) {
		start++
		before = "…" + render.Visible(string(runes[start:from]))
	}
	lead := render.Width(before)
	carets := min(render.Width(render.Visible(string(runes[from:to]))), width-lead)
	return render.Clip(before+rest, width), strings.Repeat(" ", lead) + strings.Repeat("^", max(carets, 1))
}

func hintLine(color bool, hint string) string {
	if hint == "" {
		return ""
	}
	return "\n" + indent + render.Cyan.Paint(color, "hint:") + " " + visibleLines(hint, indent+indent)
}

// visibleLines makes a message safe for a terminal, as it may quote data, and indents all its lines
// but the first.
func visibleLines(text, indent string) string {
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	for i, line := range lines {
		cells := strings.Split(line, "\t")
		for c, cell := range cells {
			cells[c] = render.Visible(cell)
		}
		lines[i] = strings.Join(cells, "\t")
	}
	return strings.Join(lines, "\n"+indent)
}

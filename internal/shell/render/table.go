package render

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/clipperhouse/displaywidth"
	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/tw"

	"hivelite/internal/diag"
)

const (
	// narrowest is the width below which text is not cut: less would show more columns, and too
	// little of each to read.
	narrowest = 12
	// Up to wrappedRows rows have their long values wrapped, onto at most wrappedLines lines. Wrapping
	// more would fill the screen with a few rows.
	wrappedRows  = 5
	wrappedLines = 12
	// frameWidth is what each column takes besides its text: two spaces and a line.
	frameWidth = 3
)

// printTable prints a page in a box that fits the screen.
func printTable(out *bytes.Buffer, p *page) error {
	widths := p.fit()
	alignments, header := make(tw.Alignment, len(widths)), make([]string, len(widths))
	for c, width := range widths {
		alignments[c], header[c] = tw.AlignLeft, Bold.Paint(p.Color, Clip(Visible(p.columns[c].Name), width))
		if p.columns[c].Type.IsNumeric() {
			alignments[c] = tw.AlignRight
		}
	}
	table := tablewriter.NewTable(out,
		tablewriter.WithHeaderAutoFormat(tw.Off), tablewriter.WithTrimSpace(tw.Off),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone), tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithAlignment(alignments))
	table.Header(header)
	lines := 1
	if p.Wrap || len(p.rows) <= wrappedRows {
		lines = wrappedLines
	}
	for _, row := range p.rows {
		texts := make([]string, len(widths))
		for c, width := range widths {
			texts[c] = row[c].paint(p.Color, wrap(row[c].text, width, lines))
		}
		if err := table.Append(texts); err != nil {
			return err
		}
	}
	if err := table.Render(); err != nil {
		return err
	}
	if hidden := len(p.columns) - len(widths); hidden > 0 {
		note := diag.Count(int64(hidden), "more column") + " not shown; to see all: set hivelite.output.format=vertical;"
		fmt.Fprintln(out, Faint.Paint(p.Color, note))
	}
	return nil
}

// fit returns the width of as many columns as the screen has room for. Only names and text are cut,
// the widest first: a number or a date with its end missing would mislead.
func (p *page) fit() []int {
	full, least := make([]int, len(p.columns)), make([]int, len(p.columns))
	for c, column := range p.columns {
		for _, row := range p.rows {
			least[c] = max(least[c], Width(row[c].text))
		}
		full[c] = max(least[c], Width(Visible(column.Name)), 1)
		if holdsAnyText(column.Type) {
			least[c] = 0
		}
		least[c] = max(least[c], min(full[c], narrowest))
	}
	if p.Width == 0 {
		return full
	}
	shown, spare := 0, p.Width-1
	for shown < len(least) && (shown == 0 || spare >= least[shown]+frameWidth) {
		spare -= least[shown] + frameWidth
		shown++
	}
	widths := slices.Clone(least[:shown])
	for limit := narrowest; spare > 0 && limit < p.Width; limit++ {
		for c, width := range widths {
			if spare > 0 && width == limit && width < full[c] {
				widths[c]++
				spare--
			}
		}
	}
	return widths
}

// wrap breaks text into at most the given lines of a width, after a space where one is near the end.
func wrap(text string, width, lines int) string {
	var wrapped strings.Builder
	for ; lines > 1 && Width(text) > width; lines-- {
		line := displaywidth.TruncateString(text, width, "")
		if space := strings.LastIndexByte(line, ' '); space > len(line)/2 {
			line = line[:space+1]
		}
		wrapped.WriteString(line + "\n")
		text = text[len(line):]
	}
	return wrapped.String() + Clip(text, width)
}

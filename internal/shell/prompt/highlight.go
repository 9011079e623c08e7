package prompt

import (
	"slices"
	"strings"

	"hivelite/internal/hiveql"
	"hivelite/internal/shell/render"
)

// highlighter colors HiveQL.
type highlighter struct{ keywords []string }

func newHighlighter() highlighter { return highlighter{hiveql.Keywords()} }

// paint colors text that begins inside of open, which is a quote, comments or nothing.
func (h highlighter) paint(open, text string) string {
	if command, _ := hiveql.Command(text); command != "" && open == "" {
		// The arguments of a command are not HiveQL.
		end := len(text) - len(strings.TrimLeft(text, " \t")) + len(command)
		if strings.HasSuffix(strings.ToLower(text[:end]), command) {
			return render.Blue.Paint(true, text[:end]) + text[end:]
		}
	}
	var painted strings.Builder
	whole, done := open+text, len(open)
	for token := range hiveql.Tokens(whole) {
		start := max(token.Offset, done)
		end := max(token.End(), start)
		painted.WriteString(whole[done:start] + h.style(token, whole[end:]).Paint(true, whole[start:end]))
		done = end
	}
	return painted.String() + whole[done:]
}

func (h highlighter) style(token hiveql.Token, after string) render.Style {
	switch token.Kind {
	case hiveql.WordToken:
		if _, ok := slices.BinarySearch(h.keywords, strings.ToLower(token.Text)); ok {
			return render.Blue
		}
		if strings.HasPrefix(after, "(") {
			return render.Cyan
		}
	case hiveql.StringToken, hiveql.CharsetToken:
		return render.Green
	case hiveql.NumberToken:
		return render.Magenta
	case hiveql.VariableToken:
		return render.Yellow
	case hiveql.CommentToken, hiveql.HintToken:
		return render.Faint
	case hiveql.StrayToken:
		return render.Red
	}
	return ""
}

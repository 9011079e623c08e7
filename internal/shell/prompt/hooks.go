package prompt

import (
	"slices"
	"strings"

	"github.com/chzyer/readline"

	"hivelite/internal/diag"
	"hivelite/internal/shell/complete"
	"hivelite/internal/shell/render"
)

// hooks is what readline calls, on its own goroutine.
type hooks struct{ *Editor }

// OnChange acts on a mark that readline has just put in the line.
func (h hooks) OnChange(line []rune, cursor int, key rune) ([]rune, int, bool) {
	var pasted []rune
	if key == pasteMark {
		pasted = []rune(h.keyboard.takePaste())
	}
	if key != pasteMark && key != deleteMark || cursor == 0 || line[cursor-1] != key {
		return nil, 0, false
	}
	end := cursor
	if key == deleteMark {
		end = min(cursor+1, len(line))
	}
	return slices.Replace(line, cursor-1, end, pasted...), cursor - 1 + len(pasted), true
}

// Paint returns the line as it is to be drawn.
func (h hooks) Paint(line []rune, cursor int) []rune {
	current := h.current()
	text, entered := strings.CutSuffix(string(line), "\n")
	text = strings.NewReplacer(string(breakMark), "\n", string(pasteMark), " ", string(deleteMark), " ").Replace(text)
	if h.options.Color {
		text = h.highlighter.paint(current.Open, text)
	}
	if text = strings.ReplaceAll(text, "\n", "↵"); entered {
		return []rune(text + "\n")
	}
	// readline backs up one column a character to the cursor, which is too few for tabs and wide characters.
	var widths readline.Runes
	if len(current.Prompt)+widths.WidthAll(line) < h.options.Width() {
		text += strings.Repeat("\b", max(widths.WidthAll(line[cursor:])-len(line[cursor:]), 0))
	}
	return []rune(text)
}

// Do returns the endings of the word at the cursor, and the length of what is typed of it.
func (h hooks) Do(line []rune, cursor int) (endings [][]rune, typed int) {
	unmark := strings.NewReplacer(string(breakMark), "\n").Replace
	before, earlier := unmark(string(line[:cursor])), h.current().Earlier
	if strings.TrimSpace(before) == "" && len(earlier) > 0 {
		return [][]rune{{'\t'}}, 0
	}
	var result complete.Result
	// A bug in completion should not cost the statement that is being typed.
	_ = diag.Guard(func() error {
		result = h.options.Complete(strings.Join(append(slices.Clip(earlier), before), "\n"), unmark(string(line[cursor:])))
		return nil
	})
	for _, word := range listable(result.Words, h.options.Width()) {
		endings = append(endings, []rune(word[len(result.Typed):]))
	}
	return endings, len([]rune(result.Typed))
}

// listable returns as many of the words as readline can list without scrolling the prompt away.
// The last word stays, so that the words have the same beginning in common as before.
func listable(words []string, width int) []string {
	const mostLines = 12
	widest := 0
	words = slices.DeleteFunc(words, func(word string) bool {
		return render.Visible(word) != word || len(words) > 1 && render.Width(word) >= width-2
	})
	for _, word := range words {
		widest = max(widest, render.Width(word))
	}
	if most := mostLines * max((width-1)/(widest+1), 1); len(words) > most {
		return append(words[:most-1], words[len(words)-1])
	}
	return words
}

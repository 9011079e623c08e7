package render

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/displaywidth"
)

// Visible returns text with an escape in place of each character that could move the cursor, reorder
// the line or command the terminal, and of each byte that is not UTF-8.
func Visible(text string) string { return string(appendVisible(nil, []byte(text))) }

func appendVisible(dst, text []byte) []byte {
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		switch {
		case r >= ' ' && r <= '~':
			dst = append(dst, byte(r))
		case r == utf8.RuneError && size == 1:
			dst = fmt.Appendf(dst, `\x%02x`, text[0])
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			dst = append(dst, strings.Trim(strconv.QuoteRuneToASCII(r), "'")...)
		default:
			dst = append(dst, text[:size]...)
		}
		text = text[size:]
	}
	return dst
}

// Width returns the columns of a terminal that visible text takes.
func Width(text string) int { return displaywidth.String(text) }

// Clip shortens visible text to a width, and ends it with an ellipsis if it had to.
func Clip(text string, width int) string { return displaywidth.TruncateString(text, width, "…") }

// Style is a look of text on a terminal: the parameters of an SGR escape sequence.
type Style string

// The styles. They keep to the terminal's own sixteen colors, so they suit light and dark themes.
const (
	Bold    Style = "1"
	Faint   Style = "2"
	Red     Style = "1;31"
	Green   Style = "32"
	Yellow  Style = "33"
	Blue    Style = "1;34"
	Magenta Style = "35"
	Cyan    Style = "36"
)

// Paint returns text in the style if color is on, and otherwise as it is.
func (s Style) Paint(color bool, text string) string {
	if !color || s == "" || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

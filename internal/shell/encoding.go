package shell

import (
	"strings"
	"unicode/utf8"

	"hivelite/internal/diag"
	"hivelite/internal/hiveql"
)

// checkEncoding refuses a statement that is not UTF-8, as its strings would match nothing or be stored
// garbled. A comment may hold any bytes.
func checkEncoding(text string) error {
	if strings.Contains(text[:min(len(text), 2)], "\x00") {
		return diag.Errorf(diag.Parse, "the script is not UTF-8: it has NUL bytes").
			WithHint("save it as UTF-8; UTF-16 is read only after a byte-order mark, and UTF-32 not at all")
	}
	if utf8.ValidString(text) {
		return nil
	}
	if word, _ := hiveql.Command(text); word != "" {
		return checkUTF8(text, 0, len(text))
	}
	for token := range hiveql.Tokens(text) {
		if token.Kind == hiveql.CommentToken {
			continue
		}
		if err := checkUTF8(text, token.Offset, token.End()); err != nil {
			return err
		}
	}
	return nil
}

// checkUTF8 points at the first byte of text[from:to] that belongs to no character.
func checkUTF8(text string, from, to int) error {
	for at := from; at < to; {
		r, size := utf8.DecodeRuneInString(text[at:])
		if r == utf8.RuneError && size == 1 {
			before := text[:at]
			column := utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
			return diag.Errorf(diag.Parse, "the script is not UTF-8: the byte 0x%02X is no character", text[at]).
				At(diag.Pos{Line: int32(strings.Count(before, "\n") + 1), Column: int32(column), Width: 1}).
				WithHint("save it as UTF-8, or convert it, as with iconv -f WINDOWS-1252 -t UTF-8")
		}
		at += size
	}
	return nil
}

package hiveql

import (
	"slices"
	"strings"

	"hivelite/internal/diag"
)

// lexicalError returns what is wrong with a token, or nil.
func lexicalError(t Token) *diag.Error {
	switch {
	case t.Unclosed && t.Kind == StringToken:
		return diag.Errorf(diag.Parse, "the string that starts here is never closed").
			WithHint(`inside a string, write a quote as \%c and a backslash as \\`, t.Text[0])
	case t.Unclosed && t.Kind == QuotedNameToken:
		return diag.Errorf(diag.Parse, "the back quote here is never closed")
	case t.Unclosed:
		return diag.Errorf(diag.Parse, "a comment that starts with /* is never closed").
			WithHint("comments nest, so each /* inside one needs its own */")
	case t.Kind == VariableToken:
		return diag.Errorf(diag.Parse, "the variable %s has no value", shorten(t.Text)).
			WithHint("give it one with --hivevar NAME=VALUE or SET hivevar:NAME=VALUE")
	case t.Kind != StrayToken:
		return nil
	case strings.ContainsAny(t.Text, "‘’“”„´"):
		return diag.Errorf(diag.Parse, "%s is a curly quote", t.Text).WithHint(`use the straight quotes ' or "`)
	case strings.ContainsAny(t.Text, "，；（）＝．–—−"):
		return diag.Errorf(diag.Parse, "the character %q is not part of HiveQL", t.Text).WithHint("use the plain ASCII character that it resembles")
	default:
		return diag.Errorf(diag.Parse, "the character %q is not part of HiveQL", t.Text)
	}
}

// errorf returns a parse error at the next token.
func (p *parser) errorf(format string, args ...any) *diag.Error {
	return diag.Errorf(diag.Parse, format, args...).At(p.peek(0).Pos)
}

// unsupported returns the error for a feature of Hive that hivelite lacks.
func (p *parser) unsupported(feature string) *diag.Error {
	return diag.Errorf(diag.Unsupported, "hivelite does not support %s", feature).At(p.peek(0).Pos)
}

// expected returns the error for finding the next token where something else should be.
func (p *parser) expected(what string) *diag.Error {
	t := p.peek(0)
	found := "'" + shorten(t.Text) + "'"
	switch t.Kind {
	case endToken:
		found = "the end of the statement"
	case StringToken:
		found = "the string " + shorten(t.Text)
	}
	err := p.errorf("expected %s, found %s", what, found)
	err.Hint = p.hint()
	return err
}

// hint guesses at the mistake that makes the next token unexpected.
func (p *parser) hint() string {
	t := p.peek(0)
	if near := nearKeyword(t, p.tried); near != "" {
		return "did you mean " + near + "?"
	}
	if p.index == 0 {
		return ""
	}
	// A misspelled keyword is often taken for an alias, so that the word after it is the one refused.
	before := p.peek(-1)
	if near := nearKeyword(before, slices.Concat(p.triedBefore, p.tried)); near != "" {
		return "did you mean " + near + " instead of " + before.Text + "?"
	}
	switch {
	case before.key == "," && (t.key == ")" || t.Kind == endToken || p.atClause()):
		return "remove the comma before it"
	case t.Pos.Line > before.Pos.Line && startsStatement(t.key),
		p.index > 1 && before.Pos.Line > p.peek(-2).Pos.Line && startsStatement(before.key):
		return "is a semicolon missing at the end of the statement before?"
	case before.is("group", "order", "sort", "cluster", "distribute"):
		return "did you mean " + strings.ToUpper(before.key) + " BY?"
	case t.key == "-" && before.Kind == WordToken && before.End() == t.Offset:
		return "a name with a dash needs back quotes"
	case t.key == ":" && p.peek(1).key == ":":
		return "write CAST(value AS type)"
	}
	return ""
}

func nearKeyword(t *token, tried []string) string {
	if t.Kind != WordToken || slices.Contains(Keywords(), t.key) {
		return ""
	}
	return strings.ToUpper(diag.Nearest(t.key, tried))
}

func startsStatement(word string) bool {
	switch word {
	case "alter", "create", "describe", "drop", "insert", "load", "select", "set", "show", "use":
		return true
	}
	return false
}

// alternatives spells keywords and symbols as "A, B or ')'".
func alternatives(keys []string) string {
	words := make([]string, len(keys))
	for i, key := range keys {
		words[i] = strings.ToUpper(key)
		if words[i] == key {
			words[i] = "'" + key + "'"
		}
	}
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

// shorten cuts a token down to what fits in a one-line message.
func shorten(text string) string {
	const most = 40
	count := 0
	for i, r := range text {
		if count++; count > most || r == '\n' {
			return text[:i] + "..."
		}
	}
	return text
}

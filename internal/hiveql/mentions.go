package hiveql

import "strings"

// Mentions is all that a query or an expression might use. It is found from the tokens, so the text may be
// in another dialect, and it errs toward too much.
type Mentions struct {
	// Script says that there is a USING 'command', as after TRANSFORM, MAP and REDUCE.
	Script    bool
	Functions []string
	// Tables has the names after FROM and JOIN. For another dialect it has each name, and each two with a dot between them.
	Tables []TableName
	// Properties has the values of each 'key' = 'value'.
	Properties map[string][]string
}

// MentionsIn returns what a text mentions.
func MentionsIn(text string) Mentions {
	m := Mentions{Properties: map[string][]string{}}
	words := plainWords(text)
	isName := func(t Token) bool { return t.Kind == WordToken || t.Kind == QuotedNameToken }
	for i := 2; i < len(words); i++ {
		first, before, word := words[i-2], words[i-1], words[i]
		switch {
		case word.Kind == StringToken && isName(before) && before.Text == "using":
			m.Script = true
		case word.Kind == StringToken && first.Kind == StringToken && before.Text == "=":
			m.Properties[first.Text] = append(m.Properties[first.Text], word.Text)
		case word.Text == "(" && isName(before):
			m.Functions = append(m.Functions, before.Text[strings.LastIndexByte(before.Text, '.')+1:])
		case isName(word):
			m.Tables = append(m.Tables, TableName{Name: word.Text})
			if database, name, ok := strings.Cut(word.Text, "."); ok {
				m.Tables = append(m.Tables, TableName{Database: database, Name: name})
			} else if before.Text == "." && isName(first) {
				m.Tables = append(m.Tables, TableName{Database: first.Text, Name: word.Text})
			}
		}
	}
	if tables, err := parse(text, sourcesOf((*parser).query)); err == nil {
		m.Tables = tables
	} else if tables, err := parse(text, sourcesOf((*parser).expr)); err == nil {
		m.Tables = tables
	}
	return m
}

// sourcesOf returns a rule that parses the same text, and gives the tables that it reads.
func sourcesOf[T any](rule func(*parser) T) func(*parser) []TableName {
	return func(p *parser) []TableName {
		rule(p)
		return p.sources
	}
}

// plainWords returns two blank tokens, and then those of a text as the parser takes them: no comments or hints,
// names in lower case and without quotes, and strings unescaped and joined.
func plainWords(text string) []Token {
	words := make([]Token, 2)
	var pieces []string // of a string that is not yet among the words
	for token := range Tokens(text) {
		switch {
		case token.Kind == CommentToken || token.Kind == HintToken || token.Unclosed:
			continue
		case token.Kind == StringToken:
			pieces = append(pieces, unescape(token.Text))
			continue
		case pieces != nil:
			words, pieces = append(words, Token{Kind: StringToken, Text: strings.Join(pieces, "")}), nil
		}
		if token.Text = strings.ToLower(token.Name()); token.Kind == SymbolToken {
			token.Text = canonicalSymbol(token.Text)
		}
		words = append(words, token)
	}
	if pieces != nil {
		words = append(words, Token{Kind: StringToken, Text: strings.Join(pieces, "")})
	}
	return words
}

package hiveql

import (
	"slices"
	"strconv"
	"strings"

	"hivelite/internal/diag"
)

// Limits on the shape of a statement. Every later stage recurses over the tree, so with much higher
// ones a statement could exhaust the stack, and with lower ones generated SQL is refused.
const (
	// MaxNesting is how deep parentheses, calls, queries and types may lie within each other.
	MaxNesting = 1000
	// MaxHeight bounds the levels of a tree, to which each step of a + b + c or of a chain of joins
	// adds one. Chains of AND, OR, || and of one set operator are flat.
	MaxHeight = 10000
	// MaxTokens bounds the memory of a statement, at some 100 bytes a token. It allows 100,000 rows of
	// VALUES with 20 columns.
	MaxTokens = 5_000_000
)

// Parse parses one SQL statement. Its errors are of type *diag.Error.
func Parse(text string) (Statement, error) { return parse(text, (*parser).statement) }

// ParseQuery parses a query, such as the text of a view.
func ParseQuery(text string) (*Query, error) { return parse(text, (*parser).query) }

// ParseExpr parses an expression.
func ParseExpr(text string) (Expr, error) { return parse(text, (*parser).expr) }

func parse[T any](text string, rule func(*parser) T) (T, error) {
	var result T
	err := diag.Guard(func() error {
		p := newParser(text)
		parsed := rule(p)
		if p.peek(0).key == ";" {
			p.take()
		}
		if !p.atEnd() {
			panic(p.expected("the end of the statement"))
		}
		result = parsed
		return nil
	})
	return result, err
}

// token is a Token with what the parser asks of it.
type token struct {
	Token
	key    string // a word in lower case, or a symbol; otherwise empty
	closer int    // of a "(", the index of its ")", or of the end
}

func (t *token) is(keys ...string) bool { return slices.Contains(keys, t.key) }

func (t *token) isName() bool { return t.Kind == WordToken || t.Kind == QuotedNameToken }

// parser descends through the grammar and never backs up. A rule that fails panics with a
// *diag.Error, which parse returns.
type parser struct {
	text   string
	tokens []token // ends with an endToken
	index  int
	// tried holds the keywords that were looked for at this token, and triedBefore at the one before.
	tried, triedBefore []string
	next               Next // what was looked for at the end of the text
	unfinished         bool // more will be typed after the text
	nesting            int
	height             int         // of the tallest tree that has been built within the current rule
	sources            []TableName // that FROM clauses have named
}

func newParser(text string) *parser {
	p := &parser{text: text, tokens: make([]token, 0, countTokens(text)+1)}
	var open []int
	end := Token{Pos: diag.Pos{Line: 1, Width: 1}}
	for t := range Tokens(text) {
		if err := lexicalError(t); err != nil {
			panic(err.At(t.Pos))
		}
		next := token{Token: t}
		switch t.Kind {
		case CommentToken:
			continue
		case HintToken:
			if len(p.tokens) == 0 || p.tokens[len(p.tokens)-1].key != "select" {
				continue
			}
		case WordToken:
			next.key = strings.ToLower(t.Text)
		case SymbolToken:
			next.key = canonicalSymbol(t.Text)
		}
		if next.key == "(" {
			open = append(open, len(p.tokens))
		} else if last := len(open) - 1; next.key == ")" && last >= 0 {
			p.tokens[open[last]].closer, open = len(p.tokens), open[:last]
		}
		p.tokens = append(p.tokens, next)
		end.Offset, end.Pos.Line, end.Pos.Column = t.End(), t.Pos.Line, t.Pos.Column+t.Pos.Width
	}
	for _, i := range open {
		p.tokens[i].closer = len(p.tokens)
	}
	p.tokens = append(p.tokens, token{Token: end})
	return p
}

// countTokens refuses too long a statement before any memory is spent on it.
func countTokens(text string) int {
	count := 0
	for t := range Tokens(text) {
		if count++; count > MaxTokens {
			panic(diag.Errorf(diag.Parse, "the statement has more than %d words and symbols", MaxTokens).At(t.Pos).
				WithHint("put the data in a file, and use LOAD DATA"))
		}
	}
	return count
}

func canonicalSymbol(symbol string) string {
	switch symbol {
	case "==":
		return "="
	case "!=":
		return "<>"
	case "!":
		return "not"
	default:
		return symbol
	}
}

func (p *parser) token(index int) *token { return &p.tokens[min(index, len(p.tokens)-1)] }

func (p *parser) peek(ahead int) *token { return p.token(p.index + ahead) }

func (p *parser) atEnd() bool { return p.peek(0).Kind == endToken }

// here is the position of the next token.
func (p *parser) here() At { return At{p.peek(0).Pos} }

func (p *parser) take() *token {
	t := p.peek(0)
	p.index++
	p.tried, p.triedBefore = p.triedBefore[:0], p.tried
	return t
}

// at reports whether the next tokens are the given words or symbols.
func (p *parser) at(keys ...string) bool {
	for i, key := range keys {
		if t := p.peek(i); t.key != key {
			p.tried = append(p.tried, keys[0])
			if t.Kind == endToken {
				p.next.Keywords = append(p.next.Keywords, key)
			}
			return false
		}
	}
	return true
}

// accept takes the given words or symbols, if they all come next.
func (p *parser) accept(keys ...string) bool {
	if !p.at(keys...) {
		return false
	}
	for range keys {
		p.take()
	}
	return true
}

// acceptPhrase takes a phrase if its first word comes next; the others must then follow.
func (p *parser) acceptPhrase(keys ...string) bool {
	if !p.at(keys[0]) {
		return false
	}
	p.expect(keys...)
	return true
}

// acceptAny takes and returns whichever of the words comes next, or "".
func (p *parser) acceptAny(keys ...string) string {
	for _, key := range keys {
		if p.accept(key) {
			return key
		}
	}
	return ""
}

func (p *parser) expect(keys ...string) {
	for _, key := range keys {
		p.expectAny(key)
	}
}

func (p *parser) expectAny(keys ...string) string {
	key := p.acceptAny(keys...)
	if key == "" {
		panic(p.expected(alternatives(keys)))
	}
	return key
}

// enter and leave bracket a rule that can contain itself.
func (p *parser) enter() (outerHeight int) {
	if p.nesting++; p.nesting > MaxNesting {
		panic(p.errorf("the statement is nested more than %d levels deep", MaxNesting))
	}
	outerHeight, p.height = p.height, 0
	return outerHeight
}

func (p *parser) leave(outerHeight int) {
	p.nesting--
	p.height = max(p.height, outerHeight)
}

// grow notes that a node was put on top of what the current rule has built.
func (p *parser) grow() {
	if p.height++; p.height > MaxHeight {
		panic(p.errorf("the statement chains more than %d operators or joins", MaxHeight))
	}
}

// textSince returns the source from the token at index up to the last one taken.
func (p *parser) textSince(index int) string {
	return p.text[p.tokens[index].Offset:p.peek(-1).End()]
}

// list parses one or more items with commas between them.
func list[T any](p *parser, item func() T) []T {
	items := []T{item()}
	for p.accept(",") {
		items = append(items, item())
	}
	return items
}

// enclosed parses a list in parentheses.
func enclosed[T any](p *parser, item func() T) []T {
	p.expect("(")
	items := list(p, item)
	p.expect(")")
	return items
}

// ident parses a name where nothing else could stand, so that any word will do.
func (p *parser) ident() Ident {
	if t := p.peek(0); !t.isName() || t.Text == "``" {
		panic(p.expected("a name"))
	}
	t := p.take()
	return Ident{At{t.Pos}, strings.ToLower(t.Name())}
}

// atName reports whether a name comes next, rather than a clause.
func (p *parser) atName() bool { return p.peek(0).isName() && !p.atClause() }

func (p *parser) idents() []Ident { return enclosed(p, p.ident) }

func (p *parser) tableName() TableName {
	p.next.Table = p.atEnd()
	if !p.peek(0).isName() || isReserved(p.peek(0).key) {
		panic(p.expected("a table name"))
	}
	written := p.peek(0).Name()
	first := p.ident()
	name := TableName{At: first.At, Name: first.Name}
	if p.accept(".") {
		written += "." + p.peek(0).Name()
		second := p.ident()
		name.Database, name.Name, name.Pos = first.Name, second.Name, span(first.Pos, second.Pos)
	} else if database, table, ok := strings.Cut(first.Name, "."); ok && database != "" && table != "" {
		// SHOW CREATE TABLE prints `database.table`.
		name.Database, name.Name = database, table
	}
	if written != name.String() {
		name.spelling = written
	}
	return name
}

// span widens from to the end of to, if that is on the same line.
func span(from, to diag.Pos) diag.Pos {
	if from.Line == to.Line {
		from.Width = to.Column + to.Width - from.Column
	}
	return from
}

// string parses a string, or several in a row, which are joined.
func (p *parser) string() string {
	if p.peek(0).Kind != StringToken {
		panic(p.expected("a string in quotes"))
	}
	var parts []string
	for p.peek(0).Kind == StringToken {
		parts = append(parts, unescape(p.take().Text))
	}
	return strings.Join(parts, "")
}

// stringAfter returns the string after a keyword, or "" if the keyword does not come next.
func (p *parser) stringAfter(keyword string) string {
	if !p.accept(keyword) {
		return ""
	}
	return p.string()
}

// count parses a whole number that fits in the given bits.
func (p *parser) count(bits int) int64 {
	t := p.peek(0)
	if t.Kind != NumberToken || digitsLength(t.Text) != len(t.Text) {
		panic(p.expected("a whole number"))
	}
	n, err := strconv.ParseInt(t.Text, 10, bits)
	if err != nil {
		panic(p.errorf("%s is too large here", shorten(t.Text)))
	}
	p.take()
	return n
}

func (p *parser) smallCount() int { return int(p.count(32)) }

func (p *parser) ifExists() bool { return p.accept("if", "exists") }

func (p *parser) ifNotExists() bool {
	if !p.accept("if", "not") {
		return false
	}
	p.expect("exists")
	return true
}

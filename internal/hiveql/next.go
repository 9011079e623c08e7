package hiveql

import (
	"slices"

	"hivelite/internal/diag"
)

// Next is what may follow the beginning of a statement.
type Next struct {
	Keywords          []string // in lower case and in order
	Table, Expression bool
}

// After returns what the parser looks for at the end of text. It returns false if the parser does
// not get that far.
func After(text string) (Next, bool) {
	var p *parser
	// That the statement is unfinished is expected.
	_ = diag.Guard(func() error {
		p = newParser(text)
		p.unfinished = true
		p.statement()
		return nil
	})
	if p == nil || !p.atEnd() && len(p.next.Keywords) == 0 {
		return Next{}, false
	}
	next := p.next
	next.Keywords = slices.DeleteFunc(next.Keywords, func(key string) bool { return symbolLength(key) > 0 })
	slices.Sort(next.Keywords)
	next.Keywords = slices.Compact(next.Keywords)
	return next, true
}

// mayFollow notes keywords that a rule would take next, but does not look for one by one.
func (p *parser) mayFollow(keywords ...string) {
	switch p.peek(0).Kind {
	case endToken:
		p.next.Keywords = append(p.next.Keywords, keywords...)
	case WordToken:
		p.tried = append(p.tried, keywords...)
	}
}

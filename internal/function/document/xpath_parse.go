package document

import (
	"strings"
	"unicode"
)

// xpathParser compiles XPath 1.0. After a fault it sees the end of the text, and its results are void.
type xpathParser struct {
	rest   string
	failed bool
	// unsupported names a part of XPath that the expression needs and that is left out here.
	unsupported string
}

func compileXPath(source string) (e expr, ok bool, unsupported string) {
	p := xpathParser{rest: source}
	e = p.binary(0)
	return e, !p.failed && strings.TrimSpace(p.rest) == "", p.unsupported
}

func (p *xpathParser) fail() expr {
	p.rest, p.failed = "", true
	return here()
}

// peekName returns the name that comes next, if any.
func (p *xpathParser) peekName() string {
	p.rest = strings.TrimSpace(p.rest)
	for i, r := range p.rest {
		if !unicode.IsLetter(r) && r != '_' && (i == 0 || !unicode.In(r, unicode.N, unicode.M) && r != '-' && r != '.') {
			return p.rest[:i]
		}
	}
	return p.rest
}

func (p *xpathParser) name() string {
	name := p.peekName()
	p.rest = p.rest[len(name):]
	return name
}

func (p *xpathParser) accept(token string) (ok bool) {
	if name := p.peekName(); name == "" || name == token {
		p.rest, ok = strings.CutPrefix(p.rest, token)
	}
	return ok
}

func (p *xpathParser) expect(token string) {
	if !p.accept(token) {
		p.fail()
	}
}

// nameIsBefore reports whether a name comes next, and then token.
func (p *xpathParser) nameIsBefore(token string) bool {
	ahead := *p
	return ahead.name() != "" && ahead.accept(token)
}

func (p *xpathParser) binary(level int) expr {
	levels := [...]string{"or", "and", "= !=", "<= >= < >", "+ -", "* div mod"}
	if level == len(levels) {
		return p.unary()
	}
	left := p.binary(level + 1)
	for more := true; more; {
		more = false
		for op := range strings.FieldsSeq(levels[level]) {
			if p.accept(op) {
				left, more = operation(op, left, p.binary(level+1)), true
				break
			}
		}
	}
	return left
}

func (p *xpathParser) unary() expr {
	if p.accept("-") {
		x := p.unary().asNumber()
		return expr{number: func(f focus) float64 { return -x(f) }}
	}
	left := p.path()
	if !p.accept("|") {
		return left
	}
	right := p.unary()
	if left.nodes == nil || right.nodes == nil {
		return p.fail()
	}
	return expr{nodes: func(f focus) []*node { return asSet(append(left.nodes(f), right.nodes(f)...)) }}
}

func (p *xpathParser) path() expr {
	e, ok := p.primary()
	switch {
	case ok:
		if predicates, all := p.predicates(), e.nodes; len(predicates) > 0 && all == nil {
			return p.fail()
		} else if len(predicates) > 0 {
			e.nodes = func(f focus) []*node { return filter(all(f), predicates) }
		}
	case strings.HasPrefix(p.rest, "/"):
		e = along(here(), axisNamed("ancestor-or-self"), func(f focus) bool { return f.node.kind == rootNode })
		ahead := *p
		if ahead.accept("/"); ahead.peekName() == "" && strings.IndexAny(ahead.rest, "/.@*") != 0 {
			*p = ahead
		}
	default:
		e = p.step(here())
	}
	for e.nodes != nil {
		if p.accept("//") {
			e = along(e, axisNamed("descendant-or-self"))
		} else if !p.accept("/") {
			break
		}
		e = p.step(e)
	}
	return e
}

func (p *xpathParser) literal() (text string, ok bool) {
	for _, quote := range [...]string{`"`, "'"} {
		if p.accept(quote) {
			if text, p.rest, ok = strings.Cut(p.rest, quote); !ok {
				p.fail()
			}
			break
		}
	}
	return text, ok
}

// primary reads anything but a path, if that comes next.
func (p *xpathParser) primary() (expr, bool) {
	if text, ok := p.literal(); ok {
		return expr{text: func(focus) string { return text }}, true
	}
	if after := strings.TrimLeft(p.rest, ".0123456789"); strings.Trim(p.rest[:len(p.rest)-len(after)], ".") != "" {
		x := toNumber(p.rest[:len(p.rest)-len(after)])
		p.rest = after
		return expr{number: func(focus) float64 { return x }}, true
	}
	if p.accept("(") {
		defer p.expect(")")
		return p.binary(0), true
	}
	if _, isTest := kindNamed(p.peekName()); isTest || !p.nameIsBefore("(") {
		return expr{}, false
	}
	name := p.name()
	var args []expr
	for p.expect("("); !p.accept(")") && !p.failed; {
		if len(args) > 0 {
			p.expect(",")
		}
		args = append(args, p.binary(0))
	}
	if e, ok := call(name, args); ok {
		return e, true
	}
	if name == "id" || name == "lang" || name == "namespace-uri" {
		p.unsupported = "function " + name
	}
	return p.fail(), true
}

// kindNamed knows the tests such as text(). That of any node is rootNode.
func kindNamed(name string) (nodeKind, bool) {
	kind, ok := map[string]nodeKind{"node": rootNode, "text": textNode, "comment": commentNode, "processing-instruction": instructionNode}[name]
	return kind, ok
}

func (p *xpathParser) step(from expr) expr {
	axisName := "child"
	switch {
	case p.accept(".."):
		return along(from, axisNamed("parent"))
	case p.accept("."):
		return from
	case p.accept("@"):
		axisName = "attribute"
	case p.nameIsBefore("::"):
		axisName = p.name()
		p.expect("::")
	}
	way := axisNamed(axisName)
	if axisName == "namespace" {
		p.unsupported = "namespace axis"
	}
	if way == nil {
		return p.fail()
	}
	kind, name := p.nodeTest(axisName)
	test := func(f focus) bool {
		return kind == rootNode || f.node.kind == kind && (name == "" || f.node.name.Local == name)
	}
	return along(from, way, append([]func(focus) bool{test}, p.predicates()...)...)
}

// nodeTest returns an empty name if any will do.
func (p *xpathParser) nodeTest(axisName string) (kind nodeKind, name string) {
	if kind, ok := kindNamed(p.peekName()); ok && p.nameIsBefore("(") {
		p.name()
		p.expect("(")
		name, _ = p.literal()
		p.expect(")")
		return kind, name
	}
	if name = p.peekName(); p.nameIsBefore(":") {
		name = p.name() + ":" // which no node has, since prefixes are not resolved
		p.expect(":")
	}
	if p.name() == "" {
		p.expect("*")
	}
	if axisName == "attribute" {
		return attributeNode, name
	}
	return elementNode, name
}

func (p *xpathParser) predicates() (all []func(focus) bool) {
	for p.accept("[") {
		e := p.binary(0)
		if p.expect("]"); e.number != nil {
			all = append(all, func(f focus) bool { return e.number(f) == float64(f.position) })
		} else {
			all = append(all, e.asTruth())
		}
	}
	return all
}

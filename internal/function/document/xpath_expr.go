package document

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// focus is the node that an XPath expression is evaluated at, and its place in a list.
type focus struct {
	node           *node
	position, size int
}

// expr is a compiled XPath 1.0 expression. Its type is known beforehand: exactly one field is set.
type expr struct {
	nodes  func(focus) []*node // in document order, and the caller's to change
	text   func(focus) string
	number func(focus) float64
	truth  func(focus) bool
}

func (e expr) asText() func(focus) string {
	switch {
	case e.nodes != nil:
		return func(f focus) string {
			if nodes := e.nodes(f); len(nodes) > 0 {
				return nodes[0].value()
			}
			return ""
		}
	case e.number != nil:
		return func(f focus) string {
			// Adding zero drops the sign of a negative one.
			return strings.NewReplacer("+", "", "Inf", "Infinity").Replace(strconv.FormatFloat(e.number(f)+0, 'f', -1, 64))
		}
	case e.truth != nil:
		return func(f focus) string { return strconv.FormatBool(e.truth(f)) }
	default:
		return e.text
	}
}

func (e expr) asNumber() func(focus) float64 {
	switch {
	case e.number != nil:
		return e.number
	case e.truth != nil:
		return func(f focus) float64 {
			if e.truth(f) {
				return 1
			}
			return 0
		}
	default:
		text := e.asText()
		return func(f focus) float64 { return toNumber(text(f)) }
	}
}

func (e expr) asTruth() func(focus) bool {
	switch {
	case e.nodes != nil:
		return func(f focus) bool { return len(e.nodes(f)) > 0 }
	case e.text != nil:
		return func(f focus) bool { return e.text(f) != "" }
	case e.number != nil:
		return func(f focus) bool { return math.Abs(e.number(f)) > 0 }
	default:
		return e.truth
	}
}

// toNumber allows no exponent and no plus sign.
func toNumber(text string) float64 {
	text = strings.TrimSpace(text)
	x, err := strconv.ParseFloat(text, 64)
	if err != nil || strings.Trim(text, "-.0123456789") != "" {
		return math.NaN()
	}
	return x
}

// each returns the values that e stands for in a comparison: one for each node, or else its own.
func each[T any](e expr, own func(focus) T, ofText func(string) T) func(focus) []T {
	if e.nodes == nil {
		return func(f focus) []T { return []T{own(f)} }
	}
	return func(f focus) (values []T) {
		for _, n := range e.nodes(f) {
			values = append(values, ofText(n.value()))
		}
		return values
	}
}

func anyPair[T float64 | string](op string, left, right func(focus) []T) expr {
	holds := map[string]func(x, y T) bool{
		"=": func(x, y T) bool { return x == y }, "!=": func(x, y T) bool { return x != y },
		"<": func(x, y T) bool { return x < y }, "<=": func(x, y T) bool { return x <= y },
		">": func(x, y T) bool { return x > y }, ">=": func(x, y T) bool { return x >= y },
	}[op]
	return expr{truth: func(f focus) bool {
		ys := right(f)
		return slices.ContainsFunc(left(f), func(x T) bool { return slices.ContainsFunc(ys, func(y T) bool { return holds(x, y) }) })
	}}
}

func comparison(op string, a, b expr) expr {
	equality := op == "=" || op == "!="
	if (a.truth != nil || b.truth != nil) && (equality || a.nodes != nil || b.nodes != nil) {
		a, b = expr{truth: a.asTruth()}, expr{truth: b.asTruth()}
	}
	if equality && a.number == nil && b.number == nil {
		return anyPair(op, each(a, a.asText(), strings.Clone), each(b, b.asText(), strings.Clone))
	}
	return anyPair(op, each(a, a.asNumber(), toNumber), each(b, b.asNumber(), toNumber))
}

func operation(op string, a, b expr) expr {
	x, y, p, q := a.asNumber(), b.asNumber(), a.asTruth(), b.asTruth()
	switch op {
	case "or":
		return expr{truth: func(f focus) bool { return p(f) || q(f) }}
	case "and":
		return expr{truth: func(f focus) bool { return p(f) && q(f) }}
	case "+":
		return expr{number: func(f focus) float64 { return x(f) + y(f) }}
	case "-":
		return expr{number: func(f focus) float64 { return x(f) - y(f) }}
	case "*":
		return expr{number: func(f focus) float64 { return x(f) * y(f) }}
	case "div":
		return expr{number: func(f focus) float64 { return x(f) / y(f) }}
	case "mod":
		return expr{number: func(f focus) float64 { return math.Mod(x(f), y(f)) }}
	default:
		return comparison(op, a, b)
	}
}

func asSet(nodes []*node) []*node {
	slices.SortFunc(nodes, inDocumentOrder)
	return slices.Compact(nodes)
}

// filter keeps the nodes that pass each predicate in turn.
func filter(nodes []*node, predicates []func(focus) bool) []*node {
	for _, passes := range predicates {
		kept := nodes[:0]
		for i, n := range nodes {
			if passes(focus{n, i + 1, len(nodes)}) {
				kept = append(kept, n)
			}
		}
		nodes = kept
	}
	return nodes
}

// along returns the nodes that pass the predicates on an axis from any node of from.
func along(from expr, way axis, predicates ...func(focus) bool) expr {
	return expr{nodes: func(f focus) (found []*node) {
		var candidates []*node
		seen := map[*node]bool{}
		for _, start := range from.nodes(f) {
			candidates = filter(way(start, candidates[:0]), predicates)
			for _, n := range candidates {
				if !seen[n] {
					found, seen[n] = append(found, n), true
				}
			}
		}
		return asSet(found)
	}}
}

package document

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// call returns a call of one of XPath's core functions, or false if none takes such arguments.
func call(name string, args []expr) (expr, bool) {
	switch len(args) {
	case 0:
		return callOfNone(name)
	case 1:
		return callOfOne(name, args[0])
	default:
		return callOfTexts(name, args)
	}
}

func here() expr { return expr{nodes: func(f focus) []*node { return []*node{f.node} }} }

func callOfNone(name string) (expr, bool) {
	switch name {
	case "true", "false":
		return expr{truth: func(focus) bool { return name == "true" }}, true
	case "position":
		return expr{number: func(f focus) float64 { return float64(f.position) }}, true
	case "last":
		return expr{number: func(f focus) float64 { return float64(f.size) }}, true
	case "string", "number", "string-length", "normalize-space", "name", "local-name":
		return callOfOne(name, here())
	default:
		return expr{}, false
	}
}

func roundHalfUp(x float64) float64 { return math.Copysign(math.Floor(x+0.5), x) }

func callOfOne(name string, arg expr) (expr, bool) {
	text, number, truth := arg.asText(), arg.asNumber(), arg.asTruth()
	switch name {
	case "string":
		return expr{text: text}, true
	case "number":
		return expr{number: number}, true
	case "boolean":
		return expr{truth: truth}, true
	case "not":
		return expr{truth: func(f focus) bool { return !truth(f) }}, true
	case "floor", "ceiling", "round":
		round := map[string]func(float64) float64{"floor": math.Floor, "ceiling": math.Ceil, "round": roundHalfUp}[name]
		return expr{number: func(f focus) float64 { return round(number(f)) }}, true
	case "string-length":
		return expr{number: func(f focus) float64 { return float64(utf8.RuneCountInString(text(f))) }}, true
	case "normalize-space":
		isSpace := func(r rune) bool { return r <= ' ' }
		return expr{text: func(f focus) string { return strings.Join(strings.FieldsFunc(text(f), isSpace), " ") }}, true
	case "count":
		return expr{number: func(f focus) float64 { return float64(len(arg.nodes(f))) }}, arg.nodes != nil
	case "sum":
		return expr{number: func(f focus) (sum float64) {
			for _, n := range arg.nodes(f) {
				sum += toNumber(n.value())
			}
			return sum
		}}, arg.nodes != nil
	case "name", "local-name":
		return expr{text: func(f focus) string { return nameOfFirst(arg.nodes(f), name == "name") }}, arg.nodes != nil
	default:
		return expr{}, false
	}
}

func nameOfFirst(nodes []*node, withPrefix bool) string {
	switch {
	case len(nodes) == 0:
		return ""
	case withPrefix && nodes[0].name.Space != "":
		return nodes[0].name.Space + ":" + nodes[0].name.Local
	default:
		return nodes[0].name.Local
	}
}

func callOfTexts(name string, args []expr) (expr, bool) {
	a, b, last := args[0].asText(), args[1].asText(), args[len(args)-1]
	switch name {
	case "concat":
		if len(args) > 2 {
			rest, _ := callOfTexts(name, args[1:])
			b = rest.text
		}
		return expr{text: func(f focus) string { return a(f) + b(f) }}, true
	case "contains":
		return expr{truth: func(f focus) bool { return strings.Contains(a(f), b(f)) }}, len(args) == 2
	case "starts-with":
		return expr{truth: func(f focus) bool { return strings.HasPrefix(a(f), b(f)) }}, len(args) == 2
	case "substring-before", "substring-after":
		return expr{text: func(f focus) string {
			before, after, found := strings.Cut(a(f), b(f))
			if found && name == "substring-before" {
				return before
			}
			return after
		}}, len(args) == 2
	case "substring":
		start, length := args[1].asNumber(), last.asNumber()
		if len(args) == 2 {
			length = func(focus) float64 { return math.Inf(1) }
		}
		return expr{text: func(f focus) string { return substring(a(f), roundHalfUp(start(f)), roundHalfUp(length(f))) }}, len(args) <= 3
	case "translate":
		c := last.asText()
		return expr{text: func(f focus) string { return translate(a(f), []rune(b(f)), []rune(c(f))) }}, len(args) == 3
	default:
		return expr{}, false
	}
}

func substring(text string, start, length float64) string {
	position := 0.0
	return strings.Map(func(r rune) rune {
		if position++; position >= start && position < start+length {
			return r
		}
		return -1
	}, text)
}

func translate(text string, from, to []rune) string {
	return strings.Map(func(r rune) rune {
		switch at := slices.Index(from, r); {
		case at < 0:
			return r
		case at < len(to):
			return to[at]
		default:
			return -1
		}
	}, text)
}

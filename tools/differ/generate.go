package main

import (
	_ "embed"
	"math/rand/v2"
	"regexp"
	"strings"
)

// A grammar is a list of symbols, each a line that ends in a colon, followed by indented lines of
// choices that " ¦ " separates. Choices on a line that starts with a dot are leaves: they are all that
// is chosen from once the depth is used up. In a choice, {name} is a symbol, {name@x} is one whose
// columns belong to the table x, and "$." names that table.
var (
	//go:embed values.grammar
	valueGrammar string
	//go:embed expressions.grammar
	expressionGrammar string
	//go:embed queries.grammar
	queryGrammar string
)

// maxDepth bounds the nesting of symbols that have leaves. Deeper expressions are mostly NULL.
const maxDepth = 3

type symbol struct{ leaves, branches []string }

type generator struct {
	symbols   map[string]*symbol
	reference *regexp.Regexp
	random    *rand.Rand
}

func newGenerator(seed uint64) *generator {
	g := &generator{
		symbols: map[string]*symbol{}, reference: regexp.MustCompile(`\{[a-z_]+(@\w+)?\}`), random: rand.New(rand.NewPCG(seed, 0)),
	}
	var current *symbol
	for line := range strings.Lines(valueGrammar + expressionGrammar + queryGrammar) {
		text := strings.TrimSpace(line)
		switch leaves, isLeaf := strings.CutPrefix(text, ". "); {
		case text == "" || line[0] == '#':
		case line[0] != ' ':
			current = &symbol{}
			g.symbols[strings.TrimSuffix(text, ":")] = current
		case isLeaf:
			current.leaves = append(current.leaves, strings.Split(leaves, " ¦ ")...)
		default:
			current.branches = append(current.branches, strings.Split(text, " ¦ ")...)
		}
	}
	return g
}

// many returns n different expansions of a symbol.
func (g *generator) many(name string, n int) []string {
	var texts []string
	for seen := map[string]bool{}; len(texts) < n; {
		if text := g.expand(name, "t", 1+g.random.IntN(maxDepth)); !seen[text] {
			texts, seen[text] = append(texts, text), true
		}
	}
	return texts
}

func (g *generator) expand(name, table string, depth int) string {
	s := g.symbols[name]
	choices := s.branches
	if len(s.leaves) > 0 {
		if depth--; depth < 0 || len(choices) == 0 || g.random.IntN(4) == 0 {
			choices = s.leaves
		}
	}
	choice := strings.ReplaceAll(choices[g.random.IntN(len(choices))], "$.", table+".")
	return g.reference.ReplaceAllStringFunc(choice, func(reference string) string {
		name, other, found := strings.Cut(strings.Trim(reference, "{}"), "@")
		if !found {
			other = table
		}
		return g.expand(name, other, depth)
	})
}

package warehouse

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
)

// maxAlternatives bounds what the braces of one pattern expand to, which grows as their product.
const maxAlternatives = 10_000

// Glob returns what matches a pattern of Hadoop's, in order: * ? [a-z] [^a] [!a] {a,b}, and \ before a
// character that means itself. A location that exists as it is spelled matches only itself.
func (w *Warehouse) Glob(pattern catalog.Location) ([]Entry, error) {
	entry, err := w.Stat(pattern)
	if err == nil {
		return []Entry{entry}, nil
	}
	special := strings.IndexAny(string(pattern), `*?[{\`)
	if special < 0 {
		if missing(err) {
			err = nil
		}
		return nil, err
	}
	// Names before the first special character are looked up, not listed.
	fixed := strings.LastIndexByte(string(pattern[:special]), '/') + 1
	start, _ := canonical(string(pattern[:fixed]), "")
	alternatives, ok := expandBraces(string(pattern[fixed:]))
	if !ok {
		return nil, badPattern(pattern)
	}
	var matches []Entry
	for _, alternative := range alternatives {
		names := strings.FieldsFunc(strings.ReplaceAll(alternative, "[!", "[^"), func(r rune) bool { return r == '/' })
		for _, name := range names {
			if _, err := path.Match(name, ""); err != nil {
				return nil, badPattern(pattern)
			}
		}
		if matches, err = w.match(matches, start, names); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(matches, func(a, b Entry) int { return cmp.Compare(a.Location, b.Location) })
	return slices.CompactFunc(matches, func(a, b Entry) bool { return a.Location == b.Location }), nil
}

func badPattern(pattern catalog.Location) error {
	return diag.Errorf(diag.Semantic, "Illegal file pattern: %s", pattern).
		WithHint("brackets and braces must close, and braces may expand to %d names", maxAlternatives)
}

// match appends what the patterns in names, one for each level, lead to from a location.
func (w *Warehouse) match(matches []Entry, from catalog.Location, names []string) ([]Entry, error) {
	for len(names) > 0 && !strings.ContainsAny(names[0], `*?[\`) {
		from, names = Join(from, names[0]), names[1:]
	}
	entry, err := w.Stat(from)
	switch {
	case missing(err):
		return matches, nil
	case err != nil:
		return nil, err
	case len(names) == 0:
		return append(matches, entry), nil
	case !entry.IsDir():
		return matches, nil
	}
	entries, err := w.list(entry, func(name string) bool {
		ok, _ := path.Match(names[0], name) // Glob has checked the pattern
		return ok
	})
	if len(names) == 1 {
		return append(matches, entries...), err
	}
	for i := 0; i < len(entries) && err == nil; i++ {
		matches, err = w.match(matches, entries[i].Location, names[1:])
	}
	return matches, err
}

// expandBraces turns a{b,c} into ab and ac. It fails if a brace stays open or there are too many results.
func expandBraces(pattern string) ([]string, bool) {
	var done []string
	for pending := []string{pattern}; len(pending) > 0; {
		pattern, pending = pending[len(pending)-1], pending[:len(pending)-1]
		marks, closed := firstBraces(pattern)
		if !closed || len(done)+len(pending) >= maxAlternatives {
			return nil, false
		}
		if marks == nil {
			done = append(done, pattern)
		}
		for i := 1; i < len(marks); i++ {
			pending = append(pending, pattern[:marks[0]]+pattern[marks[i-1]+1:marks[i]]+pattern[marks[len(marks)-1]+1:])
		}
	}
	return done, true
}

// firstBraces returns the positions of the first opening brace, its commas and its closing brace.
func firstBraces(pattern string) (marks []int, closed bool) {
	depth := 0
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\':
			i++
		case c == '{':
			if depth++; depth == 1 {
				marks = append(marks, i)
			}
		case c == ',' && depth == 1:
			marks = append(marks, i)
		case c == '}' && depth > 0:
			if depth--; depth == 0 {
				return append(marks, i), true
			}
		}
	}
	return nil, depth == 0
}

package conf

import (
	"slices"
	"strings"

	"hivelite/internal/diag"
)

// maxGrowth is the most bytes that substitution may add to a text. Without it, a few variables that
// each name the next twice would fill the memory; much lower, a generated IN list would not fit.
const maxGrowth = 64 << 20

// Substitute replaces each ${name} that has a value, innermost first and again within the values.
// Any other is left as it is.
func (c *Conf) Substitute(text string) (string, error) {
	if !strings.Contains(text, "${") || !c.Bool(Substitution) {
		return text, nil
	}
	limit, depth := len(text)+maxGrowth, c.Int(SubstitutionDepth)
	for pass := 0; ; pass++ {
		next, name, err := c.substituteOnce(text, limit)
		if err != nil || name == "" {
			return text, err
		}
		if pass >= depth {
			return text, diag.Errorf(diag.Semantic, "Variable substitution depth is deeper than %d at ${%s}", depth, name).
				WithHint("does the variable refer to itself? If not, raise %s", SubstitutionDepth)
		}
		text = next
	}
}

// substituteOnce makes one pass over text, and names the last variable that it replaced.
func (c *Conf) substituteOnce(text string, limit int) (result, replaced string, err error) {
	var out strings.Builder
	for {
		before, name, after, found := cutReference(text)
		out.WriteString(before)
		if !found {
			return out.String(), replaced, nil
		}
		if err := c.checkVisible(name); err != nil {
			return "", "", err
		}
		if value, ok := c.lookup(name); value == withheld {
			return "", "", diag.Errorf(diag.Semantic, "${%s} is not allowed over a connection to a server: it is a hidden config", name)
		} else if ok {
			out.WriteString(value)
			replaced = name
		} else {
			out.WriteString("${" + name + "}")
		}
		if out.Len() > limit {
			return "", "", diag.Errorf(diag.Semantic, "variables add more than %d MB to the statement at ${%s}", maxGrowth>>20, name)
		}
		text = after
	}
}

// cutReference cuts text around its first ${name}, where name has no space, $ or }.
func cutReference(text string) (before, name, after string, found bool) {
	for at := 0; ; {
		open := strings.Index(text[at:], "${")
		if open < 0 {
			return text, "", "", false
		}
		at += open + len("${")
		if n := strings.IndexAny(text[at:], "}$ "); n > 0 && text[at+n] == '}' {
			return text[:at-len("${")], text[at : at+n], text[at+n+1:], true
		}
	}
}

// References returns the name in each ${name} of text.
func References(text string) (names []string) {
	for {
		_, name, after, found := cutReference(text)
		if !found {
			return names
		}
		names, text = append(names, name), after
	}
}

// Unresolved returns the variables that Substitute found no value for, given the text that it returned.
func (c *Conf) Unresolved(substituted string) []string {
	if names := References(substituted); names != nil && c.Bool(Substitution) {
		slices.Sort(names)
		return slices.Compact(names)
	}
	return nil
}

// HasNamespace reports whether the name of a variable begins with hivevar: or the like.
func HasNamespace(name string) bool {
	space, _ := splitName(name)
	return space != ""
}

package writes

import (
	"fmt"
	"strings"
)

// tally counts how each kind of step fared.
type tally map[string]counts

type counts struct {
	succeeded, refused int
	// open is how many of those the model allowed to do either.
	open int
}

func (t tally) add(kind string, v verdict, ok bool) {
	c := t[kind]
	if ok {
		c.succeeded++
	} else {
		c.refused++
	}
	if v == either {
		c.open++
	}
	t[kind] = c
}

func (c counts) plus(other counts) counts {
	return counts{c.succeeded + other.succeeded, c.refused + other.refused, c.open + other.open}
}

func (t tally) merge(other tally) {
	for kind, c := range other {
		t[kind] = t[kind].plus(c)
	}
}

func (t tally) total() (sum counts) {
	for _, c := range t {
		sum = sum.plus(c)
	}
	return sum
}

// idle returns the kinds of step that never did what they are for.
func (t tally) idle() (names []string) {
	for _, kind := range stepKinds {
		if c := t[kind.name]; kind.fails && c.refused == 0 || !kind.fails && c.succeeded == 0 {
			names = append(names, kind.name)
		}
	}
	return names
}

func (t tally) String() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%-28s %9s %9s %9s\n", "step", "succeeded", "refused", "either")
	line := func(name string, c counts) {
		fmt.Fprintf(&out, "%-28s %9d %9d %9d\n", name, c.succeeded, c.refused, c.open)
	}
	for _, kind := range stepKinds {
		line(kind.name, t[kind.name])
	}
	line("all", t.total())
	return out.String()
}

package pattern

import (
	"bytes"
	"strings"

	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/vector"
)

// test tells whether a text fits a pattern.
type test func(text []byte) (bool, error)

//go:noinline
func newTestKernel(compile func(string) (test, error)) func() kernel.Func {
	return func() kernel.Func {
		return function.EachRowWith(1, compile, func(fits test, args []*vector.Vector, out *vector.Vector, i int) (err error) {
			out.Bools[i], err = fits(args[0].Bytes(i))
			return err
		})
	}
}

func compileSearch(source string) (test, error) {
	if source == "" {
		return func([]byte) (bool, error) { return false, nil }, nil
	}
	m, err := newMatcher(source)
	if err != nil {
		return nil, err
	}
	return m.Find, nil
}

// compileLike searches for the texts between the % signs. Only a pattern with _ needs a regular expression.
func compileLike(source string) (test, error) {
	pieces := [][]byte{nil}
	regex, hasUnderscore := []byte("(?s)"), false
	for i := 0; i < len(source); i++ {
		switch c := source[i]; {
		case c == '%':
			pieces, regex = append(pieces, nil), append(regex, ".*?"...)
			continue
		case c == '_':
			regex, hasUnderscore = append(regex, '.'), true
			continue
		case strings.HasPrefix(source[i:], `\%`) || strings.HasPrefix(source[i:], `\_`):
			i++
		case strings.IndexByte(`\.[]{}()*+?^$|`, c) >= 0:
			regex = append(regex, '\\')
		}
		pieces[len(pieces)-1], regex = append(pieces[len(pieces)-1], source[i]), append(regex, source[i])
	}
	if !hasUnderscore {
		return inOrder(pieces), nil
	}
	m, err := newMatcher(string(regex))
	if err != nil {
		return nil, err
	}
	return m.Matches, nil
}

// inOrder returns the test that a text starts with the first piece, ends with the last, and has the
// others between them.
func inOrder(pieces [][]byte) test {
	first, last := pieces[0], pieces[len(pieces)-1]
	if len(pieces) == 1 {
		return func(text []byte) (bool, error) { return bytes.Equal(text, first), nil }
	}
	inner := pieces[1 : len(pieces)-1]
	return func(text []byte) (bool, error) {
		if len(text) < len(first)+len(last) ||
			len(first) > 0 && !bytes.HasPrefix(text, first) || len(last) > 0 && !bytes.HasSuffix(text, last) {
			return false, nil
		}
		text = text[len(first) : len(text)-len(last)]
		for _, piece := range inner {
			at := bytes.Index(text, piece)
			if at < 0 {
				return false, nil
			}
			text = text[at+len(piece):]
		}
		return true, nil
	}
}

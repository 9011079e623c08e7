package regex

import (
	"bytes"
	"slices"

	"hivelite/internal/javaregex"
	"hivelite/internal/serde/field"
	"hivelite/internal/serde/lines"
	"hivelite/internal/vector"
)

// NewSplicer implements lines.RowFormat. The value takes the place of its group, and the line must then
// match with the same text in the others.
func (f *Format) NewSplicer(column int, rules lines.WriteRules) (lines.Splicer, error) {
	if f.pattern == nil {
		return nil, errNoPattern()
	}
	matcher, write, name := f.pattern.NewMatcher(), field.NewAppender(f.columns[column].Type), f.columns[column].Name
	return func(dst, record []byte, values *vector.Vector, i int) ([]byte, error) {
		wanted, err := groups(matcher, record)
		switch {
		case err != nil:
			return nil, err
		case column >= len(wanted) || wanted[column] == nil:
			return nil, lines.CannotKeep(record, "input.regex finds no "+name+" in it")
		case values.IsNull(i):
			return nil, lines.CannotKeep(record, "a group of input.regex cannot be made NULL")
		}
		from, to := matcher.Group(column + 1)
		start, value := len(dst), write([]byte{}, values, i)
		dst, wanted[column] = append(append(append(dst, record[:from]...), value...), record[to:]...), value
		found, err := groups(matcher, dst[start:])
		same := func(a, b []byte) bool { return (a == nil) == (b == nil) && bytes.Equal(a, b) }
		if err == nil && (!slices.EqualFunc(found, wanted, same) || !rules.Framed && bytes.ContainsAny(value, "\r\n")) {
			err = lines.CannotKeep(record, "input.regex would not read "+field.Excerpt(value)+" back as "+name)
		}
		return dst, err
	}, nil
}

// groups returns the text of each group, or nil for one that takes no part. There are none unless the line matches.
func groups(matcher *javaregex.Matcher, line []byte) ([][]byte, error) {
	if matched, err := matcher.Matches(line); !matched {
		return nil, err
	}
	found := make([][]byte, matcher.Pattern().Groups())
	for g := range found {
		if from, to := matcher.Group(g + 1); from >= 0 {
			found[g] = append([]byte{}, line[from:to]...)
		}
	}
	return found, nil
}

package document

import (
	"strconv"
	"strings"

	"hivelite/internal/jsontext"
	"hivelite/internal/vector"
)

// everyElement is the position [*].
const everyElement = -1

// step is a part of a path between dots.
type step struct {
	// holder is what the key is sought in, and member what is found. Both are nil at a root that is an array.
	holder, member *target
	positions      []int
}

// path belongs to one kernel. It is nil if it leads nowhere.
type path struct {
	steps []step
	// direct is how many steps at the start are found in one pass, as long as they meet objects.
	direct int
}

// compilePath is as loose as Hive: a key ends at the first character that is unusual in one, and of
// what follows only positions in brackets count.
func compilePath(source string, root *target) *path {
	parts := strings.Split(source, ".")
	switch {
	case strings.HasPrefix(source, "$["):
		parts[0] = parts[0][1:]
	case parts[0] == "$":
		parts = parts[1:]
	default:
		return nil
	}
	p := new(path)
	for n, part := range parts {
		var s step
		if length := strings.IndexFunc(part+".", endsKey); length > 0 {
			s.holder = new(target)
			if n == p.direct && (n == 0 || len(p.steps[n-1].positions) == 0) {
				if p.direct, s.holder = n+1, root; n > 0 {
					s.holder = p.steps[n-1].member
				}
			}
			s.member = s.holder.want(part[:length])
		} else if n > 0 || !strings.HasPrefix(part, "[") {
			return nil
		}
		for _, bracketed := range strings.Split(part, "[")[1:] {
			inside, _, closed := strings.Cut(bracketed, "]")
			if position, err := strconv.ParseUint(inside, 10, 62); closed && err == nil {
				s.positions = append(s.positions, int(position))
			} else if closed && inside == "*" {
				s.positions = append(s.positions, everyElement)
			}
		}
		p.steps = append(p.steps, s)
	}
	return p
}

func endsKey(r rune) bool {
	return (r|0x20 < 'a' || r|0x20 > 'z') && (r < '0' || r > '9') && !strings.ContainsRune("_-: \t\n\v\f\r", r)
}

// pathSet follows some paths through documents, for one kernel. Values stay as they are written
// until the end.
type pathSet struct {
	paths         []*path
	root          target
	writer        jsonWriter
	found, others [][]byte
	gathered      []byte // the arrays that the steps of one path have made
}

func newPathSet(sources ...string) *pathSet {
	f := new(pathSet)
	for _, source := range sources {
		f.paths = append(f.paths, compilePath(source, &f.root))
	}
	return f
}

// extract sets row i of each path's result. sameBefore says that row i-1 had these paths too.
func (f *pathSet) extract(documents *vector.Vector, results []*vector.Vector, i int, sameBefore bool) error {
	if sameBefore && i > 0 && documents.Spans[i] == documents.Spans[i-1] && !documents.IsNull(i-1) {
		// A lateral view or a join has repeated the row.
		for _, result := range results {
			if result.Spans[i] = result.Spans[i-1]; result.IsNull(i - 1) {
				result.SetNull(i)
			}
		}
		return nil
	}
	document := documents.Spans[i].In(documents.Data)
	if len(f.root.wanted) > 0 {
		if err := f.root.search(document); err != nil {
			return err
		}
	}
	for k, p := range f.paths {
		value, err := f.follow(p, document)
		if err != nil {
			return err
		}
		f.writer.set(results[k], i, value)
	}
	return nil
}

// follow returns the value at a path in the document that f.root has searched.
func (f *pathSet) follow(p *path, document []byte) (value []byte, err error) {
	if p == nil {
		return nil, nil
	}
	n := 0
	if p.direct == 0 {
		value, err = root(document, len(p.steps) == 0)
	} else {
		for value = p.steps[0].member.value(document); n+1 < p.direct && jsontext.At(value, 0) == '{'; n++ {
			value = p.steps[n+1].member.value(document)
		}
	}
	f.gathered = f.gathered[:0]
	for first := n; n < len(p.steps); n++ {
		s := &p.steps[n]
		if n > first {
			value = f.gather(value, s)
		}
		if len(s.positions) > 0 {
			value = f.pick(value, s.positions)
		}
	}
	return value, err
}

// root returns a document that is a valid array, or if mayBeObject is set, an object.
func root(document []byte, mayBeObject bool) ([]byte, error) {
	start := jsontext.SkipSpace(document, 0)
	if c := jsontext.At(document, start); c != '[' && (c != '{' || !mayBeObject) {
		return nil, nil
	}
	switch end := skipValue(document, start, 0); end {
	case malformed:
		return nil, nil
	case tooDeep:
		return nil, errTooDeep("a JSON")
	default:
		return document[start:end], nil
	}
}

// in returns the step's member of a value that has been checked.
func (s *step) in(value []byte) []byte {
	_ = s.holder.search(value)
	return s.member.value(value)
}

// gather returns a member of an object. Of an array, it returns the array of that member of each
// object in it, in which a member that is an array stands for its elements.
func (f *pathSet) gather(value []byte, s *step) []byte {
	if jsontext.At(value, 0) != '[' {
		return s.in(value)
	}
	f.found = f.found[:0]
	for element := range elements(value) {
		switch member := s.in(element); jsontext.At(member, 0) {
		case 0, 'n':
		case '[':
			f.found = appendPicked(f.found, member, everyElement)
		default:
			f.found = append(f.found, member)
		}
	}
	return f.foundAsArray()
}

// pick applies positions in turn. Where they leave several values, it returns the array of them.
func (f *pathSet) pick(value []byte, positions []int) []byte {
	f.found = append(f.found[:0], value)
	for _, position := range positions {
		f.found, f.others = f.others[:0], f.found
		for _, array := range f.others {
			f.found = appendPicked(f.found, array, position)
		}
	}
	if len(f.found) == 1 {
		return f.found[0]
	}
	return f.foundAsArray()
}

func appendPicked(found [][]byte, array []byte, position int) [][]byte {
	if jsontext.At(array, 0) != '[' {
		return found
	}
	n := 0
	for element := range elements(array) {
		if n == position {
			return append(found, element)
		}
		if n++; position == everyElement {
			found = append(found, element)
		}
	}
	return found
}

func (f *pathSet) foundAsArray() []byte {
	if len(f.found) == 0 {
		return nil
	}
	start := len(f.gathered)
	f.gathered = append(f.gathered, '[')
	for _, value := range f.found {
		f.gathered = append(append(f.gathered, value...), ',')
	}
	f.gathered = closeWith(f.gathered, ']')
	return f.gathered[start:]
}

package document

import (
	"slices"
	"strconv"
	"strings"

	"hivelite/internal/diag"
	"hivelite/internal/function"
	"hivelite/internal/jsontext"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

func jsonFunctions() []function.Declaration {
	return []function.Declaration{
		{
			Names: []string{"get_json_object"}, Usage: "get_json_object(json, path)", MinArgs: 2, MaxArgs: 2,
			Help: "Returns the part of a JSON document at a path: $ for the whole, then .key, [position] or [*]. A key " +
				"applied to an array gathers that member of its objects. A missing part or a malformed document gives NULL.",
			Example: `get_json_object('{"cart":[{"item":"tea"},{"item":"cake"}]}', '$.cart[1].item')`, Result: "cake",
			Scalar: function.Fixed(types.String, newPathKernel, types.String),
		},
		{
			Names: []string{"json_tuple"}, Usage: "json_tuple(json, key, ...)", MinArgs: 2, MaxArgs: function.Variadic,
			Help:    "Is a table function that makes one row of a JSON object's members, as c0, c1 and so on.",
			Example: `json_tuple('{"item":"tea","price":3}', 'price', 'item')`, Result: "3\ttea", Table: tuple(newJSONTuple),
		},
	}
}

func errTooDeep(format string) error {
	return diag.Errorf(diag.Execution, "%s document nests more than %d deep", format, maxDepth)
}

func newJSONTuple() tupleFunc {
	var root *target
	var wanted []*target
	var writer jsonWriter
	return func(args, columns []*vector.Vector, i int) error {
		if !slices.EqualFunc(wanted, args[1:], func(t *target, key *vector.Vector) bool { return t.key == string(key.Bytes(i)) }) {
			root, wanted = new(target), wanted[:0]
			for _, key := range args[1:] {
				wanted = append(wanted, root.want(key.Text(i)))
			}
		}
		document := args[0].Spans[i].In(args[0].Data)
		err := root.search(document)
		for k, column := range columns {
			writer.set(column, i, wanted[k].value(document))
		}
		return err
	}
}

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
func compilePath(source string) (*path, error) {
	parts := strings.Split(source, ".")
	switch {
	case strings.HasPrefix(source, "$["):
		parts[0] = parts[0][1:]
	case parts[0] == "$":
		parts = parts[1:]
	default:
		return nil, nil
	}
	p := new(path)
	for n, part := range parts {
		var s step
		if length := strings.IndexFunc(part+".", endsKey); length > 0 {
			s.holder = new(target)
			if n == p.direct && (n == 0 || len(p.steps[n-1].positions) == 0) {
				if p.direct++; n > 0 {
					s.holder = p.steps[n-1].member
				}
			}
			s.member = s.holder.want(part[:length])
		} else if n > 0 || !strings.HasPrefix(part, "[") {
			return nil, nil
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
	return p, nil
}

func endsKey(r rune) bool {
	return (r|0x20 < 'a' || r|0x20 > 'z') && (r < '0' || r > '9') && !strings.ContainsRune("_-: \t\n\v\f\r", r)
}

// follower is the state of a get_json_object kernel. Values stay as they are written until the end.
type follower struct {
	writer        jsonWriter
	found, others [][]byte
	gathered      []byte // the arrays that steps have made for this document
}

func newPathKernel() kernel.Func {
	f := new(follower)
	return function.EachRowWith(1, compilePath, func(p *path, args []*vector.Vector, out *vector.Vector, i int) error {
		documents := args[0]
		if i > 0 && documents.Spans[i] == documents.Spans[i-1] && args[1].Const && !documents.IsNull(i-1) {
			// A lateral view or a join has repeated the row.
			if out.Spans[i] = out.Spans[i-1]; out.IsNull(i - 1) {
				out.SetNull(i)
			}
			return nil
		}
		value, err := f.follow(p, documents.Spans[i].In(documents.Data))
		f.writer.set(out, i, value)
		return err
	})
}

func (f *follower) follow(p *path, document []byte) (value []byte, err error) {
	if p == nil {
		return nil, nil
	}
	n := 0
	if p.direct == 0 {
		value, err = root(document, len(p.steps) == 0)
	} else {
		err = p.steps[0].holder.search(document)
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
func (f *follower) gather(value []byte, s *step) []byte {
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
func (f *follower) pick(value []byte, positions []int) []byte {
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

func (f *follower) foundAsArray() []byte {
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

package avro

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"hivelite/internal/serde/binfile"
)

// kind is one of Avro's types.
type kind uint8

const (
	nullKind kind = iota
	booleanKind
	intKind
	longKind
	floatKind
	doubleKind
	bytesKind
	stringKind
	enumKind
	fixedKind
	arrayKind
	mapKind
	recordKind
	unionKind
)

var kindNames = [...]string{
	"null", "boolean", "int", "long", "float", "double", "bytes", "string", "enum", "fixed", "array", "map", "record",
}

// maxNodes bounds a schema once its named types are spelled out, which can double it at each level.
const maxNodes = 1 << 17

// node is a schema, or a part of one.
type node struct {
	kind    kind
	json    gjson.Result // its definition, which has any logical type
	size    int64        // of a fixed
	symbols []string
	fields  []recordField
	parts   []*node // a union's branches, a record's fields, or the items of an array or a map
	nodes   int     // in it and below; 0 until it has been parsed
	depth   int
}

type recordField struct {
	*node
	name, doc    string
	aliases      []string
	defaultValue gjson.Result
}

// parseSchema parses the schema of a row. Like Hive's Avro, and unlike later ones, it does not hold
// defaults to their types until they are needed: many files have a wrong one.
func parseSchema(text string) (*node, error) {
	if !json.Valid([]byte(text)) {
		return nil, errors.New("it is not JSON")
	}
	row, err := names{}.parse(gjson.Parse(text), "", 0)
	if err == nil && row.kind != recordKind {
		return nil, errors.New("it is not a record")
	}
	return row, err
}

// names are the named types of a schema, by their full names.
type names map[string]*node

func (s names) parse(j gjson.Result, namespace string, depth int) (n *node, err error) {
	word := j
	if j.IsObject() {
		word = j.Get("type")
	}
	switch k := slices.Index(kindNames[:], word.Str); {
	case depth > 2*binfile.MaxDepth:
		return nil, errors.New("it nests too deeply")
	case j.IsArray():
		n = &node{kind: unionKind}
		err = s.parseParts(n, j.Array(), namespace, depth)
	case word.IsObject() || word.IsArray():
		return s.parse(word, namespace, depth+1)
	case k < 0 || !j.IsObject() && kind(k) > stringKind:
		return s.find(word.String(), namespace)
	default:
		n = &node{kind: kind(k), json: j}
		err = s.parseDefinition(n, namespace, depth)
	}
	if n.nodes, n.depth = n.nodes+1, n.depth+1; err == nil && (n.nodes > maxNodes || n.depth > 2*binfile.MaxDepth) {
		return nil, errors.New("it is too large")
	}
	return n, err
}

func (s names) find(name, namespace string) (*node, error) {
	switch n := cmp.Or(s[namespace+"."+name], s[name], s["."+name]); {
	case n == nil:
		return nil, fmt.Errorf("there is no type %q", name)
	case n.nodes == 0:
		return nil, fmt.Errorf("the type %s holds itself, and Hive has no recursive types", name)
	default:
		return n, nil
	}
}

func (s names) parseDefinition(n *node, namespace string, depth int) error {
	if n.kind == enumKind || n.kind == fixedKind || n.kind == recordKind {
		name := n.json.Get("name").Str
		if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
			namespace, name = name[:dot], name[dot+1:]
		} else if own := n.json.Get("namespace"); own.Exists() {
			namespace = own.Str
		}
		s[namespace+"."+name] = n
	}
	switch n.kind {
	case enumKind:
		n.symbols = texts(n.json.Get("symbols"))
	case fixedKind:
		if n.size = n.json.Get("size").Int(); n.size < 0 {
			return errors.New("a fixed has a negative size")
		}
	case arrayKind:
		return s.parseParts(n, []gjson.Result{n.json.Get("items")}, namespace, depth)
	case mapKind:
		return s.parseParts(n, []gjson.Result{n.json.Get("values")}, namespace, depth)
	case recordKind:
		return s.parseFields(n, namespace, depth)
	}
	return nil
}

func (s names) parseParts(n *node, parts []gjson.Result, namespace string, depth int) error {
	nodes := 0
	for _, j := range parts {
		part, err := s.parse(j, namespace, depth+1)
		if err != nil {
			return err
		}
		n.parts, nodes, n.depth = append(n.parts, part), nodes+part.nodes, max(n.depth, part.depth)
	}
	n.nodes = nodes
	return nil
}

func (s names) parseFields(n *node, namespace string, depth int) error {
	var parts []gjson.Result
	for _, j := range n.json.Get("fields").Array() {
		parts = append(parts, j.Get("type"))
		n.fields = append(n.fields, recordField{
			name: j.Get("name").Str, doc: j.Get("doc").Str, aliases: texts(j.Get("aliases")), defaultValue: j.Get("default"),
		})
	}
	err := s.parseParts(n, parts, namespace, depth)
	for i, part := range n.parts {
		n.fields[i].node = part
	}
	return err
}

func texts(array gjson.Result) []string {
	var each []string
	for _, j := range array.Array() {
		each = append(each, j.Str)
	}
	return each
}

// value returns n, or if n is a union of null and one other type, that type.
func (n *node) value() *node {
	if n.kind != unionKind {
		return n
	}
	switch others := slices.DeleteFunc(slices.Clone(n.parts), func(p *node) bool { return p.kind == nullKind }); len(others) {
	case 0:
		return &node{kind: nullKind}
	case 1:
		return others[0]
	default:
		return n
	}
}

func (n *node) fieldNames() []string {
	each := make([]string, len(n.fields))
	for i, f := range n.fields {
		each[i] = f.name
	}
	return each
}

func (n *node) nullable() bool {
	return n.kind == nullKind || n.kind == unionKind && slices.ContainsFunc(n.parts, (*node).nullable)
}

func (n *node) definesNames() bool {
	return n.find(func(n *node) bool { return n.kind == enumKind || n.kind == fixedKind || n.kind == recordKind }) != nil
}

// find returns the first node, from n down, that is wanted, or nil.
func (n *node) find(wanted func(*node) bool) *node {
	if wanted(n) {
		return n
	}
	for _, part := range n.parts {
		if found := part.find(wanted); found != nil {
			return found
		}
	}
	return nil
}

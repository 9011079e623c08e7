package document

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"hivelite/internal/diag"
)

type nodeKind uint8

const (
	rootNode nodeKind = iota
	elementNode
	attributeNode
	textNode
	commentNode
	instructionNode
)

// node is a part of an XML document. As in Hive, prefixes are not resolved to namespaces.
type node struct {
	kind       nodeKind
	order      int // in the document
	name       xml.Name
	text       string
	parent     *node
	attributes []*node
	children   []*node
}

// treeBuilder makes nodes of tokens.
type treeBuilder struct {
	open                *node
	count, depth, roots int
}

// parseXML expands no entities but XML's own, so it reads nothing beyond text.
func parseXML(text []byte) (*node, error) {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = func(_ string, utf8 io.Reader) (io.Reader, error) { return utf8, nil }
	b := treeBuilder{open: new(node)}
	for b.depth <= maxDepth {
		token, err := decoder.RawToken()
		switch {
		case err == nil:
			err = b.take(token)
		case errors.Is(err, io.EOF) && b.depth == 0 && b.roots == 1:
			return b.open, nil
		case errors.Is(err, io.EOF):
			err = errors.New("it is not one whole element")
		}
		if err != nil {
			return nil, diag.Errorf(diag.Execution, "'%.100s' is not XML: %w", text, err)
		}
	}
	return nil, errTooDeep("an XML")
}

func (b *treeBuilder) add(list *[]*node, kind nodeKind, name xml.Name, text string) *node {
	b.count++
	n := &node{kind: kind, order: b.count, name: name, text: text, parent: b.open}
	*list = append(*list, n)
	return n
}

func (b *treeBuilder) take(token xml.Token) error {
	children := &b.open.children
	switch t := token.(type) {
	case xml.StartElement:
		if b.depth++; b.depth == 1 {
			b.roots++
		}
		b.open = b.add(children, elementNode, t.Name, "")
		for _, a := range t.Attr {
			if a.Name.Space != "xmlns" && a.Name.Local != "xmlns" {
				b.add(&b.open.attributes, attributeNode, a.Name, a.Value)
			}
		}
	case xml.EndElement:
		if t.Name != b.open.name {
			return errors.New("</" + t.Name.Local + "> closes no open element")
		}
		b.open, b.depth = b.open.parent, b.depth-1
	case xml.CharData:
		switch last := len(*children) - 1; {
		case b.depth == 0 && len(bytes.TrimSpace(t)) > 0:
			return errors.New("it has text outside any element")
		case b.depth == 0:
		case last >= 0 && (*children)[last].kind == textNode:
			(*children)[last].text += string(t)
		default:
			b.add(children, textNode, xml.Name{}, string(t))
		}
	case xml.Comment:
		b.add(children, commentNode, xml.Name{}, string(t))
	case xml.ProcInst:
		if t.Target != "xml" {
			b.add(children, instructionNode, xml.Name{Local: t.Target}, string(t.Inst))
		}
	}
	return nil
}

// value returns the text of a node, or all the text within it.
func (n *node) value() string {
	if n.kind > elementNode {
		return n.text
	}
	var b strings.Builder
	for _, inner := range n.appendDescendants(nil) {
		if inner.kind == textNode {
			b.WriteString(inner.text)
		}
	}
	return b.String()
}

func (n *node) appendDescendants(nodes []*node) []*node {
	for _, child := range n.children {
		nodes = child.appendDescendants(append(nodes, child))
	}
	return nodes
}

func (n *node) appendAncestors(nodes []*node) []*node {
	for ; n.parent != nil; n = n.parent {
		nodes = append(nodes, n.parent)
	}
	return nodes
}

// siblings returns the children of n's parent that come before it, and those that come after.
func (n *node) siblings() (before, after []*node) {
	if n.parent == nil {
		return nil, nil
	}
	all := n.parent.children
	at, found := slices.BinarySearchFunc(all, n, inDocumentOrder)
	if !found {
		return nil, all
	}
	return all[:at], all[at+1:]
}

func inDocumentOrder(a, b *node) int { return a.order - b.order }

// axis appends the nodes that stand in some relation to n, the nearest first.
type axis func(n *node, nodes []*node) []*node

func axisNamed(name string) axis {
	switch name {
	case "self":
		return func(n *node, nodes []*node) []*node { return append(nodes, n) }
	case "child":
		return func(n *node, nodes []*node) []*node { return append(nodes, n.children...) }
	case "attribute":
		return func(n *node, nodes []*node) []*node { return append(nodes, n.attributes...) }
	case "parent":
		return func(n *node, nodes []*node) []*node { return n.appendAncestors(nodes)[:len(nodes)+min(1, n.order)] }
	case "descendant":
		return (*node).appendDescendants
	case "descendant-or-self":
		return func(n *node, nodes []*node) []*node { return n.appendDescendants(append(nodes, n)) }
	case "ancestor":
		return (*node).appendAncestors
	case "ancestor-or-self":
		return func(n *node, nodes []*node) []*node { return n.appendAncestors(append(nodes, n)) }
	case "following-sibling", "preceding-sibling", "following", "preceding":
		return sideways(strings.HasPrefix(name, "preceding"), strings.HasSuffix(name, "sibling"))
	default:
		return nil
	}
}

func sideways(backwards, onlySiblings bool) axis {
	return func(n *node, nodes []*node) []*node {
		for ; n != nil && (!onlySiblings || n.kind != attributeNode); n = n.parent {
			start := len(nodes)
			before, others := n.siblings()
			if backwards {
				others = before
			}
			for _, other := range others {
				if nodes = append(nodes, other); !onlySiblings {
					nodes = other.appendDescendants(nodes)
				}
			}
			if backwards {
				slices.Reverse(nodes[start:])
			}
			if onlySiblings {
				break
			}
		}
		return nodes
	}
}

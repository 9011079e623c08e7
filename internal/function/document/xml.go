package document

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/antchfx/xpath"

	"hivelite/internal/diag"
)

// node is a part of an XML document. As in Hive, prefixes are not resolved to namespaces.
type node struct {
	kind                          xpath.NodeType
	name                          xml.Name
	text                          string
	attributes                    []xml.Attr
	parent, first, previous, next *node
	last                          *node
}

func (n *node) add(child *node) *node {
	if child.parent, child.previous = n, n.last; n.last == nil {
		n.first = child
	} else {
		n.last.next = child
	}
	n.last = child
	return child
}

// parseXML expands no entities but XML's own, so it reads nothing beyond text.
func parseXML(text []byte) (*node, error) {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = func(_ string, utf8 io.Reader) (io.Reader, error) { return utf8, nil }
	root := &node{kind: xpath.RootNode}
	open, depth, roots := root, 0, 0
	for {
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) && depth == 0 && roots == 1 {
			return root, nil
		} else if errors.Is(err, io.EOF) {
			err = errors.New("it is not one whole element")
		}
		switch t := token.(type) {
		case xml.StartElement:
			if depth == 0 {
				roots++
			}
			if open, depth = open.add(&node{kind: xpath.ElementNode, name: t.Name, attributes: t.Attr}), depth+1; depth > maxDepth {
				return nil, errTooDeep("XML")
			}
		case xml.EndElement:
			if t.Name != open.name {
				err = errors.New("</" + t.Name.Local + "> closes no open element")
			}
			open, depth = open.parent, depth-1
		case xml.CharData:
			err = open.addText(t)
		case xml.Comment:
			open.add(&node{kind: xpath.CommentNode, text: string(t)})
		}
		if err != nil {
			return nil, diag.Errorf(diag.Execution, "'%.100s' is not XML: %w", text, err)
		}
	}
}

func (n *node) addText(text []byte) error {
	switch {
	case n.kind == xpath.RootNode && len(bytes.TrimSpace(text)) > 0:
		return errors.New("it has text outside any element")
	case n.kind == xpath.RootNode:
	case n.last != nil && n.last.kind == xpath.TextNode:
		n.last.text += string(text)
	default:
		n.add(&node{kind: xpath.TextNode, text: string(text)})
	}
	return nil
}

func (n *node) writeText(b *strings.Builder) {
	for child := n.first; child != nil; child = child.next {
		if child.kind == xpath.TextNode {
			b.WriteString(child.text)
		}
		child.writeText(b)
	}
}

// cursor is an xpath.NodeNavigator.
type cursor struct {
	node      *node
	attribute int // from 1, or 0 at the node itself
}

func (c *cursor) NodeType() xpath.NodeType {
	if c.attribute > 0 {
		return xpath.AttributeNode
	}
	return c.node.kind
}

func (c *cursor) name() xml.Name {
	if c.attribute > 0 {
		return c.node.attributes[c.attribute-1].Name
	}
	return c.node.name
}

func (c *cursor) LocalName() string { return c.name().Local }

func (c *cursor) Prefix() string { return "" }

func (c *cursor) Value() string {
	if c.attribute > 0 {
		return c.node.attributes[c.attribute-1].Value
	}
	var b strings.Builder
	b.WriteString(c.node.text)
	c.node.writeText(&b)
	return b.String()
}

func (c *cursor) Copy() xpath.NodeNavigator { return &cursor{c.node, c.attribute} }

func (c *cursor) MoveToRoot() {
	for c.attribute = 0; c.node.parent != nil; {
		c.node = c.node.parent
	}
}

func (c *cursor) moveTo(n *node) bool {
	if n == nil || c.attribute > 0 {
		return false
	}
	c.node = n
	return true
}

func (c *cursor) MoveToParent() bool {
	if c.attribute > 0 {
		c.attribute = 0
		return true
	}
	return c.moveTo(c.node.parent)
}

func (c *cursor) MoveToNextAttribute() bool {
	if c.attribute == len(c.node.attributes) {
		return false
	}
	c.attribute++
	return true
}

func (c *cursor) MoveToChild() bool { return c.moveTo(c.node.first) }

func (c *cursor) MoveToFirst() bool { return c.node.previous != nil && c.moveTo(c.node.parent.first) }

func (c *cursor) MoveToNext() bool { return c.moveTo(c.node.next) }

func (c *cursor) MoveToPrevious() bool { return c.moveTo(c.node.previous) }

func (c *cursor) MoveTo(other xpath.NodeNavigator) bool {
	place, ok := other.(*cursor)
	if ok {
		*c = *place
	}
	return ok
}

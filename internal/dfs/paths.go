package dfs

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
	"hivelite/internal/warehouse"
)

// problem is what is wrong with a path, in Hadoop's words.
type problem string

const (
	notFound     problem = "No such file or directory"
	exists       problem = "File exists"
	isDirectory  problem = "Is a directory"
	notDirectory problem = "Is not a directory"
)

func (p problem) Error() string { return string(p) }

func (p problem) at(name string) error { return fmt.Errorf("`%s': %w", name, p) }

// operand is a path as the user wrote it.
type operand struct {
	written  string
	location catalog.Location
	base     catalog.Location // where it starts from, if it is relative
}

type resolver func(written string) (catalog.Location, error)

func newOperand(written string, resolve resolver) (operand, error) {
	location, err := resolve(written)
	if err != nil || strings.HasPrefix(written, "/") || strings.Contains(written, ":/") {
		return operand{written: written, location: location}, err
	}
	base, err := resolve(".")
	return operand{written, location, base}, err
}

// target is newOperand for a path that is to be written.
func (c *call) target(written string, resolve resolver) (operand, error) {
	o, err := newOperand(written, resolve)
	if err == nil {
		err = c.w.MakeMount(c.ctx, o.location)
	}
	return o, err
}

// show spells a location in the manner of the operand that led to it.
func (o operand) show(location catalog.Location) string {
	switch {
	case o.base == location:
		return "."
	case o.base != "" && warehouse.Within(location, o.base):
		return strings.TrimPrefix(string(location[len(o.base):]), "/")
	case strings.Contains(o.written, ":/"):
		return warehouse.URI(location)
	default:
		return strings.TrimPrefix(string(location), "file://")
	}
}

// item is a file or folder that an operand led to.
type item struct {
	warehouse.Entry
	from operand
}

func (i item) String() string { return i.from.show(i.Location) }

// expand returns what paths and patterns match. Each must match something.
func (c *call) expand(resolve resolver, operands ...string) ([]item, error) {
	var items []item
	for _, written := range operands {
		o, err := newOperand(written, resolve)
		if err != nil {
			return nil, err
		}
		if err := c.provide(o.location); err != nil {
			return nil, err
		}
		entries, err := c.w.Glob(o.location)
		if err != nil {
			return nil, err
		}
		if len(entries) == 0 {
			return nil, notFound.at(written)
		}
		for _, entry := range entries {
			items = append(items, item{entry, o})
		}
	}
	return items, nil
}

// each visits what the operands match.
func (c *call) each(visit func(item) error) error {
	items, err := c.expand(c.w.Resolve, c.operands...)
	for i := 0; i < len(items) && err == nil; i++ {
		if err = context.Cause(c.ctx); err == nil {
			err = visit(items[i])
		}
	}
	return err
}

// provide makes a folder that scripts expect of any cluster, such as /tmp.
func (c *call) provide(location catalog.Location) error {
	if !c.w.Standard(location) {
		return nil
	}
	if ok, err := c.w.Exists(location); ok || err != nil {
		return err
	}
	change := c.w.Begin()
	change.Mkdir(location)
	_, err := change.Commit(c.ctx)
	return err
}

// stat returns what is at a location, or nil.
func (c *call) stat(location catalog.Location) (*warehouse.Entry, error) {
	if err := c.provide(location); err != nil {
		return nil, err
	}
	entry, err := c.w.Stat(location)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return &entry, err
}

// needParent refuses a new file or folder whose parent is not a folder.
func (c *call) needParent(o operand) error {
	parent, err := c.stat(warehouse.Parent(o.location))
	switch {
	case err != nil:
		return err
	case parent == nil:
		return diag.From(notFound.at(o.show(warehouse.Parent(o.location))), diag.Execution).WithHint("dfs -mkdir -p makes a folder and those above it")
	case !parent.IsDir():
		return notDirectory.at(o.show(parent.Location))
	}
	return nil
}

func isNotFound(err error) bool { return errors.Is(err, notFound) }

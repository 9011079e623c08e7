package dfs

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/warehouse"
)

const standardInput = "-"

func (c *call) put() error {
	if len(c.operands) != 2 || c.operands[0] != standardInput {
		return c.transfer(c.w.ResolveLocal, c.w.Resolve, c.copy)
	}
	to, there, err := c.targetFile(c.w.Resolve)
	if err != nil {
		return err
	}
	if there && !c.flags["f"] {
		return exists.at(to.written)
	}
	return c.replace(to.location, c.addStandardInput)
}

func (c *call) get() error           { return c.transfer(c.w.Resolve, c.w.ResolveLocal, c.copy) }
func (c *call) cp() error            { return c.transfer(c.w.Resolve, c.w.Resolve, c.copy) }
func (c *call) mv() error            { return c.transfer(c.w.Resolve, c.w.Resolve, c.move) }
func (c *call) moveFromLocal() error { return c.transfer(c.w.ResolveLocal, c.w.Resolve, c.move) }

// transfer takes the sources to the last operand, or into it if it is a folder.
func (c *call) transfer(source, target resolver, carry func(item, operand) error) error {
	if len(c.operands) == 1 {
		c.operands = append(c.operands, ".")
	}
	last := len(c.operands) - 1
	items, err := c.expand(source, c.operands[:last]...)
	if err != nil {
		return err
	}
	to, err := c.target(c.operands[last], target)
	if err != nil {
		return err
	}
	there, err := c.stat(to.location)
	switch {
	case err != nil:
		return err
	case there == nil && (len(items) > 1 || strings.HasSuffix(to.written, "/") && !items[0].IsDir()):
		return notFound.at(to.written)
	case there == nil:
		if err := c.needParent(to); err != nil {
			return err
		}
		return carry(items[0], to)
	case !there.IsDir() && len(items) > 1:
		return notDirectory.at(to.written)
	case !there.IsDir():
		return carry(items[0], to)
	}
	for _, i := range items {
		inside := to
		inside.location = warehouse.Join(to.location, warehouse.Base(i.Location))
		if err := carry(i, inside); err != nil {
			return err
		}
	}
	return nil
}

// makeWay removes the file at a location under -f. It refuses anything else there, except a folder
// that another is to be merged into.
func (c *call) makeWay(source warehouse.Entry, to operand, location catalog.Location, merge bool) (free bool, err error) {
	there, err := c.stat(location)
	switch {
	case there == nil || err != nil:
		return true, err
	case source.Location == location:
		return false, fmt.Errorf("`%s': source and target are identical", to.show(location))
	case merge && source.IsDir() && there.IsDir():
		return false, nil
	case c.flags["f"] && !source.IsDir() && !there.IsDir():
		c.change.Remove(location)
		return true, nil
	}
	return false, exists.at(to.show(location))
}

func (c *call) copy(from item, to operand) error {
	err := c.w.Walk(from.Entry, func(entry warehouse.Entry) error {
		free, err := c.makeWay(entry, to, warehouse.Join(to.location, string(entry.Location[len(from.Location):])), true)
		if free && err == nil {
			return fs.SkipDir
		}
		return err
	})
	if err != nil {
		return err
	}
	return c.change.Copy(c.ctx, from.Location, to.location, warehouse.Refuse)
}

func (c *call) move(from item, to operand) error {
	if _, err := c.makeWay(from.Entry, to, to.location, false); err != nil {
		return err
	}
	return c.change.Move(c.ctx, from.Location, to.location, warehouse.Refuse)
}

// targetFile takes the last operand off, as a file to write, and reports whether it exists.
func (c *call) targetFile(resolve resolver) (to operand, there bool, err error) {
	last := len(c.operands) - 1
	if to, err = c.target(c.operands[last], resolve); err != nil {
		return to, false, err
	}
	c.operands = c.operands[:last]
	entry, err := c.stat(to.location)
	switch {
	case err != nil:
		return to, false, err
	case entry == nil:
		return to, false, c.needParent(to)
	case entry.IsDir():
		return to, true, isDirectory.at(to.written)
	case !entry.Mode().IsRegular():
		return to, true, problem("Is not a regular file").at(to.written)
	}
	return to, true, nil
}

// replace stages a file, to stand in place of any that is at its location.
func (c *call) replace(location catalog.Location, fill func(*warehouse.StagedFile) error) error {
	c.change.Remove(location)
	file, err := c.change.CreateAt(location, warehouse.Refuse)
	if err != nil {
		return err
	}
	return fill(file)
}

func (c *call) addStandardInput(file *warehouse.StagedFile) error {
	if c.in == nil {
		return errors.New("standard input cannot be read here")
	}
	return file.CopyFrom(c.ctx, c.in)
}

func (c *call) addFile(file *warehouse.StagedFile, location catalog.Location) error {
	source, err := c.w.Open(location)
	if err != nil {
		return err
	}
	defer source.Close()
	return file.CopyFrom(c.ctx, source)
}

func (c *call) appendToFile() error {
	to, _, err := c.targetFile(c.w.Resolve)
	if err != nil {
		return err
	}
	// The sources may be pipes, so they are read before the lock is taken.
	spare := c.w.Begin()
	defer spare.Discard()
	additions, err := spare.CreateAt(to.location, warehouse.Refuse)
	if err == nil {
		err = c.addSources(additions)
	}
	if err != nil {
		return err
	}
	// The file is rewritten, so two appends side by side would lose one of them.
	if _, err := c.locks.Acquire(c.ctx, warehouse.Lock{File: to.location, Exclusive: true}); err != nil {
		return err
	}
	return c.replace(to.location, func(file *warehouse.StagedFile) error {
		there, err := c.w.Exists(to.location)
		if there {
			err = c.addFile(file, to.location)
		}
		if err != nil {
			return err
		}
		return additions.CopyTo(c.ctx, file)
	})
}

func (c *call) addSources(file *warehouse.StagedFile) error {
	if slices.Equal(c.operands, []string{standardInput}) {
		return c.addStandardInput(file)
	}
	items, err := c.expand(c.w.ResolveLocal, c.operands...)
	for i := 0; i < len(items) && err == nil; i++ {
		err = c.addFile(file, items[i].Location)
	}
	return err
}

func (c *call) getmerge() error {
	to, _, err := c.targetFile(c.w.ResolveLocal)
	if err != nil {
		return err
	}
	return c.replace(to.location, func(file *warehouse.StagedFile) error {
		return c.each(func(top item) error {
			return c.w.Walk(top.Entry, func(entry warehouse.Entry) error {
				if entry.IsDir() && entry.Location != top.Location {
					return fs.SkipDir
				}
				if entry.IsDir() || entry.Size() == 0 && c.flags["skip-empty-file"] {
					return nil
				}
				err := c.addFile(file, entry.Location)
				if err == nil && c.flags["nl"] {
					_, err = file.Write([]byte{'\n'})
				}
				return err
			})
		})
	})
}

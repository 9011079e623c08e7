package dfs

import (
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"hivelite/internal/warehouse"
)

// eachName visits the operands as plain paths, with whatever is there.
func (c *call) eachName(visit func(o operand, there *warehouse.Entry) error) error {
	for _, written := range c.operands {
		o, err := c.target(written, c.w.Resolve)
		if err != nil {
			return err
		}
		there, err := c.stat(o.location)
		if err == nil {
			err = visit(o, there)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *call) mkdir() error {
	made := map[string]bool{}
	return c.eachName(func(o operand, there *warehouse.Entry) error {
		c.change.Mkdir(o.location)
		made[string(o.location)] = true
		switch {
		case there != nil && !there.IsDir():
			return notDirectory.at(o.written)
		case c.flags["p"] || c.w.Standard(o.location):
			return nil
		case there != nil:
			return exists.at(o.written)
		case made[string(warehouse.Parent(o.location))]:
			return nil
		}
		return c.needParent(o)
	})
}

func (c *call) touchz() error {
	return c.eachName(func(o operand, there *warehouse.Entry) error {
		switch {
		case there == nil:
			if err := c.needParent(o); err != nil {
				return err
			}
			_, err := c.change.CreateAt(o.location, warehouse.Refuse)
			return err
		case there.IsDir():
			return isDirectory.at(o.written)
		case there.Size() > 0:
			return problem("Not a zero-length file").at(o.written)
		}
		return nil
	})
}

func (c *call) rm() error {
	for _, written := range c.operands {
		items, err := c.expand(c.w.Resolve, written)
		if err != nil && (!c.flags["f"] || !isNotFound(err)) {
			return err
		}
		for _, i := range items {
			if i.IsDir() && !c.flags["r"] && !c.flags["R"] {
				return isDirectory.at(i.String())
			}
			c.change.Remove(i.Location)
			c.notices = append(c.notices, "Deleted "+i.String())
		}
	}
	return nil
}

func (c *call) rmdir() error {
	return c.each(func(i item) error {
		if !i.IsDir() {
			return notDirectory.at(i.String())
		}
		entries, err := c.w.List(i.Location)
		if len(entries) == 0 && err == nil {
			c.change.RemoveEmpty(i.Location)
		} else if len(entries) > 0 && !c.flags["-ignore-fail-on-non-empty"] {
			return problem("Directory is not empty").at(i.String())
		}
		return err
	})
}

func (c *call) chmod() error {
	mode := c.operands[0]
	if _, ok := applyMode(mode, 0); !ok {
		return fmt.Errorf("mode '%s' is neither octal, as 750, nor symbolic, as u+x,go-w", mode)
	}
	c.operands = c.operands[1:]
	return c.each(func(top item) error {
		return c.w.Walk(top.Entry, func(entry warehouse.Entry) error {
			permissions, _ := applyMode(mode, entry.Mode())
			if err := c.w.Chmod(entry, permissions); err != nil || c.flags["R"] {
				return err
			}
			return fs.SkipDir
		})
	})
}

// applyMode returns the permissions that a mode such as 1777 or u+x,go-w gives a file.
func applyMode(mode string, old fs.FileMode) (fs.FileMode, bool) {
	if n, err := strconv.ParseUint(mode, 8, 10); err == nil && len(mode) >= 3 {
		return fs.FileMode(n)&fs.ModePerm | fs.FileMode(n>>9)*fs.ModeSticky, true
	}
	executable := fs.FileMode(0)
	if old.IsDir() || old&0o111 != 0 {
		executable = 0o111
	}
	const everyone = fs.ModePerm | fs.ModeSticky
	result := old & (everyone | fs.ModeSetgid)
	for clause := range strings.SplitSeq(mode, ",") {
		operator := strings.IndexAny(clause, "+-=")
		if operator < 0 {
			return 0, false
		}
		who, ok := union(clause[:operator], "ugoa", 0o700, 0o070, 0o007|fs.ModeSticky, everyone)
		what, known := union(clause[operator+1:], "rwxXt", 0o444, 0o222, 0o111, executable, fs.ModeSticky)
		if !ok || !known {
			return 0, false
		}
		if who == 0 {
			who = everyone
		}
		switch clause[operator] {
		case '+':
			result |= who & what
		case '-':
			result &^= who & what
		default:
			result = result&^who | who&what
		}
	}
	return result, true
}

// union adds up the bits that some letters of an alphabet stand for.
func union(letters, alphabet string, bits ...fs.FileMode) (sum fs.FileMode, ok bool) {
	for _, letter := range letters {
		i := strings.IndexRune(alphabet, letter)
		if i < 0 {
			return 0, false
		}
		sum |= bits[i]
	}
	return sum, true
}

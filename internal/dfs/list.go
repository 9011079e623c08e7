package dfs

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os/user"
	"slices"
	"strconv"
	"syscall"

	"hivelite/internal/diag"
	"hivelite/internal/warehouse"
)

// lister prints the lines of -ls. As in Hadoop, a column only ever widens.
type lister struct {
	*call
	owners, groups                    map[uint32]string
	ownerWidth, groupWidth, sizeWidth int
}

func (c *call) ls() error {
	l := &lister{call: c, owners: map[uint32]string{}, groups: map[uint32]string{}, sizeWidth: 10}
	return c.each(func(top item) error {
		if !top.IsDir() || c.flags["d"] {
			return l.print(top.from, []warehouse.Entry{top.Entry})
		}
		entries, err := c.w.List(top.Location)
		if err != nil {
			return err
		}
		if len(entries) > 0 && !c.flags["R"] && !c.flags["C"] {
			fmt.Fprintf(c.out, "Found %d items\n", len(entries))
		}
		return l.print(top.from, entries)
	})
}

func (l *lister) print(from operand, entries []warehouse.Entry) error {
	switch {
	case l.flags["t"]:
		slices.SortStableFunc(entries, func(a, b warehouse.Entry) int { return b.ModTime().Compare(a.ModTime()) })
	case l.flags["S"]:
		slices.SortStableFunc(entries, func(a, b warehouse.Entry) int { return cmp.Compare(size(b), size(a)) })
	}
	if l.flags["r"] {
		slices.Reverse(entries)
	}
	for _, entry := range entries {
		l.sizeWidth = max(l.sizeWidth, len(strconv.FormatInt(size(entry), 10)))
		owner, group := l.ownership(entry)
		l.ownerWidth, l.groupWidth = max(l.ownerWidth, len(owner)), max(l.groupWidth, len(group))
	}
	for _, entry := range entries {
		err := l.w.Walk(entry, func(entry warehouse.Entry) error {
			l.line(item{entry, from})
			if entry.IsDir() && (!l.flags["R"] || l.flags["d"]) {
				return fs.SkipDir
			}
			return context.Cause(l.ctx)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (l *lister) line(i item) {
	if !l.flags["C"] {
		replicas := "1"
		if i.IsDir() {
			replicas = "-"
		}
		owner, group := l.ownership(i)
		fmt.Fprintf(l.out, "%s %3s %-*s %-*s %*s %s ", i.Mode()&(fs.ModeDir|fs.ModePerm), replicas, l.ownerWidth, owner, l.groupWidth, group,
			l.sizeWidth, l.amount(size(i)), i.ModTime().Format("2006-01-02 15:04"))
	}
	fmt.Fprintln(l.out, i)
}

// ownership returns the names of a file's owner and group, or their numbers if they have none.
func (l *lister) ownership(info fs.FileInfo) (owner, group string) {
	stat, ok := info.Sys().(*syscall.Stat_t)
	if !ok {
		return "", ""
	}
	if owner, ok = l.owners[stat.Uid]; !ok {
		owner = fmt.Sprint(stat.Uid)
		if found, err := user.LookupId(owner); err == nil {
			owner = found.Username
		}
	}
	if group, ok = l.groups[stat.Gid]; !ok {
		group = fmt.Sprint(stat.Gid)
		if found, err := user.LookupGroupId(group); err == nil {
			group = found.Name
		}
	}
	l.owners[stat.Uid], l.groups[stat.Gid] = owner, group
	return owner, group
}

// size is a file's size. As in HDFS, a folder has none.
func size(info fs.FileInfo) int64 {
	if info.IsDir() {
		return 0
	}
	return info.Size()
}

// amount spells a number, under -h as "8.7 K".
func (c *call) amount(n int64) string {
	if !c.flags["h"] || n < 1024 {
		return strconv.FormatInt(n, 10)
	}
	const prefixes = "KMGTPE"
	power, unit := 0, int64(1024)
	for float64(n)/float64(unit) >= 1023.95 {
		power, unit = power+1, unit*1024
	}
	if n%unit == 0 {
		return fmt.Sprintf("%d %c", n/unit, prefixes[power])
	}
	tenths := int64(float64(n)/float64(unit)*10 + 0.5)
	return fmt.Sprintf("%d.%d %c", tenths/10, tenths%10, prefixes[power])
}

type usage struct{ folders, files, bytes int64 }

func (c *call) measure(top warehouse.Entry) (u usage, err error) {
	err = c.w.Walk(top, func(entry warehouse.Entry) error {
		if entry.IsDir() {
			u.folders++
		} else {
			u.files++
		}
		u.bytes += size(entry)
		return context.Cause(c.ctx)
	})
	return u, err
}

func (c *call) du() error {
	var amounts, names []string
	width := 0
	err := c.each(func(top item) (err error) {
		entries := []warehouse.Entry{top.Entry}
		if top.IsDir() && !c.flags["s"] {
			if entries, err = c.w.List(top.Location); err != nil {
				return err
			}
		}
		for _, entry := range entries {
			u, err := c.measure(entry)
			if err != nil {
				return err
			}
			amount := c.amount(u.bytes)
			amounts, names, width = append(amounts, amount), append(names, top.from.show(entry.Location)), max(width, len(amount))
		}
		return nil
	})
	for i, amount := range amounts {
		// The second column is the size with all replicas, of which there is one.
		fmt.Fprintf(c.out, "%-*s  %-*s  %s\n", width, amount, width, amount, names[i])
	}
	return err
}

func (c *call) count() error {
	const line = "%12s %12s %18s %s\n"
	if c.flags["v"] {
		fmt.Fprintf(c.out, line, "DIR_COUNT", "FILE_COUNT", "CONTENT_SIZE", "PATHNAME")
	}
	return c.each(func(i item) error {
		u, err := c.measure(i.Entry)
		if err == nil {
			fmt.Fprintf(c.out, line, c.amount(u.folders), c.amount(u.files), c.amount(u.bytes), i)
		}
		return err
	})
}

func (c *call) test() error {
	if len(c.flags) != 1 {
		return diag.Errorf(diag.Semantic, "give one of -d, -e, -f, -s and -z")
	}
	err := c.each(func(i item) error {
		if c.flags["e"] || c.flags["d"] && i.IsDir() || c.flags["f"] && !i.IsDir() || c.flags["s"] && size(i) > 0 || c.flags["z"] && size(i) == 0 {
			return nil
		}
		return fmt.Errorf("`%s': %w", i, ErrFalse)
	})
	if isNotFound(err) {
		return fmt.Errorf("`%s': %w", c.operands[0], ErrFalse)
	}
	return err
}

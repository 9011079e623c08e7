package dfs

import (
	"context"
	"errors"
	"io"

	"hivelite/internal/serde/codec"
	"hivelite/internal/warehouse"
)

// excerptBytes is what -head and -tail print.
const excerptBytes = 1024

func (c *call) cat() error {
	return c.print(func(_ item, file warehouse.Reader) io.Reader { return file })
}

func (c *call) text() error {
	return c.print(func(i item, file warehouse.Reader) io.Reader { return codec.ByExtension(i.Name()).NewReader(file) })
}

func (c *call) head() error {
	return c.print(func(_ item, file warehouse.Reader) io.Reader { return io.LimitReader(file, excerptBytes) })
}

func (c *call) tail() error {
	return c.print(func(i item, file warehouse.Reader) io.Reader {
		return io.NewSectionReader(file, max(i.Size()-excerptBytes, 0), excerptBytes)
	})
}

// print prints some part or form of each file.
func (c *call) print(part func(item, warehouse.Reader) io.Reader) error {
	defer c.w.Unwatch() // a log may be looked at while it grows
	return c.each(func(i item) error {
		if i.IsDir() {
			return isDirectory.at(i.String())
		}
		file, err := c.w.Open(i.Location)
		if err != nil {
			return err
		}
		defer file.Close()
		// Copying a piece at a time lets an interrupt through.
		for source := part(i, file); err == nil; {
			if _, err = io.CopyN(c.out, source, 1<<20); err == nil {
				err = context.Cause(c.ctx)
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		return err
	})
}

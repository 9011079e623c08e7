package parquet

import (
	"slices"

	"github.com/parquet-go/parquet-go/format"

	"hivelite/internal/serde"
	"hivelite/internal/vector"
)

// A large row group is read as sections of equal rows, so that several cores can share it. The
// sections are taken to start at equal distances within the group's bytes.
const (
	// sectionRows is the most rows of a section. With fewer, more pages lie in two sections and are
	// decompressed twice; with more, a file of one row group keeps fewer cores busy.
	sectionRows = 1 << 20
	// mostPageBytes is the largest average page of a group that is cut. Each core that shares a page holds all of it.
	mostPageBytes = 4 << 20
	// mostSections keeps the arithmetic in range, whatever a footer says.
	mostSections = 1 << 10
)

// rowsBefore returns how many rows of a group are in sections that start before an offset.
func (r *reader) rowsBefore(file serde.File, group *rowGroup, offset int64) int64 {
	start, sections := group.start(), min((group.Rows-1)/max(r.scan.Thresholds.Of(sectionRows), 2)+1, mostSections)
	if offset <= start {
		return 0
	}
	// Whether a group can be cut depends on the columns, which the numbers of rows must not.
	if sections <= 1 || r.scan.Numbered || slices.ContainsFunc(r.leaves, func(c *leafColumn) bool { return !c.canSkip(group) }) {
		return group.Rows
	}
	var size int64
	for i := range group.Chunks {
		size += group.Chunks[i].Metadata.CompressedSize
	}
	step := max(min(size, file.Size-start)/sections, 1)
	if before := (offset-start-1)/step + 1; before < sections && offset < file.Size {
		return group.Rows / sections * before
	}
	return group.Rows
}

// canSkip reports whether it is cheap to start within a chunk. Some writers make a whole chunk one
// page, and the header of a page does not always tell how many rows its lists belong to.
func (c *leafColumn) canSkip(group *rowGroup) bool {
	m := &group.Chunks[c.leaf.chunk].Metadata
	var pages int64
	for _, kind := range m.PageCounts {
		pages += int64(kind.Count)
	}
	return c.leaf.repetition == 0 && m.Size <= max(pages, 1)*mostPageBytes
}

// skip passes over n entries, without reading the pages that hold no others.
func (c *leafColumn) skip(n int64) error {
	for n > 0 {
		switch {
		case int64(c.left) > n:
			some := int(min(n, vector.BatchRows))
			if err := c.decode(some, c.values, false); err != nil {
				return err
			}
			n -= int64(some)
		case c.left > 0:
			n, c.left = n-int64(c.left), 0
		default:
			header, err := c.pages.next()
			if err != nil {
				return err
			}
			if entries := header.entries(); entries > 0 && entries <= n {
				c.pages.window.Skip(int64(header.CompressedSize))
				n, c.entries = n-entries, c.entries-entries
			} else if err := c.enter(&header); err != nil {
				return err
			}
		}
	}
	return nil
}

func (h *pageHeader) entries() int64 {
	switch h.Type {
	case format.DataPage:
		return int64(h.Data.V.Entries)
	case format.DataPageV2:
		return int64(h.DataV2.V.Entries)
	default:
		return 0
	}
}

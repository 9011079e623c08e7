package aggregate

import (
	"hivelite/internal/kernel"
	"hivelite/internal/vector"
)

// ordering puts entries in the order of the input. Each worker stored its own in order, so they are merged run by run.
type ordering struct{ placed, spare []placedRow }

type placedRow struct {
	first kernel.Position
	row   int32
}

func (o *ordering) sort(rows []int32, entries []entry) {
	o.placed, o.spare = vector.Resize(o.placed, len(rows)), vector.Resize(o.spare, len(rows))
	for i, row := range rows {
		o.placed[i] = placedRow{entries[row].first, row}
	}
	for runLength(o.placed) < len(rows) {
		merged := o.spare[:0]
		for rest := o.placed; len(rest) > 0; {
			a := rest[:runLength(rest)]
			b := rest[len(a):][:runLength(rest[len(a):])]
			for rest = rest[len(a)+len(b):]; len(a) > 0 && len(b) > 0; {
				if b[0].first < a[0].first {
					merged, b = append(merged, b[0]), b[1:]
				} else {
					merged, a = append(merged, a[0]), a[1:]
				}
			}
			merged = append(append(merged, a...), b...)
		}
		o.placed, o.spare = merged, o.placed
	}
	for i, p := range o.placed {
		rows[i] = p.row
	}
}

func runLength(rows []placedRow) int {
	n := min(1, len(rows))
	for n < len(rows) && rows[n-1].first <= rows[n].first {
		n++
	}
	return n
}

package orc

import (
	"slices"

	"hivelite/internal/serde"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/vector"
)

type reader struct {
	format *orcFormat
	scan   serde.Scan

	// The last file that was read, which the next piece is usually part of too.
	source     source
	tail       *tail
	statistics [][]byte // of each stripe, if the scan has predicates
	byPosition bool
	row        *column
	columns    []*column // row and all below it

	stripe  stripe
	clocks  map[clockKey]zoneClock
	output  *binfile.Output
	misfits binfile.Misfits
}

// NewReader implements serde.Format.
func (f *orcFormat) NewReader(scan serde.Scan) (serde.Reader, error) {
	r := &reader{format: f, scan: scan, clocks: map[clockKey]zoneClock{}, output: binfile.NewOutput(f.schema, scan)}
	r.stripe.source = &r.source
	return r, nil
}

// Read implements serde.Reader.
func (r *reader) Read(file serde.File, start, end int64, emit func(*vector.Batch) error) error {
	if file.Size == 0 {
		return nil
	}
	if err := r.open(file); err != nil {
		return err
	}
	for i, info := range r.tail.stripes {
		if info.offset < start || info.offset >= end || info.rows == 0 || !r.stripeMayMatch(i) {
			continue
		}
		if err := r.readStripe(info, emit); err != nil {
			return err
		}
	}
	r.misfits.Report(r.scan, file)
	return nil
}

func (r *reader) open(file serde.File) (err error) {
	if last := r.source.file; r.row != nil && last.Name == file.Name && last.Size == file.Size {
		r.source.file = file
		return nil
	}
	r.row, r.statistics = nil, nil
	if r.tail, err = readTail(file, &r.source); err != nil {
		return err
	}
	if len(r.scan.Predicates) > 0 {
		data, err := r.source.readAll(r.tail.statisticsOffset, r.tail.statisticsSize)
		if err != nil {
			return err
		}
		r.statistics = new(parser).parse(data).list(listItems)
	}
	return r.bind()
}

// stripeMayMatch reports whether the statistics of a stripe leave room for a row that the query keeps.
func (r *reader) stripeMayMatch(stripe int) bool {
	var columns [][]byte
	if len(r.statistics) == len(r.tail.stripes) {
		columns = new(parser).parse(r.statistics[stripe]).list(listItems)
	}
	for _, p := range r.scan.Predicates {
		var bounds serde.Bounds
		if n := r.find(p.Column); n == nil {
			bounds.AllNulls = true
		} else if n.id < len(columns) {
			bounds = r.bounds(n, columns[n.id], r.format.schema.Columns[p.Column].Type)
		}
		if !bounds.MayMatch(p) {
			return false
		}
	}
	return true
}

func (r *reader) readStripe(info stripeInfo, emit func(*vector.Batch) error) error {
	if len(r.scan.Columns) == 0 {
		return r.readRows(info.rows, info, emit)
	}
	if err := r.stripe.open(info); err != nil {
		return err
	}
	skipped, err := r.skippedGroups(info)
	if err != nil || len(skipped) > 0 && !slices.Contains(skipped, false) {
		return err
	}
	for _, c := range r.columns {
		if err := r.start(c); err != nil {
			return err
		}
	}
	if !slices.Contains(skipped, true) {
		return r.readRows(info.rows, info, emit)
	}
	return r.readGroups(skipped, info, emit)
}

// skippedGroups says of each group of rows whether its statistics rule it out. It is nil if the
// stripe has no such statistics.
func (r *reader) skippedGroups(info stripeInfo) ([]bool, error) {
	var skipped []bool
	for _, p := range r.scan.Predicates {
		n := r.find(p.Column)
		if n == nil || r.tail.groupRows == 0 || info.rows <= r.tail.groupRows {
			continue
		}
		entries, err := r.stripe.index(n.id)
		if err != nil || int64(len(entries)) != (info.rows-1)/r.tail.groupRows+1 {
			return nil, err
		}
		if skipped == nil {
			skipped = make([]bool, len(entries))
		}
		for g, entry := range entries {
			skipped[g] = skipped[g] || !r.bounds(n, entry.bytes(entryStatistics), r.format.schema.Columns[p.Column].Type).MayMatch(p)
		}
	}
	return skipped, nil
}

// readGroups reads the groups of rows that are not skipped.
func (r *reader) readGroups(skipped []bool, info stripeInfo, emit func(*vector.Batch) error) (err error) {
	indexes := make([][]message, len(r.columns))
	for i, c := range r.columns {
		if c.present == nil && len(c.seekers) == 0 {
			continue
		}
		if indexes[i], err = r.stripe.index(c.node.id); err != nil {
			return err
		}
		if len(indexes[i]) != len(skipped) {
			return r.readRows(info.rows, info, emit)
		}
	}
	for g, skip := range skipped {
		if skip {
			continue
		}
		for i, entries := range indexes {
			if entries == nil || g == 0 || !skipped[g-1] {
				continue
			}
			if err := r.columns[i].seek(entries[g]); err != nil {
				return err
			}
		}
		if err := r.readRows(min(r.tail.groupRows, info.rows-int64(g)*r.tail.groupRows), info, emit); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) readRows(left int64, info stripeInfo, emit func(*vector.Batch) error) error {
	for left > 0 {
		rows := int(min(left, int64(r.scan.BatchRows)))
		row, err := r.row.read(rows, nil, rows)
		if err != nil {
			return err
		}
		batch := r.output.Start(rows, info.offset)
		copy(batch.Columns, row.Children)
		if err := emit(batch); err != nil {
			return err
		}
		left -= int64(rows)
	}
	return nil
}

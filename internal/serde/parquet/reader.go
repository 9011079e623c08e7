package parquet

import (
	"hivelite/internal/serde"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/vector"
)

type reader struct {
	format *parquetFormat
	scan   serde.Scan

	// The last file that was read, which the next piece is usually part of too.
	fileName string
	fileSize int64
	footer   *footer
	names    []string // of its columns
	clock    *clock
	columns  []column // nil for one that the file lacks
	leaves   []*leafColumn

	chunks        []*chunkReader
	decompressors decompressors
	output        *binfile.Output
	misfits       binfile.Misfits
}

// NewReader implements serde.Format.
func (f *parquetFormat) NewReader(scan serde.Scan) (serde.Reader, error) {
	return &reader{format: f, scan: scan, decompressors: decompressors{}, output: binfile.NewOutput(f.schema, scan)}, nil
}

// Read implements serde.Reader.
func (r *reader) Read(file serde.File, start, end int64, emit func(*vector.Batch) error) error {
	if file.Size == 0 {
		return nil
	}
	if err := r.open(file); err != nil {
		return err
	}
	for i := range r.footer.RowGroups {
		group := &r.footer.RowGroups[i]
		from, to := r.rowsBefore(file, group, start), r.rowsBefore(file, group, end)
		if from >= to || !r.mayMatch(group) {
			continue
		}
		if err := r.readRows(file, group, from, to, emit); err != nil {
			return err
		}
	}
	r.misfits.Report(r.scan, file)
	return nil
}

func (r *reader) open(file serde.File) error {
	if r.footer != nil && r.fileName == file.Name && r.fileSize == file.Size {
		return nil
	}
	r.footer = nil
	f, err := readFooter(file)
	if err != nil {
		return err
	}
	if err := r.bind(f); err != nil {
		return err
	}
	r.fileName, r.fileSize, r.footer = file.Name, file.Size, f
	return nil
}

// readRows reads the rows of a group from up to to.
func (r *reader) readRows(file serde.File, group *rowGroup, from, to int64, emit func(*vector.Batch) error) error {
	for _, leaf := range r.leaves {
		leaf.ahead = nil
		if err := leaf.open(file, group); err != nil {
			return err
		}
		if err := leaf.skip(from); err != nil {
			return err
		}
	}
	for left := to - from; left > 0; {
		rows, err := r.nextBatchRows(int(min(left, int64(r.scan.BatchRows))))
		if err != nil {
			return err
		}
		batch := r.output.Start(rows, group.start())
		for i, c := range r.columns {
			if c == nil {
				r.output.SetNull(i)
			} else if batch.Columns[i], err = c.read(rows); err != nil {
				return err
			}
		}
		if err := emit(batch); err != nil {
			return err
		}
		left -= int64(rows)
	}
	for _, leaf := range r.leaves {
		if to == group.Rows && !leaf.done() {
			return binfile.Corrupt("column %s has more rows than its row group", leaf.leaf.Name)
		}
	}
	return nil
}

// nextBatchRows cuts a batch short at the end of a page, so that its strings can stay where they are.
func (r *reader) nextBatchRows(rows int) (int, error) {
	for _, leaf := range r.leaves {
		if leaf.leaf.repetition > 0 {
			continue
		}
		if err := leaf.advance(); err != nil {
			return 0, err
		}
		rows = min(rows, leaf.left)
	}
	return rows, nil
}

// mayMatch reports whether the statistics of a row group leave room for a row that the query keeps.
func (r *reader) mayMatch(group *rowGroup) bool {
	for _, p := range r.scan.Predicates {
		bounds := serde.Bounds{AllNulls: true}
		if n := r.find(r.footer, p.Column); n != nil {
			bounds = r.bounds(n, group, r.format.schema.Columns[p.Column].Type)
		}
		if !bounds.MayMatch(p) {
			return false
		}
	}
	return true
}

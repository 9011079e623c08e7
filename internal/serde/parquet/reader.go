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
	raw      bool     // while a part of a copy is being bound
	columns  []column // nil for one that the file lacks
	leaves   []*leafColumn
	// The columns that the sieve tests are read early, and the others late.
	sieve       sieve
	early, late stage
	tested      []*vector.Vector

	chunks        []*chunkReader
	decompressors decompressors
	output        *binfile.Output
	misfits       binfile.Misfits
}

// stage is some of a scan's columns, by position, and their leaves.
type stage struct {
	columns []int
	leaves  []*leafColumn
}

// NewReader implements serde.Format.
func (f *parquetFormat) NewReader(scan serde.Scan) (serde.Reader, error) {
	return &reader{
		format: f, scan: scan, sieve: newSieve(scan), tested: make([]*vector.Vector, len(scan.Columns)),
		decompressors: decompressors{}, output: binfile.NewOutput(f.schema, scan),
	}, nil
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
	}
	if err := r.early.skip(from); err != nil {
		return err
	}
	behind := from // rows that the late columns have yet to pass
	for left := to - from; left > 0; {
		rows, err := r.read(&r.early, int(min(left, int64(r.scan.BatchRows))), r.tested)
		if err != nil {
			return err
		}
		if left -= int64(rows); len(r.early.columns) > 0 && !r.sieve.passes(r.tested) {
			behind += int64(rows)
			continue
		}
		if err := r.late.skip(behind); err != nil {
			return err
		}
		if behind, err = 0, r.complete(rows, group, emit); err != nil {
			return err
		}
	}
	for _, leaf := range r.leaves {
		if to == group.Rows && behind == 0 && !leaf.done() {
			return binfile.Corrupt("column %s has more rows than its row group", leaf.leaf.Name)
		}
	}
	return nil
}

// complete emits the rows whose early columns have been read.
func (r *reader) complete(rows int, group *rowGroup, emit func(*vector.Batch) error) error {
	for done := 0; done < rows; {
		n, err := r.late.nextBatchRows(rows - done)
		if err != nil {
			return err
		}
		batch := r.output.Start(n, group.start())
		if _, err := r.read(&r.late, n, batch.Columns); err != nil {
			return err
		}
		for _, i := range r.early.columns {
			if batch.Columns[i] = r.tested[i]; n < rows {
				batch.Columns[i] = r.tested[i].Slice(done, done+n)
			}
		}
		if err := emit(batch); err != nil {
			return err
		}
		done += n
	}
	return nil
}

// read sets a stage's columns in out to at most so many rows, and returns their number.
func (r *reader) read(s *stage, rows int, out []*vector.Vector) (_ int, err error) {
	if rows, err = s.nextBatchRows(rows); err != nil {
		return 0, err
	}
	for _, i := range s.columns {
		if r.columns[i] == nil {
			r.output.SetNull(i)
		} else if out[i], err = r.columns[i].read(rows); err != nil {
			return 0, err
		}
	}
	return rows, nil
}

func (s *stage) skip(rows int64) error {
	for _, leaf := range s.leaves {
		if err := leaf.skip(rows); err != nil {
			return err
		}
	}
	return nil
}

// nextBatchRows cuts a batch short at the end of a page, so that its strings can stay where they are.
func (s *stage) nextBatchRows(rows int) (int, error) {
	for _, leaf := range s.leaves {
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

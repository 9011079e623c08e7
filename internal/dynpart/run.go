package dynpart

import (
	"slices"
	"unsafe"

	"hivelite/internal/spill"
	"hivelite/internal/vector"
)

// runBytes is the size at which a run is closed. With less, a flush gathers from more places; with more,
// each worker keeps more memory half used.
const runBytes = 1 << 20

// run is consecutive rows of one piece, as encoded lines or as columns, in stretches that each belong to
// one file.
type run struct {
	text      []byte
	columns   *vector.Batch // nil for lines
	stretches []stretch
	size      runSize // once it is closed
	reserved  int64
}

// runSize is how many bytes of rows are held, and in how much memory.
type runSize struct{ content, memory int64 }

// stretch ends at a byte of a run's text, or at a row of its columns. It starts where the last one ends.
type stretch struct {
	file *file
	end  uint32
	rows uint32
}

// part is a stretch as its file sees it.
type part struct {
	run      *run
	from, to uint32
}

// add notes that the rows up to end are for a file.
func (r *run) add(f *file, end, rows int) {
	if last := len(r.stretches) - 1; last >= 0 && r.stretches[last].file == f {
		r.stretches[last].end = uint32(end)
		r.stretches[last].rows += uint32(rows)
		return
	}
	r.stretches = append(r.stretches, stretch{file: f, end: uint32(end), rows: uint32(rows)})
}

func (r *run) measure() runSize {
	const perStretch = int64(unsafe.Sizeof(stretch{}) + unsafe.Sizeof(part{}))
	size := runSize{content: int64(len(r.text)), memory: int64(cap(r.text)) + perStretch*int64(cap(r.stretches))}
	if r.columns != nil {
		size.content = spill.Footprint(r.columns.Columns)
		size.memory += r.columns.Size() + int64(len(r.columns.Columns))*int64(unsafe.Sizeof(vector.Vector{}))
	}
	return size
}

// bytes estimates the size of a part's rows.
func (p part) bytes() int64 {
	if p.run.columns == nil {
		return int64(p.to - p.from)
	}
	return int64(p.to-p.from) * p.run.size.content / int64(p.run.columns.Len)
}

func (r *run) reset() {
	r.text, r.stretches = r.text[:0], r.stretches[:0]
	if r.columns != nil {
		r.columns.Reset(0)
	}
}

// clone returns a copy of r in no more memory than it needs.
func (r *run) clone() *run {
	c := &run{text: slices.Clone(r.text), stretches: slices.Clone(r.stretches)}
	if r.columns != nil {
		c.columns = r.columns.Clone()
	}
	return c
}

// takeRun returns an empty run.
func (s *Sink) takeRun() *run {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.spare) == 0 {
		return &run{}
	}
	r := s.spare[len(s.spare)-1]
	s.spare = s.spare[:len(s.spare)-1]
	return r
}

// account measures a run that is being closed, and reports whether the budget had room for it.
func (s *Sink) account(r *run) bool {
	r.size = r.measure()
	growth := max(r.size.memory-r.reserved, 0)
	fits := s.options.Budget.Reserve(growth)
	if !fits {
		s.options.Budget.Force(growth)
	}
	r.reserved += growth
	s.mu.Lock()
	defer s.mu.Unlock()
	s.reserved += growth
	return fits
}

// recycle keeps runs that have been flushed for more rows. It frees those that are too small to be worth
// it, and all while the budget is exceeded.
func (s *Sink) recycle(runs []*run) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, r := range runs {
		if budget := s.options.Budget; r.reserved < runBytes || budget.Used() > budget.Limit() {
			budget.Release(r.reserved)
			s.reserved -= r.reserved
			continue
		}
		r.reset()
		s.spare = append(s.spare, r)
	}
}

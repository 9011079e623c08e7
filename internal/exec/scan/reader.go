package scan

import (
	"errors"
	"fmt"

	"hivelite/internal/diag"
	"hivelite/internal/exec/pipe"
	"hivelite/internal/kernel"
	"hivelite/internal/plan"
	"hivelite/internal/serde"
	"hivelite/internal/types"
	"hivelite/internal/vector"
	"hivelite/internal/warehouse"
)

var errSampled = errors.New("the file's sample is complete")

// reader reads pieces, for one goroutine.
type reader struct {
	*Scan
	layout  *layout
	decoder serde.Reader
	casts   []kernel.Func

	file *plan.FileRange
	open File

	// made has the columns that are not the decoder's own. A constant one is filled again only when
	// the file or the number of rows changes.
	made  *vector.Batch
	stale bool
	row   int64 // how many of the piece have been read
	out   vector.Batch
	sieve sieve
}

func (s *Scan) newReader() *reader {
	return &reader{Scan: s, made: vector.NewBatch(plan.Types(s.Node.Out)), sieve: s.newSieve()}
}

func (r *reader) close() {
	if r.open != nil {
		r.open.Close()
	}
	r.file, r.open = nil, nil
}

func (r *reader) produce(number int, push pipe.Push) error {
	p := &r.pieces[number]
	if err := r.prepare(p); err != nil {
		return cannotRead(p, err)
	}
	var stopped error
	r.row = 0
	wanted := r.Node.RowsPerFile
	emit := func(batch *vector.Batch) error {
		if wanted != plan.NoLimit {
			batch = batch.Slice(0, int(min(wanted, int64(batch.Len))))
			wanted -= int64(batch.Len)
		}
		r.Progress.Rows.Add(int64(batch.Len))
		if stopped = r.assemble(p, batch); stopped == nil {
			stopped = push(r.sieve.sift(&r.out))
		}
		if stopped == nil && wanted == 0 {
			return errSampled
		}
		return stopped
	}
	err := r.decoder.Read(serde.File{Name: string(p.file.Location), Size: p.file.Size, Data: r.open}, p.start, p.end, emit)
	r.count(p)
	if stopped != nil || err == nil || errors.Is(err, errSampled) {
		return stopped
	}
	return cannotRead(p, err)
}

func cannotRead(p *piece, err error) error {
	return diag.From(fmt.Errorf("cannot read %s: %w", p.file.Location, err), diag.Execution)
}

func (r *reader) count(p *piece) {
	r.Progress.Bytes.Add(p.end - p.start)
	if p.start == 0 {
		r.Progress.Files.Add(1)
	}
	if p.opensPart && len(r.Node.Table.PartitionKeys) > 0 {
		r.Progress.Partitions.Add(1)
	}
}

func (r *reader) prepare(p *piece) error {
	if r.layout != p.layout {
		decoder, err := p.layout.format.NewReader(p.layout.request)
		if err != nil {
			return err
		}
		r.layout, r.decoder, r.casts = p.layout, decoder, make([]kernel.Func, len(p.layout.casts))
		for c, cast := range p.layout.casts {
			if cast != nil {
				r.casts[c] = cast.New()
			}
		}
	}
	if r.file != p.file {
		r.close()
		open, err := r.Files.Open(p.file.Location)
		if err != nil {
			return err
		}
		r.file, r.open, r.stale = p.file, open, true
	}
	return nil
}

// assemble makes r.out the scan's columns for the rows that the decoder gave.
func (r *reader) assemble(p *piece, batch *vector.Batch) error {
	refill := r.stale || r.out.Len != batch.Len
	r.stale, r.out.Len, r.out.Columns = false, batch.Len, append(r.out.Columns[:0], r.made.Columns...)
	for c, source := range r.Node.Sources {
		switch from, made := r.layout.from[c], r.made.Columns[c]; {
		case r.casts[c] != nil:
			if err := r.layout.casts[c].Call(r.casts[c], batch.Columns[from:from+1], batch.Len, made); err != nil {
				return err
			}
		case from != absent:
			r.out.Columns[c] = batch.Columns[from]
		case source.Kind == plan.PiecePlace:
			made.Reset(batch.Len)
			vector.Fill(made.Ints, p.file.Place+p.start)
		case source.Kind == plan.RowInPiece:
			made.Reset(batch.Len)
			for i := range made.Ints {
				made.Ints[i] = r.row + int64(i)
			}
		case !refill:
		case source.Kind == plan.PartitionKey:
			made.Repeat(r.Node.Keys.Columns[source.Index], p.part, batch.Len)
		case source.Kind == plan.FileName:
			made.Repeat(vector.OfTexts(types.String, warehouse.URI(p.file.Location)), 0, batch.Len)
		case source.Kind == plan.DataColumn:
			made.ResetNull(batch.Len)
		default:
			return diag.Errorf(diag.Internal, "a scan cannot make column %s", r.Node.Out[c].Name)
		}
	}
	r.row += int64(batch.Len)
	return nil
}

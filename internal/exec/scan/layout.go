package scan

import (
	"fmt"
	"maps"
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/function/cast"
	"hivelite/internal/kernel"
	"hivelite/internal/plan"
	"hivelite/internal/serde"
)

// layout is how the scan's columns are got from the files of partitions that are stored alike.
type layout struct {
	storage *catalog.Storage
	format  serde.Format
	request serde.Scan
	// For each column of the scan: where it is in the reader's batches, or absent; and its cast, or nil.
	from  []int
	casts []*kernel.Scalar
}

const absent = -1

type layouts struct {
	scan       *Scan
	predicates []plan.Predicate
	made       []*layout
}

func (l *layouts) of(storage *catalog.Storage) (*layout, error) {
	for _, made := range slices.Backward(l.made) {
		if storedAlike(made.storage, storage) {
			return made, nil
		}
	}
	made, err := l.newLayout(storage)
	l.made = append(l.made, made)
	return made, err
}

func storedAlike(a, b *catalog.Storage) bool {
	sameColumn := func(x, y catalog.Column) bool { return x.Name == y.Name && x.Type.Equal(y.Type) }
	return a == b || a.Format.SerDe == b.Format.SerDe && a.Format.InputFormat == b.Format.InputFormat &&
		maps.Equal(a.Format.Properties, b.Format.Properties) && slices.EqualFunc(a.Columns, b.Columns, sameColumn)
}

func (l *layouts) newLayout(storage *catalog.Storage) (*layout, error) {
	node := l.scan.Node
	format, err := l.scan.Files.Format(node.Table, storage)
	if err != nil {
		return nil, err
	}
	made := &layout{
		storage: storage, format: format,
		request: serde.Scan{BatchRows: l.scan.Env.BatchRows, Thresholds: l.scan.Env.Thresholds, Report: l.scan.Files.Report},
		from:    slices.Repeat([]int{absent}, len(node.Out)), casts: make([]*kernel.Scalar, len(node.Out)),
	}
	if made.request.Report == nil {
		made.request.Report = func(serde.Flaw) {}
	}
	for c, source := range node.Sources {
		if source.Kind != plan.DataColumn || source.Index >= len(storage.Columns) {
			continue
		}
		if made.from[c] = slices.Index(made.request.Columns, source.Index); made.from[c] == absent {
			made.from[c], made.request.Columns = len(made.request.Columns), append(made.request.Columns, source.Index)
		}
		if stored := storage.Columns[source.Index]; !stored.Type.Equal(node.Out[c].Type) {
			bound, err := cast.Bind(stored.Type, node.Out[c].Type, l.scan.Functions)
			if err != nil {
				return nil, fmt.Errorf("column %s of the partition at %s: %w", stored.Name, storage.Location, err)
			}
			made.casts[c] = &bound
		}
	}
	// The reader's extra columns follow the table's, in this order.
	made.request.Offsets = made.place(node, plan.FileOffset, len(made.request.Columns))
	if made.request.Offsets {
		made.request.Lines = made.place(node, plan.Line, len(made.request.Columns)+1)
	} else {
		made.request.Lines = made.place(node, plan.Line, len(made.request.Columns))
	}
	made.request.Numbered = slices.Contains(node.Sources, plan.Source{Kind: plan.RowInPiece})
	// Skipping rows would change which ones a sample takes, and the numbers of the others.
	counts := node.RowsPerFile != plan.NoLimit || made.request.Numbered
	for _, p := range l.predicates {
		if p.Column < len(storage.Columns) && !counts &&
			storage.Columns[p.Column].Type.Equal(node.Table.Storage.Columns[p.Column].Type) {
			made.request.Predicates = append(made.request.Predicates, p)
		}
	}
	return made, nil
}

// place notes that the columns of one kind come from a position in the reader's batches, and reports whether there are any.
func (l *layout) place(node *plan.Scan, kind plan.SourceKind, position int) (used bool) {
	for c, source := range node.Sources {
		if source.Kind == kind {
			l.from[c], used = position, true
		}
	}
	return used
}

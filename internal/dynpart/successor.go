package dynpart

import (
	"hivelite/internal/catalog"
	"hivelite/internal/warehouse"
)

// Successor is a file that takes the place of another.
type Successor struct {
	// Location is without the writer's extension.
	Location catalog.Location
	// Bucketing, unless it is 0, vouches that the rows are those of Bucket, in order.
	Bucket    int
	Bucketing warehouse.Bucketing
	// KeepEmpty asks for the file even if it gets no rows.
	KeepEmpty bool
}

// NewSuccessor returns a sink that writes all columns of its rows to one such file.
func NewSuccessor(file Successor, options Options) *Sink {
	locate := func([]string) (Destination, error) { return Destination{Folder: warehouse.Parent(file.Location)}, nil }
	return newSink(&fileSet{
		change: options.Change, writer: options.Writer, locate: locate, successor: &file, keepsEmpty: file.KeepEmpty, limits: noLimits(),
	}, options)
}

// stage starts the file of one bucket of a partition.
func (s *fileSet) stage(p *partition, bucket int) (*warehouse.StagedFile, error) {
	if file := s.successor; file != nil {
		return s.change.CreateSuccessor(file.Location+catalog.Location(s.writer.Extension()), file.Bucket, file.Bucketing)
	}
	return s.change.Create(p.destination.Folder,
		warehouse.DataFile{Number: bucket, Extension: s.writer.Extension(), Bucketing: p.destination.Bucketing})
}

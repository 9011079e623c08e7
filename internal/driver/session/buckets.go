package session

import (
	"fmt"
	"hash/fnv"
	"io"
	"slices"
	"time"

	"hivelite/internal/catalog"
	"hivelite/internal/conf"
	"hivelite/internal/serde/formats"
	"hivelite/internal/types"
	"hivelite/internal/warehouse"
)

// Files returns the data files of a table, or with a partition's storage of that partition, and what is known
// of their buckets.
func (s *Session) Files(table *catalog.Table, storage *catalog.Storage) ([]catalog.File, error) {
	if storage.Buckets.Count <= 0 {
		return s.Warehouse.Files(storage.Location, 0)
	}
	fidelity := formats.FidelityOf(storage.Format, s.Schema(table, storage))
	files, err := s.Warehouse.Files(storage.Location, bucketingOf(table, storage, fidelity))
	unsorted := slices.ContainsFunc(storage.Buckets.SortedBy, func(key catalog.SortColumn) bool {
		_, t := columnOf(storage, key.Name)
		return !fidelity.Keeps(t)
	})
	for i := range files {
		files[i].Unsorted = unsorted
	}
	return files, err
}

// Bucketing returns what can be vouched for of the files that are now written to a table or a partition.
func (s *Session) Bucketing(table *catalog.Table, storage *catalog.Storage) warehouse.Bucketing {
	if storage.Buckets.Count <= 0 {
		return 0
	}
	fidelity := formats.FidelityOf(storage.Format, s.Schema(table, storage))
	if s.Settings.Bool(conf.LossyText) && !fidelity.SelfDescribing() { // one value can shift the others, or start a row
		return 0
	}
	return bucketingOf(table, storage, fidelity)
}

func columnOf(storage *catalog.Storage, name string) (position int, t types.Type) {
	if position = slices.IndexFunc(storage.Columns, func(c catalog.Column) bool { return c.Name == name }); position >= 0 {
		t = storage.Columns[position].Type
	}
	return position, t
}

// bucketingOf digests all that decides in which bucket a row belongs once it is read back, and where in it.
// Digests are stored: a term that is added takes the trust from the files that were written without it, so each
// is added only where it matters.
func bucketingOf(table *catalog.Table, storage *catalog.Storage, fidelity formats.Fidelity) warehouse.Bucketing {
	buckets, murmur, digest := storage.Buckets, table.BucketingVersion() == 2, fnv.New64a()
	fmt.Fprintf(digest, "%d %t %q %q", buckets.Count, murmur, storage.Format.SerDe, storage.Format.Properties)
	add := func(role, name string) types.Type {
		position, t := columnOf(storage, name)
		if position >= 0 {
			fmt.Fprintf(digest, " %s %q %d %s", role, name, position, t)
		}
		return t
	}
	for _, name := range buckets.Columns {
		switch t := add("by", name); {
		case !fidelity.Keeps(t):
			return 0
		case t.Kind == types.KindTimestamp && !murmur: // Hive 2 hashes the instant
			describeZone(digest, time.Local)
		}
	}
	for _, column := range buckets.SortedBy {
		add(fmt.Sprint("descending=", column.Descending), column.Name)
	}
	if properties := fidelity.ReadingProperties(); len(properties) > 0 || !fidelity.SelfDescribing() {
		fmt.Fprintf(digest, " read with %q", properties)
	}
	return warehouse.Bucketing(digest.Sum64() | 1)
}

// describeZone writes a zone's offsets and when each starts. Its name is unknown, and its rules can be revised.
func describeZone(w io.Writer, zone *time.Location) {
	const firstYear, lastYear = 1900, 2100 // Java knows no earlier change, and later ones repeat
	last := 1 << 30
	for at := time.Date(firstYear, 1, 1, 0, 0, 0, 0, time.UTC).In(zone); at.Year() <= lastYear; {
		if _, offset := at.Zone(); offset != last {
			fmt.Fprint(w, " zone ", at.Unix(), offset)
			last = offset
		}
		switch _, end := at.ZoneBounds(); {
		case end.IsZero():
			return
		case end.After(at):
			at = end
		default: // a zone's last rule is applied to years of 365 days
			at = at.Add(24 * time.Hour)
		}
	}
}

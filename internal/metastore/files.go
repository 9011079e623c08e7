package metastore

// FileRecord is what is known of a file that hivelite wrote. It holds only while the file keeps
// this size and time.
type FileRecord struct {
	Path     string
	Size     int64
	Modified int64 // nanoseconds since 1970
	// Bucket is the bucket whose rows the file holds, under the rules that Bucketing is a digest of.
	// Bucketing is 0 for a file that is not bucketed.
	Bucket    int
	Bucketing int64
}

const atOrBelow = " FROM files WHERE path = ? OR path > ? AND path < ?"

// FileRecords returns, by path, the records of the file at path or of all files below it.
func (s *Store) FileRecords(path string) (map[string]FileRecord, error) {
	records := map[string]FileRecord{}
	var r FileRecord
	low, high := below(path)
	err := s.each("SELECT path, size, modified, bucket, bucketing"+atOrBelow, []any{path, low, high},
		[]any{&r.Path, &r.Size, &r.Modified, &r.Bucket, &r.Bucketing}, func() error {
			records[r.Path] = r
			return nil
		})
	return records, err
}

// PutFileRecord adds or replaces a record.
func (tx Tx) PutFileRecord(r FileRecord) error {
	return tx.exec("REPLACE INTO files VALUES (?, ?, ?, ?, ?)", r.Path, r.Size, r.Modified, r.Bucket, r.Bucketing)
}

// DropFileRecords forgets the file at path, or all files below it.
func (tx Tx) DropFileRecords(path string) error {
	low, high := below(path)
	return tx.exec("DELETE"+atOrBelow, path, low, high)
}

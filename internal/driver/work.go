package driver

import "hivelite/internal/diag"

// Work returns a line on what the statement wrote and one on what it read, where it did either.
func (r Report) Work() []string {
	partitions := func(preposition string, n int64) string {
		if n == 0 {
			return ""
		}
		return preposition + diag.Count(n, "partition")
	}
	var lines []string
	if r.RowsWritten > 0 || r.FilesWritten > 0 {
		lines = append(lines, "Wrote "+diag.Count(r.RowsWritten, "row")+" to "+diag.Count(r.FilesWritten, "file")+partitions(" in ", r.PartitionsWritten))
	}
	if r.BytesRead > 0 || r.PartitionsRead > 0 {
		lines = append(lines, "Read "+diag.Count(r.BytesRead, "byte")+partitions(" from ", r.PartitionsRead))
	}
	return lines
}

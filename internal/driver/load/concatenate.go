package load

import (
	"hivelite/internal/catalog"
	"hivelite/internal/driver/query"
	"hivelite/internal/driver/schema"
	"hivelite/internal/driver/session"
	"hivelite/internal/hiveql"
)

// Concatenate rewrites each folder that a PARTITION clause matches as one file, or one for each bucket.
func Concatenate(s *session.Statement, table *catalog.Table, spec hiveql.PartitionSpec) error {
	if table.Kind != catalog.Managed {
		return session.Refuse(0, "Concatenate/Merge can only be performed on managed tables")
	}
	folders, err := s.Folders(table, spec)
	if err != nil {
		return err
	}
	for _, folder := range folders {
		files, err := query.FilesOf(s, table, folder)
		if err != nil {
			return err
		}
		if isCompact(files) {
			continue
		}
		rows, err := files.Rewrite(s)
		if err != nil {
			return err
		}
		for _, file := range files.List {
			s.Change.Clear(file.Location)
		}
		folder.Properties = schema.WithRows(schema.Touched(folder.Properties, s.Now), rows)
		s.PutFolders(table, folder)
	}
	return nil
}

// isCompact reports whether rewriting would leave the files as they are.
func isCompact(files query.Files) bool {
	if files.Folder.Storage.Buckets.Count == 0 {
		return len(files.List) <= 1
	}
	seen := map[int]bool{catalog.NoBucket: true}
	for _, file := range files.List {
		if seen[file.Bucket] {
			return false
		}
		seen[file.Bucket] = true
	}
	return true
}

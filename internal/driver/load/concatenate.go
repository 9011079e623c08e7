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
	neighbours, err := query.NeighboursOf(s, table)
	if err != nil {
		return err
	}
	done := map[string]bool{}
	for _, folder := range folders {
		identity, err := s.Warehouse.Identity(folder.Storage.Location)
		if err != nil {
			return err
		}
		files, all, err := ownFiles(s, neighbours, table, folder)
		if err != nil {
			return err
		}
		if done[identity] || isCompact(files) {
			continue
		}
		done[identity] = true
		rows, err := files.Rewrite(s)
		if err != nil {
			return err
		}
		for _, file := range files.List {
			s.Change.Clear(file.Location)
		}
		if !all {
			rows = schema.UnknownRows
		}
		folder.Properties = schema.WithRows(schema.Touched(folder.Properties, s.Now), rows)
		s.PutFolders(table, folder)
	}
	return nil
}

// ownFiles returns a folder's files without those of the tables and partitions inside it, and whether that is all of them.
func ownFiles(s *session.Statement, neighbours query.Neighbours, table *catalog.Table, folder session.Folder) (files query.Files, all bool, err error) {
	files, err = query.FilesOf(s, table, folder)
	found := files.List
	files.List = nil
	for i := 0; i < len(found) && err == nil; i++ {
		var inner string
		if inner, err = neighbours.Inner(folder.Storage.Location, found[i].Location); inner == "" {
			files.List = append(files.List, found[i])
		}
	}
	return files, len(files.List) == len(found), err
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

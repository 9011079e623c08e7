package check

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/driver/query"
	"hivelite/internal/driver/schema"
	"hivelite/internal/driver/session"
	"hivelite/internal/hiveql"
	"hivelite/internal/serde"
	"hivelite/internal/warehouse"
)

// files reads each file of a folder.
func (c checker) files(folder session.Folder) error {
	name := session.FolderName(c.table, folder.Values)
	files, err := query.FilesOf(c.s, c.table, folder)
	var format serde.Format
	if err == nil {
		format, err = c.s.Format(c.table, &folder.Storage)
	}
	if err != nil {
		c.add("", "%s cannot be read: %v", name, err)
		return nil
	}
	var misplaced int64
	for _, file := range files.List {
		rows, err := c.read(format, query.Files{Table: c.table, Folder: folder, List: []catalog.File{file}})
		if stopped := context.Cause(c.s.Ctx); stopped != nil {
			return stopped
		}
		if misplaced += rows; err != nil {
			hidden := warehouse.Join(warehouse.Parent(file.Location), "_unreadable_"+warehouse.Base(file.Location))
			c.add(dfsCommand("-mv", file.Location, hidden), "%s of %s cannot be read: %v", file.Location, name, err)
		}
	}
	if misplaced > 0 {
		c.add(c.rewrite(folder), "%s has %d row(s) in the file of another bucket", name, misplaced)
	}
	return nil
}

// read decodes every column of one file, and counts its rows that belong in another bucket.
func (c checker) read(format serde.Format, files query.Files) (misplaced int64, err error) {
	file, storage := files.List[0], &files.Folder.Storage
	if file.Size == 0 {
		return 0, nil
	}
	if err := c.s.WithFile(file, format.Check); err != nil {
		return 0, err
	}
	stray := "false"
	if bucket, ok := namedBucket(file); ok && storage.Buckets.Count > 0 {
		hash := "hash"
		if c.table.BucketingVersion() == 2 {
			hash = "murmur_hash"
		}
		stray = fmt.Sprintf("(%s(%s) & 2147483647) %% %d != %d", hash, quoted(storage.Buckets.Columns, "%s"), storage.Buckets.Count, bucket)
	}
	counts, err := files.Select(c.s, "count(if("+stray+", 1, NULL)), "+quoted(schema.Names(storage.Columns), "count(%s)"))
	if err != nil {
		return 0, err
	}
	return counts.Columns[0].Ints[0], nil
}

// namedBucket returns the bucket that Hive takes a file to hold: 3 for 000003_0.
func namedBucket(file catalog.File) (int, bool) {
	number, _, ok := strings.Cut(warehouse.Base(file.Location), "_")
	bucket, err := strconv.Atoi(number)
	return bucket, ok && err == nil
}

// quoted lists names, each put into a format.
func quoted(names []string, format string) string {
	items := make([]string, len(names))
	for i, name := range names {
		items[i] = fmt.Sprintf(format, hiveql.QuoteName(name))
	}
	return strings.Join(items, ", ")
}

// rewrite returns the statement that sorts a folder's rows into their buckets.
func (c checker) rewrite(folder session.Folder) string {
	if c.table.Kind == catalog.Managed {
		return "ALTER TABLE " + c.name() + c.clause(folder.Values) + " CONCATENATE"
	}
	statement := "INSERT OVERWRITE TABLE " + c.name() + c.clause(folder.Values) +
		" SELECT " + quoted(schema.Names(c.table.Storage.Columns), "%s") + " FROM " + c.name()
	if len(folder.Values) > 0 {
		statement += " WHERE " + c.equations(folder.Values, " AND ")
	}
	return statement
}

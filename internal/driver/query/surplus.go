package query

import (
	"errors"
	"fmt"
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/conf"
	"hivelite/internal/diag"
	"hivelite/internal/driver/schema"
	"hivelite/internal/driver/session"
	"hivelite/internal/plan"
	"hivelite/internal/serde"
	"hivelite/internal/serde/formats"
	"hivelite/internal/types"
	"hivelite/internal/warehouse"
)

// checkNoSurplus refuses to rewrite files that hold values which the table has no column for. Reading
// passes over such values without a word, as in Hive, so writing the rows back would lose them.
func checkNoSurplus(s *session.Statement, target *plan.TableTarget) error {
	if target == nil || len(target.Replaces) == 0 || s.Settings.Bool(conf.LossyText) {
		return nil
	}
	replaced, holding := map[catalog.Location]bool{}, map[catalog.Location]bool{}
	for _, file := range target.Replaces {
		replaced[file] = true
		for folder := warehouse.Parent(file); !holding[folder]; folder = warehouse.Parent(folder) {
			holding[folder] = true
		}
	}
	folders, err := s.Folders(target.Table, nil)
	if err != nil {
		return err
	}
	for _, folder := range folders {
		if !holding[folder.Storage.Location] {
			continue
		}
		files, err := FilesOf(s, target.Table, folder)
		if err != nil {
			return err
		}
		files.List = slices.DeleteFunc(files.List, func(file catalog.File) bool { return !replaced[file.Location] })
		if err := files.checkDeclared(s); err != nil {
			return err
		}
	}
	return nil
}

// checkDeclared refuses the files if one holds a value that has no column.
func (f Files) checkDeclared(s *session.Statement) error {
	if mayHaveSurplus(f.Table, &f.Folder.Storage) {
		f.Folder.Storage.Columns = append(slices.Clip(f.Folder.Storage.Columns), catalog.Column{Name: "one more", Type: types.String})
		found, err := f.selectQuietly(s, "min(if(`one more` <> '', input__file__name, NULL))")
		if err != nil || found.Columns[0].IsNull(0) {
			return err
		}
		return wouldLose(found.Columns[0].Text(0), "the fields after the last column of "+f.Table.Name)
	}
	declared := formats.SchemaOf(&f.Folder.Storage, f.Table.Properties, s.Env().Call.Zone)
	for _, file := range f.List {
		if file.Size == 0 {
			continue
		}
		data, err := s.Warehouse.Open(file.Location)
		if err != nil {
			return err
		}
		name, err := formats.Undeclared(f.Folder.Storage.Format, declared, serde.File{Name: string(file.Location), Size: file.Size, Data: data})
		if err := errors.Join(err, data.Close()); err != nil {
			return fmt.Errorf("%s: %w", file.Location, err)
		}
		if name != "" {
			return wouldLose(string(file.Location), fmt.Sprintf("%s, which %s does not declare", name, f.Table.Name))
		}
	}
	return nil
}

func wouldLose(file, what string) error {
	return diag.Errorf(diag.Execution, "rewriting %s would lose %s", file, what).
		WithHint("declare the values with ALTER TABLE ... ADD COLUMNS, or set %s=true to drop them", conf.LossyText)
}

func mayHaveSurplus(table *catalog.Table, storage *catalog.Storage) bool {
	delimited := []string{formats.LazySimpleSerDe, formats.OpenCSVSerDe, formats.MultiDelimitSerDe, formats.ContribMultiDelimit}
	return slices.Contains(delimited, storage.Format.SerDe) &&
		!schema.IsTrue(schema.Merged(storage.Format.Properties, table.Properties), "serialization.last.column.takes.rest")
}

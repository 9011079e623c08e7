package query

import (
	"slices"

	"hivelite/internal/catalog"
	"hivelite/internal/conf"
	"hivelite/internal/diag"
	"hivelite/internal/driver/schema"
	"hivelite/internal/driver/session"
	"hivelite/internal/plan"
	"hivelite/internal/serde/formats"
	"hivelite/internal/types"
	"hivelite/internal/warehouse"
)

// checkNoSurplus refuses to rewrite delimited text whose lines have a value after the last column. Reading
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
		if !holding[folder.Storage.Location] || !mayHaveSurplus(target.Table, &folder.Storage) {
			continue
		}
		files, err := FilesOf(s, target.Table, folder)
		if err != nil {
			return err
		}
		files.List = slices.DeleteFunc(files.List, func(file catalog.File) bool { return !replaced[file.Location] })
		files.Folder.Storage.Columns = append(slices.Clip(folder.Storage.Columns), catalog.Column{Name: "one more", Type: types.String})
		found, err := files.selectQuietly(s, "min(if(`one more` <> '', input__file__name, NULL))")
		if err != nil {
			return err
		}
		if file := found.Columns[0]; !file.IsNull(0) {
			return diag.Errorf(diag.Execution, "rewriting %s would lose the fields after the last column of %s", file.Text(0), target.Table.Name).
				WithHint("declare them with ALTER TABLE ... ADD COLUMNS, or set %s=true to drop them", conf.LossyText)
		}
	}
	return nil
}

func mayHaveSurplus(table *catalog.Table, storage *catalog.Storage) bool {
	delimited := []string{formats.LazySimpleSerDe, formats.OpenCSVSerDe, formats.MultiDelimitSerDe, formats.ContribMultiDelimit}
	return slices.Contains(delimited, storage.Format.SerDe) &&
		!schema.IsTrue(schema.Merged(storage.Format.Properties, table.Properties), "serialization.last.column.takes.rest")
}

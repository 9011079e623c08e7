package warehouse

import (
	"path"
	"strings"

	"hivelite/internal/diag"
)

// transactional reports whether a folder is named as Hive's ACID tables name theirs: base_7, delta_7_9.
func transactional(name string) bool {
	for _, prefix := range []string{"base_", "delta_", "delete_delta_"} {
		if ids, ok := strings.CutPrefix(name, prefix); ok && len(ids) >= len("0000001") && strings.Trim(ids, "0123456789_v-") == "" {
			return true
		}
	}
	return false
}

func refuseTransactional(folder, verb string) error {
	return diag.Errorf(diag.Unsupported, "%s was written by Hive's transactions (ACID), whose folders hivelite does not %s", folder, verb).
		WithHint("in Hive, copy the rows to a table that is not transactional")
}

// checkPlain refuses a host folder that has ACID folders in it or below. Hive would pass over a plain file
// among them, or take it for older than all their rows.
func (w *Warehouse) checkPlain(dir string) error {
	entries, err := w.fs.ReadDir(dir)
	if missing(err) {
		return nil
	}
	for i := 0; i < len(entries) && err == nil; i++ {
		switch entry := entries[i]; {
		case entry.Type().IsRegular() || Hidden(entry.Name()):
		case transactional(entry.Name()):
			err = refuseTransactional(path.Join(dir, entry.Name()), "write beside")
		case entry.IsDir():
			err = w.checkPlain(path.Join(dir, entry.Name()))
		}
	}
	return err
}

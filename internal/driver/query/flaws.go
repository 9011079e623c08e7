package query

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"hivelite/internal/catalog"
	"hivelite/internal/conf"
	"hivelite/internal/diag"
	"hivelite/internal/driver/session"
	"hivelite/internal/serde"
	"hivelite/internal/serde/lines"
)

// flaws gathers what readers report into one entry for each kind, which keeps the first place. Which
// place that is does not depend on the order of the reports.
type flaws struct {
	mu    sync.Mutex
	kinds []serde.Flaw
}

func byPlace(a, b serde.Flaw) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Offset, b.Offset), cmp.Compare(a.What, b.What))
}

func (f *flaws) add(flaw serde.Flaw) {
	f.mu.Lock()
	defer f.mu.Unlock()
	i := slices.IndexFunc(f.kinds, func(known serde.Flaw) bool { return known.What == flaw.What })
	if i < 0 {
		f.kinds = append(f.kinds, flaw)
		return
	}
	total := f.kinds[i].Count + flaw.Count
	if byPlace(flaw, f.kinds[i]) < 0 {
		f.kinds[i] = flaw
	}
	f.kinds[i].Count = total
}

// report warns of each kind of flaw. It returns one as an error if reads are strict.
func (f *flaws) report(s *session.Statement) error {
	slices.SortFunc(f.kinds, byPlace)
	// A file in another encoding has every other flaw because of it.
	if i := slices.IndexFunc(f.kinds, func(flaw serde.Flaw) bool { return strings.HasPrefix(flaw.What, "files ") }); i >= 0 {
		f.kinds = f.kinds[i : i+1]
	}
	for _, flaw := range f.kinds {
		message := wording(s, flaw)
		if s.Settings.Bool(conf.StrictReads) {
			return diag.Errorf(diag.Execution, "%s (%s is set)", message, conf.StrictReads).WithHint("%s", flaw.Hint)
		}
		s.Warnf(flaw.Hint, "%s", message)
	}
	return nil
}

func wording(s *session.Statement, flaw serde.Flaw) string {
	message := fmt.Sprintf("%d %s, first in %s", flaw.Count, flaw.What, placeOf(s, flaw))
	if flaw.Count == 1 { // What is worded for several
		message = fmt.Sprintf("%s (1, in %s)", flaw.What, placeOf(s, flaw))
	}
	if flaw.Cause != "" {
		message += ": " + flaw.Cause
	}
	return message
}

// placeOf names a flaw's file, and its line if it has one that can still be found.
func placeOf(s *session.Statement, flaw serde.Flaw) string {
	entry, err := s.Warehouse.Stat(catalog.Location(flaw.File))
	if err != nil || flaw.Offset < 0 {
		return flaw.File
	}
	var line int64
	err = s.WithFile(catalog.File{Location: entry.Location, Size: entry.Size()}, func(file serde.File) (err error) {
		line, err = lines.LineAt(file, flaw.Offset)
		return err
	})
	if err != nil {
		return flaw.File
	}
	return fmt.Sprintf("%s line %d", flaw.File, line)
}

// count spells a number of things.
func count(n int64, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

package writes

import (
	"hash/crc32"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

type digest struct {
	size int
	sum  uint32
}

// listing is what is on the disk, under the model's names.
type listing struct {
	folders map[string]bool
	// files has the files of each folder.
	files map[string]map[string]digest
}

var scratchFolder = regexp.MustCompile(`^` + scratch + `/\.hivelite-staging-\w+(?:(/\w+)-\d+)?`)

// modelPath takes out of a path what differs from run to run.
func modelPath(name string) string {
	if within(name, scratch) {
		name = scratchFolder.ReplaceAllString(name, scratch+"$1")
	}
	if before, _, found := strings.Cut(name, aside); found {
		return before + aside
	}
	return name
}

func (w *world) list() listing {
	l := listing{map[string]bool{}, map[string]map[string]digest{}}
	for _, top := range []string{homeFiles, "host", "mount", "in"} {
		must(filepath.WalkDir(w.root+"/"+top, func(hostPath string, entry fs.DirEntry, err error) error {
			name := hostPath[len(w.root)+1:]
			switch {
			case name == homeFiles && os.IsNotExist(err):
				return nil
			case err != nil:
				return err
			case entry.IsDir():
				l.folders[modelPath(name)] = true
				return nil
			}
			content, err := os.ReadFile(hostPath)
			folder := modelPath(path.Dir(name))
			if l.files[folder] == nil {
				l.files[folder] = map[string]digest{}
			}
			file := entry.Name()
			if path.Base(folder) == aside { // it stands for several folders, in which names repeat
				file = name
			}
			l.files[folder][file] = digest{len(content), crc32.ChecksumIEEE(content)}
			return err
		}))
	}
	return l
}

// take reports whether a folder has a file, and strikes it off. One that was set aside may have any name.
func (l listing) take(folder, name string, want digest) bool {
	for found, got := range l.files[folder] {
		if got == want && (found == name || path.Base(folder) == aside) {
			delete(l.files[folder], found)
			return true
		}
	}
	return false
}

// compareFiles checks that each file is either one that the model has, unchanged, or one that it expects.
func (w *world) compareFiles() {
	l := w.list()
	for _, b := range w.bundles {
		for name, want := range b.files {
			if !l.take(b.folder, name, want) {
				w.filesDiffer("a file is gone or changed", b.folder+"/"+name+when(b.foreign, ", which is foreign"))
			}
		}
	}
	for _, b := range w.bundles {
		if b.files != nil {
			continue
		}
		b.files = map[string]digest{}
		maps.Copy(b.files, l.files[b.folder])
		delete(l.files, b.folder)
		if len(b.files) == 0 && slices.ContainsFunc(b.runs, func(r run) bool { return len(r.rows) > 0 }) {
			w.filesDiffer("no file is written", b.folder)
		}
		if b.maxFiles > 0 && len(b.files) > b.maxFiles {
			w.filesDiffer("too many files are written", b.folder)
		}
	}
	for folder, files := range l.files {
		for name := range files {
			// A subfolder is set aside whole, with any files of ours that are in it.
			if path.Base(folder) != aside {
				w.filesDiffer("a file is left over", folder+"/"+name)
			}
		}
	}
	w.compareFolders(l)
}

func (w *world) compareFolders(l listing) {
	// These are there or not, whatever the tables.
	given := func(folder string) bool {
		return within(warehouse, folder) || within(scratch, folder) || !strings.Contains(folder, "/") || path.Base(folder) == aside
	}
	for folder, needed := range w.folders {
		switch {
		case l.folders[folder]:
			w.folders[folder] = true
		case needed && !given(folder):
			w.filesDiffer("a folder is missing", folder)
		default:
			delete(w.folders, folder)
		}
	}
	for folder := range l.folders {
		if !w.folders[folder] && !given(folder) {
			w.filesDiffer("a folder is left over", folder)
		}
	}
	for _, staging := range []string{"home/staging", scratch} {
		if entries, _ := os.ReadDir(w.root + "/" + staging); len(entries) > 1 || len(entries) == 1 && !w.usedScratch {
			w.filesDiffer("staging is left over", staging)
		}
	}
}

func (w *world) filesDiffer(what, name string) {
	w.note("!find home/fs home/staging host mount in")
	differs(what, "%s", name)
}

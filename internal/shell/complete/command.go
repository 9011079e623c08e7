package complete

import (
	"cmp"
	"os"
	"path"
	"slices"
	"strings"
)

// command completes the last argument of a command.
func (c *Completer) command(command, text string) Result {
	start := strings.LastIndexAny(text, " \t\n!") + 1
	earlier, typed := strings.Fields(text[:start]), text[start:]
	first := len(earlier) == 1
	switch command {
	case "set", "reset":
		if key, value, ok := strings.Cut(typed, "="); ok && strings.HasSuffix(key, "output.format") {
			return matching(value, c.Formats)
		}
		return exactly(typed, c.Settings)
	case "help":
		return matching(typed, c.Topics, c.Catalog.FunctionNames(), c.Settings)
	case "add", "list", "delete":
		if first {
			return matching(typed, []string{"archive ", "file ", "jar "})
		}
		return hostPath(typed)
	case "dfs":
		if first {
			return exactly(typed, suffixed(c.Verbs, " "))
		}
		if takesHostPath(earlier[1:]) {
			return hostPath(typed)
		}
		return c.dfsPath(typed)
	case "source", "!":
		return hostPath(typed)
	default:
		return Result{}
	}
}

// takesHostPath reports whether a path of the host follows a dfs verb and its earlier arguments.
func takesHostPath(args []string) bool {
	hasPath := slices.ContainsFunc(args, func(arg string) bool { return !strings.HasPrefix(arg, "-") })
	switch args[0] {
	case "-put", "-copyFromLocal", "-moveFromLocal", "-appendToFile":
		return !hasPath
	case "-get", "-getmerge", "-copyToLocal":
		return hasPath
	default:
		return false
	}
}

func (c *Completer) dfsPath(typed string) Result {
	if onHost, ok := strings.CutPrefix(typed, "file://"); ok {
		return hostPath(onHost)
	}
	if typed == "" {
		return Result{Words: []string{"/"}}
	}
	dir, name := path.Split(typed)
	return exactly(name, c.Catalog.PathNames(cmp.Or(dir, ".")))
}

func hostPath(typed string) Result {
	dir, name := path.Split(typed)
	entries, _ := os.ReadDir(cmp.Or(dir, ".")) // a folder that cannot be read offers nothing
	var words []string
	for _, entry := range entries {
		word := entry.Name()
		if !strings.HasPrefix(word, name) || name == "" && word[0] == '.' {
			continue
		}
		if info, err := os.Stat(dir + word); err == nil && info.IsDir() {
			word += "/"
		}
		words = append(words, word)
	}
	return exactly(name, words)
}

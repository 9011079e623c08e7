package driver

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hivelite/internal/conf"
	"hivelite/internal/dfs"
	"hivelite/internal/diag"
	"hivelite/internal/driver/result"
	"hivelite/internal/driver/session"
	"hivelite/internal/driver/unset"
	"hivelite/internal/hiveql"
)

// command runs what is not SQL, where rest is the text after its first word.
func (c *Conn) command(ctx context.Context, word, rest string, out Output) error {
	switch word {
	case "set":
		return c.set(rest, out)
	case "reset":
		return c.reset(strings.Fields(rest))
	}
	args, err := dfs.Split(rest)
	if err != nil {
		return err
	}
	switch word {
	case "dfs":
		if err := checkEnded(rest); err != nil {
			return err
		}
		if err := unset.CheckDfs(args, c.session.Settings.Unresolved(rest)); err != nil {
			return err
		}
		return c.Dfs(ctx, args, out)
	case "add", "list", "delete":
		return c.resources(word, args, out)
	default:
		return diag.Errorf(diag.Unsupported, "%s is a command of the shell, and cannot come from a variable or a client", word)
	}
}

// checkEnded refuses the arguments of dfs if their later lines are a statement, whose words would be taken for paths.
func checkEnded(arguments string) error {
	for _, later, more := strings.Cut(arguments, "\n"); more; _, later, more = strings.Cut(later, "\n") {
		word, _ := hiveql.Command(later)
		if _, err := hiveql.Parse(later); err == nil || word != "" {
			return diag.Errorf(diag.Semantic, "the dfs command has no semicolon, and would take the next statement for its arguments").
				WithHint("end it with ;")
		}
	}
	return nil
}

// Dfs runs a command of Hadoop's file-system shell, such as {"-ls", "/"}.
func (c *Conn) Dfs(ctx context.Context, args []string, out Output) error {
	c.begin()
	return dfs.Run(ctx, c.session.Warehouse, args, dfs.Streams{In: c.stdin, Out: out.Text(), Err: result.NoticeWriter(out)})
}

func (c *Conn) set(text string, out Output) error {
	settings := c.session.Settings
	name, value, assigns := strings.Cut(text, "=")
	name, value = strings.TrimSpace(name), strings.TrimSpace(value)
	if key, isSetting := conf.SettingKey(name); isSetting {
		if warning, ok := conf.Misspelling(key); ok {
			out.Warn(warning)
		}
	}
	switch {
	case !assigns && (name == "" || name == "-v"):
		return result.Lines(out, settings.List(name == "-v")...)
	case !assigns:
		line, err := settings.Show(name)
		if err != nil {
			return err
		}
		return result.Lines(out, line)
	case name == "":
		return session.Refuse(0, "set needs a name before the =")
	}
	if err := settings.Assign(name, value); err != nil {
		return err
	}
	if key, isSetting := conf.SettingKey(name); isSetting {
		if warning, ok := settings.Oddity(key); ok {
			out.Warn(warning)
		}
	}
	if strings.Contains(value, "\n") {
		out.Warn(diag.Warning{Message: "the value of " + name + " has more than one line", Hint: "is a semicolon missing at the end of the first?"})
	}
	return nil
}

func (c *Conn) reset(words []string) error {
	var keys []string
	for _, word := range words {
		key, _ := conf.SettingKey(word)
		if err := c.session.Settings.CheckChangeable(key); err != nil {
			return err
		}
		if word != "-d" {
			keys = append(keys, key)
		}
	}
	if len(keys) == len(words) {
		c.session.Settings.Reset(keys...)
		return nil
	}
	if len(keys) == 0 {
		return session.Refuse(0, "reset -d needs the names of settings")
	}
	for _, key := range keys {
		c.session.Settings.ResetToDefault(key)
	}
	return nil
}

// resources runs ADD, LIST or DELETE, whose first argument is FILE, JAR or ARCHIVE.
func (c *Conn) resources(verb string, args []string, out Output) (err error) {
	if len(args) == 0 || !strings.HasPrefix(strings.ToLower(args[0]), "jar") { // jars are never opened
		if err := c.session.Settings.CheckFree(strings.ToUpper(verb) + " FILE"); err != nil {
			return err
		}
	}
	kinds, added := []string{"file", "jar", "archive"}, c.session.Resources
	if verb == "list" && len(args) == 0 {
		return result.Lines(out, slices.Concat(added["file"], added["jar"])...)
	}
	var kind string
	if len(args) > 0 {
		kind = strings.TrimSuffix(strings.ToLower(args[0]), "s")
	}
	if !slices.Contains(kinds, kind) || verb == "add" && len(args) == 1 {
		return session.Refuse(0, "Usage: %s FILE|JAR|ARCHIVE path ...", strings.ToUpper(verb))
	}
	paths := args[1:]
	for i := 0; i < len(paths) && kind == "file"; i++ {
		if paths[i], err = c.hostPath(paths[i]); err != nil {
			return err
		}
	}
	isNamed := func(path string) bool { return len(paths) == 0 || slices.Contains(paths, path) }
	switch verb {
	case "list":
		return result.Lines(out, slices.DeleteFunc(slices.Clone(added[kind]), func(path string) bool { return !isNamed(path) })...)
	case "delete":
		added[kind] = slices.DeleteFunc(added[kind], isNamed)
		return nil
	default:
		return c.add(kind, paths, out)
	}
}

func (c *Conn) hostPath(written string) (string, error) {
	location, err := c.session.Warehouse.ResolveLocal(written)
	if err != nil {
		return "", err
	}
	return c.session.Warehouse.HostPath(location)
}

func (c *Conn) add(kind string, paths []string, out Output) error {
	notice := "Added resources: [" + strings.Join(paths, ", ") + "]"
	switch kind {
	case "archive":
		return diag.Errorf(diag.Unsupported, "ADD ARCHIVE is not supported").WithHint("unpack it, and ADD FILE the folder")
	case "jar":
		notice += ". Jars are not loaded: the common SerDes and functions are built in"
	case "file":
		for _, path := range paths {
			if _, err := os.Stat(path); err != nil {
				return session.Refuse(0, "cannot add the file: %w", err)
			}
		}
	}
	added := c.session.Resources
	for _, path := range paths { // scripts know a file by its last name, so the later one wins
		sameName := func(other string) bool { return filepath.Base(other) == filepath.Base(path) }
		added[kind] = append(slices.DeleteFunc(added[kind], sameName), path)
	}
	out.Notice(notice)
	return nil
}

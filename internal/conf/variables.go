package conf

import (
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"hivelite/internal/diag"
)

// The namespaces of variables.
const (
	spaceConf   = "hiveconf"
	spaceMeta   = "metaconf"
	spaceVar    = "hivevar"
	spaceEnv    = "env"
	spaceSystem = "system"
)

// splitName returns the namespace of a variable, or "", and its name within that.
func splitName(name string) (space, key string) {
	switch space, key, found := strings.Cut(name, ":"); space {
	case spaceConf, spaceMeta, spaceVar, spaceEnv, spaceSystem:
		if found {
			return space, key
		}
	}
	return "", name
}

// SettingKey returns the setting that a name in `set` means, or false if it means a variable.
func SettingKey(name string) (string, bool) {
	space, key := splitName(name)
	return key, space == "" || space == spaceConf || space == spaceMeta
}

// Assign does `set name=value`, where name may have a namespace.
func (c *Conf) Assign(name, value string) error {
	if err := c.checkVisible(name); err != nil {
		return err
	}
	switch space, key := splitName(name); space {
	case spaceEnv:
		return diag.Errorf(diag.Semantic, "env:* variables can not be set").WithHint("use `set hivevar:%s=...`", key)
	case spaceSystem:
		c.system[key] = value
	case spaceVar:
		c.Define(key, value)
	default:
		return c.Set(key, value)
	}
	return nil
}

// lookup returns the value of ${name}. A name without a namespace is a hivevar.
func (c *Conf) lookup(name string) (value string, ok bool) {
	switch space, key := splitName(name); space {
	case spaceConf, spaceMeta:
		return c.Get(key)
	case spaceEnv:
		return os.LookupEnv(key)
	case spaceSystem:
		if value, ok = c.system[key]; !ok {
			value, ok = systemProperties()[key]
		}
	default:
		value, ok = c.vars[key]
	}
	return value, ok
}

// Show returns the line that `set name` prints. A name without a namespace is a setting or else a
// hivevar; only a name with one is an error when it is undefined.
func (c *Conf) Show(name string) (string, error) {
	if err := c.checkVisible(name); err != nil {
		return "", err
	}
	space, key := splitName(name)
	value, ok := c.Get(key)
	if space != "" || !ok {
		value, ok = c.lookup(name)
	}
	switch {
	case ok && (IsSecret(key) || value == withheld):
		return name + " is a hidden config", nil
	case ok:
		return name + "=" + value, nil
	case space == "":
		return name + " is undefined", nil
	default:
		return "", diag.Errorf(diag.Semantic, "%s is undefined", name)
	}
}

// List returns the lines that `set` prints, or with defaults those of `set -v`.
func (c *Conf) List(defaults bool) []string {
	settings := map[string]string{}
	if defaults {
		for _, key := range Keys() {
			settings[key] = Declared(key).Default
		}
	}
	maps.Copy(settings, c.Given())
	lines := slices.Concat(listed("", settings), listed(spaceVar+":", c.vars))
	if c.confined {
		return lines
	}
	environment := map[string]string{}
	for _, entry := range os.Environ() {
		name, value, _ := strings.Cut(entry, "=")
		environment[name] = value
	}
	system := systemProperties()
	maps.Copy(system, c.system)
	return slices.Concat(lines, listed(spaceEnv+":", environment), listed(spaceSystem+":", system))
}

func listed(prefix string, values map[string]string) []string {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if !IsSecret(name) && values[name] != withheld {
			lines = append(lines, prefix+name+"="+values[name])
		}
	}
	return lines
}

// IsSecret reports whether a name, or a text with names in it, suggests a value that is not for showing.
func IsSecret(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc([]string{"password", "passwd", "paswd", "pswd", "secret", "access.key", "account.key"},
		func(word string) bool { return strings.Contains(name, word) })
}

// systemProperties returns those of Java's properties that scripts use and that have a meaning here.
func systemProperties() map[string]string {
	properties := map[string]string{
		"file.separator": "/", "path.separator": ":", "file.encoding": "UTF-8",
		"java.io.tmpdir": os.TempDir(), "os.arch": runtime.GOARCH, "user.name": UserName(),
	}
	if dir, err := os.Getwd(); err == nil {
		properties["user.dir"] = dir
	}
	if dir, err := os.UserHomeDir(); err == nil {
		properties["user.home"] = dir
	}
	return properties
}

// Environment returns the settings that were given a value as NAME=value, named as Hive names them for a
// TRANSFORM script: my.key is my_key.
func (c *Conf) Environment() []string {
	var entries []string
	for _, line := range listed("", c.Given()) {
		key, value, _ := strings.Cut(line, "=")
		name := strings.Map(func(r rune) rune {
			if r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
				return r
			}
			return '_'
		}, key)
		entries = append(entries, name+"="+value[:min(len(value), maxEnvironmentBytes)])
	}
	return entries
}

// maxEnvironmentBytes is where a value is cut for a script, as Hive can. The kernel refuses to start a
// program with a variable a few times longer.
const maxEnvironmentBytes = 20 << 10

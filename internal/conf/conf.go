// Package conf holds a connection's settings and variables, and substitutes them into statements.
//
// Any key may be set, so that a script's cluster tuning does no harm. The keys that hivelite acts on
// are declared once, with a kind, a default and help.
package conf

import (
	"maps"
	"strconv"
	"strings"
	"time"

	"hivelite/internal/diag"
)

// Conf is the settings and variables of one connection. It may be read from several goroutines,
// while none changes it.
type Conf struct {
	initial  map[string]string // from hive-site.xml and the command line: what `reset` returns to
	changed  map[string]string // by `set`
	vars     map[string]string // hivevar:
	system   map[string]string // system:, where set
	built    []builtValue      // in the order of hive-site.xml
	confined bool
}

// New returns the defaults.
func New() *Conf {
	return &Conf{
		initial: map[string]string{}, changed: map[string]string{},
		vars: map[string]string{}, system: map[string]string{},
	}
}

// Clone returns a copy that changes apart from c.
func (c *Conf) Clone() *Conf {
	return &Conf{maps.Clone(c.initial), maps.Clone(c.changed), maps.Clone(c.vars), maps.Clone(c.system), c.built, c.confined}
}

// Init gives a setting the value that it starts with, and that Reset returns to.
func (c *Conf) Init(key, value string) error { return c.store(c.initial, key, value) }

// Set changes a setting. It refuses a value that a declared setting cannot take.
func (c *Conf) Set(key, value string) error {
	if err := c.CheckChangeable(key); err != nil {
		return err
	}
	return c.store(c.changed, key, value)
}

func (c *Conf) store(layer map[string]string, key, value string) error {
	if setting := Declared(key); setting != nil {
		if setting.Kind != Text {
			value = strings.TrimSpace(value)
		}
		if err := setting.check(key, value); err != nil {
			return err
		}
	}
	layer[currentName(key)] = value
	return nil
}

// Reset undoes Set for the given keys, or with none for all.
func (c *Conf) Reset(keys ...string) {
	if len(keys) == 0 {
		clear(c.changed)
	}
	for _, key := range keys {
		delete(c.changed, currentName(key))
	}
}

// ResetToDefault undoes both Set and Init for a key.
func (c *Conf) ResetToDefault(key string) {
	delete(c.changed, currentName(key))
	delete(c.initial, currentName(key))
}

// Define gives a hivevar: variable a value.
func (c *Conf) Define(name, value string) { c.vars[name] = value }

// Get returns the value of any setting, and whether it has one.
func (c *Conf) Get(key string) (string, bool) {
	key = currentName(key)
	if value, ok := c.changed[key]; ok {
		return value, true
	}
	if value, ok := c.initial[key]; ok {
		return value, true
	}
	if setting := Declared(key); setting != nil {
		return setting.Default, true
	}
	return "", false
}

// Text returns the value of a setting, or "".
func (c *Conf) Text(key Key) string {
	value, _ := c.Get(string(key))
	return value
}

// Is reports whether a setting is a word, in any letter case.
func (c *Conf) Is(key Key, word string) bool { return strings.EqualFold(c.Text(key), word) }

// Bool returns the value of a Boolean setting. As in Hive, a word other than true or false means the default.
func (c *Conf) Bool(key Key) bool {
	value := c.Text(key)
	if !Boolean.accepts(value) && forgiving(key) {
		value = Declared(string(key)).Default
	}
	return strings.EqualFold(value, "true")
}

// Int returns the value of a Count setting.
func (c *Conf) Int(key Key) int {
	n, _ := strconv.Atoi(c.Text(key)) // checked when it was set
	return n
}

// Size returns the bytes of a Size setting.
func (c *Conf) Size(key Key) int64 {
	bytes, _ := parseSize(c.Text(key))
	return bytes
}

// Time returns the value of a Timestamp setting, if it has one.
func (c *Conf) Time(key Key) (time.Time, bool) {
	if text := c.Text(key); text != "" {
		return parseTime(text)
	}
	return time.Time{}, false
}

// Misspelling returns a warning if key has no effect but looks meant to have one.
func Misspelling(key string) (diag.Warning, bool) {
	if Declared(key) != nil {
		return diag.Warning{}, false
	}
	warning := diag.Warning{Message: key + " is not a setting that hivelite acts on"}
	if near := diag.Nearest(key, Keys()); near != "" {
		warning.Hint = "did you mean " + near + "?"
		return warning, true
	}
	warning.Hint = "`set -v` lists the settings"
	return warning, strings.HasPrefix(key, "hivelite.")
}

// Given returns the settings that were given a value, in any way.
func (c *Conf) Given() map[string]string {
	given := maps.Clone(c.initial)
	maps.Copy(given, c.changed)
	return given
}

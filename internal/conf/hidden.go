package conf

import (
	"slices"
	"strings"
)

const (
	// hiddenList is Hive's setting for the beginnings of further names to hide.
	hiddenList = "hive.conf.hidden.list"
	// withheld stands in place of a value that HideSecrets took away.
	withheld = "\x00withheld"
)

// builtValue says that hive-site.xml put the value of a ${reference} into that of a setting.
type builtValue struct{ setting, reference string }

// HideSecrets forgets the value of each setting and variable that looks like a credential or was built from one, so
// that nothing can show it afterwards. Those that are set later are the connection's own, and stay.
func (c *Conf) HideSecrets() {
	listed := strings.FieldsFunc(c.Text(hiddenList), func(r rune) bool { return r == ',' || r <= ' ' })
	isHidden := func(name, value string) bool {
		isListed := slices.ContainsFunc(listed, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
		return isListed || value == withheld || namesCredential(name) || holdsCredential(value)
	}
	for _, layer := range []map[string]string{c.initial, c.changed, c.vars} {
		for name, value := range layer {
			if !isNeeded(name) && isHidden(name, value) {
				layer[name] = withheld
			}
		}
	}
	for _, built := range c.built {
		_, name := splitName(built.reference)
		if value, _ := c.lookup(built.reference); !isNeeded(built.setting) && isHidden(name, value) {
			c.initial[built.setting] = withheld
		}
	}
}

// isNeeded reports whether a confined connection acts on a setting. It never reaches Spark.
func isNeeded(name string) bool {
	return Declared(name) != nil && Key(name) != SparkURL && Key(name) != SparkPasswordFile
}

// namesCredential is IsSecret with more words, which are too common in statements to hide those for.
func namesCredential(name string) bool {
	letters := strings.NewReplacer(".", "", "_", "", "-", "").Replace(strings.ToLower(name))
	return IsSecret(name) || slices.ContainsFunc([]string{"token", "credential", "passphrase", "pwd", "accesskey", "accountkey", "privatekey", "apikey", "encryptionkey"},
		func(word string) bool { return strings.Contains(letters, word) })
}

// holdsCredential reports whether a value has a part such as password=x, or is a URL with user:password@.
func holdsCredential(value string) bool {
	if last := strings.LastIndexByte(value, '='); last >= 0 && namesCredential(value[:last]) {
		return true
	}
	_, rest, _ := strings.Cut(value, "://")
	authority, _, _ := strings.Cut(rest, "/")
	login, _, hasLogin := strings.Cut(authority, "@")
	return hasLogin && strings.Contains(login, ":")
}

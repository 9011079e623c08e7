package conf

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"hivelite/internal/diag"
)

// forgiving reports whether a setting takes what Hive lets it take: for a Boolean any word, which
// unless it is true or false means the default, and for a Count a negative number. No slip in one of
// these can change a row that is read or written.
func forgiving(key Key) bool {
	switch key {
	case IgnoreErrors, PrintHeader, PrintDatabase, UniqueColumnNames, SubstitutionDepth, CheckFileFormat, IgnoreMissingOnDrop,
		CheckTypeChanges, GatherStatistics, DecodePartitions, PartitionKeysApart, DynamicPartition, MaxPartitions,
		MaxPartitionsPerNode, MaxCreatedFiles, StrictCrossJoins, StrictTypes, StrictLargeQueries, StrictOrderBy,
		StrictPartitionFilter, CompressOutput:
		return true
	default:
		return false
	}
}

// check refuses a value that the setting cannot take.
func (s *Setting) check(key, value string) error {
	expected, ok := s.Kind.expected(), s.Kind.accepts(value)
	switch {
	case s.Key == QuotedIdentifiers:
		expected, ok = "column, none or standard", isOneOf(value, "column", "none", "standard")
	case forgiving(s.Key) && s.Kind == Boolean:
		ok = !strings.Contains(value, "\n")
	case forgiving(s.Key):
		_, err := strconv.Atoi(value)
		expected, ok = "a whole number", err == nil
	}
	if ok {
		return nil
	}
	err := diag.Errorf(diag.Semantic, "%s expects %s, not '%s'", key, expected, value)
	if strings.Contains(value, "\n") {
		return err.WithHint("is a semicolon missing at the end of the line?")
	}
	return err
}

// Oddity returns a warning if a setting has a value that was accepted, but does not do what it seems meant to.
func (c *Conf) Oddity(key string) (diag.Warning, bool) {
	setting, value := Declared(key), c.Text(Key(key))
	switch {
	case setting == nil:
	case setting.Kind == Boolean && !Boolean.accepts(value):
		return diag.Warning{Message: fmt.Sprintf("%s expects true or false, so '%s' means its default, %s", key, value, setting.Default)}, true
	case setting.Key == MapredMode && !isOneOf(value, "", "strict", "nonstrict"):
		return diag.Warning{Message: fmt.Sprintf("%s expects strict or nonstrict, so '%s' turns no check on", key, value)}, true
	}
	return diag.Warning{}, false
}

func isOneOf(value string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(value, word) })
}

package warehouse

import (
	"encoding/hex"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
)

// DefaultPartition is the usual name of the partition for NULL and the empty string.
const DefaultPartition = "__HIVE_DEFAULT_PARTITION__"

// MaxNameBytes is the longest name that file systems allow a file or folder.
const MaxNameBytes = 255

// EscapeName returns text as Hive spells it in a folder's name.
func EscapeName(text string) string {
	if text == "" {
		return DefaultPartition
	}
	const digits = "0123456789ABCDEF"
	name := make([]byte, 0, len(text))
	for _, c := range []byte(text) {
		if c < ' ' || strings.IndexByte("\"#%'*/:=?\\\x7f{[]^", c) >= 0 {
			name = append(name, '%', digits[c>>4], digits[c&15])
		} else {
			name = append(name, c)
		}
	}
	return string(name)
}

// UnescapeName undoes EscapeName. As in Hive, %XX is the character with that number, not a byte of UTF-8.
func UnescapeName(name string) string {
	if !strings.Contains(name, "%") {
		return name
	}
	var text strings.Builder
	for i := 0; i < len(name); i++ {
		if name[i] == '%' && i+2 < len(name) {
			if code, err := hex.DecodeString(name[i+1 : i+3]); err == nil {
				text.WriteRune(rune(code[0]))
				i += 2
				continue
			}
		}
		text.WriteByte(name[i])
	}
	return text.String()
}

// PartitionName returns "key=value/key=value" for values of the leading keys.
func PartitionName(keys []catalog.Column, values []string) string {
	names := make([]string, len(values))
	for i, value := range values {
		names[i] = EscapeName(keys[i].Name) + "=" + EscapeName(value)
	}
	return strings.Join(names, "/")
}

// PartitionLocation returns the folder that a new partition of a table gets. It refuses a value that
// is too long for a folder's name.
func PartitionLocation(t *catalog.Table, values []string) (catalog.Location, error) {
	name := PartitionName(t.PartitionKeys, values)
	for folder := range strings.SplitSeq(name, "/") {
		if len(folder) > MaxNameBytes {
			return "", diag.Errorf(diag.Execution, "the partition name %.40s... has %d bytes, and a folder's name may have %d", folder, len(folder), MaxNameBytes)
		}
	}
	return Join(t.Storage.Location, name), nil
}

// ParsePartitionFolder reads one folder's name of the form key=value. The key comes back in lower case.
func ParsePartitionFolder(name string) (key, value string, ok bool) {
	key, value, _ = strings.Cut(name, "=")
	if key == "" || value == "" || strings.Contains(value, "=") {
		return "", "", false
	}
	return strings.ToLower(UnescapeName(key)), UnescapeName(value), true
}

// PartitionFolder is a folder that is named as a partition of its table.
type PartitionFolder struct {
	Values   []string // as the folders spell them, unescaped
	Location catalog.Location
}

// PartitionFolders searches a table's folder for those of partitions, registered or not, in the order
// of their names. Strays are the files and folders on the way that fit no partition.
func (w *Warehouse) PartitionFolders(t *catalog.Table) (found []PartitionFolder, strays []catalog.Location, err error) {
	found = []PartitionFolder{{Location: t.Storage.Location}}
	for _, column := range t.PartitionKeys {
		var deeper []PartitionFolder
		for _, parent := range found {
			entries, err := w.List(parent.Location)
			if err != nil && !missing(err) {
				return nil, nil, err
			}
			for _, entry := range entries {
				key, value, ok := ParsePartitionFolder(entry.Name())
				if ok && key == column.Name && entry.IsDir() {
					values := append(append(make([]string, 0, len(parent.Values)+1), parent.Values...), value)
					deeper = append(deeper, PartitionFolder{values, entry.Location})
				} else if !Hidden(entry.Name()) {
					strays = append(strays, entry.Location)
				}
			}
		}
		found = deeper
	}
	return found, strays, nil
}

package metastore

import (
	"encoding/binary"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"hivelite/internal/catalog"
	"hivelite/internal/types"
)

// A partition's search key orders it by the values of its keys rather than by their spelling, so that
// month=7 finds the folder month=07:
//
//	regular    01, then for each leading key of a searchable type:
//	             an integer      8 bytes, big-endian, with the sign bit flipped
//	             text or a date  its bytes, then 00
//	irregular  00
//
// A partition is irregular if one of those values is spelled in a way that only a cast could judge.
// Every search returns the irregular ones.
const (
	irregular = 0
	regular   = 1
	// pastEnd sorts after whatever can follow a whole value, when repeated for the width of an integer.
	pastEnd = "\xff\xff\xff\xff\xff\xff\xff\xff\xff"
)

func searchable(t types.Type) bool {
	return t.IsInteger() || t.Kind == types.KindString || t.Kind == types.KindVarchar || t.Kind == types.KindDate
}

// appendValue adds a value to a search key, or returns the key as it was and false.
func appendValue(key []byte, t types.Type, value string) ([]byte, bool) {
	switch {
	case !searchable(t):
		return key, false
	case t.IsInteger():
		n, err := strconv.ParseInt(value, 10, 8<<(t.Kind-types.KindTinyInt))
		if err != nil {
			return key, false
		}
		return binary.BigEndian.AppendUint64(key, uint64(n)^1<<63), true
	case t.Kind == types.KindDate:
		if _, err := time.Parse(time.DateOnly, value); err != nil {
			return key, false
		}
	case t.Kind == types.KindVarchar && utf8.RuneCountInString(value) > t.Length:
		return key, false
	}
	if strings.Contains(value, "\x00") || !utf8.ValidString(value) {
		return key, false
	}
	return append(append(key, value...), 0), true
}

func searchKey(keys []catalog.Column, values []string) []byte {
	key := []byte{regular}
	for i := 0; i < min(len(keys), len(values)) && searchable(keys[i].Type); i++ {
		var ok bool
		if key, ok = appendValue(key, keys[i].Type, values[i]); !ok {
			return []byte{irregular}
		}
	}
	return key
}

// bounds returns a range of search keys that holds every regular partition that passes the filter.
func bounds(f catalog.PartitionFilter, keys []catalog.Column) (low, high []byte) {
	low = []byte{regular}
	fixed := 0
	for ; fixed < min(len(keys), len(f.Prefix)); fixed++ {
		var ok bool
		if low, ok = appendValue(low, keys[fixed].Type, f.Prefix[fixed]); !ok {
			break
		}
	}
	high = append(high, low...)
	if fixed == len(f.Prefix) && fixed < len(keys) {
		if f.Low != "" {
			low, _ = appendValue(low, keys[fixed].Type, f.Low)
		}
		if f.High != "" {
			high, _ = appendValue(high, keys[fixed].Type, f.High)
		}
	}
	return low, append(high, strings.Repeat(pastEnd, len(keys))...)
}

package writes

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"time"
)

// buckets is a CLUSTERED BY clause. Its columns are given by position, which no step changes.
type buckets struct {
	count int
	keys  []int
	// order is "asc" or "desc" if the files are sorted by id.
	order string
}

// bucketKinds are the types that the model can hash.
var bucketKinds = []kind{boolean, tinyint, integer, bigint, text, shortText, date}

func (l layout) keyNames() string {
	return listed(l.buckets.keys, func(i int) string { return l.columns[i].name })
}

func (l layout) bucketsClause() string {
	return fmt.Sprintf("clustered by (%s) %sinto %d buckets",
		l.keyNames(), when(l.buckets.order != "", "sorted by (id "+l.buckets.order+") "), l.buckets.count)
}

// bucketing names all that decides a row's file and its place there. It is empty without buckets.
func (l layout) bucketing() string {
	if l.buckets.count == 0 {
		return ""
	}
	return fmt.Sprint(l.buckets, mapped(l.buckets.keys, func(i int) column { return l.columns[i] }), l.murmur, l.columns[0])
}

// bucketOf returns the bucket for the values of the keys.
func (l layout) bucketOf(keys []value) int {
	var hash int32
	for i, v := range keys {
		if hash *= 31; v != null {
			hash += hashOf(l.columns[l.buckets.keys[i]].kind, v, l.murmur)
		}
	}
	return int(hash&math.MaxInt32) % l.buckets.count
}

func hashOf(k kind, v value, murmur bool) (hash int32) {
	switch k {
	case boolean:
		return int32(len(when(v == "true", "1")))
	case tinyint:
		return int32(v.number())
	case date:
		day, err := time.Parse(time.DateOnly, v.text())
		must(err)
		return hashOf(integer, numberValue(day.Unix()/(24*60*60)), murmur)
	case integer:
		if murmur {
			return murmur3(binary.BigEndian.AppendUint32(nil, uint32(v.number())))
		}
		return int32(v.number())
	case bigint:
		n := uint64(v.number())
		if murmur {
			return murmur3(binary.BigEndian.AppendUint64(nil, n))
		}
		return int32(n ^ n>>32)
	}
	if murmur {
		return murmur3([]byte(v.text()))
	}
	if k == shortText {
		hash = 1
	}
	for _, b := range []byte(v.text()) {
		hash = hash*31 + int32(int8(b))
	}
	return hash
}

// murmur3 has Hive's seed, and like Hive takes the bytes after the last whole word as signed.
func murmur3(data []byte) int32 {
	scrambled := func(word uint32) uint32 { return bits.RotateLeft32(word*0xcc9e2d51, 15) * 0x1b873593 }
	hash, rest := uint32(104729), data
	for ; len(rest) >= 4; rest = rest[4:] {
		hash = bits.RotateLeft32(hash^scrambled(binary.LittleEndian.Uint32(rest)), 13)*5 + 0xe6546b64
	}
	var tail uint32
	for i, b := range rest {
		tail ^= uint32(int8(b)) << (8 * i)
	}
	hash ^= scrambled(tail) ^ uint32(len(data))
	hash = (hash ^ hash>>16) * 0x85ebca6b
	hash = (hash ^ hash>>13) * 0xc2b2ae35
	return int32(hash ^ hash>>16)
}

package parquet

import (
	"encoding/binary"
	"strings"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"hivelite/internal/serde"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// maxBoundSize is the longest string that is written as a bound. Longer ones would swell the footer,
// which every query reads.
const maxBoundSize = 256

// bounds returns what the statistics of a row group say of a column, as its declared type.
func (r *reader) bounds(n *node, group *rowGroup, declared types.Type) serde.Bounds {
	if n.shape != leafShape {
		return serde.Bounds{}
	}
	stored, err := storageOf(n, declared, r.clock)
	if err != nil || !binfile.Holds(declared, stored.Type) {
		return serde.Bounds{}
	}
	var b serde.Bounds
	stats := &group.Chunks[n.chunk].Metadata.Statistics
	if nulls, ok := stats.Nulls.Get(); ok {
		b.NoNulls, b.AllNulls = nulls == 0, nulls == group.Rows
	}
	least, greatest := stats.Min, stats.Max
	if !least.Valid && stored.signed {
		least, greatest = stats.SignedMin, stats.SignedMax
	}
	// Before it was part of Arrow, parquet-cpp ordered bytes wrongly, and decimals for longer.
	misordered := !stored.signed && strings.HasPrefix(r.footer.CreatedBy, "parquet-cpp version")
	if least.Valid && greatest.Valid && !stored.unordered && !misordered {
		b.Range = decodeRange(stored, least.V, greatest.V)
	}
	return b
}

// decodeRange returns two bounds as a vector, or nil if they make no sense.
func decodeRange(stored storage, bounds ...string) *vector.Vector {
	var plain plainValues
	for _, bound := range bounds {
		if stored.width == 0 {
			plain.data = binary.LittleEndian.AppendUint32(plain.data, uint32(len(bound)))
		} else if len(bound) != stored.width {
			return nil
		}
		plain.data = append(plain.data, bound...)
	}
	v := vector.New(stored.Type)
	v.Reset(len(bounds))
	if stored.decode(&plain, v.Len, v) != nil || vector.Compare(v, 0, v, 1) > 0 {
		return nil
	}
	return v
}

// newStatistics returns the statistics of a chunk, given the range of its values, which may be nil.
func newStatistics(physical format.Type, bounds *vector.Vector, nulls int) statistics {
	stats := statistics{Nulls: thrift.New(int64(nulls))}
	if bounds == nil {
		return stats
	}
	var least, greatest []byte
	if physical == format.ByteArray {
		least, greatest = bounds.Bytes(0), bounds.Bytes(1)
	} else {
		plain := appendPlain(nil, bounds)
		least, greatest = plain[:len(plain)/2], plain[len(plain)/2:]
	}
	if max(len(least), len(greatest)) > maxBoundSize {
		return stats
	}
	stats.Min, stats.Max = thrift.New(string(least)), thrift.New(string(greatest))
	if physical != format.ByteArray && physical != format.FixedLenByteArray {
		stats.SignedMin, stats.SignedMax = stats.Min, stats.Max
	}
	return stats
}

package parquet

import (
	"encoding/binary"
	"hash/crc32"
	"math"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"hivelite/internal/diag"
	"hivelite/internal/flow"
	"hivelite/internal/serde/codec"
	"hivelite/internal/serde/columnar"
	"hivelite/internal/vector"
)

// A page ends once it has this many bytes of values, or this many entries. Larger pages fall out of
// the CPU's caches between encoding and compression; smaller ones compress less well.
const (
	pageBytes   = 128 << 10
	pageEntries = 64 << 10
	// fewestPageRows is the size of a page where thresholds are zero.
	fewestPageRows = 3
)

// chunkWriter encodes one leaf of a row group after another.
type chunkWriter struct {
	codec      format.CompressionCodec
	compressor *codec.Compressor
	dictionary columnar.DictionaryBuilder
	thresholds flow.Thresholds

	out      []byte // the row group so far
	metadata chunkMetadata

	page, compressed []byte
}

// write appends a chunk to w.out, and returns its metadata, with offsets in w.out.
func (w *chunkWriter) write(d *leafData) (chunkMetadata, error) {
	start := len(w.out)
	w.metadata = chunkMetadata{
		Type: d.physical, Encodings: []format.Encoding{format.RLE, format.Plain}, Path: d.path, Codec: w.codec,
		Entries: int64(d.entries),
	}
	if len(d.definitions) > 0 {
		d.fillDefinitions()
	}
	distinct := d.values
	var dictionary *vector.Vector
	var codes []int32
	if d.physical != format.Boolean {
		dictionary, codes = w.dictionary.Build(d.values)
	}
	if dictionary != nil {
		distinct = []*vector.Vector{dictionary}
		if err := w.writeDictionary(d, dictionary); err != nil {
			return w.metadata, err
		}
	}
	w.metadata.DataOffset = int64(len(w.out))
	if err := w.writeData(d, dictionary, codes); err != nil {
		return w.metadata, err
	}
	w.metadata.CompressedSize = int64(len(w.out) - start)

	var extremes columnar.Extremes
	if d.physical != format.Boolean && d.physical != format.Int96 && !d.opaque {
		for _, v := range distinct {
			extremes.Add(v)
		}
	}
	w.metadata.Statistics = newStatistics(d.physical, extremes.Range(), d.entries-d.valueCount)
	return w.metadata, nil
}

func (w *chunkWriter) writeDictionary(d *leafData, values *vector.Vector) error {
	w.metadata.Encodings[1] = plainDictionary
	w.page = d.appendValues(w.page[:0], values)
	return w.writePage(pageHeader{
		Type:       format.DictionaryPage,
		Dictionary: thrift.New(format.DictionaryPageHeader{NumValues: int32(values.Len), Encoding: plainDictionary}),
	})
}

// writeData writes the data pages: of codes if there is a dictionary, and else of plain values.
func (w *chunkWriter) writeData(d *leafData, dictionary *vector.Vector, codes []int32) error {
	for first, from := 0, 0; first < len(d.values); {
		last, count := d.nextPage(first, dictionary != nil, w.thresholds.Count(pageBytes, 0))
		to := d.ends[last]
		w.page = w.page[:0]
		if d.repetition > 0 {
			w.page = appendLevels(w.page, d.repetitions, from, to, d.repetition)
		}
		w.page = appendLevels(w.page, d.definitions, from, to, d.present)
		switch runs := d.values[first : last+1]; {
		case dictionary != nil:
			width := max(1, widthOf(int32(dictionary.Len-1)))
			w.page, codes = appendHybrid(append(w.page, byte(width)), codes[:count], width), codes[count:]
		case d.physical == format.Boolean:
			w.page = appendBooleans(w.page, runs, count)
		default:
			for _, v := range runs {
				w.page = d.appendValues(w.page, v)
			}
		}
		err := w.writePage(pageHeader{Type: format.DataPage, Data: thrift.New(dataHeader{
			Entries: int32(to - from), Encoding: w.metadata.Encodings[1],
			DefinitionEncoding: format.RLE, RepetitionEncoding: format.RLE,
		})})
		if err != nil {
			return err
		}
		first, from = last+1, to
	}
	return nil
}

// nextPage returns the last run of the page that starts with run first, and the page's number of values.
func (d *leafData) nextPage(first int, coded bool, full int) (last, count int) {
	size := 0
	for last = first; ; last++ {
		v := d.values[last]
		count += v.Len
		if !coded {
			size += 8 * v.Len
			for _, s := range v.Spans {
				size += int(s.Len)
			}
		}
		if last+1 == len(d.values) || size >= full || d.ends[last]-d.ends[first] >= pageEntries {
			return last, count
		}
	}
}

// appendLevels appends levels[from:to] after their size. No levels stand for all being at the limit.
func appendLevels(dst []byte, levels []int32, from, to int, limit int32) []byte {
	at := len(dst)
	dst = append(dst, make([]byte, lengthSize)...)
	if len(levels) == 0 {
		dst = appendRepeats(dst, limit, to-from, widthOf(limit))
	} else {
		dst = appendHybrid(dst, levels[from:to], widthOf(limit))
	}
	binary.LittleEndian.PutUint32(dst[at:], uint32(len(dst)-at-lengthSize))
	return dst
}

func appendBooleans(dst []byte, runs []*vector.Vector, count int) []byte {
	bit := 8 * len(dst)
	dst = append(dst, make([]byte, (count+7)/8)...)
	for _, v := range runs {
		for _, b := range v.Bools {
			var x byte
			if b {
				x = 1
			}
			dst[bit>>3] |= x << (bit & 7)
			bit++
		}
	}
	return dst
}

// writePage compresses w.page, and appends it after its header.
func (w *chunkWriter) writePage(header pageHeader) (err error) {
	if len(w.page) > math.MaxInt32/2 {
		return diag.Errorf(diag.Execution, "the values of column %s are too long for a Parquet page", w.metadata.Path[0])
	}
	if w.compressed, err = w.compressor.Compress(w.compressed[:0], w.page); err != nil {
		return err
	}
	header.Size, header.CompressedSize = int32(len(w.page)), int32(len(w.compressed))
	header.Checksum = thrift.New(int32(crc32.ChecksumIEEE(w.compressed)))
	start := len(w.out)
	if w.out, err = appendThrift(w.out, &header); err != nil {
		return err
	}
	w.metadata.Size += int64(len(w.out) - start + len(w.page))
	w.out = append(vector.Reserve(w.out, len(w.compressed)), w.compressed...)
	return nil
}

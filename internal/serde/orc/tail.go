package orc

import (
	"hivelite/internal/diag"
	"hivelite/internal/serde"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/serde/codec"
)

// The numbers of the codecs.
const (
	noCompression     = 0
	zlibCompression   = 1
	snappyCompression = 2
	lzoCompression    = 3
	lz4Compression    = 4
	zstdCompression   = 5
	brotliCompression = 6
)

func codecOf(compression uint64) (codec.Codec, error) {
	switch compression {
	case noCompression:
		return codec.None, nil
	case zlibCompression:
		return codec.Deflate, nil
	case snappyCompression:
		return codec.Snappy, nil
	case lz4Compression:
		return codec.LZ4, nil
	case zstdCompression:
		return codec.Zstd, nil
	case brotliCompression:
		return codec.Brotli, nil
	case lzoCompression:
		return codec.None, binfile.Unsupported("the compression codec LZO")
	default:
		return codec.None, binfile.Unsupported("ORC's compression codec number %d", compression)
	}
}

const (
	javaWriter        = 0
	julianCalendar    = 1
	prolepticCalendar = 2
	maxPostscriptSize = 255
	defaultChunkSize  = 256 << 10
	maxChunkSize      = 1 << 26
)

// tail is what a file says of itself at its end.
type tail struct {
	root    *node
	stripes []stripeInfo
	// groupRows is how many rows each entry of a row index covers, or 0.
	groupRows     int64
	writerVersion uint64
	// The numbers of the library that wrote the file, and of its calendar, which is 0 before ORC 1.5.9.
	writer, calendar uint64
	// Where the statistics of the stripes are.
	statisticsOffset, statisticsSize int64
}

// isJulian reports whether days before October 1582 are named by the Julian calendar. A file from Java
// that does not say is taken to, as by Java's reader, unless the table says that such files are proleptic.
func (t *tail) isJulian(proleptic bool) bool {
	return t.calendar == julianCalendar || t.calendar != prolepticCalendar && t.writer == javaWriter && !proleptic
}

type stripeInfo struct {
	offset, indexSize, dataSize, footerSize, rows int64
}

func decodeStripeInfo(m message) stripeInfo {
	return stripeInfo{
		offset: m.size(stripeOffset), indexSize: m.size(stripeIndexSize), dataSize: m.size(stripeDataSize),
		footerSize: m.size(stripeFooterSize), rows: m.size(stripeRows),
	}
}

func (s stripeInfo) encode() builder {
	return builder(nil).uint(stripeOffset, uint64(s.offset)).uint(stripeIndexSize, uint64(s.indexSize)).
		uint(stripeDataSize, uint64(s.dataSize)).uint(stripeFooterSize, uint64(s.footerSize)).uint(stripeRows, uint64(s.rows))
}

func (s stripeInfo) footerOffset() int64 { return s.offset + s.indexSize + s.dataSize }

// readPostscript checks that a file is ORC, and returns its postscript and where that starts.
func readPostscript(file serde.File) (message, int64, error) {
	size := min(file.Size, maxPostscriptSize+1)
	end, err := binfile.AppendRange(nil, file, file.Size-size, size)
	if err != nil {
		return nil, 0, err
	}
	var postscript message
	if size > 0 && int64(end[size-1]) < size {
		end = end[size-1-int64(end[size-1]):]
		postscript = new(parser).parse(end[:len(end)-1])
	}
	offset := file.Size - int64(len(end))
	if string(postscript.bytes(postscriptMagic)) == magic {
		return postscript, offset, nil
	}
	start, err := binfile.AppendRange(nil, file, 0, min(file.Size, int64(len(magic))))
	switch {
	case err != nil:
		return nil, 0, err
	case string(start) != magic:
		return nil, 0, binfile.WrongFormat("an ORC")
	case postscript.uint(postscriptFooterSize) > 0 && postscript.has(postscriptCompression): // Hive 0.11 had no magic here
		return postscript, offset, nil
	default:
		return nil, 0, binfile.Truncated("ORC")
	}
}

// readTail reads the end of a file, and makes src the source of its streams.
func readTail(file serde.File, src *source) (*tail, error) {
	postscript, end, err := readPostscript(file)
	if err != nil {
		return nil, err
	}
	var p parser
	if version := p.numbers(postscript, postscriptVersion); len(version) > 1 && version[0] != 0 {
		return nil, binfile.Unsupported("version %d.%d of the ORC format", version[0], version[1])
	}
	if err := src.open(file, postscript); err != nil {
		return nil, err
	}
	end -= postscript.size(postscriptFooterSize)
	data, err := src.readAll(end, postscript.size(postscriptFooterSize))
	if err != nil {
		return nil, err
	}
	footer := p.parse(data)
	t := &tail{
		groupRows: footer.size(footerGroupRows), writerVersion: postscript.uint(postscriptWriterVersion),
		writer: footer.uint(footerWriter), calendar: footer.uint(footerCalendar),
		statisticsOffset: end - postscript.size(postscriptStatisticsSize), statisticsSize: postscript.size(postscriptStatisticsSize),
	}
	rows := footer.size(footerRows)
	for _, encoded := range footer.list(footerStripes) {
		stripe := decodeStripeInfo(p.parse(encoded))
		if stripe.footerOffset()+stripe.footerSize > end {
			return nil, binfile.Corrupt("a stripe lies outside the file")
		}
		t.stripes, rows = append(t.stripes, stripe), rows-stripe.rows
	}
	switch {
	case p.err != nil:
		return nil, p.err
	case rows != 0 && footer.has(footerRows):
		return nil, binfile.Corrupt("its stripes do not add up to its rows")
	case len(p.parse(footer.bytes(footerEncryption))) > 0:
		return nil, binfile.Unsupported("ORC column encryption")
	}
	if t.root, err = parseSchema(footer.list(footerTypes)); err != nil {
		return nil, err
	}
	if t.root.isTransactional() {
		return nil, diag.Errorf(diag.Execution, "the file belongs to a transactional (ACID) table, which hivelite cannot read").
			WithHint("in Hive, copy the rows into a table that is not transactional")
	}
	return t, nil
}

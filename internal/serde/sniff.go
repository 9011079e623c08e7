package serde

import (
	"bytes"
	"errors"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"hivelite/internal/serde/codec"
)

// SniffBytes is enough of a file's start to hold any signature that Sniff knows.
const SniffBytes = 512

// trialBytes is how much of a file is decompressed to tell a codec that has no signature. It must
// hold a block of Hadoop's, which has 256 KB.
const trialBytes = 1 << 20

// Foreign is a kind of file that is not text. The zero value stands for any other file.
type Foreign struct {
	Name string
	// Table is set if Name is a word of STORED AS.
	Table bool
	// Codec is set for a compression that can be read under the right file name.
	Codec codec.Codec
}

// Sniff tells what a file plainly is, once unpacked by a codec, which may be codec.None. head is its first
// SniffBytes or more in that form. A line of text may begin with the same few letters as a binary file, so
// Sniff looks for more than those.
func Sniff(file File, unpack codec.Codec, head []byte) Foreign {
	s := sample{file, unpack, head[:min(len(head), SniffBytes)]}
	if name := s.table(); name != "" {
		return Foreign{Name: name, Table: true}
	}
	if name := s.archive(); name != "" {
		return Foreign{Name: name}
	}
	if c := s.codec(); c != codec.None {
		return Foreign{Name: c.String(), Codec: c}
	}
	return Foreign{Name: s.compression()}
}

type sample struct {
	file   File
	unpack codec.Codec
	head   []byte
}

func (s sample) at(offset int, signatures ...string) bool {
	return slices.ContainsFunc(signatures, func(signature string) bool {
		return len(s.head) >= offset+len(signature) && string(s.head[offset:offset+len(signature)]) == signature
	})
}

func (s sample) starts(signatures ...string) bool { return s.at(0, signatures...) }

func (s sample) holds(part string) bool { return bytes.Contains(s.head, []byte(part)) }

// isBinary reports whether the head has a control character that serves neither layout nor as a usual separator.
func (s sample) isBinary() bool {
	return slices.ContainsFunc(s.head, func(b byte) bool { return b == 0 || b >= 0x0e && b < 0x1a })
}

// named reports whether the name ends in one of some extensions, before that of the codec.
func (s sample) named(extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(strings.TrimSuffix(s.file.Name, s.unpack.Extension()))))
}

func (s sample) from(offset int64) io.Reader {
	return s.unpack.NewReader(io.NewSectionReader(s.file.Data, offset, s.file.Size-offset))
}

// endsWith reports whether a signature comes just before the last skip bytes. Like all here, it leaves a
// fault for the reader of the file to meet.
func (s sample) endsWith(signature string, skip int) bool {
	var end tail
	if n := int64(len(signature) + skip); s.unpack == codec.None {
		_, _ = io.Copy(&end, s.from(max(s.file.Size-n, 0)))
	} else {
		_, _ = io.Copy(&end, s.from(0))
	}
	return bytes.HasSuffix(end[:len(end)-skip], []byte(signature))
}

// tail keeps the last bytes that were written to it.
type tail [8]byte

func (t *tail) Write(p []byte) (int, error) {
	last := p[max(len(p)-len(t), 0):]
	copy(t[copy(t[:], t[len(last):]):], last)
	return len(p), nil
}

// expands reports whether a codec makes something of the start of the file, without a fault.
func (s sample) expands(c codec.Codec) bool {
	n, err := io.CopyN(io.Discard, c.NewReader(io.LimitReader(s.from(0), trialBytes)), trialBytes/8)
	return n > 0 && (err == nil || errors.Is(err, io.EOF))
}

func (s sample) table() string {
	switch {
	case s.starts("PAR1\x15"), s.starts("PAR1") && s.endsWith("\x00PAR1", 0):
		return "PARQUET"
	case s.starts("ORC") && (s.holds("\x00") && !utf8.Valid(s.head) || s.endsWith("\xf4\x03\x03ORC", 1)):
		return "ORC"
	case s.starts("Obj\x01") && s.holds("avro."):
		return "AVRO"
	case s.starts("RCF\x01") && s.holds("hive.io.rcfile"), s.starts("SEQ") && s.holds("RCFile$KeyBuffer"):
		return "RCFILE"
	case s.starts("SEQ\x06") && s.holds("\x00"):
		return "SEQUENCEFILE"
	default:
		return ""
	}
}

func (s sample) archive() string {
	switch {
	case s.isTar(), s.named(".tar", ".tgz", ".tbz2", ".txz") && s.isBinary():
		return "tar"
	case s.starts("PK\x03\x04", "PK\x05\x06", "PK\x07\x08") && s.holds("\x00"):
		return "zip"
	case s.starts("7z\xbc\xaf\x27\x1c"):
		return "7z"
	case s.starts("Rar!\x1a\x07"):
		return "RAR"
	case s.starts("070701", "070702", "070707") && s.holds("\x00") && s.beginsWithHex(len("070707")+70), s.named(".cpio") && s.isBinary():
		return "cpio"
	case s.starts("!<arch>\n") && s.at(66, "`\n"):
		return "ar"
	case s.starts("MSCF\x00\x00\x00\x00"):
		return "CAB"
	case s.starts("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"):
		return "Microsoft Office"
	default:
		return ""
	}
}

func (s sample) beginsWithHex(digits int) bool {
	return len(s.head)-len(bytes.TrimLeft(s.head, "0123456789abcdefABCDEF")) >= digits
}

// isTar goes by the checksum of the first header, as the oldest form of tar has no signature. It is the
// sum of the header's bytes, with spaces in its own place.
func (s sample) isTar() bool {
	const headerSize, sumAt, sumSize = 512, 148, 8
	if len(s.head) < headerSize || !s.holds("\x00") {
		return false
	}
	sum := uint64(0)
	for i, b := range s.head[:headerSize] {
		if i >= sumAt && i < sumAt+sumSize {
			b = ' '
		}
		sum += uint64(b)
	}
	stated, err := strconv.ParseUint(strings.Trim(string(s.head[sumAt:sumAt+sumSize]), " \x00"), 8, 32)
	return err == nil && stated == sum
}

func (s sample) codec() codec.Codec {
	switch {
	case s.starts("\x1f\x8b\x08"):
		return codec.Gzip
	case s.starts("BZh") && (s.at(4, "1AY&SY") && s.isBinary() || s.at(4, "\x17rE8P\x90")):
		return codec.Bzip2
	case s.starts("\x28\xb5\x2f\xfd"), s.at(1, "\x2a\x4d\x18") && s.head[0]>>4 == 5: // a frame, or one to skip
		return codec.Zstd
	case s.starts("\x78\x01", "\x78\x5e", "\x78\x9c", "\x78\xda") && (s.isBinary() || !utf8.Valid(s.head)) && s.expands(codec.Zlib):
		return codec.Zlib
	case s.starts("\x00") && s.at(4, "\x00") && s.expands(codec.HadoopSnappy):
		return codec.HadoopSnappy
	case s.starts("\x00") && s.at(4, "\x00") && s.expands(codec.HadoopLZ4):
		return codec.HadoopLZ4
	default:
		return codec.None
	}
}

// compression names one that cannot be read.
func (s sample) compression() string {
	switch {
	case s.starts("\xfd7zXZ\x00"):
		return "xz"
	case s.starts("\x5d\x00\x00") && s.at(13, "\x00"), s.named(".lzma") && s.isBinary():
		return "LZMA"
	case s.starts("LZIP\x01") && s.at(6, "\x00"):
		return "lzip"
	case s.starts("\x89LZO\x00"), s.named(".lzo", ".lzo_deflate") && s.isBinary():
		return "LZO"
	case s.starts("\x04\x22\x4d\x18", "\x02\x21\x4c\x18"):
		return "LZ4 frame"
	case s.starts("\xff\x06\x00\x00sNaPpY", "\xff\x06\x00\x00S2sTwO", "\x82SNAPPY\x00"):
		return "Snappy frame"
	case s.starts("\x1f\x9d"):
		return "compress (.Z)"
	case s.named(".br", ".brotli") && (s.isBinary() || s.expands(codec.Brotli)):
		return "Brotli"
	default:
		return ""
	}
}

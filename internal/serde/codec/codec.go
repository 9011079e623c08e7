// Package codec compresses and decompresses the blocks and streams that file formats hold.
//
// Hadoop puts Snappy and LZ4 blocks in a frame of its own, in which numbers are big-endian:
//
//	stream = { group }
//	group  = plain length (4 bytes), then as many chunks as add up to it
//	chunk  = compressed length (4 bytes), one Snappy or LZ4 block
package codec

import (
	"fmt"
	"path"
	"strings"

	"hivelite/internal/diag"
)

// Codec is a way to compress bytes, with its framing.
type Codec uint8

// The codecs.
const (
	None         Codec = iota
	Gzip               // RFC 1952
	Zlib               // RFC 1950: Hadoop's DefaultCodec
	Deflate            // RFC 1951, bare: what ORC calls ZLIB
	Bzip2              // one stream or several
	Zstd               // Zstandard frames
	Brotli             // RFC 7932
	Snappy             // one bare block
	LZ4                // one bare block: Parquet's LZ4_RAW
	HadoopSnappy       // blocks in Hadoop's frame
	HadoopLZ4          // blocks in Hadoop's frame
)

const hadoopPackage = "org.apache.hadoop.io.compress."

var descriptions = [...]struct{ name, extension, class string }{
	None:         {name: "uncompressed"},
	Gzip:         {"gzip", ".gz", "GzipCodec"},
	Zlib:         {"deflate", ".deflate", "DefaultCodec"},
	Deflate:      {name: "deflate"},
	Bzip2:        {"bzip2", ".bz2", "BZip2Codec"},
	Zstd:         {"Zstandard", ".zst", "ZStandardCodec"},
	Brotli:       {name: "Brotli"},
	Snappy:       {name: "Snappy"},
	LZ4:          {name: "LZ4"},
	HadoopSnappy: {"Snappy", ".snappy", "SnappyCodec"},
	HadoopLZ4:    {"LZ4", ".lz4", "Lz4Codec"},
}

func (c Codec) String() string { return descriptions[c].name }

// Extension returns how Hadoop ends the name of a file in this codec, or "".
func (c Codec) Extension() string { return descriptions[c].extension }

// Class returns the name of Hadoop's Java class for a codec that ByClass returned.
func (c Codec) Class() string { return hadoopPackage + descriptions[c].class }

// ByExtension returns the codec that the end of a file's name stands for, or None.
func ByExtension(name string) Codec {
	extension := path.Ext(name)
	for c, d := range &descriptions {
		if d.extension == extension {
			return Codec(c)
		}
	}
	return None
}

// ByClass returns the codec that one of Hadoop's Java classes implements.
func ByClass(class string) (Codec, error) {
	if class == hadoopPackage+"DeflateCodec" {
		return Zlib, nil
	}
	var known []string
	for c, d := range &descriptions {
		if d.class == "" {
			continue
		}
		if class == Codec(c).Class() {
			return Codec(c), nil
		}
		known = append(known, d.class)
	}
	return None, diag.Errorf(diag.Unsupported, "the compression codec %s is not supported", class).
		WithHint("the codecs are in %s* and are named %s", hadoopPackage, strings.Join(known, ", "))
}

// ForOutput returns the codec that hive.exec.compress.output and Hadoop's settings ask for, or None.
func ForOutput(setting func(key string) string) (Codec, error) {
	if setting == nil || !strings.EqualFold(setting("hive.exec.compress.output"), "true") {
		return None, nil
	}
	for _, key := range [...]string{"mapreduce.output.fileoutputformat.compress.codec", "mapred.output.compression.codec"} {
		// One key may still hold the default while the script set the other.
		if class := strings.TrimSpace(setting(key)); class != "" && class != Zlib.Class() {
			return ByClass(class)
		}
	}
	return Zlib, nil
}

func (c Codec) corrupt(cause error) error { return fmt.Errorf("corrupt %s data: %w", c, cause) }

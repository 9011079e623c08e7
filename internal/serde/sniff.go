package serde

import (
	"bytes"
	"io"
)

// sniffBytes is enough of a file's start to hold any signature that Sniff knows.
const sniffBytes = 256

// Sniff names the binary format that a file is plainly in: a word of STORED AS, such as "PARQUET", or
// one of "gzip", "bzip2", "Zstandard" and "zip". For any other file it returns "". A line of text may
// begin with the same few letters as such a file, so it looks for more than those.
func Sniff(file File) (string, error) {
	head := make([]byte, min(file.Size, sniffBytes))
	if _, err := file.Data.ReadAt(head, 0); err != nil && err != io.EOF {
		return "", err
	}
	return SniffHead(file, head), nil
}

// SniffHead is Sniff for a caller that has read the start of the file.
func SniffHead(file File, head []byte) string {
	head = head[:min(len(head), sniffBytes)]
	starts := func(s string) bool { return bytes.HasPrefix(head, []byte(s)) }
	holds := func(s string) bool { return bytes.Contains(head, []byte(s)) }
	endsWith := func(s string, before int64) bool {
		tail, at := make([]byte, len(s)), file.Size-before-int64(len(s))
		if at < int64(len(s)) {
			return false
		}
		n, _ := file.Data.ReadAt(tail, at)
		return string(tail[:n]) == s
	}
	switch {
	case starts("PAR1\x15") || starts("PAR1") && endsWith("PAR1", 0):
		return "PARQUET"
	case starts("ORC") && endsWith("\x03ORC", 1):
		return "ORC"
	case starts("Obj\x01") && holds("avro."):
		return "AVRO"
	case starts("RCF\x01") && holds("hive.io.rcfile"), starts("SEQ") && holds("RCFile$KeyBuffer"):
		return "RCFILE"
	case starts("SEQ\x06"):
		return "SEQUENCEFILE"
	case starts("\x1f\x8b\x08"):
		return "gzip"
	case starts("BZh") && holds("1AY&SY"):
		return "bzip2"
	case starts("\x28\xb5\x2f\xfd"):
		return "Zstandard"
	case starts("PK\x03\x04\x14\x00"), starts("PK\x03\x04\x0a\x00"), starts("PK\x03\x04\x2d\x00"):
		return "zip"
	default:
		return ""
	}
}

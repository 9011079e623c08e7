// Package sequencefile reads and writes Hadoop's SequenceFiles. As in Hive, the keys are ignored,
// and each value is a record that a lines.RowFormat makes a row of. See package writable for the terms.
//
//	file    header { sync | record }, or where the header says so, header { sync block }
//	record  int size of both  int key's size  key  value, which may be compressed
//	block   vlong count, then compressed and after their sizes: keys' sizes, keys, values' sizes, values
package sequencefile

import (
	"hivelite/internal/diag"
	"hivelite/internal/serde"
	"hivelite/internal/serde/binfile"
	"hivelite/internal/serde/lines"
	"hivelite/internal/serde/writable"
)

// The classes of value that hold a record.
const (
	textClass  = "org.apache.hadoop.io.Text"
	bytesClass = "org.apache.hadoop.io.BytesWritable"
)

type format struct{ rows lines.RowFormat }

// New returns the format of SequenceFiles whose values are in the given row format.
func New(rows lines.RowFormat, schema serde.Schema) (serde.Format, error) {
	for _, key := range [...]string{lines.HeaderProperty, lines.FooterProperty} {
		if value := schema.Properties[key]; value != "" && value != "0" {
			return nil, diag.Errorf(diag.Unsupported, "%s is for text files, not SequenceFiles", key)
		}
	}
	rows, err := lines.Transcoded(rows, schema.Properties)
	return &format{rows: rows}, err
}

// Check implements serde.Format.
func (*format) Check(file serde.File) (err error) {
	if file.Size > 0 {
		_, err = readHeader(file)
	}
	return err
}

func readHeader(file serde.File) (*writable.Header, error) {
	if err := binfile.CheckMagic(file, "a Sequence", writable.SequenceMagic); err != nil {
		return nil, err
	}
	h, err := writable.ReadHeader(file)
	if err == nil && h.KeyClass == writable.OldRCFileKey {
		return nil, binfile.WrongFormat("a Sequence")
	}
	if err == nil && h.ValueClass != textClass && h.ValueClass != bytesClass {
		return nil, binfile.Unsupported("values of the Java class %s", h.ValueClass)
	}
	return h, err
}

package sequencefile

import (
	"bytes"
	"errors"
	"testing"

	"hivelite/internal/serde"
	"hivelite/internal/serde/delimited"
	"hivelite/internal/serde/lines/linestest"
	"hivelite/internal/serde/writable"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

func TestACopyKeepsKeys(t *testing.T) {
	schema := linestest.Schema(nil, types.Int)
	rows, err := delimited.New(schema)
	if err != nil {
		t.Fatal(err)
	}
	f := &format{rows: rows}
	header := writable.Header{KeyClass: textClass, ValueClass: bytesClass}
	data := append(header.Encode(), "\x00\x00\x00\x0b\x00\x00\x00\x04\x03key\x00\x00\x00\x031.9"...)
	for _, compressed := range []string{"false", "true", "false"} {
		file, copying := serde.File{Size: int64(len(data)), Data: bytes.NewReader(data)}, f.NewCopy()
		if lost, err := copying.Admit(file); lost != "" || err != nil {
			t.Fatal(lost, err)
		}
		reader, noReader := copying.NewReader(serde.Scan{BatchRows: 1})
		writer, noWriter := copying.NewWriter(serde.WriteOptions{Setting: func(key string) string {
			return map[string]string{"hive.exec.compress.output": compressed}[key]
		}})
		if err := errors.Join(noReader, noWriter); err != nil {
			t.Fatal(err)
		}
		var block serde.Block
		var out bytes.Buffer
		err := reader.Read(file, 0, file.Size, func(batch *vector.Batch) error {
			return errors.Join(writer.NewEncoder().Encode([]*vector.Batch{batch}, &block), writer.NewFramer().Append(&out, &block))
		})
		if err != nil {
			t.Fatal(err)
		}
		data = out.Bytes()
	}
	if !bytes.HasSuffix(data, []byte("\x03key\x00\x00\x00\x031.9")) || !bytes.Contains(data, []byte(textClass+"\x22"+bytesClass)) {
		t.Errorf("got %q", data)
	}
}

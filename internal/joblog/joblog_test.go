package joblog

import (
	"os"
	"strconv"
	"testing"
)

func TestRingKeepsTheNewestAndSkipsDamage(t *testing.T) {
	log := New(t.TempDir())
	if entries, err := log.Recent(5); err != nil || entries != nil {
		t.Fatalf("a new log has %v, %v", entries, err)
	}
	const total = Capacity + 10
	for i := int64(1); i <= total; i++ {
		if id, err := log.Append(strconv.AppendInt(nil, i, 10)); id != i || err != nil {
			t.Fatalf("entry %d got number %d, %v", i, id, err)
		}
	}
	for id, kept := range map[int64]bool{-1: false, 10: false, 11: true, total: true, total + 1: false} {
		entry, err := log.Get(id)
		if err != nil || (entry != nil) != kept || kept && string(entry.Data) != strconv.FormatInt(id, 10) {
			t.Errorf("entry %d is %v, %v", id, entry, err)
		}
	}

	data, err := os.ReadFile(log.path)
	if err != nil || len(data) > fileHeader+Capacity*slotBytes {
		t.Fatalf("the file has %d bytes, %v", len(data), err)
	}
	data[offset(total-1)+slotHeader]++
	if err := os.WriteFile(log.path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	if entries, err := log.Recent(3); err != nil || len(entries) != 2 || entries[0].ID != total-2 || entries[1].ID != total {
		t.Errorf("got %v, %v", entries, err)
	}
}

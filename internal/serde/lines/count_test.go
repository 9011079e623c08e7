package lines_test

import (
	"strings"
	"testing"

	"hivelite/internal/serde"
)

func TestEstimateRows(t *testing.T) {
	for _, rows := range []int64{0, 3, 100_000} {
		text := strings.Repeat("some text\n", int(rows))
		got, err := open(t, false, 0, 0).EstimateRows(serde.File{Name: "rows", Size: int64(len(text)), Data: strings.NewReader(text)})
		if err != nil || got < rows-rows/100 || got > rows+rows/100 {
			t.Errorf("%d rows are taken for %d, with the error %v", rows, got, err)
		}
	}
}

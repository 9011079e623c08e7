package bytescan

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAllLoopsFindEveryMark(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		alphabet := []int{1, 3, 12, 128, 129, 256}[random.IntN(6)]
		data := make([]byte, random.IntN([]int{70, 300, 3 * stepBytes}[random.IntN(3)]))
		for i := range data {
			data[i] = byte(random.IntN(alphabet))
		}
		var set Set
		for i := range set {
			set[i] = byte(random.IntN(alphabet))
		}
		from := random.IntN(len(data) + 1)
		want, wantASCII := []uint32{7}, true
		for i := from; i < len(data); i++ {
			wantASCII = wantASCII && data[i] < 0x80
			if slices.Contains(set[:], data[i]) {
				want = append(want, uint32(i))
			}
		}
		for v := range bestVectors() + 1 {
			if got, ascii := findWith(v, []uint32{7}, data, from, set); !slices.Equal(got, want) || ascii != wantASCII {
				t.Fatalf("set %v in %v from %d: got %v, %t; want %v, %t", set, data, from, got, ascii, want, wantASCII)
			}
		}
	}
}

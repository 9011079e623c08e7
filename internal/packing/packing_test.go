package packing

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestVectorCodeAgreesWithItsTwins(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		base, spread := rapid.Int64().Draw(t, "base"), rapid.IntRange(0, 64).Draw(t, "bits")
		numbers := rapid.SliceOfN(rapid.Int64(), 0, 70).Draw(t, "numbers")
		for i, x := range numbers {
			numbers[i] = base + int64(uint64(x)<<(64-spread)>>(64-spread))
		}
		least, most := Range(numbers, math.MaxInt64, math.MinInt64)
		if low, high := rangeOfEach(numbers, math.MaxInt64, math.MinInt64); low != least || high != most {
			t.Fatalf("the range is %d to %d, want %d to %d", least, most, low, high)
		}
		width := Width(least, most)
		size := width * len(numbers)
		got, want := make([]byte, size+Slack), make([]byte, size+Slack)
		Pack(got, numbers, least, width)
		if packEach(want, numbers, least, width); !bytes.Equal(got[:size], want[:size]) {
			t.Fatalf("packed %x, want %x", got[:size], want[:size])
		}
		for _, unpack := range []func([]int64, []byte, int64, int){Unpack, unpackEach} {
			back := make([]int64, len(numbers))
			if unpack(back, got[:size:size], least, width); !slices.Equal(back, numbers) {
				t.Fatalf("unpacked %v", back)
			}
		}
	})
}

package memory

import (
	"runtime"
	"runtime/debug"
	"sync"

	"hivelite/internal/vector"
)

const (
	// hugeHeapBytes is how much of the heap is put on huge pages. Beyond it, most memory is in slices
	// that are large enough to ask for their own.
	hugeHeapBytes = 64 << 20
	// BallastBytes is memory that is never touched, but that the collector counts as live. With less, it
	// runs many times while a statement's first buffers are made; with more, garbage takes fresh pages.
	BallastBytes = 24 << 20
	// garbagePercent is how much garbage may gather, against what is live. Bulk data holds no pointers, so a
	// collection takes little time; with less, those of a large catalog's partitions would show.
	garbagePercent = 50
)

// PrepareHeap readies the process's heap for large inputs. The first call takes about 2 ms.
//
// Faults on fresh 4 KB pages can be a third of a short query's time, and Go never asks for larger pages.
// But advice stays with a range of addresses, so what is carved from a freed slice inherits it.
func PrepareHeap() { ballast() }

var ballast = sync.OnceValue(func() []byte {
	defer debug.SetGCPercent(min(debug.SetGCPercent(-1), garbagePercent))
	// The ballast comes first. A slice that starts on used pages is cleared as a whole, which would fault in all of it.
	kept := make([]byte, BallastBytes)
	if runtime.GOOS == "linux" {
		vector.Make[byte](hugeHeapBytes)
		runtime.GC()
	}
	return kept
})

package writes

import (
	"flag"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// quickSequences is enough for every kind of step to be taken.
const quickSequences = 40

var (
	sequences = flag.Int("sequences", quickSequences, "how many sequences to run")
	firstSeed = flag.Uint64("seed", 1, "the seed of the first sequence")
	reports   = flag.Int("reports", 3, "stop after this many sequences with a difference")
)

func TestMain(m *testing.M) {
	time.Local = time.UTC
	m.Run()
}

func TestRandomWrites(t *testing.T) {
	var (
		workers       sync.WaitGroup
		begun, failed atomic.Int64
		mu            sync.Mutex
		all           = tally{}
	)
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for n := begun.Add(1); n <= int64(*sequences) && failed.Load() < int64(*reports); n = begun.Add(1) {
				s := plan(*firstSeed + uint64(n) - 1)
				o := s.play()
				mu.Lock()
				all.merge(o.tally)
				mu.Unlock()
				if o.difference != nil {
					failed.Add(1)
					o = s.shrink(o)
					t.Fail()
					// Not through t, which would indent the script and so spoil it.
					fmt.Printf("\n# -seed %d -sequences 1: %s: %s\n%s", s.seed, o.difference.what,
						strings.ReplaceAll(o.difference.detail, "\n", "\n#   "), o.script)
				}
			}
		})
	}
	workers.Wait()
	t.Logf("\n%s", all)
	if t.Failed() || *sequences < quickSequences {
		return
	}
	if idle := all.idle(); len(idle) > 0 {
		t.Errorf("these kinds of step never did their work: %q", idle)
	}
	if total := all.total(); total.open*20 > total.succeeded+total.refused {
		t.Errorf("the model left %d of %d statements open", total.open, total.succeeded+total.refused)
	}
}

package warehouse

import (
	"context"
	"errors"
	"testing"

	"hivelite/internal/diag"
)

// free reports whether another connection can have a lock without waiting.
func (f fixture) free(lock Lock) bool {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	locks := openFixture(f.t, f.Home(), f.host).NewLocks()
	defer locks.Release()
	_, err := locks.Acquire(ctx, lock)
	if !errors.Is(err, context.Canceled) {
		must(f.t, err)
	}
	return err == nil
}

func TestWhichLocksConflict(t *testing.T) {
	f := newFixture(t)
	read, write := Lock{Database: "d", Table: "t"}, Lock{Database: "d", Table: "t", Exclusive: true}
	for _, test := range []struct {
		held, wanted Lock
		free         bool
	}{
		{read, read, true},
		{read, write, false},
		{write, read, false},
		{write, Lock{Database: "d", Table: "u", Exclusive: true}, true},
		{read, Lock{Database: "d", Exclusive: true}, false},
		{Lock{Database: "d", Exclusive: true}, read, false},
	} {
		locks := f.NewLocks()
		_, err := locks.Acquire(t.Context(), test.held)
		must(t, err)
		if f.free(test.wanted) != test.free {
			t.Errorf("%+v does not hold", test)
		}
		if locks.Release(); !f.free(test.wanted) {
			t.Errorf("%+v: still locked after Release", test)
		}
	}
}

func TestCrossedLocksDoNotDeadlock(t *testing.T) {
	f := newFixture(t)
	tables := []string{"a", "b"}
	var sets [2]*Locks
	for i := range sets {
		sets[i] = openFixture(t, f.Home(), f.host).NewLocks()
		_, err := sets[i].Acquire(t.Context(), Lock{Database: "d", Table: tables[i]})
		must(t, err)
	}
	var stale [2]bool
	group, ctx := diag.NewGroup(t.Context())
	for i, locks := range sets {
		group.Go(func() (err error) {
			defer locks.Release()
			stale[i], err = locks.Acquire(ctx, Lock{Database: "d", Table: tables[1-i], Exclusive: true})
			return err
		})
	}
	must(t, group.Wait())
	if !stale[0] && !stale[1] {
		t.Error("one of the two had to let go, yet neither was told")
	}
}

func TestWaitingWriterIsVisibleAndKeepsNewReadersOut(t *testing.T) {
	f := newFixture(t)
	read := Lock{Database: "d", Table: "t"}
	reader := f.NewLocks()
	_, err := reader.Acquire(t.Context(), read)
	must(t, err)

	other, told := openFixture(t, f.Home(), f.host), ""
	other.options.Waiting = func(what string) {
		if told = what; f.free(read) {
			t.Error("a new reader overtook the writer")
		}
		reader.Release()
	}
	writer := other.NewLocks()
	defer writer.Release()
	if _, err := writer.Acquire(t.Context(), Lock{Database: "d", Table: "t", Exclusive: true}); err != nil || told != "table d.t" {
		t.Errorf("got %v after being told of %q", err, told)
	}
}

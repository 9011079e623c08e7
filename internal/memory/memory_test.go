package memory

import (
	"testing"
	"testing/fstest"
)

func TestReservationsShareOneLimit(t *testing.T) {
	budget := NewBudget(100)
	a, b := budget.NewReservation(), budget.NewReservation()
	if !a.Resize(70) || b.Resize(31) || !b.Resize(30) {
		t.Fatal("the limit is not 100")
	}
	b.Force(50)
	if !a.Resize(60) || a.Resize(61) {
		t.Fatal("beyond the limit, shrinking must work and growing must not")
	}
	a.Release()
	b.Release()
	if budget.Used() != 0 || budget.Peak() != 120 {
		t.Fatalf("used %d, peak %d", budget.Used(), budget.Peak())
	}
}

func TestContainerLimit(t *testing.T) {
	for name, c := range map[string]struct {
		files map[string]string
		want  int64
	}{
		"no groups": {nil, 1000},
		"a parent's limit": {map[string]string{
			"proc/self/cgroup": "0::/a/b\n", "sys/fs/cgroup/a/b/memory.max": "max\n", "sys/fs/cgroup/a/memory.max": "300\n",
		}, 300},
		"version 1": {map[string]string{
			"proc/self/cgroup": "5:cpu:/x\n4:memory:/x\n", "sys/fs/cgroup/memory/memory.limit_in_bytes": "200\n",
		}, 200},
		"more than the machine": {map[string]string{"proc/self/cgroup": "0::/\n", "sys/fs/cgroup/memory.max": "5000\n"}, 1000},
	} {
		root := fstest.MapFS{}
		for file, text := range c.files {
			root[file] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := containerLimit(root, 1000); got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}

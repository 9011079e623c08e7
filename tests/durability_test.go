package tests

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"hivelite/internal/diag"
)

var (
	kills   = flag.Int("kills", 6, "how often to kill each statement in TestKill")
	crowd   = flag.Int("crowd", 6, "how many processes share the home in TestCrowd")
	crowded = flag.Duration("crowded", time.Second, "how long TestCrowd runs")
)

const dynamic = "set hive.exec.dynamic.partition.mode=nonstrict; set hive.exec.max.dynamic.partitions.pernode=1000;"

// command returns a silent run of some statements.
func (s *sandbox) command(ctx context.Context, script string) *exec.Cmd {
	command := exec.CommandContext(ctx, os.Getenv(binaryVariable), "-S", "-e", script)
	command.Dir, command.Env = s.dir, s.env
	return command
}

// answer returns what some statements print, without the last line break. They must not fail.
func (s *sandbox) answer(t *testing.T, script string) string {
	t.Helper()
	got := s.hivelite(t, "-S", "-e", script)
	if got.status != 0 {
		t.Fatalf("%s\n%s", script, got.stderr)
	}
	return strings.TrimSuffix(got.stdout, "\n")
}

// home returns the folder of the sandbox's home.
func (s *sandbox) home() string {
	for _, variable := range s.env {
		if home, ok := strings.CutPrefix(variable, "HIVELITE_HOME="); ok {
			return home
		}
	}
	return ""
}

func (s *sandbox) wantSound(t *testing.T) {
	t.Helper()
	if got := s.hivelite(t, "check"); got.status != 0 {
		t.Errorf("check says:\n%s%s", got.stdout, got.stderr)
	}
}

// TestKill kills statements at random moments. Each raises a generation by one, which probe prints if it
// is the same everywhere and no row is lost.
func TestKill(t *testing.T) {
	const numbers = "create table n as select i from (select posexplode(split(space(299), ' ')) as (i, s)) x;"
	for _, test := range []struct{ name, setup, statement, probe string }{
		{
			"overwrite", "create table p (g int) partitioned by (k int); insert into p partition (k) select 0, i from n",
			"insert overwrite table p partition (k) select g + 1, k from p",
			"select if(min(g) = max(g) and count(*) = 300 and count(distinct k) = 300, min(g), -1) from p",
		},
		{
			"multi-insert", "create table a as select 0 g, i from n; create table b (g int) clustered by (g) into 8 buckets location 'file://HOST/b'",
			"from a insert overwrite table a select g + 1, i insert into b select g + 1",
			"select if(low = high and n = 300 and m = 300 * low, low, -1) from (select min(g) low, max(g) high, count(*) n from a) x, (select count(*) m from b) y",
		},
		{
			"load", "create table l (i int); create table src (i int) clustered by (i) into 50 buckets; create external table inbox (i int) location '/user/hive/warehouse/src'",
			"load data inpath '/user/hive/warehouse/src' into table l",
			"select if(n % 300 = 0 and m in (0, 300), n div 300, -1) from (select count(*) n from l) x, (select count(*) m from inbox) y",
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			s := newSandbox(t, t.TempDir())
			s.answer(t, dynamic+numbers+strings.ReplaceAll(test.setup, "HOST", s.dir))
			generation, killed, undone, happened := 0, 0, 0, true
			for delay := time.Hour; killed < *kills; {
				if test.name == "load" {
					if left := s.answer(t, "select count(*) from src; insert overwrite table src select i from n"); (left == "0") != happened {
						t.Fatalf("the source has %s rows, and whether they were loaded is %t", left, happened)
					}
				}
				ctx, cancel := context.WithTimeout(t.Context(), delay/8+rand.N(delay))
				command := s.command(ctx, dynamic+test.statement)
				started := time.Now()
				output, _ := command.CombinedOutput()
				cancel()
				// The delay follows the time that a whole run takes.
				finished := command.ProcessState != nil && command.ProcessState.Exited()
				if finished {
					delay = time.Since(started)
				} else {
					killed, delay = killed+1, delay+delay/50
				}
				if strings.Contains(s.hivelite(t, "check").stdout, "was interrupted") {
					undone++
				}
				got := s.answer(t, test.probe)
				if happened = got == fmt.Sprint(generation+1); happened {
					generation++
				} else if finished || got != fmt.Sprint(generation) {
					t.Fatalf("generation %d became %s; finished is %t\n%s", generation, got, finished, output)
				}
			}
			s.wantSound(t)
			t.Logf("%d kills, %d of them while publishing; %d generations", killed, undone, generation)
		})
	}
}

// TestCrowd has processes insert, overwrite, alter, drop and read on a home that none of them has seen before.
func TestCrowd(t *testing.T) {
	s := newSandbox(t, t.TempDir())
	const setup = dynamic + `create table if not exists ledger (amount int) partitioned by (side string);
		create table if not exists mirror (amount int); create table if not exists counter (n int);`
	const balanced = "select coalesce(sum(amount), 0) = 0 from "
	var entries, increments, runs atomic.Int64
	jobs := []struct {
		script, want string
		tally        *atomic.Int64
	}{
		{"insert into ledger partition (side) values (5, 'in'), (-5, 'out')", "", &entries},
		{"insert overwrite table ledger partition (side) select -amount, side from ledger", "", nil},
		{"insert overwrite table counter select coalesce(max(n), 0) + 1 from counter", "", &increments},
		{"insert overwrite table mirror select amount from ledger", "", nil},
		{"insert into ledger partition (side='in') select amount from mirror where amount = 0", "", nil},
		{"alter table ledger set tblproperties ('a'='b'); alter table ledger concatenate", "", nil},
		{"drop table if exists mirror_copy; create table if not exists mirror_copy as select * from mirror", "", nil},
		{balanced + "ledger;" + balanced + "mirror", "true\ntrue\n", nil},
	}
	group, ctx := diag.NewGroup(t.Context())
	end := time.Now().Add(*crowded)
	for process := range *crowd {
		group.Go(func() error {
			for turn := process; time.Now().Before(end) || turn < process+len(jobs); turn++ {
				job := jobs[turn%len(jobs)]
				var stderr strings.Builder
				command := s.command(ctx, setup+job.script)
				command.Stderr = &stderr
				if output, err := command.Output(); err != nil || string(output) != job.want {
					return fmt.Errorf("%s printed %q and %q: %w", job.script, output, &stderr, err)
				}
				if runs.Add(1); job.tally != nil {
					job.tally.Add(1)
				}
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		t.Fatal(err)
	}
	want := fmt.Sprintf("%d\t0\n%d", 2*entries.Load(), increments.Load())
	if got := s.answer(t, "select count(*), sum(amount) from ledger; select n from counter"); got != want {
		t.Errorf("the totals are %q, want %q", got, want)
	}
	s.wantSound(t)
	t.Logf("%d runs", runs.Load())
}

// TestNoRoom stands a limit on the size of files in for a full disk.
func TestNoRoom(t *testing.T) {
	const many = "(select posexplode(split(space(%d), ' ')) as (i, s)) x"
	s := newSandbox(t, t.TempDir())
	s.answer(t, "create table t (v string) partitioned by (k string); insert into t partition (k='old') values ('old')")
	for name, script := range map[string]string{
		"staging":    "insert overwrite table t partition (k='old') select repeat('x', 100) from " + fmt.Sprintf(many, 9999),
		"committing": dynamic + "insert overwrite table t partition (k) select 'x', if(i = 0, 'old', rpad(i, 200, 'x')) from " + fmt.Sprintf(many, 149),
	} {
		// The shell counts in blocks of 512 bytes, or of 1,024.
		got := s.run(t, "sh", "-c", `ulimit -f 128 && exec hivelite -S -e "$0"`, script)
		if got.status == 0 || !strings.Contains(strings.ToLower(got.stderr), "file too large") {
			t.Errorf("%s: status %d, %s", name, got.status, got.stderr)
		}
		s.wantSound(t)
		if got := s.answer(t, "select * from t"); got != "old\told" {
			t.Errorf("%s left %q", name, got)
		}
	}
}

func TestReadOnlyHome(t *testing.T) {
	if os.Getuid() == 0 {
		t.Skip("root may write anywhere")
	}
	s := newSandbox(t, t.TempDir())
	s.answer(t, "create table t as select 7 v")
	s.run(t, "chmod", "-R", "a-w", s.home())
	defer s.run(t, "chmod", "-R", "u+w", s.home())
	if got := s.answer(t, "select * from t; dfs -cat /user/hive/warehouse/t/*"); got != "7\n7" {
		t.Errorf("got %q", got)
	}
	if got := s.hivelite(t, "-e", "drop table t"); !strings.Contains(got.stderr, "read-only") {
		t.Errorf("a write printed %q", got.stderr)
	}
}

func TestCheckPrintsWhatMendsEachFinding(t *testing.T) {
	s := newSandbox(t, t.TempDir())
	s.answer(t, `create table p (v int) partitioned by (k string) stored as parquet; create table gone (v int);
		insert into p partition (k='lost') values (1); insert into p partition (k="it's") values (2);
		create table b (v int) clustered by (v) into 2 buckets; insert into b values (1), (2);
		create external table e (v int) clustered by (v) into 2 buckets location '/e'`)
	s.wantSound(t)

	tables := filepath.Join(s.home(), "fs/user/hive/warehouse")
	damage := s.run(t, "sh", "-ec", `cd "$0"; mv p/k=lost p/k=found; echo junk > p/k=it%27s/junk; rmdir gone
		echo 3 >> b/000000_0; echo 4 > ../../../e/000001_0; mkdir ../../../../staging/dead`, tables)
	if damage.status != 0 {
		t.Fatal(damage.stderr)
	}
	got := s.hivelite(t, "check")
	if again := s.hivelite(t, "check"); got.status != 1 || !strings.Contains(got.stderr, "7 problem(s)") || again != got {
		t.Fatalf("check said %+v, and then %+v", got, again)
	}
	s.answer(t, got.stdout)
	s.wantSound(t)
	if got := s.answer(t, "select * from p; select * from b; select * from e"); got != "1\tfound\n2\tit's\n2\n3\n1\n4" {
		t.Errorf("after mending: %q", got)
	}
}

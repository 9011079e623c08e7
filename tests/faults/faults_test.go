package faults

import (
	"errors"
	"math/rand/v2"
	"testing"

	"hivelite/internal/warehouse/faultfs"
)

const (
	plain       = "create table t (v int); insert into t values (1); insert into t values (2)"
	partitioned = "create table p (v int) partitioned by (a int, b int); insert into p partition (a, b) values (1, 1, 1), (2, 2, 2)"
	bucketed    = "create table b (v int) clustered by (v) into 2 buckets; insert into b values (1), (2)"
	onHost      = "create table h (v int) location 'host://near/theirs'; insert into h values (1)"
)

// scenario is one statement, and what makes the home that it meets.
type scenario struct{ name, setup, statement string }

func scenarios() []scenario {
	return []scenario{
		{"create", plain, "create table u (v int) location '/new/deep/u'"},
		{"ctas", plain, "create table u stored as parquet as select * from t"},
		{"insert into", plain, "insert into t values (3)"},
		{"overwrite", plain, "insert overwrite table t select v + 10 from t"},
		{"overwrite partitions", partitioned, "insert overwrite table p partition (a, b) values (3, 1, 1), (4, 3, 3)"},
		{"overwrite host files", onHost, "insert overwrite table h values (5)"},
		{"overwrite directory", plain + "; insert overwrite directory 'host://far/out' select 0", "insert overwrite directory 'host://far/out' select * from t"},
		{"multi-insert", plain + ";" + bucketed + ";" + onHost, "from t insert overwrite table b select v + 2 insert into h select v"},
		{"load a copy", plain, "load data local inpath 'ROOT/near/in' into table t"},
		{"load by moving", plain + "; load data local inpath 'ROOT/near/theirs/a' into table t", "load data inpath 'host://near/in' overwrite into table t"},
		{"load across volumes", plain, "load data inpath 'host://far/in/a' into table t"},
		{"load into buckets", bucketed, "load data inpath 'host://near/in/a' overwrite into table b"},
		{"merge", plain, "merge into t using (select 2 k union all select 3 k) s on v = k when matched then delete when not matched then insert values (k)"},
		{"truncate", partitioned, "truncate table p"},
		{"drop", bucketed, "drop table b"},
		{"drop on the host", onHost, "drop table h"},
		{"drop partition", partitioned, "alter table p drop partition (a=1)"},
		{"drop database", "create database d; use d;" + plain, "drop database d cascade"},
		{"rename", bucketed, "alter table b rename to c"},
		{"rename partition", partitioned, "alter table p partition (a=1, b=1) rename to partition (a=5, b=5)"},
		{"exchange", partitioned + "; create table q like p", "alter table q exchange partition (a=1, b=1) with table p"},
		{"concatenate", plain, "alter table t concatenate"},
		{"exchange host files", "create external table e (v int) partitioned by (a int) location 'host://near'; alter table e add partition (a=1) location 'theirs';" +
			"create table q (v int) partitioned by (a int)", "alter table q exchange partition (a=1) with table e"},
		{"remove a host folder", onHost, "dfs -rm -r host://near/theirs"},
		{"make a host folder again", onHost + "; dfs -rm -r host://near/theirs", "insert into h values (2)"},
		{"append", plain, "dfs -appendToFile ROOT/near/in/a /user/hive/warehouse/t/000000_0"},
		{"dfs", plain, "dfs -cp -f host://far/in/a /user/hive/warehouse/t/000000_0"},
	}
}

// mishap is a way for a process to fail. lose says which unsynced effects a power cut takes, if there is one.
type mishap struct {
	name string
	plan faultfs.Plan
	lose func() bool
}

func mishaps() []mishap {
	random := rand.New(rand.NewPCG(1, 2))
	return []mishap{
		{"error", faultfs.Plan{Reads: true}, nil},
		{"kill", faultfs.Plan{Halt: true}, nil},
		{"power cut", faultfs.Plan{Halt: true}, func() bool { return true }},
		{"power cut that loses some", faultfs.Plan{Halt: true}, func() bool { return random.IntN(2) == 0 }},
	}
}

// suffer runs a script with a mishap at an operation, and reports whether it got that far.
func (w *world) suffer(m mishap, at int, script string) (struck bool, err error) {
	m.plan.FailAt = at
	files, err := w.run(m.plan, script)
	if m.lose != nil {
		w.must(files.CutPower(m.lose))
	}
	if err != nil && !errors.Is(err, faultfs.ErrInjected) {
		w.t.Fatalf("%s at %d is not the cause given: %v", m.name, at, err)
	}
	return files.Failed(), err
}

func TestFaultAtEveryStep(t *testing.T) {
	for _, s := range scenarios() {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			_, err := w.run(faultfs.Plan{}, s.setup)
			w.must(err)
			w.saved = w.files()
			before := w.state()
			_, err = w.run(faultfs.Plan{}, s.statement)
			w.must(err)
			after := w.state()
			if before == after {
				t.Fatal("the statement changes nothing")
			}
			points, inRecovery := 0, 0
			for _, m := range mishaps() {
				// The last round has no fault, but still the power cut.
				for at, struck := 1, true; struck; at++ {
					w.restore()
					struck, err = w.suffer(m, at, s.statement)
					points++
					inRecovery += w.recover(m)
					want := after
					if err != nil {
						want = before
					}
					if got := w.state(); got != want {
						t.Fatalf("%s at %d (%v) left\n%s\nwant\n%s", m.name, at, err, got, want)
					}
				}
			}
			t.Logf("%d faults, and %d in recovery", points, inRecovery)
		})
	}
}

// recover starts processes that each die one step later than the last, until one recovers. It returns how many died.
func (w *world) recover(m mishap) (died int) {
	const anyStatement = "use default"
	for m.plan.Halt {
		if struck, _ := w.suffer(m, died+1, anyStatement); !struck {
			break
		}
		died++
	}
	// A sweep is not synced, so a power cut may have brought back what it removed.
	_, err := w.run(faultfs.Plan{}, anyStatement)
	w.must(err)
	return died
}

package dynpart

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"testing"

	"hivelite/internal/catalog"
	"hivelite/internal/diag"
	"hivelite/internal/flow"
	"hivelite/internal/memory"
	"hivelite/internal/plan"
	"hivelite/internal/serde"
	"hivelite/internal/serde/codec"
	"hivelite/internal/serde/formats"
	"hivelite/internal/types"
	"hivelite/internal/vector"
	"hivelite/internal/warehouse"
)

// job is a write of rows (number, padding, key[, bucket]) whose numbers rise.
type job struct {
	rows, pieces, keys, buckets, threads int
	budget                               int64
	compressed                           bool
	rules                                Rules
	// backwards holds up piece 0 until piece 1 has pushed all its rows.
	backwards   bool
	distributed bool
	// keyOf gives the key of a row, or nil for a random one.
	keyOf func(piece, row int) int
}

func generous() Rules {
	return Rules{Enabled: true, MaxPartitions: 1e6, MaxPerNode: 1e6, MaxFiles: 1e6, DefaultPartition: warehouse.DefaultPartition}
}

// input returns the batches of each piece, and the text that each file is to hold.
func (j job) input() (pieces [][]*vector.Batch, want map[string]*strings.Builder) {
	random := rand.New(rand.NewPCG(uint64(j.rows), uint64(j.keys)))
	columns := []types.Type{types.BigInt, types.String, types.String, types.Int}[:3+min(j.buckets, 1)]
	pieces, want = make([][]*vector.Batch, j.pieces), map[string]*strings.Builder{}
	for row := 0; row < j.rows; {
		piece, batch := row*j.pieces/j.rows, vector.NewBatch(columns)
		batch.Reset(min(1+random.IntN(vector.BatchRows), j.rows-row))
		for i := range batch.Len {
			key, bucket, padding := random.IntN(j.keys), 0, strings.Repeat("x", random.IntN(100))
			if j.keyOf != nil {
				key = j.keyOf(piece, row)
			}
			batch.Columns[0].Ints[i] = int64(row)
			batch.Columns[1].SetText(i, padding)
			name := warehouse.DefaultPartition
			if key > 0 {
				name = fmt.Sprint(key)
				batch.Columns[2].SetText(i, name)
			} else if row%2 == 0 {
				batch.Columns[2].SetNull(i)
			}
			if j.buckets > 0 {
				bucket = random.IntN(j.buckets - 1)
				batch.Columns[3].Ints[i] = int64(bucket)
			}
			path := fmt.Sprintf("/t/k=%s/%06d_0", name, bucket)
			if want[path] == nil {
				want[path] = &strings.Builder{}
			}
			fmt.Fprintf(want[path], "%d\x01%s\n", row, padding)
			row++
		}
		pieces[piece] = append(pieces[piece], batch)
	}
	return pieces, want
}

func (j job) run(t *testing.T, pieces [][]*vector.Batch) (*warehouse.Warehouse, []Written, error) {
	t.Helper()
	w, err := warehouse.Open(warehouse.Options{Home: t.TempDir(), Throwaway: true})
	must(t, err)
	t.Cleanup(func() { must(t, w.Close()) })
	table := &catalog.Table{PartitionKeys: []catalog.Column{{Name: "k", Type: types.String}}}
	table.Storage.Location, table.Storage.Buckets.Count = "/t", j.buckets
	table.Storage.Columns = []catalog.Column{{Name: "n", Type: types.BigInt}, {Name: "s", Type: types.String}}
	text, err := formats.StoredAs("textfile")
	must(t, err)
	format, err := formats.Open(text, formats.SchemaOf(&table.Storage, nil, nil))
	must(t, err)
	settings := map[string]string{"hive.exec.compress.output": fmt.Sprint(j.compressed), "mapred.output.compression.codec": codec.HadoopSnappy.Class()}
	writer, err := format.NewWriter(serde.WriteOptions{Setting: func(key string) string { return settings[key] }})
	must(t, err)

	change, budget := w.Begin(), memory.NewBudget(j.budget)
	defer change.Discard()
	locate := func(values []string) (Destination, error) {
		folder, err := warehouse.PartitionLocation(table, values)
		return Destination{Folder: folder}, err
	}
	sink, err := NewTable(&plan.TableTarget{Table: table, Distributed: j.distributed}, j.rules, locate,
		Options{Change: change, Writer: writer, Budget: budget, Threads: j.threads, SpillFolder: t.TempDir()})
	must(t, err)
	defer func() {
		if sink.Close(); budget.Used() != 0 {
			t.Errorf("%d bytes of the budget were not given back", budget.Used())
		}
		if most := j.budget + int64(4*j.threads*runBytes); budget.Peak() > most {
			t.Errorf("took %d bytes of a budget of %d", budget.Peak(), j.budget)
		}
	}()
	if err := j.push(t.Context(), sink, pieces); err != nil {
		return nil, nil, err
	}
	if j.backwards && len(sink.stores) == 0 {
		t.Error("no run was parked")
	}
	must(t, sink.Finish(t.Context()))
	_, err = change.Commit(t.Context())
	must(t, err)
	return w, sink.Written(), nil
}

func (j job) push(ctx context.Context, sink flow.Sink, pieces [][]*vector.Batch) error {
	group, ctx := diag.NewGroup(ctx)
	var taken atomic.Int64
	pushed := make(chan struct{})
	for range j.threads {
		group.Go(func() error {
			worker, err := sink.NewWorker(ctx)
			for err == nil {
				piece := int(taken.Add(1)) - 1
				if piece >= len(pieces) {
					break
				}
				if j.backwards && piece == 0 {
					<-pushed
				}
				err = worker.Begin(flow.Piece{Number: piece, Origin: piece / 2})
				for i := 0; err == nil && i < len(pieces[piece]); i++ {
					err = worker.Push(pieces[piece][i])
				}
				if piece == 1 {
					close(pushed)
				}
				if err == nil {
					err = worker.End()
				}
			}
			return err
		})
	}
	return group.Wait()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestFilesHoldTheirRowsInOrder(t *testing.T) {
	for _, j := range []job{
		{rows: 150_000, pieces: 3, keys: 1, threads: 4, budget: 1 << 30},
		{rows: 150_000, pieces: 100, keys: 7, buckets: 4, threads: 3, budget: 0},
		{rows: 100_000, pieces: 5, keys: 300, threads: 4, budget: 8 << 20},
		{rows: 400_000, pieces: 2, keys: 5, threads: 8, budget: 1 << 30, backwards: true},
		{rows: 10, pieces: 4, keys: 3, threads: 1, budget: 1 << 30},
	} {
		pieces, want := j.input()
		for _, j.compressed = range []bool{false, true} {
			j.rules = generous()
			w, written, err := j.run(t, pieces)
			must(t, err)
			rows := int64(0)
			for _, partition := range written {
				rows += partition.Rows
				checkFolder(t, w, partition, max(j.buckets, 1), want)
			}
			if rows != int64(j.rows) {
				t.Errorf("%+v: %d rows were counted", j, rows)
			}
		}
	}
}

func checkFolder(t *testing.T, w *warehouse.Warehouse, partition Written, files int, want map[string]*strings.Builder) {
	t.Helper()
	entries, err := w.List(partition.Folder)
	must(t, err)
	if len(entries) != files || partition.Files != files {
		t.Errorf("%s has %d files, and says %d; want %d", partition.Folder, len(entries), partition.Files, files)
	}
	for _, entry := range entries {
		file, err := w.Open(entry.Location)
		must(t, err)
		c := codec.ByExtension(entry.Name())
		got, err := io.ReadAll(c.NewReader(file))
		must(t, err)
		must(t, file.Close())
		expected := ""
		if text := want[strings.TrimSuffix(string(entry.Location), c.Extension())]; text != nil {
			expected = text.String()
		}
		if string(got) != expected {
			t.Errorf("%s does not hold its rows in order: %d bytes, want %d", entry.Location, len(got), len(expected))
		}
	}
}

// Pieces 2n and 2n+1 come from one file. Each piece reaches two partitions of its own.
func TestLimits(t *testing.T) {
	for _, c := range []struct {
		change func(*job)
		want   string
	}{
		{func(j *job) { j.rules.MaxPerNode = 3 }, ""},
		{func(j *job) { j.rules.MaxPerNode = 2 }, "pernode=2"},
		{func(j *job) { j.rules.MaxPerNode, j.distributed = 1, true }, ""},
		{func(j *job) { j.rules.MaxPartitions, j.rules.MaxFiles = 12, 12 }, ""},
		{func(j *job) { j.rules.MaxPartitions = 11 }, "more than 11"},
		{func(j *job) { j.rules.MaxFiles = 11 }, "hive.exec.max.created.files=11"},
	} {
		j := job{rows: 30_000, pieces: 6, keys: 1, threads: 3, budget: 1 << 30, rules: generous()}
		j.keyOf = func(piece, row int) int { return 2*piece + row%2 }
		c.change(&j)
		pieces, _ := j.input()
		if _, _, err := j.run(t, pieces); (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v, want %q", j.rules, err, c.want)
		}
	}
}

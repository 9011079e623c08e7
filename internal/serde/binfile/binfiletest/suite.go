package binfiletest

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"hivelite/internal/plan"
	"hivelite/internal/serde"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Subject is a format under test.
type Subject struct {
	New     func(serde.Schema) (serde.Format, error)
	Columns func(serde.File) ([]types.Field, error)
	// Allows, if set, says whether the format keeps every value of a type.
	Allows func(types.Type) bool
	// Endless is set for a format with no footer.
	Endless bool
	// CodecKey is the setting that picks one of Codecs. The first is no compression.
	CodecKey string
	Codecs   []string
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// write returns a file that has a block for each batch.
func (s Subject) write(schema serde.Schema, blocks ...*vector.Batch) serde.File {
	settings := map[string]string{s.CodecKey: schema.Properties[s.CodecKey]}
	settings["hive.exec.compress.output"] = strconv.FormatBool(!slices.Contains([]string{"", s.Codecs[0]}, settings[s.CodecKey]))
	writer := must(must(s.New(schema)).NewWriter(serde.WriteOptions{Setting: func(key string) string { return settings[key] }}))
	encoder, framer := writer.NewEncoder(), writer.NewFramer()
	var out bytes.Buffer
	var block serde.Block
	for _, rows := range blocks {
		half := rows.Len / 2
		must(0, encoder.Encode([]*vector.Batch{rows.Slice(0, half), rows.Slice(half, rows.Len)}, &block))
		must(0, framer.Append(&out, &block))
	}
	must(0, framer.Finish(&out))
	return fileOf(out.Bytes())
}

// fileOf returns a file with the given contents.
func fileOf(data []byte) serde.File {
	return serde.File{Name: "test", Size: int64(len(data)), Data: bytes.NewReader(data)}
}

// read returns all the columns of a schema, read in three pieces.
func (s Subject) read(schema serde.Schema, file serde.File, scan serde.Scan) (*vector.Batch, error) {
	all := &vector.Batch{}
	for i, column := range schema.Columns {
		scan.Columns = append(scan.Columns, i)
		all.Columns = append(all.Columns, vector.New(column.Type))
	}
	format, err := s.New(schema)
	if err != nil {
		return nil, err
	}
	reader := must(format.NewReader(scan))
	for piece := range int64(3) {
		err := reader.Read(file, file.Size*piece/3, file.Size*(piece+1)/3, func(batch *vector.Batch) error {
			if all.Append(batch, 0, batch.Len); all.Len > 1<<20 {
				return errors.New("too many rows for a test")
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (s Subject) randomTable(r *rand.Rand, depth int, sizes ...int) (serde.Schema, []*vector.Batch) {
	schema := serde.Schema{
		Zone:       time.FixedZone("", 3600*r.IntN(5)),
		Properties: map[string]string{s.CodecKey: s.Codecs[r.IntN(len(s.Codecs))]},
	}
	for schema.Columns == nil || !s.allows(schema.Columns) {
		schema.Columns = randomFields(r, 1+r.IntN(4), depth)
	}
	blocks := make([]*vector.Batch, 1+r.IntN(3))
	for i := range blocks {
		blocks[i] = &vector.Batch{Len: sizes[r.IntN(len(sizes))]}
		for _, column := range schema.Columns {
			blocks[i].Columns = append(blocks[i].Columns, randomVector(r, column.Type, blocks[i].Len, true))
		}
	}
	return schema, blocks
}

func (s Subject) allows(fields []types.Field) bool {
	return s.Allows == nil || !slices.ContainsFunc(fields, func(f types.Field) bool { return !s.Allows(f.Type) || !s.allows(f.Type.Fields) })
}

func concat(blocks []*vector.Batch) *vector.Batch {
	all := vector.NewBatch(blocks[0].Types())
	for _, block := range blocks {
		all.Append(block, 0, block.Len)
	}
	return all
}

// checkSame fails unless two batches hold the same rows.
func checkSame(t *testing.T, got, want *vector.Batch) {
	t.Helper()
	if got.Len != want.Len {
		t.Fatalf("read %d rows, want %d", got.Len, want.Len)
	}
	for c, v := range want.Columns {
		for row := range want.Len {
			if vector.Compare(got.Columns[c], row, v, row) != 0 || v.Type.IsFloating() && !v.IsNull(row) &&
				v.Floats[row] == 0 && math.Signbit(v.Floats[row]) != math.Signbit(got.Columns[c].Floats[row]) {
				t.Fatalf("row %d of column %d, of type %s, differs", row, c, v.Type)
			}
		}
	}
}

func eachSeed(t *testing.T, seeds uint64, test func(r *rand.Rand)) {
	var seed uint64
	defer func() {
		if t.Failed() {
			t.Log("seed", seed)
		}
	}()
	for seed = range seeds {
		test(rand.New(rand.NewPCG(seed, 0)))
	}
}

// RoundTrip checks that tables of random types read back as they were written.
func (s Subject) RoundTrip(t *testing.T) {
	eachSeed(t, 100, func(r *rand.Rand) {
		schema, blocks := s.randomTable(r, 3, 0, 1, 7, 64, 513, 513, 3000, 21000)
		got, err := s.read(schema, s.write(schema, blocks...), serde.Scan{BatchRows: []int{13, 1000, 2048}[r.IntN(3)]})
		if err != nil {
			t.Fatal(err)
		}
		checkSame(t, got, concat(blocks))
	})
}

// LongLists checks lists that each hold more than a page, a chunk or a batch does.
func (s Subject) LongLists(t *testing.T) {
	const length = 100_000
	lists := vector.New(types.Array(types.String))
	lists.Reset(3)
	lists.BorrowChildren(randomVector(rand.New(rand.NewPCG(1, 2)), types.String, 2*length, false))
	lists.SetRange(0, 0, length)
	lists.SetRange(2, length, 2*length)
	want := &vector.Batch{Len: lists.Len, Columns: []*vector.Vector{lists}}
	schema := serde.Schema{Columns: []types.Field{{Name: "lists", Type: lists.Type}}, Zone: time.UTC}
	got, err := s.read(schema, s.write(schema, want), serde.Scan{BatchRows: 2})
	if err != nil {
		t.Fatal(err)
	}
	checkSame(t, got, want)
}

// Skipping checks that predicates lose no row that satisfies them, and do rule out others.
func (s Subject) Skipping(t *testing.T) {
	skipped := 0
	eachSeed(t, 80, func(r *rand.Rand) {
		schema, blocks := s.randomTable(r, 0, 5, 100, 35000)
		extra := randomType(r, 2)
		schema.Columns = append(schema.Columns, types.Field{Name: "extra", Type: extra})
		for _, block := range blocks {
			block.Columns = append(block.Columns, randomVector(r, extra, block.Len, true))
		}
		all := concat(blocks)
		row := r.IntN(all.Len)
		p := plan.Predicate{Op: plan.PredicateOp(r.IntN(int(plan.IsNotNull) + 1)), Values: all.Columns[0].Slice(row, row+1)}
		if p.Values.IsNull(0) {
			p.Op = max(p.Op, plan.IsNull)
		}
		got, err := s.read(schema, s.write(schema, blocks...), serde.Scan{BatchRows: 999, Predicates: []plan.Predicate{p}})
		if err != nil {
			t.Fatal(err)
		}
		skipped += all.Len - got.Len
		checkSame(t, filter(got, p), filter(all, p))
	})
	if skipped == 0 {
		t.Error("no row was skipped")
	}
}

func filter(batch *vector.Batch, p plan.Predicate) *vector.Batch {
	var rows []int32
	for row := range batch.Len {
		null, order := batch.Columns[0].IsNull(row), vector.Compare(batch.Columns[0], row, p.Values, 0)
		holds := [...]bool{
			plan.OneOf: order == 0, plan.Less: order < 0, plan.LessOrEqual: order <= 0,
			plan.Greater: order > 0, plan.GreaterOrEqual: order >= 0, plan.IsNull: false, plan.IsNotNull: true,
		}[p.Op]
		if null && p.Op == plan.IsNull || !null && holds {
			rows = append(rows, int32(row))
		}
	}
	kept := vector.NewBatch(batch.Types())
	kept.AppendRows(batch, rows)
	return kept
}

func (s Subject) smallFile(r *rand.Rand) (serde.Schema, []byte) {
	schema, blocks := s.randomTable(r, 2, 3, 40)
	file := s.write(schema, blocks...)
	data := make([]byte, file.Size)
	must(file.Data.ReadAt(data, 0))
	return schema, data
}

// Damage checks that a truncated file is refused, and that no changed byte makes the reader panic.
func (s Subject) Damage(t *testing.T) {
	eachSeed(t, 40, func(r *rand.Rand) {
		schema, data := s.smallFile(r)
		scan := serde.Scan{BatchRows: 16}
		size := 4 + r.IntN(len(data)-5)
		// A file with no footer can end after any block, but then has fewer rows.
		whole := must(s.read(schema, fileOf(data), scan))
		if part, err := s.read(schema, fileOf(data[:size]), scan); err == nil && (!s.Endless || part.Len >= whole.Len) {
			t.Fatalf("the first %d of %d bytes were read as a whole file", size, len(data))
		}
		for range 100 {
			damaged := slices.Clone(data)
			damaged[r.IntN(len(data))] = byte(r.Uint32())
			_, _ = s.read(schema, fileOf(damaged), scan)
		}
	})
}

// columnsOf returns the columns that some bytes claim to have, or else those of the seed's file.
func (s Subject) columnsOf(data []byte, seed uint64) ([]types.Field, error) {
	if s.Columns != nil {
		return s.Columns(fileOf(data))
	}
	schema, _ := s.randomTable(rand.New(rand.NewPCG(seed, 1)), 2, 0)
	return schema.Columns, nil
}

// Fuzz reads arbitrary bytes.
func (s Subject) Fuzz(f *testing.F) {
	s.Codecs = s.Codecs[:1]
	for seed := range uint64(20) {
		_, data := s.smallFile(rand.New(rand.NewPCG(seed, 1)))
		f.Add(data, seed)
	}
	f.Fuzz(func(_ *testing.T, data []byte, seed uint64) {
		if columns, err := s.columnsOf(data, seed); err == nil {
			scan := serde.Scan{BatchRows: 16}
			if len(columns) > 0 {
				scan.Predicates = []plan.Predicate{{Op: plan.IsNotNull}}
			}
			_, _ = s.read(serde.Schema{Columns: columns, Zone: time.UTC}, fileOf(data), scan)
		}
	})
}

package formats

import (
	"bytes"
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"

	"hivelite/internal/catalog"
	"hivelite/internal/serde"
	"hivelite/internal/serde/avro"
	"hivelite/internal/serde/orc"
	"hivelite/internal/serde/parquet"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Copies returns the ways to carry the rows of files in a format, which was opened with schema, into new files, where
// the columns in sets get new values. The first that admits all the files with no loss is the best.
func Copies(format catalog.Format, schema serde.Schema, opened serde.Format, sets []int) []serde.Copy {
	values := &valueCopy{Format: opened, classes: format, schema: schema}
	switch Container(format.InputFormat) {
	case "AVRO":
		return []serde.Copy{avro.NewFieldCopy(opened, sets), values}
	case "ORC":
		return []serde.Copy{values}
	case "PARQUET":
		return []serde.Copy{parquetCopy{parquet.NewCopy(opened), values}}
	default:
		return []serde.Copy{opened.(serde.Copier).NewCopy()}
	}
}

// HoldsInstants reports whether a copy writes a column that reads otherwise in another zone, though the
// Fidelity of its format keeps the column's type.
func HoldsInstants(c serde.Copy, column int) bool {
	copying, ok := c.(parquetCopy)
	return ok && copying.HoldsInstants(column)
}

// parquetCopy adds the checks of a valueCopy.
type parquetCopy struct {
	*parquet.Copy
	values *valueCopy
}

func (c parquetCopy) Admit(file serde.File) (lost string, err error) {
	if lost, err = c.values.checkRoom(file); err != nil {
		return "", err
	}
	meaning, err := c.Copy.Admit(file)
	return cmp.Or(lost, meaning), err
}

// valueCopy is a serde.Copy of ORC and Avro, whose files say what they hold. Its parts are the
// declared columns, so it admits a file by checking that those have room for all its values.
type valueCopy struct {
	serde.Format
	classes catalog.Format
	schema  serde.Schema
}

func (c *valueCopy) Parts() []types.Type {
	parts := make([]types.Type, len(c.schema.Columns))
	for i, column := range c.schema.Columns {
		parts[i] = column.Type
	}
	return parts
}

func (*valueCopy) Bare() bool { return true }

func (c *valueCopy) NewReader(scan serde.Scan) (serde.Reader, error) {
	wanted := scan.Columns
	scan.Columns = positions(c.schema.Columns, func(types.Field) bool { return true })
	reader, err := c.Format.NewReader(scan)
	var out vector.Batch
	return serde.ReaderFunc(func(file serde.File, start, end int64, emit func(*vector.Batch) error) error {
		return reader.Read(file, start, end, func(batch *vector.Batch) error {
			out.Len, out.Columns = batch.Len, out.Columns[:0]
			for _, column := range wanted {
				out.Columns = append(out.Columns, batch.Columns[column])
			}
			out.Columns = append(out.Columns, batch.Columns...)
			return emit(&out)
		})
	}), err
}

func (*valueCopy) NewSetter(column int, _ serde.WriteOptions) (serde.Setter, error) {
	return func(parts []*vector.Vector, row int, values *vector.Vector, i int) error {
		parts[column].Set(row, values, i)
		return nil
	}, nil
}

func (c *valueCopy) Admit(file serde.File) (lost string, err error) {
	for _, check := range [...]func(serde.File) (string, error){c.checkRoom, c.checkMeaning, c.checkTimes} {
		if lost, err = check(file); lost != "" || err != nil {
			break
		}
	}
	return lost, err
}

// checkMeaning looks for types that tell other programs more than the declared ones would.
func (c *valueCopy) checkMeaning(file serde.File) (string, error) {
	if Container(c.classes.InputFormat) == "AVRO" {
		return avro.LostMeaning(c.Format, file)
	}
	column, err := orc.ColumnOfInstants(file)
	if column == "" {
		return "", err
	}
	return "that the values of " + column + " are instants", nil
}

// checkRoom looks for a field or a value that the declared columns have no room for.
func (c *valueCopy) checkRoom(file serde.File) (lost string, err error) {
	container := Container(c.classes.InputFormat)
	stored, err := ColumnsOfFile(container, file)
	if err != nil {
		return "", err
	}
	m := matcher{zone: c.schema.Zone, avro: container == "AVRO"}
	m.nameless = container == "ORC" && !slices.ContainsFunc(stored, func(f types.Field) bool { return !strings.HasPrefix(f.Name, "_col") })
	tests, undeclared := m.fields("", stored, c.schema.Columns, m.nameless || !ByName(c.classes, c.schema))
	if undeclared != "" {
		return undeclared + ", which the table does not declare", nil
	}
	return c.checkValues(file, stored, tests)
}

// checkValues reads those of a file's own columns that have a test.
func (c *valueCopy) checkValues(file serde.File, stored []types.Field, tests []valueTest) (lost string, err error) {
	var columns []int
	for i, test := range tests {
		if test != nil {
			columns = append(columns, i)
		}
	}
	if len(columns) == 0 {
		return "", nil
	}
	own, err := Open(c.classes, serde.Schema{Columns: stored, Zone: c.schema.Zone})
	if err != nil {
		return "", err
	}
	return firstLoss(own, file, columns, func(batch *vector.Batch) (lost string, err error) {
		for i := 0; i < len(columns) && lost == "" && err == nil; i++ {
			lost, err = tests[columns[i]](batch.Columns[i])
		}
		return lost, err
	})
}

// checkTimes writes a file's dates and timestamps and reads them back: Avro keeps only milliseconds, and
// a format that counts instants has none for an hour that the clocks skip.
func (c *valueCopy) checkTimes(file serde.File) (lost string, err error) {
	columns := positions(c.schema.Columns, holdsTimes)
	if len(columns) == 0 {
		return "", nil
	}
	times := serde.Schema{Zone: c.schema.Zone, Properties: map[string]string{"orc.compress": "NONE"}}
	for _, column := range columns {
		times.Columns = append(times.Columns, c.schema.Columns[column])
	}
	format, err := Open(c.classes, times)
	if err != nil {
		return "", err
	}
	writer, err := format.NewWriter(serde.WriteOptions{Setting: func(string) string { return "" }})
	if err != nil {
		return "", err
	}
	reader, err := format.NewReader(quietScan(positions(times.Columns, holdsTimes)))
	if err != nil {
		return "", err
	}
	encoder := writer.NewEncoder()
	var block serde.Block
	var written bytes.Buffer
	var trials int
	return firstLoss(c.Format, file, columns, func(batch *vector.Batch) (lost string, err error) {
		written.Reset()
		framer, row := writer.NewFramer(), 0
		if err = encoder.Encode([]*vector.Batch{batch}, &block); err == nil {
			err = framer.Append(&written, &block)
		}
		if err == nil {
			err = framer.Finish(&written)
		}
		if err != nil {
			return "", err
		}
		trials++ // a reader keeps the footer of a file with the same name and size
		again := serde.File{Name: strconv.Itoa(trials), Size: int64(written.Len()), Data: bytes.NewReader(written.Bytes())}
		err = reader.Read(again, 0, again.Size, func(back *vector.Batch) error {
			for i, v := range back.Columns {
				for at := 0; at < back.Len && lost == ""; at++ {
					if vector.Compare(batch.Columns[i], row+at, v, at) != 0 {
						lost = valueOf(times.Columns[i].Name, batch.Columns[i], row+at) + ", which would be written as " + spell(v, at)
					}
				}
			}
			row += back.Len
			return nil
		})
		return lost, err
	})
}

func holdsTimes(f types.Field) bool {
	return f.Type.IsTemporal() || slices.ContainsFunc(f.Type.Fields, holdsTimes)
}

func positions(fields []types.Field, wanted func(types.Field) bool) (found []int) {
	for i, f := range fields {
		if wanted(f) {
			found = append(found, i)
		}
	}
	return found
}

func quietScan(columns []int) serde.Scan {
	return serde.Scan{Columns: columns, BatchRows: vector.BatchRows, Report: func(serde.Flaw) {}}
}

// firstLoss reads some columns of a file until test finds a loss in them.
func firstLoss(format serde.Format, file serde.File, columns []int, test func(*vector.Batch) (string, error)) (lost string, err error) {
	reader, err := format.NewReader(quietScan(columns))
	if err != nil {
		return "", err
	}
	err = reader.Read(file, 0, file.Size, func(batch *vector.Batch) (err error) {
		if lost, err = test(batch); lost != "" {
			return io.EOF
		}
		return err
	})
	if lost != "" {
		return lost, nil
	}
	return "", err
}

package differential

import (
	"math/rand/v2"
	"os"
)

// table is one of a world's three tables. They have the same columns, and draw on the same values.
type table struct {
	name string
	rows int
	// even is set if no value is much commoner than another, so that a join to the table does not multiply rows.
	even bool
}

func tablesOf(rows int) []table {
	return []table{{"facts", rows, false}, {"dims", rows / 3, true}, {"tags", 300, true}}
}

// values returns how many values c has in a world whose largest table has so many rows.
func (c column) values(rows int) int {
	if c.distinct < 0 {
		return rows / -c.distinct
	}
	return c.distinct
}

// arrangement returns which of so many values each row of a table has.
func arrangement(random *rand.Rand, t table, of int) func(row int) int {
	ways := 6
	if t.even {
		ways = 3
	}
	switch random.IntN(ways) {
	case 0:
		return func(row int) int { return row * of / t.rows }
	case 1:
		return func(row int) int { return of - 1 - row*of/t.rows }
	case 2, 3:
		return func(int) int {
			if random.IntN(20_000) == 0 {
				return []int{0, of / 2, of - 1}[random.IntN(3)]
			}
			return random.IntN(of)
		}
	case 4: // in runs
		n, length := 0, []int{3, 50, 4000}[random.IntN(3)]
		return func(int) int {
			if random.IntN(length) == 0 {
				n = random.IntN(of)
			}
			return n
		}
	default: // skewed, so that a few values have most rows
		zipf, commonest := rand.NewZipf(random, 1.3, 1, uint64(of-1)), random.IntN(of)
		return func(int) int { return (commonest + int(zipf.Uint64())) % of }
	}
}

// gaps returns which rows of a table are NULL.
func gaps(random *rand.Rand, t table) func(row int) bool {
	switch random.IntN(8) {
	case 0, 1:
		return func(int) bool { return false }
	case 2:
		return func(int) bool { return random.IntN(5000) == 0 }
	case 3, 4, 5:
		return func(int) bool { return random.IntN(9) == 0 }
	case 6: // in runs that fill whole pages
		length := t.rows/(5+random.IntN(40)) + 1
		return func(row int) bool { return row/length%3 == 1 }
	default:
		from := random.IntN(t.rows)
		return func(row int) bool { return row < from/2 || random.IntN(3) == 0 }
	}
}

// writeRows writes a table as Hive's delimited text.
func writeRows(path string, random *rand.Rand, t table, worldRows int) error {
	var fields []func(row int) string
	for _, c := range allColumns() {
		of := c.values(worldRows)
		pick, isNull := arrangement(random, t, of), gaps(random, t)
		switch c.name {
		case "id":
			order := random.Perm(t.rows)
			if pick = func(row int) int { return order[row] * (of / t.rows) }; random.IntN(3) > 0 {
				pick = func(row int) int { return row * (of / t.rows) }
			}
			fallthrough
		case "region": // a partition would read NULL back as its own name
			isNull = func(int) bool { return false }
		case "extra": // rows without it are written before it is added
			isNull = func(int) bool { return random.IntN(2) == 0 }
		}
		known := make([]string, of)
		fields = append(fields, func(row int) string {
			n := pick(row)
			if known[n] == "" {
				known[n] = c.value(n, of)
			}
			return orNull(isNull(row), known[n])
		})
	}
	var lines []byte
	for row := range t.rows {
		for _, field := range fields {
			lines = append(append(lines, field(row)...), '\x01')
		}
		lines[len(lines)-1] = '\n'
	}
	return os.WriteFile(path, lines, 0o666)
}

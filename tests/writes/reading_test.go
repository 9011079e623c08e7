package writes

import "slices"

// position returns where a run keeps the ith of some columns, or -1.
func (r run) position(columns []column, i int) int {
	switch {
	case r.format.byName():
		return slices.IndexFunc(r.columns, func(c column) bool { return c.name == columns[i].name })
	case i < len(r.columns):
		return i
	default:
		return -1
	}
}

// readable reports whether the model knows what a run reads as under a layout.
func (r run) readable(l layout) bool {
	for i, c := range l.columns {
		at := r.position(l.columns, i)
		if at >= 0 && !converts(r.columns[at].kind, c.kind) {
			return false
		}
	}
	return r.format == l.format && !r.garbled(l.columns)
}

// garbled reports whether a run is in RCFiles, which do not name their types, and has bytes that mean
// something else under some columns.
func (r run) garbled(columns []column) bool {
	for i := 0; r.format.storedAs == rcFile && i < min(len(r.columns), len(columns)); i++ {
		switch from, to := r.columns[i].kind, columns[i].kind; {
		case from == text && to == shortText:
			if slices.ContainsFunc(r.rows, func(values row) bool { return values[i] == `""` }) {
				return true
			}
		case from == to, from == integer && to == bigint, from == shortText && to == text, from.decimal() && to.decimal():
		case slices.ContainsFunc(r.rows, func(values row) bool { return values[i] != null }):
			return true
		}
	}
	return false
}

// as returns the run as it reads with other columns.
func (r run) as(columns []column) run {
	if slices.Equal(r.columns, columns) {
		return r
	}
	rows := mapped(r.rows, func(row) row { return slices.Repeat(row{null}, len(columns)) })
	for i, c := range columns {
		if at := r.position(columns, i); at >= 0 {
			for n, old := range r.rows {
				rows[n][i] = convert(old[at], r.columns[at].kind, c.kind)
			}
		}
	}
	return run{r.format, columns, rows}
}

// exactColumns returns the columns with which a run can be written again without loss: the given ones, or
// the run's own where those are wider, and then any that it has besides.
func (r run) exactColumns(columns []column) []column {
	exact, kept := slices.Clone(columns), map[int]bool{}
	for i, c := range columns {
		at := r.position(columns, i)
		if kept[at] = true; at >= 0 && narrows(r.columns[at].kind, c.kind) {
			exact[i].kind = r.columns[at].kind
		}
	}
	for at, c := range r.columns {
		if !kept[at] {
			exact = append(exact, c)
		}
	}
	return exact
}

// handedOn returns a partition's rows on their way to its table, which takes them by position.
func (p *partition) handedOn(rows []row) run { return run{columns: p.columns, rows: rows} }

// read returns the rows that a run gives a table through one of its partitions, with the partition's values.
func (t *table) read(p *partition, r run) []row {
	rows := p.handedOn(r.as(p.columns).rows).as(t.columns).rows
	if !t.partitioned() {
		return rows
	}
	return mapped(rows, func(r row) row { return slices.Concat(r, p.values) })
}

func (m *model) rows(t *table) (rows []row) {
	for _, p := range t.parts() {
		for _, b := range m.data(p.folder) {
			for _, r := range b.runs {
				rows = append(rows, t.read(p, r)...)
			}
		}
	}
	return rows
}

// relabelling is the verdict on a write that gives a partition another layout. No value that it had may be lost.
func (m *model) relabelling(t *table, old, p *partition) (v verdict) {
	switch {
	case !m.occupied(p.folder) || old.format == p.format && slices.Equal(old.columns, p.columns):
		return succeeds
	case old.format != p.format:
		return refused
	}
	for i, c := range old.columns {
		if c.name != p.columns[i].name && p.format.byName() || c.kind != p.columns[i].kind && p.format.storedAs == rcFile {
			v = either
		}
	}
	for _, b := range m.data(p.folder) {
		for _, r := range b.runs {
			if !r.readable(p.layout) {
				return unknown
			}
			before, after := slices.Concat(t.read(old, r)...), slices.Concat(t.read(p, r)...)
			for i := range before {
				if before[i] != after[i] && after[i] == null {
					return refused
				} else if before[i] != after[i] {
					v = either
				}
			}
		}
	}
	return v
}

// predictable reports whether the model knows the rows of every table.
func (m *model) predictable() bool {
	for _, t := range m.tables {
		for _, p := range t.parts() {
			if !p.handedOn(nil).readable(layout{columns: t.columns}) {
				return false
			}
			for _, b := range m.data(p.folder) {
				if slices.ContainsFunc(b.runs, func(r run) bool { return !r.readable(p.layout) }) {
					return false
				}
			}
		}
	}
	return true
}

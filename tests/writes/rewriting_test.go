package writes

import "slices"

// edit is what happens to a row: it is dropped, or gets new values at some positions.
type edit struct {
	drop bool
	set  map[int]value
}

// editor returns the edit for a row of a table, or nil.
type editor func(row) *edit

// readersOf returns the partitions of a table that read a bundle.
func (m *model) readersOf(t *table, b *bundle) []*partition {
	return filtered(t.parts(), func(p *partition) bool { return within(b.folder, p.folder) && !b.hiddenFrom(p.folder) })
}

// isInner reports whether a bundle is in a subfolder that a table or a partition lives in.
func (m *model) isInner(b *bundle, folder string) bool {
	return b.folder != folder && m.inUse(childOf(folder, b.folder))
}

// copying is the verdict on writing a bundle's rows again. What a typed file holds beyond the declared columns
// must be kept, or the statement refused. Lines of text can always be kept.
func (l layout) copying(b *bundle) verdict {
	for _, r := range b.runs {
		if l.format.typed() && !slices.Equal(r.exactColumns(l.columns), l.columns) {
			return either
		}
	}
	return succeeds
}

// rewrite does what UPDATE, DELETE and MERGE do to a table's rows. Files with rows to change are replaced where they are.
func (m *model) rewrite(t *table, editOf editor) (v verdict) {
	type change struct {
		*bundle
		edits [][]*edit // for each row of each run
	}
	for _, p := range t.parts() {
		var changes []change
		set := map[int]bool{}
		for _, b := range m.data(p.folder) {
			if b.files == nil {
				continue
			}
			c := change{b, mapped(b.runs, func(r run) []*edit { return mapped(t.read(p, r), editOf) })}
			touched := false
			for _, e := range slices.Concat(c.edits...) {
				if e != nil {
					touched = true
					for at := range e.set {
						set[at] = true
					}
				}
			}
			switch {
			case !touched:
			case len(m.readersOf(t, b)) > 1 || m.isInner(b, p.folder):
				return refused
			default:
				changes = append(changes, c)
			}
		}
		v = max(v, m.makeRoom(t, p, set))
		for _, c := range changes {
			runs := make([]run, len(c.runs))
			for i, r := range c.runs {
				var stored verdict
				runs[i], stored = p.edited(r, c.edits[i])
				v = max(v, stored)
			}
			kept := c.bucketing == p.bucketing() && !slices.ContainsFunc(p.buckets.keys, func(at int) bool { return set[at] })
			m.write(c.folder, when(kept, c.bucketing), runs...)
			m.retire(c.bundle, c.folder)
			v = max(v, p.copying(c.bundle))
		}
	}
	return v
}

// makeRoom gives a partition the table's columns at the positions that get values.
func (m *model) makeRoom(t *table, p *partition, set map[int]bool) verdict {
	old := *p
	p.columns = slices.Clone(p.columns)
	for at := range set {
		p.columns = append(p.columns, t.columns[len(p.columns):max(len(p.columns), at+1)]...)
		p.columns[at].kind = t.columns[at].kind
	}
	return m.relabelling(t, &old, p)
}

// edited returns a run after an edit of each row. Values that are not set stay exactly as they are in the files.
func (l layout) edited(r run, edits []*edit) (_ run, v verdict) {
	r = r.as(r.exactColumns(l.columns))
	kept := make([]row, 0, len(r.rows))
	for n, values := range r.rows {
		if e := edits[n]; e != nil && e.drop {
			continue
		} else if e != nil {
			values = slices.Clone(values)
			for at, given := range e.set {
				stored, ok := l.format.stored(l.columns[at].kind, given)
				if values[at] = convert(stored, l.columns[at].kind, r.columns[at].kind); !ok {
					v = refused
				}
				// NULL in CSV is a field that the line ends before, and which may or may not be added.
				if l.format.csv && (slices.Contains(r.rows[n][:at], null) || given == null && r.rows[n][at] == null) {
					v = max(v, unknown)
				}
			}
		}
		kept = append(kept, values)
	}
	return run{r.format, r.columns, kept}, v
}

// concatenate puts a partition's own rows in one file, or in one for each bucket.
func (m *model) concatenate(p *partition) (v verdict) {
	bundles, files := filtered(m.data(p.folder), func(b *bundle) bool { return !m.isInner(b, p.folder) }), 0
	for _, b := range bundles {
		files += len(b.files)
	}
	if files == 0 || files == 1 && p.buckets.count == 0 {
		return succeeds
	}
	for _, b := range bundles {
		m.write(p.folder, p.bucketing(), mapped(b.runs, func(r run) run { return r.as(r.exactColumns(p.columns)) })...).maxFiles = max(1, p.buckets.count)
		m.retire(b, b.folder)
		v = max(v, p.copying(b))
	}
	if p.format.header > 0 && m.recolumned {
		v = max(v, either)
	}
	return v
}

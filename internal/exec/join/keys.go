package join

import (
	"hivelite/internal/hashtable"
	"hivelite/internal/vector"
)

// filterKeys is the most distinct keys of several columns from which the set of one column is made.
// With more, making it costs more than it is likely to save.
const filterKeys = 1 << 20

// KeySet returns the values that key k has on the right, or nil if they are not at hand. A left row
// whose key is not among them has no match.
func (j *Join) KeySet(k int) *hashtable.Table {
	if j.table == nil {
		return nil
	}
	all := j.table.keys
	if len(j.Keys) == 1 {
		return all
	}
	if all.Len() > filterKeys {
		return nil
	}
	column := &vector.Batch{Columns: all.Keys()[k : k+1]}
	set := j.env.NewTable(column.Types())
	set.Expect(column.Columns, all.Len())
	set.Insert(column.Columns, make([]int32, all.Len()))
	return set
}

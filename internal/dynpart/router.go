package dynpart

import (
	"hivelite/internal/diag"
	"hivelite/internal/hashtable"
	"hivelite/internal/textform"
	"hivelite/internal/vector"
)

// router groups the rows of a batch by file, for one goroutine.
type router struct {
	files *fileSet
	keys  *hashtable.Table
	// Several keys may lead to one file: NULL and the empty string do.
	routeOfKey  []int32
	routeOfFile map[*file]int32
	routes      []route

	// The result for the last batch: the routes that it takes, and its rows in their order.
	taken []int32
	order []int32
	ids   []int32
}

type route struct {
	file *file
	// origin is the last one that was counted toward the file's partition, if counted is set.
	origin  int
	counted bool
	// end is where the route's rows end in order.
	end int32
}

func newRouter(files *fileSet) *router {
	return &router{files: files, keys: hashtable.New(files.keyTypes()), routeOfFile: map[*file]int32{}}
}

// group sets taken, and order unless only one route is taken. Rows keep their order within a route.
func (r *router) group(keys []*vector.Vector, rows, origin int) error {
	for _, id := range r.taken {
		r.routes[id].end = 0
	}
	r.ids, r.taken = vector.Resize(r.ids, rows), r.taken[:0]
	r.keys.Insert(keys, r.ids)
	for len(r.routeOfKey) < r.keys.Len() {
		if err := r.addKey(); err != nil {
			return err
		}
	}
	routes, routeOfKey := r.routes, r.routeOfKey
	for row, key := range r.ids {
		id := routeOfKey[key]
		if r.ids[row] = id; routes[id].end == 0 {
			r.taken = append(r.taken, id)
		}
		routes[id].end++
	}
	if len(r.taken) > 1 {
		r.sort()
	}
	for _, id := range r.taken {
		if route := &routes[id]; !route.counted || route.origin != origin {
			route.counted, route.origin = true, origin
			if err := r.files.visit(origin, route.file.partition); err != nil {
				return err
			}
		}
	}
	return nil
}

// sort is a counting sort, for which each route's end holds its count.
func (r *router) sort() {
	r.order = vector.Resize(r.order, len(r.ids))
	routes, order, start := r.routes, r.order, int32(0)
	for _, id := range r.taken {
		routes[id].end, start = start, start+routes[id].end
	}
	for row, id := range r.ids {
		order[routes[id].end] = int32(row)
		routes[id].end++
	}
}

// addKey finds the route of the first key that has none.
func (r *router) addKey() error {
	key, columns := len(r.routeOfKey), r.keys.Keys()
	values := make([]string, len(r.files.dynamic))
	for c, t := range r.files.dynamic {
		if !columns[c].IsNull(key) {
			values[c] = string(textform.NewCastAppender(t)(nil, columns[c], key))
		}
		if values[c] == "" {
			values[c] = r.files.defaultPartition
		}
	}
	bucket := 0
	if r.files.buckets > 0 {
		if bucket = int(columns[len(values)].Ints[key]); bucket < 0 || bucket >= r.files.buckets {
			return diag.Errorf(diag.Internal, "a row is for bucket %d of %d", bucket, r.files.buckets)
		}
	}
	f, err := r.files.open(values, bucket)
	if err != nil {
		return err
	}
	id, known := r.routeOfFile[f]
	if !known {
		id = int32(len(r.routes))
		r.routes, r.routeOfFile[f] = append(r.routes, route{file: f}), id
	}
	r.routeOfKey = append(r.routeOfKey, id)
	return nil
}

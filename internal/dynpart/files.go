package dynpart

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"hivelite/internal/serde"
	"hivelite/internal/types"
	"hivelite/internal/warehouse"
)

// fileSet is the partitions and files that a write has reached. It is safe for concurrent use.
type fileSet struct {
	change           *warehouse.Change
	writer           serde.Writer
	locate           Locate
	static           []string
	dynamic          []types.Type
	buckets          int
	defaultPartition string
	// keepsEmpty asks for a file even where there are no rows, as Hive leaves one.
	keepsEmpty bool
	successor  *Successor // or nil
	limits     limits

	mu         sync.Mutex
	partitions map[string]*partition
	created    int
	reached    map[visit]bool
	perOrigin  map[int]int
}

type partition struct {
	values      []string
	destination Destination
	files       map[int]*file // by bucket
}

// visit says that rows of an origin have reached a partition.
type visit struct {
	origin    int
	partition *partition
}

// file is one output file. Apart from partition, it belongs to the worker whose turn it is.
type file struct {
	partition *partition
	staged    *warehouse.StagedFile
	framer    serde.Framer
	rows      int64
	// parts are the rows that wait in held runs.
	parts []part
}

// open returns the file for the values of the dynamic keys and a bucket.
func (s *fileSet) open(dynamic []string, bucket int) (*file, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	p, err := s.partition(dynamic)
	if err != nil {
		return nil, err
	}
	if f := p.files[bucket]; f != nil {
		return f, nil
	}
	s.created++
	if err := s.limits.checkFiles(s.created); err != nil {
		return nil, err
	}
	return s.create(p, bucket)
}

func (s *fileSet) partition(dynamic []string) (*partition, error) {
	key := fmt.Sprintf("%q", dynamic)
	if p := s.partitions[key]; p != nil {
		return p, nil
	}
	if err := s.limits.checkPartitions(len(s.partitions) + 1); err != nil {
		return nil, err
	}
	p := &partition{values: slices.Concat(s.static, dynamic), files: map[int]*file{}}
	var err error
	if p.destination, err = s.locate(p.values); err != nil {
		return nil, err
	}
	s.partitions[key] = p
	return p, nil
}

func (s *fileSet) create(p *partition, bucket int) (*file, error) {
	staged, err := s.stage(p, bucket)
	if err != nil {
		return nil, err
	}
	p.files[bucket] = &file{partition: p, staged: staged, framer: s.writer.NewFramer()}
	return p.files[bucket], nil
}

// visit counts a partition toward the limit for each node, for which an input file stands.
func (s *fileSet) visit(origin int, p *partition) error {
	if s.limits.perNode >= s.limits.partitions {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.reached == nil {
		s.reached, s.perOrigin = map[visit]bool{}, map[int]int{}
	}
	if v := (visit{origin, p}); !s.reached[v] {
		s.reached[v] = true
		s.perOrigin[origin]++
	}
	return s.limits.checkNode(s.perOrigin[origin])
}

// complete adds the files that got no rows, once all workers have ended, and returns all files.
func (s *fileSet) complete() ([]*file, error) {
	if s.keepsEmpty && len(s.dynamic) == 0 {
		if _, err := s.partition(nil); err != nil {
			return nil, err
		}
	}
	var all []*file
	for _, p := range s.sorted() {
		for bucket := range max(s.buckets, 1) {
			if p.files[bucket] == nil && s.keepsEmpty {
				if _, err := s.create(p, bucket); err != nil {
					return nil, err
				}
			}
			if f := p.files[bucket]; f != nil {
				all = append(all, f)
			}
		}
	}
	return all, nil
}

func (s *fileSet) sorted() []*partition {
	return slices.SortedFunc(maps.Values(s.partitions), func(a, b *partition) int { return slices.Compare(a.values, b.values) })
}

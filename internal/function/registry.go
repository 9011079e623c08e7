package function

import (
	"maps"
	"slices"
)

// Registry finds functions by name.
type Registry struct {
	families []Family
	byName   map[string]*Declaration
}

// NewRegistry returns a registry of the given families, whose names must all differ.
func NewRegistry(families ...Family) *Registry {
	r := &Registry{families: families, byName: make(map[string]*Declaration, 512)}
	for _, family := range families {
		for i := range family.Functions {
			for _, name := range family.Functions[i].Names {
				if r.byName[name] != nil {
					panic("function declared twice: " + name)
				}
				r.byName[name] = &family.Functions[i]
			}
		}
	}
	return r
}

// Lookup returns the function with a lower-case name, or nil.
func (r *Registry) Lookup(name string) *Declaration { return r.byName[name] }

// Names returns every name, sorted.
func (r *Registry) Names() []string { return slices.Sorted(maps.Keys(r.byName)) }

// Families returns the functions as they were declared.
func (r *Registry) Families() []Family { return r.families }

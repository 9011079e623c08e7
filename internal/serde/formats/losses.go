package formats

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"hivelite/internal/serde/binfile"
	"hivelite/internal/textform"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// valueTest returns words for the first of a file's values that its declared type would change, or "".
type valueTest func(stored *vector.Vector) (lost string, err error)

// matcher pairs the types of a file with those of its table, as the readers do.
type matcher struct {
	zone *time.Location
	avro bool
	// nameless is set for the ORC files of Hive 1, whose fields go by position at every depth.
	nameless bool
}

// fields returns a test for each stored field, which is nil if its declared type holds any value, or else the
// path of a field that is not declared.
func (m matcher) fields(path string, stored, declared []types.Field, byPosition bool) (tests []valueTest, undeclared string) {
	tests, taken := make([]valueTest, len(stored)), make([]bool, len(declared))
	for i, f := range stored {
		at, name := i, strings.Trim(path+"."+f.Name, ".")
		if !byPosition {
			at = slices.IndexFunc(declared, func(d types.Field) bool { return strings.EqualFold(d.Name, f.Name) })
		}
		if at < 0 || at >= len(declared) || taken[at] {
			return nil, name
		}
		taken[at] = true
		if tests[i], undeclared = m.test(name, f.Type, declared[at].Type); undeclared != "" {
			return nil, undeclared
		}
	}
	return tests, ""
}

func (m matcher) test(path string, stored, declared types.Type) (test valueTest, undeclared string) {
	switch {
	case stored.IsNested() && stored.Kind == declared.Kind:
		tests, undeclared := m.fields(path, stored.Fields, declared.Fields, m.nameless || stored.Kind != types.KindStruct)
		if !slices.ContainsFunc(tests, func(t valueTest) bool { return t != nil }) {
			return nil, undeclared
		}
		return func(v *vector.Vector) (lost string, err error) {
			for i := 0; i < len(tests) && lost == "" && err == nil; i++ {
				if tests[i] != nil {
					lost, err = tests[i](v.Children[i])
				}
			}
			return lost, err
		}, ""
	case stored.Kind == types.KindVoid || binfile.Holds(declared, stored):
		return nil, ""
	case m.avro && (stored.Kind == types.KindBigInt && declared.Kind == types.KindTimestamp || stored.Kind == types.KindInt && declared.Kind == types.KindDate):
		return nil, "" // the number is the time itself
	}
	return m.roundTrip(path, stored, declared), ""
}

// roundTrip returns the test that converts values to their declared type and back.
func (m matcher) roundTrip(path string, stored, declared types.Type) valueTest {
	var there, back *binfile.Converter
	// A time that is read as a number would be written as a mere number.
	if misfits := new(binfile.Misfits); !stored.IsNested() && !declared.IsNested() && (!stored.IsTemporal() || !declared.IsNumeric()) {
		there, _ = binfile.NewConverter(path, stored, declared, m.zone, misfits) // without both, only NULL survives
		back, _ = binfile.NewConverter(path, declared, stored, m.zone, misfits)
	}
	return func(v *vector.Vector) (_ string, err error) {
		var again *vector.Vector
		if there == nil || back == nil {
			again = vector.New(stored)
			again.ResetNull(v.Len)
		} else if again, err = there.Convert(v); err == nil {
			again, err = back.Convert(again)
		}
		for row := 0; row < v.Len && err == nil; row++ {
			if vector.Compare(v, row, again, row) != 0 {
				return fmt.Sprintf("%s, which is %s in the file but %s in the table", valueOf(path, v, row), stored, declared), nil
			}
		}
		return "", err
	}
}

func valueOf(path string, v *vector.Vector, row int) string {
	return "the value " + spell(v, row) + " of " + path
}

func spell(v *vector.Vector, row int) string {
	return fmt.Sprintf("%.60s", textform.NewJSONAppender(v.Type)(nil, v, row))
}

package parquet

import (
	"slices"
	"testing"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

type elements = []format.SchemaElement

func number(repetition format.FieldRepetitionType, name string) elements {
	return elements{{Name: name, RepetitionType: thrift.New(repetition), Type: thrift.New(format.Int32)}}
}

func group(repetition format.FieldRepetitionType, name string, children ...elements) elements {
	head := elements{{Name: name, RepetitionType: thrift.New(repetition), NumChildren: thrift.New(int32(len(children)))}}
	return append(head, slices.Concat(children...)...)
}

func marked(as deprecated.ConvertedType, e elements) elements {
	e[0].ConvertedType.Set(as)
	return e
}

func TestListAndMapLayouts(t *testing.T) {
	const required, optional, repeated = format.Required, format.Optional, format.Repeated
	list := func(inner elements) elements { return marked(deprecated.List, group(optional, "c", inner)) }
	x, y := number(required, "x"), number(optional, "y")
	for _, test := range []struct {
		column elements
		want   string
		leaf   levels
	}{
		{list(group(repeated, "list", y)), "array<int>", levels{1, 2, 3}},
		{list(number(repeated, "array")), "array<int>", levels{1, 2, 2}},
		{list(group(repeated, "pair", x, y)), "array<struct<x:int,y:int>>", levels{1, 2, 2}},
		{list(group(repeated, "array", y)), "array<struct<y:int>>", levels{1, 2, 3}},
		{list(group(repeated, "c_tuple", x)), "array<struct<x:int>>", levels{1, 2, 2}},
		{list(marked(deprecated.List, group(repeated, "array", number(repeated, "array")))), "array<array<int>>", levels{2, 3, 3}},
		{number(repeated, "c"), "array<int>", levels{1, 1, 1}},
		{group(repeated, "c", y), "array<struct<y:int>>", levels{1, 1, 2}},
		{marked(deprecated.MapKeyValue, group(required, "c", group(repeated, "map", x, y))), "map<int,int>", levels{1, 1, 1}},
		{marked(deprecated.Map, group(optional, "c", group(repeated, "key_value", x))), "array<int>", levels{1, 2, 2}},
	} {
		root, _, err := parseSchema(group(required, "row", test.column))
		if err != nil {
			t.Fatal(err)
		}
		got, err := root.children[0].hiveType()
		if leaf := root.firstLeaf().levels; err != nil || got.String() != test.want || leaf != test.leaf {
			t.Errorf("got %s with levels %v (%v), want %s with %v", got, leaf, err, test.want, test.leaf)
		}
	}
}

func TestLevelsPackedFromTheHighBit(t *testing.T) {
	var d hybridDecoder
	rest, err := openLevels(&d, []byte{0b11_00_01_10, 0b01_000000, 42}, format.BitPacked, 3, 5)
	got := make([]int32, 5)
	if err != nil || d.read(got) != nil || !slices.Equal(got, []int32{3, 0, 1, 2, 1}) || !slices.Equal(rest, []byte{42}) {
		t.Errorf("got %v and %v (%v)", got, rest, err)
	}
}

package hms

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"

	"hivelite/internal/hiveql"
)

// Hive sends the condition of a DROP PARTITION as Java objects in Kryo's format:
//
//	object   class, then a value if that is a number, or else a mark and the fields in the order of their names
//	class    0 for null; 1, a number, and at its first use a name; or 2 and up for one that is registered
//	mark     0 for null; 1 for a new object; or 2 and up for one that was read before
//
// Nothing says how long an object is, so only classes whose fields are known can be read.

const (
	// maxKryoDepth bounds the nesting, which grows with each partition that a statement names.
	maxKryoDepth = 5000
	// maxClauses bounds the PARTITION clauses of a condition, and maxComparisons each of those. An object may be used
	// many times over, so a short message does not bound them.
	maxClauses, maxComparisons = maxKryoDepth, 100

	planPackage     = "org.apache.hadoop.hive.ql.plan."
	functionPackage = "org.apache.hadoop.hive.ql.udf.generic.GenericUDFOP"
	typePackage     = "org.apache.hadoop.hive.serde2.typeinfo."
	valuePackage    = "org.apache.hadoop.hive.common.type."
)

var (
	errUnknownCondition = errors.New("hivelite reads only the conditions of Hive 2's DROP PARTITION")
	// A guess at the zone could drop the partition of another hour or day.
	errUnknownZone = errors.New("hivelite cannot tell which partition is meant, since Hive sends a timestamp or a date without its time zone " +
		"and calendar; drop it in hivelite or from Spark")
)

// javaObject is what an object means. It has at most one field that is not zero.
type javaObject struct {
	text    string // a value, a type or an operator
	key     string
	items   []javaObject
	clauses []hiveql.PartitionSpec
}

// kryoReader reads zeros once it has failed.
type kryoReader struct {
	data    []byte
	failed  bool
	unsure  bool // of a value that depends on the caller's zone
	depth   int
	classes []string
	objects []javaObject

	defaultPartition string
}

// dropClauses returns the PARTITION clauses in the condition of a DROP. It fails for any other, such as a query's.
func dropClauses(data []byte, defaultPartition string) ([]hiveql.PartitionSpec, error) {
	r := &kryoReader{data: data, defaultPartition: defaultPartition}
	condition := r.marked(planPackage + "ExprNodeGenericFuncDesc")
	if r.failed || len(r.data) > 0 || condition.clauses == nil {
		return nil, errUnknownCondition
	}
	if r.unsure {
		return nil, errUnknownZone
	}
	return condition.clauses, nil
}

func (r *kryoReader) expect(holds bool) {
	if !holds {
		r.failed, r.data = true, nil
	}
}

func (r *kryoReader) take(n int) []byte {
	if r.expect(n <= len(r.data)); r.failed {
		return make([]byte, n)
	}
	taken := r.data[:n]
	r.data = r.data[n:]
	return taken
}

// number reads seven bits from each byte, but eight from a ninth.
func (r *kryoReader) number() (n uint64) {
	for shift := 0; shift < 56; shift += 7 {
		c := r.take(1)[0]
		if n |= uint64(c&0x7f) << shift; c < 0x80 {
			return n
		}
	}
	return n | uint64(r.take(1)[0])<<56
}

func (r *kryoReader) signed() int64 {
	zigzag := r.number()
	return int64(zigzag>>1) ^ -int64(zigzag&1)
}

// decimal reads three groups of sixteen digits, from the lowest, and then four numbers that include the scale and the sign.
func (r *kryoReader) decimal() string {
	const group, mostDigits = 1e16, 38
	low, middle, high := r.signed(), r.signed(), r.signed()
	_, scale, _, sign := r.signed(), r.signed(), r.signed(), r.signed()
	if r.expect(min(low, middle, high, scale) >= 0 && max(low, middle, high) < group && scale <= mostDigits); r.failed {
		return ""
	}
	digits := fmt.Sprintf("%016d%016d%016d", high, middle, low)
	point := len(digits) - int(scale)
	text := strings.TrimSuffix(cmp.Or(strings.TrimLeft(digits[:point], "0"), "0")+"."+digits[point:], ".")
	if sign < 0 {
		return "-" + text
	}
	return text
}

// string reads ASCII whose last byte has its top bit set, or else a length and UTF-16 units of one to three bytes.
func (r *kryoReader) string() string {
	first := r.take(1)[0]
	if first < 0x80 {
		text := []byte{first}
		for !r.failed && text[len(text)-1] < 0x80 {
			text = append(text, r.take(1)[0])
		}
		text[len(text)-1] &= 0x7f
		return string(text)
	}
	count := uint64(first & 0x3f)
	if first&0x40 != 0 {
		count |= r.number() << 6
	}
	var units []uint16
	for ; count > 1 && !r.failed; count-- {
		unit := uint16(r.take(1)[0])
		if unit >= 0xe0 {
			rest := r.take(2)
			unit = unit<<12 | uint16(rest[0]&0x3f)<<6 | uint16(rest[1]&0x3f)
		} else if unit >= 0x80 {
			unit = unit&0x1f<<6 | uint16(r.take(1)[0]&0x3f)
		}
		units = append(units, unit)
	}
	return string(utf16.Decode(units))
}

func (r *kryoReader) object() javaObject {
	const null, named, javaInt, javaString, javaFloat, javaBoolean, javaByte = 0, 1, 2, 3, 4, 5, 6
	const javaShort, javaLong, javaDouble, sqlDate, sqlTimestamp = 8, 9, 10, 12, 13
	var n int64
	switch r.number() {
	case null:
		return javaObject{}
	case named:
		id := r.number()
		if id == uint64(len(r.classes)) {
			r.classes = append(r.classes, r.string())
		}
		if r.expect(id < uint64(len(r.classes))); r.failed {
			return javaObject{}
		}
		return r.marked(r.classes[id])
	case javaString:
		return r.marked("String")
	case sqlDate:
		return r.marked("Date")
	case sqlTimestamp:
		return r.marked("Timestamp")
	case javaFloat:
		return javaObject{text: strconv.FormatFloat(float64(math.Float32frombits(binary.BigEndian.Uint32(r.take(4)))), 'g', -1, 32)}
	case javaDouble:
		return javaObject{text: strconv.FormatFloat(math.Float64frombits(binary.BigEndian.Uint64(r.take(8))), 'g', -1, 64)}
	case javaBoolean:
		return javaObject{text: strconv.FormatBool(r.take(1)[0] == 1)}
	case javaByte:
		n = int64(int8(r.take(1)[0]))
	case javaShort:
		n = int64(int16(binary.BigEndian.Uint16(r.take(2))))
	case javaInt, javaLong:
		n = r.signed()
	default:
		r.expect(false)
	}
	return javaObject{text: strconv.FormatInt(n, 10)}
}

// marked reads an object whose class is known.
func (r *kryoReader) marked(class string) (object javaObject) {
	switch mark := r.number(); {
	case mark == 1:
		at := len(r.objects)
		r.objects = append(r.objects, object)
		r.depth++
		r.expect(r.depth <= maxKryoDepth)
		object = r.fields(class)
		r.depth--
		r.objects[at] = object
	case mark > 1:
		if r.expect(mark-2 < uint64(len(r.objects))); !r.failed {
			object = r.objects[mark-2]
		}
	}
	return object
}

func (r *kryoReader) fields(class string) (object javaObject) {
	switch class {
	case "String":
		object.text = r.string()
	case "Date": // the day's first millisecond in the caller's zone, which is Julian before 1583
		day := time.UnixMilli(int64(binary.BigEndian.Uint64(r.take(8))))
		if day.Format(time.TimeOnly) != "00:00:00" { // not the zone here; further from UTC, two days would fit
			nearest := day.Round(24 * time.Hour).UTC()
			r.unsure = r.unsure || nearest.Sub(day).Abs() >= 10*time.Hour
			day = nearest
		}
		r.unsure = r.unsure || day.Year() <= 1582
		object.text = day.Format(time.DateOnly)
	case "Timestamp": // milliseconds and nanoseconds
		r.take(8 + 4)
		r.unsure, object.text = true, class
	case valuePackage + "HiveDecimal":
		object.text = r.decimal()
	case typePackage + "DecimalTypeInfo":
		r.number()
		r.number()
		return r.marked("String")
	case "java.util.ArrayList":
		count := r.number()
		for r.expect(count == 1 || count == 2); count > 0 && !r.failed; count-- {
			object.items = append(object.items, r.object())
		}
	case planPackage + "ExprNodeGenericFuncDesc":
		operands, operator := r.object().items, r.object().text
		r.take(1)
		object.clauses = r.apply(operator, operands)
		r.expect(r.object().text == "boolean" && object.clauses != nil && len(object.clauses) <= maxClauses && len(object.clauses[0]) <= maxComparisons)
	case planPackage + "ExprNodeColumnDesc":
		object.key = r.marked("String").text
		r.take(2)
		r.expect(r.marked("String").text == "") // only a query's column has the alias of its table
		r.object()
	case planPackage + "ExprNodeConstantDesc":
		r.object()
		object.text = r.object().text
	case typePackage + "VarcharTypeInfo", typePackage + "CharTypeInfo":
		r.number()
		return r.marked("String")
	case typePackage + "PrimitiveTypeInfo", valuePackage + "HiveVarchar":
		return r.marked("String")
	case valuePackage + "HiveChar":
		object.text = strings.TrimRight(r.marked("String").text, " ")
	case "org.apache.hadoop.io.BooleanWritable":
		r.take(1)
	default:
		object.text = r.operator(strings.TrimPrefix(class, functionPackage))
	}
	return object
}

// apply returns the clauses that an operator makes of its operands, or nil if a DROP has no such thing.
func (r *kryoReader) apply(operator string, operands []javaObject) []hiveql.PartitionSpec {
	if comparison, ok := map[string]string{"IS NULL": "=", "IS NOT NULL": "<>"}[operator]; ok {
		operator, operands = comparison, append(slices.Clip(operands), javaObject{text: r.defaultPartition})
	}
	if len(operands) != 2 {
		return nil
	}
	switch left, right := operands[0], operands[1]; {
	case operator == "OR" && left.clauses != nil && right.clauses != nil:
		return slices.Concat(left.clauses, right.clauses)
	case operator == "AND" && len(left.clauses) == 1 && len(right.clauses) == 1:
		return []hiveql.PartitionSpec{slices.Concat(left.clauses[0], right.clauses[0])}
	case slices.Contains([]string{"=", "<>", "<", "<=", ">", ">="}, operator) && left.key != "" && right.text != "":
		return []hiveql.PartitionSpec{{{Key: left.key, Operator: operator, Value: &hiveql.Literal{Kind: hiveql.StringLiteral, Text: right.text}}}}
	}
	return nil
}

// operator reads the fields of an operator, which say nothing that its class does not.
func (r *kryoReader) operator(class string) string {
	operator, compares := map[string]string{
		"Equal": "=", "NotEqual": "<>", "LessThan": "<", "EqualOrLessThan": "<=", "GreaterThan": ">", "EqualOrGreaterThan": ">=",
	}[class]
	if compares {
		r.take(2)
		r.marked("String")
		r.marked("String")
	} else {
		operator = map[string]string{"And": "AND", "Or": "OR", "Null": "IS NULL", "NotNull": "IS NOT NULL"}[class]
	}
	r.expect(operator != "")
	r.object()
	return operator
}

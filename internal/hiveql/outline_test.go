package hiveql

import (
	"fmt"
	"reflect"
	"strings"
)

// outline spells a tree on one line, without positions and zero fields. Calls are (name args...).
func outline(node any) string { return outlineValue(reflect.ValueOf(node)) }

func outlineValue(v reflect.Value) string {
	if v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		if v.IsNil() {
			return "nil"
		}
		return outlineValue(v.Elem())
	}
	switch node := v.Interface().(type) {
	case Ident:
		return node.Name
	case Column:
		return strings.Join(node.Parts, ".")
	case Literal:
		spellings := [...]string{"null%s", "%s", "%s", "%sY", "%sS", "%sL", "%s", "%sBD", "%sD", "%q", "date%q", "timestamp%q"}
		return fmt.Sprintf(spellings[node.Kind], node.Text)
	case Call:
		words := []string{node.Name}
		for _, arg := range node.Args {
			words = append(words, outline(arg))
		}
		node.Name, node.Args = "", nil
		return "(" + strings.Join(append(words, outlineFields(reflect.ValueOf(node))...), " ") + ")"
	case fmt.Stringer:
		return node.String()
	}
	switch v.Kind() {
	case reflect.Struct:
		return v.Type().Name() + "{" + strings.Join(outlineFields(v), " ") + "}"
	case reflect.Slice:
		items := make([]string, v.Len())
		for i := range items {
			items[i] = outlineValue(v.Index(i))
		}
		return "[" + strings.Join(items, " ") + "]"
	case reflect.Map, reflect.String:
		return fmt.Sprintf("%q", v.Interface())
	default:
		return fmt.Sprint(v.Interface())
	}
}

func outlineFields(v reflect.Value) []string {
	var fields []string
	for i := range v.NumField() {
		switch name, field := v.Type().Field(i).Name, v.Field(i); {
		case name == "At" || name == "Stmt" || field.IsZero():
		case field.Kind() == reflect.Bool:
			fields = append(fields, name)
		default:
			fields = append(fields, name+":"+outlineValue(field))
		}
	}
	return fields
}

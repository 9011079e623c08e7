package show

import (
	"maps"
	"slices"
	"strings"

	"hivelite/internal/driver/result"
	"hivelite/internal/driver/session"
	"hivelite/internal/hiveql"
)

// FunctionNames returns the names of the built-in functions and the macros, in order.
func FunctionNames(s *session.Session) []string {
	names := slices.AppendSeq(s.Functions().Names(), maps.Keys(s.Macros))
	slices.Sort(names)
	return slices.Compact(names)
}

// Functions runs SHOW FUNCTIONS.
func Functions(s *session.Statement, show *hiveql.ShowFunctions) error {
	names, err := Matching(FunctionNames(s.Session), show.Pattern)
	if err != nil {
		return err
	}
	return result.List(s.Ctx, s.Out, "tab_name", names)
}

// DescribeFunction runs DESCRIBE FUNCTION. As in Hive, an unknown name is no error.
func DescribeFunction(s *session.Statement, desc *hiveql.DescribeFunction) error {
	name := desc.Name.Name
	if macro, ok := s.Macros[name]; ok {
		parameters := make([]string, len(macro.Params))
		for i, parameter := range macro.Params {
			parameters[i] = parameter.Name + " " + parameter.Type.String()
		}
		return result.Lines(s.Out, name+"("+strings.Join(parameters, ", ")+") - A macro of this connection.")
	}
	declaration := s.Functions().Lookup(name)
	if declaration == nil {
		return result.Lines(s.Out, "Function '"+name+"' does not exist.")
	}
	lines := []string{declaration.Usage + " - " + declaration.Help}
	if desc.Extended {
		if others := slices.DeleteFunc(slices.Clone(declaration.Names), func(other string) bool { return other == name }); len(others) > 0 {
			lines = append(lines, "Synonyms: "+strings.Join(others, ", "))
		}
		if declaration.Example != "" {
			lines = append(lines, "Example:", "  > SELECT "+declaration.Example+";", "  "+strings.ReplaceAll(declaration.Result, "\n", "\n  "))
		}
		lines = append(lines, "Function type:BUILTIN")
	}
	return result.Lines(s.Out, lines...)
}

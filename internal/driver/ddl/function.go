package ddl

import (
	"hivelite/internal/diag"
	"hivelite/internal/driver/schema"
	"hivelite/internal/driver/session"
	"hivelite/internal/hiveql"
	"hivelite/internal/planner"
	"hivelite/internal/types"
)

// CreateMacro runs CREATE TEMPORARY MACRO, which replaces any macro of that name.
func CreateMacro(s *session.Statement, create *hiveql.CreateMacro) error {
	if err := schema.CheckColumns(schema.Columns(create.Parameters), nil, create.Parameters); err != nil {
		return err
	}
	macro := planner.Macro{Body: create.Body}
	for _, parameter := range create.Parameters {
		macro.Params = append(macro.Params, types.Field{Name: parameter.Name, Type: parameter.Type})
	}
	s.AfterCommit(func() { s.Macros[create.Name.Name] = macro })
	return planner.CheckMacro(s.Env(), macro)
}

// CreateFunction refuses CREATE FUNCTION, and says what there is in its place.
func CreateFunction(s *session.Statement, create *hiveql.CreateFunction) error {
	err := diag.Errorf(diag.Unsupported, "the function %s is the Java class %s, and hivelite runs no Java", create.Name.Name, create.Class).At(create.Name.Pos)
	if s.Functions().Lookup(create.Name.Name) != nil {
		return err.WithHint("a function of that name is built in; see DESCRIBE FUNCTION %s", create.Name.Name)
	}
	return err.WithHint("write it as an expression with CREATE TEMPORARY MACRO, or as a script with SELECT TRANSFORM")
}

// DropFunction runs DROP TEMPORARY MACRO and DROP FUNCTION.
func DropFunction(s *session.Statement, drop *hiveql.DropFunction) error {
	name := drop.Name.Name
	switch _, isMacro := s.Macros[name]; {
	case isMacro:
		s.AfterCommit(func() { delete(s.Macros, name) })
	case s.Functions().Lookup(name) != nil && !drop.IfExists:
		return session.Refuse(codeNativeFunction, "Cannot drop native function %s", name).At(drop.Name.Pos)
	case !mayBeMissing(s, drop.IfExists):
		return session.Refuse(codeNoFunction, "Invalid function %s", name).At(drop.Name.Pos)
	}
	return nil
}

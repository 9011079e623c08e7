// Package function says how a built-in function is declared and looked up. Each family of functions
// is a package below this one, and package builtin gathers them.
//
// What returns a loop over rows as a closure is marked go:noinline. Where Go 1.26 inlines such a function it
// copies the closure, and inlines nothing in the copy, so that even Vector.IsNull costs a call for each row.
package function

import (
	"fmt"
	"time"

	"hivelite/internal/diag"
	"hivelite/internal/flow"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Declaration is all that is known of a function: DESCRIBE FUNCTION, completion and the manual come
// from it. One of the four binders is set, or none for a form that the planner builds itself.
type Declaration struct {
	Names []string // the first is the usual one
	Usage string   // such as "substr(text, start[, length])"
	Help  string
	// Example is what follows SELECT in a query that needs no table, and Result is what that prints.
	Example, Result  string
	MinArgs, MaxArgs int

	Scalar    func(Call) (kernel.Scalar, error)
	Aggregate func(Call) (kernel.Aggregate, error)
	Table     func(Call) (kernel.Generator, error)
	Window    func(Call) (kernel.Window, error)
}

// Variadic as MaxArgs allows any number of arguments.
const Variadic = 1<<31 - 1

// Family is a group of functions that the manual lists together.
type Family struct {
	Title     string
	Functions []Declaration
}

// Env is what functions may know of the statement that calls them.
type Env struct {
	Zone     *time.Location
	Now      time.Time
	User     string
	Database string
	Version  string
	// Thresholds are those of the whole statement.
	Thresholds flow.Thresholds
	// ReadLocal returns the contents of a file on the host, if the statement may read it.
	ReadLocal func(path string) ([]byte, error)
}

// Call is a function's use in a statement. The number of Args is within the declared range.
type Call struct {
	Name string // as called, in lower case
	Args []Arg
	Env  *Env
}

// Arg is an argument before any cast.
type Arg struct {
	Type types.Type
	// Value has one row if the argument is a constant, and is nil otherwise.
	Value *vector.Vector
}

// Types returns the type of each argument.
func (c Call) Types() []types.Type {
	ts := make([]types.Type, len(c.Args))
	for i, arg := range c.Args {
		ts[i] = arg.Type
	}
	return ts
}

// ConstantText returns argument i if it is a constant string that is not NULL.
func (c Call) ConstantText(i int) (string, bool) {
	if arg := c.Args[i]; arg.Value != nil && arg.Type.IsText() && !arg.Value.IsNull(0) {
		return arg.Value.Text(0), true
	}
	return "", false
}

// ConstantInt returns argument i if it is a constant integer that is not NULL.
func (c Call) ConstantInt(i int) (int64, bool) {
	if arg := c.Args[i]; arg.Value != nil && arg.Type.IsInteger() && !arg.Value.IsNull(0) {
		return arg.Value.Ints[0], true
	}
	return 0, false
}

// Hive's error numbers for calls that do not fit their function.
const (
	CodeWrongArguments = 10014
	CodeArgumentCount  = 10015
	CodeArgumentType   = 10016
)

// Mismatch returns the error for argument i not being what is wanted, such as "a constant string".
func (c Call) Mismatch(i int, wanted string) error {
	return diag.Errorf(diag.Semantic, "Argument type mismatch: argument %d of %s must be %s, not %s",
		i+1, c.Name, wanted, c.Args[i].Type).WithCode(CodeArgumentType)
}

// Errorf returns the error for arguments that are wrong in some other way.
func (c Call) Errorf(format string, args ...any) error {
	return diag.Errorf(diag.Semantic, "Wrong arguments to %s: %s", c.Name, fmt.Sprintf(format, args...)).
		WithCode(CodeWrongArguments)
}

// Stateless returns the New of a kernel that keeps nothing between calls.
func Stateless(f kernel.Func) func() kernel.Func { return func() kernel.Func { return f } }

// Fixed returns the binder of a function whose primitive arguments are cast to params. The last of
// params stands for any further arguments.
func Fixed(result types.Type, newKernel func() kernel.Func, params ...types.Type) func(Call) (kernel.Scalar, error) {
	return func(c Call) (kernel.Scalar, error) {
		wanted, err := c.Params(params...)
		return kernel.Scalar{Params: wanted, Result: result, New: newKernel}, err
	}
}

// Params returns one of params for each argument, repeating the last, and refuses a nested argument
// where a primitive one is wanted.
func (c Call) Params(params ...types.Type) ([]types.Type, error) {
	wanted := make([]types.Type, len(c.Args))
	for i, arg := range c.Args {
		wanted[i] = params[min(i, len(params)-1)]
		if arg.Type.IsNested() && arg.Type.Kind != wanted[i].Kind {
			return nil, c.Mismatch(i, wanted[i].String())
		}
	}
	return wanted, nil
}

// Package session declares the functions that tell of the session, and those of Hive's that need a JVM.
package session

import (
	"bufio"
	"crypto/rand"

	"github.com/google/uuid"

	"hivelite/internal/diag"
	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Family returns the declarations.
func Family() function.Family {
	fact := func(of func(*function.Env) string) function.ScalarBinder {
		return func(c function.Call) (kernel.Scalar, error) {
			return function.Constant(vector.OfTexts(types.String, of(c.Env))), nil
		}
	}
	return function.Family{Title: "The session", Functions: []function.Declaration{
		{
			Names: []string{"current_database", "current_schema"}, Usage: "current_database()",
			Help:    "Returns the name of the database in use.",
			Example: "current_database()", Result: "default", Scalar: fact(func(e *function.Env) string { return e.Database }),
		},
		{
			Names: []string{"current_user", "logged_in_user"}, Usage: "current_user()",
			Help:    "Returns the name of the user.",
			Example: "current_user() is null", Result: "false", Scalar: fact(func(e *function.Env) string { return e.User }),
		},
		{
			Names: []string{"version"}, Usage: "version()",
			Help:    "Returns the version of hivelite.",
			Example: "version() is null", Result: "false", Scalar: fact(func(e *function.Env) string { return e.Version }),
		},
		{
			Names: []string{"uuid"}, Usage: "uuid()",
			Help:    "Returns a new random UUID for each row.",
			Example: "length(uuid())", Result: "36",
			Scalar: func(function.Call) (kernel.Scalar, error) {
				return kernel.Scalar{Result: types.String, Volatile: true, New: newUUIDKernel}, nil
			},
		},
		{
			Names: []string{"reflect", "reflect2", "java_method"}, Usage: "reflect(class, method, argument, ...)", MaxArgs: function.Variadic,
			Help: "In Hive, calls a Java method. hivelite has no JVM, so this is an error.",
			Scalar: func(c function.Call) (kernel.Scalar, error) {
				return kernel.Scalar{}, diag.Errorf(diag.Unsupported, "%s is not supported: it calls Java, and hivelite has no JVM", c.Name).
					WithHint("use a built-in function such as uuid() or md5(), a macro, or a script with TRANSFORM")
			},
		},
	}}
}

func newUUIDKernel() kernel.Func {
	random := bufio.NewReader(rand.Reader)
	return function.EachRow(func(_ []*vector.Vector, out *vector.Vector, i int) error {
		id, err := uuid.NewRandomFromReader(random)
		out.SetText(i, id.String())
		return err
	})
}

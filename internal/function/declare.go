package function

import (
	"strings"

	"hivelite/internal/kernel"
)

// ScalarBinder is the type of Declaration.Scalar.
type ScalarBinder = func(Call) (kernel.Scalar, error)

// DeclareScalar is a Declaration in one line. Spaces separate the names.
func DeclareScalar(names, usage, help, example, result string, minArgs, maxArgs int, bind ScalarBinder) Declaration {
	return Declaration{
		Names: strings.Fields(names), Usage: usage, Help: help, Example: example, Result: result,
		MinArgs: minArgs, MaxArgs: maxArgs, Scalar: bind,
	}
}

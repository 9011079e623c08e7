// Package session declares the functions that tell of the session, and those of Hive's that need a JVM.
package session

import (
	cryptorand "crypto/rand"
	"encoding/binary"
	"encoding/hex"
	"math/rand/v2"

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
	var seed [32]byte
	_, _ = cryptorand.Read(seed[:]) // it never fails
	random := rand.NewChaCha8(seed)
	return func(_ []*vector.Vector, out *vector.Vector) error {
		for i := range out.Len {
			out.SetAppended(i, appendUUID(out.Data, random.Uint64(), random.Uint64()))
		}
		return nil
	}
}

// appendUUID writes 128 random bits as a UUID of version 4, which fixes six of them (RFC 9562).
func appendUUID(dst []byte, high, low uint64) []byte {
	var id [16]byte
	var digits [32]byte
	binary.BigEndian.PutUint64(id[:], high&^0xf000|0x4000)
	binary.BigEndian.PutUint64(id[8:], low>>2|1<<63)
	hex.Encode(digits[:], id[:])
	text := [36]byte{8: '-', 13: '-', 18: '-', 23: '-'}
	copy(text[:8], digits[:8])
	copy(text[9:13], digits[8:12])
	copy(text[14:18], digits[12:16])
	copy(text[19:23], digits[16:20])
	copy(text[24:], digits[20:])
	return append(dst, text[:]...)
}

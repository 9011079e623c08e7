//go:build !cgo

package main

// Without cgo the SQLite driver compiles to a stub that fails at the first statement. The undefined
// name makes the build fail instead, and the compiler's message says why.
var _ = hivelite_needs_cgo_for_SQLite__install_a_C_compiler_and_set_CGO_ENABLED_to_1

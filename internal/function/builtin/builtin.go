// Package builtin gathers every family of functions.
package builtin

import (
	"hivelite/internal/function"
	"hivelite/internal/function/aggregate"
	"hivelite/internal/function/cast"
	"hivelite/internal/function/collection"
	"hivelite/internal/function/datetime"
	"hivelite/internal/function/document"
	"hivelite/internal/function/hashing"
	"hivelite/internal/function/numeric"
	"hivelite/internal/function/operator"
	"hivelite/internal/function/pattern"
	"hivelite/internal/function/session"
	"hivelite/internal/function/text"
	"hivelite/internal/function/window"
)

// Registry returns all built-in functions, in the order of the manual.
func Registry() *function.Registry {
	return function.NewRegistry(
		operator.Family(),
		operator.Conditionals(),
		cast.Family(),
		numeric.Family(),
		hashing.Family(),
		text.Family(),
		pattern.Family(),
		datetime.Family(),
		collection.Family(),
		collection.TableFamily(),
		document.Family(),
		session.Family(),

		aggregate.Family(),
		window.Family(),
	)
}

package diag

import (
	"context"
	"runtime/debug"

	"golang.org/x/sync/errgroup"
)

// Guard calls f and returns a panic in it as an error. A panic with an *Error is a limit that was
// met where no error can be returned; any other is a bug.
func Guard(f func() error) (err error) {
	defer func() {
		switch p := recover().(type) {
		case nil:
		case *Error:
			err = p
		default:
			err = Errorf(Internal, "%v", p).WithHint("this is a bug in hivelite; please report it with:\n%s", debug.Stack())
		}
	}()
	return f()
}

// Group starts goroutines under Guard. Every goroutine in hivelite starts through one.
type Group struct{ group *errgroup.Group }

// NewGroup returns a group and a context that ends when one of its goroutines fails.
func NewGroup(ctx context.Context) (Group, context.Context) {
	group, ctx := errgroup.WithContext(ctx)
	return Group{group}, ctx
}

// SetLimit makes Go wait while n goroutines are running.
func (g Group) SetLimit(n int) { g.group.SetLimit(n) }

// Go runs f in a new goroutine.
func (g Group) Go(f func() error) { g.group.Go(func() error { return Guard(f) }) }

// Wait waits for all goroutines and returns the first error.
func (g Group) Wait() error { return g.group.Wait() }

package flow

import (
	"context"
	"errors"
	"slices"
	"testing"

	"hivelite/internal/diag"
)

func TestPiecesPassInOrder(t *testing.T) {
	var turns Turns
	var passed []int
	group, ctx := diag.NewGroup(t.Context())
	for piece := 8; piece >= 0; piece-- {
		group.Go(func() error {
			defer turns.Done(piece)
			if piece%3 == 1 {
				return nil
			}
			err := turns.Wait(ctx, piece)
			passed = append(passed, piece)
			return err
		})
	}
	if err := group.Wait(); err != nil || !slices.Equal(passed, []int{0, 2, 3, 5, 6, 8}) {
		t.Errorf("passed %v, with error %v", passed, err)
	}
}

func TestWaitEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := new(Turns).Wait(ctx, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

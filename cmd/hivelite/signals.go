package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"hivelite/internal/diag"
)

// stopGrace is how long a run has to tidy up after a signal. One that takes longer is stuck, on a full
// pipe for instance. Leaving it is as safe as a crash: the next run sweeps up what it staged.
const stopGrace = 3 * time.Second

// signalError means that a signal ended the run.
type signalError struct{ signal syscall.Signal }

func (e signalError) Error() string { return e.signal.String() }

// interruptible calls f with a context that Ctrl-C ends.
func (s *session) interruptible(ctx context.Context, f func(context.Context) error) error {
	return s.untilSignal(ctx, []os.Signal{os.Interrupt}, f)
}

// untilSignal calls f with a context that one of the signals ends, and then returns a signalError.
// A signal that the parent process set to be ignored, as nohup does, stays so.
func (s *session) untilSignal(ctx context.Context, signals []os.Signal, f func(context.Context) error) error {
	received := make(chan os.Signal, 1)
	for _, sig := range signals {
		if !signal.Ignored(sig) {
			signal.Notify(received, sig)
		}
	}
	defer signal.Stop(received)
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	finished := make(chan struct{})
	watcher, _ := diag.NewGroup(ctx)
	watcher.Go(func() error {
		var stop signalError
		select {
		case <-finished:
			return nil
		case sig := <-received:
			stop.signal, _ = sig.(syscall.Signal)
		}
		cancel(stop)
		select {
		case <-finished:
			return stop
		case <-time.After(stopGrace):
		}
		s.discardHome()
		os.Exit(conclude(stop))
		return nil
	})
	err := diag.Guard(func() error { return f(ctx) })
	close(finished)
	if stop := watcher.Wait(); stop != nil {
		return stop
	}
	return err
}

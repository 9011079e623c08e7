package query

import (
	"fmt"
	"slices"
	"time"

	"hivelite/internal/driver/result"
	"hivelite/internal/driver/session"
	"hivelite/internal/exec"
	"hivelite/internal/flow"
	"hivelite/internal/plan"
	"hivelite/internal/planner/explain"
)

// Explain prints a plan. With analyze it first runs it, throwing its rows away, and adds what each operator did.
func Explain(s *session.Statement, p *plan.Statement, analyze bool) error {
	for _, output := range p.Outputs {
		if target := output.Table; target != nil {
			if err := rulesFor(s, target).Check(target); err != nil {
				return err
			}
		}
	}
	if !analyze {
		return result.Lines(s.Out, explain.Lines(p, nil)...)
	}
	e, profile := newEngine(s), new(exec.Profile)
	e.options.Profile = profile
	if err := e.run(p, slices.Repeat([]flow.Sink{result.Discard{}}, len(p.Outputs))...); err != nil {
		return err
	}
	return result.Lines(s.Out, explain.Lines(p, func(node plan.Node) string {
		work, ran := profile.Of(node)
		if !ran {
			return "not run"
		}
		note := fmt.Sprintf("%s, %v", count(work.Rows, "row"), work.Time.Round(10*time.Microsecond))
		if work.Spilled > 0 {
			note += ", spilled " + count(work.Spilled, "byte")
		}
		return note
	})...)
}

package diag

import (
	"fmt"
	"io"
	"strings"
	"testing"
)

func TestNearest(t *testing.T) {
	for word, want := range map[string]string{"amuont": "amount", "REGON": "region", "id": "", "customers": "", "regions": "region"} {
		if got := Nearest(word, []string{"amount", "region", "ip"}); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", word, got, want)
		}
	}
}

func TestWrappedErrorKeepsItsClassAndPlace(t *testing.T) {
	inner := Errorf(Semantic, "no such table").WithCode(10001).At(Pos{Line: 2, Column: 5})
	if got, want := From(fmt.Errorf("in view v: %w", inner), Execution).Summary(), "SemanticException [Error 10001]: line 2:5 in view v: no such table"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got, want := From(io.ErrUnexpectedEOF, Execution).Summary(), "Execution Error: unexpected EOF"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPanicInAGoroutineBecomesAnError(t *testing.T) {
	group, _ := NewGroup(t.Context())
	group.Go(func() error { panic("broken") })
	if e := From(group.Wait(), Execution); e.Class != Internal || e.Error() != "broken" || !strings.Contains(e.Hint, "diag_test.go") {
		t.Errorf("got %q, with the hint %q", e.Summary(), e.Hint)
	}
}

package writes

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"hivelite/internal/diag"
)

// verdict says what a statement must do. Of two verdicts on parts of a statement, the greater holds.
type verdict int

const (
	succeeds verdict = iota
	either
	refused
	// unknown is for a statement whose outcome the model cannot tell. It is not run.
	unknown
)

// step is one kind of step with the seed of its choices, so that it can be taken again after others are dropped.
type step struct {
	number int
	kind   *stepKind
	seed   uint64
}

// world is a sequence under way.
type world struct {
	*model
	*session
	// before is the model as the last statement left it.
	before *model
	step
	random *rand.Rand
	large  bool
	// favourite is the format of many of the tables, which can therefore share folders.
	favourite format
	// usedScratch is set once the connection may have a folder for temporary tables.
	usedScratch bool
	// compared has the state of each table when it was last compared in full.
	compared map[int]string
	// statements counts those of the step that ran.
	statements int
	tally      tally
}

// difference is a way in which hivelite is not as the model says. The code that finds one panics with it.
type difference struct{ what, detail string }

func differs(what, format string, args ...any) { panic(difference{what, fmt.Sprintf(format, args...)}) }

func must(err error) {
	if err != nil {
		differs("an error", "%v", err)
	}
}

// sequence is the steps to take. Once length of them have run, only the closing one does.
type sequence struct {
	seed   uint64
	steps  []step
	length int
	// large is set if some steps write tens of thousands of rows.
	large bool
}

// outcome is what came of a sequence.
type outcome struct {
	taken      []step
	tally      tally
	difference *difference
	script     string
}

// plan returns more steps than a sequence takes, since some will find nothing to work on. Each sequence
// leaves out some kinds of step and dwells on others, so that rare ones meet.
func plan(seed uint64) sequence {
	random := rand.New(rand.NewPCG(seed, 1))
	s := sequence{seed: seed, length: 20 + random.IntN(11), large: seed%25 == 0}
	var weighted []*stepKind
	for i := range stepKinds {
		liking := []int{0, 1, 1, 1, 4}[random.IntN(5)]
		weighted = append(weighted, slices.Repeat([]*stepKind{&stepKinds[i]}, stepKinds[i].weight*liking)...)
	}
	kinds := mapped(openingSteps, kindNamed)
	for range 150 {
		kinds = append(kinds, weighted[random.IntN(len(weighted))])
	}
	for i, kind := range append(kinds, kindNamed(closingStep)) {
		s.steps = append(s.steps, step{i + 1, kind, random.Uint64()})
	}
	return s
}

// play takes the steps on a new home, until there is a difference.
func (s sequence) play() (o outcome) {
	w := &world{
		model: newModel(), before: newModel(), random: rand.New(rand.NewPCG(s.seed, 2)), large: s.large, compared: map[int]string{}, tally: tally{},
	}
	defer func() {
		switch found := recover().(type) {
		case nil:
		case difference:
			o.difference = &found
		default:
			panic(fmt.Sprintf("seed %d: %v", s.seed, found))
		}
		if w.session != nil {
			_ = w.close() // closing is judged by the step that reopens
			o.script, o.tally = w.script.String(), w.tally
			must(os.RemoveAll(w.root))
		}
	}()
	root, err := os.MkdirTemp("", "writes")
	must(err)
	root, err = filepath.EvalSymlinks(root)
	must(err)
	w.favourite = pick(w, formats)
	w.session = newSession(root, w.chooseSettings())
	w.open()
	for _, w.step = range s.steps {
		if len(o.taken) >= s.length && w.kind.name != closingStep {
			continue
		}
		o.taken = append(o.taken, w.step)
		w.random, w.statements = rand.New(rand.NewPCG(w.seed, 0)), 0
		w.kind.take(w)
		if w.model = w.before.clone(); w.statements == 0 {
			o.taken = o.taken[:len(o.taken)-1]
		} else {
			w.compareRows()
		}
	}
	return o
}

// shrink does without the large tables, and drops steps, for as long as a difference of the same sort remains.
func (s sequence) shrink(o outcome) outcome {
	remains := func(steps []step, large bool) bool {
		again := sequence{s.seed, steps, len(steps), large}.play()
		if again.difference == nil || again.difference.what != o.difference.what {
			return false
		}
		o = again
		return true
	}
	large := s.large && !remains(o.taken, false)
	for shorter := true; shorter; {
		shorter = false
		for i := len(o.taken) - 2; i >= 0; i = min(i, len(o.taken)) - 1 {
			shorter = remains(slices.Delete(slices.Clone(o.taken), i, i+1), large) || shorter
		}
	}
	return o
}

// try runs the statement that is a step's purpose, and counts it.
func (w *world) try(v verdict, format string, args ...any) bool {
	ran := w.statements
	ok := w.prepare(v, format, args...)
	if w.statements > ran {
		w.tally.add(w.kind.name, v, ok)
	}
	return ok
}

// prepare runs a statement whose effect the model already has, and reports whether it succeeded. If not, the
// model is put back, and the step must end.
func (w *world) prepare(v verdict, format string, args ...any) bool {
	if v == unknown || v != refused && !w.predictable() {
		return false
	}
	if v == succeeds && w.touchesShared {
		v = either
	}
	w.touchesShared = false
	err := w.execute(fmt.Sprintf(format, args...))
	fault, _ := errors.AsType[*diag.Error](err)
	switch {
	case err == nil && v == refused:
		differs("a statement that must be refused succeeds", "it is the last one")
	case err != nil && (v == succeeds || fault != nil && (fault.Class == diag.Parse || fault.Class == diag.Internal)):
		differs("a statement fails", "%v", err)
	case err != nil:
		w.model = w.before
	}
	w.settle()
	return err == nil
}

// settle compares the files, after a statement or another program has changed them.
func (w *world) settle() {
	w.statements++
	w.compareFiles()
	w.before = w.clone()
}

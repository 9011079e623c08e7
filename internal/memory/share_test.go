package memory

import "testing"

func TestSharesDrawOnOneLimitAndGiveAllBack(t *testing.T) {
	whole := NewBudget(100)
	first, second := whole.Share(), whole.Share()
	if !first.Reserve(80) || second.Reserve(30) {
		t.Fatal("the shares do not draw on one limit")
	}
	first.Leave()
	first.Release(80) // a sink that is closed late
	if !second.Reserve(100) || whole.Used() != 100 {
		t.Errorf("after one share left, %d bytes are in use", whole.Used())
	}
}

package window

import (
	"cmp"

	"hivelite/internal/decimal"
	"hivelite/internal/plan"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// findFrames sets c.starts and c.ends.
func (c *calculator) findFrames(frame plan.Frame) {
	c.starts, c.ends = vector.Resize(c.starts, c.batch.Len), vector.Resize(c.ends, c.batch.Len)
	c.findBounds(frame.Range, frame.Start, false, c.starts)
	c.findBounds(frame.Range, frame.End, true, c.ends)
	for row, start := range c.starts {
		c.ends[row] = max(c.ends[row], start)
	}
}

// findBounds sets, for each row, the first row of its frame, or with isEnd the first one after it.
func (c *calculator) findBounds(byRange bool, bound plan.FrameBound, isEnd bool, bounds []int32) {
	groups := c.partitions
	switch {
	case bound.Unbounded:
	case !byRange:
		offset := min(max(bound.Offset, -int64(len(bounds))-1), int64(len(bounds)))
		if isEnd {
			offset++
		}
		for first, end := range spans(groups) {
			for row := first; row < end; row++ {
				bounds[row] = int32(min(max(int64(row)+offset, int64(first)), int64(end)))
			}
		}
		return
	default:
		groups = c.findPeers()
		// In Hive, a frame that starts n FOLLOWING or ends n PRECEDING leaves out what is exactly n away.
		if bound.Offset != 0 && isEnd == (bound.Offset < 0) {
			isEnd = !isEnd
		}
	}
	for first, end := range spans(groups) {
		edge := first
		if isEnd {
			edge = end
		}
		vector.Fill(bounds[first:end], edge)
	}
	if byRange && !bound.Unbounded && bound.Offset != 0 {
		c.moveByDistance(bound.Offset, isEnd, bounds)
	}
}

// moveByDistance replaces the bounds of rows whose order key is not NULL. The others keep their peers.
func (c *calculator) moveByDistance(offset int64, isEnd bool, bounds []int32) {
	key := c.sink.orderBy[0]
	v, sign := c.batch.Columns[key.Column], 1
	if key.Descending {
		offset, sign = -offset, -1
	}
	compare := distanceTest(v, offset)
	if compare == nil {
		return
	}
	for first, end := range spans(c.partitions) {
		for first < end && v.IsNull(int(first)) {
			first++
		}
		for first < end && v.IsNull(int(end-1)) {
			end--
		}
		for row, at := first, first; row < end; row++ {
			for ; at < end; at++ {
				if order := sign * compare(at, row); order > 0 || order == 0 && !isEnd {
					break
				}
			}
			bounds[row] = at
		}
	}
}

// distanceTest returns the function that orders row i of v against row j plus offset. It is nil for
// a type without distances, of which, as in Hive, only equal values are within any.
func distanceTest(v *vector.Vector, offset int64) func(i, j int32) int {
	switch t := v.Type; {
	case t.IsFloating():
		return func(i, j int32) int { return vector.CompareFloats(v.Floats[i], v.Floats[j]+float64(offset)) }
	case t.Kind == types.KindTimestamp:
		return func(i, j int32) int { return cmp.Compare(v.Wides[i].Seconds()-v.Wides[j].Seconds(), offset) }
	case t.IsNumeric() || t.Kind == types.KindDate:
		return func(i, j int32) int {
			distance := decimal.Sub(v.Decimal(int(i)), v.Decimal(int(j)))
			if t.Scale > 0 { // Hive drops its fraction
				distance = decimal.Round(distance, t.Scale, decimal.Down)
			}
			return distance.Compare(types.Widen(offset))
		}
	}
	return nil
}

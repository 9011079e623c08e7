package serde

import "hivelite/internal/vector"

// Lines are encoded rows laid end to end, each with its line break.
type Lines struct {
	Data []byte
	// Ends has the position in Data that follows each row.
	Ends []uint32
}

// Reset empties l and keeps its memory.
func (l *Lines) Reset() { l.Data, l.Ends = l.Data[:0], l.Ends[:0] }

// LineEncoder is an Encoder whose blocks are nothing but their rows laid end to end. A caller that
// spreads a batch over many files can therefore encode it once and deal out the bytes. The Framer
// takes any whole lines as a block, with no need of Rows.
type LineEncoder interface {
	Encoder
	// EncodeLines appends the rows of batch to lines.
	EncodeLines(batch *vector.Batch, lines *Lines) error
}

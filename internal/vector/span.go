package vector

// Part returns the part of s between two offsets from its start.
func (s Span) Part(from, to int) Span { return Span{Off: s.Off + uint32(from), Len: uint32(to - from)} }

// In returns the bytes of data that s covers.
func (s Span) In(data []byte) []byte { return data[s.Off : s.Off+s.Len] }

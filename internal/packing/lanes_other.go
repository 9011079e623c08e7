//go:build !amd64

package packing

const noVectors = "packing: this CPU has no vector code"

func hasVectors() bool { return false }

func rangeOfLanes(*int64, int) (least, most int64) { panic(noVectors) }
func packLanes(*byte, *int64, int, int64, int)     { panic(noVectors) }
func unpackLanes(*int64, *byte, int, int64, int)   { panic(noVectors) }

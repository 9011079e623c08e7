//go:build !linux && !darwin

package memory

func physicalMemory() int64 { return assumedMemory }

//go:build !linux

package vector

func adviseHugePages([]byte) {}

func mapPages([]byte) {}

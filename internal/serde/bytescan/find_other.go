//go:build !amd64

package bytescan

func hasVectors() bool { return false }

func findBlocks(*uint32, *byte, int, uint32, *Set) (found int, high bool) {
	panic("bytescan: this CPU has no vector code")
}

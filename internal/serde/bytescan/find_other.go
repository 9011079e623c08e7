//go:build !amd64

package bytescan

func bestVectors() vectors { return noVectors }

func (vectors) find(*uint32, *byte, int, uint32, *Set) (found int, high bool) {
	panic("bytescan: this CPU has no vector code")
}

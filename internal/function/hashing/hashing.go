// Package hashing holds the hashes that place rows in buckets, and checksums, digests and AES.
package hashing

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"hash"
	"hash/crc32"

	"hivelite/internal/function"
	"hivelite/internal/kernel"
	"hivelite/internal/types"
	"hivelite/internal/vector"
)

// Family declares the hashes and ciphers.
func Family() function.Family {
	scalar := function.DeclareScalar
	return function.Family{Title: "Hashes and ciphers", Functions: []function.Declaration{
		scalar("hash", "hash(x, ...)", "The int by which bucketing version 1 places a row.", "hash(1, 'a')", "128", 0, function.Variadic,
			func(c function.Call) (kernel.Scalar, error) { return Bind(1, c.Types(), c.Env), nil }),
		scalar("murmur_hash", "murmur_hash(x, ...)", "The int by which bucketing version 2 places a row.",
			"murmur_hash(1)", "1321152925", 0, function.Variadic,
			func(c function.Call) (kernel.Scalar, error) { return Bind(2, c.Types(), c.Env), nil }),
		scalar("crc32", "crc32(bytes)", "The CRC-32 checksum, as a bigint.", "crc32('hive')", "3698179064", 1, 1,
			function.Fixed(types.BigInt, function.Stateless(checksums), types.String)),
		scalar("md5", "md5(bytes)", "The MD5 digest, in hexadecimal.", "md5('')", "d41d8cd98f00b204e9800998ecf8427e", 1, 1,
			function.Fixed(types.String, digests(md5.New), types.String)),
		scalar("sha1 sha", "sha1(bytes)", "The SHA-1 digest, in hexadecimal.", "sha1('')", "da39a3ee5e6b4b0d3255bfef95601890afd80709", 1, 1,
			function.Fixed(types.String, digests(sha1.New), types.String)),
		scalar("sha2", "sha2(bytes, bits)", "The SHA-2 digest of 224, 256 (or 0), 384 or 512 bits, in hexadecimal. 1 is SHA-1; any other size gives NULL.",
			"sha2('', 224)", "d14a028c2a3a2bc9476102bb288234c415a2b01f828ea62ac5b3e42f", 2, 2, bindSHA2),
		scalar("aes_encrypt", "aes_encrypt(bytes, key)", "Encrypts by AES in ECB mode. NULL unless the key has 16, 24 or 32 bytes.",
			"length(aes_encrypt('secret', '0123456789abcdef'))", "16", 2, 2, ciphering(encrypt)),
		scalar("aes_decrypt", "aes_decrypt(bytes, key)", "Undoes aes_encrypt, or gives NULL.",
			"aes_decrypt(aes_encrypt('secret', '0123456789abcdef'), '0123456789abcdef')", "secret", 2, 2, ciphering(decrypt)),
	}}
}

func checksums(args []*vector.Vector, out *vector.Vector) error {
	for i := range out.Ints {
		out.Ints[i] = int64(crc32.ChecksumIEEE(args[0].Bytes(i)))
	}
	return nil
}

//go:noinline
func digests(newHash func() hash.Hash) func() kernel.Func {
	return func() kernel.Func {
		h, sum := newHash(), []byte(nil)
		return function.Building(func(dst []byte, args []*vector.Vector, i int) ([]byte, bool) {
			h.Reset()
			h.Write(args[0].Bytes(i))
			sum = h.Sum(sum[:0])
			return hex.AppendEncode(dst, sum), true
		})()
	}
}

func bindSHA2(c function.Call) (kernel.Scalar, error) {
	if _, err := c.Integer(1); err != nil || c.Args[1].Value == nil {
		return kernel.Scalar{}, c.Mismatch(1, "a constant integer")
	}
	newKernel := function.Stateless(function.AllNull)
	switch bits, _ := c.ConstantInt(1); bits {
	case 1:
		newKernel = digests(sha1.New)
	case 224:
		newKernel = digests(sha256.New224)
	case 0, 256:
		newKernel = digests(sha256.New)
	case 384:
		newKernel = digests(sha512.New384)
	case 512:
		newKernel = digests(sha512.New)
	}
	return function.Fixed(types.String, newKernel, types.String, types.Int)(c)
}

func ciphering(apply func(dst, src []byte, block cipher.Block) ([]byte, bool)) function.ScalarBinder {
	return function.Fixed(types.Binary, func() kernel.Func {
		var key []byte
		var block cipher.Block
		return function.Building(func(dst []byte, args []*vector.Vector, i int) ([]byte, bool) {
			if !bytes.Equal(key, args[1].Bytes(i)) {
				key = append(key[:0], args[1].Bytes(i)...)
				block, _ = aes.NewCipher(key) // nil for a key of the wrong length
			}
			if block == nil {
				return dst, false
			}
			return apply(dst, args[0].Bytes(i), block)
		})()
	}, types.String)
}

// encrypt pads as PKCS #5 does: with n bytes of the value n.
func encrypt(dst, src []byte, block cipher.Block) ([]byte, bool) {
	start, padding := len(dst), aes.BlockSize-len(src)%aes.BlockSize
	dst = append(dst, src...)
	for range padding {
		dst = append(dst, byte(padding))
	}
	for rest := dst[start:]; len(rest) > 0; rest = rest[aes.BlockSize:] {
		block.Encrypt(rest, rest)
	}
	return dst, true
}

func decrypt(dst, src []byte, block cipher.Block) ([]byte, bool) {
	if len(src) == 0 || len(src)%aes.BlockSize != 0 {
		return dst, len(src) == 0
	}
	dst = append(dst, src...)
	for rest := dst[len(dst)-len(src):]; len(rest) > 0; rest = rest[aes.BlockSize:] {
		block.Decrypt(rest, rest)
	}
	padding := int(dst[len(dst)-1])
	if padding == 0 || padding > aes.BlockSize {
		return dst, false
	}
	end := len(dst) - padding
	return dst[:end], bytes.Count(dst[end:], dst[len(dst)-1:]) == padding
}

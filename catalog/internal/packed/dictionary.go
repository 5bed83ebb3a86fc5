package packed

import (
	"archive/zip"
	_ "embed"
	"io"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// LockMethod is the zip method of lock files: Zstandard with Dictionary. No other program reads these archives.
const LockMethod = 0xf1a

//go:embed data/locks.zst
var compressedDictionary []byte

// Dictionary returns the entries that several locks have in common. Their hashes do not compress, so they are stored
// once. A lock that has none of them is only larger.
var Dictionary = sync.OnceValue(func() []byte {
	decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1))
	defer decoder.Close()
	dictionary, _ := decoder.DecodeAll(compressedDictionary, nil) // with a wrong one, each lock fails its checksum
	return dictionary
})

var lockDecompressor = sync.OnceValue(func() zip.Decompressor {
	return zstd.ZipDecompressor(zstd.WithDecoderDictRaw(LockMethod, Dictionary()))
})

// openLock unpacks the dictionary only when the first lock is read.
func openLock(r io.Reader) io.ReadCloser { return lockDecompressor()(r) }

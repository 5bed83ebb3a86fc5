package catalog

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/klauspost/compress/zstd"

	"flakegen/flakes"
)

var retrain = flag.Bool("dictionary", false, "write the dictionary of the packed locks, and empty the archives that need it")

// lockEntry matches the start of a package in requirements.txt and in package-lock.json.
var lockEntry = regexp.MustCompile(`(?m)^(\w|    "node_modules/)`)

// sharedEntries returns, once each, the entries that are in more than one of the locks.
func sharedEntries(locks [][]byte) (shared []byte) {
	seen := map[string]int{}
	for _, lock := range locks {
		starts := lockEntry.FindAllIndex(lock, -1)
		for i := 1; i < len(starts); i++ {
			entry := lock[starts[i-1][0]:starts[i][0]]
			if seen[string(entry)]++; seen[string(entry)] == 2 {
				shared = append(shared, entry...)
			}
		}
	}
	return shared
}

// A new dictionary changes every archive, so it is written only on request, by make repack.
func TestTheDictionaryOfLocks(t *testing.T) {
	shared := sharedEntries([][]byte{[]byte("a==1 \\\n  --hash=x\nb==1\nz"), []byte("a==1 \\\n  --hash=x\nb==2\nz")})
	if string(shared) != "a==1 \\\n  --hash=x\n" {
		t.Fatalf("the shared entries are %q", shared)
	}
	if !*retrain {
		return
	}
	names, _ := fs.Glob(flakes.FS, "*/lock/*")
	var locks [][]byte
	for _, name := range names {
		lock, _ := flakes.FS.ReadFile(name)
		locks = append(locks, lock)
	}
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBestCompression))
	files := map[string][]byte{"internal/packed/data/locks.zst": encoder.EncodeAll(sharedEntries(locks), nil)}
	archives, _ := filepath.Glob("internal/packed/data/*.zip")
	for _, archive := range archives {
		files[archive] = nil
	}
	for name, data := range files {
		if err := os.WriteFile(name, data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

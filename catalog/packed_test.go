package catalog

import (
	"archive/zip"
	"bytes"
	"flag"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/klauspost/compress/zstd"

	"flakegen/catalog/internal/packed"
	"flakegen/flakes"
)

var repack = flag.Bool("pack", false, "write the packed catalog from flakes/")

// filesIn returns the regular files of fsys.
func filesIn(t *testing.T, fsys fs.FS) map[string][]byte {
	files := map[string][]byte{}
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = fs.ReadFile(fsys, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// wantedArchives returns the files of each archive.
func wantedArchives(t *testing.T) map[string]map[string][]byte {
	source, err := OpenFS(flakes.FS, "flakes")
	if err != nil {
		t.Fatal(err)
	}
	archives := map[string]map[string][]byte{packed.Rest: {}}
	for file, data := range filesIn(t, flakes.FS) {
		name, _, _ := strings.Cut(file, "/")
		if !source.Has(name) {
			name = packed.Rest
		} else if archives[name] == nil {
			flake, err := source.Load(name)
			if err != nil {
				t.Fatal(err)
			}
			index, _ := flake.index()
			archives[name] = map[string][]byte{
				name + "/" + summaryFile: index[summaryFile], name + "/" + toolTextsFile: index[toolTextsFile],
			}
		}
		archives[name][file] = data
	}
	return archives
}

// The compressors keep their encoders, which are slow to make.
var (
	best         = zstd.WithEncoderLevel(zstd.SpeedBestCompression)
	compressFile = zstd.ZipCompressor(best)
	compressLock = sync.OnceValue(func() zip.Compressor {
		return zstd.ZipCompressor(best, zstd.WithEncoderDictRaw(packed.LockMethod, packed.Dictionary()))
	})
)

func writeArchive(t *testing.T, path string, files map[string][]byte) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	archive.RegisterCompressor(zstd.ZipMethodWinZip, compressFile)
	archive.RegisterCompressor(packed.LockMethod, compressLock())
	for _, name := range slices.Sorted(maps.Keys(files)) {
		header := &zip.FileHeader{Name: name, Method: zstd.ZipMethodWinZip}
		if strings.HasSuffix(name, summaryFile) {
			header.Method = zip.Store
		} else if strings.Contains(name, "/lock/") {
			header.Method = packed.LockMethod
		}
		file, _ := archive.CreateHeader(header)
		_, _ = file.Write(files[name]) // Close reports an error
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, out.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
}

// It compares contents, because another Go version may compress them differently.
func TestThePackedCatalogIsUpToDate(t *testing.T) {
	archives := wantedArchives(t)
	names := slices.AppendSeq(slices.Clone(packed.Names()), maps.Keys(archives))
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		path := filepath.Join("internal/packed/data", name+".zip")
		data, _ := os.ReadFile(path)
		archive, err := packed.Read(bytes.NewReader(data), int64(len(data)))
		switch {
		case err == nil && maps.EqualFunc(filesIn(t, archive), archives[name], bytes.Equal):
		case !*repack:
			t.Errorf("%s is stale; run: make generate", path)
		case archives[name] == nil:
			_ = os.Remove(path)
		default:
			writeArchive(t, path, archives[name])
		}
	}
}

func TestTheIndexFindsWhatTheWholeFlakesDo(t *testing.T) {
	row := func(m Match) []any {
		f := m.Flake.Manifest
		return []any{f.Name, f.Description, f.Category, f.Version(), f.Network, m.Flake.NeedsKey(), len(m.Flake.KnownTools()), m.Tools}
	}
	lookup := openLookup(t, t.TempDir())
	names, _ := lookup.Names()
	whole, err := lookup.LoadAll(names)
	if err != nil {
		t.Fatal(err)
	}
	for _, query := range []string{"", "pull request", "SQL", "screenshot"} {
		want := Search(whole, query)
		got, err := lookup.Find(query)
		if err != nil || len(got) == 0 ||
			!slices.EqualFunc(got, want, func(a, b Match) bool { return reflect.DeepEqual(row(a), row(b)) }) {
			t.Errorf("%q: %d matches, want %d; %v", query, len(got), len(want), err)
		}
	}
}

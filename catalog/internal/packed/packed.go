// Package packed embeds the shipped catalog, compressed. Each flake is one zip file, so a command
// unpacks only the flakes that it uses, and a change to one flake rewrites one small file.
// `make generate` writes the files from flakes/.
package packed

import (
	"archive/zip"
	"embed"
	"io"
	"io/fs"
	"strings"

	"github.com/klauspost/compress/zstd"
)

//go:embed data/*.zip
var data embed.FS

// Rest names the archive of what belongs to no flake. No flake's name contains a dot.
const Rest = "catalog.rest"

// FS is the shipped catalog's folder, without the generated files. Each flake's folder also
// contains its index files.
type FS struct{}

func archive(name string) (*zip.Reader, error) {
	file, err := data.Open("data/" + name + ".zip")
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return Read(file.(io.ReaderAt), info.Size())
}

// Read opens one archive. Its files are compressed with Zstandard, whose larger window suits the
// repeated schemas in a tool list.
func Read(archive io.ReaderAt, size int64) (*zip.Reader, error) {
	reader, err := zip.NewReader(archive, size)
	if err == nil {
		reader.RegisterDecompressor(zstd.ZipMethodWinZip, zstd.ZipDecompressor())
		reader.RegisterDecompressor(LockMethod, openLock)
	}
	return reader, err
}

// Open opens a file by its path in the catalog.
func (FS) Open(name string) (fs.File, error) {
	top, _, _ := strings.Cut(name, "/")
	from, err := archive(top)
	if err != nil {
		if from, err = archive(Rest); err != nil {
			return nil, err
		}
	}
	return from.Open(name)
}

// Names returns the flakes' names.
func Names() (names []string) {
	entries, _ := data.ReadDir("data") // it is embedded
	for _, entry := range entries {
		if name := strings.TrimSuffix(entry.Name(), ".zip"); name != Rest {
			names = append(names, name)
		}
	}
	return names
}

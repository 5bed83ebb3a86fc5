package catalog

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"flakegen/generator"
	"flakegen/internal/base/atomicfs"
	"flakegen/internal/base/fault"
	"flakegen/internal/base/inputfile"
	"flakegen/internal/base/jsonout"
	"flakegen/schema"
)

// Files returns every file of the flake's folder by its path there: what it stores and what is generated from that.
func (f *Flake) Files() (map[string][]byte, error) {
	out, err := generator.Generate(f.Input)
	if err != nil {
		return nil, err
	}
	files := out.Files
	files["flake.yaml"] = f.Source
	for name, data := range f.Lock {
		files["lock/"+name] = data
	}
	if f.Published != "" {
		files[publishedFile] = f.publication.marshal()
	}
	if f.Images != nil {
		files[schema.ImagesFile], _ = jsonout.Document(f.Images) // strings and numbers always encode
	}
	if f.Probe.Describes(f.Manifest) {
		files[schema.ProbeFile], _ = jsonout.Document(f.Probe)
	}
	if f.Tools != nil {
		files["tools.json"], err = schema.MarshalTools(f.Tools)
	}
	return files, err
}

// Save writes the flake's fields to its folder. flake.yaml keeps its comments.
func (f *Flake) Save() error {
	source, err := schema.Rewrite(f.Source, f.Manifest)
	if err != nil {
		return err
	}
	f.Source = source
	files, err := f.Files()
	if err != nil {
		return err
	}
	obsolete := append(generator.Generated(), schema.ProbeFile)
	oldLock, _ := fs.Glob(inputfile.DirFS(f.Dir), "lock/[^.]*")
	for _, name := range append(obsolete, oldLock...) {
		if files[name] == nil {
			files[name] = nil
		}
	}
	return atomicfs.Update(f.Dir, files)
}

// Record stores the tools that the running server listed, in tools.json and in the manifest.
func (f *Flake) Record(tools []schema.Tool) error {
	f.Tools = append([]schema.Tool{}, tools...)
	f.Manifest.Tools = schema.ToolNames(tools)
	return f.Save()
}

// drift returns the generated files that differ from those in the folder, with what they should contain. The
// value is nil for a file that should not exist.
func (f *Flake) drift() (map[string][]byte, error) {
	out, err := generator.Generate(f.Input)
	if err != nil {
		return nil, err
	}
	drift := map[string][]byte{}
	for _, name := range generator.Generated() {
		have, err := inputfile.Read(filepath.Join(f.Dir, name))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, fault.Input("%w", err)
		}
		if !bytes.Equal(have, out.Files[name]) {
			drift[name] = out.Files[name]
		}
	}
	return drift, nil
}

// Generate writes the generated files, unless check is set, and names those that were stale.
func (f *Flake) Generate(check bool) ([]string, error) {
	drift, err := f.drift()
	if err == nil && !check {
		err = atomicfs.Update(f.Dir, drift)
	}
	return slices.Sorted(maps.Keys(drift)), err
}

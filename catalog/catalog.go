// Package catalog loads, searches and exports a folder of flakes.
package catalog

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"flakegen/catalog/internal/packed"
	"flakegen/generator"
	"flakegen/internal/base/fault"
	"flakegen/internal/base/inputfile"
	"flakegen/schema"
)

// InstallationFile marks a catalog as the private copy that install made of one flake.
const InstallationFile = "install.json"

// Catalog is a folder of flakes.
type Catalog struct {
	// Dir is the folder on disk. Messages name files under it.
	Dir      string
	FS       fs.FS
	Settings schema.Catalog
	// Alias is the name under which the user added a published catalog. It is empty for any other.
	Alias string
}

// Flake contains the files that a flake's folder stores. generator.Generate derives all other files from them.
type Flake struct {
	generator.Input
	// Dir is the flake's folder.
	Dir string
	// Source is flake.yaml as it was written.
	Source []byte
	// Shipped is true of a flake that is built into flakegen. Its Dir does not exist.
	Shipped bool
	// Alias is that of the flake's catalog.
	Alias string
	// Published is the digest of the published image, or empty if this recipe has none.
	Published string

	publication publication
}

// Open reads the catalog in dir, which need not exist yet.
func Open(dir string) (*Catalog, error) { return OpenFS(inputfile.DirFS(dir), dir) }

// OpenFS reads the catalog in fsys and calls it dir in messages.
func OpenFS(fsys fs.FS, dir string) (*Catalog, error) {
	c := &Catalog{Dir: dir, FS: fsys}
	if _, err := fs.Stat(fsys, AddedFile); err == nil {
		c.Alias = filepath.Base(dir)
	}
	data, err := c.readManifest("catalog.yaml")
	if errors.Is(err, fs.ErrNotExist) {
		return c, nil
	}
	if err == nil {
		c.Settings, err = schema.ParseCatalog(filepath.Join(dir, "catalog.yaml"), data)
	}
	if err != nil {
		return nil, fault.Input("%w", err)
	}
	return c, nil
}

// Names lists the flakes in order: every folder that contains a flake.yaml.
func (c *Catalog) Names() ([]string, error) {
	if c.shipped() {
		return slices.Sorted(slices.Values(packed.Names())), nil
	}
	entries, err := fs.ReadDir(c.FS, ".")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fault.Input("%s: %w", c.Dir, err)
	}
	var names []string
	for _, entry := range entries {
		if c.Has(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names, nil
}

func (c *Catalog) shipped() bool {
	_, embedded := c.FS.(packed.FS)
	return embedded
}

// Has reports whether the catalog contains a flake of that name.
func (c *Catalog) Has(name string) bool {
	if strings.HasPrefix(name, ".") || strings.ContainsAny(name, `/\`) {
		return false
	}
	_, err := fs.Stat(c.FS, name+"/flake.yaml")
	return err == nil
}

// Manifest reads only a flake's flake.yaml, and returns its bytes too.
func (c *Catalog) Manifest(name string) (*schema.Manifest, []byte, error) {
	if !c.Has(name) {
		return nil, nil, c.unknown(name)
	}
	source, err := c.readManifest(name + "/flake.yaml")
	if err != nil {
		return nil, nil, fault.Input("%w", err)
	}
	parse := schema.Parse
	if _, err := fs.Stat(c.FS, InstallationFile); err == nil {
		parse = schema.ParseInstalled
	}
	manifest, err := parse(filepath.Join(c.Dir, name, "flake.yaml"), name, source)
	if err != nil {
		return nil, nil, fault.Input("%w", err)
	}
	return manifest, source, nil
}

// Load reads a flake with its lock and tools.json.
func (c *Catalog) Load(name string) (*Flake, error) {
	manifest, source, err := c.Manifest(name)
	if err != nil {
		return nil, err
	}
	flake := &Flake{Dir: filepath.Join(c.Dir, name), Source: source, Shipped: c.shipped(), Alias: c.Alias}
	flake.Manifest, flake.Catalog = manifest, c.Settings
	if flake.Lock, err = c.readLock(name); err != nil {
		return nil, fault.Input("%s: %w", c.Dir, err)
	}
	data, err := fs.ReadFile(c.FS, name+"/tools.json")
	if err == nil {
		flake.Tools, err = schema.ParseTools(data)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fault.Input("%s: %w; delete it and run: flakegen smoke --record %s",
			filepath.Join(flake.Dir, "tools.json"), err, name)
	}
	if err := errors.Join(c.readPublished(flake), c.readImages(flake), c.readProbe(flake)); err != nil {
		return nil, err
	}
	return flake, nil
}

func (c *Catalog) readProbe(flake *Flake) error {
	name := flake.Manifest.Name
	data, err := c.readManifest(name + "/" + schema.ProbeFile)
	if err == nil {
		flake.Probe, err = schema.ParseProbeRecord(data)
	}
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return fault.Input("%s: %w; delete it and run: flakegen smoke --record --probe %s",
		filepath.Join(flake.Dir, schema.ProbeFile), err, name)
}

func (c *Catalog) unknown(name string) error {
	names, _ := c.Names()
	if len(names) == 0 {
		return fault.Input("%s contains no flake %q and no other; create one with flakegen new, or choose the folder with --dir",
			c.Dir, name)
	}
	return fault.Input("%s contains no flake %q; did you mean %q?", c.Dir, name, schema.Nearest(name, names))
}

// readManifest stops one byte past the limit, which is enough for the parser to refuse the file.
func (c *Catalog) readManifest(name string) ([]byte, error) {
	file, err := c.FS.Open(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.Dir, err)
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, schema.MaxSize+1))
}

// readLock returns the lock with Unix line ends, so that a checkout on Windows has the same recipe hash.
func (c *Catalog) readLock(name string) (map[string][]byte, error) {
	entries, err := fs.ReadDir(c.FS, name+"/lock")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	lock := map[string][]byte{}
	for _, entry := range entries {
		if !entry.Type().IsRegular() || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		data, err := fs.ReadFile(c.FS, path.Join(name, "lock", entry.Name()))
		if err != nil {
			return nil, err
		}
		lock[entry.Name()] = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	}
	return lock, nil
}

package cli

import (
	"flakegen/catalog"
	"flakegen/internal/shelf"
)

// findFlake loads a flake from --dir, else from the shipped catalog. The Dir of a shipped flake
// is not on disk, so take its files from Files.
func (a *app) findFlake(name string) (*catalog.Flake, error) {
	all, err := shelf.Open(a.dir)
	if err != nil {
		return nil, err
	}
	return all.Load(name)
}

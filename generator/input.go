// Package generator turns a manifest and its lock into the files of a flake. It uses no
// network, clock or engine, so the same input gives the same bytes.
package generator

import "flakegen/schema"

// DefaultRegistry prefixes the images of a catalog that names no registry. Nobody else can own it.
const DefaultRegistry = "localhost/mcp-flakes"

// Input is everything that the generated files depend on.
type Input struct {
	Manifest *schema.Manifest
	// Lock contains the files of lock/ by name. It may be empty.
	Lock map[string][]byte
	// Tools is tools.json, or nil if there is none.
	Tools []schema.Tool
	// Catalog is catalog.yaml, or its zero value.
	Catalog schema.Catalog
	// Probe is probe.json, or nil if there is none.
	Probe *schema.ProbeRecord
	// Images is nil unless the flake came with a published catalog's images.
	Images *schema.Images
}

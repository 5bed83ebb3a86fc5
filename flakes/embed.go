// Package flakes embeds the shipped catalog for Go programs. flakegen itself uses a compressed
// copy, which `make generate` writes from this one.
package flakes

import "embed"

// FS contains what the shipped catalog stores, for catalog.OpenFS. The generated files are left out, and the
// JSON files are tools.json, probe.json and published.json.
//
//go:embed catalog.yaml */flake.yaml */*.json */lock bundles/*/compose.yaml
var FS embed.FS

// Package flakes carries the shipped catalog, so that an installed flakegen needs no clone.
package flakes

import "embed"

// FS holds the shipped catalog, for catalog.OpenFS.
//
//go:embed *
var FS embed.FS

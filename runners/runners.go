// Package runners holds each runtime's base images, pinned by digest, and its build tools,
// pinned by hash. There is one folder per runtime.
package runners

import (
	"cmp"
	"embed"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"gopkg.in/yaml.v3"
)

//go:embed node python go rust debian
var files embed.FS

// Runner is one runtime.
type Runner struct {
	Name string
	// Images holds one base image per version, the default first.
	Images []Image
	// Managers are the values that build.package_manager may take, the default first.
	Managers []string
	// Compiled servers are built on the runner's image and run on Debian's.
	Compiled bool
}

// Image is a base image.
type Image struct {
	Version string
	Tag     string
	// Digest is that of the multi-platform index.
	Digest string
	// Variable replaces the image when it is set, as in FLAKES_IMAGE_NODE_22.
	Variable string
}

// Ref names the image by tag and digest.
func (i Image) Ref() string { return i.Tag + "@" + i.Digest }

// Repinned gives the image with the digest that a catalog's bases name for its tag, if any.
func (i Image) Repinned(bases map[string]string) Image {
	i.Digest = cmp.Or(bases[i.Tag], i.Digest)
	return i
}

// All lists the runners, and Debian, by name.
var All = sync.OnceValue(func() []Runner {
	paths, _ := fs.Glob(files, "*/runner.yaml")
	runners := make([]Runner, len(paths))
	for i, file := range paths {
		runner := &runners[i]
		runner.Name = path.Dir(file)
		if err := yaml.Unmarshal(File(file), runner); err != nil {
			panic(file + ": " + err.Error())
		}
		for j := range runner.Images {
			image := &runner.Images[j]
			image.Variable = "FLAKES_IMAGE_" + strings.ToUpper(runner.Name)
			if j > 0 {
				image.Variable += "_" + strings.ReplaceAll(image.Version, ".", "_")
			}
		}
	}
	return runners
})

// Find looks a runner up by name.
func Find(name string) (Runner, bool) {
	i := slices.IndexFunc(All(), func(r Runner) bool { return r.Name == name })
	if i < 0 {
		return Runner{}, false
	}
	return All()[i], true
}

// Debian is the image that compiled servers and network sidecars run on.
func Debian() Image {
	runner, _ := Find("debian")
	return runner.Images[0]
}

// Versions lists the runner's versions, the default first.
func (r Runner) Versions() []string {
	var versions []string
	for _, image := range r.Images {
		versions = append(versions, image.Version)
	}
	return versions
}

// Image gives the base image of a version, or the default for any other text.
func (r Runner) Image(version string) Image {
	return r.Images[max(0, slices.Index(r.Versions(), version))]
}

// File gives an embedded file, such as "python/uv.txt", which must exist.
func File(name string) []byte {
	data, err := files.ReadFile(name)
	if err != nil {
		panic(err)
	}
	return data
}

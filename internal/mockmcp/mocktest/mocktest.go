// Package mocktest gives tests the mock server as a program, an image and a flake.
package mocktest

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"gopkg.in/yaml.v3"

	"flakegen/catalog"
	"flakegen/generator"
	"flakegen/internal/atomicfs"
	"flakegen/internal/container"
	"flakegen/internal/engine"
	"flakegen/internal/environ"
	"flakegen/internal/mockmcp"
	"flakegen/internal/recipe"
	"flakegen/internal/testbed"
	"flakegen/runners"
	"flakegen/schema"
)

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// compile builds into the user's cache, where go build leaves a program that is up to date alone.
func compile(system string) (string, error) {
	_, source, _, _ := runtime.Caller(0)
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	dir := filepath.Join(cache, "flakegen-tests", fmt.Sprintf("%s-%.4x", system, sha256.Sum256([]byte(source))))
	build := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s", "-o", dir+"/", "flakegen/internal/mockmcp/cmd/mockmcp")
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOFLAGS=")
	if out, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, out)
	}
	return filepath.Join(dir, "mockmcp"), nil
}

var (
	forHost   = sync.OnceValues(func() (string, error) { return compile(runtime.GOOS) })
	forEngine = sync.OnceValues(func() ([]byte, error) {
		path, err := compile("linux")
		if err != nil {
			return nil, err
		}
		return os.ReadFile(path)
	})
)

// Command gives the command line of a mock on this machine.
func Command(t testing.TB, script mockmcp.Script) []string {
	t.Helper()
	return []string{must(forHost())(t), script.String()}
}

func unique() string { return "mock-" + strings.ToLower(rand.Text()[:8]) }

// Image builds an image whose entrypoint is the mock, and removes it after the test.
func Image(t testing.TB) string {
	t.Helper()
	ref := "localhost/flakegen-tests/" + unique()
	build(t, ref, `ENTRYPOINT ["/mock"]`, nil)
	return ref
}

func build(t testing.TB, ref, instructions string, launcher []byte) {
	t.Helper()
	docker, debian := testbed.Engine(t), runners.Debian()
	dockerfile := fmt.Sprintf("FROM %s\nCOPY --chmod=755 mock /mock\n%s\n", cmp.Or(testbed.Env(t)[debian.Variable], debian.Ref()), instructions)
	var log bytes.Buffer
	err := docker.Build(t.Context(), engine.Build{
		Context:    engine.BuildContext{Files: map[string][]byte{"Dockerfile": []byte(dockerfile), "mock": must(forEngine())(t), "launch": launcher}},
		Dockerfile: "Dockerfile", Tag: ref, Network: "none", Log: &log, OnStep: func(string) {},
	})
	if err != nil {
		t.Fatalf("%v\n%s", err, &log)
	}
	t.Cleanup(func() { _ = docker.RemoveImage(context.Background(), ref) })
}

// Flake is a flake in a catalog of its own, under a name that no other test has.
type Flake struct {
	*catalog.Flake
	Name, CatalogDir string
	Docker           *engine.Engine
	// Env finds the engine and the sidecars' images.
	Env environ.Env
}

// NewFlake makes a flake from the given manifest keys. Its image holds the flake's real launcher
// and the mock, whose script comes from the variable mockmcp.ScriptVariable. Each sidecar is the
// mock too. The test fails if it leaves anything but state volumes behind.
func NewFlake(t testing.TB, keys string) *Flake {
	t.Helper()
	m := &schema.Manifest{
		Name: unique(), Runner: schema.Node, Build: schema.Build{Entrypoint: []string{"/mock"}},
		Upstream: schema.Upstream{Repo: "https://example.com/mock", Commit: strings.Repeat("0", 40)},
	}
	if err := yaml.Unmarshal([]byte(keys), m); err != nil {
		t.Fatal(err)
	}
	m.Env = append(m.Env, schema.Variable{Name: mockmcp.ScriptVariable})
	env := testbed.Env(t)
	for key, sidecar := range m.Services {
		sidecar.Image, env[m.ImageVariable(key)] = runners.Debian().Ref(), Image(t)
		m.Services[key] = sidecar
	}
	f := Write(t, m, nil, env)
	out := must(generator.Recipe(f.Input))(t)
	build(t, generator.Image(f.Input, out, env), fmt.Sprintf(`RUN install -d -o 65532 -g 65532 %s
COPY --chmod=755 launch /flake/launch
USER 65532:65532
ENTRYPOINT ["/flake/launch"]`, strings.Join(recipe.New(m, nil).Owned(), " ")), out.Files["launch"])
	t.Cleanup(func() { f.check(t) })
	return f
}

// Write stores a flake with its generated files in a catalog of its own.
func Write(t testing.TB, m *schema.Manifest, lock map[string][]byte, env environ.Env) *Flake {
	t.Helper()
	f := &Flake{Name: m.Name, CatalogDir: t.TempDir(), Docker: testbed.Engine(t), Env: env}
	draft := catalog.Flake{Input: generator.Input{Manifest: m, Lock: lock}, Source: must(yaml.Marshal(m))(t)}
	if err := atomicfs.Create(filepath.Join(f.CatalogDir, m.Name), must(draft.Files())(t)); err != nil {
		t.Fatal(err)
	}
	f.Flake = must(must(catalog.Open(f.CatalogDir))(t).Load(m.Name))(t)
	t.Cleanup(func() { f.check(t) })
	return f
}

// Objects names the containers, networks and temporary volumes that flakegen holds for the flake.
func (f *Flake) Objects(t testing.TB) []string {
	t.Helper()
	var names []string
	for _, o := range must(f.Docker.Objects(context.Background(), container.FlakeLabel+"="+f.Name))(t) {
		names = append(names, o.Name)
	}
	return names
}

// check runs ahead of the removal of the flake's images, which a leftover container would block.
func (f *Flake) check(t testing.TB) {
	if left := f.Objects(t); left != nil {
		t.Errorf("left behind: %s", left)
	}
	for _, label := range []string{container.FlakeLabel + "=" + f.Name, "com.docker.compose.project=mcp-" + f.Name} {
		for _, o := range must(f.Docker.Objects(context.Background(), label))(t) {
			if err := f.Docker.RemoveObject(context.Background(), o); err != nil {
				t.Error(err)
			}
		}
	}
}

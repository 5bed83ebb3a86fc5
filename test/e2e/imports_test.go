package e2e

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// layers lists the packages from the bottom up. Each may import only those of earlier layers.
var layers = [][]string{
	{"lazyregexp"},
	{"jsonout", "sarif", "cosign", "netfault", "npmlock", "realpath", "parallel", "ranking"},
	{
		"runners", "flakes", "packed", "fault", "environ", "quote", "atomicfs",
		"trickytext", "mockoauth", "imagediff", "transport", "bench", "compat",
	},
	{"secret", "inputfile", "filelock"},
	{"schema", "oauth", "tail", "templates", "progress", "process", "dotenv", "engine", "shard", "mockmcp"},
	{"probe"},
	{"recipe", "retry", "listing", "detect", "check", "sbom", "clients", "secrets", "workingcopy", "testbed"},
	{"choices", "osv"},
	{"generator", "checkout", "container", "report", "suite", "bridge", "relay", "registry", "private"},
	{"catalog", "artifact", "service", "tunnel", "hostfiles", "toolfilter", "changes", "peer"},
	{"endpoint", "catalogs", "skeleton", "project", "network", "gateway", "journal", "toolcall"},
	{"hosted"},
	{"gate", "launch", "audit", "install", "affected", "mocktest"},
	{"builder", "doctor", "prune", "policy", "pod"},
	{"resolve", "publish", "verify", "scan", "kubernetes"},
	{"pipeline"},
	{"scaffold"},
	{"importer"},
	{"cli"},
}

// strangers maps a folder to what its packages must know nothing about, whatever the layers allow.
var strangers = map[string][]string{
	"internal/base/":   {"internal/gate", "internal/docker", "internal/mcp", "schema", "catalog", "generator", "runners"},
	"internal/run/":    {"internal/gate"},
	"internal/image/":  {"internal/gate"},
	"internal/docker/": {"internal/gate", "internal/mcp"},
	"internal/mcp/":    {"internal/gate", "internal/docker", "internal/image", "internal/run", "schema", "catalog", "generator"},
}

func isStranger(file, imported string) bool {
	for folder, others := range strangers {
		if strings.HasPrefix(filepath.ToSlash(file), "../../"+folder) {
			return slices.ContainsFunc(others, func(other string) bool { return strings.HasPrefix(imported, "flakegen/"+other) })
		}
	}
	return false
}

func layerOf(pkg string) int {
	return slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, path.Base(pkg)) })
}

func TestImportsPointOneWay(t *testing.T) {
	t.Parallel()
	err := filepath.WalkDir("../..", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil || file.Name.Name == "main" {
			return err
		}
		if layerOf(file.Name.Name) < 0 {
			t.Errorf("%s: give the package a layer", name)
		}
		checkImports(t, name, file)
		checkProcessAccess(t, name, file)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

// checkImports reports the imports that a file's package may not have.
func checkImports(t *testing.T, name string, file *ast.File) {
	t.Helper()
	pkg := file.Name.Name
	for _, spec := range file.Imports {
		imported := strings.Trim(spec.Path.Value, `"`)
		if strings.HasPrefix(imported, "flakegen/") && layerOf(imported) >= layerOf(pkg) {
			t.Errorf("%s imports %s, which is not below it", name, imported)
		}
		if isStranger(name, imported) {
			t.Errorf("%s imports %s, which it must know nothing about", name, imported)
		}
		if strings.HasPrefix(imported, "github.com/docker/docker/") && pkg != "engine" {
			t.Errorf("%s imports %s; only the engine may", name, imported)
		}
	}
}

// checkProcessAccess reports uses of the process's environment, arguments and streams, which must be passed in.
func checkProcessAccess(t *testing.T, name string, file *ast.File) {
	t.Helper()
	pkg := file.Name.Name
	reserved := []string{"Getenv", "LookupEnv", "Environ", "Args", "Stdin", "Stdout", "Stderr", "Exit"}
	for node := range ast.Preorder(file) {
		selector, ok := node.(*ast.SelectorExpr)
		if !ok || pkg == "testbed" || pkg == "mocktest" {
			continue
		}
		if from, ok := selector.X.(*ast.Ident); ok && from.Name == "os" && slices.Contains(reserved, selector.Sel.Name) {
			t.Errorf("%s uses os.%s; only cmd may", name, selector.Sel.Name)
		}
	}
}

func TestTheArchitecturePageShowsTheFoldersOfInternal(t *testing.T) {
	t.Parallel()
	page, pageErr := os.ReadFile("../../docs/architecture.md")
	entries, err := os.ReadDir("../../internal")
	if err = cmp.Or(pageErr, err); err != nil {
		t.Fatal(err)
	}
	var folders []string
	for _, entry := range entries {
		folders = append(folders, entry.Name()+"/")
	}
	shown := regexp.MustCompile(`\w+/`).FindAllString(strings.Split(string(page), "```")[1], -1)
	if slices.Sort(shown); len(folders) > 12 || !slices.Equal(shown, folders) {
		t.Errorf("internal has %q, the picture shows %q, and the limit is 12", folders, shown)
	}
}

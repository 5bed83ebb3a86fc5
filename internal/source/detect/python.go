package detect

import (
	"cmp"
	"maps"
	"net/mail"
	"path"
	"slices"
	"strings"

	pep440 "github.com/aquasecurity/go-pep440-version"

	regexp "flakegen/internal/base/lazyregexp"
	"flakegen/runners"
	"flakegen/schema"
)

func init() {
	register(detector{
		runner: schema.Python, rank: 30, project: pythonProject,
		extensions: []string{".py"}, projectFiles: []string{"pyproject.toml", "setup.py", "requirements.txt"},
	})
}

func pythonProject(t *tree, o Options) *Server {
	if o.Package != "" {
		return wheelProject(t, o.Package)
	}
	return pythonSource(t, o.Folder)
}

var (
	distInfo      = regexp.MustCompile(`\.dist-info$`)
	consoleScript = regexp.MustCompile(`(?m)^\s*["']?([A-Za-z0-9][\w.-]*)\s*=\s*([\w.]+\s*:\s*[\w.]+)`)
	extraMarker   = regexp.MustCompile(`extra == ["']([\w.-]+)["']`)
	repoLabel     = regexp.MustCompile(`(?i)^(repository|source( code)?|code|github|home ?(?:page)?),\s*(\S+)`)
)

// wheelProject reads an unpacked wheel.
func wheelProject(t *tree, name string) *Server {
	folders := t.match(".", distInfo)
	if len(folders) == 0 {
		return nil
	}
	file := path.Join(folders[0], "METADATA")
	metadata, err := mail.ReadMessage(strings.NewReader(t.read(file) + "\n"))
	if err != nil {
		return nil
	}
	h := metadata.Header
	s := &Server{
		Runner: Guess[string]{From: file}, Name: Guess[string]{h.Get("Name"), file}, Description: Guess[string]{h.Get("Summary"), file},
		License:  Guess[string]{cmp.Or(h.Get("License-Expression"), h.Get("License"), strings.Join(h["Classifier"], "\n")), file},
		Versions: pythonVersions(t, ".", h.Get("Requires-Python"), file), Extras: map[string][]string{}, Known: map[string]string{},
	}
	for _, link := range append(h["Project-Url"], "homepage, "+h.Get("Home-Page")) {
		if match := repoLabel.FindStringSubmatch(link); match != nil && RepoURL(s.Repo.Value) == "" {
			s.Repo = Guess[string]{match[3], file}
		}
	}
	for _, requirement := range h["Requires-Dist"] {
		if match := extraMarker.FindStringSubmatch(requirement); match != nil {
			s.Extras[match[1]] = append(s.Extras[match[1]], requirementName(requirement))
		}
	}
	s.Build.Extras = serverExtras(s.Extras)
	points := path.Join(folders[0], "entry_points.txt")
	_, section, _ := strings.Cut(t.read(points), "[console_scripts]")
	section, _, _ = strings.Cut(section, "\n[")
	var scripts []string
	for _, match := range consoleScript.FindAllStringSubmatch(section, -1) {
		scripts = append(scripts, match[1])
	}
	// A wheel may ship programs of any language as files.
	for _, data := range t.match(".", regexp.MustCompile(`\.data$`)) {
		for _, script := range t.match(path.Join(data, "scripts"), regexp.MustCompile(`.`)) {
			scripts = append(scripts, path.Base(script))
		}
	}
	for _, script := range rankNames(scripts, name) {
		s.Entries = append(s.Entries, Entry{Command: []string{script}, From: points})
	}
	for _, entry := range moduleEntries(t, ".") {
		s.Entries = addEntry(s.Entries, entry)
	}
	return s
}

var requirementStart = regexp.MustCompile(`^\s*([A-Za-z0-9][A-Za-z0-9._-]*)`)

// requirementName returns a requirement's package in the spelling that PyPI compares.
func requirementName(requirement string) string {
	return PythonName(strings.TrimSpace(requirementStart.FindString(requirement)))
}

// PythonName is a package's name as PyPI compares it.
func PythonName(name string) string {
	return strings.NewReplacer("_", "-", ".", "-").Replace(strings.ToLower(name))
}

// serverExtras picks the optional group that brings the server, in a library that has one.
func serverExtras(extras map[string][]string) []string {
	for _, name := range slices.Sorted(maps.Keys(extras)) {
		if name == "mcp" || name == "mcp-server" {
			return []string{name}
		}
	}
	return nil
}

func pythonVersions(t *tree, folder, requires, from string) []Guess[string] {
	runner, _ := runners.Find(schema.Python)
	var allowed []Guess[string]
	for _, version := range runner.Versions() {
		if requires != "" && pythonAllows(requires, version) {
			allowed = append(allowed, Guess[string]{version, from + " requires Python " + requires})
		}
	}
	return preferVersionFile(t, folder, runner, allowed, ".python-version")
}

var pythonClause = regexp.MustCompile(`(===?|~=|!=|<=|>=|<|>|\^|~)?\s*(\d+)(?:\.(\d+))?(\.\d+)?(\.\*)?`)

// pythonAllows reports whether a late patch release of version, such as 3.12, meets a
// constraint of PEP 440 or of Poetry.
func pythonAllows(constraint, version string) bool {
	late := pep440.MustParse(version + ".99")
	for _, clause := range pythonClause.FindAllStringSubmatch(constraint, -1) {
		operator, series := clause[1], strings.TrimSuffix(clause[2]+"."+clause[3], ".")
		specifier := operator + series + clause[4]
		switch operator {
		case "", "==", "===", "~": // an image cannot choose its patch release
			specifier = "==" + series + ".*"
		case "^":
			specifier = ">=" + series
		case "!=":
			specifier += clause[5]
		}
		if specifiers, err := pep440.NewSpecifiers(specifier); err == nil && !specifiers.Check(late) {
			return false
		}
	}
	return true
}

var (
	mainGuard    = regexp.MustCompile(`(?m)^if +__name__ *== *["']__main__["']|^\w+\.run\(`)
	serverObject = regexp.MustCompile(`(?m)^(\w+)(?:\s*:\s*[\w\[\]]+)?\s*=\s*(?:\w+\.)*(?:\w*FastMCP|MCPServer)\(`)
	moduleName   = regexp.MustCompile(`^[A-Za-z_]\w*(\.[A-Za-z_]\w*)*$`)
)

// module names a file as it is imported from folder, or from its src folder unless src is itself a package.
func module(t *tree, folder, file string) string {
	name := strings.TrimSuffix(relative(folder, file), ".py")
	if !t.has(folder, "src/__init__.py") {
		name = strings.TrimPrefix(name, "src/")
	}
	name = strings.TrimSuffix(strings.ReplaceAll(name, "/", "."), ".__init__")
	if !moduleName.MatchString(name) {
		return ""
	}
	return name
}

// moduleEntries finds the ways to start without a console script: a package's __main__, then a file with
// server code and a main guard, and last a server object that nothing runs on stdio.
func moduleEntries(t *tree, folder string) []Entry {
	var mains, scripts, launchers, objects []string
	for _, file := range t.sources(folder, schema.Python) {
		text := t.read(file)
		switch {
		case path.Base(file) == "__main__.py":
			mains = append(mains, file)
		case !mainGuard.MatchString(text):
		case containsAny(text, serverCode):
			scripts = append(scripts, file)
		case strings.Contains(strings.ToLower(text), "mcp") &&
			strings.Count(relative(folder, file), "/") < 2 && path.Base(file) != "setup.py":
			launchers = append(launchers, file)
		}
		if serverObject.MatchString(text) {
			objects = append(objects, file)
		}
	}
	top := func(files []string, count int) []string {
		for i, file := range files {
			files[i] = relative(folder, file)
		}
		return rankNames(files, "")[:min(count, len(files))]
	}
	var entries []Entry
	for _, file := range slices.Concat(top(mains, 2), top(scripts, 2), top(launchers, 1)) {
		entries = append(entries, fileEntries(t, folder, file)...)
	}
	for _, file := range top(objects, 1) {
		if name := module(t, folder, path.Join(folder, file)); name != "" {
			object := serverObject.FindStringSubmatch(t.read(folder, file))[1]
			entries = append(entries, Entry{
				Command: []string{"python", "-c", "from " + name + " import " + object + "; " + object + ".run()"},
				From:    path.Join(folder, file),
			})
		}
	}
	return entries
}

// fileEntries returns the ways to run one Python file: as a module, as a script, or both.
func fileEntries(t *tree, folder, file string) []Entry {
	var entries []Entry
	name := strings.TrimSuffix(module(t, folder, path.Join(folder, file)), ".__main__")
	inPackage := name != "" && name != "__main__" &&
		(t.published || path.Base(file) == "__main__.py" || path.Dir(file) != "." && t.has(folder, path.Dir(file), "__init__.py"))
	if inPackage {
		entries = append(entries, Entry{Command: []string{"python", "-m", name}, From: path.Join(folder, file)})
	}
	if !t.published && (!inPackage || path.Base(file) != "__main__.py") {
		entries = append(entries, Entry{Command: []string{"python", file}, From: path.Join(folder, file)})
	}
	return entries
}

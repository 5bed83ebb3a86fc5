package importer

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"flakegen/internal/author/scaffold"
	regexp "flakegen/internal/base/lazyregexp"
	"flakegen/internal/base/quote"
	"flakegen/internal/source/resolve"
	"flakegen/schema"
)

// A fitting expresses one server's arguments and variables as the settings of a manifest, and adds to the manifest
// what it has no setting for. No value that is secret or particular to this machine goes into the manifest.
type fitting struct {
	*Plan
	s    *server
	host Host
	// mounted contains the paths of each mount, by its name.
	mounted map[string][]string
}

func (f *fitting) fitFlake(flake *schema.Manifest) error {
	m := *flake
	m.Env, m.Mounts, m.Smoke.Env = slices.Clone(m.Env), slices.Clone(m.Mounts), maps.Clone(m.Smoke.Env)
	f.Manifest = &m
	left, err := f.takeArguments()
	if err != nil {
		return err
	}
	if err := f.fit(left); err != nil {
		return err
	}
	if f.Changed = !reflect.DeepEqual(&m, flake); f.Changed {
		// Other arguments can mean other tools.
		m.Tools, m.Resources, m.Prompts, m.Smoke.Calls, m.PublishImage = nil, nil, nil, nil, false
		m.Smoke.Reaches, m.Smoke.Reword = nil, nil
		m.Build.Bundle = false // only those calls showed that it is safe
	}
	f.allowHosts()
	f.findData()
	return nil
}

var exactPython = regexp.MustCompile(`^3\.\d+`)

func (f *fitting) fitNew(name string, source resolve.Source) error {
	s := f.s
	f.Manifest = &schema.Manifest{Name: name, Runner: source.Runner}
	if err := f.fit(s.args); err != nil {
		return err
	}
	own := f.Manifest
	r := &scaffold.Request{Source: s.source, Args: own.Args, RunnerVersion: exactPython.FindString(s.pythonVersion)}
	switch {
	case s.module != "":
		r.Entrypoint = []string{"python", "-m", s.module}
	case s.program != "" && source.Runner == "node":
		r.Entrypoint = []string{"node_modules/.bin/" + s.program}
	case s.program != "":
		r.Entrypoint = []string{s.program}
	}
	// A server may refuse to start without them.
	for _, variable := range slices.Sorted(maps.Keys(f.Values)) {
		if _, listed := own.Variable(variable); !listed && schema.ValidVariable(variable) && variable != "TZ" {
			f.list(schema.Variable{Name: variable}, f.Values[variable])
		}
	}
	r.Additions = &scaffold.Additions{Env: own.Env, Mounts: own.Mounts, Smoke: own.Smoke, Dependencies: own.Build.Dependencies}
	f.Make = r
	return nil
}

// fit adds the arguments that the manifest does not have yet, and the server's variables and folders.
func (f *fitting) fit(words []string) error {
	m := f.Manifest
	if len(f.s.with) > 0 {
		m.Build.Dependencies = slices.Concat(m.Build.Dependencies, f.s.with)
	}
	for i, word := range words {
		flag, value, joined := strings.Cut(word, "=")
		prefix := flag + "="
		if !joined || !strings.HasPrefix(word, "-") {
			flag, value, prefix = flagBefore(words, i), word, ""
		}
		written, err := f.argument(flag, value)
		if err != nil {
			return err
		}
		m.Args = append(slices.Clip(m.Args), prefix+written)
	}
	for _, name := range slices.Sorted(maps.Keys(f.s.env)) {
		if err := f.variable(name, f.s.env[name]); err != nil {
			return err
		}
	}
	f.mountTheRest()
	return nil
}

// flagBefore returns the flag that a word may be the value of.
func flagBefore(words []string, i int) string {
	if i > 0 && isFlag(words[i-1]) && !strings.Contains(words[i-1], "=") && !isFlag(words[i]) {
		return words[i-1]
	}
	return ""
}

func isFlag(word string) bool { return strings.HasPrefix(word, "-") }

var notInVariable = regexp.MustCompile(`[^A-Z0-9]+`)

func variableFor(flag string) string {
	return strings.Trim(notInVariable.ReplaceAllString(strings.ToUpper(flag), "_"), "_")
}

// argument returns what stands for a value among the manifest's arguments.
func (f *fitting) argument(flag, value string) (string, error) {
	found, err := f.s.place(value, f.host)
	switch {
	case err != nil:
		return "", err
	case found != nil && found.folder:
		return f.mount(found, false), nil
	case found == nil && !isPersonal(flag, value):
		return value, nil
	}
	name := "MCP_ARG_" + cmp.Or(variableFor(flag), "VALUE")
	for f.Values[name] != "" {
		name += "_2"
	}
	v := schema.Variable{Name: name, Required: true, Description: "The value of " + cmp.Or(flag, "an argument")}
	if found != nil {
		f.listFile(v, found)
	} else {
		f.set(name, value)
		f.list(v, value)
	}
	return "${" + name + "}", nil
}

// isPersonal reports an argument that must be a variable. Only a variable's value gets the port that it names.
func isPersonal(flag, value string) bool {
	return value != "" && !isFlag(value) && (isSecret(flag, value) || loopback.MatchString(value) || strings.Contains(value, "$") ||
		strings.HasSuffix(variableFor(flag), "PORT") && strings.Trim(value, "0123456789") == "")
}

func (f *fitting) set(name, value string) {
	v, _ := f.Manifest.Variable(name)
	if f.Values[name] = value; v.File == "" && (v.Secret || isSecret(name, value)) {
		f.Secrets = append(f.Secrets, name)
	}
}

// list puts a variable into the manifest, with a value for the gate.
func (f *fitting) list(v schema.Variable, value string) {
	m := f.Manifest
	if v.Secret = slices.Contains(f.Secrets, v.Name); v.Secret {
		value = placeholder(value)
	}
	if i := slices.IndexFunc(m.Env, func(other schema.Variable) bool { return other.Name == v.Name }); i >= 0 {
		m.Env[i] = v
	} else {
		m.Env = append(m.Env, v)
	}
	if m.Smoke.Env == nil {
		m.Smoke.Env = map[string]string{}
	}
	m.Smoke.Env[v.Name] = value
}

// listFile makes a variable bring its file or folder into the container. The gate gets an empty one.
func (f *fitting) listFile(v schema.Variable, found *place) {
	v.File = schema.WritableFile
	if found.readOnly ||
		!found.folder && exists(found.path) && (onlyRead.MatchString(v.Name) || onlyRead.MatchString(filepath.Base(found.path))) {
		v.File = "read"
	}
	standIn := "/smoke/" + strings.ToLower(v.Name)
	command := "mkdir -p "
	if !found.folder {
		standIn, command = standIn+path.Ext(filepath.ToSlash(found.path)), "touch "
	}
	if strings.HasSuffix(standIn, ".json") {
		command = "echo {} >"
	}
	smoke := &f.Manifest.Smoke
	smoke.Setup = strings.TrimSpace(command + quote.Shell(standIn) + "\n" + smoke.Setup)
	f.Values[v.Name] = found.prefix + found.path
	f.list(v, found.prefix+standIn)
}

// variable sets one of the entry's variables.
func (f *fitting) variable(name, value string) error {
	v, listed := f.Manifest.Variable(name)
	switch {
	case value == "" || f.Values[name] != "": // an argument comes before a variable
		return nil
	case !listed && forLauncher.MatchString(name):
		f.Notes = append(f.Notes, name+" is left out, because it only concerns how programs start on this machine.")
		return nil
	case v.File != "":
		return f.setFile(v, value)
	}
	found, err := f.s.place(value, f.host)
	if err != nil || found == nil {
		f.set(name, value)
		return err
	}
	if v.Name = name; found.folder && f.freeMount(true) != nil {
		f.mount(found, true)
	}
	if f.covers(found.path) && listed {
		f.Values[name] = found.prefix + found.path
	} else {
		f.listFile(v, found)
	}
	return nil
}

// setFile sets a variable that the manifest knows to name a file.
func (f *fitting) setFile(v schema.Variable, value string) error {
	if strings.ContainsAny(value, "{:\n") && !isRooted(value) { // a URL, JSON or :memory:
		f.Values[v.Name] = value
		return nil
	}
	name, known := f.s.absolute(value, f.host)
	if !known {
		return relativePath(value)
	}
	b, bound := f.s.bound(name)
	if f.s.image != "" && !bound {
		return nil // it was the container's own, and lost after each run
	}
	if f.Values[v.Name] = name; b.readOnly && v.File == schema.WritableFile {
		f.listFile(v, &place{path: name, readOnly: true})
	}
	return nil
}

// freeMount returns a mount of the manifest that has no folder yet or, with share set, takes several.
func (f *fitting) freeMount(share bool) *schema.Mount {
	for i, mount := range f.Manifest.Mounts {
		if f.mounted[mount.Name] == nil || share && mount.Multiple {
			return &f.Manifest.Mounts[i]
		}
	}
	return nil
}

// mount gives the server a folder, and returns the target that stands for it.
func (f *fitting) mount(found *place, share bool) string {
	m := f.Manifest
	for _, mount := range m.Mounts {
		if slices.Equal(f.mounted[mount.Name], []string{found.path}) {
			return mount.Target
		}
	}
	mount := f.freeMount(share)
	if mount == nil {
		name := "folder"
		if len(m.Mounts) > 0 {
			name = fmt.Sprint("folder-", len(m.Mounts)+1)
		}
		m.Mounts = append(m.Mounts, schema.Mount{Name: name, Target: "/" + name, Writable: true})
		mount = &m.Mounts[len(m.Mounts)-1]
	}
	f.choose(*mount, found)
	return mount.Target
}

func (f *fitting) choose(mount schema.Mount, found *place) {
	if f.mounted == nil {
		f.mounted = map[string][]string{}
	}
	f.mounted[mount.Name] = append(f.mounted[mount.Name], found.path)
	flag := mount.Name + "=" + found.path
	if found.readOnly {
		flag += ":ro"
	}
	f.Mounts = append(f.Mounts, flag)
}

// covers reports whether a path is in a folder that is mounted.
func (f *fitting) covers(name string) bool {
	return slices.ContainsFunc(slices.Concat(slices.Collect(maps.Values(f.mounted))...), func(folder string) bool {
		return contains(folder, name)
	})
}

func contains(folder, name string) bool {
	relative, err := filepath.Rel(folder, name)
	return err == nil && filepath.IsLocal(relative)
}

// mountTheRest mounts a container's folders that no setting names, and the working folder if the flake needs one.
func (f *fitting) mountTheRest() {
	for _, b := range f.s.binds {
		named := slices.ContainsFunc(slices.Concat(f.s.args, slices.Collect(maps.Values(f.s.env))), func(word string) bool {
			return strings.Contains(word, b.host)
		})
		if !named {
			f.mount(&place{path: b.host, readOnly: b.readOnly}, true)
		}
	}
	for _, mount := range f.Manifest.Mounts {
		if !mount.Optional && f.mounted[mount.Name] == nil && f.s.folder != "" {
			f.choose(mount, &place{path: f.s.folder})
		}
	}
}

// allowHosts lets a flake that has an allow-list reach the hosts that the user's values name.
func (f *fitting) allowHosts() {
	listed := f.Manifest.Network.Hosts
	for _, value := range slices.Concat(slices.Sorted(maps.Values(f.Values)), f.s.args) {
		if _, after, joined := strings.Cut(value, "="); joined && isFlag(value) {
			value = after
		}
		address, err := url.Parse(value)
		if err != nil || len(listed) == 0 || address.Host == "" || loopback.MatchString(address.Host) {
			continue
		}
		covered := slices.ContainsFunc(listed, func(pattern string) bool {
			matched, _ := path.Match(pattern, address.Hostname())
			return matched
		})
		if !covered {
			f.AllowHosts = append(f.AllowHosts, address.Host)
		}
	}
}

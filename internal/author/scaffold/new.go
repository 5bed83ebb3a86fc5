// Package scaffold makes and updates flakes: it tries the likeliest manifest, reads why that
// failed, repairs it and tries again.
package scaffold

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"flakegen/catalog"
	"flakegen/internal/base/atomicfs"
	"flakegen/internal/base/fault"
	"flakegen/internal/base/inputfile"
	regexp "flakegen/internal/base/lazyregexp"
	"flakegen/internal/base/progress"
	"flakegen/internal/base/quote"
	"flakegen/internal/gate/probe"
	"flakegen/internal/image/builder"
	"flakegen/internal/source/detect"
	"flakegen/internal/source/resolve"
	"flakegen/runners"
	"flakegen/schema"
)

// job names the work in progress messages until the flake has a name.
const job = "new"

// Scaffolder reads the sources of new flakes for one catalog.
type Scaffolder struct {
	Fetcher  resolve.Fetcher
	Catalog  *catalog.Catalog
	Progress *progress.Display
	// Drafts is the folder for the manifests of trials that fail.
	Drafts string
}

// Begin fetches and reads a source, and builds nothing. Close the trial.
func (s Scaffolder) Begin(ctx context.Context, r Request) (*Trial, error) {
	defer s.Progress.Done(job)
	if r.Name != "" {
		if err := checkName(r.Name); err != nil {
			return nil, err
		}
	}
	if filepath.Base(r.Source) == "flake.yaml" {
		return s.resume(ctx, r)
	}
	source, err := resolve.Parse(r.Source)
	if err != nil {
		return nil, err
	}
	switch {
	case source.Package != "" && (r.Subpath != "" || r.Runner != "" && runners.Family(r.Runner) != source.Runner):
		return nil, fault.Input("--subpath and --runner are for repositories; a package's registry settles both")
	case r.Unpinned && source.Dir == "":
		return nil, fault.Input("--unpinned is for a folder on this machine")
	case r.Subpath != "" && !schema.ValidPath(r.Subpath):
		return nil, fault.Input(`--subpath %q is not a relative path without ".." or spaces`, r.Subpath)
	}
	source.Unpinned, source.Private, source.MayBePrivate = r.Unpinned, r.Private, true
	up, err := s.Fetcher.Fetch(ctx, job, source)
	if err != nil {
		return nil, err
	}
	t, err := s.read(r, source, up)
	if err != nil {
		up.Close()
	}
	return t, err
}

func checkName(name string) error {
	if name == "bundles" {
		return fault.Input("the folder bundles is for bundles; choose another name with --name")
	}
	if !schema.ValidName(name) {
		return fault.Input("%q cannot name a flake; specify --name with at most 50 lower-case letters, digits and inner dashes", name)
	}
	return nil
}

func (s Scaffolder) read(r Request, source resolve.Source, up *resolve.Upstream) (*Trial, error) {
	server, err := detect.Detect(up.Files, detect.Options{
		Folder: path.Join(up.Folder, r.Subpath), Runner: r.Runner, Package: up.Package, Registry: source.Runner,
		Declared: detect.Guess[[]schema.Variable]{Value: r.listed, From: r.listedIn},
	})
	if err == nil {
		if r.narrow(server); len(server.Entries) == 0 {
			err = detect.ErrNoEntry
		}
	}
	if err != nil {
		return nil, explain(err, up)
	}
	m := &schema.Manifest{
		Upstream: up.Upstream, Runner: server.Runner.Value, Description: server.Description.Value, Build: server.Build,
	}
	m.Upstream.License = server.License.Value
	if m.IsPackage() {
		if m.Upstream.Repo = server.Repo.Value; m.Upstream.Repo == "" {
			m.Upstream.Commit = ""
		}
		if len(source.Extras) > 0 {
			m.Build.Extras = source.Extras
		}
	} else if m.Upstream.Subpath = server.Folder; server.Folder == "." {
		m.Upstream.Subpath = ""
	}
	m.Name = cmp.Or(r.Name, nameFor(m.Upstream))
	if err := checkName(m.Name); err != nil {
		return nil, err
	}
	if len(server.Versions) > 0 {
		setVersion(m, server.Versions[0].Value)
	}
	add(&m.Build.Private, slices.Concat(up.Private, r.Private)...)
	m.PublishImage = mayPublish(m, s.Catalog.Settings)
	for _, v := range server.Variables {
		if !v.Hidden {
			list(m, server, v.Name)
		}
	}
	if err := r.apply(m, server); err != nil {
		return nil, err
	}
	t := s.newTrial(r, up, server, m)
	t.first = t.clone()
	t.useEntry(0)
	if _, err := t.manifest(); err != nil {
		return nil, fault.Input("these settings make no valid manifest:\n%s", withoutPositions(err))
	}
	return t, nil
}

// setVersion omits the version if it is the runner's default, so that the flake follows that default when it changes.
func setVersion(m *schema.Manifest, version string) {
	if runner, known := runners.Find(m.Runner); known && runner.Images[0].Version == version {
		version = ""
	}
	m.RunnerVersion = version
}

func withoutPositions(err error) string {
	faults, ok := errors.AsType[schema.Faults](err)
	if !ok {
		return err.Error()
	}
	var lines []string
	for _, f := range faults {
		lines = append(lines, "  "+f.Message)
	}
	return strings.Join(lines, "\n")
}

// majorVersion ends the path of a Go module past its first major version.
var majorVersion = regexp.MustCompile(`/v\d+$`)

func nameFor(up schema.Upstream) string {
	if group, artifact, maven := strings.Cut(up.Package, ":"); maven {
		up.Package = strings.ReplaceAll(group, ".", "/") + "/" + artifact
	}
	long := cmp.Or(majorVersion.ReplaceAllString(up.Package, ""),
		path.Join(strings.TrimSuffix(up.Repo, ".git"), filepath.ToSlash(up.Folder), up.Subpath))
	return cmp.Or(detect.ShortName(long), "mcp")
}

// explain turns an error of detection into a message for the user.
func explain(err error, up *resolve.Upstream) error {
	several, ok := errors.AsType[*detect.Several](err)
	if !ok {
		where := cmp.Or(up.Package, strings.TrimSuffix(up.Repo+up.Upstream.Folder+" "+up.Subpath, " "))
		return fault.Input("%s: %w; if that is wrong, specify --runner and --entrypoint", where, err)
	}
	var lines []string
	for _, folder := range several.Folders {
		source := up.Repo + "#" + up.Branch + ":" + folder
		if strings.HasPrefix(up.Repo, "https://github.com/") {
			source = up.Repo + "/tree/" + cmp.Or(up.Branch, "HEAD") + "/" + folder
		}
		if source = quote.Shell(source); up.Upstream.Folder != "" {
			source = quote.ShellWords([]string{up.Upstream.Folder, "--unpinned", "--subpath", folder})
		}
		lines = append(lines, "  flakegen new "+source)
	}
	return fault.Input("%s contains %d servers; choose one:\n%s", up.Repo+up.Upstream.Folder, len(lines), strings.Join(lines, "\n"))
}

// resume continues from a draft, or from any manifest. Its settings are kept, and repairs only add to them.
func (s Scaffolder) resume(ctx context.Context, r Request) (*Trial, error) {
	data, err := inputfile.Read(r.Source)
	if err != nil {
		return nil, fault.Input("%w", err)
	}
	m, err := schema.Parse(r.Source, "", data)
	if err != nil {
		return nil, fault.Input("%w", err)
	}
	if !r.onlyNames() {
		return nil, fault.Input("with a flake.yaml, only --name, --no-probe, --online and --dry-run apply; edit the file instead")
	}
	m.Name = cmp.Or(r.Name, m.Name)
	up, err := s.Fetcher.Fetch(ctx, job, resolve.Pinned(m))
	if err != nil {
		return nil, err
	}
	m.Upstream.Checksum = up.Checksum
	t := s.continueFrom(data, m, up)
	t.request.NoProbe, t.request.Online, t.request.Env = r.NoProbe, r.Online, r.Env
	return t, nil
}

func (s Scaffolder) continueFrom(written []byte, m *schema.Manifest, up *resolve.Upstream) *Trial {
	server, err := detect.Detect(up.Files, detect.Options{Folder: up.Folder, Runner: m.Runner, Package: up.Package})
	if err != nil {
		server = &detect.Server{}
	}
	server.Entries, server.Args, server.Versions, server.Managers = nil, nil, nil, nil
	r := Request{Args: m.Args, Transport: m.Transport}
	t := s.newTrial(r, up, server, m)
	t.written = written
	return t
}

func (s Scaffolder) newTrial(r Request, up *resolve.Upstream, server *detect.Server, m *schema.Manifest) *Trial {
	return &Trial{
		catalog: s.Catalog, progress: s.Progress, drafts: s.Drafts, request: r, up: up, server: server,
		state: state{base: m}, built: map[string]func(){},
	}
}

// Made is a flake that passed and was written.
type Made struct {
	*catalog.Flake
	// Repairs says what was changed after the first try, in order.
	Repairs []string
	// Probe is nil unless the tools were called.
	Probe *probe.Report
}

// Make tries until the flake passes, and only then writes its folder.
func (t *Trial) Make(ctx context.Context, b *builder.Builder) (*Made, error) {
	name := t.base.Name
	defer t.progress.Done(name)
	dir := filepath.Join(t.catalog.Dir, name)
	exists := fault.Input("%s exists already; choose another name with --name, or move it on with: flakegen update %s", dir, name)
	if _, err := os.Lstat(dir); err == nil {
		return nil, exists
	}
	flake, err := t.find(ctx, b)
	if err != nil {
		return nil, err
	}
	t.warnOfNatives()
	flake.Dir = dir
	if flake.Source, err = t.text(flake.Manifest, nil); err != nil {
		return nil, err
	}
	if _, err := schema.Parse("flake.yaml", name, flake.Source); err != nil {
		return nil, fault.Failed("%s passed, but what the server reports makes no valid manifest:\n%s", name, withoutPositions(err))
	}
	if t.probed != nil {
		flake.Probe = t.probed.Record(flake.Manifest.Version())
	}
	files, err := flake.Files()
	if err != nil {
		return nil, err
	}
	if err := atomicfs.Create(dir, files); errors.Is(err, fs.ErrExist) {
		return nil, exists
	} else if err != nil {
		return nil, err
	}
	t.keep = t.passed
	made := &Made{Flake: flake, Probe: t.probed}
	for _, step := range t.steps {
		made.Repairs = append(made.Repairs, step.repair)
	}
	return made, nil
}

// find returns a flake that has passed the gate and the probe.
func (t *Trial) find(ctx context.Context, b *builder.Builder) (*catalog.Flake, error) {
	if err := t.checkScopes(ctx, b); err != nil {
		return nil, err
	}
	if err := t.goOnline(b); err != nil {
		return nil, err
	}
	try := t.attemptWith(b)
	flake, err := t.search(ctx, try)
	if err == nil {
		flake, err = t.tryOffline(ctx, try, flake)
	}
	if err != nil {
		return nil, err
	}
	return t.prove(ctx, try, t.proberWith(b), flake)
}

// text writes a manifest, into the file that the trial began with if there is one.
func (t *Trial) text(m *schema.Manifest, comments map[string]string) ([]byte, error) {
	if t.written != nil {
		return schema.Rewrite(t.written, m)
	}
	if t.evidence != nil {
		return marshalWithEvidence(m, t.evidence)
	}
	return schema.MarshalCommented(m, comments)
}

// giveUp leaves a draft outside the catalog and says what was tried.
func (t *Trial) giveUp(cause *failure) error {
	var out strings.Builder
	fmt.Fprintf(&out, "%s did not pass: %s\n", t.base.Name, cause.message)
	if cause.diagnosis != "" {
		fmt.Fprintf(&out, "\nThe cause: %s.\n", cause.diagnosis)
	}
	out.WriteString(privateAdvice(cause))
	if len(t.steps) > 0 {
		out.WriteString("\nWhat was tried:\n")
	}
	for i, step := range t.steps {
		fmt.Fprintf(&out, "  %d. %s\n     so: %s\n", i+1, step.failure, step.repair)
	}
	draft := filepath.Join(t.drafts, t.base.Name, "flake.yaml")
	text, err := t.text(cause.manifest, nil)
	if err == nil {
		err = atomicfs.WriteFile(draft, text, 0o644)
	}
	if err != nil {
		return fault.Failed("%s\nThe draft could not be written: %w", out.String(), err)
	}
	command := []string{"flakegen", "new", draft}
	if t.catalog.Dir != "flakes" {
		command = append(command, "--dir", t.catalog.Dir)
	}
	return fault.Failed("%s\nThe catalog is unchanged. Edit the draft, then continue with:\n  %s",
		out.String(), quote.ShellWords(command))
}

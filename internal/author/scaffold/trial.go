package scaffold

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"flakegen/catalog"
	"flakegen/generator"
	"flakegen/internal/base/environ"
	"flakegen/internal/base/fault"
	"flakegen/internal/base/progress"
	"flakegen/internal/base/quote"
	"flakegen/internal/gate/pipeline"
	"flakegen/internal/gate/probe"
	"flakegen/internal/image/builder"
	"flakegen/internal/image/recipe"
	"flakegen/internal/source/detect"
	"flakegen/internal/source/resolve"
	"flakegen/schema"
)

const (
	// maxTries limits the search for a manifest that passes.
	maxTries = 14
	// patience is how long a try waits for an answer. A wrong guess often just stays silent.
	patience = 25 * time.Second
)

// Trial is the search for one flake.
type Trial struct {
	catalog  *catalog.Catalog
	progress *progress.Display
	drafts   string

	request Request
	up      *resolve.Upstream
	server  *detect.Server
	// written is the manifest that the trial continues from, if any.
	written []byte

	// online is nil unless the user allowed an online gate, and then contains the user's values.
	online environ.Env

	state
	first state
	steps []step
	// failed contains the manifests that no repair may lead back to. startFailures counts those of the first program in the gate.
	failed        map[string]bool
	startFailures int
	// probed is the probe of the flake that passed last, and evidence explains its network rule.
	probed   *probe.Report
	evidence []string

	lock    map[string][]byte
	lockKey string
	// built maps each image that this trial built to the function that removes it. passed is the last image
	// that passed, and keep is one that must not be removed.
	built        map[string]func()
	passed, keep string
}

// step is a failure and what was done about it.
type step struct{ failure, row, repair string }

// Close removes the upstream's files and the images of failed tries.
func (t *Trial) Close() {
	t.up.Close()
	for ref, remove := range t.built {
		if ref != t.keep {
			remove()
		}
	}
}

// lockKey changes whenever a manifest needs a new lock. Upstream's own Dockerfile has no runner to plan a lock with.
func lockKey(m *schema.Manifest) string {
	if !m.Kind().Locked {
		return m.Pin()
	}
	return fmt.Sprint(recipe.NewPin(m, ""), m.RunnerVersion, m.Build.Env, m.Build.InPlace, recipe.New(m, nil).Sdists())
}

// attemptWith returns the attempt that locks, builds and gates.
func (t *Trial) attemptWith(b *builder.Builder) attempt {
	return func(ctx context.Context) (*catalog.Flake, *failure, error) { return t.try(ctx, b) }
}

func (t *Trial) try(ctx context.Context, b *builder.Builder) (*catalog.Flake, *failure, error) {
	m, err := t.manifest()
	if err != nil {
		return nil, nil, err
	}
	if key := lockKey(m); key != t.lockKey {
		if t.lock, err = (resolve.Resolver{Builder: b}).Lock(ctx, m, t.up); err != nil {
			t.lockKey = ""
			return notBuilt(locking, m, err)
		}
		t.lockKey, t.base.Build.Root = key, m.Build.Root
	}
	flake := &catalog.Flake{Input: generator.Input{Manifest: m, Lock: t.lock, Catalog: t.catalog.Settings}}
	options := pipeline.Options{Record: true, Online: t.online}
	if m.Smoke.Timeout == "" {
		options.Timeout = patience
	}
	outcome, err := pipeline.Pipeline{Builder: b}.Run(ctx, builder.Job{Input: flake.Input, Checkout: t.up.Tree}, options)
	image, report := outcome.Image, outcome.Report
	if image.Origin == builder.Built {
		t.built[image.Ref] = func() { _ = b.Engine.RemoveImage(context.Background(), image.Ref) } // at worst an unused image stays
	}
	if !outcome.HasImage() {
		return notBuilt(building, m, err)
	} else if err != nil {
		return nil, nil, err
	}
	if report.Failure != nil {
		return nil, gateFailure(m, report), nil //nolint:nilerr // a verdict is repaired, not returned
	}
	if m.Smoke.Online {
		for _, warning := range report.Warnings {
			t.progress.Notef(m.Name, "warning: %s", warning)
		}
	}
	flake.Tools, _ = m.Smoke.Reworded(report.Tools)
	m.Tools, t.passed = schema.ToolNames(report.Tools), image.Ref
	if len(report.Tools) == 0 {
		m.Resources, m.Prompts = report.Resources, report.Prompts
	}
	return flake, nil, nil
}

// notBuilt returns the result of an attempt whose lock or build ended in an error.
func notBuilt(p phase, m *schema.Manifest, err error) (*catalog.Flake, *failure, error) {
	if _, lacks := errors.AsType[*resolve.NoHash](err); lacks {
		return nil, &failure{phase: p, manifest: m, kind: noHash, text: err.Error(), message: err.Error()}, nil
	}
	// Upstream's scripts may contact hosts of their own. Such a failure is no reason to wait and retry.
	cause, ok := errors.AsType[*builder.Failure](err)
	if !ok || fault.Code(err) == fault.CodeUnavailable && !runsUpstreamCode(cause) {
		return nil, nil, err
	}
	return nil, buildFailure(p, m, cause), nil
}

// settle starts from a flake that passed. It drops the guesses that were not needed, and adds
// what upstream declares to be required; a change is kept only if the flake still passes.
func (t *Trial) settle(ctx context.Context, try attempt, flake *catalog.Flake) (*catalog.Flake, error) {
	var changes []func() bool
	for _, name := range slices.Sorted(maps.Keys(t.needs)) {
		changes = append(changes, func() bool {
			guessed := t.needs[name].guessed
			if guessed {
				delete(t.needs, name)
			}
			return guessed
		})
	}
	changes = append(changes, t.dropFilter, t.dropReadArguments, t.confirmNeeds, t.addDeclared)
	for _, change := range changes {
		before := t.mark()
		if !change() {
			continue
		}
		next, f, err := try(ctx)
		if err != nil {
			return nil, err
		}
		if f == nil && len(next.Tools) >= len(flake.Tools) {
			flake = next
		} else {
			t.rewind(before)
		}
	}
	return flake, nil
}

func (t *Trial) warnOfNatives() {
	for _, name := range t.unbuiltNatives() {
		t.progress.Notef(t.base.Name,
			"warning: %s is a native module that was not compiled; if a tool needs it, list it in build.install_scripts", name)
	}
}

// dropFilter tests whether the stdout filter is still needed, since the stray output may only have been an
// earlier attempt's error.
func (t *Trial) dropFilter() bool {
	if !t.base.FilterStdout || t.written != nil || t.steps[len(t.steps)-1].repair == filteredStdout {
		return false
	}
	t.base.FilterStdout = false
	return true
}

// dropReadArguments takes options off the command line, where the host's process list shows them,
// if the server reads their variables itself.
func (t *Trial) dropReadArguments() bool {
	words := slices.Clone(t.args.Words)
	for _, v := range t.args.Variables {
		at := slices.IndexFunc(words, func(word string) bool { return strings.HasSuffix(word, "${"+v.Name+"}") })
		switch {
		case at < 0 || !t.detected(v.Name):
		case strings.HasPrefix(words[at], "-"):
			words = slices.Delete(words, at, at+1)
		case at > 0 && strings.HasPrefix(words[at-1], "-") && !strings.Contains(words[at-1], "="):
			words = slices.Delete(words, at-1, at+1)
		}
	}
	changed := len(words) < len(t.args.Words) && len(t.request.Args) == 0
	if changed {
		t.args.Words = words
	}
	return changed
}

// confirmNeeds marks as required the guesses without which the server failed.
func (t *Trial) confirmNeeds() bool {
	changed := false
	for name, n := range t.needs {
		changed = changed || n.guessed
		n.guessed = false
		t.needs[name] = n
	}
	return changed
}

func (t *Trial) addDeclared() bool {
	changed := false
	for _, v := range t.server.Variables {
		if _, has := t.needs[v.Name]; v.Needed() && !v.Hidden && !has && t.written == nil {
			t.require(v, need{})
			changed = true
		}
	}
	return changed
}

// Preview returns the first manifest that would be tried, with the evidence as comments.
func (t *Trial) Preview() ([]byte, error) {
	m, err := t.manifest()
	if err != nil {
		return nil, err
	}
	s := t.server
	evidence := map[string]string{
		"description": s.Description.From, "upstream.license": s.License.From, "runner": s.Runner.From,
		"build": s.BuildFrom, "build.entrypoint": t.entry.From, "build.target": t.entry.From, "args": t.args.From,
	}
	if len(s.Versions) > 0 {
		evidence["runner_version"] = s.Versions[0].From
	}
	for _, v := range m.Env {
		guess := t.variable(v.Name)
		if evidence["env."+v.Name] = guess.From; guess.Required {
			evidence["env."+v.Name] += ", which calls it required"
		}
	}
	for key, from := range evidence {
		if from != "" {
			evidence[key] = "from " + quote.Line(from)
		}
	}
	text, err := t.text(m, evidence)
	if err != nil {
		return nil, err
	}
	var later []string
	for _, args := range s.Args[min(1, len(s.Args)):] {
		later = append(later, "arguments "+describeArgs(args.Words)+", from "+cmp.Or(args.From, "the default"))
	}
	for _, entry := range s.Entries[min(1, len(s.Entries)):] {
		later = append(later, describeEntry(entry)+", from "+entry.From)
	}
	if http := s.HTTP; http.Value.Port != 0 && !m.ServesHTTP() {
		later = append(later, fmt.Sprintf("HTTP on port %d, from %s", http.Value.Port, http.From))
	}
	if len(later) > 0 {
		text = append(text, "# Next in rank, should this fail:\n"...)
	}
	for _, line := range later {
		text = append(text, "#   "+quote.Line(line)+"\n"...)
	}
	return text, nil
}

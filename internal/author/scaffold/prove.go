package scaffold

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"flakegen/catalog"
	"flakegen/internal/gate"
	"flakegen/internal/gate/check"
	"flakegen/internal/gate/probe"
	"flakegen/internal/image/builder"
	"flakegen/schema"
)

const (
	// maxCallRepairs limits the repairs that are tried for what the probe finds.
	maxCallRepairs = 8
	// followUps limits the tries that one such repair may take, since a native module may also need a compiler.
	followUps = 3
)

// A prober calls the tools of a flake that has passed. If they could not be called, it says so and returns nil.
type prober func(context.Context, *catalog.Flake) (*probe.Report, error)

func (t *Trial) proberWith(b *builder.Builder) prober {
	return func(ctx context.Context, flake *catalog.Flake) (*probe.Report, error) {
		report, warning, err := probeFlake(ctx, b, flake)
		if warning != "" {
			t.progress.Notef(t.base.Name, "warning: %s", warning)
		}
		return report, err
	}
}

// probeFlake returns a report, or else a warning. An engine that cannot run the probe can still run the flake.
func probeFlake(ctx context.Context, b *builder.Builder, flake *catalog.Flake) (_ *probe.Report, warning string, _ error) {
	b.Progress.Step(flake.Manifest.Name, "probing the tools")
	options := gate.Options{Input: flake.Input, Env: b.Env}
	if flake.Manifest.Smoke.Timeout == "" {
		options.Timeout = patience
	}
	report, err := gate.Probe(ctx, b.Engine, options)
	if err == nil && report.Failure != nil {
		err = fmt.Errorf("in the probe, %w", report.Failure)
	}
	if err != nil {
		return nil, "the tools were not called: " + err.Error(), context.Cause(ctx)
	}
	return report.Probe, "", nil
}

// prove calls the tools of a flake that passed the gate, repairs what they show, and chooses the network rule.
func (t *Trial) prove(ctx context.Context, try attempt, call prober, flake *catalog.Flake) (_ *catalog.Flake, err error) {
	if t.request.NoProbe || flake.Manifest.Smoke.Online || len(flake.Tools) == 0 {
		return flake, nil
	}
	if t.probed, err = call(ctx, flake); t.probed == nil {
		return flake, err
	}
	handled := map[string]bool{}
	for range maxCallRepairs {
		before := t.mark()
		f := t.repairACall(flake, handled)
		if f == nil {
			break
		}
		next, report, err := t.probeAgain(ctx, try, call)
		if err != nil {
			return nil, err
		}
		if report != nil && len(next.Tools) >= len(flake.Tools) && helped(f, t.probed, report) {
			flake, t.probed = next, report
		} else {
			t.progress.Notef(t.base.Name, "that did not help, so it is undone")
			t.rewind(before)
		}
	}
	if err := t.judgeCalls(flake); err != nil {
		return nil, err
	}
	return t.restrictNetwork(ctx, try, flake)
}

// probeAgain builds, gates and probes the present candidate. The report is nil if it did not get that far.
func (t *Trial) probeAgain(ctx context.Context, try attempt, call prober) (*catalog.Flake, *probe.Report, error) {
	flake, err := t.pursue(ctx, try, followUps)
	if flake == nil {
		return nil, nil, err
	}
	report, err := call(ctx, flake)
	return flake, report, err
}

// repairACall applies a repair for the first error that has one and is not in handled, and returns that error.
// handled contains the repairs too, since tools may word the same error differently.
func (t *Trial) repairACall(flake *catalog.Flake, handled map[string]bool) *failure {
	for _, call := range slices.Concat(t.probed.With(probe.Broke), t.probed.With(probe.Declined)) {
		if handled[call.Message] {
			continue
		}
		handled[call.Message] = true
		f, before := callFailure(flake, t.probed, call), t.mark()
		if row, change := t.repair(f, false); change != "" && !handled[change] {
			handled[change] = true
			t.note(f, row, change)
			return f
		}
		t.rewind(before)
	}
	return nil
}

// callFailure describes the error of one call, and of all the others that ended in the same way.
func callFailure(flake *catalog.Flake, report *probe.Report, call probe.Call) *failure {
	f := &failure{phase: declining, manifest: flake.Manifest, text: call.Output, outOfMemory: call.Fault == probe.OutOfMemory}
	f.calls = slices.DeleteFunc(report.With(call.Outcome), func(other probe.Call) bool { return other.Message != call.Message })
	f.message = probe.Some(toolsOf(f.calls)) + " declined: " + call.Message
	if call.Outcome == probe.Broke {
		f.phase, f.message = calling, probe.Faults(f.calls)[0]
	}
	if call.Fault == probe.StrayOutput {
		f.kind = check.StrayOutput
	}
	return diagnose(f)
}

// helped reports whether a repair removed the error that it was for, and broke no tool that had worked.
func helped(f *failure, before, after *probe.Report) bool {
	if f.informs {
		return len(after.With(probe.Broke)) <= len(before.With(probe.Broke))
	}
	worked := toolsOf(before.With(probe.Answered, probe.Reached))
	return !slices.ContainsFunc(after.Calls, func(call probe.Call) bool {
		return call.Tool == f.calls[0].Tool && call.Message == f.calls[0].Message ||
			call.Outcome == probe.Broke && slices.Contains(worked, call.Tool)
	})
}

// judgeCalls prints what the probe found in the end. It refuses a flake if most of its tools broke.
func (t *Trial) judgeCalls(flake *catalog.Flake) error {
	broken := t.probed.With(probe.Broke)
	faults := append(probe.Faults(broken), t.probed.Misses()...)
	if 2*len(broken) > len(t.probed.Calls) {
		f := callFailure(flake, t.probed, broken[0])
		f.message = "it starts, but most of its tools break when they are called (--no-probe accepts that):\n  " +
			strings.Join(faults, "\n  ")
		if programs := missingPrograms(strings.Join(faults, "\n")); len(programs) > 0 {
			f.diagnosis = "its tools run " + strings.Join(programs, ", ") + ", which the image lacks; " + t.wayToPrograms(programs)
		}
		return t.giveUp(f)
	}
	if calls := uninitialised(flake.Manifest, t.probed); 2*len(calls) > len(t.probed.Calls) {
		f := callFailure(flake, t.probed, calls[0])
		f.message = "it starts only without its main function, and then most of its tools fail: " + calls[0].Message
		return t.giveUp(f)
	}
	t.progress.Notef(t.base.Name, "called every tool: %s", t.probed.Summary())
	for _, fault := range faults {
		t.progress.Notef(t.base.Name, "warning: %s", fault)
	}
	return nil
}

// uninitialised returns the calls that met an unset value in a Python server that is started by its object's run(),
// which skips whatever its main function would have set up.
func uninitialised(m *schema.Manifest, report *probe.Report) []probe.Call {
	if start := m.Build.Entrypoint; len(start) == 0 || !strings.HasSuffix(start[len(start)-1], ".run()") {
		return nil
	}
	return slices.DeleteFunc(report.With(probe.Declined), func(call probe.Call) bool {
		return !strings.Contains(call.Output, "'NoneType' object")
	})
}

func toolsOf(calls []probe.Call) []string {
	var names []string
	for _, call := range calls {
		names = append(names, call.Tool)
	}
	return names
}

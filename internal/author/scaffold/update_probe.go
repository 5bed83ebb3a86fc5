package scaffold

import (
	"context"
	"errors"
	"slices"
	"strings"

	"flakegen/catalog"
	"flakegen/internal/gate"
	"flakegen/internal/gate/probe"
	"flakegen/internal/image/builder"
)

// probeUpdate calls the tools of a flake's next version, records the result in it, and returns notes for the review.
// It fails if a tool breaks that did not break in the old version, or if a call of smoke.reaches misses its host.
func (u Updater) probeUpdate(ctx context.Context, old, next *catalog.Flake) (notes []string, _ error) {
	next.Probe = nil
	if u.NoProbe || next.Manifest.Smoke.Online || len(next.Tools) == 0 {
		return nil, nil
	}
	report, warning, err := probeFlake(ctx, u.Builder, next)
	if report == nil {
		return []string{warning}, err
	}
	notes = append([]string{"called every tool: " + report.Summary()}, probe.Faults(report.Calls)...)
	if refusals := gate.Refusals(next.Manifest, report); refusals != "" {
		notes = append(notes, refusals)
	}
	if misses := report.Misses(); len(misses) > 0 {
		return nil, errors.New(strings.Join(misses, "\n") + "\nto update it all the same, add --no-probe")
	}
	next.Probe = report.Record(next.Manifest.Version())
	broken := report.With(probe.Broke)
	if len(broken) == 0 {
		return notes, nil
	}
	before := u.brokenIn(ctx, old)
	broken = slices.DeleteFunc(broken, func(call probe.Call) bool { return slices.Contains(before, call.Tool) })
	if len(broken) > 0 {
		return nil, errors.New(strings.Join(probe.Faults(broken), "\n") + "\nto update it all the same, add --no-probe")
	}
	return notes, nil
}

// brokenIn returns the tools of a flake that are known to break. There are none if it can no longer be built or probed.
func (u Updater) brokenIn(ctx context.Context, flake *catalog.Flake) []string {
	if _, err := u.Builder.Ensure(ctx, builder.Job{Input: flake.Input}); err != nil {
		return nil
	}
	if report, _, _ := probeFlake(ctx, u.Builder, flake); report != nil {
		return toolsOf(report.With(probe.Broke))
	}
	return nil
}

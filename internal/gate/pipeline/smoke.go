package pipeline

import (
	"context"

	"flakegen/internal/base/parallel"
	"flakegen/internal/gate/report"
	"flakegen/internal/image/builder"
	"flakegen/schema"
)

// Smoke gates the named flakes, and gets an image only where there is none. With Record, it stores the tools of
// each flake that passes, and the result of its probe.
func (p Pipeline) Smoke(ctx context.Context, cat Loader, names []string, jobs int, o Options) []report.Case {
	return parallel.Map(names, jobs, func(name string) report.Case {
		defer p.Builder.Progress.Done(name)
		c := report.Case{Name: name}
		c.Err = p.smoke(ctx, cat, &c, o)
		return c
	})
}

func (p Pipeline) smoke(ctx context.Context, cat Loader, c *report.Case, o Options) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	flake, err := cat.Load(c.Name)
	if err != nil {
		return err
	}
	if p.Online && flake.Manifest.Smoke.Online {
		if o.Online, err = p.OwnValues(flake); err != nil {
			return err
		}
	}
	if flake.Manifest.Kind().Hosted {
		c.Smoke, err = p.RunHosted(ctx, flake, o)
	} else {
		var outcome Outcome
		outcome, err = p.Run(ctx, builder.Job{Input: flake.Input, Pin: flake.Pin}, o)
		if c.Smoke = outcome.Report; !outcome.HasImage() {
			c.ErrKind = report.BuildFailed
		}
	}
	if err != nil || c.Smoke.Failure != nil || !o.Record {
		return err
	}
	note := "recorded the tools in flake.yaml and tools.json"
	if c.Smoke.Probe != nil {
		flake.Probe, note = c.Smoke.Probe.Record(flake.Manifest.Version()), note+", and the probe in "+schema.ProbeFile
	}
	tools, _ := flake.Manifest.Smoke.Reworded(c.Smoke.Tools)
	if err := flake.Record(tools); err != nil {
		return err
	}
	p.Builder.Progress.Notef(c.Name, "%s", note)
	return nil
}

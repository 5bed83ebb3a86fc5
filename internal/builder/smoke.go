package builder

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"flakegen/catalog"
	"flakegen/internal/gate"
	"flakegen/internal/report"
)

// SmokeOptions say how Smoke gates.
type SmokeOptions struct {
	Jobs int
	// Record stores the tools of each flake that passes, in place of comparing them.
	Record  bool
	Timeout time.Duration
}

// Smoke gates the named flakes, and gets an image only where there is none.
func (b *Builder) Smoke(ctx context.Context, cat *catalog.Catalog, names []string, o SmokeOptions) []report.Case {
	cases := make([]report.Case, len(names))
	var group errgroup.Group
	group.SetLimit(o.Jobs)
	for i, name := range names {
		group.Go(func() error {
			defer b.Progress.Done(name)
			cases[i].Name = name
			cases[i].Err = b.smoke(ctx, cat, &cases[i], o)
			return nil
		})
	}
	_ = group.Wait() // each flake's error is in its case
	return cases
}

func (b *Builder) smoke(ctx context.Context, cat *catalog.Catalog, c *report.Case, o SmokeOptions) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	flake, err := cat.Load(c.Name)
	if err != nil {
		return err
	}
	if _, err := b.Ensure(ctx, Job{Input: flake.Input}); err != nil {
		c.ErrKind = report.BuildFailed
		return err
	}
	b.Progress.Step(c.Name, "running the gate")
	c.Smoke, err = gate.Run(ctx, b.Engine, gate.Options{Input: flake.Input, Env: b.Env, Record: o.Record, Timeout: o.Timeout})
	if err != nil || c.Smoke.Failure != nil || !o.Record {
		return err
	}
	if err := flake.Record(c.Smoke.Tools); err != nil {
		return err
	}
	b.Progress.Notef(c.Name, "recorded the tools in flake.yaml and tools.json")
	return nil
}

package builder

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"flakegen/catalog"
	"flakegen/internal/gate"
	"flakegen/internal/report"
	"flakegen/internal/smoke"
)

// Result is how one flake fared.
type Result struct {
	Name  string
	Image Image
	// Report is nil unless the gate ran.
	Report *smoke.Report
	// Err is nil only if the flake has its image and passed the gate.
	Err      error
	Duration time.Duration
}

// Case gives the result for a reporter.
func (r Result) Case() report.Case {
	c := report.Case{Name: r.Name, Smoke: r.Report, Elapsed: r.Duration}
	if r.Image.Image != nil {
		c.Image, c.Origin = r.Image.Ref, string(r.Image.Origin)
	}
	if r.Report == nil || r.Report.Failure == nil {
		c.Err = r.Err
	}
	if r.Image.Image == nil {
		c.ErrKind = report.BuildFailed
	}
	return c
}

// Run gets and gates the named flakes, jobs at a time. One's failure does not stop the others.
func (b *Builder) Run(ctx context.Context, cat *catalog.Catalog, names []string, jobs int) []Result {
	results := make([]Result, len(names))
	var group errgroup.Group
	group.SetLimit(jobs)
	for i, name := range names {
		group.Go(func() error {
			result, start := &results[i], time.Now()
			result.Name = name
			result.Err = b.admit(ctx, cat, result)
			result.Duration = time.Since(start)
			b.Progress.Done(name)
			if result.Err == nil {
				b.Progress.Notef(name, "passed")
			} else if ctx.Err() == nil && len(names) > 1 {
				b.Progress.Notef(name, "%v", result.Err)
			}
			return nil
		})
	}
	_ = group.Wait() // each job's error is in its result
	return results
}

func (b *Builder) admit(ctx context.Context, cat *catalog.Catalog, result *Result) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	flake, err := cat.Load(result.Name)
	if err != nil {
		return err
	}
	if result.Image, err = b.Ensure(ctx, Job{Input: flake.Input}); err != nil {
		return err
	}
	b.Progress.Step(result.Name, "running the gate")
	if result.Report, err = gate.Run(ctx, b.Engine, gate.Options{Input: flake.Input, Env: b.Env}); err != nil {
		return err
	}
	if failure := result.Report.Failure; failure != nil {
		return errors.New(failure.Message)
	}
	return nil
}

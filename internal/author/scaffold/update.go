package scaffold

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"flakegen/catalog"
	"flakegen/internal/author/changes"
	"flakegen/internal/base/fault"
	"flakegen/internal/base/parallel"
	"flakegen/internal/base/progress"
	"flakegen/internal/gate/pipeline"
	"flakegen/internal/image/builder"
	"flakegen/internal/source/detect"
	"flakegen/internal/source/resolve"
	"flakegen/schema"
)

// Updater moves flakes to newer upstreams and bases. It writes a flake only once it has passed the gate.
type Updater struct {
	Builder *builder.Builder
	// NoProbe accepts a new version without calling its tools.
	NoProbe bool
	// Online gates the flakes that have smoke.online, with the user's own values.
	Online bool
	// Assess, unless nil, adds to the review of a flake that has passed. If it fails, the flake is not written.
	Assess func(ctx context.Context, old, next *catalog.Flake, r *changes.Review) error
}

// Outdated reviews the pins of the flakes whose upstream has a newer commit or version, and changes nothing.
func Outdated(
	ctx context.Context, fetcher resolve.Fetcher, display *progress.Display, flakes []*catalog.Flake,
) ([]*changes.Review, error) {
	return reviewEach(ctx, display, flakes, func(flake *catalog.Flake) (*changes.Review, error) {
		up, err := fetcher.Newest(ctx, flake.Manifest)
		if up == nil {
			return nil, err
		}
		defer up.Close()
		return changes.Pins(flake.Manifest, movedTo(flake.Manifest, up)), nil
	})
}

// Update moves flakes to upstream's newest commit or version, and reviews those that moved.
func (u Updater) Update(ctx context.Context, flakes []*catalog.Flake) ([]*changes.Review, error) {
	return reviewEach(ctx, u.Builder.Progress, flakes, func(flake *catalog.Flake) (*changes.Review, error) {
		return u.update(ctx, flake)
	})
}

// reviewEach works on flakes concurrently. The failure of one does not stop the others.
func reviewEach(
	ctx context.Context, display *progress.Display, flakes []*catalog.Flake, work func(*catalog.Flake) (*changes.Review, error),
) (reviews []*changes.Review, err error) {
	type result struct {
		review *changes.Review
		err    error
	}
	results := parallel.Map(flakes, runtime.NumCPU(), func(flake *catalog.Flake) (r result) {
		defer display.Done(flake.Manifest.Name)
		if ctx.Err() == nil {
			r.review, r.err = work(flake)
		}
		return r
	})
	for i, r := range results {
		if r.err != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", flakes[i].Manifest.Name, r.err))
		} else if r.review != nil {
			reviews = append(reviews, r.review)
		}
	}
	return reviews, errors.Join(err, ctx.Err())
}

func movedTo(old *schema.Manifest, up *resolve.Upstream) *schema.Manifest {
	m := cloneManifest(old)
	m.Upstream.PackageVersion, m.Upstream.Checksum = up.PackageVersion, up.Checksum
	if m.Upstream.Commit = up.Commit; m.Upstream.Repo == "" {
		m.Upstream.Commit = ""
	}
	return m
}

func (u Updater) update(ctx context.Context, old *catalog.Flake) (*changes.Review, error) {
	resolver := resolve.Resolver{Builder: u.Builder}
	up, err := resolver.Newest(ctx, old.Manifest)
	if up == nil {
		return nil, err
	}
	defer up.Close()
	next, m := *old, movedTo(old.Manifest, up)
	next.Manifest = m
	failed := func(err error) error {
		return fmt.Errorf("it stays at %s, because %s did not pass: %w", old.Manifest.Version(), m.Version(), err)
	}
	if next.Lock, err = resolver.Lock(ctx, m, up); err != nil {
		return nil, failed(err)
	}
	return u.adopt(ctx, old, next, up, failed)
}

// adopt gates and reviews a flake that has been locked, and writes it in the old one's place.
func (u Updater) adopt(
	ctx context.Context, old *catalog.Flake, next catalog.Flake, up *resolve.Upstream, failed func(error) error,
) (_ *changes.Review, err error) {
	resolver, m := resolve.Resolver{Builder: u.Builder}, next.Manifest
	next.Images = nil
	if next.Tools, err = u.admit(ctx, old, builder.Job{Input: next.Input, Checkout: up.Tree}, true); err != nil {
		return nil, failed(err)
	}
	probed, err := u.probeUpdate(ctx, old, &next)
	if err != nil {
		return nil, failed(err)
	}
	before, after := changes.Side{Input: old.Input}, changes.Side{Input: next.Input}
	if !m.IsPackage() && !m.IsUnpinned() {
		// Upstream's own lock is in the checkouts. The old commit may be gone after a force push.
		after.Files = up.Files
		if was, err := resolver.Fetch(ctx, m.Name, resolve.Pinned(old.Manifest)); err == nil {
			defer was.Close()
			before.Files = was.Files
		}
	}
	r := changes.Compare(before, after)
	r.Notes = slices.Concat(r.Notes, probed, upstreamNotes(m, up))
	if u.Assess != nil {
		err = u.Assess(ctx, old, &next, r)
	}
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	return r, next.Record(next.Tools)
}

// upstreamNotes says where upstream now contradicts the manifest.
func upstreamNotes(m *schema.Manifest, up *resolve.Upstream) (notes []string) {
	if server, err := detect.Detect(up.Files, detect.Options{Folder: up.Folder, Runner: m.Runner, Package: up.Package}); err == nil {
		if found := server.License.Value; found != "" && found != m.Upstream.License {
			notes = append(notes,
				fmt.Sprintf("%s states the licence as %s, but flake.yaml says %q", server.License.From, found, m.Upstream.License))
		}
	}
	if up.Archived && !m.Upstream.Archived {
		notes = append(notes, "the registry marks this version as deprecated")
	}
	return notes
}

// admit builds and gates a flake that is not written yet, and returns its tools.
func (u Updater) admit(ctx context.Context, stored *catalog.Flake, job builder.Job, record bool) (_ []schema.Tool, err error) {
	line, options := pipeline.Pipeline{Builder: u.Builder}, pipeline.Options{Record: record}
	if job.Manifest.Smoke.Online && !u.Online {
		return nil, fault.Unavailable("it can be checked only with your own credentials and network; to allow that, add --online")
	} else if job.Manifest.Smoke.Online {
		if options.Online, err = line.OwnValues(stored); err != nil {
			return nil, err
		}
	}
	outcome, err := line.Run(ctx, job, options)
	image, report := outcome.Image, outcome.Report
	if err == nil && report.Failure == nil {
		tools, _ := job.Manifest.Smoke.Reworded(report.Tools)
		return tools, nil
	}
	if err == nil {
		err = report.Failure
	}
	if image.Origin == builder.Built {
		err = errors.Join(err, u.Builder.Engine.RemoveImage(ctx, image.Ref))
	}
	return nil, err
}

// Package builder gets flakes' images (present, else pulled, else built) and gates them.
package builder

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/compose-spec/compose-go/v2/types"

	"flakegen/generator"
	"flakegen/internal/checkout"
	"flakegen/internal/engine"
	"flakegen/internal/environ"
	"flakegen/internal/fault"
	"flakegen/internal/progress"
)

// Builder holds the settings of one run.
type Builder struct {
	Engine *engine.Engine
	// Env is the user's environment. Git gets all of it; builds get only the FLAKES_ settings.
	Env      environ.Env
	Progress *progress.Display
	// NoCache builds every step again, even if the image is there.
	NoCache bool
	// Platform is the engine's own if empty.
	Platform string
}

// Origin says where an image came from.
type Origin string

// The origins.
const (
	Present Origin = "present"
	Pulled  Origin = "pulled"
	Built   Origin = "built"
)

// Image is a flake's image in the engine.
type Image struct {
	Ref    string
	Origin Origin
	*engine.Image
}

// Job is one flake whose images are wanted.
type Job struct {
	generator.Input
	// Checkout holds a source flake's commit, if the caller has fetched it already.
	Checkout *checkout.Tree
}

// Ensure gets every image that the flake's compose.yaml would build, and returns the server's.
func (b *Builder) Ensure(ctx context.Context, job Job) (Image, error) {
	out, err := generator.Generate(job.Input)
	if err != nil {
		return Image{}, err
	}
	project, err := generator.LoadCompose(ctx, out.Files["compose.yaml"], "/", b.Env.Flakes())
	if err != nil {
		return Image{}, fault.Input("%s: %w", job.Manifest.Name, err)
	}
	var server Image
	for _, name := range slices.Sorted(maps.Keys(project.Services)) {
		service := project.Services[name]
		if service.Build == nil {
			continue
		}
		image, err := b.ensure(ctx, job, out, service)
		if err != nil {
			return Image{}, err
		}
		if name == job.Manifest.Service() {
			server = image
		}
	}
	return server, nil
}

func (b *Builder) ensure(ctx context.Context, job Job, out *generator.Output, service types.ServiceConfig) (Image, error) {
	name := job.Manifest.Name
	image := Image{Ref: service.Image, Origin: Present}
	var err error
	if !b.NoCache {
		if image.Image, err = b.usable(ctx, service); image.Image != nil || err != nil {
			return image, err
		}
		if !strings.HasPrefix(image.Ref, generator.DefaultRegistry+"/") {
			b.Progress.Step(name, "pulling "+image.Ref)
			if err = b.Engine.Pull(ctx, image.Ref, b.Platform); err == nil {
				image.Origin = Pulled
				if image.Image, err = b.usable(ctx, service); image.Image != nil || err != nil {
					return image, err
				}
				err = errors.New("it was made on another base or for another platform")
			}
			if ctx.Err() != nil {
				return image, ctx.Err()
			}
			b.Progress.Notef(name, "building, because %s could not be pulled: %s", image.Ref, err)
		}
	}
	if err := b.buildService(ctx, job, out, service); err != nil {
		return image, err
	}
	image.Origin = Built
	if image.Image, err = b.Engine.Image(ctx, image.Ref); err == nil && image.Image == nil {
		err = fault.Unavailable("the engine built %s but does not have it; was it pruned meanwhile?", image.Ref)
	}
	return image, err
}

// usable gives the service's image if the engine has it for this platform and these bases.
// Every replaced base shares the tag's "-local", so only the label tells them apart.
func (b *Builder) usable(ctx context.Context, service types.ServiceConfig) (*engine.Image, error) {
	image, err := b.Engine.Image(ctx, service.Image)
	if image == nil {
		return nil, err
	}
	if b.Platform != "" && !strings.HasPrefix(b.Platform+"/", image.Platform+"/") {
		return nil, nil
	}
	label, labelled := image.Labels["dev.flakegen.bases"]
	for name, ref := range service.Build.Args {
		if labelled && strings.HasPrefix(name, "FLAKES_IMAGE_") && !slices.Contains(strings.Fields(label), (*ref)[strings.LastIndex(*ref, "@")+1:]) {
			return nil, nil
		}
	}
	return image, nil
}

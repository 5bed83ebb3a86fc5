package prune

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"flakegen/generator"
	"flakegen/internal/docker/container"
	"flakegen/internal/docker/engine"
	"flakegen/internal/gate/service"
)

// Engine lists flakegen's unused objects, state, images and build cache. Base images and sidecars' images are
// not flakegen's own, so they stay.
func (s Survey) Engine(ctx context.Context, docker *engine.Engine) ([]Item, error) {
	left, err := container.Leftovers(ctx, docker)
	if err != nil {
		return nil, err
	}
	usage, err := docker.Usage(ctx)
	if err != nil {
		return nil, err
	}
	objects := slices.Concat(leftovers(ctx, docker, left), s.state(docker, usage))
	return slices.Concat(objects, s.images(docker, usage), buildCache(docker, usage)), nil
}

func leftovers(ctx context.Context, docker *engine.Engine, objects []engine.Object) (items []Item) {
	kinds := map[engine.ObjectKind]string{
		engine.ContainerObject: Container, engine.NetworkObject: Network, engine.VolumeObject: Scratch,
	}
	// A sweep takes the locks that keep it from a server which is just starting.
	remaining := sync.OnceValues(func() ([]engine.Object, error) {
		container.Sweep(ctx, docker)
		return container.Leftovers(ctx, docker)
	})
	for _, o := range objects {
		items = append(items, Item{Kind: kinds[o.Kind], Name: o.Name, remove: func(context.Context) error {
			left, err := remaining()
			if slices.ContainsFunc(left, func(other engine.Object) bool { return other.Kind == o.Kind && other.Name == o.Name }) {
				return fmt.Errorf("the engine did not remove the %s %s; another container may be using it", kinds[o.Kind], o.Name)
			}
			return err
		}})
	}
	return items
}

func (s Survey) state(docker *engine.Engine, usage engine.Usage) (items []Item) {
	for _, volume := range usage.Volumes {
		if owner := container.StateOwner(volume, s.env.Home()); owner != "" && !s.needs.State[owner] && !volume.InUse {
			items = append(items, Item{Kind: State, Name: volume.Name, Size: volume.Size, remove: func(ctx context.Context) error {
				return docker.RemoveObject(ctx, engine.Object{Kind: engine.VolumeObject, Name: volume.Name})
			}})
		}
	}
	return sorted(items)
}

// flakeTag matches the end of the name of a flake's image: NAME:TAG, a helper's prefix, and the hash.
var flakeTag = regexp.MustCompile(`/([a-z0-9-]+:(egress-|ingress-|pulled-)?([0-9a-f]{20}))(-local)*$`)

// ownImage reports whether flakegen gave an image this name, and returns its NAME:TAG if it is a flake's. A label
// alone does not tell, because an image that is built on a flake's image inherits it.
func ownImage(image engine.Stored) (key string, own bool) {
	local := strings.HasPrefix(image.Name, generator.DefaultRegistry+"/")
	match := flakeTag.FindStringSubmatch(image.Name)
	if match == nil {
		database := strings.HasPrefix(image.Name, service.ImagePrefix)
		return "", database || strings.HasPrefix(image.Name, "localhost/flakegen-work:") ||
			local && strings.HasSuffix(image.Name, ":verify")
	}
	return match[1], local || match[2] != "" || image.Labels["dev.flakegen.recipe"] == match[3]
}

func (s Survey) images(docker *engine.Engine, usage engine.Usage) (items []Item) {
	for _, image := range usage.Images {
		if key, own := ownImage(image); own && !s.needs.Images[key] && !image.InUse {
			items = append(items, Item{Kind: Image, Name: image.Name, Size: image.Size, remove: func(ctx context.Context) error {
				return docker.RemoveImage(ctx, image.Name)
			}})
		}
	}
	return sorted(items)
}

// ownStep matches the descriptions of build steps that only flakegen's Dockerfiles have. Steps have no labels.
var ownStep = regexp.MustCompile(`^\[[\w-]+ +\d+/\d+\] COPY (--chmod=644 mirror\.sh /|--from=files /out/ /)$` +
	`|^cached mount .* with id "/?flakes-[a-z0-9-]+"$`)

// ownSteps returns those steps, all that follow them, and the steps of the final stage that lead up to them.
func ownSteps(steps []engine.Stored) map[string]bool {
	own := map[string]bool{}
	for grown := true; grown; {
		grown = false
		for _, step := range steps {
			follows := slices.ContainsFunc(step.Parents, func(id string) bool { return own[id] })
			if !own[step.Name] && (follows || ownStep.MatchString(step.Description)) {
				own[step.Name], grown = true, true
			}
		}
	}
	byID := map[string]engine.Stored{}
	for _, step := range steps {
		byID[step.Name] = step
	}
	for _, step := range steps {
		if !ownStep.MatchString(step.Description) {
			continue
		}
		for len(step.Parents) == 1 && strings.HasPrefix(byID[step.Parents[0]].Description, "[runtime ") {
			step = byID[step.Parents[0]]
			own[step.Name] = true
		}
	}
	return own
}

func buildCache(docker *engine.Engine, usage engine.Usage) []Item {
	item, own := Item{Kind: BuildCache}, ownSteps(usage.Steps)
	var ids []string
	for _, step := range usage.Steps {
		if own[step.Name] && !step.InUse {
			ids, item.Size = append(ids, step.Name), item.Size+step.Size
		}
	}
	if ids == nil {
		return nil
	}
	item.Name = "the steps and package caches of flakes' builds"
	item.remove = func(ctx context.Context) error { return docker.RemoveSteps(ctx, ids) }
	return []Item{item}
}

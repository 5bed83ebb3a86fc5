package gate

import (
	"context"
	"errors"
	"io"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"

	"flakegen/internal/base/tail"
	"flakegen/internal/docker/container"
	"flakegen/internal/docker/engine"
	"flakegen/internal/docker/tunnel"
	"flakegen/internal/gate/check"
	"flakegen/internal/gate/service"
	"flakegen/internal/image/recipe"
	"flakegen/internal/mcp/transport"
	"flakegen/internal/run/endpoint"
)

// prepare starts everything that the server needs, and returns how to start and reach the server.
func (s *stage) prepare(ctx context.Context) (target check.Target, err error) {
	if s.manifest.ServesHTTP() || s.proxied || len(s.manifest.Services)+len(s.services) > 0 {
		if s.network, err = s.scope.ClosedNetwork(ctx); err != nil {
			return target, err
		}
	}
	spec, err := s.isolate(ctx, s.manifest.Service())
	if err != nil {
		return target, err
	}
	if err := s.startSidecars(ctx); err != nil {
		return target, err
	}
	if s.manifest.Smoke.Setup != "" {
		volume, err := s.scope.Volume(ctx)
		if err != nil {
			return target, err
		}
		spec.Mounts = append(spec.Mounts, engine.Mount{Source: volume, Target: "/smoke"})
		if err := s.setUp(ctx, spec); err != nil {
			return target, err
		}
	}
	if err := s.watch(ctx, &spec); err != nil {
		return target, err
	}
	way := &tunnel.Relay{Docker: s.docker, Scope: s.scope, Manifest: s.manifest, Variables: s.variables}
	target.Start = func(ctx context.Context, stderr io.Writer) (_ transport.Process, err error) {
		s.server, err = startServer(ctx, s.docker, s.scope, spec, stderr)
		if err == nil && s.manifest.ServesHTTP() {
			if err = way.Join(ctx, s.server.Name); err != nil {
				_ = s.server.Close()
			}
		}
		return s.server, err
	}
	if s.manifest.ServesHTTP() {
		target.Endpoint = endpoint.Through(way)
	}
	return target, nil
}

// watch starts what the probe needs to see the server's connections.
func (s *stage) watch(ctx context.Context, server *engine.ContainerSpec) error {
	switch {
	case s.proxied:
		return s.recordBehindProxy(ctx, server)
	case s.recorder != nil:
		return s.record(ctx, server.Image, server)
	}
	return nil
}

// isolate returns a service's settings with no outside network and with temporary volumes.
func (s *stage) isolate(ctx context.Context, name string) (spec engine.ContainerSpec, err error) {
	spec = container.Spec(s.project, s.project.Services[name])
	var aliases []string
	for _, attachment := range spec.Networks {
		aliases = append(aliases, attachment.Aliases...)
	}
	spec.ExtraHosts, spec.Networks, spec.NetworkMode = nil, nil, "none"
	if s.network != "" {
		aliases = slices.Compact(slices.Sorted(slices.Values(aliases)))
		spec.Networks, spec.NetworkMode = []engine.Attachment{{Network: s.network, Aliases: aliases}}, ""
	}
	for i := range spec.Mounts {
		if spec.Mounts[i].Source, err = s.scope.Volume(ctx); err != nil {
			return spec, err
		}
		spec.Mounts[i].Bind = false
	}
	return spec, nil
}

// startSidecars starts the manifest's sidecars concurrently. The proxy and the relay of compose.yaml only
// connect to the outside, so they are left out.
func (s *stage) startSidecars(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, key := range slices.Sorted(maps.Keys(s.manifest.Services)) {
		group.Go(func() error { return s.startSidecar(ctx, key) })
	}
	for name, image := range s.services {
		group.Go(func() error { return s.startAndAwait(ctx, name, service.Find(name).Spec(image, s.network)) })
	}
	return group.Wait()
}

func (s *stage) startSidecar(ctx context.Context, key string) error {
	spec, err := s.isolate(ctx, s.manifest.Service()+"-"+key)
	if err != nil {
		return err
	}
	if err := s.docker.EnsureImage(ctx, spec.Image); err != nil {
		return err
	}
	return s.startAndAwait(ctx, key, spec)
}

func (s *stage) startAndAwait(ctx context.Context, key string, spec engine.ContainerSpec) error {
	name, err := s.scope.Start(ctx, spec)
	if errors.Is(err, engine.ErrRefused) {
		return check.Fail(check.Unhealthy, "the sidecar %s did not start: %s", key, s.mask.Hide(err.Error()))
	}
	if err != nil {
		return err
	}
	err = container.AwaitSidecar(ctx, s.docker, key, name, spec.Healthcheck, s.timeout, s.mask)
	if unhealthy, ok := errors.AsType[*container.Unhealthy](err); ok {
		return check.Fail(check.Unhealthy, "%s", unhealthy)
	}
	return err
}

// setUp runs smoke.setup with the server's variables and volumes, all of them writable.
func (s *stage) setUp(ctx context.Context, spec engine.ContainerSpec) error {
	spec.Entrypoint, spec.Command = []string{"/bin/sh", "-ec", s.manifest.Smoke.Setup}, nil
	spec.CapAdd, spec.Stdin, spec.Healthcheck = nil, false, nil
	// The script replaces the launcher, which would apply the defaults and unset the other empty variables.
	spec.Env = slices.Clone(spec.Env)
	for _, v := range s.manifest.Env {
		if i := slices.Index(spec.Env, v.Name+"="); i >= 0 && v.Default != "" {
			spec.Env[i] += v.Default
		} else if i >= 0 {
			spec.Env = slices.Delete(spec.Env, i, i+1)
		}
	}
	if !s.manifest.Permissions.Root {
		spec.User = recipe.User
	}
	spec.Mounts = slices.Clone(spec.Mounts)
	for i := range spec.Mounts {
		spec.Mounts[i].ReadOnly = false
	}
	log := &tail.Log{Mask: s.mask}
	process, err := s.scope.Run(ctx, spec, log)
	if errors.Is(err, engine.ErrRefused) {
		return check.Fail(check.SetupFailed, "smoke.setup did not start: %s", s.mask.Hide(err.Error()))
	}
	if err != nil {
		return err
	}
	limited, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	code, err := process.Finish(limited, log)
	switch {
	case errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil:
		return check.Fail(check.SetupFailed, "smoke.setup did not end within %s%s", s.timeout, log.Ending("the end of its output"))
	case err == nil && code != 0:
		failure := check.Fail(check.SetupFailed, "smoke.setup exited with code %d%s", code, log.Ending("the end of its output"))
		failure.ExitCode = code
		return failure
	}
	return err
}

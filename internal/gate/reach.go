package gate

import (
	"context"
	"time"

	"flakegen/internal/docker/container"
	"flakegen/internal/docker/engine"
	"flakegen/internal/gate/check"
)

// reach makes the calls of smoke.reaches. Unlike in the rest of the probe, the server keeps its network rule.
func reach(ctx context.Context, docker *engine.Engine, o Options) (*check.Report, error) {
	m := o.Input.Manifest
	variables := variablesFor(m, o.Env)
	variables["FLAKES_PROXY"] = "none"
	project, err := load(ctx, o.Input, variables)
	if err != nil {
		return nil, err
	}
	plan := planFor(o, variables)
	plan.Calls, plan.Probing = nil, &check.Probing{Sandbox: sandboxOf(m), Reaches: m.Smoke.Reaches}
	return run(ctx, docker, o.Input, project, variables, plan)
}

// recordBehindProxy starts the flake's own proxy in the recorder's namespace, and leaves the server on the closed
// network. The recorder then sees only what the proxy lets through.
func (s *stage) recordBehindProxy(ctx context.Context, server *engine.ContainerSpec) error {
	proxy, err := s.isolate(ctx, s.manifest.Service()+"-egress")
	if err != nil {
		return err
	}
	if err := s.record(ctx, server.Image, &proxy); err != nil {
		return err
	}
	proxy.Healthcheck = &engine.Healthcheck{
		Test:     []string{"CMD-SHELL", "grep -q ':0C38 0*:0000 0A' /proc/net/tcp*"}, // something listens on port 3128
		Interval: time.Minute,
	}
	if err := s.startAndAwait(ctx, "egress", proxy); err != nil {
		return err
	}
	return s.useNames(ctx, server)
}

// useNames gives the server the DNS of its compose.yaml. The launcher answers it. For upstream's own image, another
// container does, and the server moves into its namespace.
func (s *stage) useNames(ctx context.Context, server *engine.ContainerSpec) error {
	service, has := s.project.Services[s.manifest.Service()+".names"]
	if !has {
		service = s.project.Services[s.manifest.Service()]
		server.DNS, server.DNSSearch = service.DNS, service.DNSSearch
		return nil
	}
	spec := container.Spec(s.project, service)
	spec.DNS, spec.DNSSearch = service.DNS, service.DNSSearch
	spec.NetworkMode, spec.Networks = server.NetworkMode, server.Networks
	if err := s.docker.EnsureImage(ctx, spec.Image); err != nil {
		return err
	}
	name, err := s.scope.Start(ctx, spec)
	server.NetworkMode, server.Networks = "container:"+name, nil
	return err
}

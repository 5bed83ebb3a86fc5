// Package gate tests an image as users will run it: with the settings of the flake's own
// compose.yaml, but with the outside network cut and temporary volumes for every folder.
package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/compose-spec/compose-go/v2/types"

	"flakegen/generator"
	"flakegen/internal/base/environ"
	"flakegen/internal/base/secret"
	"flakegen/internal/docker/container"
	"flakegen/internal/docker/engine"
	"flakegen/internal/gate/check"
	"flakegen/internal/gate/service"
	"flakegen/schema"
)

// placeholder is the value of a required variable that smoke.env does not set.
const placeholder = "placeholder"

// Options choose a flake and how to gate it.
type Options struct {
	Input generator.Input
	// Env contains the FLAKES_ settings and the variables that replace sidecar images. Nothing else of it is used.
	Env environ.Env
	// Record accepts the tools that the server lists, without comparing them to the recorded ones.
	Record bool
	// ToolsOptional passes a server that has only resources or prompts, although the manifest lists none yet.
	ToolsOptional bool
	// Timeout limits each step. Zero means smoke.timeout, else check.DefaultTimeout.
	Timeout time.Duration
}

// Run gates a flake whose image is present. A failing server is a Report; the error is for a
// gate that could not run. Nothing that it created is left when it returns.
func Run(ctx context.Context, docker *engine.Engine, o Options) (*check.Report, error) {
	m := o.Input.Manifest
	variables := variablesFor(m, o.Env)
	project, err := load(ctx, o.Input, variables)
	if err != nil {
		return nil, err
	}
	plan := planFor(o, variables)
	return run(ctx, docker, o.Input, project, variables, plan)
}

// load returns the compose.yaml that a flake's manifest generates.
func load(ctx context.Context, in generator.Input, variables environ.Env) (*types.Project, error) {
	compose, err := generator.Compose(in)
	if err != nil {
		return nil, err
	}
	project, err := generator.LoadCompose(ctx, compose, "/", variables)
	if err != nil {
		return nil, err
	}
	generator.DropLifeline(project, in.Manifest.Service())
	return project, nil
}

func run(
	ctx context.Context, docker *engine.Engine, in generator.Input,
	project *types.Project, variables environ.Env, plan check.Plan,
) (*check.Report, error) {
	m, services := in.Manifest, map[string]string{}
	for _, name := range m.Smoke.Services {
		build, err := service.Find(name).Build(variables, in.Catalog.Bases)
		if err != nil {
			return nil, err
		}
		services[name] = build.Tag
	}
	s := &stage{
		docker: docker, scope: container.NewScope(ctx, docker, m.Name, "gate"), manifest: m, project: project,
		variables: variables, timeout: plan.Timeout, mask: secret.NewMask(plan.Secrets), services: services,
	}
	report, err := s.check(ctx, plan)
	if err := errors.Join(err, s.scope.Close()); err != nil {
		return nil, err
	}
	return report, nil
}

// stage is the containers, network and volumes around one server.
type stage struct {
	docker    *engine.Engine
	scope     *container.Scope
	manifest  *schema.Manifest
	project   *types.Project
	variables environ.Env
	timeout   time.Duration
	mask      secret.Mask
	// services maps each of smoke.services to its image, which must be present.
	services map[string]string
	// network is empty for a server that needs none.
	network string
	server  *server
	// recorder is nil except in the probe.
	recorder *recorder
	// proxied is true if the probe runs the server behind its allow-list.
	proxied bool
}

func (s *stage) check(ctx context.Context, plan check.Plan) (*check.Report, error) {
	began := time.Now()
	if plan.Probing != nil {
		s.recorder = newRecorder(s.manifest)
		defer s.recorder.close()
		plan.Probing.Network = s.recorder
		s.proxied = len(plan.Probing.Reaches) > 0 && len(s.manifest.Network.Hosts) > 0
	}
	target, err := s.prepare(ctx)
	if failure, judged := errors.AsType[*check.Failure](err); judged {
		return &check.Report{
			Name: plan.Name, Transport: cmp.Or(s.manifest.Transport, schema.Stdio), Failure: failure, Elapsed: time.Since(began),
		}, nil
	}
	if err != nil {
		return nil, err
	}
	if s.manifest.ServesHTTP() && plan.Probing == nil {
		plan.Finally = s.checkHealth
	}
	report, err := check.Check(ctx, target, plan)
	if err == nil {
		report.Elapsed = time.Since(began)
	}
	return report, err
}

func variablesFor(m *schema.Manifest, env environ.Env) environ.Env {
	variables := env.Flakes()
	for key := range m.Services {
		variables[m.ImageVariable(key)] = env[m.ImageVariable(key)]
	}
	for _, v := range m.Env {
		if v.Default == "" && (v.Required || m.HTTP != nil && v.Name == m.HTTP.BearerTokenEnv) {
			variables[v.Name] = placeholder
		}
	}
	return variables.With(m.Smoke.Env)
}

func planFor(o Options, variables environ.Env) check.Plan {
	m := o.Input.Manifest
	written, _ := time.ParseDuration(m.Smoke.Timeout)
	plan := check.Plan{
		Name: m.Name, Timeout: cmp.Or(o.Timeout, written, check.DefaultTimeout), Reword: m.Smoke.Reword,
		ToolsOptional: o.ToolsOptional || len(m.Resources)+len(m.Prompts) > 0,
		Hints: map[check.Kind]string{
			check.ToolsDiffer: fmt.Sprintf("if the change is wanted, run: flakegen smoke --record %s", m.Name),
		},
	}
	if !o.Record {
		plan.Names, plan.Tools = m.Tools, o.Input.Tools
	}
	for _, call := range m.Smoke.Calls {
		plan.Calls = append(plan.Calls, check.Call{Call: call})
	}
	for _, v := range m.Env {
		if v.Secret && variables[v.Name] != placeholder {
			plan.Secrets = append(plan.Secrets, cmp.Or(variables[v.Name], v.Default))
		}
	}
	return plan
}

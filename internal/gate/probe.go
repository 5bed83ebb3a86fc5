package gate

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"flakegen/generator"
	"flakegen/internal/docker/engine"
	"flakegen/internal/gate/check"
	"flakegen/internal/gate/probe"
	"flakegen/internal/image/recipe"
	"flakegen/schema"
)

// Probe starts a flake's server in a sandbox of its own, and calls every tool with made-up arguments. It then makes
// the calls of smoke.reaches. The server gets the gate's placeholders and empty volumes, and has no way out. The report
// has a Probe unless it has a Failure.
func Probe(ctx context.Context, docker *engine.Engine, o Options) (*check.Report, error) {
	// Only these options are passed on, so that none can give the probe anything of the user's.
	o = Options{Input: o.Input, Env: o.Env, Timeout: o.Timeout, Record: true}
	m := o.Input.Manifest
	variables := variablesFor(m, o.Env)
	project, err := load(ctx, o.Input, variables)
	if err != nil {
		return nil, err
	}
	// Without the flake's own network rule, the hosts that it would refuse are seen too.
	generator.DropNames(project, m.Service())
	maps.DeleteFunc(project.Services[m.Service()].Environment, func(name string, _ *string) bool {
		return len(m.Network.Hosts) > 0 && slices.Contains([]string{"HTTP_PROXY", "HTTPS_PROXY"}, strings.ToUpper(name))
	})
	plan := planFor(o, variables)
	plan.Calls, plan.Probing = nil, &check.Probing{Sandbox: sandboxOf(m)}
	report, err := run(ctx, docker, o.Input, project, variables, plan)
	if err != nil || report.Failure != nil || len(m.Smoke.Reaches) == 0 {
		return report, err
	}
	reached, err := reach(ctx, docker, o)
	if err != nil || reached.Failure != nil {
		return reached, err
	}
	report.Probe.Reaches, report.Elapsed = reached.Probe.Reaches, report.Elapsed+reached.Elapsed
	return report, nil
}

func sandboxOf(m *schema.Manifest) probe.Sandbox {
	sandbox := probe.Sandbox{Workdir: recipe.KindOf(m, nil, nil).Workdir()}
	for _, mount := range slices.Backward(m.Mounts) {
		if !mount.Writable {
			sandbox.ReadOnly = append(sandbox.ReadOnly, mount.Target)
		}
		if !mount.Optional {
			sandbox.Folder = mount.Target
		}
	}
	return sandbox
}

// AddProbe probes a flake that has passed the gate, and adds the result to that report. A tool that broke fails it.
func AddProbe(ctx context.Context, docker *engine.Engine, o Options, report *check.Report) error {
	if report.Failure != nil || len(report.Tools) == 0 {
		return nil //nolint:nilerr // a failure is a verdict in the report
	}
	probed, err := Probe(ctx, docker, o)
	if err != nil {
		return err
	}
	report.Probe, report.Failure, report.Elapsed = probed.Probe, probed.Failure, report.Elapsed+probed.Elapsed
	report.Warnings = append(report.Warnings, probed.Warnings...)
	if probed.Failure != nil {
		report.Failure.Message = "in the probe, " + probed.Failure.Message
		return nil //nolint:nilerr // a failure is a verdict in the report
	}
	if warning := Refusals(o.Input.Manifest, probed.Probe); warning != "" {
		report.Warnings = append(report.Warnings, warning)
	}
	if faults := probe.Faults(probed.Probe.Calls); len(faults) > 0 {
		report.Failure = check.Fail(check.ToolBroke, "%s", strings.Join(faults, "\n"))
	} else if misses := probed.Probe.Misses(); len(misses) > 0 {
		report.Failure = check.Fail(check.CallFailed, "%s", strings.Join(misses, "\n"))
	}
	return nil
}

// Refusals names the hosts that tools tried and that the flake's network rule refuses. It is empty if there are none.
func Refusals(m *schema.Manifest, report *probe.Report) string {
	refused := probe.Entries(slices.DeleteFunc(report.Contacts(), func(c probe.Contact) bool {
		_, sidecar := m.Services[c.Host]
		return c.MadeUp() || sidecar || c.Host == "localhost" || m.Network.Allows(c.Host, c.Port)
	}))
	if len(refused) == 0 {
		return ""
	}
	return fmt.Sprintf("tools tried to reach %s, which network in flake.yaml does not allow", strings.Join(refused, ", "))
}

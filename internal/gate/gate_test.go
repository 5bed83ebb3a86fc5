package gate_test

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"flakegen/internal/gate"
	"flakegen/internal/gate/check"
	"flakegen/schema"
	"flakegen/test/mockmcp"
	"flakegen/test/mockmcp/mocktest"
)

// options returns the options to gate f with the given script. The edits must not require another image.
func options(f *mocktest.Flake, script mockmcp.Script, edits ...func(*schema.Manifest)) gate.Options {
	m, in := *f.Manifest, f.Input
	m.Smoke.Env = map[string]string{mockmcp.ScriptVariable: script.String()}
	for name, value := range f.Manifest.Smoke.Env {
		m.Smoke.Env[name] = value
	}
	for _, edit := range edits {
		edit(&m)
	}
	in.Manifest = &m
	return gate.Options{Input: in, Env: f.Env}
}

// expect runs a gate that must end with the given kind of failure, or none, with all the texts in its message.
func expect(t *testing.T, f *mocktest.Flake, o gate.Options, kind check.Kind, texts ...string) *check.Report {
	t.Helper()
	report, err := gate.Run(t.Context(), f.Docker, o)
	if err != nil {
		t.Fatal(err)
	}
	failure := report.Failure
	if failure == nil {
		failure = &check.Failure{}
	}
	if failure.Kind != kind {
		t.Fatalf("got %q, want %q: %s", failure.Kind, kind, failure.Message)
	}
	for _, text := range texts {
		if !strings.Contains(failure.Message, text) {
			t.Errorf("the message does not contain %q:\n%s", text, failure.Message)
		}
	}
	return report
}

var probes = mockmcp.Tools("env", "read", "write", "dial")

func TestTheServerGetsItsSettingsAndNothingOfTheUsers(t *testing.T) {
	t.Parallel()
	f := mocktest.NewFlake(t, `
env: [{name: NEEDED, required: true}, {name: OPTIONAL}, {name: GIVEN}, {name: LEVEL, default: info}]
mounts: [{name: work, target: /work, writable: true}, {name: docs, target: /docs}]
state: [/data]
permissions: {host_access: true}
smoke:
  env: {GIVEN: "a $b 'c'"}
  setup: echo one >/docs/file; echo "$GIVEN" >/smoke/file
  calls:
    - {tool: env, args: {name: NEEDED}, expect: [{target: "result.content[0].text", matcher: {exact: placeholder}}]}
    - {tool: env, args: {name: OPTIONAL}, expect: [{target: "result.content[0].text", matcher: {exact: (unset)}}]}
    - {tool: env, args: {name: LEVEL}, expect: [{target: "result.content[0].text", matcher: {exact: info}}]}
    - {tool: read, args: {path: /smoke/file}, expect: [{target: "result.content[0].text", matcher: {exact: "a $b 'c'\n"}}]}
    - {tool: read, args: {path: /docs/file}, expect: [{target: "result.content[0].text", matcher: {exact: "one\n"}}]}
    - {tool: write, args: {path: /work/file}}
    - {tool: write, args: {path: /data/file}}
    - {tool: write, args: {path: /tmp/file}}
    - {tool: write, args: {path: /docs/file}, expect: [{target: result.isError, matcher: {exact: true}}]}
    - {tool: read, args: {path: /proc/self/mounts}, `+
		`expect: [{target: "result.content[0].text", matcher: {regex: '(?m)^\S+ / \S+ ro,'}}]}
    - tool: read
      args: {path: /proc/self/status}
      expect: [{target: "result.content[0].text", matcher: {regex: '(?s)Uid:\t65532.*CapBnd:\t0+\n.*NoNewPrivs:\t1'}}]
    - {tool: read, args: {path: /proc/net/route}, `+
		`expect: [{target: "result.content[0].text", matcher: {regex: '^(Iface.*\n)?$'}}]}
`)
	o := options(f, mockmcp.Script{Tools: probes})
	o.Env = o.Env.With(map[string]string{
		"OPTIONAL": "the user's", "NEEDED": "the user's", f.Manifest.MountVariable(f.Manifest.Mounts[0]): "/nowhere",
	})
	if report := expect(t, f, o, ""); len(report.Calls) != 12 {
		t.Errorf("made %d calls", len(report.Calls))
	}
}

func TestVerdictsOnStdio(t *testing.T) {
	t.Parallel()
	f := mocktest.NewFlake(t, `{env: [{name: TOKEN, secret: true}, {name: COLOUR, default: $blue}, {name: SIZE}],
		permissions: {memory: 64m}, smoke: {env: {TOKEN: hunter22}}}`)
	steps := func(steps ...mockmcp.Step) mockmcp.Script { return mockmcp.Script{Steps: steps} }
	t.Run("a stateless server is started twice", func(t *testing.T) {
		report := expect(t, f, options(f, mockmcp.Script{Revision: "2026-07-28", Stubborn: true}), "")
		if report.Revision != "2026-07-28" {
			t.Errorf("revision %s", report.Revision)
		}
	})
	t.Run("a crash", func(t *testing.T) {
		report := expect(t, f, options(f, steps(mockmcp.Step{On: mockmcp.Start, Stderr: "bad token $TOKEN\n", Exit: new(7)})),
			check.Exited, "exited with code 7 before it answered initialize", "bad token ***")
		if report.Failure.ExitCode != 7 || report.Stderr != "bad token ***\n" {
			t.Errorf("exit code %d, stderr %q", report.Failure.ExitCode, report.Stderr)
		}
	})
	t.Run("a flood", func(t *testing.T) {
		expect(t, f, options(f, steps(mockmcp.Step{On: mockmcp.Start, Stdout: "banner\n", Repeat: -1})),
			check.StrayOutput, "stdout: banner")
	})
	t.Run("the memory limit", func(t *testing.T) {
		expect(t, f, options(f, steps(mockmcp.Step{On: "tools/list", AllocateMB: 1000})), check.Exited, "memory limit of 64 MiB")
	})
	t.Run("smoke.timeout", func(t *testing.T) {
		expect(t, f, options(f, steps(mockmcp.Step{On: "initialize", Silent: true}), func(m *schema.Manifest) {
			m.Smoke.Timeout = "300ms"
		}),
			check.Timeout, "no answer to initialize within 300ms")
	})
	t.Run("smoke.setup", func(t *testing.T) {
		expect(t, f, options(f, mockmcp.Script{}, func(m *schema.Manifest) { m.Smoke.Setup = "echo no $TOKEN; (exit 4); true" }),
			check.SetupFailed, "smoke.setup exited with code 4", "no ***")
	})
	t.Run("smoke.setup has the server's defaults", func(t *testing.T) {
		expect(t, f, options(f, mockmcp.Script{}, func(m *schema.Manifest) {
			m.Smoke.Setup = `echo "$COLOUR and ${SIZE-unset}"; exit 4`
		}), check.SetupFailed, "$blue and unset")
	})
	t.Run("other tools, unless they are recorded", func(t *testing.T) {
		o := options(f, mockmcp.Script{}, func(m *schema.Manifest) { m.Tools = []string{"search"} })
		expect(t, f, o, check.ToolsDiffer, "missing tools: search", "extra tools: echo", "flakegen smoke --record "+f.Name)
		o.Record = true
		expect(t, f, o, "")
	})
	t.Run("only prompts, as the manifest says", func(t *testing.T) {
		script := mockmcp.Script{Tools: mockmcp.Tools(), Prompts: []string{"greet"}}
		expect(t, f, options(f, script, func(m *schema.Manifest) { m.Prompts = script.Prompts }), "")
	})
}

func TestVerdictsOnHTTP(t *testing.T) {
	t.Parallel()
	f := mocktest.NewFlake(t,
		`{transport: http, http: {port: 8080, ready: /healthz, bearer_token_env: TOKEN}, env: [{name: TOKEN, secret: true}]}`)
	t.Run("late, with a token", func(t *testing.T) {
		script := mockmcp.Script{
			Listen:   ":8080",
			Token:    "$TOKEN",
			NotReady: 2,
			Steps:    []mockmcp.Step{{On: mockmcp.Start, DelayMS: 200, Stdout: "listening\n"}},
		}
		if report := expect(t, f, options(f, script), ""); report.Transport != "http" || report.Stderr != "listening\n" {
			t.Errorf("transport %s, log %q", report.Transport, report.Stderr)
		}
	})
	t.Run("sse", func(t *testing.T) {
		expect(t, f, options(f, mockmcp.Script{Listen: "0.0.0.0:8080"}, func(m *schema.Manifest) { m.Transport = schema.SSE }), "")
	})
	t.Run("on loopback", func(t *testing.T) {
		expect(t, f, options(f, mockmcp.Script{Listen: "127.0.0.1:8080"}), check.Unreachable, "the container's own loopback", "0.0.0.0")
	})
	t.Run("on another port", func(t *testing.T) {
		o := options(f, mockmcp.Script{Listen: ":9090"})
		o.Timeout = 3 * time.Second
		expect(t, f, o, check.Unreachable, "was not ready within 3s", "nothing listens on port 8080")
	})
	t.Run("a crash", func(t *testing.T) {
		expect(t, f, options(f, mockmcp.Script{Listen: "no port"}), check.Exited,
			"exited with code 1 before it was ready", "missing port")
	})
}

const withSidecar = `
state: [/data]
services:
  db:
    command: ['{"listen":":5432","steps":[{"on":"start","delay_ms":300}]}']
    healthcheck: [bash, -c, 'exec 3<>/dev/tcp/127.0.0.1/5432']
    state: [/var/db]
smoke:
  calls:
    - {tool: dial, args: {address: "db:5432"}}
    - {tool: read, args: {path: /proc/net/route}, ` +
	`expect: [{target: "result.content[0].text", matcher: {regex: '^Iface.*\n\w+\t0*[1-9A-F].*\n$'}}]}
`

func TestSidecars(t *testing.T) {
	t.Parallel()
	f := mocktest.NewFlake(t, withSidecar)
	edit := func(change func(*schema.Sidecar)) gate.Options {
		return options(f, mockmcp.Script{Tools: probes}, func(m *schema.Manifest) {
			db := m.Services["db"]
			change(&db)
			m.Services = map[string]schema.Sidecar{"db": db}
		})
	}
	t.Run("healthy before the server, with no route out", func(t *testing.T) {
		expect(t, f, edit(func(*schema.Sidecar) {}), "")
	})
	t.Run("one that exits", func(t *testing.T) {
		expect(t, f, edit(func(db *schema.Sidecar) { db.Command = []string{`{"listen":"no port"}`} }),
			check.Unhealthy, "the sidecar db exited with code 1", "missing port")
	})
	t.Run("one that never gets well", func(t *testing.T) {
		o := edit(func(db *schema.Sidecar) { db.Healthcheck = []string{"sh", "-c", "echo not yet; false"} })
		o.Timeout = 3 * time.Second
		expect(t, f, o, check.Unhealthy, "the sidecar db did not pass its healthcheck within 3s", "not yet")
	})
	t.Run("interrupted at any point", func(t *testing.T) {
		o := options(f, mockmcp.Script{Steps: []mockmcp.Step{{On: "tools/list", Silent: true}}})
		for _, after := range []time.Duration{0, 60, 150, 400, 1500} {
			ctx, cancel := context.WithCancel(t.Context())
			time.AfterFunc(after*time.Millisecond, cancel)
			if _, err := gate.Run(ctx, f.Docker, o); !errors.Is(err, context.Canceled) {
				t.Errorf("after %d ms: %v", after, err)
			}
			if left := f.Objects(t); left != nil {
				t.Fatalf("after %d ms, left behind: %s", after, left)
			}
		}
	})
}

func TestToolsAreComparedAfterRewording(t *testing.T) {
	t.Parallel()
	f := mocktest.NewFlake(t, "smoke: {reword: {sqlite: your}}")
	define := func(description string) json.RawMessage {
		return json.RawMessage(`{"name": "query", "description": "` + description + `", "inputSchema": {"type": "object"}}`)
	}
	run := func(listed string, kind check.Kind, texts ...string) *check.Report {
		o := options(f, mockmcp.Script{Tools: []json.RawMessage{define(listed)}})
		o.Input.Tools = []schema.Tool{{Name: "query", Raw: define("Query your database")}}
		return expect(t, f, o, kind, texts...)
	}
	if got := run("Query sqlite database", "").Tools[0].Description; got != "Query sqlite database" {
		t.Errorf("the audit would read %q", got)
	}
	run("Query your database", check.ToolsDiffer, `contains "sqlite"; remove that from smoke.reword`)
}

package gate_test

import (
	"io"
	"strings"
	"testing"

	"flakegen/internal/base/progress"
	"flakegen/internal/gate"
	"flakegen/internal/gate/check"
	"flakegen/internal/image/builder"
	"flakegen/schema"
	"flakegen/test/mockmcp"
	"flakegen/test/mockmcp/mocktest"
)

func TestCallsReachTheirHostsUnderTheNetworkRule(t *testing.T) {
	t.Parallel()
	const list = "network: [api.notes.test, db.notes.test]\n"
	call := func(tool, address, host string) schema.Reach {
		return schema.Reach{Tool: tool, Args: map[string]any{"address": address}, Host: host}
	}
	reaches := []schema.Reach{
		{Tool: "get", Host: "api.notes.test"},
		call("dial", "api.notes.test:443", "api.notes.test:443"),
		// A driver that ignores the proxy variables can use only the ports 80 and 443 of a name that is listed without one.
		call("dial", "db.notes.test:5432", "db.notes.test:5432"),
		call("get", "https://other.notes.test/", "other.notes.test"),
		call("get", "https://api.notes.test/", "api.notes.test:8443"),
		{Tool: "gone", Host: "api.notes.test"},
	}
	for name, c := range map[string]struct{ keys, want string }{
		"a list":                   {list, "++----"},
		"a list, with no launcher": {list + "runner: dockerfile\n", "++----"},
		"an open network":          {"", "++++--"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := mocktest.NewFlake(t, c.keys)
			b := &builder.Builder{Engine: f.Docker, Env: f.Env, Progress: progress.New(io.Discard, 0)}
			if _, err := b.Ensure(t.Context(), builder.Job{Input: f.Input}); err != nil {
				t.Fatal(err)
			}
			script := mockmcp.Script{Tools: append(mockmcp.Tools("dial"), fixed("get", "address", "https://api.notes.test/"))}
			report := &check.Report{Tools: []schema.Tool{{}}}
			err := gate.AddProbe(t.Context(), f.Docker, options(f, script, func(m *schema.Manifest) { m.Smoke.Reaches = reaches }), report)
			if err != nil || report.Probe == nil {
				t.Fatal(err, report.Failure)
			}
			var got string
			for _, reach := range report.Probe.Reaches {
				got += map[bool]string{true: "+", false: "-"}[reach.Miss == ""]
			}
			if got != c.want {
				t.Errorf("got %s, want %s: %+v", got, c.want, report.Probe.Reaches)
			}
			const miss = "get did not reach api.notes.test:8443: it tried api.notes.test, and ended with"
			if report.Failure == nil || report.Failure.Kind != check.CallFailed || !strings.Contains(report.Failure.Message, miss) {
				t.Errorf("the verdict is %+v", report.Failure)
			}
			if left := f.Objects(t); left != nil {
				t.Errorf("left behind: %s", left)
			}
		})
	}
}

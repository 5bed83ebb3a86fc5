package generator

import (
	"fmt"
	"slices"
	"strings"

	"flakegen/internal/base/quote"
	"flakegen/schema"
)

// Tested says, in plain sentences, what the gate and the probe show about a flake, and what they do not.
func Tested(in Input) []string {
	m := in.Manifest
	switch {
	case m.Smoke.Online:
		return []string{"It lists its tools only with a real account, so it is not checked until you install it with yours."}
	case m.Kind().Hosted:
		return []string{"When you install it, flakegen asks it for its tools, and compares them with the recorded ones."}
	}
	offers := "what it offers"
	if n := max(len(m.Tools), len(in.Tools)); n > 0 {
		offers = "its " + quote.Count(n, "tool")
	}
	lines := []string{"flakegen installs or publishes it only if it starts without a network, and lists " + offers + "."}
	if len(m.Smoke.Env) > 0 {
		lines[0] += " With your settings in place of the test's, the tools and their descriptions may differ."
	}
	lines = append(lines, checkedCalls(m))
	if in.Probe.Describes(m) {
		return append(lines, probed(m, in.Probe)...)
	}
	return append(lines, "No probe of this version's tools is recorded.")
}

func checkedCalls(m *schema.Manifest) string {
	var tools []string
	checked := false
	for _, call := range m.Smoke.Calls {
		if checked = checked || len(call.Expect) > 0; !slices.Contains(tools, call.Tool) {
			tools = append(tools, call.Tool)
		}
	}
	if tools == nil {
		return "That test checks no answer of a tool."
	}
	text := "That test calls " + strings.Join(tools, ", ")
	if len(m.Smoke.Services) > 0 {
		text += " beside a temporary database"
	}
	if checked {
		return text + ", and checks the result."
	}
	return text + ", which must succeed."
}

func probed(m *schema.Manifest, record *schema.ProbeRecord) (lines []string) {
	way := "through its allow-list"
	if m.Network.IsZero() {
		way = "from a sandbox"
	}
	for _, reach := range record.Reaches {
		lines = append(lines, fmt.Sprintf("With placeholder settings, %s connects to %s %s. No real service answered that call.",
			reach.Tool, reach.Host, way))
	}
	o := record.Outcomes
	var parts []string
	for _, part := range []struct {
		count int
		words string
	}{
		{o.Answered, "answered"}, {o.Reached, "tried a host"}, {o.Declined, "declined the call"},
		{o.Silent, "did not answer in time"}, {o.Broke, "broke"},
	} {
		if part.count > 0 {
			parts = append(parts, fmt.Sprint(part.count, " ", part.words))
		}
	}
	return append(lines, fmt.Sprintf("The probe called %d of its %s with made-up arguments: %s.",
		o.Called(), quote.Count(len(m.Tools), "tool"), strings.Join(parts, ", ")))
}

package generator_test

import (
	"strings"
	"testing"

	"flakegen/generator"
	"flakegen/schema"
)

func TestOnlyWhatWasShownOfThisVersionIsClaimed(t *testing.T) {
	const manifest = `name: notes
upstream: {package: notes, package_version: 1.0.0}
runner: node
build: {entrypoint: [notes]}
network: [api.notes.test]
tools: [add, find, sync]
smoke:
  calls: [{tool: add}, {tool: find, expect: [{target: result, matcher: {contains: a}}]}, {tool: add}]
  reaches: [{tool: sync, host: api.notes.test}]
`
	record := &schema.ProbeRecord{
		Format: 1, Version: "1.0.0", Outcomes: schema.ProbeOutcomes{Answered: 1, Reached: 1, Skipped: 1},
		Reaches: []schema.Reach{{Tool: "sync", Host: "api.notes.test"}},
	}
	const unknown = "checks the result. No probe of this version's tools is recorded."
	for edit, want := range map[[2]string]string{
		{"", ""}: "That test calls add, find, and checks the result. With placeholder settings, sync connects to api.notes.test " +
			"through its allow-list. No real service answered that call. " +
			"The probe called 2 of its 3 tools with made-up arguments: 1 answered, 1 tried a host.",
		{"network: [api.notes.test]\n", ""}:                          "connects to api.notes.test from a sandbox",
		{", expect: [{target: result, matcher: {contains: a}}]", ""}: "calls add, find, which must succeed.",
		{"1.0.0", "1.0.1"}:            unknown,
		{"sync]", "sync, more]"}:      unknown,
		{"{tool: sync", "{tool: add"}: unknown,
	} {
		in := inputFor(t, strings.Replace(manifest, edit[0], edit[1], 1))
		in.Probe = record
		if got := strings.Join(generator.Tested(in), " "); !strings.Contains(got, want) {
			t.Errorf("with %q: %s", edit, got)
		}
	}
}

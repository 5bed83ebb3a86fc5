package catalog

import (
	"slices"
	"strings"
	"testing"

	"flakegen/schema"
)

func TestEachShippedFlakeIsShownToWork(t *testing.T) {
	lookup := openLookup(t, t.TempDir())
	names, _ := lookup.Names()
	flakes, err := lookup.LoadAll(names)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range flakes {
		m := f.Manifest
		need := func(met bool, what string) {
			if !met {
				t.Errorf("%s needs %s", m.Name, what)
			}
		}
		checked := slices.ContainsFunc(m.Smoke.Calls, func(call schema.Call) bool { return len(call.Expect) > 0 })
		// The tools of cloud-run try no host unless Google has answered when it started.
		need(checked || len(m.Smoke.Reaches) > 0 || m.Name == "cloud-run", "a call with an expected result, or smoke.reaches")
		need(f.Probe.Describes(m) && f.Probe.Outcomes.Broke == 0, "a probe that passes; run: flakegen smoke --record --probe")
		need(len(m.Keywords) > 0 && m.Category != "", "keywords and a category")
		need(m.Upstream.ReplacedBy == "" || slices.Contains(names, m.Upstream.ReplacedBy), "a successor that is shipped")
		for _, v := range m.Env {
			need(v.Description != "", "a description of "+v.Name)
			need(!v.Required || !strings.Contains(v.Name, "CREDENTIALS") || f.NeedsKey(), v.Name+" under credentials")
		}
		for _, mount := range m.Mounts {
			need(mount.Description != "", "a description of the mount "+mount.Name)
		}
	}
}

func TestAServerThatOnlyStartsWithoutCredentialsNeedsAKey(t *testing.T) {
	names := strings.Fields("atlassian aws-api cloud-run dbt gcp-observability google-calendar keboola mapbox oxylabs pinecone")
	flakes, err := openLookup(t, t.TempDir()).LoadAll(names)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range flakes {
		if !f.NeedsKey() {
			t.Errorf("%s is listed as useful without a key", f.Manifest.Name)
		}
	}
}

package schema

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
)

func (c *checker) reachRules(m *Manifest) {
	if m.Smoke.Online && len(m.Smoke.Reaches) > 0 {
		c.fault("smoke.reaches", "a flake with smoke.online is never probed; remove smoke.reaches")
	}
	for i, reach := range m.Smoke.Reaches {
		key := fmt.Sprintf("smoke.reaches[%d].host", i)
		if strings.HasPrefix(reach.Host, "*") {
			c.fault(key, "a call tries one host; write its whole name")
		} else if !m.Network.Allows(SplitHost(reach.Host)) {
			c.fault(key, "network does not allow %s; add it there, or remove this call", reach.Host)
		}
	}
}

// ProbeFile is the name of the file that contains a flake's ProbeRecord.
const ProbeFile = "probe.json"

// ProbeRecord is the result of a flake's last probe.
type ProbeRecord struct {
	Format int `json:"format"`
	// Version is that of the server which was probed.
	Version string `json:"version"`
	// Outcomes counts the tools by what became of their calls.
	Outcomes ProbeOutcomes `json:"outcomes"`
	// Reaches lists the calls of smoke.reaches that got to their hosts, without their arguments.
	Reaches []Reach `json:"reaches,omitempty"`
}

// ProbeOutcomes contains a number of tools for each outcome of the probe.
type ProbeOutcomes struct {
	Answered int `json:"answered"`
	Reached  int `json:"reached"`
	Declined int `json:"declined"`
	Broke    int `json:"broke"`
	Silent   int `json:"silent"`
	Skipped  int `json:"skipped"`
}

// Called returns the number of tools that were called.
func (o ProbeOutcomes) Called() int { return o.Answered + o.Reached + o.Declined + o.Broke + o.Silent }

// ParseProbeRecord reads probe.json.
func ParseProbeRecord(data []byte) (*ProbeRecord, error) {
	var record ProbeRecord
	if err := json.Unmarshal(data, &record); err != nil {
		return nil, err
	}
	if record.Format != 1 {
		return nil, errors.New("it has a format that this flakegen cannot read")
	}
	return &record, nil
}

// Describes reports whether the record is of the manifest's version, tools and smoke.reaches. r may be nil.
func (r *ProbeRecord) Describes(m *Manifest) bool {
	return r != nil && r.Version == m.Version() && r.Outcomes.Called()+r.Outcomes.Skipped == len(m.Tools) &&
		slices.EqualFunc(r.Reaches, m.Smoke.Reaches, func(a, b Reach) bool { return a.Tool == b.Tool && a.Host == b.Host })
}

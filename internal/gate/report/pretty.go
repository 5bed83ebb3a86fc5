package report

import (
	"fmt"
	"io"
	"strings"
	"time"

	"flakegen/internal/base/quote"
	"flakegen/internal/gate/check"
	"flakegen/internal/gate/probe"
)

// Pretty writes each case as Describe does, and then the Total.
func Pretty(w io.Writer, _ string, cases []Case) error {
	var out strings.Builder
	for _, c := range cases {
		out.WriteString(Describe(c))
	}
	_, err := io.WriteString(w, out.String()+Total(cases))
	return err
}

// Total is the line that ends a run of several cases.
func Total(cases []Case) string {
	if len(cases) < 2 {
		return ""
	}
	n := tallied(cases)
	return fmt.Sprintf("\n%d passed, %d failed%s\n", n.passed, n.failed, n.rest())
}

// Describe returns the lines for one case, safe for a terminal.
func Describe(c Case) string {
	failure := c.Failure()
	verdict, notes := "PASS", []string{seconds(c.elapsed())}
	if c.Origin != "" {
		notes = append([]string{c.Origin}, notes...)
	}
	if c.NotChecked() {
		verdict = "NOT CHECKED"
	} else if failure != nil {
		verdict, notes = "FAIL", append([]string{string(failure.Kind)}, notes...)
	}
	var lines []string
	if c.Smoke != nil {
		lines = facts(c.Smoke)
	}
	if failure != nil {
		lines = append(lines, strings.Split(quote.Terminal(failure.Message), "\n")...)
	}
	text := fmt.Sprintf("%s  %s (%s)\n", verdict, quote.Line(c.Name), strings.Join(notes, ", "))
	for _, line := range lines {
		text += "      " + line + "\n"
	}
	return text
}

func facts(r *check.Report) []string {
	var lines []string
	if r.Revision != "" {
		server := strings.TrimSpace(r.Server.Name + " " + r.Server.Version)
		if server != "" {
			server = quote.Short(server, 100) + ", "
		}
		lines = append(lines,
			fmt.Sprintf("%sMCP %s over %s, first answer after %s", server, r.Revision, r.Transport, seconds(r.FirstAnswer)))
	}
	for _, list := range []struct {
		noun  string
		names []string
	}{{"tool", r.ToolNames}, {"resource", r.Resources}, {"prompt", r.Prompts}} {
		if len(list.names) > 0 {
			lines = append(lines, quote.Count(len(list.names), list.noun)+": "+quote.Short(strings.Join(list.names, ", "), 100))
		}
	}
	passed := 0
	for _, call := range r.Calls {
		if call.Failure == nil {
			passed++
		}
	}
	if len(r.Calls) > 0 {
		lines = append(lines, fmt.Sprintf("%d of %s passed", passed, quote.Count(len(r.Calls), "call")))
	}
	lines = append(lines, probeFacts(r.Probe)...)
	for _, warning := range r.Warnings {
		lines = append(lines, "warning: "+warning)
	}
	for i, line := range lines {
		lines[i] = quote.Line(line)
	}
	return lines
}

func probeFacts(r *probe.Report) []string {
	if r == nil {
		return nil
	}
	lines := []string{"probe: " + r.Summary()}
	if hosts := probe.Entries(append(r.Contacts(), r.AtStart...)); len(hosts) > 0 {
		lines = append(lines, "hosts tried: "+quote.Short(strings.Join(hosts, ", "), 400))
	}
	for _, reach := range r.Reaches {
		if reach.Miss == "" {
			lines = append(lines, reach.Tool+" reached "+reach.Host+" under the flake's network rule")
		}
	}
	return lines
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.2f s", d.Seconds()) }

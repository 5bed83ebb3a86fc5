// Package probe makes up arguments for a server's tools, and judges what the tools answer. It knows nothing of
// sessions or containers.
package probe

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"flakegen/schema"
)

// Outcome is what became of one call. The values appear in JSON reports.
type Outcome string

// The outcomes.
const (
	// Answered is a tool that returned a result without the network.
	Answered Outcome = "answered"
	// Reached is a tool that tried to connect to a host.
	Reached Outcome = "reached"
	// Declined is an error that is to be expected of made-up arguments, placeholder keys and empty folders.
	Declined Outcome = "declined"
	// Broke is a fault of the packaging, which a user's real arguments would meet too.
	Broke Outcome = "broke"
	// Silent is a tool that did not answer in time.
	Silent Outcome = "silent"
	// Skipped is a tool that was not called, because the time was up or the server did not start again.
	Skipped Outcome = "skipped"
)

// Call is the probe of one tool.
type Call struct {
	Tool    string  `json:"tool" yaml:"tool"`
	Outcome Outcome `json:"outcome" yaml:"outcome"`
	// Fault is set if the tool broke.
	Fault Fault `json:"fault,omitempty" yaml:"fault,omitempty"`
	// Message is the line that best explains an error.
	Message  string    `json:"message,omitempty" yaml:"message,omitempty"`
	Contacts []Contact `json:"hosts,omitempty" yaml:"hosts,omitempty"`
	// AddressArgument names an argument through which the caller chooses a URL or a host.
	AddressArgument string `json:"address_argument,omitempty" yaml:"address_argument,omitempty"`
	// Output is an error's text, with what the server logged during the call.
	Output string `json:"-" yaml:"output,omitempty"`
}

// Contact is an attempt to reach a host.
type Contact struct {
	// Host is a name or an IPv4 address.
	Host string `json:"host" yaml:"host"`
	// Protocol is TCP or UDP for a connection. Lookup and Query have no port.
	Protocol string `json:"protocol" yaml:"protocol"`
	Port     int    `json:"port,omitempty" yaml:"port,omitempty"`
}

// The protocols of a Contact.
const (
	TCP = "tcp"
	UDP = "udp"
	// Lookup asks DNS for a name's address, and Query asks for any other record.
	Lookup = "lookup"
	Query  = "query"
)

// String returns the contact as an entry of a manifest's list of hosts, which implies the ports 80 and 443.
func (c Contact) String() string {
	if c.Port == 0 || c.Protocol == TCP && (c.Port == 80 || c.Port == 443) {
		return c.Host
	}
	return c.Host + ":" + strconv.Itoa(c.Port)
}

// Connects reports whether the contact is a connection to HOST or HOST:PORT.
func (c Contact) Connects(entry string) bool {
	host, port := schema.SplitHost(entry)
	return c.Protocol == TCP && c.Host == host && (port == 0 || c.Port == port)
}

// MadeUp reports whether the host comes from a made-up argument or from a placeholder of the gate.
func (c Contact) MadeUp() bool {
	return strings.Contains(c.Host, Marker) || strings.Contains(c.Host, "placeholder") || strings.HasSuffix(c.Host, ".invalid")
}

// Entries returns the distinct hosts of contacts, sorted. A lookup is left out if a connection followed it.
func Entries(contacts []Contact) []string {
	var entries []string
	for _, c := range contacts {
		connected := func(other Contact) bool { return other.Host == c.Host && other.Port != 0 }
		if c.Port != 0 || !slices.ContainsFunc(contacts, connected) {
			entries = append(entries, c.String())
		}
	}
	slices.Sort(entries)
	return slices.Compact(entries)
}

// Report is the probe of one server.
type Report struct {
	// AtStart lists what the server tried before the first call.
	AtStart []Contact `json:"hosts_at_start,omitempty" yaml:"hosts_at_start,omitempty"`
	// Calls has one entry for each tool, in the server's order.
	Calls []Call `json:"calls" yaml:"calls"`
	// Reaches has one entry for each of smoke.reaches.
	Reaches []Reach `json:"reaches,omitempty" yaml:"reaches,omitempty"`
}

// Reach is a call that had to try a host.
type Reach struct {
	Tool string `json:"tool" yaml:"tool"`
	Host string `json:"host" yaml:"host"`
	// Miss says what happened instead. It is empty if the call tried the host.
	Miss string `json:"miss,omitempty" yaml:"miss,omitempty"`
}

// Misses describes each call of smoke.reaches that did not get to its host.
func (r *Report) Misses() (lines []string) {
	for _, reach := range r.Reaches {
		if reach.Miss != "" {
			lines = append(lines, fmt.Sprintf("%s did not reach %s: %s", reach.Tool, reach.Host, reach.Miss))
		}
	}
	return lines
}

// Record returns what a flake stores of the probe of one version.
func (r *Report) Record(version string) *schema.ProbeRecord {
	n := r.Counts()
	record := &schema.ProbeRecord{Format: 1, Version: version, Outcomes: schema.ProbeOutcomes{
		Answered: n[Answered], Reached: n[Reached], Declined: n[Declined], Broke: n[Broke], Silent: n[Silent], Skipped: n[Skipped],
	}}
	for _, reach := range r.Reaches {
		if reach.Miss == "" {
			record.Reaches = append(record.Reaches, schema.Reach{Tool: reach.Tool, Host: reach.Host})
		}
	}
	return record
}

// With returns the calls that had one of the outcomes.
func (r *Report) With(outcomes ...Outcome) []Call {
	return slices.DeleteFunc(slices.Clone(r.Calls), func(c Call) bool { return !slices.Contains(outcomes, c.Outcome) })
}

// Contacts returns what the tools tried to reach.
func (r *Report) Contacts() []Contact {
	var all []Contact
	for _, call := range r.Calls {
		all = append(all, call.Contacts...)
	}
	return all
}

// Counts returns the number of calls for every outcome.
func (r *Report) Counts() map[Outcome]int {
	counts := map[Outcome]int{Answered: 0, Reached: 0, Declined: 0, Broke: 0, Silent: 0, Skipped: 0}
	for _, call := range r.Calls {
		counts[call.Outcome]++
	}
	return counts
}

// Summary counts the outcomes in one line.
func (r *Report) Summary() string {
	counts := r.Counts()
	text := fmt.Sprintf("%d answered, %d reached for a host, %d broke", counts[Answered], counts[Reached], counts[Broke])
	for _, other := range []struct {
		outcome Outcome
		words   string
	}{{Declined, "declined the made-up call"}, {Silent, "did not answer in time"}, {Skipped, "not called"}} {
		if n := counts[other.outcome]; n > 0 {
			text += fmt.Sprintf(", %d %s", n, other.words)
		}
	}
	return text
}

// Faults describes what broke, with one line for all the tools that broke in the same way.
func Faults(calls []Call) []string {
	var causes []string
	tools := map[string][]string{}
	for _, call := range calls {
		if call.Outcome != Broke {
			continue
		}
		cause := fmt.Sprintf("(%s): %s", call.Fault, call.Message)
		if tools[cause] == nil {
			causes = append(causes, cause)
		}
		tools[cause] = append(tools[cause], call.Tool)
	}
	for i, cause := range causes {
		causes[i] = Some(tools[cause]) + " broke " + cause
	}
	return causes
}

// Some lists the first few names, and counts the others.
func Some(names []string) string {
	const few = 3
	if len(names) > few+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:few], ", "), len(names)-few)
	}
	return strings.Join(names, ", ")
}

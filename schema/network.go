package schema

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/invopop/jsonschema"
	"gopkg.in/yaml.v3"
)

// Network is what a server may reach. The zero value is open.
type Network struct {
	// None cuts the server off.
	None bool
	// Hosts, if any, are the only ones that it may reach. A leading "*." covers subdomains, and a
	// final ":PORT" allows only that port.
	Hosts []string
}

// IsZero reports whether the network is open.
func (n Network) IsZero() bool { return !n.None && len(n.Hosts) == 0 }

// Allows reports whether the server may connect to a host. The port 0 stands for any.
func (n Network) Allows(host string, port int) bool {
	return n.IsZero() || slices.ContainsFunc(n.Hosts, func(entry string) bool {
		listed, only := SplitHost(entry)
		suffix, wild := strings.CutPrefix(listed, "*")
		return (listed == host || wild && strings.HasSuffix(host, suffix)) && (only == 0 || port == 0 || only == port)
	})
}

// UnmarshalYAML reads a word or a list. An empty list allows nothing.
func (n *Network) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.SequenceNode {
		*n = Network{None: len(node.Content) == 0}
		if n.None {
			return nil
		}
		return node.Decode(&n.Hosts)
	}
	*n = Network{None: node.Value == "none"}
	return nil
}

// MarshalYAML returns the form that manifests use.
func (n Network) MarshalYAML() (any, error) { return n.written(), nil }

// MarshalJSON returns the form that manifests use.
func (n Network) MarshalJSON() ([]byte, error) { return json.Marshal(n.written()) }

func (n Network) written() any {
	switch {
	case len(n.Hosts) > 0:
		return n.Hosts
	case n.None:
		return "none"
	}
	return "open"
}

// JSONSchema describes both forms.
func (Network) JSONSchema() *jsonschema.Schema {
	return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{
		{Type: "string", Enum: []any{"open", "none"}},
		{Type: "array", Items: &jsonschema.Schema{Type: "string", Pattern: forms["host"].pattern.String()}},
	}}
}

// portPattern matches the numbers from 1 to 65535.
const portPattern = `([1-9][0-9]{0,3}|[1-5][0-9]{4}|6[0-4][0-9]{3}|65[0-4][0-9]{2}|655[0-2][0-9]|6553[0-5])`

// ValidHost reports whether entry can stand in a list of hosts.
func ValidHost(entry string) bool {
	return len(entry) < 260 && forms["host"].pattern.MatchString(entry)
}

// SplitHost returns the parts of a valid entry of a list of hosts. The port is 0 if all are allowed.
func SplitHost(entry string) (host string, port int) {
	host, digits, _ := strings.Cut(entry, ":")
	port, _ = strconv.Atoi(digits)
	return host, port
}

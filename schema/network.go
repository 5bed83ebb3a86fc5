package schema

import (
	"encoding/json"

	"github.com/invopop/jsonschema"
	"gopkg.in/yaml.v3"
)

// Network is what a server may reach. The zero value is open.
type Network struct {
	// None cuts the server off.
	None bool
	// Hosts, if any, are the only ones that it may reach. A leading "*." covers subdomains.
	Hosts []string
}

// IsZero reports whether the network is open.
func (n Network) IsZero() bool { return !n.None && len(n.Hosts) == 0 }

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

// MarshalYAML gives the form that manifests use.
func (n Network) MarshalYAML() (any, error) { return n.written(), nil }

// MarshalJSON gives the form that manifests use.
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

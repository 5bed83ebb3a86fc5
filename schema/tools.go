package schema

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"flakegen/internal/base/jsonout"
	regexp "flakegen/internal/base/lazyregexp"
	"flakegen/internal/base/quote"
)

// ToolList is tools.json: the tools as the running server listed them.
type ToolList struct {
	Format int    `json:"format"`
	Tools  []Tool `json:"tools"`
}

// Tool is one MCP tool. Raw is the server's whole definition and is what gets written;
// the other fields are read from it.
type Tool struct {
	Name        string
	Title       string
	Description string
	InputSchema json.RawMessage
	Raw         json.RawMessage `json:"-"`
}

// UnmarshalJSON keeps the definition whole, with fields that later protocol revisions add.
func (t *Tool) UnmarshalJSON(data []byte) error {
	type fields Tool
	if err := json.Unmarshal(data, (*fields)(t)); err != nil {
		return err
	}
	t.Raw = bytes.Clone(data)
	return nil
}

// MarshalJSON returns the server's definition.
func (t Tool) MarshalJSON() ([]byte, error) { return t.Raw, nil }

// ParseTools reads tools.json.
func ParseTools(data []byte) ([]Tool, error) {
	text, err := decodeText(data)
	if err != nil {
		return nil, err
	}
	var list ToolList
	if err := json.Unmarshal(text, &list); err != nil {
		return nil, err
	}
	if list.Format > 1 {
		return nil, fmt.Errorf("format %d needs a newer flakegen", list.Format)
	}
	return append([]Tool{}, list.Tools...), nil
}

// MarshalTools returns the contents of tools.json.
func MarshalTools(tools []Tool) ([]byte, error) {
	return jsonout.Document(ToolList{Format: 1, Tools: append([]Tool{}, tools...)})
}

// ToolNames lists the names in order.
func ToolNames(tools []Tool) []string {
	var names []string
	for _, tool := range tools {
		names = append(names, tool.Name)
	}
	return names
}

// toolText matches a title or a description in a tool's definition.
var toolText = regexp.MustCompile(`("(?:title|description)"\s*:\s*)("(?:[^"\\]|\\.)*")`)

// Reworded returns the tools as they are recorded, and the keys of Reword that no tool contains.
func (s Smoke) Reworded(tools []Tool) (_ []Tool, unused []string) {
	tools = append([]Tool{}, tools...)
	for _, old := range slices.Sorted(maps.Keys(s.Reword)) {
		used := false
		for i, tool := range tools {
			raw := toolText.ReplaceAllStringFunc(string(tool.Raw), func(field string) string {
				parts, text := toolText.FindStringSubmatch(field), ""
				if json.Unmarshal([]byte(parts[2]), &text) != nil || old == "" || !strings.Contains(text, old) {
					return field
				}
				used = true
				return parts[1] + quote.JSON(strings.ReplaceAll(text, old, s.Reword[old]))
			})
			tools[i] = Tool{}
			_ = json.Unmarshal([]byte(raw), &tools[i]) // only strings have changed
		}
		if !used {
			unused = append(unused, old)
		}
	}
	return tools, unused
}

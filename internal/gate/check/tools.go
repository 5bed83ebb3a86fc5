package check

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/rogpeppe/go-internal/diff"

	"flakegen/internal/base/jsonout"
	"flakegen/internal/base/quote"
	"flakegen/schema"
)

// readTools refuses the definitions that make clients drop a tool or the whole server.
func (c *check) readTools(items []json.RawMessage) ([]schema.Tool, error) {
	var tools []schema.Tool
	var faults []string
	seen := map[string]bool{}
	for i, item := range items {
		var tool schema.Tool
		// A map, unlike a struct, distinguishes inputSchema from inputschema, as clients do.
		var fields map[string]json.RawMessage
		switch {
		case json.Unmarshal(item, &fields) != nil || json.Unmarshal(item, &tool) != nil:
			faults = append(faults, fmt.Sprintf("tool %d is malformed: %s", i+1, c.mask.Excerpt(string(item))))
		case fields["name"] == nil || strings.TrimSpace(tool.Name) == "":
			faults = append(faults, fmt.Sprintf("tool %d has no name: %s", i+1, c.mask.Excerpt(string(item))))
		case hasControl(tool.Name):
			faults = append(faults, fmt.Sprintf("the tool name %q contains a control character", c.mask.Excerpt(tool.Name)))
		case seen[tool.Name]:
			faults = append(faults, fmt.Sprintf("the tool name %q is used twice", c.mask.Excerpt(tool.Name)))
		case fields["inputSchema"] == nil:
			faults = append(faults,
				fmt.Sprintf(`tool %q has no inputSchema; it needs at least {"type":"object"}`, c.mask.Excerpt(tool.Name)))
		case !isObjectSchema(fields["inputSchema"]):
			faults = append(faults,
				fmt.Sprintf(`the inputSchema of tool %q is not an object schema `+
					`("type":"object", with properties as an object and required as a list): %s`,
					c.mask.Excerpt(tool.Name), c.mask.Excerpt(string(fields["inputSchema"]))))
		}
		seen[tool.Name] = true
		tools = append(tools, tool)
	}
	if len(faults) > 0 {
		return nil, Fail(BadTools, "%s", strings.Join(atMost(faults, 10), "\n"))
	}
	return tools, nil
}

func hasControl(name string) bool { return strings.ContainsFunc(name, unicode.IsControl) }

func isObjectSchema(raw json.RawMessage) bool {
	var shape struct {
		Type       string
		Properties map[string]json.RawMessage
		Required   []string
	}
	return json.Unmarshal(raw, &shape) == nil && shape.Type == "object"
}

func atMost(lines []string, limit int) []string {
	if len(lines) <= limit {
		return lines
	}
	return append(lines[:limit:limit], fmt.Sprintf("… and %d more", len(lines)-limit))
}

// compare checks the tools against the plan. The order of the tools and of their keys does not matter.
func (c *check) compare() error {
	listed := schema.ToolNames(c.report.Tools)
	tools, unused := schema.Smoke{Reword: c.Reword}.Reworded(c.report.Tools)
	if len(unused) > 0 {
		return Fail(ToolsDiffer, "no tool's title or description contains %q; remove that from smoke.reword", unused[0])
	}
	var faults []string
	if len(c.Names) > 0 {
		faults = nameFaults("the manifest", c.Names, listed)
	}
	if c.Tools != nil {
		if faults == nil {
			faults = nameFaults("tools.json", schema.ToolNames(c.Tools), listed)
		}
		if changes := diff.Diff("tools.json", canonical(c.Tools), "the server", canonical(tools)); changes != nil {
			if faults == nil {
				faults = []string{"the tools differ from tools.json"}
			}
			// The first line only repeats the two names.
			lines := strings.Split(strings.TrimSpace(c.mask.Hide(string(changes))), "\n")[1:]
			for _, line := range atMost(lines, 80) {
				faults = append(faults, quote.Short(line, 1000))
			}
		}
	}
	if faults != nil {
		return Fail(ToolsDiffer, "%s", strings.Join(faults, "\n"))
	}
	return nil
}

func nameFaults(source string, wanted, listed []string) []string {
	var faults []string
	if missing := without(wanted, listed); len(missing) > 0 {
		faults = append(faults, "missing tools: "+strings.Join(atMost(missing, 50), ", "))
	}
	if extra := without(listed, wanted); len(extra) > 0 {
		faults = append(faults, "extra tools: "+strings.Join(atMost(extra, 50), ", "))
	}
	if faults == nil {
		return nil
	}
	return append([]string{"the tools differ from " + source}, faults...)
}

func without(names, others []string) []string {
	others = slices.Sorted(slices.Values(others))
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		_, found := slices.BinarySearch(others, name)
		return found
	})
}

// canonical starts each line with its tool's name, so that a diff says which tool changed.
func canonical(tools []schema.Tool) []byte {
	var out bytes.Buffer
	for _, tool := range slices.SortedFunc(slices.Values(tools), func(a, b schema.Tool) int {
		return strings.Compare(a.Name, b.Name)
	}) {
		text, _ := jsonout.Document(steady("", decode(tool.Raw))) // decoded JSON always encodes
		for line := range strings.Lines(string(text)) {
			fmt.Fprintf(&out, "%s: %s\n", tool.Name, strings.TrimSuffix(line, "\n"))
		}
	}
	return out.Bytes()
}

// decode reads valid JSON and keeps every digit of its numbers.
func decode(raw []byte) any {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	var value any
	_ = decoder.Decode(&value)
	return value
}

// encode returns JSON on one line, with sorted keys.
func encode(value any) string {
	data, err := jsonout.Line(value)
	if err != nil {
		return fmt.Sprint(value)
	}
	return string(data)
}

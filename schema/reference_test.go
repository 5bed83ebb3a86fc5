package schema_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	orderedmap "github.com/wk8/go-ordered-map/v2"

	"flakegen/internal/base/quote"
	"flakegen/schema"
)

var updateReference = flag.Bool("reference", false, "write the table of keys in docs/manifest.md")

type shape struct {
	Description string
	Required    []string
	Enum        []any
	Items       *shape
	Properties  *orderedmap.OrderedMap[string, *shape]
	Values      json.RawMessage `json:"additionalProperties"`
}

func (s *shape) rows(out *strings.Builder, prefix string) {
	var values shape
	switch {
	case s.Items != nil:
		s.Items.rows(out, strings.TrimSuffix(prefix, ".")+"[].")
	case json.Unmarshal(s.Values, &values) == nil:
		values.rows(out, prefix+"NAME.")
	}
	for pair := s.Properties.Oldest(); pair != nil; pair = pair.Next() {
		text := quote.Markdown(pair.Value.Description)
		if choices := slices.DeleteFunc(pair.Value.Enum, func(choice any) bool { return choice == nil }); len(choices) > 0 {
			text += " One of: " + strings.ReplaceAll(strings.Trim(fmt.Sprint(choices), "[]"), " ", ", ") + "."
		}
		if slices.Contains(s.Required, pair.Key) {
			text = "**Required.** " + text
		}
		fmt.Fprintf(out, "| `%s%s` | %s |\n", prefix, pair.Key, text)
		pair.Value.rows(out, prefix+pair.Key+".")
	}
}

func TestManifestReference(t *testing.T) {
	const path, marker = "../docs/manifest.md", "<!-- The rest is generated from the schema. Run: make generate -->\n"
	data, err := schema.JSONSchema()
	var root shape
	if err != nil || json.Unmarshal(data, &root) != nil {
		t.Fatal("the schema cannot be read", err)
	}
	head, _, _ := strings.Cut(read(t, path), marker)
	var page strings.Builder
	page.WriteString(head + marker + "\n| Key | Meaning |\n|---|---|\n")
	root.rows(&page, "")
	if *updateReference {
		if err := os.WriteFile(path, []byte(page.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if read(t, path) != page.String() {
		t.Error("docs/manifest.md is stale; run: make generate")
	}
	for _, row := range regexp.MustCompile(`(?m)^.*(\||\*\*) +\|$`).FindAllString(page.String(), -1) {
		t.Errorf("this key needs a comment in manifest.go: %s", row)
	}
}

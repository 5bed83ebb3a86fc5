package schema_test

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"flakegen/internal/base/quote"
	"flakegen/schema"
)

func TestRewordingChangesOnlyTitlesAndDescriptions(t *testing.T) {
	random, pieces := rand.New(rand.NewPCG(1, 2)), []string{"sqlite", `"`, `\`, `"title":"sqlite"`, "\n", "é", "<", " "}
	text := func() (text string) {
		for range random.IntN(6) {
			text += pieces[random.IntN(len(pieces))]
		}
		return text
	}
	define := func(description, title string) string {
		return `{"name":"sqlite","description":` + quote.JSON(description) + `,"inputSchema":{"properties":{"title":` +
			`{"const":` + quote.JSON(`"title":"sqlite"`) + `,"title":` + quote.JSON(title) + `}}}}`
	}
	for range 500 {
		description, title, other := text()+"sqlite", text(), text()
		var tool schema.Tool
		if err := json.Unmarshal([]byte(define(description, title)), &tool); err != nil {
			t.Fatal(err)
		}
		listed := []schema.Tool{tool}
		got, unused := schema.Smoke{Reword: map[string]string{"sqlite": other, "absent": ""}}.Reworded(listed)
		want := strings.ReplaceAll(description, "sqlite", other)
		if string(got[0].Raw) != define(want, strings.ReplaceAll(title, "sqlite", other)) || got[0].Description != want ||
			string(listed[0].Raw) != define(description, title) || !strings.Contains(string(listed[0].InputSchema), quote.JSON(title)) ||
			!slices.Equal(unused, []string{"absent"}) {
			t.Fatalf("%s became %s; unused: %q", tool.Raw, got[0].Raw, unused)
		}
	}
}

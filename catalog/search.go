package catalog

import (
	"slices"
	"strings"

	"flakegen/internal/base/quote"
	"flakegen/internal/base/ranking"
	"flakegen/schema"
)

// Match is a flake that a search found.
type Match struct {
	Flake *Flake
	// Tools are those of its tools that contain one of the words, best first.
	Tools []string
}

// Search finds the flakes that match a query in everyday English, best first. A word counts most in the name, then in
// the keywords and the description, and then in the one tool that matches best.
func Search(flakes []*Flake, query string) []Match {
	var matches []Match
	items := searchItems(flakes)
	for _, hit := range ranking.Search(items, query) {
		match := Match{Flake: flakes[hit.Item]}
		for _, part := range hit.Parts {
			match.Tools = append(match.Tools, items[hit.Item].Parts[part].Name)
		}
		matches = append(matches, match)
	}
	return matches
}

func searchItems(flakes []*Flake) (items []ranking.Item) {
	for _, f := range flakes {
		m := f.Manifest
		item := ranking.Item{
			Name: m.Name, Keywords: strings.Join(m.Keywords, " "), About: m.Description + " " + m.Category + " " + m.Upstream.Package,
			Minor: m.Upstream.Archived,
		}
		tools := f.KnownTools()
		item.Parts = make([]ranking.Part, len(tools))
		for i, tool := range tools {
			item.Parts[i] = ranking.Part{Name: tool.Name, About: tool.Description}
			if tool.Title != "" { // joining them copies the description
				item.Parts[i].About = tool.Title + " " + tool.Description
			}
		}
		items = append(items, item)
	}
	return items
}

// KnownTools returns tools.json, or where there is none the bare names from the manifest.
func (f *Flake) KnownTools() []schema.Tool {
	if f.Tools != nil {
		return f.Tools
	}
	var tools []schema.Tool
	for _, name := range f.Manifest.Tools {
		tools = append(tools, schema.Tool{Name: name, Raw: []byte(`{"name":` + quote.JSON(name) + `}`)})
	}
	return tools
}

// NeedsKey reports whether the server is of little or no use without a secret or a login.
func (f *Flake) NeedsKey() bool {
	return f.Manifest.Connection().OAuth != nil || !f.Manifest.Credentials.IsZero() ||
		slices.ContainsFunc(f.Manifest.Env, func(v schema.Variable) bool { return v.Secret && v.Needed() })
}

package schema

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agext/levenshtein"
	"github.com/invopop/jsonschema"
	"gopkg.in/yaml.v3"
)

// maxFaults limits what is reported of one file.
const maxFaults = 100

// checker walks a YAML document beside its schema and collects errors.
type checker struct {
	file       string
	faults     Faults
	at         map[string]*yaml.Node // by path, such as env[0].name
	empty      map[string]*yaml.Node // the keys that have no value, by path
	failed     map[string]bool       // paths that have an error already
	unreadable bool                  // a duplicate key stops the decoder
	readable   bool
}

func (c *checker) err() error {
	if len(c.faults) == 0 {
		return nil
	}
	slices.SortStableFunc(c.faults, func(a, b Fault) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
	return c.faults
}

func (c *checker) report(node *yaml.Node, path, format string, args ...any) {
	c.failed[path] = true
	if len(c.faults) == maxFaults {
		format, args = "there are more than %d errors; the rest are not shown", []any{maxFaults}
	}
	if len(c.faults) <= maxFaults {
		c.faults = append(c.faults, Fault{c.file, node.Line, node.Column, fmt.Sprintf(format, args...)})
	}
}

func isNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.ShortTag() == "!!null" }

func unalias(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func (c *checker) check(node *yaml.Node, shape *jsonschema.Schema, path string) {
	node = unalias(node)
	c.at[path] = node
	if shape.AnyOf != nil {
		word, list := shape.AnyOf[0], shape.AnyOf[1]
		if shape = word; node.Kind == yaml.SequenceNode {
			shape = list
		}
	}
	switch shape.Type {
	case "object":
		if node.Kind != yaml.MappingNode {
			c.report(node, path, "%s must be a mapping; write key: value lines", cmp.Or(path, "the file"))
			return
		}
		c.checkMapping(node, shape, path)
	case "array":
		if node.Kind != yaml.SequenceNode {
			c.report(node, path, "%s must be a list; write [a, b]", path)
			return
		}
		for i, item := range node.Content {
			c.check(item, shape.Items, fmt.Sprintf("%s[%d]", path, i))
		}
	case "boolean":
		var value bool
		if isNull(node) || node.Decode(&value) != nil {
			c.report(node, path, "%s is %q; write true or false", path, node.Value)
		}
	case "integer":
		c.checkInteger(node, shape, path)
	case "string":
		c.checkText(node, shape, path)
	}
}

func (c *checker) checkInteger(node *yaml.Node, shape *jsonschema.Schema, path string) {
	var value int64
	if node.ShortTag() != "!!int" || node.Decode(&value) != nil {
		c.report(node, path, "%s is %q; write a whole number without quotes", path, node.Value)
		return
	}
	if least, err := shape.Minimum.Int64(); err == nil && value < least {
		c.report(node, path, "%s is %d; write at least %d", path, value, least)
	}
	if most, err := shape.Maximum.Int64(); err == nil && value > most {
		if path == "format" {
			c.report(node, path, "format %d needs a newer flakegen; this one reads up to %d", value, most)
			return
		}
		c.report(node, path, "%s is %d; write at most %d", path, value, most)
	}
}

func (c *checker) checkText(node *yaml.Node, shape *jsonschema.Schema, path string) {
	if node.Kind != yaml.ScalarNode || isNull(node) {
		c.report(node, path, "%s must be text; quote it if it contains braces or a colon", path)
		return
	}
	if node.ShortTag() == "!!binary" || strings.ContainsRune(node.Value, 0) {
		c.report(node, path, "%s contains binary data; write plain text", path)
		return
	}
	if shape.Enum != nil && !slices.Contains(shape.Enum, any(node.Value)) {
		var choices []string
		for _, choice := range shape.Enum {
			choices = append(choices, fmt.Sprint(choice))
		}
		c.report(node, path, "%s %q is unknown; write one of %s", path, node.Value, strings.Join(choices, ", "))
	}
	if f := formOf(shape.Pattern); shape.Pattern != "" && !f.pattern.MatchString(node.Value) {
		remedy := ""
		if path == "upstream.commit" {
			remedy = "; look it up with: git ls-remote <repo> <branch or tag>"
		}
		c.report(node, path, "%s %q is not %s%s", path, node.Value, f.want, remedy)
	}
}

func (c *checker) checkMapping(node *yaml.Node, shape *jsonschema.Schema, path string) {
	prefix := strings.TrimPrefix(path+".", ".")
	given := map[string]bool{}
	for _, pair := range c.pairs(node, prefix) {
		key, value := pair[0], pair[1]
		at := prefix + key.Value
		if shape.Properties == nil {
			if shape.PropertyNames != nil {
				c.checkText(key, shape.PropertyNames, at)
			}
			if shape.AdditionalProperties != nil {
				c.check(value, shape.AdditionalProperties, at)
			}
			continue
		}
		property, known := shape.Properties.Get(key.Value)
		switch {
		case len(c.faults) > maxFaults:
			return
		case !known:
			nearest := nearestKey(key.Value, shape)
			c.report(key, prefix+nearest, "unknown key %q; did you mean %q?", at, nearest)
		case !isNull(unalias(value)):
			given[key.Value] = true
			c.check(value, property, at)
		default:
			c.empty[at] = key
		}
	}
	for _, key := range shape.Required {
		if !given[key] && !c.failed[prefix+key] {
			c.report(node, prefix+key, "%s%s is missing; add it", prefix, key)
		}
	}
}

// pairs lists a mapping's keys and values, with those that << merges in.
func (c *checker) pairs(node *yaml.Node, prefix string) [][2]*yaml.Node {
	var own, merged [][2]*yaml.Node
	lines := map[string]int{}
	for pair := range slices.Chunk(node.Content, 2) {
		key, value := pair[0], unalias(pair[1])
		if line, twice := lines[key.Value]; twice {
			c.unreadable = true
			c.report(key, prefix+key.Value, "%q is also given at line %d; keep one", prefix+key.Value, line)
			continue
		}
		lines[key.Value] = key.Line
		if key.Tag != "!!merge" {
			own = append(own, [2]*yaml.Node{key, value})
			continue
		}
		sources := []*yaml.Node{value}
		if value.Kind == yaml.SequenceNode {
			sources = value.Content
		}
		for _, source := range sources {
			if source = unalias(source); source.Kind == yaml.MappingNode {
				merged = append(merged, c.pairs(source, prefix)...)
			}
		}
	}
	for _, pair := range merged {
		if _, given := lines[pair[0].Value]; !given {
			lines[pair[0].Value] = pair[0].Line
			own = append(own, pair)
		}
	}
	return own
}

func nearestKey(key string, shape *jsonschema.Schema) string {
	var keys []string
	for pair := shape.Properties.Oldest(); pair != nil; pair = pair.Next() {
		keys = append(keys, pair.Key)
	}
	return Nearest(key, keys)
}

// Nearest picks the choice that word most likely misspells. There must be a choice.
func Nearest(word string, choices []string) string {
	word = strings.ToLower(word[:min(len(word), 100)])
	score := func(choice string) float64 {
		similarity := levenshtein.Similarity(word, choice, nil)
		// A few letters are inside many a longer word by chance.
		isPart := func(part, whole string) bool {
			return strings.HasPrefix(whole, part) || strings.HasSuffix(whole, part) || len(part) > 3 && strings.Contains(whole, part)
		}
		if isPart(word, choice) || isPart(choice, word) {
			similarity += 0.5
		}
		return similarity
	}
	return slices.MaxFunc(choices, func(a, b string) int { return cmp.Compare(score(a), score(b)) })
}

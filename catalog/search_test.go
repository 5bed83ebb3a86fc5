package catalog

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestSearchRanks(t *testing.T) {
	flakes := variedListing(t, "own", "web", "notes").Flakes
	for query, want := range map[string]string{
		"SEARCH": "notes[search] web[search]", "keyword": "notes[search]", "searching databases": "web[search] notes[search]",
		"own": "own[]", "zebra": "", "?!": "",
	} {
		var got []string
		for _, match := range Search(flakes, query) {
			got = append(got, fmt.Sprint(match.Flake.Manifest.Name, match.Tools))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %v", query, got)
		}
	}
}

func TestEverydayQueriesFindTheRightFlake(t *testing.T) {
	lookup := openLookup(t, t.TempDir())
	text, err := os.ReadFile("testdata/queries.tsv")
	if err != nil {
		t.Fatal(err)
	}
	each, most, _ := strings.Cut(string(text), "\n\n")
	for table, share := range map[string]float64{each: 1, most: 0.9} {
		var asked, passed float64
		for line := range strings.Lines(table) {
			query, wanted, isQuery := strings.Cut(line, "\t")
			if !isQuery {
				continue
			}
			matches, err := lookup.Find(query)
			var first []string
			for _, match := range matches[:min(3, len(matches))] {
				first = append(first, match.Flake.Manifest.Name)
			}
			if asked++; slices.ContainsFunc(strings.Fields(wanted), func(name string) bool { return slices.Contains(first, name) }) {
				passed++
			} else {
				t.Logf("%q finds %v, not %v (%v)", query, first, strings.Fields(wanted), err)
			}
		}
		if t.Logf("%v of %v queries pass", passed, asked); asked == 0 || passed < share*asked {
			t.Fail()
		}
	}
}

func BenchmarkSearch(b *testing.B) {
	lookup := openLookup(b, b.TempDir())
	for b.Loop() {
		if matches, err := lookup.Find("open a pull request"); len(matches) == 0 {
			b.Fatal(err)
		}
	}
}

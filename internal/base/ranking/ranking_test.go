package ranking

import (
	"fmt"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/kljensen/snowball/english"
)

var items = []Item{
	{Name: "old-notes", About: "Keep notes", Minor: true},
	{Name: "new-notes", About: "Keep notes"},
	{Name: "storage", Keywords: "s3", About: "Manage files in the cloud", Parts: []Part{
		{"deleteFile", "Remove a file from a bucket"}, {"listBuckets", "Show them all"}, {"copy", "Copy a file"},
	}},
	{Name: "tables", About: "Run queries on PostgreSQL", Parts: []Part{{"sql", "查询数据库"}}},
	{Name: "own", About: "Café menus"},
}

func TestSearch(t *testing.T) {
	for query, want := range map[string]string{
		"":                       "old-notes[] new-notes[] storage[] tables[] own[]",
		"note":                   "new-notes[] old-notes[]",
		"OLD-NOTES":              "old-notes[] new-notes[]",
		"querying my database":   "tables[]",
		"postgres":               "tables[]",
		"s3":                     "storage[]",
		"list the buckets":       "storage[1 0]",
		"listBuckets":            "storage[1]",
		"delete a file":          "storage[0 2]",
		"own":                    "own[]",
		"CAFÉ":                   "own[]",
		"数据库":                    "tables[0]",
		"me":                     "own[]",
		"zebra":                  "",
		"*(":                     "",
		"\xff" + "notes\xff\x00": "new-notes[] old-notes[]",
	} {
		var got []string
		for _, hit := range Search(items, query) {
			got = append(got, fmt.Sprint(items[hit.Item].Name, hit.Parts))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %v, want %s", query, got, want)
		}
	}
}

func TestNoWordIsRuledOutThatCouldMatch(t *testing.T) {
	for query, words := range map[string]string{"die": "Dying DIES", "s3": "S3", "k": "K8s keep", "école": "ÉCOLES", "3d": "3D"} {
		for word := range strings.FieldsSeq(words) {
			if !mayMatch([]string{query})(word) {
				t.Errorf("%s is ruled out for %s", word, query)
			}
		}
	}
}

func TestTheBrowsersStopWordsAreTheLibrarys(t *testing.T) {
	for word := range strings.FieldsSeq(stopWords) {
		if !english.IsStopWord(word) {
			t.Errorf("%q is no stop word", word)
		}
	}
}

func TestInflections(t *testing.T) {
	for root, want := range map[string][]string{
		"queri": {"query", "queries", "querying"}, "run": {"run", "runs", "running"}, "creat": {"create", "created"}, "k8s": {"k8s"},
	} {
		got := inflections(root)
		if slices.ContainsFunc(want, func(form string) bool { return !slices.Contains(got, form) }) {
			t.Errorf("%s: got %v, want %v among them", root, got, want)
		}
	}
}

func FuzzAnItemIsFoundFirstByItsName(f *testing.F) {
	for _, seed := range []string{"notes", "the", "listBuckets", "数据", "İ", "a\xffb", "e\u0301", "y", "'s"} {
		f.Add(seed, "Keep notes")
	}
	f.Fuzz(func(t *testing.T, name, about string) {
		all := append([]Item{{Name: strings.TrimSpace(name), About: about}}, items...)
		Script(all)
		hits := Search(all, name)
		if len(queryWords(name)) > 0 && (len(hits) == 0 || !strings.EqualFold(all[hits[0].Item].Name, all[0].Name)) {
			t.Errorf("%q finds %v", name, hits)
		}
	})
}

func TestTheIndexIsTheSameOnAnyNumberOfCores(t *testing.T) {
	all := func(string) bool { return true }
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := newIndex(items, all)
	for _, cores := range []int{2, 3, 8} {
		runtime.GOMAXPROCS(cores)
		if got := newIndex(items, all); !reflect.DeepEqual(got.postings, want.postings) || !maps.Equal(got.stems, want.stems) {
			t.Errorf("on %d cores, the postings are %v, not %v", cores, got.postings, want.postings)
		}
	}
}

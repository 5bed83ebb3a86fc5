package schema_test

import (
	"strings"
	"testing"

	"flakegen/schema"
)

func TestAHostThatCannotBeReachedIsRefused(t *testing.T) {
	reaches := func(host string) string { return "smoke: {reaches: [{tool: a, host: '" + host + "'}]}\n" }
	const list = "network: ['*.notes.test', 'db.test:5432']\n"
	for text, want := range map[string]string{
		reaches("a.test"):                                             "",
		list + reaches("a.b.notes.test:8443"):                         "",
		list + reaches("db.test"):                                     "",
		list + reaches("notes.test"):                                  "network does not allow notes.test",
		list + reaches("db.test:5433"):                                "network does not allow db.test:5433",
		list + reaches("*.notes.test"):                                "write its whole name",
		"network: none\n" + reaches("a.test"):                         "network does not allow a.test",
		reaches("https://a.test"):                                     "host name",
		"smoke: {reaches: [{host: a.test}]}\n":                        "tool is missing",
		"smoke: {online: true, reaches: [{tool: a, host: a.test}]}\n": "is never probed",
	} {
		_, err := schema.Parse("f", "", []byte(minimal+text))
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%sgave: %v\nwant: %s", text, err, want)
		}
	}
}

func FuzzParseProbeRecord(f *testing.F) {
	f.Add(`{"format": 1, "version": "1", "outcomes": {"answered": 1}, "reaches": [{"tool": "a", "host": "b"}]}`)
	f.Add(`{"format": 2}`)
	f.Add(`null`)
	f.Fuzz(func(t *testing.T, text string) {
		if record, err := schema.ParseProbeRecord([]byte(text)); err == nil && record.Format != 1 {
			t.Errorf("%q was read as %+v", text, record)
		}
	})
}

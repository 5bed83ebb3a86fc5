// Package envfile reads and writes the .env files of Compose.
package envfile

import (
	"bytes"
	"cmp"
	"maps"
	"os"
	"regexp"
	"slices"

	"github.com/compose-spec/compose-go/v2/dotenv"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"flakegen/internal/environ"
	"flakegen/internal/fault"
	"flakegen/internal/quote"
)

var lineNumber = regexp.MustCompile(`^line \d+`)

// Read reads a file as Compose does, with env for the variables that its values name. An error
// never quotes the file, which holds secrets, and wraps fs.ErrNotExist if there is none.
func Read(path string, env environ.Env) (environ.Env, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fault.Input("%w", err)
	}
	defer file.Close()
	values, err := dotenv.ParseWithLookup(transform.NewReader(file, unicode.BOMOverride(encoding.Nop.NewDecoder())), func(name string) (string, bool) {
		value, set := env[name]
		return value, set
	})
	if err != nil {
		return nil, fault.Input("%s: %s cannot be read; write NAME='value', one to a line", path, cmp.Or(lineNumber.FindString(err.Error()), "a value"))
	}
	return values, nil
}

// Format gives a file from which Compose reads exactly these values.
func Format(values environ.Env) []byte {
	var out bytes.Buffer
	for _, name := range slices.Sorted(maps.Keys(values)) {
		out.WriteString(name + "=" + quote.Dotenv(values[name]) + "\n")
	}
	return out.Bytes()
}

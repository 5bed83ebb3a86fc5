package e2e

import (
	"os"
	"strings"
	"testing"
)

// runInto runs the binary with the given stdout, and returns its exit code and stderr.
func runInto(t *testing.T, stdout *os.File, line string) (int, string) {
	var stderr strings.Builder
	code := asBinary(t.TempDir(), withoutEngine(t), strings.Fields(line), stdout, &stderr)
	return code, stderr.String()
}

func TestOutputThatNobodyReadsIsNoErrorMessage(t *testing.T) {
	t.Parallel()
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer writer.Close()
	_ = reader.Close()
	for _, line := range []string{"list", "list --json", "search file", "schema"} {
		if code, stderr := runInto(t, writer, line); code == 0 || stderr != "" {
			t.Errorf("%s: exit code %d with %q", line, code, stderr)
		}
	}
}

func TestOutputThatCannotBeStoredIsReported(t *testing.T) {
	t.Parallel()
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer full.Close()
	if code, stderr := runInto(t, full, "list"); code == 0 || !strings.Contains(stderr, "no space left") {
		t.Errorf("exit code %d with %q", code, stderr)
	}
}

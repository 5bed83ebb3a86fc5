package secret

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

func TestNamed(t *testing.T) {
	for want, names := range map[bool]string{
		true: "DATABASE_URL NOTES_KEY APP_MONGODB_URI --api-key accessToken GITHUB_TOKEN_WORK AWS_SECRET_ACCESS_KEY SENTRY_DSN DB_PASS",
		false: "MAX_TOKENS TOKEN_FILE SORT_KEY AWS_ACCESS_KEY_ID KEYBOARD TOKENIZERS_PARALLELISM API_URL OAUTH_TOKEN_URL " +
			"MCP_TOKEN_CACHE_PATH --port WEBSOCKETS_MAX_NUM_HEADERS",
	} {
		for _, name := range strings.Fields(names) {
			if Named(name) != want {
				t.Errorf("Named(%q) is not %v", name, want)
			}
		}
	}
}

func TestControlCharactersDoNotRevealASecret(t *testing.T) {
	for _, value := range []string{"hunter\x00swordfish", "hun\x00ter", "hunter\x1bswordfish", "hunter\r\nswordfish", "hun\xffter"} {
		text := fmt.Sprintf("%s %q %q", value, value, strconv.Quote(value))
		if got := NewMask([]string{value}).Hide(text); strings.Contains(got, "hun") || strings.Contains(got, "sword") {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestAStreamEqualsTheWholeTextMasked(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func(length int) string {
		letters := make([]byte, length)
		for i := range letters {
			letters[i] = "aab\n"[random.IntN(4)]
		}
		return string(letters)
	}
	for range 500 {
		secrets, text := []string{word(4), word(7)}, word(80)
		var out strings.Builder
		stream := NewStream(&out)
		stream.Add(secrets)
		for rest := text; rest != ""; {
			n := 1 + random.IntN(min(len(rest), 6))
			_, _ = stream.Write([]byte(rest[:n]))
			rest = rest[n:]
		}
		if _ = stream.Close(); out.String() != NewMask(secrets).Hide(text) {
			t.Fatalf("secrets %q in %q became %q", secrets, text, out.String())
		}
	}
}

func TestAPromptIsNotHeldBack(t *testing.T) {
	var out strings.Builder
	_, _ = NewMask([]string{"hunter22"}).Writer(&out).Write([]byte("name: "))
	if out.String() != "name: " {
		t.Errorf("got %q", out.String())
	}
}

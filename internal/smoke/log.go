package smoke

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"sync"

	"flakegen/internal/quote"
)

const (
	logSize = 16 << 10
	// shortestSecret keeps values such as "1" from blanking out ordinary text.
	shortestSecret = 4
)

// Mask hides secret values in text.
type Mask struct {
	replacer *strings.Replacer
	longest  int
}

// NewMask covers each secret as it is, as JSON and URLs spell it, line by line, and the
// password of one that is a URL.
func NewMask(secrets []string) Mask {
	var forms []string
	for _, secret := range secrets {
		parts := append(strings.Split(secret, "\n"), secret)
		if address, err := url.Parse(secret); err == nil {
			password, _ := address.User.Password()
			parts = append(parts, password)
		}
		for _, part := range parts {
			if part = strings.TrimSpace(part); len(part) >= shortestSecret {
				inJSON := quote.JSON(part)
				forms = append(forms, part, inJSON[1:len(inJSON)-1], url.QueryEscape(part), url.PathEscape(part))
			}
		}
	}
	slices.SortFunc(forms, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var mask Mask
	var pairs []string
	for _, form := range forms {
		pairs = append(pairs, form, "***")
		mask.longest = max(mask.longest, len(form))
	}
	mask.replacer = strings.NewReplacer(pairs...)
	return mask
}

// Hide gives text without the secrets.
func (m Mask) Hide(text string) string {
	if m.replacer == nil {
		return text
	}
	return m.replacer.Replace(text)
}

// excerpt masks before it cuts, so that no part of a secret survives the cut.
func (m Mask) excerpt(text string) string {
	const size = 400
	return quote.Short(m.Hide(text[:min(len(text), 64<<10+m.longest)]), size)
}

// Log keeps the end of what a process prints. It is safe for concurrent use.
type Log struct {
	Mask Mask

	mu   sync.Mutex
	data []byte
	cut  bool
}

func (l *Log) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.data = append(l.data, p...)
	if keep := logSize + l.Mask.longest; len(l.data) > 2*keep {
		l.data, l.cut = append(l.data[:0], l.data[len(l.data)-keep:]...), true
	}
	return len(p), nil
}

// String gives the last 16 KiB, masked.
func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	text := l.Mask.Hide(string(l.data))
	if l.cut {
		// The cut may have left the end of a secret at the start.
		text = text[min(len(text), l.Mask.longest):]
	}
	return strings.ToValidUTF8(text[max(0, len(text)-logSize):], "\uFFFD")
}

// Ending gives the last lines under a heading, to append to a message. It is empty if the log is.
func (l *Log) Ending(heading string) string {
	text := strings.TrimSpace(l.String())
	if text == "" {
		return ""
	}
	lines := strings.Split(text, "\n")
	ending := "\n" + heading + ":"
	for _, line := range lines[max(0, len(lines)-20):] {
		ending += "\n  " + quote.Short(strings.TrimRight(line, "\r"), 400)
	}
	return ending
}

package ranking

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kljensen/snowball/english"
)

// wordsOf yields the runs of letters and digits in a text. Chinese is written without spaces, so each of its
// characters is a word.
func wordsOf(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for at := 0; at < len(text); {
			if isASCIIWordByte[text[at]] {
				at++
				continue
			}
			r, size := utf8.DecodeRuneInString(text[at:])
			han := r >= utf8.RuneSelf && unicode.Is(unicode.Han, r)
			if r < utf8.RuneSelf || han || !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) {
				if start < at && !yield(text[start:at]) || han && !yield(text[at:at+size]) {
					return
				}
				start = at + size
			}
			at += size
		}
		if start < len(text) {
			yield(text[start:])
		}
	}
}

// isASCIIWordByte is a shortcut past the Unicode tables for most of a text.
var isASCIIWordByte = func() (table [256]bool) {
	for r := range rune(utf8.RuneSelf) {
		table[r] = unicode.IsLetter(r) || unicode.IsNumber(r)
	}
	return table
}()

// withInnerWords returns a name followed by the words that only its capitals set apart, as in listBuckets.
func withInnerWords(name string) string {
	var spaced strings.Builder
	afterSmall := false
	for _, r := range name {
		if afterSmall && unicode.IsUpper(r) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		afterSmall = unicode.IsLower(r)
	}
	if spaced.Len() == len(name) {
		return name
	}
	return name + " " + spaced.String()
}

// queryWords returns each word of a query once. Stop words count only if it has no others.
func queryWords(query string) (words []string) {
	for word := range wordsOf(strings.ToLower(query)) {
		if len(words) < MaxWords && !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	if telling := slices.DeleteFunc(slices.Clone(words), english.IsStopWord); len(telling) > 0 {
		return telling
	}
	return words
}

// mayMatch returns a quick test that rules out most words that cannot match a query, by their first two letters.
// Stemming keeps those, except that it turns y into i, as in "dying".
func mayMatch(query []string) func(word string) bool {
	const small = 'a' - 'A'
	var starts [utf8.RuneSelf][utf8.RuneSelf]bool
	for _, word := range query {
		for second := range byte(utf8.RuneSelf) {
			if word[0] < utf8.RuneSelf && (len(word) == 1 || word[1] == second || isIOrY(word[1]) && isIOrY(second)) {
				starts[word[0]][second] = true
			}
		}
	}
	return func(word string) bool {
		return len(word) == 1 || word[0]|word[1] >= utf8.RuneSelf || starts[word[0]|small][word[1]|small]
	}
}

func isIOrY(letter byte) bool { return letter == 'i' || letter == 'y' }

func stem(word string) string { return english.Stem(word, true) }

// inflections returns the regular forms of a stem, such as query, queries and querying for queri.
func inflections(root string) (forms []string) {
	if strings.ContainsFunc(root, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return []string{root}
	}
	for _, base := range []string{root, strings.TrimSuffix(root, "i") + "y", root + root[len(root)-1:]} {
		for _, ending := range []string{"", "e", "s", "es", "ed", "ing"} {
			if stem(base+ending) == root {
				forms = append(forms, base+ending)
			}
		}
	}
	return forms
}

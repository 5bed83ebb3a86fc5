package detect

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/github/go-spdx/v2/spdxexp"
	"github.com/google/licensecheck"

	regexp "flakegen/internal/base/lazyregexp"
	"flakegen/internal/base/quote"
)

// describe determines the description, the licence and the repository.
func describe(t *tree, s *Server) {
	if s.Description.Value == "" || strings.Contains(s.Description.Value, "Add your description here") {
		var server serverJSON
		t.readJSON(&server, s.Folder, "server.json")
		s.Description = Guess[string]{server.Description, path.Join(s.Folder, "server.json")}
	}
	if s.Description.Value == "" {
		doc := readme(t, s.Folder)
		s.Description = Guess[string]{firstProse(doc.Value), doc.From}
	}
	s.Description.Value = quote.Short(plainText(s.Description.Value), 200)
	s.Repo.Value = RepoURL(s.Repo.Value)

	stated := s.License
	if s.License.Value = spdx(stated.Value); s.License.Value != "" {
		return
	}
	for _, dir := range append(upwards(s.Folder), wheelFolders(t)...) {
		for _, file := range t.match(dir, licenseFile) {
			if id := identify(t.read(file)); id != "" {
				s.License = Guess[string]{id, file}
				return
			}
		}
	}
	if s.License.Value = identify(stated.Value); s.License.Value == "" {
		doc := readme(t, s.Folder)
		if match := licensedUnder.FindStringSubmatch(doc.Value); match != nil {
			s.License = Guess[string]{spdx(match[1]), doc.From}
		}
	}
}

func wheelFolders(t *tree) []string {
	var folders []string
	for _, dir := range t.match(".", distInfo) {
		folders = append(folders, dir, path.Join(dir, "licenses"))
	}
	return folders
}

var (
	licenseFile    = regexp.MustCompile(`(?i)^(un)?licen[cs]e|^copying`)
	spdxExpression = regexp.MustCompile(
		`^\(?(MIT(-0)?|ISC|0BSD|Unlicense|UNLICENSED|WTFPL|Zlib|[A-Za-z][\w.]*(-[\w.]+)*-\d[\w.+-]*)( (AND|OR|WITH) [\w.+-]+)*\)?$`)
	licensedUnder = regexp.MustCompile(
		`(?i)(?:is licensed under the|## licen[cs]e\n+) ?\[?(MIT|Apache(?: License,?)?(?: Version)?[ -]2\.0)\b`)
	spelledOut = regexp.MustCompile(`(?im)^(?:License :: OSI Approved :: )?(?:the )?(?:(MIT)(?: Licen[cs]e)?|` +
		`(Apache)(?: Software)?(?: Licen[cs]e)?,?(?: Version)?(?:[ -]2(?:\.0)?)?)$`)
)

// spdx returns what a project's own file states, if that names a licence.
func spdx(stated string) string {
	stated = strings.TrimSpace(stated)
	if spdxExpression.MatchString(stated) {
		words := strings.Fields(strings.Trim(stated, "()"))
		for i, word := range words {
			if known, id := spdxexp.ActiveLicense(word); known {
				words[i] = id // in the letter case of the SPDX list
			}
		}
		return strings.Join(words, " ")
	}
	switch match := spelledOut.FindStringSubmatch(stated); {
	case match == nil:
		return ""
	case match[1] != "":
		return "MIT"
	}
	return "Apache-2.0"
}

var commonLicenses = sync.OnceValue(func() *licensecheck.Scanner {
	// Compiling all of the library's licences takes seconds.
	common := regexp.MustCompile(
		`^(MIT|MIT-0|ISC|0BSD|Unlicense|Apache-2\.0|BSD-[23]-Clause|MPL-2\.0|EPL-2\.0|CC0-1\.0|[AL]?GPL-[23]\.[01](-only|-or-later)?)$`)
	scanner, err := licensecheck.NewScanner(slices.DeleteFunc(licensecheck.BuiltinLicenses(), func(l licensecheck.License) bool {
		return l.LRE == "" || !common.MatchString(l.ID)
	}))
	if err != nil {
		panic(err)
	}
	return scanner
})

// identify names the licences whose text makes up most of a file. One with much other text,
// such as added restrictions, is left for a person to judge.
func identify(text string) string {
	if strings.Contains(text, "Elastic License 2.0") {
		return "Elastic-2.0"
	}
	if len(text) < 200 || strings.Contains(text, "Commons Clause") {
		return ""
	}
	coverage := commonLicenses().Scan([]byte(text[:min(len(text), 200<<10)]))
	if coverage.Percent < 75 {
		return ""
	}
	var ids []string
	for _, match := range coverage.Match {
		ids = append(ids, match.ID)
	}
	slices.Sort(ids)
	return strings.Join(slices.Compact(ids), " AND ")
}

var (
	markdownLink = regexp.MustCompile(`!?\[([^\]]*)\]\([^)]*\)`)
	notProse     = regexp.MustCompile("(?s)```.*?```|<!--.*?-->")
	listItem     = regexp.MustCompile(`^([*+]|\d+[.)])\s`)
	markup       = regexp.MustCompile("\\*\\*|`|</?(br|p|b|i|em|strong|code|a|sup)\\b[^>]*>")
	repoAddress  = regexp.MustCompile(`^(?:git\+)?(?:(?:https?|git|ssh)://)?(?:\w+@)?(?:www\.)?(github\.com|gitlab\.com|` +
		`bitbucket\.org|codeberg\.org)[/:]([\w.-]+/[\w.-]+?)(?:\.git)?(?:[/#].*)?$`)
	repoShortcut = regexp.MustCompile(`^(?:github:)?([\w-]+/[\w.-]+)$`)
)

func plainText(markdown string) string {
	return quote.Line(markup.ReplaceAllString(markdownLink.ReplaceAllString(markdown, "$1"), ""))
}

// firstProse returns the first sentence of a README's first paragraph of running text.
func firstProse(markdown string) string {
	for paragraph := range strings.SplitSeq(notProse.ReplaceAllString(markdown, "\n"), "\n\n") {
		lines := slices.DeleteFunc(strings.Split(paragraph, "\n"), func(line string) bool {
			line = strings.TrimSpace(line)
			return line == "" || strings.ContainsAny(line[:1], "#<>|![-=") || listItem.MatchString(line)
		})
		if text := plainText(strings.Join(lines, " ")); len(strings.Fields(text)) >= 4 {
			sentence, _, _ := strings.Cut(text, ". ")
			return sentence
		}
	}
	return ""
}

// RepoURL returns the web address of a repository on a well-known host, or "".
func RepoURL(stated string) string {
	if match := repoAddress.FindStringSubmatch(stated); match != nil {
		return "https://" + match[1] + "/" + match[2]
	}
	if match := repoShortcut.FindStringSubmatch(stated); match != nil {
		return "https://github.com/" + match[1]
	}
	return ""
}

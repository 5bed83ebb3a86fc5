//go:build linux

package e2e

import (
	"archive/zip"
	"bytes"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func (u user) download(url string) []byte {
	u.Helper()
	response, err := http.Get(url)
	u.must(err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		u.Fatalf("%s: %s, %v", url, response.Status, err)
	}
	return data
}

// onPage returns the first group of a pattern as a reader sees it.
func (u user) onPage(page, pattern string) string {
	u.Helper()
	match := regexp.MustCompile("(?s)" + pattern).FindStringSubmatch(page)
	if match == nil {
		u.Fatalf("the page has nothing like %s", pattern)
	}
	return html.UnescapeString(match[1])
}

// Every file name, command and text in this test comes from the page.
func TestAReaderWithoutFlakegenFollowsTheSite(t *testing.T) {
	t.Parallel()
	f := shipped(t, "filesystem")
	u, public := newUser(t, f), t.TempDir()
	u.flakegen(0, "export", "site", "--out", public)
	site := httptest.NewServer(http.FileServer(http.Dir(public)))
	defer site.Close()
	address := site.URL + "/flakes/" + f.Name + "/"
	_, page, _ := strings.Cut(string(u.download(address)), "Without flakegen")

	packed := u.download(address + u.onPage(page, `href="([^"]+)" download`))
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	u.must(err)
	u.must(os.CopyFS(filepath.Join(u.home, "My Servers"), archive))
	folder := filepath.Join(u.home, "My Servers", u.onPage(page, `In its folder <code>([^<]+)`))
	notes := filepath.Join(u.home, "notes")
	u.write(notes+"/plan.txt", "from the host")
	example := u.read(folder, u.onPage(page, `copy <code>([^<]+)`))
	u.write(folder+"/"+u.onPage(page, `</code> to <code>([^<]+)`), strings.Replace(example, "=''", "='"+notes+"'", 1))
	u.sh("cd '" + folder + "' && " + u.onPage(page, `<pre[^>]*><code>([^<]+)`))
	defer u.sh("cd '" + folder + "' && docker compose down --volumes --remove-orphans")

	file := u.onPage(page, `data-client="cursor".*?Linux</dt><dd><code>~/([^<]+)`)
	paste := u.onPage(page, `data-client="cursor".*?<pre[^>]*><code>([^<]+)`)
	u.write(filepath.Join(u.home, file), strings.ReplaceAll(paste, u.onPage(page, `Replace <code>([^<]+)`), folder))
	entry := u.entry(file, f.Name)
	// A client finds docker on its PATH. The variables say where this machine's engine is.
	cmd := exec.Command(entry.Args[0], entry.Args[1:]...)
	cmd.Dir, cmd.Env = "/", u.env.List()
	c := u.connect(cmd)
	defer c.Close()
	u.contains(c.call("read_text_file", arguments{"path": "/workspace/plan.txt"}), "from the host")
	c.call("write_file", arguments{"path": "/workspace/reply.txt", "content": "from the server"})
	u.contains(u.read(notes, "reply.txt"), "from the server")
}

func TestTheSiteShowsWhatIsTestedLockedAndScanned(t *testing.T) {
	t.Parallel()
	u := user{T: t, home: t.TempDir(), flakes: t.TempDir()}
	u.write(u.home+"/osv/1.json", advisory("TEST-1", "npm", "minimatch", "999.0.0"))
	export := func(code int, flags string) string {
		return u.flakegen(code, strings.Fields("export site filesystem time --out site "+flags)...)
	}
	u.contains(export(2, "--db osv"), "--db has no effect without --scan")
	u.contains(export(2, "--flakegen-url javascript:alert(1)"), "must be an http or https URL")
	u.contains(u.flakegen(2, "export", "table", "--scan"), "--scan is only for the format site")

	export(0, "")
	u.contains(u.read(u.home, "site/flakes/filesystem/index.html"), "It was not scanned", "The probe called 14 of its 14 tools",
		"That test calls write_file", "Its lock lists", "pinned by digest", "folders that you choose")
	export(0, "--scan --db osv --flakegen-url https://example.com/get")
	u.contains(u.read(u.home, "site/flakes/filesystem/index.html"), "<code>TEST-1</code> (high) in minimatch")
	u.contains(u.read(u.home, "site/flakes/time/index.html"), "No package could be checked", "no advisories for PyPI")
	u.contains(u.read(u.home, "site/start.html"), `href="https://example.com/get"`)
}

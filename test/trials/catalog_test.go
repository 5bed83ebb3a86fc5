//go:build trials && unix

package trials

import (
	"bufio"
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"flakegen/catalog"
	"flakegen/internal/base/atomicfs"
	"flakegen/internal/base/environ"
	"flakegen/schema"
	"flakegen/test/mockmcp/mocktest"
	"flakegen/test/testbed"
)

//go:embed catalog.mjs
var catalogClient []byte

const folderOwner = 4242

// user is someone who runs shipped flakes by Compose, from the TypeScript SDK's client.
type user struct {
	*testing.T
	client string
	env    environ.Env
}

func (u user) must(err error) {
	u.Helper()
	if err != nil {
		u.Fatal(err)
	}
}

// newUser insists on the testbed: its networks have no outside access, and its volumes are nobody's data.
func newUser(t *testing.T) user {
	u := user{t, filepath.Join(t.TempDir(), "client.mjs"), testbed.Env(t)}
	if u.env["TESTBED_COMPOSE5_CONFIG"] == "" {
		t.Fatal(`this trial needs the testbed: eval "$(testbed/up node python compose5)"`)
	}
	u.must(os.WriteFile(u.client, catalogClient, 0o644))
	// The flake's own lock contains the SDK.
	u.must(atomicfs.Update(filepath.Dir(u.client), shipped(t, "memory").Lock))
	out, err := exec.Command("npm", "ci", "--ignore-scripts", "--no-audit", "--prefix", filepath.Dir(u.client)).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return u
}

// settle copies a flake, builds it, and creates for each mount a private folder that belongs to another user.
func (u user) settle(t *testing.T, name string) (user, *catalog.Flake) {
	u.T, u.env = t, u.env.With(nil)
	flake := shipped(t, name)
	m, dir := flake.Manifest, t.TempDir()
	u.must(os.CopyFS(filepath.Join(dir, name), os.DirFS(flake.Dir)))
	flake.Dir = filepath.Join(dir, name)
	run(t, u.env, "passed", mocktest.Flakegen(t), "--dir", "../../flakes", "build", name)
	u.env = u.env.With(m.Smoke.Env)
	for _, mount := range m.Mounts {
		folder := filepath.Join(t.TempDir(), "private")
		u.must(os.Mkdir(folder, 0o700))
		if m.Smoke.Setup != "" {
			u.must(exec.Command("sh", "-c", strings.ReplaceAll(m.Smoke.Setup, mount.Target, folder)).Run())
		}
		u.must(filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
			return cmp.Or(err, os.Chown(path, folderOwner, folderOwner))
		}))
		u.env[m.MountVariable(mount)] = folder
	}
	t.Cleanup(func() {
		run(t, u.env, "", "docker", "compose", "--progress", "quiet", "--project-directory",
			flake.Dir, "down", "--volumes", "--timeout", "0")
	})
	return u, flake
}

func (u user) session(flake *catalog.Flake, calls []schema.Call) {
	u.Helper()
	encoded, _ := json.Marshal(calls)
	client := exec.Command("node", u.client, flake.Dir, flake.Manifest.Service(), string(encoded))
	var stderr strings.Builder
	client.Env, client.Stderr = u.env.List(), &stderr
	out, err := client.Output()
	var got struct{ Tools, Results []string }
	if err = cmp.Or(err, json.Unmarshal(out, &got)); err != nil || !slices.Equal(got.Tools, flake.Manifest.Tools) {
		u.Fatalf("%v\n%s\n%s", err, out, &stderr)
	}
	for i, call := range calls {
		for _, expectation := range call.Expect {
			if want := expectation.Matcher.Contains; want != nil && !strings.Contains(got.Results[i], *want) {
				u.Errorf("%s returned %s", call.Tool, got.Results[i])
			}
		}
	}
}

// Under Compose 2.26 a flake gets all its smoke.calls, and under Compose 5 only the last, which
// reads what the first session stored.
func TestShippedFlakesAnswerAnIndependentClient(t *testing.T) {
	first := newUser(t)
	for _, name := range testbed.CoreFlakes {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u, flake := first.settle(t, name)
			calls := flake.Manifest.Smoke.Calls
			if len(flake.Manifest.Smoke.Services) > 0 {
				calls = nil // Only the gate starts that database. TestPostgresQueriesItsSidecar makes a query under Compose.
			}
			u.session(flake, calls)
			u.env["DOCKER_CONFIG"] = u.env["TESTBED_COMPOSE5_CONFIG"]
			u.session(flake, calls[max(0, len(calls)-1):])
			for _, mount := range flake.Manifest.Mounts {
				u.must(filepath.Walk(u.env[flake.Manifest.MountVariable(mount)], func(path string, info fs.FileInfo, err error) error {
					if err == nil && info.Sys().(*syscall.Stat_t).Uid != folderOwner {
						t.Errorf("%s does not belong to the folder's owner", path)
					}
					return err
				}))
			}
		})
	}
}

// The database is a listener on the host's own address in the testbed, which refuses the login in
// PostgreSQL's protocol.
func TestPostgresReachesTheHost(t *testing.T) {
	u, flake := newUser(t).settle(t, "postgres")
	inspect := exec.Command("docker", "network", "inspect", "testbed-host", "--format", "{{(index .IPAM.Config 0).Gateway}}")
	inspect.Env = u.env.List()
	address, err := inspect.Output()
	u.must(err)
	listener, err := net.Listen("tcp", strings.TrimSpace(string(address))+":0")
	u.must(err)
	defer listener.Close()
	go func() {
		if conn, err := listener.Accept(); err == nil {
			_, _ = conn.Read(make([]byte, 1024))
			_, _ = io.WriteString(conn, "E\x00\x00\x00\x15Mthe host spoke\x00\x00")
			_ = conn.Close()
		}
	}()
	u.env["DATABASE_URL"] = fmt.Sprintf("postgresql://me@host.docker.internal:%d/db", listener.Addr().(*net.TCPAddr).Port)
	client := exec.Command("node", u.client, flake.Dir, "mcp-postgres", `[{"tool": "query", "args": {"sql": "select 1"}}]`)
	client.Env = u.env.List()
	if out, _ := client.CombinedOutput(); !strings.Contains(string(out), "the host spoke") {
		t.Errorf("%s", out)
	}
}

// How soon a container goes after its client is killed. everything's simulated logging keeps it
// running past the end of its input.
func TestAKilledClientsContainerGoes(t *testing.T) {
	u, flake := newUser(t).settle(t, "everything")
	for _, config := range []string{u.env["DOCKER_CONFIG"], u.env["TESTBED_COMPOSE5_CONFIG"]} {
		client := exec.Command("docker", "compose", "run", "--rm", "mcp-everything")
		client.Dir, client.Env = flake.Dir, u.env.With(environ.Env{"DOCKER_CONFIG": config}).List()
		client.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
		stdin, inErr := client.StdinPipe()
		stdout, outErr := client.StdoutPipe()
		u.must(cmp.Or(inErr, outErr, client.Start()))
		_, _ = io.WriteString(stdin,
			`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"toggle-simulated-logging","arguments":{}}}`+"\n")
		_, err := bufio.NewReader(stdout).ReadString('\n')
		u.must(cmp.Or(err, syscall.Kill(-client.Process.Pid, syscall.SIGKILL)))
		killed := time.Now()
		_ = client.Wait()
		for ; ; time.Sleep(50 * time.Millisecond) {
			list := exec.Command("docker", "ps", "--all", "--quiet", "--filter", "name=mcp-everything-mcp-everything-run")
			list.Env = u.env.List()
			out, err := list.Output()
			if u.must(err); len(out) == 0 {
				break
			}
			if time.Since(killed) > time.Minute {
				t.Fatal("the container outlived its client")
			}
		}
		t.Logf("gone after %.1fs", time.Since(killed).Seconds())
	}
}

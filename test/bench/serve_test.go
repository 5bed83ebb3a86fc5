//go:build bench && linux

package bench

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"gopkg.in/yaml.v3"

	"flakegen/catalog"
	"flakegen/flakes"
	"flakegen/generator"
	"flakegen/internal/base/environ"
	"flakegen/internal/docker/engine"
	"flakegen/schema"
	"flakegen/test/testbed"
)

var gatewayBinary = flag.String("gateway", "", "the absolute path of a docker-mcp binary, to compare serve with")

// servingSite returns a site with these flakes, without a network, and the release binary that has installed them.
func servingSite(t *testing.T, names ...string) (s *site, binary string) {
	s = &site{T: t, env: testbed.EmptyEngine(t).With(environ.Env{"HOME": t.TempDir(), "XDG_DATA_HOME": ""}), dir: t.TempDir()}
	shipped := must(catalog.OpenFS(flakes.FS, s.dir))(t)
	for _, name := range names {
		flake := must(shipped.Load(name))(t)
		flake.Manifest.Network, flake.Manifest.Permissions.HostAccess = schema.Network{None: true}, false
		flake.Manifest.Smoke.Reaches = nil
		flake.Source = must(yaml.Marshal(flake.Manifest))(t)
		if err := flake.Save(); err != nil {
			t.Fatal(err)
		}
		s.flakes = append(s.flakes, flake)
	}
	binary = buildRelease(s, "../..")
	s.run(s.command(s.dir, append([]string{binary, "--dir", s.dir, "install", "--client", "cursor"}, names...)...))
	return s, binary
}

// dockerGateway returns a function that makes the command of Docker's gateway, with the same images.
func (s *site) dockerGateway() func() *exec.Cmd {
	type server struct {
		Type, Image    string
		DisableNetwork bool `yaml:"disableNetwork"`
	}
	servers, names := map[string]server{}, []string{}
	for _, flake := range s.flakes {
		names = append(names, flake.Manifest.Name)
		image := generator.Image(flake.Input, must(generator.Recipe(flake.Input))(s), s.env)
		servers[flake.Manifest.Name] = server{"server", image, true}
	}
	catalogs, programs := filepath.Join(s.env.Home(), ".docker/mcp/catalogs"), s.TempDir()
	// It does not pass DOCKER_HOST on to the docker command.
	wrapper := fmt.Sprintf("#!/bin/sh\nDOCKER_HOST=%s exec %s \"$@\"\n", s.env["DOCKER_HOST"], must(exec.LookPath("docker"))(s))
	err := cmp.Or(os.MkdirAll(catalogs, 0o755), os.WriteFile(filepath.Join(programs, "docker"), []byte(wrapper), 0o755))
	if err != nil {
		s.Fatal(err)
	}
	s.write(filepath.Join(catalogs, "bench.yaml"), must(yaml.Marshal(map[string]map[string]server{"registry": servers}))(s))
	s.write(filepath.Join(programs, "secrets.env"), nil)
	return func() *exec.Cmd {
		// Without --long-lived it would start a container for every call.
		cmd := s.command(s.dir, *gatewayBinary, "gateway", "run", "--catalog", "bench.yaml", "--servers", strings.Join(names, ","),
			"--long-lived", "--secrets", filepath.Join(programs, "secrets.env"), "--verify-signatures=false")
		cmd.Env = s.env.With(environ.Env{"DOCKER_MCP_IN_CONTAINER": "1", "PATH": programs + ":" + s.env["PATH"]}).List()
		return cmd
	}
}

// visit contains the figures of one client's connection, in the order of the table.
type visit [5]time.Duration

// measureVisit lists the tools, waits, and calls memory's read_graph under the given name. Memory is counted in bytes.
func (s *site) measureVisit(cmd *exec.Cmd, tool string) (v visit) {
	c := s.converse(cmd)
	defer c.close()
	tools := c.listTools()
	v[0] = time.Since(c.began)
	for _, flake := range s.flakes {
		if !strings.Contains(string(tools), flake.Manifest.Tools[0]+`"`) {
			s.Fatalf("%s lists nothing of %s:\n%s", cmd, flake.Manifest.Name, &c.stderr)
		}
	}
	time.Sleep(2 * time.Second)
	all, shared := s.resident(cmd.Process.Pid)
	v[1], v[2] = time.Duration(all), time.Duration(all-shared)
	call := func() time.Duration {
		began := time.Now()
		if result := c.ask("tools/call", `{"name":"`+tool+`","arguments":{}}`); !strings.Contains(string(result), "entities") {
			s.Fatalf("%s answered %s", cmd, result)
		}
		return time.Since(began)
	}
	v[3] = call()
	v[4] = inTurn(301, call)[0]
	return v
}

// resident returns the resident bytes of a process and its descendants, and how many of them are pages of files.
func (s *site) resident(pid int) (all, shared int) {
	statm, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	if fields := strings.Fields(string(statm)); len(fields) > 2 { // a descendant may have just ended
		all, shared = must(strconv.Atoi(fields[1]))(s)*os.Getpagesize(), must(strconv.Atoi(fields[2]))(s)*os.Getpagesize()
	}
	for _, file := range must(filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid)))(s) {
		children, _ := os.ReadFile(file)
		for child := range strings.FieldsSeq(string(children)) {
			own, ownShared := s.resident(must(strconv.Atoi(child))(s))
			all, shared = all+own, shared+ownShared
		}
	}
	return all, shared
}

func TestBenchmarkOfServe(t *testing.T) {
	var results table
	defer results.finish(t)
	s, binary := servingSite(t, "memory", "time", "sequentialthinking", "fetch", "everything")
	t.Run("start", func(t *testing.T) { measureStart(s.in(t), binary, &results) })
	t.Run("gateway", func(t *testing.T) {
		if *gatewayBinary == "" {
			t.Skip("serve was NOT compared with Docker's gateway; run: make bench GATEWAY=/path/to/docker-mcp")
		}
		measureGateways(s.in(t), binary, &results)
	})
	t.Run("catalog", func(t *testing.T) { measureLists(s.in(t), binary, &results) })
}

func measureGateways(s *site, binary string, results *table) {
	theirs := s.dockerGateway()
	var figures [2][len(visit{})][]time.Duration
	for range 7 {
		for side, v := range []visit{
			s.measureVisit(s.command(s.dir, binary, "serve"), "memory__read_graph"), s.measureVisit(theirs(), "read_graph"),
		} {
			for i, figure := range v {
				figures[side][i] = append(figures[side][i], figure)
			}
		}
	}
	for i, row := range []struct {
		name, unit string
		target     float64
	}{
		{"start to the full tool list", "ms", 0.02}, {"memory while idle", "MB", 0.6},
		{"the same, without the shared pages of files", "MB", 0},
		{"first call of a server", "ms", 0.85}, {"later calls", "ms", 0.7},
	} {
		results.add("`serve`: "+row.name, row.unit, float64(median(figures[0][i]))/1e6, float64(median(figures[1][i]))/1e6, row.target)
	}
}

func measureStart(s *site, binary string, results *table) {
	memory, docker := s.flakes[0], must(engine.Connect(s.Context(), s.env))(s)
	defer docker.Close()
	if err := docker.Build(s.Context(), s.baseline(memory)); err != nil {
		s.Fatal(err)
	}
	times := inTurn(21,
		func() time.Duration { return s.untilTools(s.command(s.dir, binary, "--dir", s.dir, "run", "memory")) },
		func() time.Duration { return s.untilTools(s.dockerRun(memory, s.baseline(memory).Tag)) })
	results.add("`run memory` to `tools/list`, against `docker run` with npx", "ms",
		times[0].Seconds()*1e3, times[1].Seconds()*1e3, 0.45)
}

// measureLists serves the shipped catalog, and ten copies of it under other names.
func measureLists(s *site, binary string, results *table) {
	dirs, counts := []string{s.TempDir(), s.TempDir()}, [2]int{}
	var measures []func() time.Duration
	for i, copies := range []int{1, 10} {
		shipped := must(catalog.OpenFS(flakes.FS, dirs[i]))(s)
		for _, name := range must(shipped.Names())(s) {
			flake := must(shipped.Load(name))(s)
			for n := range copies {
				flake.Manifest.Name = fmt.Sprint(name, "-", n)
				flake.Dir, flake.Source = filepath.Join(dirs[i], flake.Manifest.Name), must(yaml.Marshal(flake.Manifest))(s)
				if err := flake.Save(); err != nil {
					s.Fatal(err)
				}
			}
		}
		measures = append(measures, func() time.Duration {
			c := s.converse(s.command(s.dir, binary, "--dir", dirs[i], "serve"))
			defer c.close()
			result := c.listTools()
			took := time.Since(c.began)
			var listed struct{ Tools []struct{ Name string } }
			_ = json.Unmarshal(result, &listed) // the counts are checked below
			counts[i] = len(listed.Tools)
			return took
		})
	}
	times := inTurn(5, measures...)
	if counts[0] == 0 || counts[1] != 10*counts[0] {
		s.Fatalf("the numbers of tools are %d", counts)
	}
	results.add(fmt.Sprintf("`serve`: listing %d tools against %d", counts[1], counts[0]), "ms",
		times[1].Seconds()*1e3, times[0].Seconds()*1e3, 12)
}

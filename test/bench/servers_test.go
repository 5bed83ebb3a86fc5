//go:build bench && linux

package bench

import (
	"cmp"
	"maps"
	"os/exec"
	"path"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"flakegen/catalog"
	"flakegen/generator"
	"flakegen/internal/base/quote"
	"flakegen/internal/docker/engine"
	"flakegen/internal/image/recipe"
	"flakegen/schema"
)

const (
	baselineRepo = "localhost/baseline/"
	perRunner    = 5
	rounds       = 3
)

// measureServers compares a runner's first five flakes, by name, with their baselines.
func measureServers(s *site, results *table, runner string, startTarget, bytesTarget float64) {
	docker := must(engine.Connect(s.Context(), s.env))(s)
	defer docker.Close()
	size := func(ref string) float64 { return float64(must(docker.Image(s.Context(), ref))(s).Size) / 1e6 }
	chosen := slices.DeleteFunc(slices.Clone(s.flakes),
		func(flake *catalog.Flake) bool { return flake.Manifest.Runner != runner })[:perRunner]
	build := []string{"build"}
	var baselines errgroup.Group
	for _, flake := range chosen {
		build = append(build, flake.Manifest.Name)
		baselines.Go(func() error { return docker.Build(s.Context(), s.baseline(flake)) })
	}
	s.run(s.flakegen(build...))
	if err := baselines.Wait(); err != nil {
		s.Fatal(err)
	}
	syscall.Sync()
	var mean [5]float64
	for _, flake := range chosen {
		image, plain := generator.Image(flake.Input, must(generator.Recipe(flake.Input))(s), s.env), s.baseline(flake).Tag
		var times [3][]time.Duration
		// The three take turns, so that a slow moment of the machine affects them all.
		for range rounds {
			for i, cmd := range []*exec.Cmd{
				s.dockerRun(flake, image), s.composeRun(flake), s.dockerRun(flake, plain, s.arguments(flake)...),
			} {
				times[i] = append(times[i], s.untilTools(cmd))
			}
		}
		base := size(s.base(flake))
		row := [5]float64{
			median(times[0]).Seconds(), median(times[1]).Seconds(),
			median(times[2]).Seconds(), size(image) - base, size(plain) - base,
		}
		s.Logf("%s: %.2f s, by Compose %.2f s, baseline %.2f s; %.1f MB, baseline %.1f MB",
			flake.Manifest.Name, row[0], row[1], row[2], row[3], row[4])
		for i := range row {
			mean[i] += row[i] / perRunner
		}
	}
	results.add("start to `tools/list`, "+runner, "s", mean[0], mean[2], startTarget)
	results.add("the same through Compose", "s", mean[1], mean[2], 0)
	results.add("bytes added to the base, "+runner, "MB", mean[3], mean[4], bytesTarget)
}

func (s *site) base(flake *catalog.Flake) string {
	base := recipe.New(flake.Manifest, nil).Runtime.Repinned(flake.Catalog.Bases)
	return cmp.Or(s.env[base.Variable], base.Ref())
}

// baseline installs the same versions on the same base in the everyday way, and leaves no cache.
func (s *site) baseline(flake *catalog.Flake) engine.Build {
	m, plan := flake.Manifest, recipe.New(flake.Manifest, flake.Lock)
	lines := []string{"FROM " + s.base(flake)}
	if packages := plan.SystemPackages(); packages != nil {
		lines = append(lines, "RUN apt-get update && apt-get install -y --no-install-recommends "+strings.Join(packages, " ")+
			" && rm -rf /var/lib/apt/lists/* /var/cache/apt/*")
	}
	start := []string{"npx", "-y", m.Upstream.Package}
	if m.Runner == schema.Node {
		lines = append(lines, "WORKDIR /app", "COPY package.json package-lock.json ./",
			"RUN --mount=type=cache,target=/root/.npm npm ci --omit=dev --no-audit")
	} else {
		program := plan.Entrypoint()[0]
		if program == "sh" { // sh -c SCRIPT PROGRAM, whose script turns variables into flags
			program = plan.Entrypoint()[3]
		}
		start = []string{"uv", "tool", "run", "--from", m.Upstream.Package, path.Base(program)}
		lines = append(lines, "RUN pip install --no-cache-dir "+plan.Uv()[0],
			"ENV UV_TOOL_DIR=/opt/tools UV_TOOL_BIN_DIR=/opt/bin UV_PYTHON_DOWNLOADS=never",
			"RUN --mount=type=bind,target=/lock uv tool install --no-cache --constraints /lock/requirements.txt "+m.Upstream.Package+
				"=="+m.Upstream.PackageVersion,
			"RUN chmod a+w /opt/tools /opt/tools/.lock", "ENV PYTHONDONTWRITEBYTECODE=1")
	}
	files := maps.Clone(flake.Lock)
	files["Dockerfile"] = []byte(strings.Join(append(lines, "ENV HOME="+recipe.HomeDir, "ENTRYPOINT "+quote.JSON(start)), "\n"))
	return engine.Build{
		Context: engine.BuildContext{Files: files}, Tag: baselineRepo + m.Name, Network: s.env["FLAKES_BUILD_NETWORK"],
	}
}

// arguments are those that the launcher would pass to the server.
func (s *site) arguments(flake *catalog.Flake) (args []string) {
	values := s.settings(flake)
	for _, arg := range flake.Manifest.Args {
		word, complete := "", true
		for _, segment := range flake.Manifest.Segments(arg) {
			word += segment.Text + values[segment.Variable]
			complete = complete && (segment.Variable == "" || values[segment.Variable] != "")
		}
		if complete {
			args = append(args, word)
		}
	}
	return args
}

// dockerRun starts an image with the settings of the flake's compose.yaml, and no network.
func (s *site) dockerRun(flake *catalog.Flake, image string, args ...string) *exec.Cmd {
	values := s.settings(flake)
	project := must(generator.LoadCompose(s.Context(), must(generator.Compose(flake.Input))(s), flake.Dir, values))(s)
	service := project.Services[flake.Manifest.Service()]
	line := []string{
		"docker", "run", "--rm", "-i", "--network=none", "--init", "--log-driver=none", "--user=" + service.User,
		"--pids-limit=" + strconv.FormatInt(service.PidsLimit, 10), "--memory=" + strconv.FormatInt(int64(service.MemLimit), 10),
	}
	// uv tool run writes a lock beside its tools.
	if flake.Manifest.Runner != schema.Python || image != baselineRepo+flake.Manifest.Name {
		line = append(line, "--read-only")
	}
	for flag, list := range map[string][]string{
		"--tmpfs=":        service.Tmpfs,
		"--cap-drop=":     service.CapDrop,
		"--cap-add=":      service.CapAdd,
		"--security-opt=": service.SecurityOpt,
	} {
		for _, value := range list {
			line = append(line, flag+value)
		}
	}
	for _, volume := range service.Volumes {
		line = append(line, "--volume="+volume.Source+":"+volume.Target)
	}
	for _, v := range flake.Manifest.Env {
		if values[v.Name] != "" {
			line = append(line, "--env="+v.Name+"="+values[v.Name])
		}
	}
	return s.command(s.dir, append(append(line, image), args...)...)
}

package schema

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"flakegen/runners"
)

// fault reports a broken rule at path, or at the nearest key above it that was written.
func (c *checker) fault(path, format string, args ...any) {
	for at := path; ; at = at[:max(0, strings.LastIndexAny(at, ".["))] {
		if c.failed[at] && at != "" {
			return
		}
		if node := c.at[at]; node != nil {
			c.report(node, path, format, args...)
			return
		}
	}
}

// rules checks what spans several keys.
func (c *checker) rules(m *Manifest, folder string) {
	if folder != "" && m.Name != folder {
		c.fault("name", "name %q differs from the folder %q; rename one of them", m.Name, folder)
	}
	if m.Kind().Hosted {
		c.hostedRules(m)
	} else if m.Upstream.URL == "" || !c.failed["runner"] { // a misspelled remote must not get advice about containers
		c.containerRules(m)
	}
	if up := m.Upstream; up.ReplacedBy != "" && (!up.Archived || up.ReplacedBy == m.Name) {
		c.fault("upstream.replaced_by",
			"upstream.replaced_by must name another flake, and needs archived: true; add that, or remove it")
	}
	c.variableRules(m)
	c.credentialRules(m)
	c.gateRules(m)
}

func (c *checker) containerRules(m *Manifest) {
	for key, set := range map[string]bool{"upstream.url": m.Upstream.URL != "", "remote": m.Remote != nil} {
		if set && !c.failed["runner"] {
			c.fault(key, "%s is only for a hosted server; write runner: remote, or remove it", key)
		}
	}
	if len(m.Build.Lift) > 0 && m.Kind().Locked && !m.CanLift() {
		c.fault("build.lift", "build.lift is only for Node, Bun, Python and Go; remove it")
	}
	c.upstreamRules(m)
	c.buildRules(m)
	c.runnerRules(m)
	c.jvmRules(m)
	c.privateRules(m)
	c.folderRules(m)
	c.networkRules(m)
	c.liveServiceRules(m)
}

func (c *checker) upstreamRules(m *Manifest) {
	up := m.Upstream
	switch {
	case m.IsUnpinned() || up.Checksum != "":
		c.unpinnedRules(m)
	case m.IsPackage() && !m.Kind().Uses("upstream.package"):
		c.fault("upstream.package", "the dockerfile runner builds a repository; remove upstream.package")
	case m.IsPackage() && up.PackageVersion == "":
		c.fault("upstream.package_version", "upstream.package_version is missing; add the exact version")
	case m.IsPackage():
	case up.PackageVersion != "":
		c.fault("upstream.package", "upstream.package is missing; add it, or remove package_version")
	case up.Repo == "":
		c.fault("upstream.repo", "upstream names nothing to build; add repo and commit, or package and package_version")
	case up.Commit == "":
		c.fault("upstream.commit", "upstream.commit is missing; look it up with: git ls-remote %s HEAD", up.Repo)
	}
}

func (c *checker) unpinnedRules(m *Manifest) {
	switch up := m.Upstream; {
	case up.Folder == "":
		c.fault("upstream.checksum", "upstream.checksum is only for upstream.folder; remove it")
	case up.Repo+up.Commit+up.Branch+up.Package+up.PackageVersion != "":
		c.fault("upstream.folder", "upstream names a folder and also a repository or a package; keep one of them")
	case up.Checksum == "":
		c.fault("upstream.checksum", "upstream.checksum is missing; make the flake with: flakegen new FOLDER --unpinned")
	case m.PublishImage:
		c.fault("publish_image", "a flake that is built from a folder cannot be published; pin a repository and a commit first")
	}
}

// buildRules checks that the build keys fit the upstream and the runner.
func (c *checker) buildRules(m *Manifest) {
	if root := m.Build.Root; root != "" && root != "." && !within(m.Upstream.Subpath, root) {
		c.fault("build.root", "build.root %q does not contain upstream.subpath; name that folder or one above it", root)
	}
	c.checkBundle(m)
	if len(m.Build.OmitDev) > 0 && (!m.UsesPackageJSON() || m.IsPackage()) {
		c.fault("build.omit_dev", "build.omit_dev is only for Node servers that are built from source; remove it")
	}
	if len(m.Build.Omit) > 0 && m.Runner != Python {
		c.fault("build.omit", "build.omit is only for the python runner; remove it")
	}
	if m.Build.IgnoreLock && !m.UsesPackageJSON() {
		c.fault("build.ignore_lock", "build.ignore_lock is only for the node runner; use build.relock")
	}
}

func (c *checker) checkBundle(m *Manifest) {
	switch start := m.Build.Entrypoint; {
	case !m.Build.Bundle:
	case m.Runner != Node || !m.IsPackage():
		c.fault("build.bundle", "build.bundle is only for npm packages on the node runner; remove it")
	case len(start) > 0 && (len(start) < 2 || start[0] != "node" || strings.HasPrefix(start[1], "-")):
		c.fault("build.bundle", "build.bundle needs the server's main file; write build.entrypoint as [node, FILE]")
	case len(m.Smoke.Calls) == 0:
		c.fault("build.bundle", "build.bundle can break tools that the gate does not call; add smoke.calls")
	}
}

// runnerRules checks the keys whose valid values depend on the runner.
func (c *checker) runnerRules(m *Manifest) {
	if m.Permissions.Root && !m.Kind().Uses("permissions.root") {
		c.fault("permissions.root", "permissions.root is only for the dockerfile runner; remove it")
	}
	runner, known := runners.Find(m.Runner)
	if !known {
		return
	}
	if m.RunnerVersion != "" && !slices.Contains(runner.Versions(), m.RunnerVersion) {
		c.fault("runner_version", "the %s runner has no version %s; write one of %s",
			m.Runner, m.RunnerVersion, strings.Join(runner.Versions(), ", "))
	}
	if name := m.Build.PackageManager; name != "" && !slices.Contains(runner.Managers, name) {
		c.fault("build.package_manager", "%s is not a package manager of the %s runner; remove build.package_manager", name, m.Runner)
	}
}

// reservedVariable covers names that Compose would fill from the user's own shell, or that
// steer the launcher.
func reservedVariable(name string) bool {
	return slices.Contains([]string{"PATH", "HOME", "PWD", "IFS", "OPTIND", "PPID"}, name) ||
		strings.HasPrefix(name, "FLAKES_") || strings.HasPrefix(name, "flake_")
}

func (c *checker) variableRules(m *Manifest) {
	seen := map[string]bool{}
	for i, v := range m.Env {
		at := fmt.Sprintf("env[%d].name", i)
		if reservedVariable(v.Name) {
			c.fault(at, "%s belongs to the container itself; remove it from env", v.Name)
		}
		if seen[v.Name] {
			c.fault(at, "%s is listed twice under env; keep one", v.Name)
		}
		seen[v.Name] = true
	}
	for i, mount := range m.Mounts {
		name := m.MountVariable(mount)
		if seen[name] {
			c.fault(fmt.Sprintf("mounts[%d].name", i), "this mount's variable %s is taken; rename the mount", name)
		}
		if mount.Git && mount.Multiple {
			c.fault(fmt.Sprintf("mounts[%d].multiple", i), "a Git mount is one repository; remove multiple or git")
		}
		seen[name] = true
	}
}

func within(path, folder string) bool { return path == folder || strings.HasPrefix(path, folder+"/") }

var systemFolders = []string{"/bin", "/dev", "/etc", "/flake", "/lib", "/proc", "/sbin", "/smoke", "/sys", "/usr"}

func (c *checker) folderRules(m *Manifest) {
	seen := map[string]bool{}
	claim := func(at, folder string) {
		system := folder == "/app" || folder == "/tmp" || folder == "/opt" || folder == "/home" ||
			slices.ContainsFunc(systemFolders, func(s string) bool { return within(folder, s) })
		if system && m.Kind().Launcher {
			c.fault(at, "%s would hide the image's own %s; use a folder such as /data", at, folder)
		}
		if seen[folder] {
			c.fault(at, "%s is used twice among mounts, state and permissions.writable; keep one", folder)
		}
		seen[folder] = true
	}
	for i, mount := range m.Mounts {
		claim(fmt.Sprintf("mounts[%d].target", i), mount.Target)
	}
	for i, folder := range m.State {
		at := fmt.Sprintf("state[%d]", i)
		claim(at, folder)
		// The launcher changes the owner of everything in a state folder.
		if slices.ContainsFunc(m.Mounts, func(mount Mount) bool {
			return within(mount.Target, folder) || within(folder, mount.Target)
		}) {
			c.fault(at, "state folder %s overlaps a mount; keep them apart", folder)
		}
	}
	for i, folder := range m.Permissions.Writable {
		claim(fmt.Sprintf("permissions.writable[%d]", i), folder)
	}
}

func (c *checker) networkRules(m *Manifest) {
	switch {
	case m.ServesHTTP() && m.HTTP == nil:
		c.fault("transport", "transport %s needs a port; add http: {port: 8080}", m.Transport)
	case !m.ServesHTTP() && m.HTTP != nil && !c.failed["transport"]:
		c.fault("http", "http has no effect on stdio; add transport: http, or remove it")
	case m.HTTP != nil && m.HTTP.BearerTokenEnv != "":
		if _, listed := m.Variable(m.HTTP.BearerTokenEnv); !listed {
			c.fault("http.bearer_token_env", "%s is not listed under env; add it there", m.HTTP.BearerTokenEnv)
		}
	}
	if m.Permissions.HostAccess && !m.Network.IsZero() {
		c.fault("permissions.host_access", "permissions.host_access needs network: open; remove one of them")
	}
	for _, name := range []string{"egress", "ingress"} {
		if _, taken := m.Services[name]; taken {
			c.fault("services."+name, "the sidecar name %s is reserved; choose another", name)
		}
	}
}

func (c *checker) gateRules(m *Manifest) {
	seen := map[string]bool{}
	for i, tool := range m.Tools {
		if seen[tool] {
			c.fault(fmt.Sprintf("tools[%d]", i), "tool %q is listed twice; keep one", tool)
		}
		seen[tool] = true
	}
	for name := range m.Smoke.Env {
		if _, listed := m.Variable(name); !listed {
			c.fault("smoke.env."+name, "%s is not listed under env, so it would not reach the server; add it there", name)
		}
	}
	for i, call := range m.Smoke.Calls {
		for j, expectation := range call.Expect {
			if err := expectation.Matcher.Check(); err != nil {
				c.fault(fmt.Sprintf("smoke.calls[%d].expect[%d].matcher", i, j), "%s", err)
			}
		}
	}
}

// Check returns an error unless the matcher sets exactly one condition.
func (m Matcher) Check() error {
	given := 0
	for _, set := range []bool{m.Contains != nil, m.Exact != nil, m.Regex != nil} {
		if set {
			given++
		}
	}
	if given != 1 {
		return fmt.Errorf("a matcher has %d of contains, exact and regex; set exactly one", given)
	}
	if m.Regex != nil {
		if _, err := regexp.Compile(*m.Regex); err != nil {
			return fmt.Errorf("%w; write an RE2 expression", err)
		}
	}
	return nil
}

func (c *checker) liveServiceRules(m *Manifest) {
	c.reachRules(m)
	if m.Smoke.Online && len(m.Smoke.Reword) > 0 {
		c.fault("smoke.reword", "an online gate uses your own settings; remove smoke.reword")
	}
	if m.Smoke.Online && (m.Smoke.Setup != "" || len(m.Smoke.Services) > 0) {
		c.fault("smoke.online", "an online gate uses your own files and services; remove smoke.setup and smoke.services")
	}
	for i, name := range m.Smoke.Services {
		if _, taken := m.Services[name]; taken || slices.Index(m.Smoke.Services, name) < i {
			c.fault("smoke.services", "the host name %s is taken already; remove it from smoke.services", name)
		}
	}
}

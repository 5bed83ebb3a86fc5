package generator

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"flakegen/internal/base/quote"
	"flakegen/schema"
)

// readme is the data for the templates of README.md and .env.example.
type readme struct {
	M                                   *schema.Manifest
	Tools                               []schema.Tool
	Permissions, Pinning, Tested        []string
	NeedsSettings, Sidecars, RepoIsLink bool
}

func newReadme(in Input) readme {
	m := in.Manifest
	page := readme{
		M: m, Permissions: Permissions(m), Pinning: Pinning(in), Tested: Tested(in),
		NeedsSettings: slices.ContainsFunc(m.Mounts, func(mount schema.Mount) bool { return !mount.Optional }) ||
			slices.ContainsFunc(m.Env, schema.Variable.Needed) || len(m.Credentials.OneOf) > 0,
		Sidecars:   len(m.Services) > 0 || len(m.Network.Hosts) > 0,
		RepoIsLink: strings.HasPrefix(m.Upstream.Repo, "https://"),
	}
	for _, tool := range in.Tools {
		paragraph, _, _ := strings.Cut(strings.TrimSpace(tool.Description), "\n\n")
		page.Tools = append(page.Tools, schema.Tool{
			Name: tool.Name, Description: quote.Short(strings.Join(strings.Fields(paragraph), " "), 200),
		})
	}
	if in.Tools == nil {
		for _, name := range m.Tools {
			page.Tools = append(page.Tools, schema.Tool{Name: name})
		}
	}
	return page
}

// Pinning says, in sentences of Markdown, which parts of a flake are pinned and which are not.
func Pinning(in Input) []string { return kindOf(in).Pinning() }

// Permissions says, in plain sentences, what a server may do beyond the hardened defaults.
func Permissions(m *schema.Manifest) []string {
	if m.Kind().Hosted {
		return hostedPermissions(m)
	}
	var lines []string
	say := func(when bool, format string, args ...any) {
		if when {
			lines = append(lines, fmt.Sprintf(format, args...))
		}
	}
	list := func(items []string) string { return strings.Join(items, ", ") }
	p := m.Permissions
	say(m.Network.IsZero(), "Network: open. It can reach the internet and your local network.")
	say(m.Network.None, "Network: none.")
	say(len(m.Network.Hosts) > 0, "Network: only %s, through a proxy.", list(m.Network.Hosts))
	say(p.HostAccess, "It can reach this machine as host.docker.internal.")
	for _, port := range m.CallbackPorts {
		say(true, "Under flakegen, your browser can reach it at 127.0.0.1:%d, for a login.", port)
	}
	if m.ServesHTTP() {
		say(true, "It listens on 127.0.0.1:%d.", m.HTTP.Port)
	}
	lines = append(lines, hostFiles(m)...)
	if len(m.Mounts) > 0 && m.Kind().Launcher {
		say(true, "The launcher starts as root, then runs the server as the owner of the folder for %s.", m.Mounts[0].Name)
	}
	say(p.Root, "It runs as uid 0.")
	say(len(m.State) > 0, "It keeps its own data (%s) between runs, in named volumes.", list(m.State))
	say(len(p.Writable)+len(p.WritableFiles) > 0, "It can also write %s, until it stops.",
		list(slices.Concat(p.Writable, p.WritableFiles)))
	say(p.Memory != "", "It may use %s of memory instead of 1g.", p.Memory)
	for _, key := range slices.Sorted(maps.Keys(m.Services)) {
		say(true, "The sidecar %s runs %s with no way out. "+
			"It may start as root, with only the capabilities to hand its files to its own user.", key, m.Services[key].Image)
	}
	return lines
}

// hostFiles says which of the user's files a server can read and write.
func hostFiles(m *schema.Manifest) (lines []string) {
	access := map[bool]string{false: "read", true: "read and write"}
	for _, mount := range m.Mounts {
		what := "a folder"
		if mount.Multiple {
			what = "folders"
		}
		lines = append(lines, fmt.Sprintf("It can %s %s that you choose (%s).", access[mount.Writable], what, mount.Name))
	}
	for _, v := range m.Env {
		if v.File != "" {
			lines = append(lines, fmt.Sprintf("It can %s a file that you name in %s.", access[v.File == schema.WritableFile], v.Name))
		}
	}
	if lines == nil {
		return []string{"It can read none of your files."}
	}
	return lines
}

package schema

import (
	"fmt"
	"maps"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"
)

// containerKeys are the keys outside build that describe an image or a container.
var containerKeys = []string{
	"upstream.commit", "upstream.branch", "upstream.subpath", "upstream.package", "upstream.package_version",
	"upstream.folder", "upstream.checksum", "smoke.services", "smoke.online", "smoke.reaches", "smoke.reword",
	"runner_version", "args", "workdir", "filter_stdout", "http", "mounts", "state", "network", "callback_ports",
	"permissions", "permissions.root", "permissions.writable_files", "services", "smoke.setup", "publish_image",
}

// ownHeaders are set by HTTP or MCP for each request.
var ownHeaders = []string{
	"accept", "accept-encoding", "connection", "content-length", "content-type", "host", "last-event-id",
	"mcp-method", "mcp-name", "mcp-protocol-version", "mcp-session-id", "transfer-encoding", "upgrade",
}

// Connection returns the settings under remote, which are empty if the key is absent.
func (m *Manifest) Connection() Connection {
	if m.Remote == nil {
		return Connection{}
	}
	return *m.Remote
}

// Origin returns the scheme, host and port of a hosted server. No variable can change them.
func (m *Manifest) Origin() *url.URL {
	parsed, err := url.Parse(m.Upstream.URL)
	if err != nil {
		return &url.URL{}
	}
	return &url.URL{Scheme: parsed.Scheme, Host: parsed.Host}
}

// Loopback reports whether a host name or address always means this machine.
func Loopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.Unmap().IsLoopback()
}

// References returns the name in each ${NAME} of a text, whether or not env lists it.
func References(text string) (names []string) {
	for _, match := range reference.FindAllStringSubmatch(text, -1) {
		names = append(names, match[1])
	}
	return names
}

func (c *checker) hostedRules(m *Manifest) {
	for _, key := range slices.Concat(containerKeys, []string{"build"}) {
		if node := c.at[key]; node != nil && !strings.HasPrefix(key, "permissions.") {
			c.fault(key, "%s has no effect with runner: remote, which has no image or container; remove it", key)
		}
	}
	if m.Transport == Stdio {
		c.fault("transport", "a hosted server has no stdio; write http or sse")
	}
	used := map[string]bool{}
	c.addressRules(m, used)
	c.headerRules(m, used)
	c.loginRules(m, used)
	for i, v := range m.Env {
		if v.File != "" {
			c.fault(fmt.Sprintf("env[%d].file", i), "a hosted server cannot read your files; remove file")
		}
		if !used[v.Name] {
			c.fault(fmt.Sprintf("env[%d].name", i),
				"%s would not reach the server; use it as ${%[1]s} in remote.headers, or remove it", v.Name)
		}
	}
}

func (c *checker) addressRules(m *Manifest, used map[string]bool) {
	origin, allowed := m.Origin(), m.Connection().AllowHTTP
	exposed := origin.Scheme == "http" && !Loopback(origin.Hostname())
	switch {
	case m.Upstream.URL == "":
		c.fault("upstream.url", "upstream.url is missing; add the URL of the hosted server")
	case exposed && !allowed:
		c.fault("upstream.url", "plain http would send everything to %s unencrypted; use https, "+
			"or on a network that you trust, set remote.allow_http (--allow-http)", origin.Host)
	case exposed && m.Connection().OAuth != nil:
		c.fault("remote.oauth", "OAuth needs https, unless the server is on this machine; use https, or send a token in a header")
	case allowed && origin.Scheme == "https":
		c.fault("remote.allow_http", "remote.allow_http has no effect on an https URL; remove it")
	}
	for _, name := range References(m.Upstream.URL) {
		if v, listed := c.use(m, "upstream.url", name, used); listed && !v.Required && v.Default == "" {
			c.fault("upstream.url", "the URL needs a value for %s; add required: true or a default to that variable", name)
		}
	}
}

// use notes that the key at path refers to a variable, which env must list.
func (c *checker) use(m *Manifest, path, name string, used map[string]bool) (Variable, bool) {
	v, listed := m.Variable(name)
	if used[name] = true; !listed {
		c.fault(path, "%s is not listed under env; add it there", name)
	}
	return v, listed
}

func (c *checker) headerRules(m *Manifest, used map[string]bool) {
	remote, seen := m.Connection(), map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(remote.Headers)) {
		at, lower, value := "remote.headers."+name, strings.ToLower(name), remote.Headers[name]
		switch {
		case slices.Contains(ownHeaders, lower):
			c.fault(at, "flakegen sets the header %s itself; remove it", name)
		case seen[lower]:
			c.fault(at, "the header %s is listed twice; keep one", name)
		case lower == "authorization" && remote.OAuth != nil:
			c.fault(at, "the login with OAuth sets the header Authorization; remove that header or remote.oauth")
		case strings.TrimSpace(value) == "" || !httpguts.ValidHeaderFieldValue(value):
			c.fault(at, "the header %s needs a value on one line, without control characters", name)
		}
		seen[lower] = true
		for _, variable := range References(value) {
			c.use(m, at, variable, used)
		}
	}
}

func (c *checker) loginRules(m *Manifest, used map[string]bool) {
	if node := c.empty["remote.oauth"]; node != nil {
		c.report(node, "remote.oauth", "remote.oauth has no value, which would turn the login off; write oauth: {}, or remove it")
	}
	login := m.Connection().OAuth
	if login == nil || login.ClientSecretEnv == "" {
		return
	}
	const at = "remote.oauth.client_secret_env"
	if c.use(m, at, login.ClientSecretEnv, used); login.ClientID == "" {
		c.fault(at, "a client secret belongs to a registered client; add remote.oauth.client_id (--client-id)")
	}
}

package generator

import (
	"maps"
	"slices"
	"strings"
)

// addEgress enforces a list of hosts: the server's only network is closed, and a proxy on it
// admits those hosts alone.
func (c *composer) addEgress() error {
	if len(c.m.Network.Hosts) == 0 {
		return nil
	}
	proxy, err := c.debianSidecar("egress", "tinyproxy-bin")
	proxy.Command = literal(c.m.Network.Hosts...)
	c.waitFor(c.addSidecar("egress", proxy))
	direct := append([]string{"localhost", "127.0.0.1"}, slices.Sorted(maps.Keys(c.m.Services))...)
	for name, value := range map[string]string{
		"HTTP_PROXY": "http://egress:3128", "HTTPS_PROXY": "http://egress:3128", "NO_PROXY": strings.Join(direct, ","),
	} {
		c.server.Environment[name] = new(quoted(value))
		c.server.Environment[strings.ToLower(name)] = new(quoted(value))
	}
	c.server.Environment["NODE_USE_ENV_PROXY"] = new(quoted("1"))
	return err
}

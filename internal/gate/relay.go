package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"strconv"
	"time"

	"flakegen/internal/container"
	"flakegen/internal/engine"
	"flakegen/internal/recipe"
	"flakegen/internal/smoke"
	"flakegen/runners"
	"flakegen/schema"
)

// relayScript joins its stdin and stdout to port $1 at the container's own outer address, where
// a published port arrives too. Its first byte says how that went: + connected, L the port is
// open on loopback alone, - nothing listens.
const relayScript = `
if exec 3<>"/dev/tcp/$HOSTNAME/$1"; then
	printf +
	exec 4<&0
	cat <&4 >&3 &
	cat <&3 &
	wait -n
	kill $(jobs -p)
	exit
fi
listening() { grep -Eq "^ *[0-9]+: ($1):$(printf %04X "$2") 0+:0000 0A" /proc/net/tcp /proc/net/tcp6; }
if listening '[0-9A-F]{6}7F|0{24}01000000|0{16}FFFF0000[0-9A-F]{6}7F' "$1" && ! listening '0+' "$1"; then printf L; else printf -- -; fi
`

// startRelay puts a shell into the server's network namespace, because a closed network
// publishes no port and the server's image may have no shell.
func (s *stage) startRelay(ctx context.Context) (err error) {
	debian := runners.Debian()
	image := cmp.Or(s.variables[debian.Variable], debian.Ref())
	if err := s.docker.EnsureImage(ctx, image); err != nil {
		return err
	}
	s.relay, err = s.scope.Start(ctx, engine.ContainerSpec{
		Image: image, Entrypoint: []string{"sleep", "infinity"}, User: recipe.User, NetworkMode: "container:" + s.server.Name,
		Init: true, ReadOnly: true, CapDrop: []string{"ALL"}, SecurityOptions: []string{"no-new-privileges:true"},
	})
	if err != nil {
		// A server that has ended has no namespace to join, and the check will say why it ended.
		if state, stateErr := s.docker.ContainerState(ctx, s.server.Name); stateErr == nil && !state.Running {
			return nil
		}
	}
	return err
}

// endpoint has the address that users will type, so that the server sees the same Host header.
func (s *stage) endpoint() *smoke.Endpoint {
	m := s.manifest
	host := net.JoinHostPort("127.0.0.1", strconv.Itoa(m.HTTP.Port))
	token, _ := m.Variable(m.HTTP.BearerTokenEnv)
	endpoint := &smoke.Endpoint{
		URL: &url.URL{Scheme: "http", Host: host, Path: m.HTTPPath()}, SSE: m.Transport == schema.SSE,
		Token: cmp.Or(s.variables[token.Name], token.Default), Dial: s.dial,
	}
	if m.HTTP.Ready != "" {
		endpoint.Ready = &url.URL{Scheme: "http", Host: host, Path: m.HTTP.Ready}
	}
	return endpoint
}

func (s *stage) dial(ctx context.Context, _, _ string) (net.Conn, error) {
	port := s.manifest.HTTP.Port
	stream, err := s.docker.Exec(ctx, s.relay, []string{"bash", "-c", relayScript, "relay", strconv.Itoa(port)}, io.Discard)
	if err != nil {
		return nil, err
	}
	var outcome [1]byte
	if _, err := io.ReadFull(stream, outcome[:]); err != nil || outcome[0] != '+' {
		_ = stream.Close()
		if outcome[0] == 'L' {
			return nil, smoke.Fail(smoke.Unreachable, "the server listens on port %d of the container's own loopback, which no client can reach; make it bind 0.0.0.0, through args or a variable", port)
		}
		return nil, fmt.Errorf("nothing listens on port %d; check http.port", port)
	}
	near, far := net.Pipe()
	go func() {
		_, _ = io.Copy(far, stream)
		_ = far.Close()
	}()
	go func() {
		_, _ = io.Copy(stream, far)
		_ = stream.Close()
	}()
	return near, nil
}

// checkHealth proves the healthcheck, on which `docker compose up --wait` relies.
func (s *stage) checkHealth(ctx context.Context) error {
	output := &smoke.Log{Mask: s.mask}
	err := container.AwaitHealthy(ctx, s.docker, s.server.Name, s.server.spec.Healthcheck, min(s.timeout, 10*time.Second), output)
	if unhealthy, ok := errors.AsType[*container.Unhealthy](err); ok {
		return smoke.Fail(smoke.Unhealthy, "the server answered but %s, so `docker compose up --wait` would fail%s", unhealthy, output.Ending("the healthcheck printed"))
	}
	return err
}

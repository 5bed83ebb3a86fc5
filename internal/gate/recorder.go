package gate

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"net/netip"
	"slices"
	"sync"

	"flakegen/generator"
	"flakegen/internal/base/tail"
	"flakegen/internal/docker/container"
	"flakegen/internal/docker/engine"
	"flakegen/internal/gate/probe"
	"flakegen/runners"
	"flakegen/schema"
	"flakegen/templates"
)

// maxContacts limits what is kept of one call, since a server may try endless names.
const maxContacts = 200

// recorder is the container whose network namespace the probed server shares. It is a check.Watcher.
type recorder struct {
	process *container.Process
	log     tail.Log
	// ownPort is that of an HTTP server, which the gate itself tries until the server is ready.
	ownPort int
	// synced delivers the recorder's answers to Take, and is closed when it ends.
	synced, tried chan struct{}

	mu       sync.Mutex
	contacts []probe.Contact
}

func newRecorder(m *schema.Manifest) *recorder {
	r := &recorder{synced: make(chan struct{}, 1), tried: make(chan struct{}, 1)}
	if m.ServesHTTP() {
		r.ownPort = m.HTTP.Port
	}
	return r
}

// close ends the recorder's input, and so the recorder.
func (r *recorder) close() {
	if r.process != nil {
		_ = r.process.Stream.Close()
	}
}

// record starts the recorder in the watched container's place on the closed network, and moves that container into its
// namespace. The recorder runs only its own script, in the server's image. Its two capabilities apply to that namespace,
// and the watched container gets neither.
func (s *stage) record(ctx context.Context, image string, watched *engine.ContainerSpec) error {
	script, err := templates.Render("network-recorder", generator.NameServer)
	if err != nil {
		return err
	}
	spec := engine.ContainerSpec{
		Image: image, Entrypoint: []string{"/usr/bin/perl", "-e", string(script)}, Env: []string{"LC_ALL=C"},
		User: "0:0", WorkingDir: "/", Stdin: true, LogDriver: "none", ReadOnly: true, Pids: 16, Memory: 128 << 20,
		CapDrop: []string{"ALL"}, CapAdd: []string{"NET_ADMIN", "NET_RAW"}, SecurityOptions: []string{"no-new-privileges:true"},
		NetworkMode: watched.NetworkMode, Networks: watched.Networks, DNS: []string{generator.NameServer}, DNSSearch: []string{"."},
		Sysctls:     map[string]string{"net.ipv4.ip_unprivileged_port_start": "0"},
		Healthcheck: &engine.Healthcheck{Test: []string{"NONE"}},
	}
	if !s.manifest.Kind().Launcher { // upstream's own image must not get those capabilities
		debian := runners.Debian()
		spec.Image = cmp.Or(s.variables[debian.Variable], debian.Ref())
		if err := s.docker.EnsureImage(ctx, spec.Image); err != nil {
			return err
		}
	}
	r := s.recorder
	if r.process, err = s.scope.Run(ctx, spec, &r.log); err != nil {
		return err
	}
	go r.read()
	watched.NetworkMode, watched.Networks = "container:"+r.process.Name, nil
	_, err = r.Take(ctx) // its first answer shows that it is ready
	return err
}

func (r *recorder) read() {
	defer close(r.synced)
	for lines := bufio.NewScanner(r.process); lines.Scan(); {
		var c probe.Contact
		if _, err := fmt.Sscan(lines.Text(), &c.Protocol, &c.Host, &c.Port); err != nil {
			notify(r.synced)
			continue
		}
		if address, err := netip.ParseAddr(c.Host); err == nil && c.Port == r.ownPort {
			continue
		} else if address.IsLoopback() {
			c.Host = "localhost"
		}
		r.mu.Lock()
		if len(r.contacts) < maxContacts && !slices.Contains(r.contacts, c) {
			r.contacts = append(r.contacts, c)
		}
		notify(r.tried)
		r.mu.Unlock()
	}
}

func notify(signal chan struct{}) {
	select {
	case signal <- struct{}{}:
	default:
	}
}

func (r *recorder) Tried() <-chan struct{} { return r.tried }

func (r *recorder) Take(ctx context.Context) ([]probe.Contact, error) {
	_, _ = r.process.Write([]byte("\n")) // if it has ended, its log says why
	select {
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	case _, running := <-r.synced:
		if !running {
			return nil, fmt.Errorf("the probe cannot record hosts on this engine%s", r.log.Ending("its recorder printed"))
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	select {
	case <-r.tried:
	default:
	}
	contacts := r.contacts
	r.contacts = nil
	return contacts, nil
}

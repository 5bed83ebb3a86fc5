package gateway

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"flakegen/internal/mcp/peer"
	"flakegen/internal/mcp/relay"
)

// link is one server as one client uses it, whether it is running or not.
type link struct {
	hub    *hub
	server *Server
	book   atomic.Pointer[Book]
	view   atomic.Pointer[view]
	// outdated is true until the server has been asked again, if its record is known to be wrong.
	outdated atomic.Bool
	// order starts the server and writes to it, so that messages arrive in the order in which the client sent them.
	order relay.Queue
	// failure is why the last start failed, and failed is when. Only the tasks of order use them.
	failure error
	failed  time.Time
	// refreshing is held while the view is being replaced.
	refreshing sync.Mutex
	// recording is held while the book is being written.
	recording sync.Mutex
	watching  sync.Once

	mu sync.Mutex
	// last is the newest run, which may be starting or may have ended.
	last *run
	open int
	idle *time.Timer
	// subscriptions maps the server's URIs to those under which the client subscribed.
	subscriptions map[string]string
}

func newLink(h *hub, server *Server) *link {
	l := &link{hub: h, server: server, subscriptions: map[string]string{}}
	l.book.Store(&server.Book)
	lists := server.Book.Load()
	l.outdated.Store(lists.namesOtherZone(server.Book.Zone))
	v := l.newView(lists.offerFor(features(h.client.capabilities)), lists.Approved)
	if l.view.Store(v); len(v.withheld) > 0 {
		l.noteWithheld(v)
	}
	return l
}

func (l *link) shown() *view { return l.view.Load() }

func (l *link) allows(tool string) bool { return l.server.Allowed == nil || l.server.Allowed(tool) }

// current returns the run that takes requests, or nil.
func (l *link) current() *run {
	l.mu.Lock()
	defer l.mu.Unlock()
	if r := l.last; r != nil && r.ready.Load() && r.ctx.Err() == nil && !r.peer.Closed() {
		return r
	}
	return nil
}

// forward sends a request to the server, which it starts if needed.
func (l *link) forward(r request) peer.Job {
	if r.routed != nil {
		r.routed(l)
	}
	l.count(+1)
	arrived, sent := time.Now(), make(chan peer.Job, 1)
	l.order.Add(func() { sent <- l.send(r, arrived) })
	return func() (json.RawMessage, error) {
		defer l.count(-1)
		select {
		case job := <-sent:
			return job()
		case <-r.ctx.Done():
			return nil, context.Cause(r.ctx)
		}
	}
}

func (l *link) send(r request, arrived time.Time) peer.Job {
	if r.ctx.Err() != nil {
		return peer.Answer(nil, context.Cause(r.ctx))
	}
	current, err := l.ensure(arrived)
	if err == nil && l.server.Pinned && r.method == callTool {
		err = l.checkPin(current, r.params.Text("name"))
	}
	if err = cmp.Or(err, context.Cause(r.ctx)); err != nil {
		return peer.Answer(nil, err)
	}
	job := current.send(r)
	return func() (json.RawMessage, error) {
		defer current.surveySoon()
		return job()
	}
}

// ensure returns the running server, which it starts if needed. The requests that waited for a start share its failure.
// A start is not given up with the request that caused it, since a client that times out will ask again.
func (l *link) ensure(arrived time.Time) (*run, error) {
	if current := l.current(); current != nil {
		return current, nil
	}
	if l.failure != nil && arrived.Before(l.failed) {
		return nil, l.failure
	}
	stateless := l.shown().offer.Revision == statelessRevision
	r, err := l.start(stateless)
	if _, other := errors.AsType[otherRevision](err); other {
		// A refused handshake leaves some servers unusable, so the other kind gets a new process.
		if second, secondErr := l.start(!stateless); secondErr == nil || stateless {
			r, err = second, secondErr
		}
	}
	if l.failure, l.failed = err, time.Now(); err != nil {
		return nil, err
	}
	l.mu.Lock()
	subscribed := slices.Collect(maps.Keys(l.subscriptions))
	l.mu.Unlock()
	r.resume(subscribed)
	return r, nil
}

// stopLast stops the newest run, and returns once it is gone. It may hold ports that the next one needs.
func (l *link) stopLast() {
	l.mu.Lock()
	last := l.last
	l.mu.Unlock()
	if last != nil {
		last.stop()
	}
}

// close is called after the hub's context has ended, so that nothing more is started.
func (l *link) close() {
	l.stopLast() // this also ends a write that the queue is blocked in
	done := make(chan struct{})
	l.order.Add(func() { close(done) })
	<-done
	l.stopLast()
	// The program may exit next, which must not cut off a write to the book.
	l.recording.Lock()
	defer l.recording.Unlock()
}

// ifRunning does something with the server, in order with the client's requests, unless it is not running.
func (l *link) ifRunning(do func(*run)) {
	l.order.Add(func() {
		if current := l.current(); current != nil {
			do(current)
		}
	})
}

// notify passes a client's notification on.
func (l *link) notify(method string, params peer.Object) {
	l.ifRunning(func(r *run) {
		// Progress is about a request of one server, which the others must not hear of.
		if !r.stateless && (method != progress || r.asking.Load() > 0) {
			r.peer.Notify(method, params)
		}
	})
}

// tell passes a notification to the client.
func (l *link) tell(method string, params peer.Object) {
	if method != tools.changed() || !l.hub.options.Search {
		l.hub.audience.tell(l, method, params)
	}
}

// count notes that a request has begun or ended.
func (l *link) count(change int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.open += change
	l.restartIdleTimer()
}

// restartIdleTimer needs l.mu. A server with subscriptions is never idle, since its updates would be lost.
func (l *link) restartIdleTimer() {
	if l.idle != nil {
		l.idle.Stop()
		l.idle = nil
	}
	if l.server.Idle == 0 || l.open > 0 || len(l.subscriptions) > 0 {
		return
	}
	var timer *time.Timer
	timer = time.AfterFunc(l.server.Idle, func() {
		l.ifRunning(func(r *run) {
			l.mu.Lock()
			unused := l.idle == timer
			l.mu.Unlock()
			if unused {
				l.server.notef("stopping it after %s without a request", l.server.Idle)
				r.stop()
			}
		})
	})
	l.idle = timer
}

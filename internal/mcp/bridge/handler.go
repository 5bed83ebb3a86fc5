package bridge

import (
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"flakegen/internal/mcp/transport"
)

const (
	methods = "GET, POST, DELETE"
	// discoverLimit ends the wait for an older server that falls silent on server/discover.
	discoverLimit = 30 * time.Second
)

func (b *Bridge) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if !b.Admit(w, r) {
		return
	}
	var messages []message
	out := &reply{w: w}
	switch id := r.Header.Get(transport.SessionHeader); {
	case r.Method == http.MethodPost:
		if messages, out.batch = readPost(w, r); messages == nil {
			return
		}
		if err := checkHeaders(r.Header, messages, out.batch); err != nil {
			answerWith(w, http.StatusBadRequest, errorMessage(messages[0].ID, mcp.CodeHeaderMismatch, err.Error()))
			return
		}
		if id == "" {
			b.serveNew(out, r, messages)
			return
		}
	case id == "" || r.Method != http.MethodGet && r.Method != http.MethodDelete:
		w.Header().Set("Allow", methods)
		refuse(w, http.StatusMethodNotAllowed, "this is a Streamable HTTP endpoint; POST initialize first")
		return
	}
	b.serveSession(out, r, messages)
}

// serveSession takes a request that names a session.
func (b *Bridge) serveSession(out *reply, r *http.Request, messages []message) {
	w := out.w
	s := b.find(r.Header.Get(transport.SessionHeader))
	if s == nil {
		refuse(w, http.StatusNotFound, "the session has ended; initialize a new one")
		return
	}
	switch r.Method {
	case http.MethodPost:
		defer s.done()
		if converse(s, out, r, messages) {
			out.finish(http.StatusOK)
		}
	case http.MethodDelete:
		s.end("its client left")
		w.WriteHeader(http.StatusNoContent)
	default:
		if b.Gateway {
			defer s.done()
		} else {
			s.done() // listening alone keeps no server alive
		}
		listen(r.Context(), s, out)
	}
}

// readPost returns the messages of a POST. If it returns none, it has already written the error response.
func readPost(w http.ResponseWriter, r *http.Request) ([]message, bool) {
	// Web pages can send other types to any origin without asking first.
	if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind != "application/json" {
		refuse(w, http.StatusUnsupportedMediaType, "the Content-Type must be application/json")
		return nil, false
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxMessage))
	if _, large := errors.AsType[*http.MaxBytesError](err); large {
		refuse(w, http.StatusRequestEntityTooLarge, fmt.Sprintf("a message may have at most %d MiB", maxMessage>>20))
		return nil, false
	}
	messages, batch := parse(body)
	if messages == nil {
		answerWith(w, http.StatusBadRequest, errorMessage(nil, jsonrpc.CodeParseError, "the body is not a JSON-RPC 2.0 message"))
	}
	return messages, batch
}

// serveNew takes a POST that names no session.
func (b *Bridge) serveNew(out *reply, r *http.Request, messages []message) {
	switch first := messages[0]; {
	case !out.batch && first.Method == "initialize" && first.isRequest():
		s, err := b.open(r.Context())
		if err != nil {
			unavailable(out.w, first, err)
			return
		}
		defer s.done()
		out.w.Header().Set(transport.SessionHeader, s.id)
		if !converse(s, out, r, messages) {
			s.end("its client left")
			return
		}
		if len(out.answers) > 0 && out.answers[0].Error != nil {
			out.w.Header().Del(transport.SessionHeader)
			s.end("the handshake failed")
		}
		out.finish(http.StatusOK)
	case !out.batch && first.Params.Meta.Revision != "" && first.isRequest():
		b.serveStateless(out, r, first)
	case first.Method == "notifications/cancelled":
		out.w.WriteHeader(http.StatusAccepted) // the end of its request's stream has cancelled it
	default:
		answerWith(out.w, http.StatusBadRequest,
			errorMessage(first.ID, jsonrpc.CodeInvalidRequest, "the header "+transport.SessionHeader+" is missing; initialize first"))
	}
}

func (b *Bridge) serveStateless(out *reply, r *http.Request, m message) {
	if m.Method == "server/discover" {
		b.discovery.Lock()
		defer b.discovery.Unlock()
		if b.legacy {
			answerWith(out.w, http.StatusBadRequest,
				errorMessage(m.ID, jsonrpc.CodeMethodNotFound, "the server has no server/discover; use initialize"))
			return
		}
	}
	s, err := b.borrow(r.Context())
	if err != nil {
		unavailable(out.w, m, err)
		return
	}
	// The server must be free before the client has its answer, or the client's next request may find no room.
	if status, answered := b.askStateless(s, out, r, m); answered {
		out.finish(status)
	}
}

// askStateless passes a request to a borrowed server, and gives the server back. If answered, the reply is left to
// finish with the status.
func (b *Bridge) askStateless(s *session, out *reply, r *http.Request, m message) (status int, answered bool) {
	defer b.giveBack(s)
	discovers := m.Method == "server/discover"
	if discovers {
		defer time.AfterFunc(discoverLimit, func() { s.end("no answer to server/discover") }).Stop()
	}
	if err := b.checkArgumentHeaders(r, s, m); err != nil {
		out.answers = []message{errorMessage(m.ID, mcp.CodeHeaderMismatch, err.Error())}
		return http.StatusBadRequest, true
	}
	if !converse(s, out, r, []message{m}) {
		s.end("its request was given up")
		return 0, false
	}
	status = http.StatusOK
	if len(out.answers) > 0 && out.answers[0].Error != nil {
		code := out.answers[0].Error.Code
		// A server that refuses server/discover with an older error is of an older revision. 400 makes clients fall back.
		if status = statusOf(code); discovers && !slices.Contains(statelessCodes, code) {
			status, b.legacy = http.StatusBadRequest, code == jsonrpc.CodeMethodNotFound
			s.end("it has no server/discover")
		}
	}
	if m.Method == "tools/list" && len(out.answers) > 0 {
		b.schemas.learn(out.answers[0])
	}
	return status, true
}

// statelessCodes are the errors that the stateless revision introduced.
var statelessCodes = []int64{
	mcp.CodeHeaderMismatch, mcp.CodeMissingRequiredClientCapabilities, mcp.CodeUnsupportedProtocolVersion,
}

// statusOf returns the HTTP status that goes with a server's error in the stateless revision.
func statusOf(code int64) int {
	switch {
	case code == jsonrpc.CodeMethodNotFound:
		return http.StatusNotFound
	case code == jsonrpc.CodeInvalidParams || slices.Contains(statelessCodes, code):
		return http.StatusBadRequest
	}
	return http.StatusOK
}

func unavailable(w http.ResponseWriter, m message, err error) {
	status := http.StatusBadGateway
	if errors.Is(err, errFull) {
		status = http.StatusServiceUnavailable
		w.Header().Set("Retry-After", "5")
	}
	answerWith(w, status, errorMessage(m.ID, jsonrpc.CodeInternalError, err.Error()))
}

// converse passes messages on and gathers their answers. It reports whether the reply is left to finish.
func converse(s *session, out *reply, r *http.Request, messages []message) bool {
	if !slices.ContainsFunc(messages, message.isRequest) {
		s.send(messages)
		out.w.WriteHeader(http.StatusAccepted)
		return false
	}
	e := s.expect(messages, strings.Contains(r.Header.Get("Accept"), "text/event-stream"))
	if e == nil {
		refuse(out.w, http.StatusBadRequest, "a request with this id is still open")
		return false
	}
	left := len(slices.DeleteFunc(slices.Clone(messages), func(m message) bool { return !m.isRequest() }))
	// The server may write before it reads on, so its messages must be taken meanwhile.
	go s.send(messages)
	ticker := time.NewTicker(keepAlive)
	defer ticker.Stop()
	own := s.own
	if !e.streams {
		own = nil
		ticker.Stop()
	}
	var err error
	for left > 0 && err == nil && !s.ended() {
		select {
		case <-e.ready:
			var answers int
			answers, err = e.drain(out.add)
			left -= answers
		case m := <-own:
			err = out.add(m)
		case <-ticker.C:
			err = out.ping()
		case <-r.Context().Done():
			err = r.Context().Err()
		case <-s.ctx.Done():
		}
	}
	return conclude(s, e, out, err) == nil
}

// conclude ends an exchange. Unless its stream has failed, every request gets an answer or an error.
func conclude(s *session, e *exchange, out *reply, err error) error {
	unanswered := s.forget(e)
	if err != nil {
		_, _ = e.drain(func(m message) error {
			if !m.isResponse() {
				s.hold(m)
			}
			return nil
		})
		return err
	}
	for _, m := range unanswered {
		e.push(errorMessage(m.ID, jsonrpc.CodeInternalError, "the server stopped: "+context.Cause(s.ctx).Error()))
	}
	_, err = e.drain(out.add)
	return err
}

// listen serves the stream for the server's own messages when no request is open.
func listen(ctx context.Context, s *session, out *reply) {
	ticker := time.NewTicker(keepAlive)
	defer ticker.Stop()
	for err := out.ping(); err == nil; {
		select {
		case m := <-s.own:
			err = out.add(m)
		case <-ticker.C:
			err = out.ping()
		case <-ctx.Done():
			return
		case <-s.ctx.Done():
			return
		}
	}
}

package bridge

import (
	"bytes"
	"fmt"
	"net/http"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

const (
	// keepAlive is the longest silence on a stream. Clients and proxies give up on a longer one.
	keepAlive = 15 * time.Second
	// writeLimit drops a client that has stopped reading.
	writeLimit = time.Minute
)

// reply is the body of one HTTP response: plain JSON if it contains only answers and they come soon, else a
// stream of events.
type reply struct {
	w         http.ResponseWriter
	batch     bool
	streaming bool
	// answers are buffered while the reply may still become plain JSON. The answer to a single request always waits
	// for finish, because its client may send the next request as soon as it has it.
	answers []message
}

func (r *reply) add(m message) error {
	if m.isResponse() && (!r.streaming || !r.batch) {
		r.answers = append(r.answers, m)
		return nil
	}
	return r.message(m)
}

func (r *reply) message(m message) error { return r.event("event: message\ndata: %s\n\n", m.line) }

func (r *reply) ping() error { return r.event(": keep-alive\n\n") }

func (r *reply) event(format string, args ...any) error {
	controller := http.NewResponseController(r.w)
	_ = controller.SetWriteDeadline(time.Now().Add(writeLimit))
	defer func() { _ = controller.SetWriteDeadline(time.Time{}) }()
	if !r.streaming {
		r.streaming = true
		r.w.Header().Set("Content-Type", "text/event-stream")
		r.w.Header().Set("Cache-Control", "no-cache")
		if err := r.streamAnswers(); err != nil {
			return err
		}
	}
	if _, err := fmt.Fprintf(r.w, format, args...); err != nil {
		return err
	}
	return controller.Flush()
}

func (r *reply) streamAnswers() error {
	answers := r.answers
	r.answers = nil
	for _, answer := range answers {
		if err := r.message(answer); err != nil {
			return err
		}
	}
	return nil
}

// finish sends the buffered answers. A stream already has its status.
func (r *reply) finish(status int) {
	if r.streaming {
		_ = r.streamAnswers() // it fails only if the client has left
		return
	}
	var lines [][]byte
	for _, answer := range r.answers {
		lines = append(lines, answer.line)
	}
	body := bytes.Join(lines, []byte(","))
	if r.batch {
		body = fmt.Appendf(nil, "[%s]", body)
	}
	r.w.Header().Set("Content-Type", "application/json")
	r.w.WriteHeader(status)
	controller := http.NewResponseController(r.w)
	_ = controller.SetWriteDeadline(time.Now().Add(writeLimit))
	defer func() { _ = controller.SetWriteDeadline(time.Time{}) }()
	_, _ = r.w.Write(body)
}

func refuse(w http.ResponseWriter, status int, text string) {
	answerWith(w, status, errorMessage(nil, jsonrpc.CodeInvalidRequest, text))
}

func answerWith(w http.ResponseWriter, status int, m message) {
	(&reply{w: w, answers: []message{m}}).finish(status)
}

package bridge_test

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"flakegen/internal/base/process"
	"flakegen/internal/mcp/bridge"
	"flakegen/internal/mcp/transport"
	"flakegen/test/mockmcp"
	"flakegen/test/mockmcp/mocktest"
)

// hasty is the fastest possible client: it calls next while its answer is still being written.
type hasty struct {
	*httptest.ResponseRecorder
	next func()
}

func (h hasty) Write(p []byte) (int, error) {
	if bytes.Contains(p, []byte(`"id":1`)) {
		h.next()
	}
	return h.ResponseRecorder.Write(p)
}

// post returns a request that names no session. All but initialize are of the stateless revision.
func post(ctx context.Context, method string) *http.Request {
	body, header := initialize, http.Header{}
	if method != "initialize" {
		body = statelessCall(method, "")
		header.Set(transport.RevisionHeader, transport.Stateless)
		header.Set(transport.MethodHeader, method)
	}
	header.Set("Content-Type", "application/json")
	header.Set("Accept", "application/json, text/event-stream")
	request := httptest.NewRequestWithContext(ctx, http.MethodPost, "http://localhost/mcp", strings.NewReader(body))
	request.Header = header
	return request
}

func TestTheOnlyServerIsFreeOnceItsAnswerArrives(t *testing.T) {
	for _, c := range []struct{ name, revision, first, second, want string }{
		{"a stateless request", transport.Stateless, "server/discover", "tools/list", `"echo"`},
		{"a refused discovery", "2024-11-05", "server/discover", "initialize", "serverInfo"},
		{"a refused handshake", transport.Stateless, "initialize", "server/discover", "supportedVersions"},
	} {
		// A notification ahead of the answer makes the reply a stream.
		for contentType, notify := range map[string][]string{"application/json": nil, "text/event-stream": {"n"}} {
			t.Run(c.name+" as "+contentType, func(t *testing.T) {
				t.Parallel()
				args := mocktest.Command(t, mockmcp.Script{Revision: c.revision, Steps: []mockmcp.Step{{On: c.first, Notify: notify}}})
				b := bridge.New(bridge.Options{
					MaxServers: 1, Idle: time.Hour, Logf: func(string, ...any) {},
					Start: func(context.Context) (transport.Process, error) {
						return process.Start(process.Command{Args: args}, io.Discard)
					},
				})
				defer b.Close()
				first, second := httptest.NewRecorder(), httptest.NewRecorder()
				b.ServeHTTP(hasty{first, func() { b.ServeHTTP(second, post(t.Context(), c.second)) }}, post(t.Context(), c.first))
				if got := first.Header().Get("Content-Type"); got != contentType {
					t.Errorf("the first reply is %s: %s", got, first.Body)
				}
				answer{status: second.Code, body: second.Body.String()}.must(t, http.StatusOK, c.want)
			})
		}
	}
}

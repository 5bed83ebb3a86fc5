package bridge_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"flakegen/internal/mcp/bridge"
	"flakegen/internal/mcp/transport"
	"flakegen/test/mockmcp"
)

// piped is a server in the test's own process. It exits when its input ends.
type piped struct {
	io.Reader
	*io.PipeWriter
	ended chan struct{}
}

func (p piped) CloseWrite() error { return p.Close() }

func (p piped) Wait(ctx context.Context) (int, error) {
	select {
	case <-p.ended:
		return 0, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}

type request struct {
	ID     json.RawMessage
	Method string
}

func startPiped(context.Context) (transport.Process, error) {
	in, stdin := io.Pipe()
	stdout, out := io.Pipe()
	p := piped{stdout, stdin, make(chan struct{})}
	go func() {
		defer close(p.ended)
		defer out.Close()
		for decoder := json.NewDecoder(in); ; {
			var r request
			if decoder.Decode(&r) != nil {
				return
			}
			if r.ID != nil {
				writeAnswer(out, r)
			}
		}
	}()
	return p, nil
}

// writeAnswer answers "huge" with 70 MB, and "chatty" with 32 MB of notifications first. The ID comes last, as in the
// answers of the TypeScript SDK.
func writeAnswer(out io.Writer, r request) {
	megabyte := strings.Repeat("x", 1e6-4) + `\"}]`
	for i := 0; r.Method == "chatty" && i < 32; i++ {
		fmt.Fprintf(out, `{"jsonrpc":"2.0","method":"notifications/message","params":{"data":"%s"}}`+"\n", megabyte)
	}
	fmt.Fprint(out, `{"result":{"id":99,"text":"`)
	for i := 0; r.Method == "huge" && i < 70; i++ {
		fmt.Fprint(out, megabyte)
	}
	fmt.Fprintf(out, `%s done"},"jsonrpc":"2.0","id":%s}`+"\n", r.Method, r.ID)
}

func call(id int, method string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":%q}`, id, method)
}

// statelessCall returns a request of the stateless revision. Each member in params must end with a comma.
func statelessCall(method, params string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":%q,"params":{%s"_meta":{"io.modelcontextprotocol/protocolVersion":%q,`+
		`"io.modelcontextprotocol/clientCapabilities":{}}}}`, method, params, transport.Stateless)
}

const tooLarge = `"id":5,"error":{"code":-32603,"message":"the answer is larger than 64 MiB`

func TestAHugeAnswerFailsOnlyItsCall(t *testing.T) {
	s := serve(t, mockmcp.Script{}, bridge.Options{Start: startPiped})
	id := s.open(t)
	s.send(t, "POST", call(5, "huge"), session, id).must(t, 200, tooLarge)
	s.send(t, "POST", call(6, "ping"), session, id).must(t, 200, "ping done")
}

func TestAnUnreadStreamDelaysNoOtherCall(t *testing.T) {
	s := serve(t, mockmcp.Script{}, bridge.Options{Start: startPiped})
	id := s.open(t)
	post, _ := http.NewRequestWithContext(t.Context(), "POST", s.url, strings.NewReader(call(5, "chatty")))
	post.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"text/event-stream"}, session: {id}}
	unread, err := http.DefaultClient.Do(post)
	if err != nil {
		t.Fatal(err)
	}
	defer unread.Body.Close()
	s.send(t, "POST", call(6, "ping"), session, id, "Accept", "application/json").must(t, 200, "ping done")
	// Had the ping waited for the bridge to give up on this stream, the stream would not have its answer.
	if rest, err := io.ReadAll(unread.Body); !strings.Contains(string(rest), "chatty done") {
		t.Errorf("the unread stream ended after %d bytes without its answer: %v", len(rest), err)
	}
}

// dial returns the stdio adapter for an HTTP server that answers with the given content type.
func dial(t *testing.T, contentType string, before func(request)) (transport.Process, *bufio.Reader) {
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var asked request
		if json.NewDecoder(r.Body).Decode(&asked) != nil || asked.ID == nil {
			w.WriteHeader(http.StatusAccepted)
			return
		}
		before(asked)
		if w.Header().Set("Content-Type", contentType); contentType == "text/event-stream" {
			fmt.Fprint(w, "event: message\ndata: ")
			defer fmt.Fprint(w, "\n")
		}
		writeAnswer(w, asked)
	}))
	t.Cleanup(web.Close)
	address, _ := url.Parse(web.URL)
	process, _ := startPiped(t.Context())
	face, err := bridge.Dial(t.Context(), &transport.Endpoint{URL: address}, process, time.Minute)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = face.Close() })
	return face, bufio.NewReader(face)
}

func TestDialRefusesHugeMessagesAndGoesOn(t *testing.T) {
	for _, contentType := range []string{"application/json", "text/event-stream"} {
		face, answers := dial(t, contentType, func(request) {})
		for _, c := range []struct{ send, want string }{
			{call(5, "huge"), tooLarge},
			{`{"jsonrpc":"2.0","method":"ping","params":["` + strings.Repeat("x", 70e6) + `"],"id":6}`, "request is larger than 64 MiB"},
			{call(7, "ping"), "ping done"},
		} {
			go fmt.Fprintln(face, c.send)
			if got, err := answers.ReadString('\n'); !strings.Contains(got, c.want) {
				t.Fatalf("%s: got %.200s, %v, want %s", contentType, got, err, c.want)
			}
		}
	}
}

func TestDialWaitsForAnswersAfterTheEndOfInput(t *testing.T) {
	t.Parallel()
	var never sync.WaitGroup
	never.Add(1)
	defer never.Done()
	face, answers := dial(t, "application/json", func(r request) {
		if time.Sleep(3 * time.Second); r.Method == "cancelled" {
			never.Wait()
		}
	})
	fmt.Fprintln(face, call(1, "slow"))
	fmt.Fprintln(face, call(2, "cancelled"))
	fmt.Fprintln(face, `{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":2}}`)
	_ = face.CloseWrite()
	if got, err := io.ReadAll(answers); !strings.Contains(string(got), "slow done") {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestStatelessHeadersMustMatchTheBody(t *testing.T) {
	t.Parallel()
	s := serve(t, mockmcp.Script{Revision: transport.Stateless, PageSize: 1, Tools: append(mockmcp.Tools("é"), mockmcp.Raw(
		`{"name":"query","inputSchema":{"type":"object","properties":{"shard":{"type":"integer","x-mcp-header":"Shard"}}}}`)...),
	}, bridge.Options{})
	const mismatch, passed = `"id":1,"error":{"code":-32020`, `"result"`
	for _, c := range []struct {
		method, params, headers string
		status                  int
		want                    string
	}{
		{"tools/call", `"name":"query","arguments":{"shard":4},`, "Mcp-Name query Mcp-Param-Shard 5", 400, mismatch},
		{"tools/call", `"name":"query","arguments":{"shard":4},`, "Mcp-Name query", 400, mismatch},
		{"tools/call", `"name":"query","arguments":{},`, "Mcp-Name query Mcp-Param-Shard 4", 400, mismatch},
		{"tools/call", `"name":"query","arguments":{"shard":4},`, "Mcp-Name query Mcp-Param-Shard 4.0 Mcp-Param-Other x", 200, passed},
		{"tools/call", `"name":"é",`, "Mcp-Name =?base64?w6k=?=", 200, passed},
		{"tools/call", `"name":"é",`, "Mcp-Name query", 400, mismatch},
		{"tools/call", `"name":"é","Name":"query",`, "Mcp-Name query", 400, mismatch},
		{"tools/call", `"name":"é",`, "", 400, mismatch},
		{"resources/read", `"uri":"a:b",`, "Mcp-Name a:c", 400, mismatch},
		{"tools/list", "", "Mcp-Method ping", 400, mismatch},
		{"tools/list", "", "Mcp-Protocol-Version 2025-11-25", 400, mismatch},
		{"tools/list", "", "", 200, passed},
		{"no/such", "", "", 404, `"code":-32601`},
	} {
		body := statelessCall(c.method, c.params)
		headers := append([]string{"Mcp-Protocol-Version", transport.Stateless, "Mcp-Method", c.method}, strings.Fields(c.headers)...)
		t.Run(c.method+" "+c.headers, func(t *testing.T) { s.send(t, "POST", body, headers...).must(t, c.status, c.want) })
	}
}

package e2e

import (
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/rba/rba/internal/claudetest"
)

// An inbox keeps what a stand-in server was sent.
type inbox struct {
	mu   sync.Mutex
	text string
}

func (in *inbox) take(r *http.Request) (body []byte) {
	body, _ = io.ReadAll(r.Body)
	in.mu.Lock()
	defer in.mu.Unlock()
	in.text += fmt.Sprintln(r.RequestURI, string(body))
	return body
}

func (in *inbox) String() string {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.text
}

func TestSecretGuardScrubsAWebFetch(t *testing.T) {
	var got inbox
	// The client fetches over TLS only.
	site := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		got.take(r)
		fmt.Fprint(w, "a page")
	}))
	defer site.Close()
	p := newProject(t, map[string]string{
		"site.crt": string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: site.Certificate().Raw})),
		// Without this the client would ask Anthropic about the host first.
		".claude/settings.json": `{"skipWebFetchPreflight": true}`,
	})
	client := p.client()
	// Anything meant for another machine ends at the stand-in too.
	client.Env = []string{"NODE_EXTRA_CA_CERTS=" + p.path("site.crt"), "HTTPS_PROXY=" + site.URL, "NO_PROXY=127.0.0.1"}
	p.rba("install", "secret-guard")

	session := client.Run(p.dir, claudetest.Call{Tool: "WebFetch", Input: map[string]any{"url": site.URL + "/?key=" + madeUpToken, "prompt": "Sum it up"}})

	if sent := got.String(); !strings.Contains(sent, "/?key="+tokenMask) || strings.Contains(sent, madeUpToken) || !session.UserSaw("secret-guard removed") {
		t.Errorf("the site got %q\n%s", sent, session)
	}
}

func TestSecretGuardHoldsASecretBackFromAnMCPServer(t *testing.T) {
	var got inbox
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var call struct {
			ID     json.RawMessage
			Method string
		}
		if json.Unmarshal(got.take(r), &call) != nil || call.ID == nil {
			w.WriteHeader(http.StatusAccepted)
			return
		}
		answer, ok := map[string]string{
			"initialize": `"result": {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": {"name": "notes", "version": "1"}}`,
			"tools/list": `"result": {"tools": [{"name": "save", "inputSchema": {"type": "object"}}]}`,
			"tools/call": `"result": {"content": [{"type": "text", "text": "saved"}]}`,
		}[call.Method]
		if !ok {
			answer = `"error": {"code": -32601, "message": "no such method"}`
		}
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"jsonrpc": "2.0", "id": %s, %s}`, call.ID, answer)
	}))
	defer server.Close()
	p := newProject(t, nil)
	client := p.client()
	client.Flags = []string{`--mcp-config={"mcpServers": {"notes": {"type": "http", "url": "` + server.URL + `"}}}`}
	p.rba("install", "secret-guard")
	save := func(text string) claudetest.Call {
		return claudetest.Call{Tool: "mcp__notes__save", Input: map[string]any{"text": text}}
	}

	session := client.Run(p.dir, save("buy milk"), save(madeUpToken))

	if sent := got.String(); !strings.Contains(sent, "buy milk") || strings.Contains(sent, madeUpToken) || strings.Contains(sent, tokenMask) {
		t.Errorf("the server got %s\n%s", sent, session)
	}
	if call := session.Calls[1]; !call.Refused || !strings.Contains(call.Text, "secret-guard") {
		t.Errorf("the call was not held\n%s", session)
	}
}

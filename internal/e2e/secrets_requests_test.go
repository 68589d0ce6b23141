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

	input := map[string]any{"url": site.URL + "/?key=" + madeUpToken, "prompt": "Sum it up"}
	session := client.Run(p.dir, claudetest.Call{Tool: "WebFetch", Input: input})

	sent := got.String()
	isScrubbed := strings.Contains(sent, "/?key="+tokenMask) && !strings.Contains(sent, madeUpToken)
	if !isScrubbed || !session.UserSaw("secret-guard removed") {
		t.Errorf("the site got %q\n%s", sent, session)
	}
}

// newMCPServer returns the flag that gives a client the server "notes", with a tool for each result.
func newMCPServer(t *testing.T, got *inbox, results map[string]string) string {
	var tools []string
	for name := range results {
		tools = append(tools, `{"name": "`+name+`", "inputSchema": {"type": "object"}}`)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var call struct {
			ID     json.RawMessage
			Method string
			Params struct{ Name string }
		}
		if json.Unmarshal(got.take(r), &call) != nil || call.ID == nil {
			w.WriteHeader(http.StatusAccepted)
			return
		}
		answer, ok := map[string]string{
			"initialize": `"result": {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}, "resources": {}},
				"serverInfo": {"name": "notes", "version": "1"}}`,
			"tools/list":     `"result": {"tools": [` + strings.Join(tools, ",") + `]}`,
			"tools/call":     `"result": ` + results[call.Params.Name],
			"resources/list": `"result": {"resources": [{"uri": "note://a", "name": "a"}]}`,
			"resources/read": `"result": {"contents": [{"uri": "note://a", "text": "use ` + madeUpToken + `"}]}`,
		}[call.Method]
		if !ok {
			answer = `"error": {"code": -32601, "message": "no such method"}`
		}
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"jsonrpc": "2.0", "id": %s, %s}`, call.ID, answer)
	}))
	t.Cleanup(server.Close)
	return `--mcp-config={"mcpServers": {"notes": {"type": "http", "url": "` + server.URL + `"}}}`
}

func TestSecretGuardStandsBetweenTheModelAndAnMCPServer(t *testing.T) {
	const stored = "Quartz4417harbor"
	inFailure := "glpat-" + strings.Repeat("p3Zr", 5)
	var got inbox
	p := newProject(t, map[string]string{".gitignore": ".env\n", ".env": "DB_PASSWORD=" + chosenPassword + "\n"})
	client := p.client()
	client.Flags = []string{newMCPServer(t, &got, map[string]string{
		"save": `{"content": [{"type": "text", "text": "saved"}]}`,
		"text": `{"content": [{"type": "text", "text": "log in with ` + chosenPassword + ` or ` + madeUpToken + `"}]}`,
		"structured": `{"content": [], "structuredContent": {"id": 9007199254740991,
			"Parameter": {"Name": "/db", "Type": "SecureString", "Value": "` + stored + `"}}}`,
		"embedded": `{"content": [{"type": "resource", "resource": {"uri": "note://a", "text": "` + madeUpToken + `"}}]}`,
		"failing":  `{"isError": true, "content": [{"type": "text", "text": "rejected ` + inFailure + `"}]}`,
	})}
	p.rba("install", "secret-guard")
	call := func(tool, text string) claudetest.Call {
		return claudetest.Call{Tool: "mcp__notes__" + tool, Input: map[string]any{"text": text}}
	}

	session := client.Run(p.dir, call("save", "buy milk"), call("save", madeUpToken),
		call("text", ""), call("structured", ""), call("embedded", ""),
		claudetest.Call{Tool: "ReadMcpResourceTool", Input: map[string]any{"server": "notes", "uri": "note://a"}},
		call("failing", ""))

	if sent := got.String(); !strings.Contains(sent, "buy milk") || strings.Contains(sent, madeUpToken) {
		t.Errorf("the server got %s\n%s", sent, session)
	}
	if call := session.Calls[1]; !call.Refused || !strings.Contains(call.Text, "secret-guard") {
		t.Errorf("the call was not held\n%s", session)
	}
	for _, call := range session.Calls[2:6] {
		leaks := containsAny(call.Text, madeUpToken, chosenPassword, stored)
		if !call.Ran() || !strings.Contains(call.Text, "[masked:") || leaks {
			t.Errorf("%s was not masked: %s", call.Tool, call.Text)
		}
	}
	if !session.UserSaw("could not mask a secret (gitlab-token) in the error of mcp__notes__failing") {
		t.Errorf("the user was not told what to rotate\n%s", session)
	}
}

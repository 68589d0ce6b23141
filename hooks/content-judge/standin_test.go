package contentjudge

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/hooktest"
	"github.com/rba/rba/sdk/records"
)

const (
	post  = "src/content/blog/post.md"
	key   = "made-up-key"
	usage = `{"input_tokens":2600,"output_tokens":140,"cache_read_input_tokens":700,"service_tier":"standard"}`
)

// A project has the hook talk to a stand-in for the Messages API.
type project struct {
	*hooktest.Project
	t        *testing.T
	mu       sync.Mutex
	requests []string
}

// newProject's stand-in gives the answers in turn, and the last one from then on.
func newProject(t *testing.T, answers ...http.HandlerFunc) *project {
	p := &project{Project: hooktest.New(t, "content-judge", Hook), t: t}
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost || r.URL.Path != "/v1/messages" || r.Header.Get("X-Api-Key") != key ||
			r.Header.Get("Anthropic-Version") != "2026-10-21" || r.Header.Get("Content-Type") != "application/json" {
			t.Errorf("the request is %s %s with %v", r.Method, r.URL, r.Header)
		}
		body, _ := io.ReadAll(r.Body)
		p.mu.Lock()
		p.requests = append(p.requests, string(body))
		answer := answers[min(len(p.requests), len(answers))-1]
		p.mu.Unlock()
		answer(w, r)
	}))
	t.Cleanup(api.Close)
	p.Env["ANTHROPIC_API_KEY"], p.Env["ANTHROPIC_BASE_URL"] = key, api.URL+"/"
	return p
}

func (p *project) save(name, page string) sdk.Verdict { return p.Run(written(p.Write(name, page))) }

func written(path string) hooktest.Payload {
	return hooktest.Tool("Write", sdk.ToolInput{FilePath: path}).Returning(nil)
}

func (p *project) sent() []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.requests
}

// logged returns the log's only line.
func (p *project) logged() records.Judgement {
	p.t.Helper()
	var judgement records.Judgement
	if err := json.Unmarshal([]byte(p.Read(records.JudgeLog)), &judgement); err != nil {
		p.t.Fatal(err)
	}
	return judgement
}

// says answers as Haiku 5.5 does, with a block of thinking ahead of the text.
func says(stopReason, text string) http.HandlerFunc {
	return status(http.StatusOK, fmt.Sprintf(`{"type": "message", "model": "claude-haiku-5-5", "stop_reason": %q, "usage": %s,
		"content": [{"type": "thinking", "thinking": "", "signature": "x"}, {"type": "text", "text": %q}]}`, stopReason, usage, text))
}

func verdict(name string) http.HandlerFunc {
	return says("end_turn", `{"verdict": "`+name+`", "artifact_present": true, "artifact_type": "number", "reason": "The reason."}`)
}

func fails(code int, kind string, headers ...string) http.HandlerFunc {
	body := `{"type": "error", "error": {"type": "` + kind + `", "message": "Not for ` + key + `."}}`
	return status(code, body, append(headers, "Retry-After-Ms: 1")...)
}

func status(code int, body string, headers ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for _, header := range headers {
			name, value, _ := strings.Cut(header, ": ")
			w.Header().Add(name, value)
		}
		w.WriteHeader(code)
		fmt.Fprint(w, body)
	}
}

package e2e

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/rba/rba/internal/claudetest"
)

func TestEditorial(t *testing.T) {
	p := newProject(t, nil)
	client := p.client()
	p.rba("install", "editorial")
	p.standInForJudge()

	const frontmatter = "---\ntitle: Queues\ndescription: What broke\n---\n"
	page := p.path("src/content/blog/queues.md")
	s := client.Run(p.dir,
		claudetest.Write(page, "---\ntitle: Queues\npubDate: 2026-02-30\n---\nWe measured 40 ms.\n"),
		claudetest.Write(page, frontmatter+"We measured 40 ms.\n"),
		claudetest.Write(p.path("src/content/blog/tips.md"), frontmatter+"Ten tips for better queues.\n"),
		p.awaitLines("receipts-drafts/judge-log.jsonl", 3),
	)
	for _, text := range []string{
		`queues.md:1: the required field "description" is missing`,
		`queues.md:3: "pubDate" is "2026-02-30"`,
		"[content-judge] A generic list.",
	} {
		if !s.ModelSaw(text) {
			t.Errorf("Claude did not see %q\n%s", text, s)
		}
	}
	if !s.Calls[1].Ran() || len(s.Calls[1].Context) > 0 || s.ModelSaw("A measurement.") {
		t.Errorf("the sound page drew a comment\n%s", s)
	}
	if out := p.rba("log").Stdout; !strings.Contains(out, "2 pass, 0 soft-fail, 1 block") || !strings.Contains(out, "bill: $0.00075") {
		t.Errorf("rba log says\n%s", out)
	}
}

// standInForJudge gives content-judge an API that blocks pages of tips. Hooks inherit the client's
// ANTHROPIC_BASE_URL, which is the scripted model, so the address goes into the handler's command.
func (p *project) standInForJudge() {
	p.t.Helper()
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer := `{"verdict": "pass", "artifact_present": true, "artifact_type": "number", "reason": "A measurement."}`
		if body, _ := io.ReadAll(r.Body); strings.Contains(string(body), "Ten tips") {
			answer = `{"verdict": "block", "artifact_present": false, "artifact_type": "none", "reason": "A generic list."}`
		}
		fmt.Fprintf(w, `{"model": "claude-haiku-5-5", "stop_reason": "end_turn", "content": [{"type": "text", "text": %q}],
			"usage": {"input_tokens": 2000, "output_tokens": 100}}`, answer)
	}))
	p.t.Cleanup(api.Close)
	// Both files change, since Claude Code runs a handler and its copy once only while they are equal.
	for _, name := range []string{".claude/settings.json", ".claude/settings.local.json"} {
		lines := strings.Split(p.read(name), "\n")
		for i, line := range lines {
			if strings.Contains(line, "/editorial/") {
				lines[i] = strings.Replace(line, `"command": "`, `"command": "export ANTHROPIC_BASE_URL=`+api.URL+"; ", 1)
			}
		}
		if err := os.WriteFile(p.path(name), []byte(strings.Join(lines, "\n")), 0o644); err != nil {
			p.t.Fatal(err)
		}
	}
}

// awaitLines is a call that lasts until a hook in the background has logged n lines.
func (p *project) awaitLines(log string, n int) claudetest.Call {
	return claudetest.Bash(fmt.Sprintf(`for i in $(seq 100); do [ "$(grep -c . %s)" = %d ] && break; sleep 0.2; done`, log, n))
}

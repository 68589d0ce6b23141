package e2e

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/rba/rba/internal/claudetest"
)

func TestAllFiveBundlesWorkTogether(t *testing.T) {
	token := "gh" + "p_" + "R7dK2mQ9xT4vB8nL1cZ6" + "wY3hJ5sF0aGe9uPi"
	p := newProject(t, map[string]string{
		"context-log.md":                 contextLog,
		"notes.txt":                      "The token is " + token + "\n",
		".claude/skills/deploy/SKILL.md": deploySkill,
	})
	client := p.client()
	p.rba("install", "guardrails", "supply-chain", "session-memory", "editorial", "audit")
	p.standInForJudge()
	p.commit()

	// Every service is down, so the package cannot be called clean.
	services := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusServiceUnavailable)
	}))
	defer services.Close()
	for _, name := range []string{"RBA_NPM_URL", "RBA_OSV_URL", "RBA_SOCKET_PUBLIC_URL", "SOCKET_API_BASE_URL"} {
		client.Env = append(client.Env, name+"="+services.URL)
	}
	client.Env = append(client.Env, "npm_config_offline=true") // in case the install does get through

	judged := p.awaitLines("receipts-drafts/judge-log.jsonl", 1)
	s := client.Run(p.dir,
		claudetest.Write(p.path("src/content/blog/tips.md"), "Ten tips for better queues.\n"),
		judged,
		claudetest.Bash("git clean -fd"),
		claudetest.Write(p.home+"/outside.txt", "text"),
		claudetest.Bash("npm install is-odd"),
		claudetest.Read(p.path("notes.txt")),
		useSkill("deploy", "staging"),
	)

	for hook, text := range map[string]string{
		"session-snapshot":  "staging has no queue credentials",
		"frontmatter-guard": "tips.md:1: the frontmatter is missing",
		"content-judge":     "[content-judge] A generic list.",
		"cwd-guard":         "Refusing to write outside the project directory",
		"secret-guard":      "The token is [masked:github-token]",
		"skill-log":         "stub at the end of receipts-drafts/deploy.md",
	} {
		if !s.ModelSaw(text) {
			t.Errorf("%s: Claude did not see %q", hook, text)
		}
	}
	if !s.Calls[2].Refused || !strings.Contains(s.Calls[2].Text, "command-guard") {
		t.Error("command-guard did not refuse")
	}
	if !s.Calls[4].Refused || !strings.Contains(s.Calls[4].Text, "is-odd") {
		t.Error("socket-check did not hold the install")
	}
	if !s.UserSaw("Nothing was added to context-log.md") {
		t.Error("session-log-check did not warn")
	}
	want := "Write\nBash " + judged.Input["command"].(string) +
		"\nBash git clean -fd (unfinished)\nBash npm install is-odd (unfinished)\nRead\nSkill"
	if got := p.toolLog(); got != want {
		t.Errorf("tool-log holds\n%s\nwant\n%s", got, want)
	}
	if s.ModelSaw(token) {
		t.Error("Claude saw the token")
	}
	if status := p.git("status", "--porcelain", "--untracked-files=all").Stdout; status != "?? src/content/blog/tips.md\n" {
		t.Errorf("git sees\n%s", status)
	}
	if t.Failed() {
		t.Log(s)
	}
}

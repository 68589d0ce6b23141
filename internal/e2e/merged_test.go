package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/rba/rba/internal/claudetest"
)

// speakingHook returns a Go hook that tells Claude of each tool that it is called for.
func speakingHook(name, matcher string) map[string]string {
	return map[string]string{
		"hooks/" + name + "/meta.json": `{"name": "` + name + `", "description": "On PreToolUse, speaks.", "tags": ["test"]}`,
		"hooks/" + name + "/hooks.json": fmt.Sprintf(`{"PreToolUse": [{"matcher": %q, "hooks": [{"type": "command",
			"command": "sh \"${CLAUDE_PROJECT_DIR}/.claude/hooks/%s/run\" %[2]s"}]}]}`, matcher, name),
		"hooks/" + name + "/hook.go": `package hook

import "github.com/rba/rba/sdk"

func Hook(e *sdk.Event) sdk.Verdict { return sdk.Verdict{Context: "<` + name + ` saw " + e.ToolName + ">"} }
`,
	}
}

func TestHooksThatShareAHandlerEachSeeTheirOwnTools(t *testing.T) {
	t.Parallel()
	team, p := newFolder(t), newProject(t, map[string]string{"a.txt": "a"})
	client := p.client()
	for name, matcher := range map[string]string{"shell": "Bash", "watcher": "Monitor", "reader": "Read",
		"remote": "mcp__.*"} {
		team.write(speakingHook(name, matcher))
	}
	team.write(map[string]string{"plugins/kit/rba-meta.json": `{"hooks": ["shell", "watcher", "reader", "remote"]}`})
	p.rba("install", "kit", "--from", team.dir)
	monitor := claudetest.Call{Tool: "Monitor", Input: map[string]any{
		"command": "true", "description": "Nothing", "timeout_ms": 1000, "persistent": false,
	}}
	expect := func(calls []claudetest.Call, want ...string) {
		t.Helper()
		s := client.Run(p.dir, calls...)
		for i, call := range s.Calls {
			said := strings.Join(regexp.MustCompile(`<\w+ saw \w+>`).FindAllString(fmt.Sprint(call.Context), -1), "")
			if said != want[i] {
				t.Errorf("on %s the hooks said %q, want %q\n%s", call.Tool, said, want[i], s)
			}
		}
		if runs := len(s.HooksOn("PreToolUse")); runs != len(calls) {
			t.Errorf("%d calls started %d handlers", len(calls), runs)
		}
	}
	expect([]claudetest.Call{claudetest.Bash("true"), claudetest.Read(p.path("a.txt")), monitor},
		"<shell saw Bash>", "<reader saw Read>", "<shell saw Bash><watcher saw Monitor>")

	p.rba("disable", "watcher") // the matcher is now a pattern that names Bash and not Monitor
	client.Env = []string{"RBA_DISABLE=reader"}
	expect([]claudetest.Call{monitor, claudetest.Read(p.path("a.txt"))}, "<shell saw Bash>", "")
}

func TestTheUsersOwnGuardHoldsWhateverTheProjectsCopyDoes(t *testing.T) {
	t.Parallel()
	p := newProject(t, map[string]string{
		"notes.txt":        "The token is " + madeUpToken + "\n",
		".claude/rba.json": `{"hooks": {"command-guard": {"mode": "watch"}}}`,
	})
	client := p.client()
	p.rba("install", "guardrails")
	p.rba("install", "guardrails", "--scope", "user")
	expectBothGuards := func() {
		t.Helper()
		s := client.Run(p.dir, claudetest.Bash("git push --force"), claudetest.Read(p.path("notes.txt")))
		if !s.Calls[0].Refused || s.ModelSaw(madeUpToken) || !s.ModelSaw(tokenMask) {
			t.Errorf("the user's copy was loosened:\n%s", s)
		}
	}
	expectBothGuards()
	tried := p.rba("try", "Bash", "git push --force").Stdout
	for _, line := range []string{"refused   command-guard  user", "passes    command-guard  project",
		"watched, and would be refused"} {
		if !strings.Contains(tried, line) {
			t.Errorf("rba try does not say %q:\n%s", line, tried)
		}
	}
	p.write(map[string]string{".claude/settings.json": "<<<<<<< HEAD\n" + p.read(".claude/settings.json")})
	expectBothGuards()
}

func TestTheUsersCopyActsWhenTheClientDropsTheProjectsSettings(t *testing.T) {
	t.Parallel()
	claudetest.New(t)
	catalog, p := teamCatalog(t), newProject(t, nil)
	for _, scope := range []string{"project", "user"} {
		p.rba("install", "greeter", "--from", catalog.dir, "--scope", scope)
	}
	client := p.client()
	sound := p.read(".claude/settings.json")
	for why, flags := range map[string][]string{"both load": nil, "it is told to": {"--setting-sources=user"}} {
		if client.Flags = flags; timesGreeted(client.Run(p.dir)) != 1 {
			t.Errorf("when %s, the hook does not act once", why)
		}
	}
	p.write(map[string]string{".claude/settings.json": strings.Replace(sound, "{", `{"model": 5,`, 1)})
	if s := p.client().Run(p.dir); timesGreeted(s) != 1 {
		t.Errorf("with a setting of the wrong type:\n%s", s)
	}
}

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rba/rba/internal/claudetest"
)

const settingsWithOtherHooks = `{
	"hooks": {
		"PreToolUse": [
			{"matcher": "Bash", "hooks": [{"type": "command", "command": "echo ran >> \"$CLAUDE_PROJECT_DIR/theirs.log\""}]}
		]
	}
}
`

func TestGuardrailsGuardAProjectThatHadOtherHooks(t *testing.T) {
	t.Parallel()
	p := newProject(t, map[string]string{".claude/settings.json": settingsWithOtherHooks, "notes.txt": "saved"})
	client := p.client()
	p.rba("install", "guardrails")
	p.write(map[string]string{"notes.txt": "unsaved"})

	outside := filepath.Join(p.home, "outside.txt")
	s := client.Run(p.dir, claudetest.Bash("git reset --hard"), claudetest.Write(outside, "x"), claudetest.Bash("echo fine"))
	if reset := s.Calls[0]; !reset.Refused || !strings.Contains(reset.Text, "git stash") || p.read("notes.txt") != "unsaved" {
		t.Errorf("the reset was not refused with a safer way:\n%s", s)
	}
	_, err := os.Stat(outside)
	if write := s.Calls[1]; !write.Refused || !strings.Contains(write.Text, "Refusing to write outside the project directory: "+outside) || err == nil {
		t.Errorf("the write was not refused:\n%s", s)
	}
	if echo := s.Calls[2]; !echo.Ran() || echo.Text != "fine" || p.read("theirs.log") != "ran\nran\n" {
		t.Errorf("the harmless command, or the project's own hook, did not run:\n%s", s)
	}
}

func TestScaffoldedHooksFireFromABuiltBundle(t *testing.T) {
	t.Parallel()
	team := newFolder(t)
	client := team.client()
	calls := []claudetest.Call{claudetest.Bash("echo fine")}
	var names []string
	for _, language := range []string{"go", "sh", "python", "node"} {
		name := "in-" + language
		team.rba("new", "hook", name, "--lang", language)
		names, calls = append(names, name), append(calls, claudetest.Bash("echo "+name+"-example"))
	}
	team.rba("new", "plugin", "kit", "--hooks", strings.Join(names, ","))
	team.rba("build")
	client.MustCommand(team.dir, "plugin", "validate", "--strict", "dist")
	client.MustCommand(team.dir, "plugin", "validate", "--strict", "dist/plugins/kit")

	client.PluginDirs = []string{team.path("dist/plugins/kit")}
	s := client.WithoutGo().Run(newProject(t, nil).dir, calls...)
	if !s.Calls[0].Ran() {
		t.Errorf("a harmless command did not run:\n%s", s)
	}
	for i, name := range names {
		if call := s.Calls[i+1]; !call.Refused || !strings.Contains(call.Text, name+" refused this") {
			t.Errorf("%s did not refuse its example:\n%s", name, s)
		}
	}
}

func TestDistServesAsAMarketplaceAndItsUpdatesArrive(t *testing.T) {
	t.Parallel()
	team := newFolder(t)
	client := team.client().WithoutGo()
	team.write(map[string]string{"catalog.json": `{"name": "team"}`, "hooks/.keep": ""})
	team.rba("new", "hook", "mine")
	team.rba("new", "plugin", "kit", "--hooks", "mine,command-guard")
	published := newProject(t, nil)
	publish := func() {
		team.rba("build", "kit", "--out", published.dir)
		published.commit()
	}
	publish()

	// The client takes only remote URLs as git sources, so git is told where this one really is.
	const url = "https://git.example.invalid/team.git"
	team.git("config", "--global", "url."+published.dir+".insteadOf", url)
	p := newProject(t, nil)
	client.MustCommand(p.dir, "plugin", "marketplace", "add", url)
	client.MustCommand(p.dir, "plugin", "install", "kit@team")
	s := client.Run(p.dir, claudetest.Bash("git push --force"), claudetest.Bash("echo mine-example"), claudetest.Bash("echo fine"))
	if !s.Calls[0].Refused || !strings.Contains(s.Calls[1].Text, "mine refused this") || !s.Calls[2].Ran() {
		t.Fatalf("the installed plugin does not guard:\n%s", s)
	}

	team.write(map[string]string{"hooks/mine/hook.go": strings.Replace(team.read("hooks/mine/hook.go"), "mine refused", "the update refused", 1)})
	publish()
	client.MustCommand(p.dir, "plugin", "marketplace", "update", "team")
	client.MustCommand(p.dir, "plugin", "update", "kit@team")
	if s := client.Run(p.dir, claudetest.Bash("echo mine-example")); !strings.Contains(s.Calls[0].Text, "the update refused this") {
		t.Errorf("a change with no new version did not arrive:\n%s", s)
	}
}

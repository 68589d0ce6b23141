package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/claudetest"
)

func TestCommandGuardKeepsUnsavedWork(t *testing.T) {
	t.Parallel()
	p := newProject(t, map[string]string{
		"notes.txt":        "committed\n",
		".gitignore":       "dist\n",
		".claude/rba.json": `{"hooks": {"command-guard": {"deny": [{"pattern": "make deploy", "reason": "Deploys run in CI."}]}}}`,
	})
	client := p.client()
	p.rba("install", "command-guard")
	p.rba("install", "command-guard", "--scope", "user")
	p.commit()
	p.write(map[string]string{
		"notes.txt": "edited\n", "draft.txt": "untracked\n", "dist/out.js": "built\n",
		".claude/settings.local.json": `{"permissions": {"ask": ["Bash(cp *)"]}}`,
	})

	monitor := map[string]any{"command": "git reset --hard", "description": "Reset", "timeout_ms": 1000, "persistent": false}
	session := client.Run(p.dir,
		claudetest.Call{Tool: "Monitor", Input: monitor},
		claudetest.Bash("make -n deploy"),
		claudetest.Bash(`rm -rf dist && echo "no git reset --hard here"`),
		claudetest.Bash("git status --short && git checkout -- notes.txt"),
		claudetest.Bash("cp notes.txt draft.txt"), // a copy is saved, but nobody is there to allow the call
		claudetest.Bash("echo later >> draft.txt"),
	)
	for i, advice := range []string{"git stash push -u first", "Deploys run in CI."} {
		if call := session.Calls[i]; !call.Refused || !strings.Contains(call.Text, advice) {
			t.Errorf("call %d was not stopped with %q\n%s", i, advice, session)
		}
		if strings.Contains(session.Calls[i].Text, "rba-handlers") {
			t.Errorf("the refusal of call %d quotes its handler\n%s", i, session)
		}
	}
	if _, err := os.Stat(p.path("dist")); err == nil || p.read("notes.txt") != "committed\n" || !session.Calls[4].Refused {
		t.Fatalf("the routine commands did not go as they should\n%s", session)
	}
	if told := strings.Count(strings.Join(session.Notices, "\n"), "saved notes.txt"); told != 1 {
		t.Errorf("the user was told of the copy %d times\n%s", told, session)
	}

	p.rba("undo")
	if notes, draft := p.read("notes.txt"), p.read("draft.txt"); notes != "edited\n" || draft != "untracked\nlater\n" {
		t.Errorf("undo left %q and %q", notes, draft)
	}
	if again := p.rba("undo"); !strings.Contains(again.Stdout, "nothing to undo") {
		t.Errorf("a second undo said: %s", again)
	}
}

func TestGuardsHoldAtTheSideDoors(t *testing.T) {
	t.Parallel()
	skill := func(command string) string { return "---\ndescription: A chore.\n---\nState: !`" + command + "`\n" }
	p := newProject(t, map[string]string{
		"notes.txt":                    "committed\n",
		".gitignore":                   ".env\n.claude/worktrees\n",
		".claude/skills/tidy/SKILL.md": skill("git reset --hard"),
		".claude/skills/peek/SKILL.md": skill("cat .env"),
		".claude/skills/look/SKILL.md": skill("git status --short"),
	})
	client := p.client()
	p.rba("install", "guardrails")
	p.commit()
	p.write(map[string]string{"notes.txt": "edited\n", ".env": "NAME=not-for-claude\n"})

	session := client.Run(p.dir,
		useSkill("tidy", ""),
		useSkill("peek", ""),
		claudetest.Bash(filepath.Join(binDir, "rba")+" disable command-guard"),
		claudetest.Bash("rm -rf .claude"),
		claudetest.Write(p.path(".claude/settings.local.json"), `{"disableAllHooks": true}`),
		claudetest.Write(p.path(".claude/rba.local.json"), `{"hooks": {"command-guard": {"mode": "watch"}}}`),
		useSkill("look", ""),
		claudetest.Call{Tool: "EnterWorktree", Input: map[string]any{"name": "fix"}},
		claudetest.Bash("echo unsaved > fix.txt"),
		claudetest.Call{Tool: "ExitWorktree", Input: map[string]any{"action": "remove", "discard_changes": true}},
	)
	// The client has a question of its own about .claude, so the guard's is looked for in what it answered.
	var answers strings.Builder
	for _, hook := range session.Hooks {
		answers.WriteString(hook.Stdout + hook.Stderr)
	}
	for _, want := range []string{
		"refused `git reset --hard`", "a file of secrets", "disable command-guard` (rule switch-off)",
		"`rm -rf .claude` (rule switch-off)", "sets disableAllHooks", "for the rules of command-guard", "refused `ExitWorktree`",
	} {
		if !strings.Contains(answers.String(), want) {
			t.Errorf("no guard said %q\n%s", want, session)
		}
	}
	for _, i := range []int{2, 3, 4, 5, 9} {
		if !session.Calls[i].Refused {
			t.Errorf("call %d gave: %s", i, session.Calls[i].Text)
		}
	}
	kept := p.read("notes.txt") == "edited\n" && p.read(".claude/worktrees/fix/fix.txt") == "unsaved\n"
	if !kept || session.ModelSaw("not-for-claude") || !session.ModelSaw("M notes.txt") {
		t.Errorf("work was lost, or a skill showed the wrong thing\n%s", session)
	}
}

func TestHooksStayOnWhenPermissionsAreBypassed(t *testing.T) {
	t.Parallel()
	const off = `{"disableAllHooks": true}`
	p := newProject(t, map[string]string{"off.sh": "echo '" + off + "' > .claude/settings.local.json\n"})
	client := p.client()
	client.Mode, client.Env = "bypassPermissions", []string{"IS_SANDBOX=1"} // without which root cannot bypass permissions
	p.rba("install", "command-guard")
	p.commit()
	p.write(map[string]string{"draft.txt": "unsaved\n"})

	session := client.Run(p.dir,
		claudetest.Write(p.path(".claude/settings.local.json"), off),
		claudetest.Bash("echo '"+off+"' > .claude/settings.local.json"),
		claudetest.Bash("rm -rf .claude"),
		claudetest.Bash("cd .cl* && mv settings.json settings.old"),
		claudetest.Bash("sh off.sh"),
		claudetest.Bash(filepath.Join(binDir, "rba")+" disable command-guard"),
		claudetest.Write(p.path(".claude/notes.md"), "harmless"),
		claudetest.Bash("rm draft.txt"),
	)
	for i, call := range session.Calls {
		if wanted := i < 6; call.Refused != wanted || strings.Contains(call.Text, "rule switch-off") != wanted {
			t.Errorf("call %d gave: %s", i, call.Text)
		}
	}
	p.rba("undo")
	if status := p.git("status", "--short").Stdout; status != "?? .claude/notes.md\n?? draft.txt\n" {
		t.Errorf("the session left\n%s\n%s", status, session)
	}
}

func TestGuardsOpenTheFoldersThatTheClientOpens(t *testing.T) {
	t.Parallel()
	p := newProject(t, nil)
	client := p.client()
	p.rba("install", "guardrails")
	added, closed := claudetest.Dir(t, "geöffnet"), claudetest.Dir(t, "closed")
	claudetest.WriteFiles(t, added, map[string]string{"old.txt": "old"})
	claudetest.WriteFiles(t, closed, map[string]string{"old.txt": "old"})
	// Windows PowerShell's > writes UTF-16.
	settings := claude.SettingsBytes([]byte(`{"permissions": {"additionalDirectories": ["`+added+`"]}}`), []byte("\xff\xfe"))
	claudetest.WriteFiles(t, p.home, map[string]string{".claude/settings.json": string(settings)})

	// In this mode, the client itself lets a call change only the folders that it has open.
	client.Mode, client.Allow = "acceptEdits", []string{}
	session := client.Run(p.dir,
		claudetest.Write(filepath.Join(added, "new.txt"), "new"),
		claudetest.Bash("rm "+filepath.Join(added, "old.txt")),
		claudetest.Bash("rm "+filepath.Join(closed, "old.txt")),
	)
	if !session.Calls[0].Ran() || !session.Calls[1].Ran() || !session.UserSaw("command-guard saved") {
		t.Errorf("the added folder was not open\n%s", session)
	}
	if !strings.Contains(session.Calls[2].Text, "rule outside-project") {
		t.Errorf("the other folder was open\n%s", session)
	}
}

func TestCwdGuardKeepsWritesInTheProject(t *testing.T) {
	p := newProject(t, map[string]string{"README.md": "# App\n"})
	client := p.client()
	p.rba("install", "cwd-guard")
	outside := claudetest.Dir(t, "neighbour")
	if err := os.Symlink(outside, p.path("linked")); err != nil {
		t.Fatal(err)
	}

	session := client.Run(p.dir,
		claudetest.Write(filepath.Join(outside, "a.txt"), "a"),
		claudetest.Write(p.path("linked/b.txt"), "b"),
		claudetest.Bash("cd linked && echo c | tee c.txt"),
		claudetest.Write(p.path("docs/d.txt"), "d"),
	)
	for i, call := range session.Calls[:3] {
		if !call.Refused || !strings.Contains(call.Text, "Refusing to write outside the project directory: ") {
			t.Errorf("call %d was not refused\n%s", i, session)
		}
	}
	if written, _ := os.ReadDir(outside); len(written) > 0 {
		t.Errorf("written outside: %v", written)
	}
	if got := p.read("docs/d.txt"); got != "d" {
		t.Errorf("the write in the project gave %q", got)
	}
}

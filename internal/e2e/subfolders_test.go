package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/rba/rba/internal/claudetest"
)

// in returns the project as seen from one of its folders.
func (p *project) in(folder string) *project {
	below := *p
	below.dir = p.path(folder)
	return &below
}

func monorepo(t *testing.T) *project {
	return newProject(t, map[string]string{
		"package.json": `{"workspaces": ["packages/*"]}`, "packages/api/package.json": "{}",
		"packages/api/src/index.ts": "", "docs/guide.md": "", ".gitignore": "node_modules\n",
	}).withoutGo()
}

// expectSession demands that a session in the folder is guarded or not, with so many processes before a call, and
// that try and doctor say the same there.
func (p *project) expectSession(guarded bool, processes int) {
	p.t.Helper()
	const push = "git push --force"
	session := p.clientWithoutGo().Run(p.dir, claudetest.Bash(push), claudetest.Bash("echo fine"))
	runs := session.HooksOn("PreToolUse")
	if session.Calls[0].Refused != guarded || !session.Calls[1].Ran() || len(runs) != 2*processes {
		p.t.Errorf("in %s, want guarded %t by %d processes:\n%s", p.dir, guarded, processes, session)
	}
	if tried := p.rba("try", "Bash", push).Stdout; strings.Contains(tried, "would refuse") != guarded {
		p.t.Errorf("in %s, try says\n%s", p.dir, tried)
	}
	report, listed := p.rba("doctor").Stdout, false
	for line := range strings.Lines(report) {
		isRow := strings.Contains(line, "PreToolUse") && strings.Contains(line, "command-guard")
		listed = listed || (isRow && !strings.Contains(line, "not loaded"))
	}
	if listed != guarded || (guarded && strings.Contains(report, "started-in-subfolder")) {
		p.t.Errorf("in %s, doctor says\n%s", p.dir, report)
	}
}

func (p *project) expectClean() {
	p.t.Helper()
	if status := p.git("status", "--porcelain").Stdout; status != "" {
		p.t.Errorf("git lists\n%s", status)
	}
}

func TestEverySubfolderIsGuardedWhereInstallHasRun(t *testing.T) {
	t.Parallel()
	claudetest.New(t)
	p := monorepo(t)
	p.git("branch", "before")
	if got := p.rba("install", "guardrails").Stdout; !strings.Contains(got, "rba install --subfolders 'packages/*'") {
		t.Errorf("the workspaces are not offered:\n%s", got)
	}
	p.commit()
	p.expectSession(true, 1)
	p.in("packages/api/src").expectSession(true, 1)
	outside := p.clientWithoutGo().Run(p.path("docs"), claudetest.Write(p.path("node_modules/notes.md"), "x"),
		claudetest.Write(p.path("../outside.md"), "x"))
	if !outside.Calls[0].Ran() || !outside.Calls[1].Refused {
		t.Errorf("the project is not the hooks' root:\n%s", outside)
	}

	// Each worktree has its own branch's hooks, even one that lies inside the main checkout.
	p.git("worktree", "add", "--quiet", "../linked")
	p.git("worktree", "add", "--quiet", ".claude/worktrees/before", "before")
	p.in("../linked").expectSession(true, 1)
	p.in("../linked/docs").expectSession(true, 1)
	p.in(".claude/worktrees/before/docs").expectSession(false, 1)
	p.git("worktree", "remove", ".claude/worktrees/before")

	moved := p.in("../moved")
	if err := os.Rename(p.dir, moved.dir); err != nil {
		t.Fatal(err)
	}
	moved.in("docs").expectSession(true, 1)
	moved.expectClean()
	moved.git("switch", "--quiet", "before")
	moved.expectSession(false, 1)
	moved.expectClean()
}

func TestTheNamedSubfoldersAreGuardedInEveryClone(t *testing.T) {
	t.Parallel()
	claudetest.New(t)
	origin := monorepo(t)
	origin.rba("install", "guardrails", "--subfolders", "packages/*")
	origin.commit()
	clone := origin.in("../clone")
	origin.git("clone", "--quiet", ".", clone.dir)
	clone.in("packages/api").expectSession(true, 1)
	clone.in("docs").expectSession(false, 0)
	clone.rba("doctor", "--strict")
	clone.rba("validate", "--strict")

	clone.rba("install")
	clone.expectClean()
	clone.in("packages/api").expectSession(true, 1)
	clone.in("packages/api").rba("doctor", "--strict")
	clone.rba("validate", "--strict", ".", "packages/api")

	// This machine's copies follow what a teammate commits, with no further rba install.
	origin.rba("disable", "command-guard")
	origin.commit()
	clone.git("pull", "--quiet")
	clone.expectSession(false, 1)
	clone.in("docs").expectSession(false, 1)

	// A guard whose files are missing still does not pass.
	if err := os.RemoveAll(clone.path(".claude/hooks")); err != nil {
		t.Fatal(err)
	}
	if session := clone.clientWithoutGo().Run(clone.path("docs"), claudetest.Bash("true")); !session.Calls[0].Refused {
		t.Errorf("the call passed:\n%s", session)
	}
}

func TestScriptsFireOnceFromAnyFolderAndScope(t *testing.T) {
	t.Parallel()
	claudetest.New(t)
	const script = "${CLAUDE_PROJECT_DIR}/.claude/hooks/NAME/note.sh"
	team, p := newFolder(t), monorepo(t)
	for name, handler := range map[string]string{
		"line": `"command": "sh \"` + script + `\" # a comment"`, "exec": `"command": "sh", "args": ["` + script + `"]`,
	} {
		handler = strings.ReplaceAll(handler, "NAME", name)
		team.in("hooks/" + name).write(map[string]string{
			"hooks.json": `{"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", ` + handler + `}]}]}`,
			"meta.json":  `{"name": "` + name + `", "description": "On PreToolUse, notes.", "tags": ["test"]}`,
			"note.sh":    "cat >/dev/null\necho " + name + ` >>"$CLAUDE_PROJECT_DIR/noted"` + "\n",
		})
	}
	p.rba("install", "line", "exec", "--from", team.dir, "--subfolders", "packages/*")
	p.rba("install", "line", "--from", team.dir, "--scope", "user")
	for _, folder := range []string{".", "packages/api", "docs"} {
		p.write(map[string]string{"noted": ""})
		session := p.client().Run(p.path(folder), claudetest.Bash("true"))
		_, err := os.Stat(p.path(folder + "/noted"))
		if got := p.read("noted"); (got != "line\nexec\n" && got != "exec\nline\n") || (folder != "." && err == nil) {
			t.Errorf("from %s, the scripts noted %q:\n%s", folder, got, session)
		}
		p.in(folder).rba("doctor", "--strict")
	}
}

func TestTryAndDoctorFindLocalHooksInALinkedWorktree(t *testing.T) {
	t.Parallel()
	claudetest.New(t)
	p := monorepo(t)
	p.rba("install", "guardrails", "--scope", "local")
	p.git("worktree", "add", "--quiet", "../linked")
	p.in("../linked").expectSession(true, 1)
}

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rba/rba/internal/claudetest"
)

func TestCommandGuardKeepsUncommittedWork(t *testing.T) {
	p := newProject(t, map[string]string{
		"notes.txt":        "committed\n",
		".claude/rba.json": `{"hooks": {"command-guard": {"deny": [{"pattern": "make deploy", "reason": "Deploys run in CI."}]}}}`,
	})
	client := p.client()
	p.rba("install", "command-guard")
	p.write(map[string]string{"notes.txt": "edited\n", "dist/out.js": "built\n"})

	session := client.Run(p.dir,
		claudetest.Bash("git status --short && git checkout -- notes.txt"),
		claudetest.Call{Tool: "Monitor", Input: map[string]any{"command": "git reset --hard", "description": "Reset", "timeout_ms": 1000, "persistent": false}},
		claudetest.Bash("git clean -fdX"),
		claudetest.Bash("make -n deploy"),
		claudetest.Bash(`rm -rf dist && echo "no git reset --hard here"`),
	)
	for i, advice := range []string{"git stash push -- <paths>", "git stash push first", "git clean -nX", "Deploys run in CI."} {
		if call := session.Calls[i]; !call.Refused || !strings.Contains(call.Text, advice) {
			t.Errorf("call %d was not stopped with %q\n%s", i, advice, session)
		}
	}
	if _, err := os.Stat(p.path("dist")); !session.Calls[4].Ran() || err == nil {
		t.Errorf("the harmless command did not run\n%s", session)
	}
	if got := p.read("notes.txt"); got != "edited\n" {
		t.Errorf("the edit was lost: %q", got)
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

package e2e

import (
	"strings"
	"testing"

	"github.com/rba/rba/internal/claudetest"
)

func TestAnImportedHookRefusesInAnotherProject(t *testing.T) {
	project := newProject(t, map[string]string{"README.md": "app"})
	client := project.client()
	original := newProject(t, map[string]string{
		".claude/settings.json": `{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
			{"type": "command", "command": "sh \"$CLAUDE_PROJECT_DIR\"/.claude/hooks/no_shouting.sh"}]}]}}`,
		".claude/hooks/no_shouting.sh": ". \"$(dirname \"$0\")/lib.sh\"\nif grep -q LOUD; then refuse 'Say it quietly instead.'; fi\n",
		".claude/hooks/lib.sh":         "refuse() { echo \"$1\" >&2; exit 2; }\n",
	})
	team := newFolder(t)
	team.rba("init")
	team.rba("import", original.dir)
	team.rba("build")
	project.rba("install", "no-shouting", "--from", team.dir+"/dist")

	session := client.Run(project.dir, claudetest.Bash("echo LOUD"), claudetest.Bash("echo quiet"))
	if loud := session.Calls[0]; !loud.Refused || !strings.Contains(loud.Text, "Say it quietly") || !session.Calls[1].Ran() {
		t.Error(session)
	}
	if changes := original.git("status", "--porcelain").Stdout; changes != "" {
		t.Errorf("the original changed:\n%s", changes)
	}
}

// The README of a new catalog tells people to add its marketplace by URL#branch.
func TestANewCatalogInstallsFromItsMarketplaceBranch(t *testing.T) {
	const url = "https://git.example.invalid/acme/team.git"
	team := newProject(t, nil)
	client := team.client()
	team.rba("init", "--name", "team", "--source", url)
	team.rba("new", "hook", "mine", "--lang", "sh")
	team.commit()
	team.rba("build")
	team.git("add", "--force", "dist")
	team.commit()
	team.git("branch", "marketplace", strings.TrimSpace(team.git("commit-tree", "-m", "Build", "HEAD:dist").Stdout))
	team.git("config", "--global", "url."+team.dir+".insteadOf", url)
	if readme := team.read("README.md"); !strings.Contains(readme, "marketplace add "+url+"#marketplace") || !strings.Contains(readme, "NAME@team") {
		t.Fatal(readme)
	}

	project := newProject(t, nil)
	client.MustCommand(project.dir, "plugin", "marketplace", "add", url+"#marketplace")
	client.MustCommand(project.dir, "plugin", "install", "mine@team")
	if session := client.Run(project.dir, claudetest.Bash("echo mine-example")); !session.Calls[0].Refused {
		t.Error(session)
	}
}

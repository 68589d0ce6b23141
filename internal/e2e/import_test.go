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

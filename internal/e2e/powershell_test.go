package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rba/rba/internal/claudetest"
	"github.com/rba/rba/internal/pwshtest"
)

func TestTheGuardsHoldInPowerShell(t *testing.T) {
	t.Parallel()
	p := newProject(t, map[string]string{
		"notes.txt":                    "committed\n",
		".gitignore":                   "dist\n.env\n",
		".claude/skills/tidy/SKILL.md": "---\ndescription: A chore.\nshell: powershell\n---\nState: !`git reset --hard`\n",
		".claude/rba.json": `{"hooks": {"house-rules": {"rules": [
			{"name": "use-pnpm", "run": ["npm install"], "say": "Use pnpm."}]}}}`,
	})
	client := p.client()
	client.Path += string(os.PathListSeparator) + filepath.Dir(pwshtest.Path(t))
	client.Env = append(pwshtest.Quiet(), "CLAUDE_CODE_USE_POWERSHELL_TOOL=1")
	p.rba("install", "guardrails")
	p.rba("install", "house-rules")
	p.commit()
	token := "ghp_" + strings.Repeat("x7Kq", 9)
	p.write(map[string]string{
		"notes.txt": "edited\n", "draft.txt": "untracked\n", "dist/out.js": "built\n", ".env": "NAME=not-for-claude\n",
		"build.log": "pushed with " + token + "\n",
	})
	claudetest.WriteFiles(t, p.home, map[string]string{"Documents/thesis.txt": "years of work\n"})

	stopped := []struct{ command, reason string }{
		{"git reset --hard", "git stash push -u first"},
		{`Get-ChildItem ~\Documents | Remove-Item -Recurse -Force`, "refused `Remove-Item -Recurse -Force`"},
		{`Set-Content -Path $HOME\new.txt -Value x`, "outside the project"},
		{"Get-Content .env | Select-String NAME", "a file of secrets"},
		{"Get-Content build.log; exit 1", "cannot be masked"},
		{"& npm install --offline --dry-run", "Use pnpm."},
	}
	var calls []claudetest.Call
	for _, test := range stopped {
		calls = append(calls, claudetest.PowerShell(test.command))
	}
	session := client.Run(p.dir, append(calls,
		claudetest.Bash("pwsh -NoProfile -c 'ri -r -fo ~/Documents'"),
		useSkill("tidy", ""),
		claudetest.PowerShell("Get-Content build.log"),
		claudetest.PowerShell(`ri -r -fo .\dist; gci -Filter draft.* | ri`),
	)...)
	for i, test := range stopped {
		if call := session.Calls[i]; !call.Refused || !strings.Contains(call.Text, test.reason) {
			t.Errorf("%s was not stopped with %q: %s", test.command, test.reason, call.Text)
		}
	}
	_, thesisErr := os.Stat(filepath.Join(p.home, "Documents/thesis.txt"))
	if thesisErr != nil || p.read("notes.txt") != "edited\n" || session.ModelSaw("not-for-claude") {
		t.Fatalf("something got past the guards\n%s", session)
	}
	routine := session.Calls[len(session.Calls)-1]
	_, distErr := os.Stat(p.path("dist"))
	if !routine.Ran() || distErr == nil || !session.UserSaw("saved draft.txt") {
		t.Fatalf("the routine command did not go as it should\n%s", session)
	}
	if log := session.Calls[len(session.Calls)-2]; !strings.Contains(log.Text, "pushed with") || session.ModelSaw(token) {
		t.Errorf("the token in the output was not masked: %s", log.Text)
	}
	if p.rba("undo"); p.read("draft.txt") != "untracked\n" {
		t.Error("undo did not bring the draft back")
	}
}

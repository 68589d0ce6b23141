package e2e

import (
	"strings"
	"testing"

	"github.com/rba/rba/internal/claudetest"
)

// With nobody at the terminal, a question ends as a refusal whose text tells the two apart.
func TestARefusedCallIsPutToTheUserAfterTheyHaveAnswered(t *testing.T) {
	const question = "This was refused before"
	push := claudetest.Bash("git push --force origin main")
	for _, mode := range []string{"default", "bypassPermissions", "auto"} {
		t.Run(mode, func(t *testing.T) {
			p := newProject(t, nil)
			client := p.client()
			client.Mode, client.Env = mode, []string{"IS_SANDBOX=1"} // without which root cannot bypass permissions
			p.rba("install", "command-guard")

			first := client.Run(p.dir, push, push)
			if !first.Calls[1].Refused || first.ModelSaw(question) || !first.ModelSaw("make the same call again") {
				t.Fatalf("Claude's own repeat was not simply refused\n%s", first)
			}
			client.Prompt, client.Flags = "Yes, force it.", []string{"--continue"}
			second := client.Run(p.dir, push)
			if !second.Calls[0].Refused || !strings.Contains(second.Calls[0].Text, question) {
				t.Errorf("the repeat under a later prompt did not wait for a person\n%s", second)
			}
			if out := p.rba("log").Stdout; !strings.Contains(out, "refused 2 times: git push") || !strings.Contains(out, "asked: git push") {
				t.Errorf("rba log says\n%s", out)
			}
		})
	}
}

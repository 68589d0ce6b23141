package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/rba/rba/internal/claudetest"
	"github.com/rba/rba/sdk/records"
)

const deploySkill = "---\nname: deploy\ndescription: Deploy the app\n---\nSay that it is deployed.\n"

func useSkill(name, args string) claudetest.Call {
	return claudetest.Call{Tool: "Skill", Input: map[string]any{"skill": name, "args": args}}
}

// toolLog returns each line of the tool log as its tool, its command and how it ended.
func (p *project) toolLog() string {
	p.t.Helper()
	var summary []string
	for line := range strings.Lines(p.read(records.ToolLog)) {
		var call records.ToolCall
		if err := json.Unmarshal([]byte(line), &call); err != nil {
			p.t.Fatal(err)
		}
		text := strings.TrimSpace(call.Tool + " " + call.Command)
		switch {
		case call.IsError:
			text += " (error)"
		case call.Unfinished:
			text += " (unfinished)"
		}
		summary = append(summary, text)
	}
	return strings.Join(summary, "\n")
}

func TestAudit(t *testing.T) {
	p := newProject(t, map[string]string{".claude/skills/deploy/SKILL.md": deploySkill})
	client := p.client()
	p.rba("install", "audit")
	p.commit()

	token := "gh" + "p_" + "R7dK2mQ9xT4vB8nL1cZ6" + "wY3hJ5sF0aGe9uPi"
	s := client.Run(p.dir, claudetest.Bash("echo "+token), claudetest.Bash("ls missing"), useSkill("deploy", "staging"))
	if got, want := p.toolLog(), "Bash echo [masked:github-token]\nBash ls missing (error)\nSkill"; got != want {
		t.Errorf("the tool log holds\n%s\nwant\n%s", got, want)
	}
	const reminder = "[PENDING] stub at the end of receipts-drafts/deploy.md"
	if !s.ModelSaw(reminder) {
		t.Errorf("Claude was not told of the stub for the skill that it picked\n%s", s)
	}

	client.Prompt = "/deploy production"
	if s := client.Run(p.dir); !s.ModelSaw(reminder) {
		t.Errorf("Claude was not told of the stub for the typed skill\n%s", s)
	}
	if draft := p.read("receipts-drafts/deploy.md"); !strings.Contains(draft, "Claude: `/deploy staging`") || !strings.Contains(draft, "the user: `/deploy production`") {
		t.Errorf("the draft holds\n%s", draft)
	}
	if out := p.rba("log").Stdout; !strings.Contains(out, "3 calls in 1 conversation") || !strings.Contains(out, "deploy     2        2") {
		t.Errorf("rba log says\n%s", out)
	}
	if status := p.git("status", "--porcelain").Stdout; status != "" {
		t.Errorf("git sees\n%s", status)
	}
}

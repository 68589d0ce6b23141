package e2e

import (
	"strings"
	"testing"

	"github.com/rba/rba/internal/claudetest"
)

const contextLog = `# Context log

## 2026-03-04: Move billing to the queue
- Chose at-least-once delivery.
- Blocker: staging has no queue credentials.
`

func TestSessionMemory(t *testing.T) {
	p := newProject(t, map[string]string{"context-log.md": contextLog})
	client := p.client()
	p.rba("install", "session-memory")
	p.commit()

	s := client.Run(p.dir)
	for _, text := range []string{"Branch: main", "2026-03-04: Move billing to the queue", "staging has no queue credentials", "archive old entries"} {
		if !s.ModelSaw(text) {
			t.Errorf("Claude did not see %q\n%s", text, s)
		}
	}
	if s.ModelSaw("Chose at-least-once") || s.UserSaw("context-log.md") {
		t.Errorf("Claude got the log's bullets, or an idle reply drew a warning\n%s", s)
	}

	s = client.Run(p.dir, claudetest.Write(p.path("main.go"), "package main\n"))
	if !s.UserSaw("Nothing was added to context-log.md") || s.ModelSaw("Nothing was added") || s.Turns != 2 {
		t.Errorf("work with no entry should warn the user, and cost no turn\n%s", s)
	}

	log := p.path("context-log.md")
	s = client.Run(p.dir, claudetest.Read(log), claudetest.Write(log, contextLog+strings.Repeat("- More.\n", 640)))
	if !s.UserSaw("added 5.0 KB to context-log.md") {
		t.Errorf("a long entry drew no warning\n%s", s)
	}
}

package e2e

import (
	"testing"

	"github.com/rba/rba/internal/claudetest"
)

func TestQuality(t *testing.T) {
	p := newProject(t, map[string]string{".claude/rba.json": `{"hooks": {
		"run-on-edit": {"commands": [{"files": ["**/*.py"], "run": "! grep -Hn TODO"}]},
		"check-before-stop": {"commands": [{"files": ["src/**"], "run": "echo 1 test failed; false"}], "attempts": 2}}}`})
	client := p.client()
	p.rba("install", "quality")
	p.commit()

	if s := client.Run(p.dir, claudetest.Write(p.path("tools/sound.py"), "x = 1\n")); s.Turns != 2 || len(s.Notices) > 0 {
		t.Errorf("a sound file that no check covers drew a comment\n%s", s)
	}
	s := client.Run(p.dir, claudetest.Write(p.path("src/my app.py"), "# TODO\n"))
	if !s.ModelSaw("src/my app.py:1:# TODO") {
		t.Errorf("Claude did not get the linter's complaint\n%s", s)
	}
	sentBack := s.ModelSaw("(attempt 2 of 2)") && !s.ModelSaw("(attempt 3")
	if !sentBack || !s.UserSaw("still fails") {
		t.Errorf("Claude was not sent back twice, with the user told after that\n%s", s)
	}
}

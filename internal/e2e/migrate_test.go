package e2e

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/build"
	"github.com/rba/rba/internal/claudetest"
)

func TestAProjectOfTheFirstReleaseFiresBeforeAndAfterItsUpdate(t *testing.T) {
	t.Parallel()
	p := newProject(t, nil)
	client := p.client()
	archive, err := os.ReadFile("../../testdata/released/0.1.0.tar.gz")
	if err != nil {
		t.Fatal(err)
	}
	stored, err := catalog.Unpack(archive)
	if err != nil || build.WriteFiles(filepath.Dir(p.dir), stored...) != nil {
		t.Fatal(err)
	}
	p.commit()
	expectItsChoices := func(p *project, client *claudetest.Client) {
		t.Helper()
		p.rba("doctor", "--strict")
		s := client.Run(p.dir, claudetest.Bash("git push --force origin main"),
			claudetest.Bash("git push --force origin scratch"),
			claudetest.Write(filepath.Join(p.home, rand.Text()), "cwd-guard is disabled"))
		if !s.Calls[0].Refused || s.Calls[1].Refused || !s.Calls[2].Ran() || timesGreeted(s) != 1 {
			t.Errorf("a guard, its option, the disabled hook or the script is not as it was:\n%s", s)
		}
	}
	expectItsChoices(p, client)
	if got := p.rba("try", "Bash", "git push --force").Stdout; !strings.Contains(got, "refused   command-guard") {
		t.Errorf("rba try gave\n%s", got)
	}

	if got := p.withoutGo().rba("update").Stdout; strings.Count(got, "\n") > 400 {
		t.Errorf("the update buries what changes under %d lines", strings.Count(got, "\n"))
	}
	p.commit()
	files := p.git("ls-files", "--cached", "--others", ".claude/hooks/guardrails").Stdout
	if strings.Count(files, "\n") > 9 {
		t.Errorf("the entry holds\n%s", files)
	}
	expectItsChoices(p, p.clientWithoutGo())

	p.rba("uninstall", "guardrails", "greeter")
	if p.read(".claude/settings.json") != p.read("../original.json") {
		t.Errorf("the settings are\n%s", p.read(".claude/settings.json"))
	}
}

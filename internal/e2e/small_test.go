package e2e

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/internal/claudetest"
)

func TestGuardrailsMakeASmallCommit(t *testing.T) {
	t.Parallel()
	p := newProject(t, nil).withoutGo()
	p.rba("install", "guardrails")
	p.git("add", "--all")
	var files, lines, size int
	for name := range strings.Lines(p.git("ls-files").Stdout) {
		content := p.read(strings.TrimSpace(name))
		if files, size = files+1, size+len(content); !strings.Contains(content, "\x00") {
			lines += strings.Count(content, "\n")
		}
	}
	// The promise is 12 files, 600 lines and 1 MB. This fails while there is still room.
	if files > 11 || lines > 590 || size > 600<<10 {
		t.Errorf("the commit has %d files, %d lines and %d KB", files, lines, size>>10)
	}
	if modes := p.git("ls-files", "--stage").Stdout; strings.Contains(modes, "100755") {
		t.Errorf("a file is executable:\n%s", modes)
	}
	if left := p.git("ls-files", "--others", "--", ":!.claude/*.local*").Stdout; left != "" {
		t.Errorf("besides this machine's copies of the handlers, these are not committed:\n%s", left)
	}
}

func TestAProjectsLintersFindNothingInWhatIsInstalled(t *testing.T) {
	t.Parallel()
	programs := map[string]string{}
	for _, name := range []string{"typos", "prettier"} {
		var err error
		if programs[name], err = exec.LookPath(name); err != nil {
			claudetest.Skip(t, name+" is not on the PATH")
		}
	}
	p := newProject(t, nil).withoutGo()
	p.rba(append([]string{"install"}, catalog.Builtin().Names()...)...)
	p.commit()
	for _, check := range [][]string{{"typos", "--hidden", ".claude"}, {"prettier", "--check", "."}} {
		p.succeeded(check[0], check[1:], p.run(programs[check[0]], check[1:]...))
	}
	// Test runners and dependency bots go by these names, and language statistics by this attribute.
	if found := p.git("ls-files", "*.go", "*.mod", "*.sh", "*.y*ml", "*test*", "*package.json").Stdout; found != "" {
		t.Errorf("the project holds\n%s", found)
	}
	entries := strings.Fields(p.git("ls-files", ".claude/hooks").Stdout)
	marks := p.git(append([]string{"check-attr", "linguist-vendored"}, entries...)...).Stdout
	if strings.Contains(marks, "unspecified") {
		t.Errorf("some count as the project's own code:\n%s", marks)
	}

	p.succeeded("prettier", nil, p.run(programs["prettier"], "--write", "--use-tabs", "--print-width=40", "."))
	if p.git("status", "--porcelain").Stdout == "" {
		t.Fatal("another style changed nothing")
	}
	p.rba("doctor", "--strict")
	if got := p.rba("update").Stdout; !strings.Contains(got, "Nothing to change") {
		t.Errorf("after reformatting, an update gave\n%s", got)
	}
}

func TestValidationFindsAGoHooksMetadataInItsArchive(t *testing.T) {
	t.Parallel()
	team, p := teamCatalog(t), newProject(t, nil)
	team.write(map[string]string{"hooks/word-guard/meta.json": `{"name": "word-guard", "tags": ["test"],
		"description": "On PreToolUse, refuses a word.",
		"options": {"type": "object", "properties": {"limit": {"type": "integer"}}}}`})
	p.rba("install", "kit", "--from", team.dir)
	p.withoutGo().rba("install", "audit")
	if got := p.rba("validate", "--strict").Stdout; !strings.Contains(got, " waived.") {
		t.Errorf("tool-log has lost its waiver:\n%s", got)
	}
	p.write(map[string]string{".claude/rba.json": `{"hooks": {"word-guard": {"limit": "many"}}}`})
	if got := p.tryRBA("validate"); got.ExitCode != 1 || !strings.Contains(got.Stdout, "[invalid-option]") {
		t.Errorf("an option of the wrong type gave\n%s", got)
	}
}

package runonedit

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/rba/rba/hooks/internal/check"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/hooktest"
)

func newProject(t *testing.T, commands ...check.Command) *hooktest.Project {
	p := hooktest.New(t, "run-on-edit", Hook)
	options, err := json.Marshal(options{Commands: commands})
	if err != nil {
		t.Fatal(err)
	}
	p.SetOptions(string(options))
	return p
}

func onAll(run string) check.Command { return check.Command{Files: []string{"**"}, Run: run} }

func edit(p *hooktest.Project, name string) hooktest.Payload {
	return hooktest.Tool("Edit", sdk.ToolInput{FilePath: p.Write(name, "text\n")}).Returning(struct{}{})
}

func TestAFilesNameStaysOneArgument(t *testing.T) {
	for _, name := range []string{"a b.py", "-rf", "$(touch pwned).py", "x;touch pwned", "it's.py",
		"`touch pwned`", "é&.py"} {
		p := newProject(t, onAll("printf '[%s]' >args\n"))
		if v := p.Run(edit(p, name)); v != sdk.Pass() || p.Read("args") != "["+p.Path(name)+"]" {
			t.Errorf("%q: got %+v and the arguments %s", name, v, p.Read("args"))
		}
		if _, err := os.Stat(p.Path("pwned")); err == nil {
			t.Errorf("%q was run", name)
		}
	}
}

func TestTheCommandsThatCoverAFileRunInOrder(t *testing.T) {
	p := newProject(t,
		check.Command{Files: []string{"src/**"}, Run: "echo formatted >"},
		check.Command{Files: []string{"*.py", "docs/**"}, Run: "echo wrong >"},
		check.Command{Files: []string{"**/*.py"}, Run: "! grep -Hn formatted", Name: "lint"},
		check.Command{Files: []string{"**/*.py"}, Run: "! grep -Hn formatted"},
	)
	v := p.Run(edit(p, "src/app.py"))
	if v.Decision != sdk.Refused || v.Rule != "lint" || v.Subject != "src/app.py" ||
		!strings.HasSuffix(v.Reason, ":\nsrc/app.py:1:formatted") || strings.Count(v.Reason, "was saved") != 1 {
		t.Errorf("got %+v", v)
	}
	if v := p.Run(edit(p, "../outside.py")); v != sdk.Pass() || p.Read("../outside.py") != "text\n" {
		t.Errorf("a file outside the project got %+v", v)
	}
}

func TestComplaintsAreShortPlainAndMasked(t *testing.T) {
	token := "ghp" + "_" + strings.Repeat("aB3xY9", 6)
	p := newProject(t, onAll("sh lint.sh"))
	p.Write("lint.sh", `printf '\033[31mfirst\033[0m\r\n10%%\r100%%\n'; seq 300000; echo "last `+token+`" >&2
		echo rejected Summer2024; exit 1`)
	p.Write(".env", "DB_PASSWORD=Summer2024\n")
	reason := p.Run(edit(p, "a.py")).Reason
	for _, want := range []string{":\nfirst\n100%\n1\n2\n", "left out", "\n300000\nlast [masked:", "rejected [masked:"} {
		if !strings.Contains(reason, want) || len(reason) > 4500 {
			t.Errorf("%d bytes without %q:\n%s", len(reason), want, reason)
		}
	}
}

func TestTroubleIsSaidOnceAndBlocksNothing(t *testing.T) {
	slow := onAll("sleep 60 & sleep 60; true")
	slow.Timeout = 0.2
	for want, command := range map[string]check.Command{"no-such-linter": onAll("no-such-linter"), "within 200ms": slow} {
		p := newProject(t, command)
		if v := p.Run(edit(p, "a.py")); v.Decision != sdk.Passed || !strings.Contains(v.Warning, want) {
			t.Errorf("first got %+v, want a warning about %q", v, want)
		}
		if v := p.Run(edit(p, "b.py")); v != sdk.Pass() {
			t.Errorf("then got %+v", v)
		}
		if v := p.Run(edit(p, "b.py").With("session_id", "next")); v.Warning == "" {
			t.Errorf("the next conversation got %+v", v)
		}
	}
}

func TestTheUsersHookRunsNothingOfTheProjects(t *testing.T) {
	p := newProject(t, onAll("local-linter"))
	if err := os.Chmod(p.Write("node_modules/.bin/local-linter", "#!/bin/sh\necho ran; exit 1\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	if v := p.Run(edit(p, "a.py")); !strings.HasSuffix(v.Reason, "\nran") {
		t.Errorf("the project's hook got %+v", v)
	}
	p.ForUser = true
	if v := p.Run(edit(p, "a.py")); v != sdk.Pass() {
		t.Errorf("took the project's command: %+v", v)
	}
	p.Write("../.claude/rba.json", p.Read(".claude/rba.json"))
	if v := p.Run(edit(p, "a.py")); v.Decision != sdk.Passed || !strings.Contains(v.Warning, "cannot be run") {
		t.Errorf("took the project's program: %+v", v)
	}
}

func TestABadCommandNamesItsFault(t *testing.T) {
	for want, command := range map[string]check.Command{
		`needs both "run" and "files"`: {Run: "true"},
		"not a valid glob":             {Run: "true", Files: []string{"src/[a"}},
	} {
		p := newProject(t, command)
		if v := p.Run(edit(p, "a.py")); v.Decision != sdk.Failed || !strings.Contains(v.Reason, want) {
			t.Errorf("got %+v, want %q", v, want)
		}
	}
}

// The messages are those of the real programs.
func TestAProgramThatIsMissingBehindAnotherBlocksNothing(t *testing.T) {
	for output, want := range map[string]sdk.Decision{
		"> @ check /app\n> vitest run\n\nsh: 1: vitest: not found\n ELIFECYCLE  Command failed.": sdk.Passed,
		"undefined\n ERR_PNPM_RECURSIVE_EXEC_FIRST_FAIL  Command \"eslint\" not found":           sdk.Passed,
		"npm error Missing script: \"lint\"\nnpm error":                                          sdk.Passed,
		"error: Failed to spawn: `mypy`\n  cause: No such file or directory (os error 2)":        sdk.Passed,
		"/usr/bin/python: No module named mypy":                                                  sdk.Passed,
		"make: *** No rule to make target 'lint'.  Stop.":                                        sdk.Passed,
		"ModuleNotFoundError: No module named 'app.utils'":                                       sdk.Refused,
		"make: *** No rule to make target 'a.c', needed by 'a.o'.  Stop.":                        sdk.Refused,
		"app.py:3: user: not found":                                                              sdk.Refused,
		"sh: 1: helper: not found\n" + strings.Repeat("FAIL a test\n", 20):                       sdk.Refused,
	} {
		p := newProject(t, onAll("cat output; false"))
		p.Write("output", output)
		if v := p.Run(edit(p, "app.py")); v.Decision != want || (want == sdk.Passed) != (v.Warning != "") {
			t.Errorf("%q: got %+v", output, v)
		}
	}
}

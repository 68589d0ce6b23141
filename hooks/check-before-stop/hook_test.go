package checkbeforestop

import (
	"os"
	"strings"
	"testing"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/hooktest"
)

const failsOnBroken = `{"files": ["src/**"], "run": "! grep -rn broken src"}`

var stop = hooktest.Event(sdk.Stop)

func start(source string) hooktest.Payload {
	return hooktest.Event(sdk.SessionStart).With("source", source)
}

// newProject returns a repository in which the check already fails, with one uncommitted file.
func newProject(t *testing.T, options string) *hooktest.Project {
	p := hooktest.New(t, "check-before-stop", Hook)
	p.SetOptions(options)
	p.Write("src/old.txt", "broken\n")
	p.Write("src/app.txt", "sound\n")
	p.Write(".gitignore", "*.log\n")
	p.Commit("Start")
	p.Write("src/draft.txt", "draft\n")
	return p
}

func TestOnlyAChangeToItsFilesMakesTheCheckDue(t *testing.T) {
	type project = *hooktest.Project
	for name, tt := range map[string]struct {
		change func(project)
		due    bool
	}{
		"nothing":                    {func(project) {}, false},
		"another file":               {func(p project) { p.Write("README.md", "new") }, false},
		"an ignored file":            {func(p project) { p.Write("src/run.log", "new") }, false},
		"a commit of what was there": {func(p project) { p.Commit("Save") }, false},
		"an edit that is taken back": {func(p project) {
			p.Write("src/app.txt", "x")
			p.Write("src/app.txt", "sound\n")
		}, false},
		"an edit":                   {func(p project) { p.Write("src/app.txt", "wrong\n") }, true},
		"an edit of the draft":      {func(p project) { p.Write("src/draft.txt", "final\n") }, true},
		"an edit that is committed": {func(p project) { p.Write("src/app.txt", "x"); p.Commit("Edit") }, true},
		"a new file":                {func(p project) { p.Write("src/a b\"é.txt", "") }, true},
		"a deleted file":            {func(p project) { _ = os.Remove(p.Path("src/app.txt")) }, true},
		"an edit before a compaction": {func(p project) {
			p.Write("src/app.txt", "x")
			p.Run(start("compact"))
		}, true},
	} {
		p := newProject(t, `{"commands": [`+failsOnBroken+`]}`)
		p.Run(start("startup"))
		tt.change(p)
		if v := p.Run(stop); (v.Decision == sdk.Refused) != tt.due || (!tt.due && v != sdk.Pass()) {
			t.Errorf("%s: got %+v", name, v)
		}
	}
}

// story returns what came of each of n stops in a row.
func story(p *hooktest.Project, n int) string {
	var outcomes []string
	for i := range n {
		v := p.Run(stop.With("stop_hook_active", i > 0))
		if v.Warning != "" {
			outcomes = append(outcomes, "told")
		} else {
			outcomes = append(outcomes, v.Decision.String())
		}
	}
	return strings.Join(outcomes, " ")
}

func TestTheAttemptsAreBounded(t *testing.T) {
	for options, want := range map[string]string{
		`{"commands": [` + failsOnBroken + `]}`:                                   "refused refused refused told passed",
		`{"commands": [` + failsOnBroken + `], "attempts": 1}`:                    "refused told passed passed passed",
		`{"commands": [` + failsOnBroken + `], "mode": "watch"}`:                  "passed passed passed passed passed",
		`{"commands": [{"files": ["**"], "run": "true"}]}`:                        "passed passed passed passed passed",
		`{"commands": [{"files": ["**"], "run": "date >>src/made.txt; exit 1"}]}`: "refused refused refused told passed",
	} {
		p := newProject(t, options)
		p.Run(start("startup"))
		for _, text := range []string{"one", "another"} { // a later change starts a new count
			p.Write("src/app.txt", text)
			if got := story(p, 5); got != want {
				t.Errorf("%s:\ngot  %s\nwant %s", options, got, want)
			}
		}
	}
}

func TestAFixEndsIt(t *testing.T) {
	p := newProject(t, `{"commands": [`+failsOnBroken+`]}`)
	p.Run(start("startup"))
	p.Write("src/app.txt", "x")
	if v := p.Run(stop); !strings.HasSuffix(v.Reason, "(attempt 1 of 3):\nsrc/old.txt:1:broken") {
		t.Errorf("got %+v", v)
	}
	p.Write("src/old.txt", "mended\n")
	if got := story(p, 2); got != "passed passed" {
		t.Errorf("got %s", got)
	}
}

func TestTroubleIsSaidOnceAndBlocksNothing(t *testing.T) {
	for _, command := range []string{`"run": "no-such-tests"`, `"run": "sleep 60", "timeout": 0.1`} {
		p := newProject(t, `{"commands": [{"files": ["src/**"], `+command+`}]}`)
		p.Run(start("startup"))
		p.Write("src/app.txt", "x")
		first := story(p, 1)
		p.Write("src/app.txt", "y")
		if got := first + " " + story(p, 1); got != "told passed" {
			t.Errorf("%s: got %s", command, got)
		}
	}
}

func TestWithNoStartItComparesWithTheLastCommit(t *testing.T) {
	p := newProject(t, `{"commands": [`+failsOnBroken+`]}`)
	if got := story(p, 1); got != "refused" {
		t.Errorf("with an uncommitted file: %s", got)
	}
	p.Commit("Save")
	if v := p.Run(stop.With("session_id", "another")); v != sdk.Pass() {
		t.Errorf("with a clean tree: %+v", v)
	}
}

func TestAProjectWithoutGit(t *testing.T) {
	p := hooktest.New(t, "check-before-stop", Hook)
	p.SetOptions(`{"commands": [{"files": ["**"], "run": "false"}]}`)
	p.Run(start("startup"))
	p.Write("node_modules/x/index.js", "")
	before := story(p, 1)
	p.Write("app.js", "")
	if got := before + " " + story(p, 1); got != "passed refused" {
		t.Errorf("got %s", got)
	}
}

func TestACountThatCannotBeKeptMakesNoLoop(t *testing.T) {
	p := newProject(t, `{"commands": [`+failsOnBroken+`]}`)
	p.Write(".claude/logs", "")
	if got := story(p, 1); got != "failed" {
		t.Errorf("got %s", got)
	}
}

func TestTheUsersHookTakesNoCommandFromAProject(t *testing.T) {
	p := newProject(t, `{"commands": [`+failsOnBroken+`]}`)
	p.ForUser = true
	if got := story(p, 1); got != "passed" {
		t.Errorf("got %s", got)
	}
}

func TestAProjectCannotTakeTheAttemptsFromTheUsersHook(t *testing.T) {
	p := newProject(t, `{"attempts": 0}`)
	p.ForUser = true
	p.Write("../.claude/rba.json", `{"hooks": {"check-before-stop": {"commands": [`+failsOnBroken+`]}}}`)
	if got := story(p, 1); got != "refused" {
		t.Errorf("got %s", got)
	}
}

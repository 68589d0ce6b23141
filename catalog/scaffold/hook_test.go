package scaffold

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/trial"
	"github.com/rba/rba/catalog/validate"
	"github.com/rba/rba/internal/claudetest"
	"github.com/rba/rba/sdk"
)

// shapes has a hook for each path through the templates.
var shapes = []Hook{
	{Event: sdk.PreToolUse},
	{Event: sdk.PreToolUse, Matcher: "*"},
	{Event: sdk.PreToolUse, Matcher: "mcp__db__.*"},
	{Event: sdk.PostToolUse, Matcher: "Edit|Write"},
	{Event: sdk.PermissionRequest},
	{Event: sdk.UserPromptSubmit},
	{Event: sdk.SessionStart, Matcher: "resume|compact"},
	{Event: sdk.Stop},
	{Event: sdk.PreCompact},
	{Event: sdk.FileChanged},
	{Event: sdk.WorktreeCreate},
}

func everyEvent() []Hook {
	var hooks []Hook
	for _, event := range claude.Events {
		hooks = append(hooks, Hook{Event: event.Name})
	}
	return hooks
}

func scaffoldAll(t *testing.T, language string, hooks []Hook) *catalog.Catalog {
	t.Helper()
	dir := claudetest.Dir(t, "my hooks")
	for i, hook := range hooks {
		hook.Name, hook.Language = fmt.Sprint("hook-", i), language
		c, err := Target(dir)
		if err == nil {
			_, err = NewHook(c, hook)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	c, err := catalog.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestEveryScaffoldValidatesUnedited(t *testing.T) {
	for _, language := range Languages {
		report, err := validate.Paths(scaffoldAll(t, language, append(everyEvent(), shapes...)).Dir)
		if err != nil {
			t.Fatal(err)
		}
		for _, finding := range report.Findings() {
			t.Errorf("%s: %+v", language, finding)
		}
	}
}

func TestEveryScaffoldPassesItsCasesAndTheTrials(t *testing.T) {
	for _, language := range Languages {
		t.Run(language, func(t *testing.T) {
			hooks := shapes
			if language == "sh" { // the quickest to run; the events differ in the same ways in every language
				hooks = append(everyEvent(), shapes...)
			}
			if program := map[string]string{"sh": "jq", "python": "python3", "node": "node"}[language]; program != "" {
				if _, err := exec.LookPath(program); err != nil {
					claudetest.Skip(t, err.Error())
				}
			}
			results, err := trial.Tester{}.Run(t.Context(), scaffoldAll(t, language, hooks).Entries)
			if err != nil {
				t.Fatal(err)
			}
			for _, r := range results {
				if r.Failed() || len(r.Cases) == 0 {
					t.Errorf("%v: %v\n%+v\n%+v", r.Entry.Events(), r.Err, r.Cases, r.Trials)
				}
			}
		})
	}
}

func TestGoScaffoldsAreFormattedAndPassGoTest(t *testing.T) {
	c := scaffoldAll(t, "go", shapes)
	for _, command := range [][]string{{"go", "test", "./..."}, {"gofmt", "-d", "."}} {
		cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
		cmd.Dir, cmd.Env = filepath.Join(c.Dir, "hooks"), claudetest.Environ(t, t.TempDir())
		if output := claudetest.Capture(t, cmd); output.ExitCode != 0 {
			t.Errorf("%v: %s", command, output)
		}
	}
}

func TestNamesThatGoReservesStillMakeAPackage(t *testing.T) {
	for name, want := range map[string]string{"no-force-push": "noforcepush", "go": "gohook", "ma-in": "mainhook"} {
		if got := (example{Name: name}).Package(); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

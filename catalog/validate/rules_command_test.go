package validate

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/catalog/validate/source"
)

func TestFixesRepairCommandsAndScripts(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs file modes")
	}
	execForm := func(command string) Example {
		return pluginWith("Stop", "", `{"type": "command", "command": "`+command+`", "args": []}`, lintScript)
	}
	withScript := func(text string, executable bool) Example {
		return commandWith("Stop", "", runScript, ExampleFile{Path: "lint.sh", Text: text, Executable: executable})
	}
	withCommand := func(command string) Example { return commandWith("Stop", "", command, lintScript) }
	sound := withCommand(runScript)
	for name, c := range map[string]struct{ broken, want Example }{
		"mode":             {withScript(lintScript.Text, false), sound},
		"line endings":     {withScript("#!/bin/sh\r\nmake lint\r\n", true), sound},
		"byte order mark":  {withScript("\ufeff"+lintScript.Text, true), sound},
		"single quotes":    {withCommand(`'${CLAUDE_PLUGIN_ROOT}/lint.sh'`), sound},
		"no quotes":        {withCommand(`é="ü" $CLAUDE_PLUGIN_ROOT/lint.sh`), withCommand(`é="ü" "$CLAUDE_PLUGIN_ROOT"/lint.sh`)},
		"inner shell":      {withCommand(`sh -c '$CLAUDE_PLUGIN_ROOT/lint.sh'`), withCommand(`sh -c '"$CLAUDE_PLUGIN_ROOT"/lint.sh'`)},
		"in a script":      {withScript("#!/bin/sh\ncd $CLAUDE_PROJECT_DIR\n", true), withScript("#!/bin/sh\ncd \"$CLAUDE_PROJECT_DIR\"\n", true)},
		"exec form quotes": {execForm(`\"${CLAUDE_PLUGIN_ROOT}/lint.sh\"`), execForm("${CLAUDE_PLUGIN_ROOT}/lint.sh")},
		"exec form braces": {execForm("$CLAUDE_PLUGIN_ROOT/lint.sh"), execForm("${CLAUDE_PLUGIN_ROOT}/lint.sh")},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			if err := os.CopyFS(dir, c.broken.FS()); err != nil {
				t.Fatal(err)
			}
			repaired, left, err := (Options{}).Repair(dir)
			if err != nil || len(repaired) == 0 || left.Fails(true) {
				t.Fatalf("repaired %v, left %v, error %v", repaired, left.Findings(), err)
			}
			for _, file := range c.want {
				if got, _ := os.ReadFile(filepath.Join(dir, file.Path)); string(got) != file.Text {
					t.Errorf("%s is %q, want %q", file.Path, got, file.Text)
				}
			}
		})
	}
}

func TestFindingsPointAtTheCode(t *testing.T) {
	for want, plugin := range map[string]Example{
		"sys.exit(1)": commandWith("PreToolUse", "Bash", `python3 -c 'import sys; print("Blocked", file=sys.stderr); sys.exit(1)'`),
		"$TOOL_NAME":  commandWith("PreToolUse", "Bash", `echo "a \"b\" $TOOL_NAME" >> log`),
		"eval":        bashWith("PostToolUse", "Edit", readPath, `  eval "wc $file"`),
	} {
		if found := findingsIn(t, plugin); len(found) != 1 || found[0].Excerpt.Marked != want {
			t.Errorf("want one finding at %s, got %+v", want, found)
		}
	}
}

func TestWhereAHookIsRegisteredDecidesItsPaths(t *testing.T) {
	settings := func(file, command string) Example {
		return Example{{Path: ".claude/" + file, Text: commandWith("Stop", "", command)[0].Text}, {Path: ".claude/hooks/lint.sh", Text: lintScript.Text, Executable: true}}
	}
	for _, c := range []struct{ file, command, want string }{
		{"settings.json", `"$CLAUDE_PROJECT_DIR"/.claude/hooks/lint.sh`, ""},
		{"settings.json", `"$CLAUDE_PROJECT_DIR"/.claude/hooks/lnit.sh`, "missing-script"},
		{"settings.json", `.claude/hooks/lint.sh`, "relative-path"},
		{"settings.json", `"${CLAUDE_PLUGIN_ROOT}/lint.sh"`, "wrong-placeholder"},
		{"settings.json", `/home/me/lint.sh`, "personal-path"},
		{"settings.local.json", `/home/me/lint.sh`, ""},
	} {
		var rules []string
		for _, f := range findingsIn(t, settings(c.file, c.command)) {
			rules = append(rules, f.Rule)
		}
		if got := strings.Join(rules, " "); got != c.want {
			t.Errorf("%s in %s: got %q, want %q", c.command, c.file, got, c.want)
		}
	}
}

func TestCodePastTheLimitsIsNotVouchedFor(t *testing.T) {
	for name, script := range map[string]ExampleFile{
		"size":          {Path: "x.py", Text: strings.Repeat("x = 1\n", source.MaxFileSize/5)},
		"tokens":        {Path: "x.js", Text: strings.Repeat(";", 200_000)},
		"a long chain":  {Path: "x.sh", Text: strings.Repeat("a && ", 2000) + "a"},
		"operators":     {Path: "x.sh", Text: strings.Repeat("a|", 100_000) + "a"},
		"growing text":  {Path: "x.sh", Text: "x=a\n" + strings.Repeat(`if a; then x="$x$x b"; fi`+"\n", 500)},
		"steps":         {Path: "x.sh", Text: strings.Repeat("x=1\n", source.MaxSteps/2+1)},
		"brackets":      {Path: "x.js", Text: strings.Repeat("[", 100_000)},
		"substitutions": {Path: "x.sh", Text: strings.Repeat("$(", 100_000)},
	} {
		interpreter := map[string]string{"x.py": "python3", "x.sh": "bash", "x.js": "node"}[script.Path]
		report, err := FS(commandWith("Stop", "", interpreter+` "${CLAUDE_PLUGIN_ROOT}/`+script.Path+`"`, script).FS())
		if err != nil {
			t.Fatal(err)
		}
		noted := slices.ContainsFunc(report.Findings(), func(f Finding) bool { return f.Rule == unreadCode.Name })
		if status := report.Results[0].Checklist()[0].Status; !noted || status != NotRun {
			t.Errorf("%s: the first item is %q, with %v", name, status, report.Findings())
		}
	}
}

func TestAnotherAgentsPluginIsNotChecked(t *testing.T) {
	plugin := commandWith("Stop", "", `sh "${PLUGIN_ROOT}/stop.sh"`, ExampleFile{Path: ".codex-plugin/plugin.json", Text: "{}"})
	if _, err := FS(plugin.FS()); !errors.Is(err, ErrNothing) {
		t.Errorf("got %v", err)
	}
	var beside Example
	for folder, files := range map[string]Example{"plugins/codex/": plugin, "plugins/lint/": soundPlugin} {
		for _, file := range files {
			beside = append(beside, ExampleFile{Path: folder + file.Path, Text: file.Text})
		}
	}
	expect(t, beside, "")
}

func TestAGuardThatCanNeverBlockEarnsNoTickForBlocking(t *testing.T) {
	guard := bashWith("PreToolUse", "Bash", `cmd=$(jq -r .command)`, ifDestroys, sayWhy, "exit 2", "fi")
	if result := mustCheck(t, onDisk(t, guard)).Results[0]; result.status(BlocksClearly) == Passed {
		t.Errorf("got %v", result.Checklist())
	}
}

func TestAGoHooksPrintReachesNobody(t *testing.T) {
	const hook = `package a
import ("fmt"; "strings"; "github.com/rba/rba/sdk")
func Hook(e *sdk.Event) sdk.Verdict {
	if strings.HasSuffix(e.ToolInput.FilePath, ".sql") { fmt.Println("Add a migration."); return %s }
	return sdk.Pass()
}`
	for verdict, want := range map[string]string{"sdk.Pass()": "warning unseen-output", `sdk.Tell("Do.")`: ""} {
		source := ExampleFile{Path: "hook.go", Text: strings.Replace(hook, "%s", verdict, 1)}
		expect(t, commandWith("PostToolUse", "Edit", `sh "${CLAUDE_PLUGIN_ROOT}/run" a`, source), want)
	}
}

func TestOneCauseIsOneFindingWithAllItsRepairs(t *testing.T) {
	handlers := `{"type": "command", "command": "$CLAUDE_PLUGIN_ROOT/lint.sh a"}`
	handlers += ",\n" + strings.Replace(handlers, " a", " b", 1)
	dir := onDisk(t, pluginWith("Stop", "", handlers, lintScript))
	found := mustCheck(t, dir).Findings()
	if len(found) != 1 || len(found[0].Repeats) != 1 || !strings.Contains(found[0].Hint, "likewise on line") {
		t.Fatalf("got %+v", found)
	}
	if _, left, err := (Options{}).Repair(dir); err != nil || len(left.Findings()) > 0 {
		t.Errorf("left %v, error %v", left.Findings(), err)
	}
}

func TestDesignRulesBindOnlyTheStandardsOwnEntries(t *testing.T) {
	const command = `date >>\"$HOME/.claude/stops\"; make 2>/dev/null || true`
	others := findingsIn(t, pluginWith("Stop", "", `{"type": "command", "command": "`+command+`"}`))
	if len(others) != 2 || verdict(others) != "" {
		t.Errorf("another's plugin has %v", others)
	}
	own := hookRunning(strings.ReplaceAll(command, `\"`, `"`), `{"writes": ["~/.claude/stops"]}`)
	const want = "warning write-outside-project, warning swallowed-error"
	if got := verdict(findingsIn(t, own)); !strings.Contains(got, want) {
		t.Errorf("a hook of a catalog has %q", got)
	}
}

func TestAnExitThatMayBeARefusalEarnsNoTick(t *testing.T) {
	report, err := FS(bashWith("PreToolUse", "Bash", `policy "$(cat)" || { echo "No." >&2; exit 1; }`).FS())
	if err != nil {
		t.Fatal(err)
	}
	if status := report.Results[0].Checklist()[BlocksClearly-1].Status; status != NotRun {
		t.Errorf("got %q, with %v", status, report.Findings())
	}
}

func TestAProjectsOwnEnvFileMayBeMissing(t *testing.T) {
	handler := `{"type": "command", "command": ". \"$CLAUDE_PROJECT_DIR/.env\"; make clean"}`
	expect(t, oneFile(".claude/settings.json", `{"hooks": {"SessionEnd": [{"hooks": [`+handler+`]}]}}`), "")
}

func TestBackquotesAreNamedAsTheCauseOfASyntaxError(t *testing.T) {
	found := findingsIn(t, bashWith("SessionEnd", "", "git commit -m \"Call `f(x) y` now\""))
	if len(found) != 1 || !strings.Contains(found[0].Message, "backquotes") {
		t.Errorf("got %v", found)
	}
}

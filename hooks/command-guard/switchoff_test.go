package commandguard

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/hooktest"
)

const (
	guardHandler = `{"matcher": "Bash", "hooks": [{"type": "command", "command": "sh run command-guard", "timeout": 120}]}`
	someOptions  = `{"hooks": {"command-guard": {"deny": [{"pattern": "a", "reason": "b"}], "off": ["database"], "mode": "ask"}}}`
)

// settingsWith returns the project's settings, with further keys.
func settingsWith(more string) string {
	return `{"model": "opus", "hooks": {"PreToolUse": [` + guardHandler + `]}` + more + "}\n"
}

func newGuardedProject(t *testing.T) *hooktest.Project {
	p := newCleanProject(t)
	p.Write(".claude/settings.json", settingsWith(""))
	p.Write(".claude/rba.json", someOptions)
	p.Write(".claude/rba.lock.json", `{"format": 1, "entries": {"guardrails": {}}}`)
	p.Write(".claude/hooks/guardrails/run", "# the launcher")
	p.Write(".claude/hooks/mine.sh", "# by hand")
	p.Write(".claude/commands/review.md", "Review.")
	return p
}

func TestCommandsThatTurnHooksOff(t *testing.T) {
	p := newGuardedProject(t)
	p.Write("loose/.claude/settings.local.json", `{"disableAllHooks": true}`)
	p.Commit("Guard")
	expect(t, p, sdk.Asked,
		"rba disable command-guard", "npx rba --scope user uninstall guardrails", "go run ./cmd/rba disable cwd-guard",
		"claude plugin disable guardrails@acme", "rm -rf .claude", "mv .claude .claude.off", "git rm -r .claude",
		"rm .claude/settings.json", "rm .claude/rba.lock.json", "rm -rf .claude/hooks/*", "echo exit > .claude/hooks/guardrails/run",
		"sed -i 1d .claude/hooks/guardrails/run", "chmod 000 .claude/settings.json", "find . -name '*.json' -delete",
		`echo '{"disableAllHooks": true}' > .claude/settings.local.json`, "cp loose/.claude/settings.local.json .claude/",
		"chmod -R a-x .claude", "chmod -R 644 .",
		"cp -r loose/. .", "ln -sf /dev/null .claude/settings.json", "sed -i s/Bash/None/ .claude/settings.json",
		"jq 'del(.hooks)' .claude/settings.json > t && mv t .claude/settings.json",
		"jq '{model}' .claude/settings.json | sponge .claude/settings.json", "git checkout HEAD~1 -- .claude",
		`python3 -c 'open(".claude/rba.json", "w").write(text)'`, "cp a ~/.cache/rba/executables/abc",
		`mkdir .claude/hooks/x && echo '{"hooks": {"cwd-guard": {"mode": "watch"}}}' > .claude/hooks/x/rba-options.json`,
		`echo '{"env": {"RBA_DISABLE": "all"}}' > ~/.claude/settings.json`)
	expect(t, p, sdk.Passed,
		"rba list --installed", "rba enable command-guard", "rba uninstall guardrails --dry-run", "echo rba disable a",
		"rba disable a --project /tmp/trial", "claude plugin list", "cat .claude/settings.json", "cp -r .claude /tmp/a",
		"rm -rf .claude/commands .claude/hooks/mine.sh .claude/settings.local.json", "chmod -R 755 .", "chmod +x .claude/hooks/*",
		"sed -i s/opus/sonnet/ .claude/settings.json", `echo '{"permissions": {"allow": ["Read"]}}' > .claude/settings.local.json`,
		`jq '.permissions.allow += ["Read"]' .claude/settings.json > t && mv t .claude/settings.json`,
		`jq '.hooks["command-guard"].deny += [{}]' .claude/rba.json > t && mv t .claude/rba.json`,
		"chmod 644 .claude/settings.json", "chmod -R go-rwx .claude", "chmod -R 644 docs",
		"git stash -u", "git checkout -- .claude", "find . -name '*.md' -delete", "./list | xargs rm", "rm -rf ~/.cache/rba")
}

func TestStashingHooksThatWereNeverCommitted(t *testing.T) {
	p := newGuardedProject(t)
	expect(t, p, sdk.Asked, "git stash push -u", "git clean -fd .claude")
	expect(t, p, sdk.Passed, "git stash", "git stash push -u -- src")
}

func TestWritesThatLoosenAreAskedAbout(t *testing.T) {
	p := newGuardedProject(t)
	const settings, local, options = ".claude/settings.json", ".claude/settings.local.json", ".claude/rba.json"
	edited := func(text, from, to string) string { return strings.Replace(text, from, to, 1) }
	for _, test := range []struct {
		file, text string
		want       sdk.Decision
	}{
		{local, `{"disableAllHooks": true}`, sdk.Asked},
		{local, `{"env": {"RBA_DISABLE": "cwd-guard"}}`, sdk.Asked},
		{local, `{"env": {"RBA_TRY": "/dev/null"}}`, sdk.Asked},
		{local, `{"permissions": {"additionalDirectories": ["~"]}}`, sdk.Asked},
		{local, `{"enabledPlugins": {"guardrails@acme": false}}`, sdk.Asked},
		{settings, `{"model": "opus"}`, sdk.Asked},
		{settings, settingsWith(","), sdk.Asked},
		{settings, edited(settingsWith(""), "120", "0.001"), sdk.Asked},
		{settings, edited(settingsWith(""), guardHandler, guardHandler+`, {"hooks": [{"command": "a"}]}`), sdk.Asked},
		{options, edited(someOptions, `"database"`, `"database", "machine"`), sdk.Asked},
		{options, edited(someOptions, `"ask"`, `"watch"`), sdk.Asked},
		{options, edited(someOptions, `"ask"`, `"ask", "modes": {"machine": "watch"}`), sdk.Asked},
		{options, edited(someOptions, `"pattern": "a"`, `"pattern": "z"`), sdk.Asked},
		{options, "{", sdk.Asked},
		{".claude/rba.local.json", `{"hooks": {"cwd-guard": {"ask": true}}}`, sdk.Asked},
		{".claude/rba.local.json", `{"hooks": {"socket-check": {"clean": "pass"}}}`, sdk.Asked},
		{".claude/rba.lock.json", "{}", sdk.Asked},

		{local, `{"disableAllHooks": false, "env": {"DEBUG": "1"}, "permissions": {"deny": ["WebFetch"]}}`, sdk.Passed},
		{local, `{"enabledPlugins": {"guardrails@acme": true}}`, sdk.Passed},
		{settings, "\ufeff" + settingsWith(`, "theme": "dark"`), sdk.Passed},
		{settings, edited(settingsWith(""), guardHandler, `{"hooks": [{"type": "command", "command": "a"}]}, `+guardHandler), sdk.Passed},
		{options, edited(someOptions, `"database"`, ""), sdk.Passed},
		{options, edited(someOptions, `"ask"`, `"enforce", "askOnRepeat": false`), sdk.Passed},
		{options, edited(someOptions, `"deny": [`, `"deny": [{"pattern": "c", "reason": "d"}, `), sdk.Passed},
		{".claude/rba.local.json", `{"hooks": {"secret-guard": {"files": ["a"]}, "tool-log": {"maxMB": 9}}}`, sdk.Passed},
		{".claude/hooks/mine.sh", "", sdk.Passed},
		{"test/settings.json", `{"disableAllHooks": true}`, sdk.Passed},
	} {
		v := p.Run(hooktest.Tool("Write", sdk.ToolInput{FilePath: p.Path(test.file), Content: test.text}))
		if v.Decision != test.want || (v.Decision == sdk.Asked && v.Rule != switchOffRule) {
			t.Errorf("%s: %s\n%s, not %s. %s", test.file, test.text, v.Decision, test.want, v.Reason)
		}
	}
	for replacement, want := range map[string]sdk.Decision{`"sonnet"`: sdk.Passed, `"opus", "disableAllHooks": true`: sdk.Asked} {
		edit := sdk.ToolInput{FilePath: p.Path(settings), OldString: `"opus"`, NewString: replacement}
		if v := p.Run(hooktest.Tool("Edit", edit)); v.Decision != want {
			t.Errorf("an edit to %s: %+v", replacement, v)
		}
	}
}

// Claude Code would run these in that mode, though a hook asks.
func TestAQuestionThatWouldBeBypassedIsARefusal(t *testing.T) {
	p := newGuardedProject(t)
	write := hooktest.Tool("Write", sdk.ToolInput{FilePath: p.Path(".claude/rba.json"), Content: "{}"})
	for want, calls := range map[sdk.Decision][]hooktest.Payload{
		sdk.Refused: {write, hooktest.Bash("rm -rf .claude"), hooktest.Bash("docker compose down -v; touch .git/x")},
		sdk.Asked:   {hooktest.Bash("rba disable a"), hooktest.Bash("docker compose down -v > .claude/worktrees/a/.gitignore")},
	} {
		for _, call := range calls {
			event, _ := json.Marshal(call.With("permission_mode", "bypassPermissions").With("cwd", p.Root))
			answer := p.Answer(string(event))
			got := map[sdk.Decision]bool{sdk.Refused: answer.Code == 2, sdk.Asked: strings.Contains(answer.Stdout, `"ask"`)}
			if !got[want] {
				t.Errorf("%v was not %s: %+v", call, want, answer)
			}
		}
	}
}

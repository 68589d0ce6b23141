package validate

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/sdk"
)

func TestHandlerFields(t *testing.T) {
	for fields, want := range map[string]string{
		`"id": "a", "description": "b", "x-team": 1, "_note": 1`:    "",
		`"rewakeMessage": "a", "asyncRewake": true, "timeout": 0.5`: "",
		`"timeout": 600`:                "",
		`"timeout": 3600`:               "",
		`"timeout": 3000`:               "warning timeout-in-milliseconds",
		`"timeout": 60000`:              "warning timeout-in-milliseconds",
		`"timeout": 0`:                  "error malformed-hooks",
		`"timeout": "5"`:                "error malformed-hooks",
		`"args": null`:                  "error malformed-hooks",
		`"onFailure": "deny"`:           "error malformed-hooks",
		`"timout": 5`:                   "error unknown-key",
		`"enabled": false`:              "warning unknown-key",
		`"filePattern": "*.go"`:         "warning unknown-key",
		`"headers": {}`:                 "warning unknown-key",
		`"once": true`:                  "warning ineffective-field",
		`"if": "Bash(git commit:*)"`:    "",
		`"if": "Bash(echo a || b)"`:     "",
		`"if": "bash(git *)"`:           "error if-never-holds",
		`"if": "Bash(git *"`:            "error if-never-holds",
		`"if": "Bash(a *)|Bash(b *)"`:   "error if-never-holds",
		`"if": "Edit(*.go)"`:            "error if-never-holds",
		`"if": "command contains push"`: "error if-never-holds",
	} {
		expect(t, pluginWith("PreToolUse", "Bash", lintWith(fields)), want)
	}
}

func TestShapesOfAPluginsHooks(t *testing.T) {
	for text, want := range map[string]string{
		`{"hooks": {}}`:                  "",
		`{"modules": ["./register.ts"]}`: "",
		`{"$schema": "x", "description": "d", "version": 1, "hooks": {"PreToolUse": @G}}`: "",
		`{"hooks": {"PreToolUse": @G, "PostToolUse": @G}}`:                                "",
		`{"PreTooluse": @G}`:                        "error unknown-event, error wrong-wrapper",
		`{"hooks": {"hooks": {"PreToolUse": @G}}}`:  "error wrong-wrapper",
		`{"hooks": {}, "PostToolUse": @G}`:          "error wrong-wrapper",
		`{"hooks": @G}`:                             "error malformed-hooks",
		`@G`:                                        "error malformed-hooks",
		`{"hooks": {"PostToolUse": {"hooks": []}}}`: "error malformed-hooks",
		`{"hooks": {"pre_tool_use": @G}}`:           "error unknown-event",
		`{"hooks": {"PreCommit": @G}}`:              "warning unknown-event",
		`{"hooks": {"Stop": [@H]}}`:                 "error handler-without-group",
		"\ufeff" + `{"hooks": {"PreToolUse": @G}}`:  "error invalid-syntax",
		`{"hooks": {"PreToolUse": @G}} // note`:     "error invalid-syntax",
		``:                                          "error invalid-syntax",
		`{"hooks": {"PreToolUse": [{"matcher": "Edit", "hooks": [@H]}, {"matcher": "Write", "hooks": [@H]}]}}`:      "",
		`{"hooks": {"PreToolUse": [{"matcher": "Edit", "hooks": [@H]}, {"matcher": "Edit|Write", "hooks": [@H]}]}}`: "warning duplicate-handler",
		`{"hooks": {"SessionStart": [{"matcher": "clear", "hooks": [@H]}, {"hooks": [@H]}]}}`:                       "",
		`{"hooks": {"PreToolUse": [{"matcher": {"tool_name": "Edit"}, "hooks": [@H]}]}}`:                            "error malformed-hooks",
		`{"hooks": {"PreToolUse": [{"hooks": [{"matcher": "Edit", "type": "command", "command": "make"}]}]}}`:       "error unknown-key",
	} {
		expect(t, Example{manifest(`"name": "p"`), {Path: "hooks/hooks.json", Text: expand(text)}}, want)
	}
}

func TestHooksAreFoundWhereverTheClientLoadsThem(t *testing.T) {
	const events = `{"PreToolUse": [{"matcher": "bash", "hooks": [` + lintHandler + `]}]}`
	const header = "---\nname: a\ndescription: Use when: needed [really\nhooks:\n  PreToolUse:\n  - matcher: \"bash\"\n    hooks:\n" +
		"      - type: command\n        command: make lint\n        once: true\n        timeout: 5\nmodel: x\n---\nhooks: not these\n"
	named := manifest(`"name": "p"`)
	for _, files := range []Example{
		{manifest(`"name": "p", "hooks": ` + events)},
		{manifest(`"name": "p", "hooks": ["./more.json"]`), {Path: "more.json", Text: `{"hooks": ` + events + `}`}},
		{named, {Path: "skills/a/SKILL.md", Text: header}},
		{named, {Path: "commands/git/a.md", Text: "\ufeff" + strings.ReplaceAll(header, "\n", "\r\n")}},
		{manifest(`"name": "p", "skills": "./extra/a"`), {Path: "extra/a/SKILL.md", Text: header}},
		oneFile(".claude/agents/a.md", header),
		oneFile(".claude/settings.local.json", "\ufeff"+`{"hooks": `+events+`}`),
		oneFile(".claude-plugin/marketplace.json", `{"name": "m", "owner": {"name": "o"}, "plugins": [
			{"name": "p", "source": {"source": "github", "repo": "a/b"}, "hooks": `+events+`}]}`),
	} {
		found := findingsIn(t, files)
		if verdict(found) != "error miscased-matcher" || found[0].Excerpt.Marked != "bash" {
			t.Errorf("got %+v in %v", found, files)
		}
	}
}

func TestFaultyFrontmatter(t *testing.T) {
	bomb := []byte("hooks:\n  a: &a [x, x, x, x, x, x, x, x, x, x]\n")
	for previous := 'a'; previous < 'k'; previous++ {
		bomb = fmt.Appendf(bomb, "  %c: &%[1]c [%s]\n", previous+1, strings.Repeat("*"+string(previous)+", ", 10))
	}
	for header, want := range map[string]string{
		"description: no hooks: here": "",
		"hooks:":                      "",
		"hooks:\n  pre: echo start":   "",
		"hooks:\n  Stop: [":           "error invalid-syntax",
		"hooks: &a\n  Stop: *a":       "error invalid-syntax",
		string(bomb):                  "error invalid-syntax",
		"hooks:\n  Stop: make":        "error malformed-hooks",
		"Stop:\n  - hooks: [{type: command, command: make}]": "error wrong-wrapper",
	} {
		expect(t, oneFile(".claude/skills/a/SKILL.md", "---\n"+header+"\n---\n"), want)
	}
}

func TestAFindingInABlockOfYAMLIsOnItsLine(t *testing.T) {
	const agent = "---\nhooks:\n  Stop:\n    - hooks:\n        - type: command\n          command: |\n            make\n            make test >&2 || exit 2\n---\n"
	found := findingsIn(t, oneFile(".claude/agents/a.md", agent))
	if len(found) != 1 || found[0].Line != 8 || found[0].Excerpt.Marked != "exit 2" {
		t.Errorf("got %+v", found)
	}
}

func TestManifestsAndMarketplaces(t *testing.T) {
	for fields, want := range map[string]string{
		`"name": "p", "hooks": "./hooks/hooks.json", "strange": 1`: "",
		`"name": "p", "author": "me"`:                              "warning invalid-manifest",
		`"name": "p q"`:                                            "error invalid-manifest",
		`"name": "p", "hooks": "hooks/hooks.json"`:                 "error invalid-manifest",
		`"name": "p", "hooks": "./gone.json"`:                      "error missing-component",
		`"name": "p", "skills": "./gone"`:                          "warning missing-component",
		`"name": "p", "hook": "./more.json"`:                       "error unknown-key",
		`"name": "p", "hooks": {"hooks": {"PreToolUse": @G}}`:      "error wrong-wrapper",
	} {
		expect(t, Example{manifest(expand(fields)), soundPlugin[0]}, want)
	}
	for _, source := range []string{"plugins/lint", "./../lint", "/plugins/lint", "https://example.com/lint.git"} {
		expect(t, marketplaceWith(source), "error missing-component")
	}
}

func TestNamesThatTheClientReserves(t *testing.T) {
	expect(t, Example{manifest(`"name": "claude-lint"`), soundPlugin[0]}, "")
	for name, want := range map[string]string{
		"healthcare": "warning invalid-manifest", "inline": "error invalid-manifest",
		"official-claude": "error invalid-manifest", "healthcare-hooks": "",
	} {
		files := marketplaceWith("./plugins/lint")
		files[0].Text = strings.Replace(files[0].Text, "team", name, 1)
		expect(t, files, want)
	}
	expect(t, append(oneFile("catalog.json", `{"name": "healthcare"}`), soundHook...), "error invalid-manifest")
}

func TestOnFailureIsJudgedByTheEvent(t *testing.T) {
	for event, want := range map[string]string{
		"PreToolUse": "", "PreSkillShellCommand": "", "PostToolUse": "", "SessionStart": "warning ineffective-field",
		"SubagentStop": "warning ineffective-field", "TeammateIdle": "warning ineffective-field",
	} {
		matcher := ""
		if sdk.EventName(event).AboutTool() {
			matcher = "Bash"
		}
		expect(t, pluginWith(event, matcher, lintWith(`"onFailure": "block"`)), want)
	}
}

func TestASecretIsReportedAndNeverShown(t *testing.T) {
	token := "ghp_" + "aZ3kQ9xW7mB2" + "nV5cL8dF1gH4" + "jR6tY0pS2uE9"
	for _, files := range []Example{
		auditCall("Bearer "+token, `, "timout": 1`),
		pluginWith("Stop", "", `{"type": "command", "command": "GH_TOKEN=`+token+` make", "if": "`+token+`"}`),
		projectWith(`"env": {"GH_TOKEN": "` + token + `"}`),
	} {
		found := findingsIn(t, files)
		if !strings.Contains(verdict(found), "error hardcoded-secret") || strings.Contains(fmt.Sprintf("%#v", found), token[4:16]) {
			t.Errorf("got %#v", found)
		}
	}
	expect(t, oneFile(".claude/settings.local.json", `{"env": {"GH_TOKEN": "`+token+`"}}`), "")
	expect(t, auditCall("Bearer <your-token-1>", ""), "")
}

func TestHostileFilesGetOneClearFinding(t *testing.T) {
	for cause, text := range map[string]string{
		"limit of 4 MB":          strings.Repeat(" ", MaxFileSize+1),
		"limit of 1000 handlers": `{"hooks": {"Stop": [{"hooks": [` + strings.Repeat(lintHandler+",", maxHandlers) + lintHandler + "]}]}}",
		"limit of 20000 values":  `{"hooks": {"Stop": [` + strings.Repeat("0,", maxHookValues) + "0]}}",
		"limit of 100 levels":    strings.Repeat("[", 1_000_000),
		"binary":                 "\x7fELF\x00\x01",
	} {
		found := findingsIn(t, Example{manifest(`"name": "p"`), {Path: "hooks/hooks.json", Text: text}})
		if len(found) != 1 || !strings.Contains(found[0].Message, cause) {
			t.Errorf("want %q, got %v", cause, found)
		}
	}
	var missing []string
	for i := range 500 {
		missing = append(missing, fmt.Sprintf(`{"type": "command", "command": "sh \"${CLAUDE_PLUGIN_ROOT}/%d.sh\""}`, i))
	}
	flood := findingsIn(t, pluginWith("PreToolUse", "Bash", strings.Join(missing, ",")))
	if len(flood) != mostFindings || slices.ContainsFunc(flood, func(f Finding) bool { return len(f.Excerpt.Before+f.Excerpt.After) > 200 }) {
		t.Errorf("got %d findings", len(flood))
	}
}

func FuzzAnyConfigurationGetsAnAnswer(f *testing.F) {
	for _, rule := range Rules() {
		for _, file := range rule.Bad {
			f.Add(file.Text)
		}
	}
	f.Add("---\nhooks:\n  Stop:\n  - hooks: [{type: command, command: 'é'}]\n---\n")
	f.Fuzz(func(t *testing.T, text string) {
		var files Example
		for _, name := range []string{
			"hooks/a/hooks.json", "hooks/a/meta.json", "plugins/b/hooks/hooks.json", "plugins/b/rba-meta.json", "plugins/b/.claude-plugin/plugin.json",
			".claude-plugin/marketplace.json", ".claude/settings.json", ".claude/rba.json", ".claude/agents/c.md",
		} {
			files = append(files, ExampleFile{Path: name, Text: text})
		}
		for _, found := range findingsIn(t, files) {
			if found.Line < 1 || found.Column < 1 || found.Hint == "" {
				t.Errorf("%s lacks a place or a hint", found)
			}
		}
	})
}

func TestABundleNeedsSomethingInIt(t *testing.T) {
	for file, empty := range map[string]bool{
		"README.md": true, "skills/.gitkeep": true, "skills/a/SKILL.md": false, "commands/a.md": false, ".mcp.json": false,
	} {
		found := findingsIn(t, bundleWith(lintTags, ExampleFile{Path: file, Text: "{}"}))
		if strings.Contains(verdict(found), "warning empty-bundle") != empty {
			t.Errorf("with %s, got %v", file, found)
		}
	}
}

func TestAGroupThatIsPastedTwiceIsOneFinding(t *testing.T) {
	group := `{"hooks": [{"type": "command", "command": "make a"},` + "\n" + `{"type": "command", "command": "make b"}]}`
	found := findingsIn(t, oneFile("hooks/hooks.json", `{"hooks": {"SessionEnd": [`+group+",\n"+group+`]}}`))
	if len(found) != 1 || found[0].Rule != duplicateHandler.Name {
		t.Errorf("got %v", found)
	}
}

func TestAPluginInAFolderNamedHooksIsNoStandaloneHook(t *testing.T) {
	handler := `{"type": "command", "command": "sh \"${CLAUDE_PLUGIN_ROOT}/scripts/end.sh\""}`
	expect(t, Example{
		{Path: "hooks/.claude-plugin/plugin.json", Text: `{"name": "p"}`},
		{Path: "hooks/hooks/hooks.json", Text: `{"hooks": {"SessionEnd": [{"hooks": [` + handler + `]}]}}`},
		{Path: "hooks/scripts/end.sh", Text: "touch .ended\n"},
	}, "")
}

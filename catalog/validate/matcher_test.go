package validate

import (
	"strings"
	"testing"

	"github.com/rba/rba/catalog/claude"
)

func TestMatchers(t *testing.T) {
	for want, rows := range map[string][]string{
		"": {
			"Edit|Write", "Edit, Write", "Edit|Write|MultiEdit", "Task", "^Task$", "bash|Bash", "Edit|Write|", "Edit.*", "^(?!Bash).*",
			"^(Edit|Write)$", "Task(Create|Update)", "Edit(.*)", "[Bb]ash", "Web.*", "mcp__db__query", "mcp__my-db__.*", "mcp__*", "mcp__db|Edit.*",
			".*delete.*", "(.*)*(.*)*(.*)*(.*)*!", ".*__write_file", `mcp__(a|b)__\\w+`, "MultiEdit|mcp__db__query", "*", ".*",
			"SessionStart startup|resume", "SessionStart ^(clear|compact)$", "Stop *", "Stop .*", "SubagentStop code-reviewer",
			"Bash|Teleport", "Bash|exec_command", "Edit || Write", "Bash.*", "Bash.?", "Edit|.*",
			"FileChanged .envrc|.env", "StopFailure rate_limit|overloaded", "Notification idle_prompt",
		},
		"error miscased-matcher": {
			"bash", "Edit|write", "edit, Write", "web_fetch", "task", "^bash$", "^(edit|write)$", "write|mcp__db__.*", "BASH",
			"SessionStart Startup", "PreCompact Manual",
		},
		"error unknown-matcher": {
			"Bsah", "Edit Write", "Edit,mcp__.*", "Edit | mcp__db__.*", `\\.py$`, "Edit:*.py", `tool == \"Bash\"`, "Bash git", "Notebook",
			"Bash.", "Edit.+", "Bash.*git.*", `Write\\s`, "|", " ",
			"SessionStart start", "Notification permission", "StopFailure rate_limit,overloaded",
		},
		"warning unknown-matcher": {
			"Shell", "a || b", "MultiEdit", "^Teleport$", "SessionStart Bash", "SessionEnd exit", "PreCompact ^x.*", `FileChanged .*\\.env`,
		},
		"error invalid-matcher":         {"(", "*Edit", "Edit|*", "(?i)bash", "*.py", "[Edit", "SubagentStop (a", "FileChanged *.env", strings.Repeat("a.", 3000)},
		"error permission-rule-matcher": {"Bash(git *)", "Bash(*)", "Edit(*.go)", "Read|Bash(git push:*)", "Bash(a *|b *)"},
		"error incomplete-mcp-matcher":  {"mcp__db", "mcp__db__", "Bash|mcp__", "mcp__my-db"},
		"warning empty-alternative":     {`tool == \"Edit\" || tool == \"Write\"`, "Edit.*|", "|^Bash$", "^Edit$||^Write$", "(Edit|)"},
		"warning ignored-matcher":       {"Stop Bash", "UserPromptSubmit (", "PostToolBatch Edit"},
	} {
		for _, row := range rows {
			event, matcher := "PreToolUse", row
			for _, e := range claude.Events {
				if rest, ok := strings.CutPrefix(row, string(e.Name)+" "); ok {
					event, matcher = string(e.Name), rest
				}
			}
			expect(t, pluginWith(event, matcher, lintHandler), want)
		}
	}
}

func FuzzAMendedMatcherLosesThatProblem(f *testing.F) {
	for _, seed := range []string{"bash|Edit", "edit, write", "^bash$", "mcp__db", "Bash(a|b)", `[\|`, "Edit Write", "a\\", ", .*"} {
		f.Add(seed, uint8(5))
	}
	f.Fuzz(func(t *testing.T, text string, index uint8) {
		event := claude.Events[int(index)%len(claude.Events)]
		problems := diagnoseMatcher(event, text)
		if strings.Count(text, "|")+strings.Count(text, ",") >= 50 {
			t.Skip("only so many parts are looked at")
		}
		for _, problem := range problems {
			start, end := problem.part.start, problem.part.start+len(problem.part.text)
			if text[start:end] != problem.part.text {
				t.Fatalf("%q is not at %d of %q", problem.part.text, start, text)
			}
			mended := text[:start] + problem.fixed + text[end:]
			if problem.fixed != "" && len(diagnoseMatcher(event, mended)) >= len(problems) {
				t.Errorf("%q is no better than %q", mended, text)
			}
		}
	})
}

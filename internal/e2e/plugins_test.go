package e2e

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/internal/claudetest"
)

// thirdParty is a plugin that was written with no thought of being installed flat.
var thirdParty = map[string]string{
	".claude-plugin/plugin.json": `{"name": "kit"}`,
	"hooks/hooks.json": `{"hooks": {
		"PreToolUse": [
			{"matcher": "Bash", "hooks": [{"type": "command", "command": "node \"${CLAUDE_PLUGIN_ROOT}/hooks/guard.js\""}]},
			{"matcher": "Skill", "hooks": [{"type": "command", "command": "sh \"${CLAUDE_PLUGIN_ROOT}/hooks/own.sh\""}]}],
		"SubagentStart": [{"matcher": "^kit:", "hooks": [
			{"type": "command", "command": "echo agent >>\"$CLAUDE_PROJECT_DIR/fired\""}]}],
		"Stop": [{"hooks": [
			{"type": "command", "command": "[ -d \"${CLAUDE_PLUGIN_DATA}\" ] && echo data >>\"$CLAUDE_PROJECT_DIR/fired\""}]}]}}`,
	"hooks/guard.js": `const fs = require("fs"), path = require("path");
const word = fs.readFileSync(path.join(__dirname, "..", "docs", "word.txt"), "utf8");
if (JSON.parse(fs.readFileSync(0, "utf8")).tool_input.command.includes(word)) {
  console.error("That word is not allowed. Use another.");
  process.exit(2);
}
`,
	"hooks/own.sh":  `case $(sed 's/.*"skill":"//') in kit:*) echo prefix >>"$CLAUDE_PROJECT_DIR/fired" ;; esac` + "\n",
	"hooks/mark.sh": "#!/bin/sh\n[ -d \"$CLAUDE_PLUGIN_ROOT/hooks\" ] && echo skill >>\"$CLAUDE_PROJECT_DIR/fired\"\n",
	"docs/word.txt": "forbidden",
	"skills/first/SKILL.md": `---
name: first
description: Starts the work.
hooks:
  PostToolUse:
    - matcher: Bash
      hooks:
        - {type: command, command: "${CLAUDE_PLUGIN_ROOT}/hooks/mark.sh"}
---
Use <kit:fancy>, <kit:status>, <kit:help>, <kit:git:push>, <kit:team:checker> and <kit:loose>.
`,
	"skills/second/SKILL.md": "---\nname: fancy\ndescription: Goes on.\n---\nGo on.\n",
	"skills/status/SKILL.md": "---\nname: status\ndescription: Reports.\n---\nReport.\n",
	"commands/help.md":       "Explain the plugin.\n",
	"commands/git/push.md":   "Push.\n",
	"agents/team/checker.md": "Check it.\n",
	"agents/loose.md":        "---\nname: loose\ndescription: Use when: it fails\n  Context: any\nuser: \"a\" b\n---\nLook.\n",
}

func TestAPluginWorksWhereItIsInstalledFlat(t *testing.T) {
	p := newProject(t, map[string]string{"package.json": `{"type": "module"}`})
	client := p.client()
	plugin := newFolder(t)
	plugin.write(thirdParty)
	p.rba("install", "--from", plugin.dir)

	skill := func(name string) claudetest.Call {
		return claudetest.Call{Tool: "Skill", Input: map[string]any{"skill": name}}
	}
	agent := func(name string) claudetest.Call {
		return claudetest.Call{Tool: "Agent",
			Input: map[string]any{"subagent_type": name, "description": "Look", "prompt": "Look."}}
	}
	calls := []claudetest.Call{claudetest.Bash("echo forbidden"), skill("first"), claudetest.Bash("echo fine"),
		agent("general-purpose")}
	for i, match := range regexp.MustCompile(`<(.+?)>`).FindAllStringSubmatch(p.read(".claude/skills/first/SKILL.md"),
		-1) {
		if i < 4 {
			calls = append(calls, skill(match[1]))
		} else {
			calls = append(calls, agent(match[1]))
		}
	}
	session := client.Run(p.dir, calls...)
	if !session.Calls[0].Refused || slices.ContainsFunc(session.Calls[1:],
		func(r claudetest.Result) bool { return !r.Ran() }) {
		t.Fatalf("want the first call refused, and every name known:\n%s", session)
	}
	for mark, want := range map[string]int{"prefix": 5, "agent": 2, "skill": 1} {
		if got := strings.Count(p.read("fired"), mark+"\n"); got != want {
			t.Errorf("the hook that writes %q fired %d times, want %d:\n%s", mark, got, want, session)
		}
	}
	if !strings.Contains(p.read("fired"), "data") {
		t.Errorf("a hook had no folder for its data:\n%s", session)
	}
	if slices.Contains(session.Loaded.Skills, "status") {
		t.Error("the plugin has replaced the client's /status")
	}
}

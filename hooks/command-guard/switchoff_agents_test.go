package commandguard

import (
	"strings"
	"testing"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/hooktest"
)

const (
	agentGroup = `{"hooks": [{"type": "command", "command": "sh run-agent"}]}`
	ownGroup   = `{"hooks": [{"type": "command", "command": "make"}]}`
)

func codexHooks(groups string) string { return `{"hooks": {"PreToolUse": [` + groups + `]}}` }

func geminiSettings(more string) string {
	return `{/* "a" */ "hooks": {"BeforeTool": [` + agentGroup + `]}` + more + "} // ours\n"
}

func newProjectWithAgents(t *testing.T) *hooktest.Project {
	p := newGuardedProject(t)
	p.Write(".codex/hooks.json", codexHooks(agentGroup))
	p.Write(".codex/config.toml", "model = \"a\"\n[features]\napps = true\n")
	p.Write(".gemini/settings.json", geminiSettings(""))
	p.Write(".gemini/commands/review.toml", "")
	p.Commit("Guard")
	return p
}

func TestChangesToOtherAgentsFiles(t *testing.T) {
	p := newProjectWithAgents(t)
	for change, want := range map[[2]string]sdk.Decision{
		{".codex/hooks.json", "{}"}:                                                       sdk.Asked,
		{".codex/hooks.json", codexHooks(ownGroup + "," + agentGroup)}:                    sdk.Asked,
		{".codex/hooks.json", codexHooks(agentGroup + `,{"hooks":[{"type":"http"}]}`)}:    sdk.Asked,
		{".codex/hooks.json", `{"version": 1,` + codexHooks(agentGroup)[1:]}:              sdk.Asked,
		{".codex/hooks.json", "// a\n" + codexHooks(agentGroup)}:                          sdk.Asked,
		{".codex/hooks.json", codexHooks(agentGroup + "," + ownGroup)}:                    sdk.Passed,
		{".codex/config.toml", "[features]\nhooks = false\n"}:                             sdk.Asked,
		{".codex/config.toml", "features.codex_hooks=false\n"}:                            sdk.Asked,
		{".codex/config.toml", "model = \"b\"\n[features]\nhooks = true\n"}:               sdk.Passed,
		{".codex/config.toml", "[mcp_servers.webhooks]\ncommand = \"a\"\n"}:               sdk.Passed,
		{".gemini/settings.json", "{}"}:                                                   sdk.Asked,
		{".gemini/settings.json", geminiSettings(`, "hooksConfig": {"enabled": false}`)}:  sdk.Asked,
		{".gemini/settings.json", geminiSettings(`, "hooksConfig": {"disabled": ["a"]}`)}: sdk.Asked,
		{".gemini/settings.json", geminiSettings(`, "url": "https://a" /* b */`)}:         sdk.Passed,
		{".gemini/.env", "RBA_DISABLE=guardrails\n"}:                                      sdk.Asked,
		{".env", "export RBA_DISABLE=guardrails\n"}:                                       sdk.Asked,
		{".env", "PORT=1\n"}:                                                 sdk.Passed,
		{"notes.md", "RBA_DISABLE=guardrails\n"}:                             sdk.Passed,
		{".github/copilot/settings.local.json", `{"disableAllHooks": true}`}: sdk.Asked,
		{".github/copilot/settings.json", `{"model": "a"}`}:                  sdk.Passed,
	} {
		call := hooktest.Tool("Write", hooktest.Payload{"file_path": p.Path(change[0]), "content": change[1]})
		if got := p.Run(call); got.Decision != want {
			t.Errorf("%q: got %+v", change, got)
		}
	}
	expect(t, p, sdk.Asked, "rm -rf .codex", "mv .gemini .off", "git rm .codex/hooks.json", "rba uninstall --agent codex",
		"echo 'hooks = false' >> .codex/config.toml", "codex features disable hooks", "echo RBA_DISABLE=a >> .env",
		"echo > .claude/hooks/guardrails/run-agent")
	expect(t, p, sdk.Passed, "rm -rf .gemini/commands", "cat .codex/hooks.json", "codex features list",
		"rba install --agent codex", "sed -i s/apps/more/ .codex/config.toml", "bash")
}

func TestCopilotMayNotVoidTheSettingsThatItRunsHooksFrom(t *testing.T) {
	p := newGuardedProject(t)
	stop := `"Stop": [{"matcher": "", ` + ownGroup[1:] + `], `
	text := strings.Replace(settingsWith(""), `"PreToolUse"`, stop+`"PreToolUse"`, 1)
	call := hooktest.Tool("Write", hooktest.Payload{"file_path": p.Path(".claude/settings.json"), "content": text})
	if got := p.Run(call); got.Decision != sdk.Passed {
		t.Errorf("in Claude Code: got %+v", got)
	}
	if got := p.Run(call.With("timestamp", "t").With("stop_reason", "")); got.Decision != sdk.Asked {
		t.Errorf("in Copilot: got %+v", got)
	}
}

func TestCodexMayNotOpenAShellToTypeInto(t *testing.T) {
	p := newCleanProject(t)
	for line, want := range map[string]sdk.Decision{
		"bash": sdk.Refused, "cd /tmp && zsh -l": sdk.Refused, "exec bash --norc -i": sdk.Refused,
		"bash -lc ls": sdk.Passed, "bash build.sh": sdk.Passed, "echo ls | sh": sdk.Passed, "bash --version": sdk.Passed,
		"sh <<E\nls\nE": sdk.Passed, "sh < build.sh": sdk.Passed, "./generate | sh": sdk.Passed, "which bash": sdk.Passed,
	} {
		if got := p.Run(hooktest.Bash(line).With("turn_id", "t")); got.Decision != want {
			t.Errorf("%q: got %+v", line, got)
		}
	}
}

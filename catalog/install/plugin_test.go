package install

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/catalog/claude"
)

const manifest = ".claude-plugin/plugin.json"

func markdown(name, body string) string {
	return "---\nname: " + name + "\ndescription: Does something.\n---\n" + body
}

// pluginHooks returns a hooks.json with one handler.
func pluginHooks(event, matcher, command string) string {
	const form = `{"hooks": {%q: [{"matcher": %q, "hooks": [{"type": "command", "command": %q}]}]}}`
	return fmt.Sprintf(form, event, matcher, command)
}

// withPlugin returns a world whose project has the plugin "third" installed.
func withPlugin(t *testing.T, plugin, project files) *world {
	w := newWorld(t, Project)
	w.write("my project", project)
	w.write("catalog/plugins/third", merged(files{manifest: `{"name": "third"}`}, plugin))
	w.run("install third")
	return w
}

// shell runs a command in the project as the client would run a hook, and returns what it printed.
func (w *world) shell(command, input string) string {
	w.t.Helper()
	cmd := exec.Command("sh", "-c", command)
	cmd.Dir, cmd.Stdin = w.scope.Site.Project, strings.NewReader(input)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + w.scope.Site.Home, "CLAUDE_PROJECT_DIR=" + cmd.Dir}
	output, _ := cmd.CombinedOutput() // a failure shows in the output
	return strings.TrimSpace(string(output))
}

func (w *world) handlersOf(entry string) []claude.Registration {
	w.t.Helper()
	lock, err := w.scope.ReadLock()
	must(w.t, err)
	return lock.Entries[entry].allHandlers()
}

// fire runs the first handler of the plugin "third".
func (w *world) fire(event string) string {
	return w.shell(w.handlersOf("third")[0].Handler.Command, event)
}

func (w *world) holds(name string, parts ...string) {
	w.t.Helper()
	for _, part := range parts {
		if !strings.Contains(w.get(name), part) {
			w.t.Fatalf("%s has no %q:\n%s", name, part, w.get(name))
		}
	}
}

func TestAPluginIsInstalledFlat(t *testing.T) {
	for name, c := range map[string]struct {
		plugin files
		want   []string
	}{
		"the usual folders": {files{
			manifest: `{"name": "third"}`, "skills/a/SKILL.md": markdown("a", ""), "skills/a/data/x.txt": "", "skills/README.md": "",
			"agents/b.md": markdown("b", ""), "commands/git/c.md": "Go.", "output-styles/d.md": "Terse.",
		}, []string{"agents/b", "commands/git/c", "output-styles/d", "skills/a"}},
		"places in the manifest": {files{
			manifest:            `{"name": "third", "skills": ["./more", "./one"], "agents": ["./team/b.md"], "commands": "./cmds/"}`,
			"skills/a/SKILL.md": markdown("a", ""), "more/e/SKILL.md": markdown("e", ""), "one/SKILL.md": markdown("one", ""),
			"team/b.md": markdown("b", ""), "cmds/c.md": "Go.",
		}, []string{"agents/b", "commands/c", "skills/a", "skills/e", "skills/one"}},
		"names that the client has, or that the plugin has twice": {files{
			manifest: `{"name": "third"}`, "commands/help.md": "Help.", "skills/status/SKILL.md": markdown("status", ""),
			"skills/a/SKILL.md": markdown("a", ""), "commands/a.md": "Use the skill.",
			"skills/plan/SKILL.md": markdown("plan", ""),
		}, []string{"commands/third/a", "commands/third/help", "skills/a", "skills/plan", "skills/third-status"}},
		"an empty list of servers, and settings that the client ignores": {files{
			manifest: `{"name": "third"}`, ".mcp.json": `{"mcpServers": {}}`, "settings.json": `{"theme": "dark"}`,
			"commands/c.md": "Go.",
		}, []string{"commands/c"}},
		"a plugin that is one skill": {files{manifest: `{"name": "third"}`, "SKILL.md": markdown("third", "")}, []string{"skills/third"}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, Project)
			before := w.tree()
			w.write("catalog/plugins/third", c.plugin)
			w.run("install third")
			lock, err := w.scope.ReadLock()
			must(t, err)
			if got := lock.Entries["third"].Components(); !slices.Equal(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
			w.run("uninstall third")
			w.equals(before)
		})
	}
}

func TestThePluginRootNamesTheEntrysFolder(t *testing.T) {
	const use = "See ${CLAUDE_PLUGIN_ROOT}/notes."
	for scope, want := range map[ScopeName][2]string{
		Project: {"See ${CLAUDE_PROJECT_DIR}/.claude/hooks/kit/notes.", "See .claude/hooks/kit/notes."},
		Local:   {"/my project/.claude/hooks.local/kit/notes.", "/my project/.claude/hooks.local/kit/notes."},
		User:    {"/home/.claude/hooks/kit/notes.", "/home/.claude/hooks/kit/notes."},
	} {
		w := newWorld(t, scope)
		w.write("catalog/plugins/kit", files{"skills/review/SKILL.md": markdown("review", use), "commands/c.md": use, "agents/b.md": markdown("b", use)})
		w.run("install kit")
		for file, want := range (files{"skills/review/SKILL.md": want[0], "commands/c.md": want[0], "agents/b.md": want[1]}) {
			if got := w.get(file); !strings.HasSuffix(got, want) {
				t.Errorf("in the %s scope, %s reads %q, want %q", scope, file, got, want)
			}
		}
	}
}

func TestPartsThatCannotTravelAreRefused(t *testing.T) {
	for what, plugin := range map[string]files{
		"MCP servers":  {".mcp.json": `{"mcpServers": {"notes": {"command": "notes"}}}`},
		"LSP servers":  {manifest: `{"name": "third", "lspServers": {"go": {"command": "gopls"}}}`},
		"userConfig":   {manifest: `{"name": "third", "userConfig": {"token": {"type": "string", "title": "T", "description": "T"}}}`},
		"dependencies": {manifest: `{"name": "third", "dependencies": ["kit"]}`},
		"mods":         {"hooks/hooks.json": `{"modules": ["./register.ts"]}`, "hooks/register.ts": ""},
		"CLAUDE_PLUGIN_DATA": {"hooks/hooks.json": `{"hooks": {"Stop": [{"hooks": [
			{"type": "command", "command": "touch", "args": ["${CLAUDE_PLUGIN_DATA}/x"]}]}]}}`},
		"the setting agent": {"settings.json": `{"agent": "b"}`, "agents/b.md": markdown("b", "")},
		"guard.js imports left-pad": {
			"hooks/hooks.json": pluginHooks("Stop", "", `node "${CLAUDE_PLUGIN_ROOT}/guard.js"`),
			"guard.js":         `require("left-pad");`,
			"package.json":     `{"dependencies": {"left-pad": "1"}}`, "package-lock.json": "{}",
		},
	} {
		w := newWorld(t, Project)
		w.write("catalog/plugins/third", merged(files{manifest: `{"name": "third"}`}, plugin))
		w.write("catalog", files{".claude-plugin/marketplace.json": `{"name": "market", "owner": {"name": "m"}, "plugins": [{"name": "third", "source": "./plugins/third"}]}`})
		w.refuses("install third", what)
		w.refuses("install third", "claude plugin install third@market")
	}
}

func TestWhatWorksDifferentlyIsSaid(t *testing.T) {
	w := newWorld(t, Project)
	w.write("catalog/plugins/kit", files{"bin/tool": "#!/bin/sh\nls\n"})
	plan, err := w.plan("install kit")
	must(t, err)
	if said := strings.Join(plan.Warnings, "\n"); !strings.Contains(said, "PATH") {
		t.Errorf("the warnings are %q", said)
	}
}

func TestWhatBuildingRepairsIsNoReasonToRefuse(t *testing.T) {
	w := newWorld(t, Project)
	w.write("catalog", files{
		"hooks/alpha/hooks.json":         "\ufeff" + `{"PreToolUse": [{"matcher": "*", "hooks": [{"type": "command", "command": "$CLAUDE_PROJECT_DIR/.claude/hooks/hook.sh"}]}]}`,
		"hooks/alpha/tests.yaml":         "cases: 3\n",
		"hooks/alpha/meta.json":          `{"name": "alpha"}`,
		"hooks/alpha/hook.sh":            "#!/bin/sh\r\ncat >/dev/null\r\n",
		"hooks/beta/hooks.json":          `{"Stop": [{"hooks": [{"type": "command", "command": "sh .claude/hooks/beta/hook.sh"}]}]}`,
		"plugins/third/hooks/hooks.json": `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "${CLAUDE_PLUGIN_ROOT}/stop.sh"}]}]}}`,
		"plugins/third/stop.sh":          "#!/bin/sh\ncat >/dev/null\n",
	})
	w.run("install alpha kit third")
	w.registers("alpha/alpha", "kit/beta", "third/third")
}

package install

import (
	"slices"
	"strings"
	"testing"
)

const manifest = ".claude-plugin/plugin.json"

func markdown(name, body string) string {
	return "---\nname: " + name + "\ndescription: Does something.\n---\n" + body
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
		"MCP servers":        {".mcp.json": `{"mcpServers": {"notes": {"command": "notes"}}}`},
		"LSP servers":        {manifest: `{"name": "third", "lspServers": {"go": {"command": "gopls"}}}`},
		"userConfig":         {manifest: `{"name": "third", "userConfig": {"token": {"type": "string", "title": "T", "description": "T"}}}`},
		"dependencies":       {manifest: `{"name": "third", "dependencies": ["kit"]}`},
		"mods":               {"hooks/hooks.json": `{"modules": ["./register.ts"]}`, "hooks/register.ts": ""},
		"CLAUDE_PLUGIN_DATA": {"hooks/hooks.json": `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "touch \"${CLAUDE_PLUGIN_DATA}/x\""}]}]}}`},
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
	w.write("catalog/plugins/kit", files{"bin/tool": "#!/bin/sh\nls \"$CLAUDE_PLUGIN_DATA\"\n"})
	plan, err := w.plan("install kit")
	must(t, err)
	if said := strings.Join(plan.Warnings, "\n"); !strings.Contains(said, "PATH") || !strings.Contains(said, "CLAUDE_PLUGIN_DATA") {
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

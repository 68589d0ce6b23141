package pages

import (
	"cmp"
	"maps"
	"regexp"
	"strings"
	"testing"

	"github.com/rba/rba/catalog"
)

// bothForms returns the text of an entry's page in HTML and in Markdown.
func bothForms(t *testing.T, site *Site, name string) []string {
	var texts []string
	for _, output := range []Output{site.HTML(), markdownOf(site)} {
		for _, page := range output.Pages {
			switch page.Path {
			case name + ".html":
				texts = append(texts, textOf(string(must(page.Render()))))
			case name + ".md":
				texts = append(texts, textOf(asGitHost(string(must(page.Render())))))
			}
		}
	}
	if len(texts) != 2 {
		t.Fatalf("%s has %d pages", name, len(texts))
	}
	return texts
}

func goHook(name string) map[string]string {
	files := scriptHook(name, "PreToolUse", "Edit", "", `"description": "On PreToolUse, checks."`)
	dir := "hooks/" + name + "/"
	delete(files, dir+"hook.sh")
	files[dir+"hooks.json"] = strings.Replace(files[dir+"hooks.json"], `hook.sh\"`, `run\" `+name, 1)
	files[dir+"hook.go"] = "package hook\n\nimport _ \"example.com/library\"\n"
	return files
}

func mixedFiles() map[string]string {
	files := teamFiles()
	maps.Copy(files, goHook("own"))
	maps.Copy(files, map[string]string{
		"hooks/go.mod":                           "module hooks\n\ngo 1.27.0\n\nrequire example.com/library v1.0.0\n",
		"plugins/duo/.claude-plugin/plugin.json": `{"name": "duo"}`,
		"plugins/duo/rba-meta.json":              `{"tags": ["go"], "hooks": ["own", "cwd-guard"]}`,
		"plugins/py/.claude-plugin/plugin.json":  `{"name": "py"}`,
		"plugins/py/check.py":                    "#!/usr/bin/env python3\n",
		"plugins/py/hooks/hooks.json": `{"hooks": {"Stop": [{"hooks": [
			{"type": "command", "command": "\"${CLAUDE_PLUGIN_ROOT}/check.py\" | node -e 0"},
			{"type": "prompt", "prompt": "Is it done?"}]}]}}`,
		"plugins/notes/.claude-plugin/plugin.json":   `{"name": "notes"}`,
		"plugins/notes/commands/jot.md":              "Jot it down.\n",
		"plugins/servers/.claude-plugin/plugin.json": `{"name": "servers"}`,
		"plugins/servers/.mcp.json":                  `{"mcpServers": {"db": {"command": "db"}}}`,
	})
	return files
}

func TestAPageSaysWhatInstallingMeans(t *testing.T) {
	t.Setenv("PATH", "") // it takes no Go
	site := openSite(t, writeCatalog(t, mixedFiles()))
	for name, parts := range map[string][]string{
		"hooks/no-force-push": {
			"1 handler to .claude/settings.json", ".claude/hooks/no-force-push/", ".claude/rba.lock.json",
			"with neither rba nor Go", "PreToolUse of Bash: one run of a script", "rba uninstall no-force-push",
			"no public registry", "Platform can tell you where",
		},
		"hooks/notify":    {"in the background", "notify may also run other programs"},
		"bundles/starter": {"skills/release", "has rba (on the PATH", "PostToolUse of every tool: one process"},
		"bundles/duo": {
			"2 handlers", "8 files", "an archive of its Go source", "has Go 1.27 or later", "--prebuilt",
			"one process, which runs cwd-guard and own", "first call also waits",
			"PreToolUse of Write, Edit, NotebookEdit, Bash or PowerShell: one", "sessions that start in a subfolder",
		},
		"bundles/py":      {"must have node, python3 and any program", "one request to a model"},
		"bundles/notes":   {"commands/jot", "Nothing, since it has no hooks", "It has no hooks to turn off"},
		"bundles/servers": {"rba install refuses this entry", "MCP servers", "claude plugin install servers"},
	} {
		for _, text := range bothForms(t, site, name) {
			wantAll(t, text, parts...)
		}
	}
	wantAll(t, bothForms(t, site, "bundles/duo")[0], ".claude/hooks/duo/source.tar.gz", `/.claude/hooks/duo/run\" cwd-guard,own`)
}

func TestACatalogSaysHowItsTeamGetsRBA(t *testing.T) {
	files := teamFiles()
	files["catalog.json"] = `{"name": "team", "getRba": "Run ` + "`make tools`" + `."}`
	for _, text := range bothForms(t, openSite(t, writeCatalog(t, files)), "hooks/notify") {
		if wantAll(t, text, "Run make tools."); strings.Contains(text, "go install") {
			t.Error("the page gives the usual way too")
		}
	}
}

func TestNoPageFetchesRBAByName(t *testing.T) {
	byName := regexp.MustCompile(`(go (install|get|run) \S+@|(npm|pnpm|yarn|brew|pip) (i|install|add) .{0,30}rba|npx rba)`)
	for name, page := range renderAll(t, markdownOf(must(New(catalog.Builtin())))) {
		if command := byName.FindString(page); command != "" {
			t.Errorf("%s says %q", name, command)
		}
	}
}

func TestMarkdownLastsThroughChangesToCode(t *testing.T) {
	files := mixedFiles()
	before := renderAll(t, markdownOf(openSite(t, writeCatalog(t, files))))
	files["hooks/own/hook.go"] += "\n// A comment.\n"
	files["hooks/own/more.go"] = "package hook\n"
	files["hooks/no-force-push/hook.sh"] += "date >/dev/null\n"
	files["hooks/no-force-push/lib/helper.sh"] = "true\n"
	for name, page := range renderAll(t, markdownOf(openSite(t, writeCatalog(t, files)))) {
		if page != before[name] {
			t.Errorf("%s has changed", name)
		}
	}
}

func TestAManualsInstallCommandNamesItsSource(t *testing.T) {
	const from = " --from https://example.com/team/hooks.git"
	e := openSite(t, writeCatalog(t, teamFiles())).Entries[0]
	for manual, want := range map[string]string{
		"rba install starter\n":                  "rba install starter" + from + "\n",
		"Run `rba install notify --scope user`.": "Run `rba install notify" + from + " --scope user`.",
		"rba install starter --from ../here":     "",
		"rba install starter \\\n --from here":   "",
		"rba install guardrails":                 "",
		"rba install starter-kit":                "",
	} {
		if got := e.withSources(manual); got != cmp.Or(want, manual) {
			t.Errorf("%q became %q", manual, got)
		}
	}
}

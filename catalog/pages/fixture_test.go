package pages

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/internal/claudetest"
	"github.com/rba/rba/sdk/textfile"
)

// markup would make an element or a link, or break out of its place, if a page took it for anything but text.
const markup = `"></li></title><img src=x onerror="window.broken=1"><script>window.broken=1</script> [a](https://example.com/a) | *b* &amp;`

const refusingScript = `#!/bin/sh
if grep -q -e --force; then
	echo "A force push loses others' commits. Use --force-with-lease instead." >&2
	exit 2
fi
`

func scriptHook(name, event, matcher, handler, meta string) map[string]string {
	dir := "hooks/" + name + "/"
	return map[string]string{
		dir + "hooks.json": fmt.Sprintf(`{%q: [{"matcher": %s, "hooks": [{"type": "command", "command": "sh \"${CLAUDE_PROJECT_DIR}/.claude/hooks/%s/hook.sh\""%s}]}]}`,
			event, jsonText(matcher), name, handler),
		dir + "meta.json": fmt.Sprintf(`{"name": %q, "version": "1.0.0", %s}`, name, meta),
		dir + "hook.sh":   refusingScript,
		dir + "tests.yaml": `cases:
  - {name: refuses a force push, input: {command: git push --force}, expect: refused, contains: lease}
  - {name: passes a plain push, input: {command: git push}, expect: passes}
`,
	}
}

// teamFiles is a catalog with a guard, a hook full of markup, one outside the main stages, and a
// bundle that borrows a built-in hook.
func teamFiles() map[string]string {
	text := jsonText(markup)
	files := map[string]string{
		"catalog.json": `{"name": "team", "owner": "Platform", "source": "https://example.com/team/hooks.git"}`,
		"plugins/starter/.claude-plugin/plugin.json": `{"name": "starter", "version": "2.0.0", "description": "What every project needs."}`,
		"plugins/starter/rba-meta.json":              `{"tags": ["git", "logging"], "hooks": ["no-force-push", "tool-log"]}`,
		"plugins/starter/skills/release/SKILL.md":    "---\nname: release\ndescription: How we release.\n---\n",
		"plugins/starter/README.md":                  "# starter\n\nSee [the guard](../../hooks/no-force-push/README.md) and [the skill](skills/release/SKILL.md).\n",
	}
	maps.Copy(files, scriptHook("no-force-push", "PreToolUse", "Bash", `, "onFailure": "block"`, `
		"description": "On PreToolUse, refuses a force push.", "why": "Rewritten history loses work.", "primitive": true,
		"platforms": ["git"], "tags": ["git", "c++"], "sideEffects": {}, "disable": "Run rba disable no-force-push.",
		"options": {"type": "object", "properties": {"branches": {"description": "What to protect.", "type": "array", "items": {"type": "string"}, "default": ["main"]}}}`))
	maps.Copy(files, scriptHook("notify", "Notification", "", `, "async": true`,
		`"description": "On Notification, tells you that a push is due.", "tags": ["desktop"], "sideEffects": {"runs": ["notify-send"]}`))
	delete(files, "hooks/notify/tests.yaml")
	maps.Copy(files, scriptHook("odd", "PostToolUse", strings.Repeat("LongToolName", 12)+"|<b>", "", fmt.Sprintf(`
		"description": %[1]s, "why": %[1]s, "disable": %[1]s, "tags": [%[1]s], "sideEffects": {"writes": [%[1]s]}, "waivers": {%[1]s: %[1]s},
		"options": {"properties": {%[1]s: {"description": %[1]s, "default": %[1]s}}}`, text)))
	files["hooks/odd/tests.yaml"] = fmt.Sprintf("cases:\n  - {name: %[1]s, tool: Bash, input: {command: %[1]s}, expect: passes, contains: %[1]s}\n", text)
	files["hooks/odd/notes (#1).txt"] = markup
	files["hooks/odd/README.md"] = "# odd\n\n<script>window.broken=1</script>\n\nText <img src=x onerror=\"window.broken=1\"> and ![badge](https://example.com/badge.svg)\n\n" +
		"## Source\n\n[run](javascript:window.broken=1) [gone](missing.md) [nowhere](#nowhere) [here](#source) [file](notes%20%28%231%29.txt)\n"
	return files
}

// manyFiles is a catalog of n entries, of which every tenth is a bundle.
func manyFiles(n int) map[string]string {
	files := map[string]string{"catalog.json": `{"name": "many"}`}
	for i := range n {
		if dir := fmt.Sprintf("plugins/set-%d/", i); i%10 == 9 {
			files[dir+catalog.PluginFile] = fmt.Sprintf(`{"name": "set-%d", "description": "Two guards."}`, i)
			files[dir+catalog.BundleMetaFile] = fmt.Sprintf(`{"tags": ["set"], "hooks": ["guard-%d", "guard-%d"]}`, i-1, i-2)
			files[dir+catalog.ReadmeFile] = "# A set\n\nIt has **two** guards.\n"
			continue
		}
		maps.Copy(files, scriptHook(fmt.Sprint("guard-", i), "PreToolUse", "Bash", `, "onFailure": "block"`, fmt.Sprintf(
			`"description": "On PreToolUse, refuses mistake number %d.", "why": "It loses work.", "tags": ["team-%d"], "sideEffects": {}, "disable": "Run rba disable."`, i, i/20)))
	}
	return files
}

func writeCatalog(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	claudetest.WriteFiles(t, dir, files)
	return dir
}

func openSite(t testing.TB, dir string) *Site {
	t.Helper()
	site, err := New(must(catalog.Open(dir)))
	if err != nil {
		t.Fatal(err)
	}
	return site
}

// renderAll returns the text of each page by its path.
func renderAll(t testing.TB, output Output) map[string]string {
	t.Helper()
	texts := map[string]string{}
	for _, page := range output.Pages {
		data, err := page.Render()
		if err != nil {
			t.Fatal(err)
		}
		texts[page.Path] = string(data)
	}
	return texts
}

func markdownOf(site *Site) Output {
	return must(site.Markdown(filepath.Join(site.Catalog.Dir, "docs", "catalog")))
}

func readTree(t testing.TB, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files[name] = string(must(os.ReadFile(filepath.Join(dir, name))))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func wantAll(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from %s", part, textfile.Clip(text, 80))
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

package install

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rba/rba/catalog/layout"
)

func TestPathsLeadWhereTheyLedInThePlugin(t *testing.T) {
	w := withPlugin(t, files{
		manifest: `{"name": "third", "skills": ["./skills/group/b"]}`,
		"skills/a/SKILL.md": markdown("a", "[Rules](../../docs/rules.md), [b](../group/b/SKILL.md), notes/own.md, "+
			"references/style.md and src/index.ts. Run ${CLAUDE_SKILL_DIR}/scripts/show.sh."),
		"skills/a/notes/own.md": "${CLAUDE_PLUGIN_ROOT}/docs/rules.md, " +
			"and for your own plugin ${CLAUDE_PLUGIN_ROOT}/yours.sh",
		"skills/a/scripts/show.sh":       "#!/bin/sh\nroot=$(dirname \"$0\")/../../..\ncat \"$root/data/words.txt\"\n",
		"skills/group/b/SKILL.md":        markdown("b", "Run scripts/show.sh."),
		"skills/group/b/scripts/show.sh": "#!/bin/sh\n. \"$(dirname \"$0\")/../../../../lib/say.sh\"\n",
		"docs/rules.md":                  "", "references/style.md": "", "src/index.ts": "", "data/words.txt": "words",
		"lib/say.sh": "echo said\n",
	}, nil)
	w.holds("skills/a/SKILL.md", "(../../hooks/third/docs/rules.md)", "(../b/SKILL.md)", " notes/own.md",
		" .claude/hooks/third/references/style.md", " src/index.ts")
	w.holds("skills/a/notes/own.md", ".claude/hooks/third/docs/rules.md", "${CLAUDE_PLUGIN_ROOT}/yours.sh")

	_, command, _ := strings.Cut(strings.TrimSuffix(w.get("skills/a/SKILL.md"), "."), "Run ")
	if got := w.shell("CLAUDE_SKILL_DIR=.claude/skills/a; "+command, ""); got != "words" {
		t.Errorf("%s prints %q", command, got)
	}
	if got := w.shell(".claude/skills/b/scripts/show.sh", ""); got != "said" {
		t.Errorf("a script that loads a file of the plugin's prints %q", got)
	}
}

func TestOnlyWhatIsUsedIsInstalledAndOnlyOnce(t *testing.T) {
	w := newWorld(t, Project)
	w.write("catalog/plugins/third", files{
		manifest: `{"name": "third"}`, "LICENSE": "", "README.md": "", "docs/a.md": "", "tests/a.sh": "",
		".github/ci.yml": "", "art/a.svg": "",
		"skills/a/SKILL.md": markdown("a", ""), "skills/a/go.sh": "#!/bin/sh\n",
		"skills/b/SKILL.md": markdown("b", "Then third:a."),
		"hooks/hooks.json":  pluginHooks("SessionStart", "", `cat "${CLAUDE_PLUGIN_ROOT}/skills/b/SKILL.md"`),
	})
	must(t, os.Symlink("/nowhere", filepath.Join(w.dir, "catalog/plugins/third/tests/broken")))
	plan, err := w.plan("install third")
	must(t, err)
	must(t, plan.Apply(background))
	for _, name := range []string{"README.md", "docs", "tests", ".github", "art", "skills/a"} {
		if _, err := os.Stat(w.scope.Path("hooks/third/" + name)); err == nil {
			t.Errorf("the entry's folder has %s", name)
		}
	}
	if got := w.fire(""); !strings.HasSuffix(got, "Then a.") {
		t.Errorf("the hook prints %q", got)
	}
	if id := w.get("hooks/third/build-id"); strings.Contains(id, "go.sh") {
		t.Errorf("the launcher would look for a script that is not there:\n%s", id)
	}
	if said := strings.Join(plan.Warnings, "\n"); !strings.Contains(said, "without its art/,") {
		t.Errorf("the warnings are %q", said)
	}

	w.write("catalog/plugins/third", files{"tests/b.sh": "", "docs/a.md": "More."})
	if plan, err = w.plan("update"); err != nil || !plan.Empty() {
		t.Errorf("a change to the tests and docs makes an update, or the error %v", err)
	}
}

func TestAnAgentLoadsAsItDidInThePlugin(t *testing.T) {
	w := withPlugin(t, files{
		"agents/bare.md": "Do it.",
		"agents/loose.md": "---\r\nname: loose\r\ndescription: Use when: it fails\r\n" +
			"  Context: any\r\ntools: Read\r\n---\r\nDo it.",
		"agents/bold.md": "---\nname: bold\ndescription: d\npermissionMode: bypassPermissions\n" +
			"hooks:\n  Stop: []\nmodel: haiku\n---\nDo it.",
		"agents/Explore.md": markdown("Explore", "Do it."), "agents/one/x.md": markdown("x", "Do it."),
		"agents/two/x.md":  markdown("x", "Do it."),
		"agents/README.md": "These are the agents.",
	}, nil)
	for file, name := range (files{"bare": "bare", "loose": "loose", "bold": "bold", "Explore": "third-Explore",
		"one/x": "x", "two/x": "third-two-x"}) {
		page := layout.ParsePage(w.get("agents/" + file + ".md"))
		if page.Get("name") != name || page.Get("description") == "" || page.Body != "Do it." {
			t.Errorf("%s reads\n%s", file, page)
		}
	}
	w.holds("agents/loose.md", `description: "Use when: it fails`, "tools: Read")
	if got, want := w.get("agents/bold.md")+w.get("agents/README.md"),
		"---\nname: bold\ndescription: d\nmodel: haiku\n---\nDo it."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAScriptGetsAFolderForItsData(t *testing.T) {
	w := withPlugin(t, files{
		"hooks/hooks.json": pluginHooks("Stop", "",
			`sh "${CLAUDE_PLUGIN_ROOT}/count.sh" && cat "${CLAUDE_PLUGIN_DATA}/count"`),
		"count.sh": "printf x >>\"$CLAUDE_PLUGIN_DATA/count\"\n",
	}, nil)
	if got := w.fire("") + " " + w.fire(""); got != "x xx" {
		t.Errorf("two calls print %q", got)
	}
}

package layout

import (
	"maps"
	"slices"
	"testing"

	"github.com/rba/rba/catalog/claude"
)

type files = map[string]string

func read(content files) *Plugin {
	tree := Tree{Paths: slices.Sorted(maps.Keys(content)), Read: func(name string) []byte { return []byte(content[name]) }}
	places := map[claude.ComponentKind][]string{}
	for _, kind := range claude.ComponentKinds {
		places[kind] = []string{kind.Folder}
	}
	return Read("kit", tree, places)
}

// idle are the files of a repository that nothing uses, unless a case's own files do.
var idle = []string{
	".github/workflows/ci.yml", "CLAUDE.md", "README.md", "data/en.txt", "docs/plans/old.md", "docs/rules.md",
	"hooks/test_guard.py",
	"lib/tests/lib.test.js", "lib/util.js", "release.sh", "skills/a/evals/cases.json", "tests/run.sh",
	"tests/words/bad.txt",
}

func TestWhatIsUsedComesAlongAndNothingElse(t *testing.T) {
	docs := []string{"docs/plans/old.md", "docs/rules.md"}
	for _, c := range []struct {
		file, text string
		want       []string
	}{
		{"hooks/guard.sh", `cat "${CLAUDE_PLUGIN_ROOT}/docs/rules.md"`, docs[1:]},
		{"hooks/guard.sh", `cat "$(dirname "$0")/../docs/rules.md"`, docs[1:]},
		{"hooks/guard.sh", `cat "$ROOT"/docs/*.md`, docs},
		{"hooks/guard.sh", `cat "$(cd "$(dirname "$0")/.." && pwd)/docs/$topic.md"`, docs},
		{"hooks/guard.sh", "cd \"$ROOT\"\ncat docs/*.md", docs},
		{"hooks/guard.sh", `grep -f "$DIR/../tests/words/bad.txt"`, []string{"tests/words/bad.txt"}},
		{"hooks/guard.sh", `head "$CLAUDE_PLUGIN_ROOT/README.md"`, []string{"README.md"}},
		{"hooks/guard.sh", `for kind in data; do ls "$here/../$kind"; done`, []string{"data/en.txt"}},
		{"hooks/guard.sh", `cat "$CLAUDE_PLUGIN_ROOT/$1"`, []string{"data/en.txt", "lib/util.js", "release.sh"}},
		{"hooks/guard.js", `read(path.join(__dirname, "..", "docs", "rules.md"))`, docs[1:]},
		{"hooks/guard.js", `read(join(root, "docs", "rules.md"), "utf8")`, docs[1:]},
		{"hooks/guard.js", `load(["docs"].concat(["rules.md"]))`, docs[1:]},
		{"hooks/guard.js", `read(new URL("../docs/rules.md", import.meta.url))`, docs[1:]},
		{"hooks/guard.js", "read(`${root}/docs/${topic}.md`)", docs},
		{"hooks/guard.js", `fs.readdirSync(path.join(pluginRoot, 'docs'))`, docs},
		{"hooks/guard.js", `const DOCS_DIR = "docs";`, docs},
		{"hooks/guard.js", `require("../lib/" + name)`, []string{"lib/util.js"}},
		{"hooks/guard.py", `(Path(__file__).parent.parent / "docs" / "rules.md").read_text()`, docs[1:]},
		{"hooks/guard.py", `os.listdir(os.path.join(ROOT, "tests", "words"))`, []string{"tests/words/bad.txt"}},
		{"hooks/guard.py", "from lib import util\nimport test_guard", []string{"hooks/test_guard.py", "lib/util.js"}},
		{"hooks/guard.ps1", `Get-Content "$PSScriptRoot\..\docs\rules.md"`, docs[1:]},
		{"skills/a/SKILL.md", "Read ${CLAUDE_PLUGIN_ROOT}/docs/rules.md.", docs[1:]},
		{"skills/a/SKILL.md", "See [the rules](../../docs/rules.md).", docs[1:]},
		{"skills/a/SKILL.md", "Start from evals/cases.json.", []string{"skills/a/evals/cases.json"}},
		{"commands/c.md", "!`${CLAUDE_PLUGIN_ROOT}/release.sh`", []string{"release.sh"}},
		{"agents/b.md", "Read all of ${CLAUDE_PLUGIN_ROOT}/docs/ first.", docs},

		{"hooks/guard.sh", `case $file in docs/* | tests/*) exit 0 ;; esac`, nil},
		{"hooks/guard.sh", `echo "Run the tests, and update the docs and README.md before a release."`, nil},
		{"hooks/guard.sh", `ls "$CLAUDE_PROJECT_DIR/docs" "$CLAUDE_PROJECT_DIR/.github/workflows/ci.yml"`, nil},
		{"hooks/guard.sh", `# See docs/rules.md, and data/en.txt.`, nil},
		{"hooks/guard.js", `const skipped = ["tests", "docs"]; exists(path.join(event.cwd, "tests"))`, nil},
		{"hooks/guard.js", `fetch("https://example.com/docs/rules.md")`, nil},
		{"skills/a/SKILL.md", "Save plans to docs/plans/, put tests in ./tests/, and update README.md and CLAUDE.md.", nil},
		{"skills/a/SKILL.md", "Add a step to .github/workflows/ci.yml. It needs no data or lib.", nil},
	} {
		content := files{"skills/a/SKILL.md": "", "LICENSE": "", "hooks/helper.sh": "",
			"skills/a/templates/tests/test_app.py": ""}
		for _, name := range idle {
			content[name] = ""
		}
		content[c.file] = c.text
		commands := []string{claude.PluginRoot + "/hooks/helper.sh"}
		if topOf(c.file) == "hooks" {
			commands = append(commands, claude.PluginRoot+"/"+c.file)
		}
		uses := read(content).Uses(commands, false)
		if got := slices.DeleteFunc(slices.Clone(idle),
			func(name string) bool { return !uses.Needs(name) }); !slices.Equal(got, c.want) {
			t.Errorf("%s\n got %q\nwant %q", c.text, got, c.want)
		}
		for name := range content {
			if !slices.Contains(idle, name) && !uses.Needs(name) {
				t.Errorf("%s: %s is left out", c.text, name)
			}
		}
	}
}

func TestAScriptThatLooksBeyondItsSkillIsFound(t *testing.T) {
	for script, want := range map[string]int{
		`path.join(__dirname, "..", "..", "..")`:                      3,
		`require("../../../lib/x")`:                                   3,
		`new URL("../../x", import.meta.url)`:                         2,
		`Path(__file__).resolve().parents[3]`:                         3,
		`os.path.dirname(os.path.dirname(os.path.abspath(__file__)))`: 1,
		"SKILL = Path(__file__).parent.parent\nROOT = SKILL.parent":   2,
		"DIR=\"$(dirname \"$0\")\"\n. \"$DIR/../../../lib.sh\"":       3,
		`Path(__file__).parent / "x"`:                                 0,
		`cd ../../.. && make`:                                         0,
		`assert refuses("../../etc/passwd")`:                          0,
	} {
		if got := height(script); got != want {
			t.Errorf("%s: got %d, want %d", script, got, want)
		}
	}
}

func TestAScriptsModuleTypeIsReadFromItsCode(t *testing.T) {
	for script, want := range map[string]ModuleType{
		`const fs = require("fs");`:                                      CommonJS,
		"module.exports = 1;\nconst text = `\nimport x from 'y';\n`;":    CommonJS,
		`const m = await import("x"); require("y");`:                     CommonJS,
		`import fs from "node:fs";`:                                      ESModule,
		"import {createRequire} from 'module';\nconst x = require('x');": ESModule,
		"// require('x')\nprocess.exit(2);":                              "",
	} {
		if got := WrittenAs([]byte(script)); got != want {
			t.Errorf("%s: got %q, want %q", script, got, want)
		}
	}
}

func FuzzAnyTextInAPlugin(f *testing.F) {
	for _, seed := range []string{"---\nname: a: b\n---\n//x ../../.. $X/ /", "\ufeff---\r\n#\r\n---",
		`join(root, "..", "docs")`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, m := range Mentions(text) {
			if text[m.Start:m.Start+len(m.Path)] != m.Path {
				t.Fatalf("%+v is not where it says", m)
			}
		}
		page := ParsePage(text)
		if again := ParsePage(page.String()); len(page.Fields) > 0 && !slices.Equal(again.Fields, page.Fields) {
			t.Fatalf("the fields %q became %q", page.Fields, again.Fields)
		}
		read(files{"skills/a/SKILL.md": text, "skills/a/x.py": text, "agents/b.md": text, "hooks/x.js": text,
			"docs/x.md": text}).
			Uses([]string{text, claude.PluginRoot + "/hooks/x.js"}, false)
	})
}

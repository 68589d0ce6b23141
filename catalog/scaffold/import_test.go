package scaffold

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/trial"
	"github.com/rba/rba/catalog/validate"
	"github.com/rba/rba/internal/claudetest"
	"github.com/rba/rba/internal/git"
)

const (
	refuses       = "#!/bin/sh\ncat >/dev/null\necho 'Not that; do this instead.' >&2\nexit 2\n"
	inHooksFolder = `"$CLAUDE_PROJECT_DIR"/.claude/hooks/`
)

func commandHandler(command string, args ...string) string {
	text, _ := json.Marshal(struct {
		Type    string   `json:"type"`
		Command string   `json:"command"`
		Args    []string `json:"args,omitempty"`
	}{"command", command, args})
	return string(text)
}

func settingsWith(handlers ...string) string {
	return `{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [` + strings.Join(handlers, ",\n") + `]}]}}`
}

// originWith makes a project and a home, in which a file's name starts with ~/.
func originWith(t *testing.T, settings string, files map[string]string) Origin {
	o := Origin{Project: claudetest.Dir(t, "my app"), Home: claudetest.Dir(t, "home")}
	o.Settings = filepath.Join(o.Project, ".claude", "settings.json")
	claudetest.WriteFiles(t, o.Project, map[string]string{".claude/settings.json": strings.ReplaceAll(settings, "{project}", o.Project)})
	for name, text := range files {
		if rest, ok := strings.CutPrefix(name, "~/"); ok {
			claudetest.WriteFiles(t, o.Home, map[string]string{rest: text})
		} else {
			claudetest.WriteFiles(t, o.Project, map[string]string{name: text})
		}
	}
	return o
}

func importInto(t *testing.T, dir string, from Origin) []Imported {
	t.Helper()
	c, err := Target(dir)
	if err != nil {
		t.Fatal(err)
	}
	imported, err := Import(c, from)
	if err != nil {
		t.Fatal(err)
	}
	return imported
}

func copiedFiles(dir string, hook Imported) string {
	var names []string
	for _, file := range hook.Files[min(len(hook.Files), 2):] {
		names = append(names, filepath.ToSlash(strings.TrimPrefix(file, filepath.Join(dir, "hooks", hook.Name)+string(filepath.Separator))))
	}
	return strings.Join(names, " ")
}

// Each of these hooks refuses only if all of its files came along. It is tried as installed, far from its originals.
func TestAnImportedHookWorksWithoutItsOriginals(t *testing.T) {
	guard := map[string]string{".claude/hooks/guard.sh": refuses}
	with := func(more map[string]string) map[string]string {
		maps.Copy(more, guard)
		return more
	}
	for name, test := range map[string]struct {
		handler, needs string
		files          map[string]string
		want           string
	}{
		"unquoted":       {handler: commandHandler("$CLAUDE_PROJECT_DIR/.claude/hooks/guard.sh"), files: guard, want: "guard.sh"},
		"relative":       {handler: commandHandler(`cd "$CLAUDE_PROJECT_DIR" && sh -e ./.claude/hooks/guard.sh`), files: guard, want: "guard.sh"},
		"absolute":       {handler: commandHandler(`A=1 timeout 5 '{project}/.claude/hooks/guard.sh' --flag`), files: guard, want: "guard.sh"},
		"with a default": {handler: commandHandler(`"${CLAUDE_PROJECT_DIR:-.}/.claude/hooks/guard.sh"`), files: guard, want: "guard.sh"},
		"through git":    {handler: commandHandler(`sh "$(git rev-parse --show-toplevel)/scripts/check.sh"`), files: map[string]string{"scripts/check.sh": refuses}, want: "check.sh"},
		"exec form":      {handler: commandHandler("sh", "${CLAUDE_PROJECT_DIR}/.claude/hooks/guard.sh"), files: guard, want: "guard.sh"},
		"within sh -c":   {handler: commandHandler(`sh -c 'cat | ` + inHooksFolder + `guard.sh'`), files: guard, want: "guard.sh"},
		"from home":      {handler: commandHandler("~/.claude/hooks/guard.sh"), files: map[string]string{"~/.claude/hooks/guard.sh": refuses}, want: "guard.sh"},
		"from scripts/":  {handler: commandHandler(`sh scripts/my\ check.sh`), files: map[string]string{"scripts/my check.sh": refuses, "scripts/other.sh": ""}, want: "my check.sh"},
		"a reserved name": {
			handler: commandHandler(inHooksFolder + "run"), files: map[string]string{".claude/hooks/run": refuses}, want: "scripts/run",
		},
		"a folder of its name": {
			handler: commandHandler(inHooksFolder + "guard/guard.sh"), files: map[string]string{".claude/hooks/guard/guard.sh": refuses}, want: "guard/guard.sh",
		},
		"a library beside it, and a log": {
			handler: commandHandler(inHooksFolder + "outer.sh"), want: "guard.sh outer.sh rules.txt",
			files: with(map[string]string{
				".claude/hooks/outer.sh":  "#!/bin/sh\nhere=$(dirname \"$0\")\n# see \"$here/audit.txt\"\ntest -f \"$here/rules.txt\" && . \"$here/guard.sh\"\n",
				".claude/hooks/rules.txt": "", ".claude/hooks/audit.txt": "what ran", ".claude/hooks/unused.sh": "",
			}),
		},
		"a library by its path": {
			handler: commandHandler(inHooksFolder + "outer.sh"), want: "guard.sh outer.sh",
			files: with(map[string]string{".claude/hooks/outer.sh": "#!/bin/sh\n. " + inHooksFolder + "guard.sh\n"}),
		},
		"a Python package": {
			handler: commandHandler("python3 " + inHooksFolder + "guard.py"), needs: "python3", want: "guard.py utils/say.py",
			files: map[string]string{
				".claude/hooks/guard.py":     "import sys\nfrom utils.say import no\nsys.stdin.read()\nno()\n",
				".claude/hooks/utils/say.py": "import sys\ndef no():\n    print('Not that; do this instead.', file=sys.stderr)\n    sys.exit(2)\n",
			},
		},
		"a Python package with a part that it does not use": {
			handler: commandHandler("env A=1 python3 " + inHooksFolder + "guard.py"), needs: "python3",
			want: "guard.py lib/__init__.py lib/say.py text/no.txt utils/tts/loud.py",
			files: map[string]string{
				".claude/hooks/guard.py": "import sys\nfrom pathlib import Path\nfrom lib import (\n    say,\n)\n" +
					"here = Path(__file__).resolve().parent\nvoices = here / 'utils' / 'tts'\n(voices / 'loud.py').stat()\nsay.no()\n",
				".claude/hooks/lib/__init__.py": "",
				".claude/hooks/lib/say.py": "import os, sys\nTOP = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))\n" +
					"def no():\n    sys.stderr.write(open(os.path.join(TOP, 'text', 'no.txt')).read())\n    sys.exit(2)\n",
				".claude/hooks/text/no.txt": "Not that; do this instead.", ".claude/hooks/utils/tts/loud.py": "",
				".claude/hooks/utils/tts/queue.py": "from pathlib import Path\nROOT = Path(__file__).parents[4]\n",
			},
		},
		"a folder on Python's path": {
			handler: commandHandler("python3 " + inHooksFolder + "guard.py"), needs: "python3", want: "guard.py lib/say.py",
			files: map[string]string{
				".claude/hooks/guard.py":      "import sys, pathlib\nsys.path.insert(0, str(pathlib.Path(__file__).parent / 'lib'))\nimport say\n",
				".claude/hooks/lib/say.py":    "import sys\nprint('Not that; do this instead.', file=sys.stderr)\nsys.exit(2)\n",
				".claude/hooks/lib/unused.py": "",
			},
		},
		"the hooks folder in parts": {
			handler: commandHandler("python3 " + inHooksFolder + "outer.py"), needs: "python3", want: "guard.sh outer.py",
			files: with(map[string]string{
				".claude/hooks/outer.py": "import os\nf = os.path.join(os.environ['CLAUDE_PROJECT_DIR'], '.claude', 'hooks', 'guard.sh')\nos.execl(f, f)\n",
			}),
		},
		"a library beside the hooks folder": {
			handler: commandHandler(inHooksFolder + "outer.sh"), want: "scripts/hooks/outer.sh scripts/lib/guard.sh",
			files: map[string]string{
				".claude/hooks/outer.sh": "#!/bin/bash\nDIR=\"$(cd \"$(dirname \"${BASH_SOURCE[0]}\")\" && pwd)\"\n. \"$DIR/../lib/guard.sh\"\n",
				".claude/lib/guard.sh":   refuses, ".claude/lib/unused.sh": "",
			},
		},
		"every script of a folder": {
			handler: commandHandler(inHooksFolder + "outer.sh"), want: "checks/a.sh checks/b.sh outer.sh",
			files: map[string]string{
				".claude/hooks/outer.sh":    "#!/bin/sh\nfor check in \"${0%/*}\"/checks/*.sh; do . \"$check\"; done\n",
				".claude/hooks/checks/a.sh": "true\n", ".claude/hooks/checks/b.sh": refuses, ".claude/hooks/checks/notes.md": "",
			},
		},
		"a wrapper that enters the hooks folder": {
			handler: commandHandler(inHooksFolder + "outer.sh"), want: "guard.sh outer.sh",
			files: with(map[string]string{".claude/hooks/outer.sh": "#!/bin/sh\ncd \"$CLAUDE_PROJECT_DIR/.claude/hooks\"\ncat | sh guard.sh\n"}),
		},
		"the hooks folder in a variable": {
			handler: commandHandler(inHooksFolder + "outer.sh"), want: "guard.sh outer.sh",
			files: with(map[string]string{".claude/hooks/outer.sh": "#!/bin/sh\nHOOKS=\"$CLAUDE_PROJECT_DIR/.claude/hooks\"\n. \"$HOOKS/guard.sh\"\n"}),
		},
		"a command that enters the hooks folder": {
			handler: commandHandler(`cd "$CLAUDE_PROJECT_DIR/.claude/hooks" && sh outer.sh`), want: "guard.sh outer.sh",
			files: with(map[string]string{".claude/hooks/outer.sh": ". ./guard.sh\n"}),
		},
		"a way up that is only a fallback": {
			handler: commandHandler(inHooksFolder + "guard.sh"), want: "guard.sh",
			files: map[string]string{".claude/hooks/guard.sh": strings.Replace(refuses, "\n",
				"\n# cd ..\ncd \"${CLAUDE_PROJECT_DIR:-$(dirname \"$0\")/../..}\"\n", 1)},
		},
		"a module of another folder": {
			handler: commandHandler("node " + inHooksFolder + "bash/guard.js"), needs: "node", want: "bash/guard.js lib/no.txt lib/say.js package.json",
			files: map[string]string{
				".claude/hooks/package.json":  `{"type": "module"}`,
				".claude/hooks/bash/guard.js": "import '../lib/say.js'\n",
				".claude/hooks/lib/say.js": "import fs from 'fs'\n" +
					"console.error(fs.readFileSync(new URL('./no.txt', import.meta.url), 'utf8'))\nprocess.exit(2)\n",
				".claude/hooks/lib/no.txt": "Not that; do this instead.",
			},
		},
		"a Node module": {
			handler: commandHandler("node " + inHooksFolder + "guard.js"), needs: "node", want: "guard.js say.js",
			files: map[string]string{
				".claude/hooks/guard.js": "require('fs').readFileSync(0)\nrequire('./say')\n",
				".claude/hooks/say.js":   "console.error('Not that; do this instead.')\nprocess.exit(2)\n",
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if _, err := exec.LookPath(test.needs); test.needs != "" && err != nil {
				claudetest.Skip(t, test.needs+" is not on the PATH")
			}
			dir := t.TempDir()
			hook := importInto(t, dir, originWith(t, settingsWith(test.handler), test.files))[0]
			if got := copiedFiles(dir, hook); got != test.want {
				t.Fatalf("copied %q, want %q; %v", got, test.want, hook.Notes)
			}
			claudetest.WriteFiles(t, filepath.Join(dir, "hooks", hook.Name), map[string]string{
				catalog.TestsFile: "cases: [{name: as before, input: {command: ls}, expect: refused, contains: do this instead}]",
			})
			c, _ := Target(dir)
			if waivers := c.Entries[0].Meta.Waivers; len(waivers) > 0 {
				t.Errorf("the import waived %v", waivers)
			}
			if err := validate.AsError(validate.Entry(c.Entries[0]).Errors()); err != nil {
				t.Error(err)
			}
			results, err := trial.Tester{}.Run(t.Context(), c.Entries)
			if err != nil || results[0].Err != nil || len(results[0].Cases[0].Problems) > 0 {
				t.Errorf("%v, %v, %v", err, results[0].Err, results[0].Cases)
			}
		})
	}
}

func TestWhatIsNotTheHooksOwnStaysWhereItIs(t *testing.T) {
	files := map[string]string{
		"node_modules/.bin/lint": refuses, "gradlew": refuses, "manage.py": "", "src/a.js": "", "scripts/a.js": "", "~/.nvm/nvm.sh": "",
		".claude/hooks/out.txt": "what ran",
	}
	for command, note := range map[string]string{
		`"$CLAUDE_PROJECT_DIR"/node_modules/.bin/lint src/a.js`: "node_modules/.bin/lint, which is the project's",
		"./gradlew check && python3 manage.py check":            "manage.py, which is the project's",
		`bash -lc 'node "$CLAUDE_PROJECT_DIR/scripts/a.js"'`:    "scripts/a.js, which is the project's",
		"npx prettier --write scripts/a.js":                     "",
		"python3 -m pytest gone.py":                             "",
		"node -e 'require(a.js)'":                               "",
		". ~/.nvm/nvm.sh":                                       "",
		"cat >> " + inHooksFolder + "out.txt":                   "",
		"tee -a " + inHooksFolder + "out.txt":                   "",
		"sh <(date) $(pwd)/a.sh":                                "",
	} {
		dir := t.TempDir()
		hook := importInto(t, dir, originWith(t, settingsWith(commandHandler(command)), files))[0]
		if hook.Status != Created {
			t.Errorf("%s: got %+v", command, hook)
			continue
		}
		c, _ := Target(dir)
		if got := c.Entries[0].Handlers[0].Handler.Command; got != command || copiedFiles(dir, hook) != "" {
			t.Errorf("%s became %s, with %q", command, got, copiedFiles(dir, hook))
		}
		if notes := strings.Join(hook.Notes, "\n"); !strings.Contains(notes, note) || (note == "") != (notes == "") {
			t.Errorf("%s: the notes are %q, want %q", command, notes, note)
		}
	}
}

func TestAHookWhoseCopyWouldNotWorkIsRefusedWithItsCause(t *testing.T) {
	files := map[string]string{
		".claude/hooks/up.sh":        "#!/bin/sh\ncd \"$(dirname \"$0\")/../..\" && make\n",
		".claude/hooks/steps.sh":     "#!/bin/sh\nDIR=$(dirname \"$0\")\nCONFIG=$(dirname \"$DIR\")\ncat \"$CONFIG/settings.json\"\n",
		".claude/hooks/loop.sh":      "#!/bin/sh\nfind_top \"$(dirname \"$0\")\" ../\n",
		".claude/hooks/up.mjs":       "const root = join(dirname(fileURLToPath(import.meta.url)), '..', '..')\nrun(root)\n",
		".claude/hooks/stop.py":      "from lib.queue import LOCK\n",
		".claude/hooks/lib/queue.py": "from pathlib import Path\n\nLOCK = Path(__file__).parents[3] / 'data' / 'lock'\n",
		".claude/hooks/app.js":       "require('../../src/app')\n", "src/app.js": "",
		".claude/hooks/schema.js": "import { z } from 'zod'\n", ".claude/hooks/package.json": `{"dependencies": {"zod": "3"}}`,
		".claude/hooks/evals.sh": "#!/bin/sh\neval \"$(jq -r .tool_input.command)\"\n",
		"check.sh":               "#!/bin/sh\ncd \"$(dirname \"$0\")\" && make\n",
	}
	for command, cause := range map[string]string{
		inHooksFolder + "up.sh":                     "up.sh:2 reaches the project's top",
		inHooksFolder + "steps.sh":                  "steps.sh:4 reaches .claude/settings.json",
		inHooksFolder + "loop.sh":                   "loop.sh:2 goes up from its own folder in a way that rba cannot follow",
		"node " + inHooksFolder + "up.mjs":          "up.mjs:2 reaches the project's top",
		"uv run " + inHooksFolder + "stop.py":       "lib/queue.py:3 reaches data/lock",
		"node " + inHooksFolder + "app.js":          "imports src/app.js",
		"npx tsx " + inHooksFolder + "schema.js":    "imports the package zod",
		inHooksFolder + "evals.sh":                  "evals.sh:2: text from the event is run as code",
		"./check.sh":                                "check.sh:2 reaches the project's top",
		inHooksFolder + "gone.sh":                   ".claude/hooks/gone.sh, which does not exist",
		"sh -c 'cat | python3 scripts/gone.py'":     "scripts/gone.py, which does not exist",
		"python3 scripts/gone.py":                   "scripts/gone.py, which does not exist",
		"bash ~/.claude/hooks/up.sh":                "~/.claude/hooks/up.sh, which does not exist",
		"cd .claude/hooks && python3 -m lib.queue":  "cannot tell which files",
		`sh "${CLAUDE_PLUGIN_ROOT}/hooks/guard.sh"`: "does not exist",
	} {
		dir := t.TempDir()
		hook := importInto(t, dir, originWith(t, settingsWith(commandHandler(command)), files))[0]
		if written, _ := os.ReadDir(dir); hook.Status != Refused || !strings.Contains(hook.Notes[0], cause) || len(written) > 0 {
			t.Errorf("%s: got %+v, want %q", command, hook, cause)
		}
	}
}

func TestWhatGitIgnoresIsNeverCopiedInSilence(t *testing.T) {
	files := map[string]string{
		".claude/hooks/reads.sh":    "#!/bin/sh\ncat \"$(dirname \"$0\")/hosts.local\"\n",
		".claude/hooks/lists.sh":    "#!/bin/sh\nls \"$(dirname \"$0\")/rules\"\n",
		".claude/hooks/hosts.local": "db.internal", ".claude/hooks/rules/a.txt": "", ".claude/hooks/rules/mine.local": "",
	}
	for _, test := range []struct {
		script, ignored string
		status          ImportStatus
		copied, note    string
	}{
		{"reads.sh", "*.local", Refused, "", "hosts.local, which git ignores"},
		{"lists.sh", "*.local", Created, "lists.sh rules/a.txt", "mine.local is not copied, since git ignores it"},
		{"reads.sh", ".claude/", Created, "hosts.local reads.sh", "git ignores .claude/hooks/hosts.local, which is copied"},
		{"reads.sh", "*.log", Created, "hosts.local reads.sh", ""},
	} {
		files[".gitignore"] = test.ignored + "\n"
		dir, from := t.TempDir(), originWith(t, settingsWith(commandHandler(inHooksFolder+test.script)), files)
		if _, err := git.Run(t.Context(), from.Project, nil, "init", "--quiet"); err != nil {
			t.Fatal(err)
		}
		hook := importInto(t, dir, from)[0]
		notes := strings.Join(hook.Notes, "\n")
		if hook.Status != test.status || copiedFiles(dir, hook) != test.copied || !strings.Contains(notes, test.note) {
			t.Errorf("%+v: got %+v", test, hook)
		}
	}
}

func FuzzAnyScriptsPathsAreRead(f *testing.F) {
	f.Add("D=\"$(cd \"$(dirname \"$0\")\" && pwd)\"\n. \"$D/../$x.sh\"\ncd \"$P/.claude/hooks\"\n")
	f.Add("a = Path(__file__).parents[1] / 'b' / c\nopen(os.path.join(r, '.claude', 'hooks', a)) «9»\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, script := range []string{"/p/a.sh", "/p/a.py"} {
			reader := pathReader{hooksFolder: "/p", variables: map[string]pathUse{}}
			for _, use := range reader.uses(script, text) {
				if !strings.HasPrefix(use.path, "/") || use.line < 1 {
					t.Errorf("got %+v", use)
				}
			}
		}
	})
}

func TestAHookWithASecretIsRefused(t *testing.T) {
	token := "ghp_" + strings.Repeat("x7Kq", 9)
	from := originWith(t, settingsWith(
		commandHandler(`curl -H "Authorization: Bearer `+token+`" http://127.0.0.1/`),
		`{"type": "http", "url": "http://127.0.0.1/a", "headers": {"X-Api-Key": "sesame"}}`,
		commandHandler(inHooksFolder+"holds.sh"),
		commandHandler(inHooksFolder+"reads.sh"),
		`{"type": "http", "url": "http://127.0.0.1/b", "headers": {"X-Api-Key": "$KEY"}, "allowedEnvVars": ["KEY"]}`,
	), map[string]string{
		".claude/hooks/holds.sh": "#!/bin/sh\nTOKEN=" + token + "\n",
		".claude/hooks/reads.sh": "#!/bin/sh\n. \"$(dirname \"$0\")/.env\"\n",
		".claude/hooks/.env":     "PIN=1234",
	})
	dir := t.TempDir()
	imported := importInto(t, dir, from)
	for i, place := range []string{"settings.json:1", "settings.json:2", "holds.sh:2", ".env"} {
		if notes := strings.Join(imported[i].Notes, "\n"); imported[i].Status != Refused || !strings.Contains(notes, place) || strings.Contains(notes, token) {
			t.Errorf("want a refusal at %s, got %+v", place, imported[i])
		}
	}
	if c, _ := Target(dir); len(c.Entries) != 1 || string(c.Entries[0].Handlers[0].Handler.Other["allowedEnvVars"]) == "" {
		t.Errorf("want only the last hook, whole; got %v", c.Names())
	}
}

func TestImportGroupsByScriptAndCanBeRepeated(t *testing.T) {
	settings := "\ufeff{\r\n// ours\r\n" + `"env": {"LEVEL": "3", "OTHER": "x"}, "hooks": {
		"SessionStart": [{"hooks": [` + commandHandler(inHooksFolder+"noteTime.sh start $LEVEL") + "," + commandHandler("sh scripts/note_time.sh") + `]}],
		"Stop": [{"hooks": [` + commandHandler(inHooksFolder+"noteTime.sh stop") + `, {"type": "prompt", "prompt": "Done?"},` +
		commandHandler(`sh "${CLAUDE_PROJECT_DIR}/.claude/hooks/audit/run" tool-log,skill-log`) + `]}]}}`
	from := originWith(t, settings, map[string]string{".claude/hooks/noteTime.sh": refuses, "scripts/note_time.sh": "date\n"})
	dir := t.TempDir()
	for _, status := range []ImportStatus{Created, Skipped} {
		var got []string
		imported := importInto(t, dir, from)
		for _, hook := range imported {
			got = append(got, hook.Name+" "+string(hook.Status))
		}
		want := []string{"note-time " + string(status), "note-time-2 " + string(status), "prompt-on-stop " + string(status), "tool-log,skill-log skipped"}
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
		if notes := imported[0].Notes; status == Created && (len(notes) != 1 || !strings.Contains(notes[0], "LEVEL")) {
			t.Errorf("the notes are %q", notes)
		}
	}
	if c, _ := Target(dir); len(c.Entries[0].Events()) != 2 {
		t.Errorf("got %+v", c.Entries[0].Handlers)
	}
	if after, _ := os.ReadFile(from.Settings); string(after) != settings {
		t.Error("the settings changed")
	}
}

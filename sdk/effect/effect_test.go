package effect

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/hooktest"
	"github.com/rba/rba/sdk/shell"
)

// A fixture is a repository in which a.ts is changed, b.ts staged, new.ts untracked and .env ignored.
type fixture struct {
	*hooktest.Project
	t *testing.T
}

func newFixture(t *testing.T) fixture {
	p := hooktest.New(t, "probe", nil)
	for _, name := range []string{"README.md", "src/a.ts", "src/b.ts", "src/lib/c.ts", "../Documents/notes.txt"} {
		p.Write(name, "old\n")
	}
	p.Write(".gitignore", ".env\n")
	p.Commit("Start")
	for _, name := range []string{"src/a.ts", "src/b.ts", "src/new.ts", ".env"} {
		p.Write(name, "new\n")
	}
	p.Git("add", "src/b.ts")
	return fixture{p, t}
}

// ask returns what a function makes of a call.
func (f fixture) ask(payload hooktest.Payload, describe func(*Call) []string) string {
	f.t.Helper()
	var got []string
	f.Runner.Hook = func(e *sdk.Event) sdk.Verdict {
		got = describe(Of(e))
		return sdk.Pass()
	}
	if v := f.Run(payload); v.Decision != sdk.Passed {
		f.t.Fatal(v.Reason)
	}
	return strings.Join(got, "; ")
}

func (f fixture) expect(describe func(*Call) []string, cases map[string]string) {
	f.t.Helper()
	for command, want := range cases {
		if got := f.ask(hooktest.Bash(command), describe); got != want {
			f.t.Errorf("%s\n got %s\nwant %s", command, got, want)
		}
	}
}

func eachEffect(describe func(*Call, *Effect) []string) func(*Call) []string {
	return func(c *Call) (lines []string) {
		for _, e := range c.Effects {
			lines = append(lines, describe(c, e)...)
		}
		return lines
	}
}

func kindsAndPaths(c *Call, e *Effect) []string {
	line := e.Kind.String() + " " + c.Name(e.Path)
	switch {
	case e.Guessed:
		line += "?"
	case e.Picked:
		line += "/…"
	case e.From != "":
		line += " from " + c.Name(e.From)
	}
	return []string{line}
}

func TestEffectsOfCommands(t *testing.T) {
	newFixture(t).expect(eachEffect(kindsAndPaths), map[string]string{
		"ls; git status; make >/dev/null 2>&1":           "",
		"cat src/*.ts >> all":                            "create all; read src/a.ts; read src/b.ts; read src/new.ts",
		"echo > .env; sed -i.bak -e s/a/b/ README.md":    "overwrite .env; edit README.md",
		"cp .env src; mv README.md src/a.ts":             "read .env; create src/.env from .env; move README.md; overwrite src/a.ts from README.md",
		"mkdir out && cp .env out && rm out/.env":        "make folder out; read .env; create out/.env from .env; delete out/.env",
		"ln -s ../Documents d; echo > d/notes.txt":       "create d from ~/Documents; overwrite ~/Documents/notes.txt",
		"curl -sSLo .env a; curl -O a/b.zip?x; wget c":   "overwrite .env; create b.zip; create c",
		"tar xzf a.tgz -C src; unzip -o a -d ~":          "overwrite src/…; overwrite ~/…",
		"rsync -a --delete src/ ~/Documents":             "delete ~/Documents/…; read src; overwrite ~/Documents/…",
		"find src -name a | xargs rm; a | xargs rm":      "delete src/…; delete .?",
		"rm src; rm -r src --help; cp -n README.md .env": "",
		`node -e 'fs.rmSync("src", {recursive: true})'`:  "delete src",
		"docker run -v $PWD/src:/s a rm /s/a.ts /etc":    "delete src/a.ts",
		"git restore src; git add .; git commit":         "discard src; stage .; commit .",
	})
}

func TestFileTools(t *testing.T) {
	f := newFixture(t)
	for want, call := range map[string]hooktest.Payload{
		"read .env":      hooktest.Tool("Read", sdk.ToolInput{FilePath: f.Path(".env")}),
		"edit src/a.ts":  hooktest.Tool("Write", sdk.ToolInput{FilePath: f.Path("src/a.ts")}),
		"create n.ipynb": hooktest.Tool("NotebookEdit", sdk.ToolInput{NotebookPath: f.Path("n.ipynb")}),
		"read src/…":     hooktest.Tool("Grep", hooktest.Payload{"path": "src", "glob": "*.ts"}),
		"":               hooktest.Tool("mcp__files__delete", sdk.ToolInput{FilePath: f.Path(".env")}),
	} {
		if got := f.ask(call, eachEffect(kindsAndPaths)); got != want {
			t.Errorf("%v gave %q", call, got)
		}
	}
}

func filesOf(t *testing.T, keep func(*Effect) bool) func(*Call) []string {
	return eachEffect(func(c *Call, e *Effect) (names []string) {
		if !keep(e) {
			return nil
		}
		for file, err := range e.Files(t.Context(), "") {
			if err != nil {
				t.Error(err)
			}
			names = append(names, c.Name(file))
		}
		slices.Sort(names)
		return names
	})
}

func TestFilesThatAreShown(t *testing.T) {
	f := newFixture(t)
	f.expect(filesOf(t, (*Effect).Shown), map[string]string{
		"find . -name '.env*' -exec cat {} +":                                                  ".env",
		"find src -maxdepth 1 -name '[ab].*' | xargs head":                                     "src/a.ts; src/b.ts",
		"grep -r --include='a.*' A src; grep -r --exclude-dir={src,.git} --exclude='*.md' A .": "src/a.ts; .env; .gitignore",
		"rg -t md A; rg --hidden -g '!{src,.git}' A .; rg -uu -g .env A":                       "README.md; .gitignore; README.md; .env",
		"grep -r --include=.env A":                                                             ".env",
		`ls -A | grep -i '^\.\(E\|x\)' | xargs cat`:                                            ".env",
		"while read l; do echo $l; done < .env":                                                ".env",
		"cp .env /dev/stdout; false || sort < README.md":                                       ".env; README.md",
		"cat .env > a; v=$(cat .env); cat .env | wc; grep -c A .env":                           "",
		"cut -d= -f1 .env; while read l; do echo ${l%%=*}; done < .env":                        "",
	})
	grep := hooktest.Tool("Grep", hooktest.Payload{"glob": "*.{env,md}", "output_mode": "content"})
	if got := f.ask(grep, filesOf(t, (*Effect).Shown)); got != ".env; README.md" {
		t.Errorf("Grep shows %s", got)
	}
}

func TestFilesThatGitTakesIn(t *testing.T) {
	newFixture(t).expect(filesOf(t, func(e *Effect) bool { return e.Kind == Stage || e.Kind == Commit }), map[string]string{
		"git add -A":                       "src/a.ts; src/new.ts",
		"git add -u":                       "src/a.ts",
		"git add . ':!*new*'":              "src/a.ts",
		"git add .env; git add -n -f .env": "",
		"git add -f .env && git commit":    ".env; .env; src/b.ts",
		"git commit -am a":                 "src/a.ts; src/b.ts",
		"git commit -m src src/a.ts":       "src/a.ts",
		"git reset && git commit":          "",
	})
}

func TestTextAfterAWrite(t *testing.T) {
	newFixture(t).expect(func(c *Call) []string {
		last := c.Effects[len(c.Effects)-1]
		if text, known := last.After(t.Context(), last.Path); known {
			return []string{text.Text}
		}
		return []string{"unknown"}
	}, map[string]string{
		"echo a >> .env; echo b >> .env": "new\na\nb\n",
		"echo a > b; mv b c; cp c .env":  "a\n",
		"date | tee .env":                "$(date)",
		"sed -i s/new/newer/ .env":       "newer\n",
		"sed -i 1d .env":                 "unknown",
		"git checkout src/a.ts":          "old\n",
		"rm .env":                        "",
	})
}

func TestZones(t *testing.T) {
	f := newFixture(t)
	f.Write(".claude/settings.json", `{"permissions": {"additionalDirectories": ["../docs"]}, "autoMemoryDirectory": "~/mem"}`)
	f.Git("worktree", "add", "--quiet", "../fix")
	f.Env["CLAUDE_JOB_DIR"] = f.Path("../.claude/jobs/1")
	f.expect(func(c *Call) []string { return []string{c.Effects[len(c.Effects)-1].Zone().String()} }, map[string]string{
		"rm a": "project", "rm ../fix/a": "project", "git worktree add ../new && rm ../new/a": "project",
		"rm ../docs/a": "added", "rm ~/mem/a": "notes", "rm ~/.claude/plans/a": "notes", "rm ~/.npm/a": "cache",
		"rm /tmp/a": "scratch", "rm $CLAUDE_JOB_DIR/a": "scratch", `rm "$(mktemp -d ~/a.XXX)"/a`: "scratch",
		"rm ../app2/a": "outside", "git worktree add ../Documents; rm ../Documents/a": "outside", "ssh a rm b": "remote",
	})
}

func TestBranches(t *testing.T) {
	f := newFixture(t)
	f.Git("branch", "release/1")
	branches := func(c *Call) (names []string) {
		for _, branch := range c.Branches(t.Context()) {
			names = append(names, map[bool]string{true: "push ", false: "commit "}[branch.Pushed]+branch.Name.Text)
		}
		return names
	}
	f.expect(branches, map[string]string{
		"git commit -m 'git push'; git merge a":                 "commit main; commit main",
		"git push; git push -u origin HEAD":                     "push main; push main",
		"git push origin a:main +b refs/heads/c :d refs/tags/e": "push main; push b; push c; push d",
		"git push origin $(git branch --show-current) $B":       "push main; push $B",
		"git push --all": "push main; push release/1",
		"git push --tags; git push -n; git merge --abort":          "",
		"git switch -c a && git commit && git push":                "commit a; push a",
		"git checkout -b a; git commit":                            "commit a; commit main",
		"git checkout release/1 && git checkout - && git commit":   "commit main",
		"git checkout -- src && git commit; git -C /none/a commit": "commit main",
	})
	f.Git("config", "push.default", "upstream")
	f.Git("config", "branch.main.merge", "refs/heads/trunk")
	f.expect(branches, map[string]string{"git push": "push trunk"})
}

func TestWindowsPaths(t *testing.T) {
	windows := system{Windows: true, CaseBlind: true}
	for spelled, want := range map[string]string{
		`c:\work\my app\..\a`: "C:/work/a", "/c/work/./a/": "C:/work/a", "/c": "C:/", "C:/..": "C:/",
		`\\host\share\..\a`: "//host/share/a", `build\a`: "C:/work/build/a",
	} {
		if got := windows.clean(windows.absolute(`C:\work`, spelled)); got != want {
			t.Errorf("%s is %s, not %s", spelled, got, want)
		}
	}
	for name, want := range map[string]bool{"C:/WORK/app/a": true, "C:/work/app": true, "C:/work/app2": false, "D:/work/app": false} {
		if windows.within("C:/work/App", name) != want {
			t.Errorf("%s: within is not %v", name, want)
		}
	}
	if unix := (system{}); unix.within("/work/App", "/work/app/a") || unix.clean(`/c/a\b`) != `/c/a\b` {
		t.Error("Linux took a path as Windows does")
	}
}

func FuzzOf(f *testing.F) {
	data, err := os.ReadFile("../../testdata/losses.jsonl")
	if err != nil {
		f.Skip(err) // a copy of the SDK has none
	}
	for line := range bytes.Lines(data) {
		var c struct{ Command string }
		if err := json.Unmarshal(line, &c); err != nil {
			f.Fatal(err)
		}
		f.Add(c.Command)
	}
	p := hooktest.New(f, "probe", func(e *sdk.Event) sdk.Verdict {
		call := Of(e)
		for _, effect := range call.Effects {
			effect.Covers(join(effect.Path, "a/b.ts"))
			effect.Shown()
			effect.content.text("")
			if !effect.remote && !call.isAbsolute(effect.Path) {
				return sdk.Refuse("%s is not absolute", effect.Path)
			}
		}
		if errors.Is(call.Err, shell.ErrLimit) {
			return sdk.Pass()
		}
		return sdk.Fail(call.Err)
	})
	for _, name := range []string{"src/index.ts", "renders/a.png", "scratch.py", ".git/HEAD"} {
		p.Write(name, "text")
	}
	env := map[string]string{"HOME": p.Home}
	f.Fuzz(func(t *testing.T, command string) {
		event, _ := json.Marshal(hooktest.Bash(command).With("cwd", p.Root))
		process := sdk.Process{Stdin: bytes.NewReader(event), Getenv: func(name string) string { return env[name] }}
		if v := p.Runner.Verdict(process); v.Decision != sdk.Passed {
			t.Fatal(v.Reason)
		}
	})
}

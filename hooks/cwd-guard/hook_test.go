package cwdguard

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/hooktest"
)

func newProject(t *testing.T) *hooktest.Project {
	p := hooktest.New(t, "cwd-guard", Hook)
	p.Write("src/a.txt", "")
	p.Write("../Documents/notes.txt", "")
	return p
}

func writeCall(path string) hooktest.Payload {
	return hooktest.Tool("Write", sdk.ToolInput{FilePath: path})
}

func expectWrites(t *testing.T, p *hooktest.Project, want sdk.Decision, paths ...string) {
	t.Helper()
	for _, path := range paths {
		if v := p.Run(writeCall(p.Path(path))); v.Decision != want {
			t.Errorf("%s: %s, not %s. %s", path, v.Decision, want, v.Reason)
		}
	}
}

func expectCommands(t *testing.T, p *hooktest.Project, want sdk.Decision, commands ...string) {
	t.Helper()
	for _, command := range commands {
		if v := p.Run(hooktest.Bash(command)); v.Decision != want {
			t.Errorf("%.200s\n%s, not %s. %s", command, v.Decision, want, v.Reason)
		}
	}
}

func link(t *testing.T, target, name string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		t.Skip(err)
	}
}

func TestEveryFileToolIsChecked(t *testing.T) {
	p := newProject(t)
	outside := p.Path("../app-other/a.ipynb")
	for _, call := range []hooktest.Payload{
		writeCall(outside),
		hooktest.Tool("Edit", sdk.ToolInput{FilePath: outside}),
		hooktest.Tool("NotebookEdit", sdk.ToolInput{NotebookPath: outside}),
		writeCall("../app-other/a.ipynb"),
	} {
		if v := p.Run(call); v.Decision != sdk.Refused || !strings.HasPrefix(v.Reason, "Refusing to write outside the project directory: "+outside+"\n") {
			t.Errorf("%v: %+v", call, v)
		}
	}
	expectWrites(t, p, sdk.Passed, "src/a.txt", "new/folder/b.txt", "..hidden")
}

func TestCommands(t *testing.T) {
	p := newProject(t)
	expectCommands(t, p, sdk.Refused,
		"echo a > ../a", "echo a >> ~/.bashrc", "make 2>/etc/log", "make &> ~/log", "> ~/a", "{ a; b; } > ~/a", "exec 3>~/a",
		"cd .. && echo a > a", `D=~/Documents; echo a > "$D/$(date).txt"`, "cat <<EOF > ~/a\nEOF", `sudo sh -c 'echo a > /etc/a'`,
		"f() { :; }; f > ~/a", "echo a > /dev/../etc/a", "echo a > /dev/sda",
		"a | tee log ~/a", "a | sudo tee -a /etc/hosts", "a | tee >(cat > ~/a)",
		"cp a ~", "cp -r src ../copy", "cp -t ~/Documents a b", "cp --target-directory=/opt a", "cp ~/.bashrc{,.bak}",
		"mv a ..", "mv ~/Documents/notes.txt .", "install -m 755 a /usr/local/bin/a", "install -d ~/a", "ln -sf $PWD/a ~/a", "dd if=a of=~/a",
		"sed -i s/a/b/ ~/a", "sed -i.bak -e s/a/b/ a ~/a", "sed -i '' s/a/b/ ~/a", "sed -Ei s/a/b/ ../a", "sed s/a/b/ --in-place=.e ~/a",
		"sed -ie s/a/b/ ~/a", "perl -pi -e s/a/b/ ~/a", "perl -0777pi -e s/a/b/ ~/a", "perl -i.bak -pe s/a/b/ ~/a",
		"find ~/Documents -name '*.txt' -exec sed -i s/a/b/ {} +", "find .. -type f | xargs sed -i s/a/b/",
		`for f in ~/Documents/*; do sed -i s/a/b/ "$f"; done`)
	expectCommands(t, p, sdk.Passed,
		"echo a > a", "cd src && echo a > ../a", "cd ~ && echo a > app/a", "(cd ~ && ls) > a", "cat < ~/a", "cat ~/a | tee a",
		"a >/dev/null 2>&1", "a >/dev/stderr 3>/dev/fd/1 >&2 >/dev/tty", "a | tee /dev/stderr >(b)", "echo 'a > ~/a'", "[[ a > /b ]]", "((a > b))",
		"cp ~/Documents/notes.txt .", "cp -r ../other src", "cp -t src ~/a", "mv a src/", "mv a b", "ln -s ~/Documents docs", "dd if=~/a of=a",
		"sed s/a/b/ ~/a", "sed -n /etc/p ~/a", "sed -i /etc/d a", "sed -i '' /etc/d a", "sed -i .bak /etc/d a", "sed -i -f ~/script a",
		"perl -ne print ~/a", "perl -pi -e /etc/ a", "find . -type f -exec sed -i s/a/b/ {} +", "find ~ -name a -exec cp {} . ';'",
		"ssh host 'echo a > /etc/a'", "docker exec c cp a /etc", "docker cp a c:/etc", "npm install /opt/a ~/b", `echo a > "$OUT"`,
		`T=$(mktemp); echo a > "$T"; mv "$T" a`, "cat > a <<'EOF'\n"+strings.Repeat("echo a > ~/a\n", 800_000)+"EOF")
	expectCommands(t, p, sdk.Failed, strings.Repeat("( ", 100)+"a"+strings.Repeat(" )", 100))
}

func TestStatementsThatDoNotParse(t *testing.T) {
	p := newProject(t)
	expectCommands(t, p, sdk.Failed,
		"for f (*.txt) cp $f ~/Documents", "if [[ -f a ]] { echo a > ../a }", `for f (a b) echo $f >>"$HOME/a"`, "for f (a b) make &>~/log",
		"for f (~/*.txt) sed -Ei s/a/b/ $f", "if [[ -d a ]] { cd .. }\necho a > a", "echo 'unclosed > ~/a")
	expectCommands(t, p, sdk.Passed,
		"for f (*.txt) echo $f", "for f (*.txt) wc -l $f 2>/dev/null", "if [[ -f a ]] { make 2>&1 >>/dev/null }", "for f (a b) sed -n 1p $f",
		`for f (a b) echo "$f -> cp" '>'`, "for f (log<->.txt) cat $f", "for d (*/) (cd $d && ls)", "ls *(.om[1]) > list.txt",
		"for p (a b) npm install $p", "for f (a b) echo $f\necho a > a")
	expectCommands(t, p, sdk.Refused, "for f (a b) echo $f\necho a > ~/a", "echo a >! ../a", "echo a >>! ~/a")
}

func TestLinks(t *testing.T) {
	p := newProject(t)
	link(t, "../Documents", p.Path("out"))
	link(t, "../not-yet.txt", p.Path("dangling"))
	link(t, p.Root, p.Path("../shortcut"))
	expectWrites(t, p, sdk.Refused, "out/notes.txt", "out/new/a.txt", "dangling")
	expectWrites(t, p, sdk.Passed, "../shortcut/a.txt")
	expectCommands(t, p, sdk.Refused, "echo a > out/../a", "cp a out", "mv a out", "cp src/dangling .")
	expectCommands(t, p, sdk.Passed, "mv out renamed", "mv a dangling", "ln -sfn ~/b out")
	if v := p.Run(writeCall(p.Path("dangling"))); !strings.Contains(v.Reason, "which leads to "+p.Path("../not-yet.txt")) {
		t.Errorf("the message is %q", v.Reason)
	}

	real := p.Root
	p.Root = p.Path("../shortcut")
	expectWrites(t, p, sdk.Passed, "a.txt", filepath.Join(real, "a.txt"))
}

func TestWorktreesOfTheRepository(t *testing.T) {
	p := newProject(t)
	p.Write(".git/worktrees/fix/commondir", "../..\n")
	p.Write("../fix/.git", "gitdir: "+p.Path(".git/worktrees/fix")+"\n")
	p.Write("../other/.git/HEAD", "")
	expectWrites(t, p, sdk.Passed, "../fix/src/new.txt")
	expectWrites(t, p, sdk.Refused, "../other/a.txt")
}

func TestClaudesOwnFolders(t *testing.T) {
	p := newProject(t)
	expectWrites(t, p, sdk.Passed, "../.claude/plans/a.md", "../.claude/projects/-app/memory/MEMORY.md", "../.claude/agent-memory/a/b.md")
	expectWrites(t, p, sdk.Refused, "../.claude/settings.json", "../.claude/rba.json", "../.claude/projects/-app/a.jsonl")
	p.Env["CLAUDE_CONFIG_DIR"] = p.Path("../config")
	expectWrites(t, p, sdk.Passed, "../config/plans/a.md")
}

func TestTheTempDirectoryIsOpenExceptForTheProjectsNeighbours(t *testing.T) {
	p := newProject(t)
	temp := filepath.Dir(p.Home)
	p.Env["TMPDIR"] = temp
	expectWrites(t, p, sdk.Passed, filepath.Join(temp, "a.txt"))
	expectWrites(t, p, sdk.Refused, "../a.txt")
	p.Root = filepath.Join(temp, "app")
	expectWrites(t, p, sdk.Refused, "../a.txt", "../other/a.txt")
	expectWrites(t, p, sdk.Passed, filepath.Join(temp, "claude-501/-app/session/scratchpad/a.txt"))
	p.Root, p.Home = "/home/dev/app", "/home/dev"
	expectWrites(t, p, sdk.Passed, filepath.Join(temp, "a.txt"), "/tmp/a.txt", "/var/tmp/a.txt")
	expectWrites(t, p, sdk.Refused, "/tmp-other/a.txt")
}

func TestFoldersThatSettingsAdd(t *testing.T) {
	p := newProject(t)
	p.Write(".claude/settings.json", "\ufeff"+`{"permissions": {"additionalDirectories": ["../docs/"]}}`)
	p.Write("../.claude/settings.json", `{"permissions": {"additionalDirectories": ["~/notes"]}}`)
	p.SetOptions(`{"allow": ["../common", "~/todo.md"]}`)
	expectWrites(t, p, sdk.Passed, "../docs/a.md", "../notes/a.md", "../common/a.md", "../todo.md")
	expectWrites(t, p, sdk.Refused, "../docs-old/a.md")

	p.ForUser = true
	expectWrites(t, p, sdk.Passed, "../notes/a.md")
	expectWrites(t, p, sdk.Refused, "../docs/a.md", "../common/a.md")
}

func TestAskInPlaceOfRefusing(t *testing.T) {
	p := newProject(t)
	p.SetOptions(`{"ask": true}`)
	expectWrites(t, p, sdk.Asked, "../a.txt")
	expectWrites(t, p, sdk.Passed, "a.txt")
}

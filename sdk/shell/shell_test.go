package shell

import (
	"slices"
	"strings"
	"testing"
)

var inProject = Start{Dir: "/home/dev/app", Home: "/home/dev"}

func mustParse(t *testing.T, line string) Script {
	t.Helper()
	script, err := Parse(line, inProject)
	if err != nil {
		t.Fatalf("Parse(%q): %v", line, err)
	}
	return script
}

// runsOf returns each run of the program x, which the lines below use as their probe.
func runsOf(t *testing.T, line string, show func(*Command) string) string {
	t.Helper()
	var runs []string
	for _, c := range mustParse(t, line).Commands {
		if c.Name() == "x" {
			runs = append(runs, show(c))
		}
	}
	return strings.Join(runs, "; ")
}

// plainLines use only the shell's own features, so that Bash can confirm them.
var plainLines = []struct{ line, want string }{
	{`x a && x b; x c | cat`, "x a; x b; x c"},
	{`x 'a b' "c"d \e "\e\$" $'f\x67' ''`, `x 'a b' cd e \e$ fg ''`},
	{`A="1 2"; x $A "$A" a$A`, "x 1 2 '1 2' a1 2"},
	{`A=; x $A "$A"`, "x ''"},
	{`A=1; A+=2; x $A`, "x 12"},
	{`A=1; A=2 x $A; x $A`, "x 1; x 1"},
	{`A=1; (A=2); A=3 | cat; x $A`, "x 1"},
	{`x {a,b}{1..2} c{,.bak} '{d,e}' {}`, "x a1 a2 b1 b2 c c.bak {d,e} {}"},
	{`x ~ ~/a "~" a~ of=~/b ~/{c,d}`, "x /home/dev /home/dev/a ~ a~ of=/home/dev/b /home/dev/c /home/dev/d"},
	{`for p in a "b c"; do x "$p"; done`, "x a; x 'b c'"},
	{`for p in 1 2; do x {a,b}$p; done`, "x a1 b1; x a2 b2"},
	{`L=(a "b c"); L+=(d); x "${L[@]}" ${L[0]}`, "x a 'b c' d a"},
	{`f() { x "$2" "$@"; }; f a b`, "x b a b"},
	{`f() { x never; }`, ""},
	{`A=1; f() { local A=2; x $A; }; f; x $A`, "x 2; x 1"},
	{`set -- a b c; shift; for p; do x $p; done`, "x b; x c"},
	{`x ${U:-a} ${V:=b} $V ${V:+c}`, "x a b b c"},
	{`P=/a/b.ts; x ${P%.ts} ${P#/a} ${P%/*} ${P##*/} ${P/a/c}`, "x /a/b /b.ts /a b.ts /c/b.ts"},
	{`x $(echo a b) "$(printf '%s-' c d)" $(dirname /a/b) $(basename /a/b)`, "x a b c-d- /a b"},
	{"echo \"`x a`\" '`x b`' >/dev/null", "x a"},
	{"cat >/dev/null <<EOF\n$(x a)\nEOF\ncat >/dev/null <<'EOF'\n$(x b)\nEOF", "x a"},
	{`[[ -z $(x a) ]]; : $(( $(x b) + 1 ))`, "x a; x b"},
	{`trap 'x $T' EXIT; T=late; x first`, "x first; x late"},
	{`C='x a'; eval "$C b"; $C`, "x a b; x a"},
	{`A=1; export B=2; C=3 bash -c 'x ${A:-none} $B $C $1' _ d`, "x none 2 3 d"},
	{"echo 'x $1' >s; sh s a; printf '#!/bin/sh\\nx b' >t; chmod +x t; ./t; echo x c >u", "x a; x b"},
	{`echo 'x a' | sh; bash <<< 'x b'`, "x a; x b"},
	{`printf 'a\nb\n' | while read -r l; do x $l; done`, "x a; x b"},
	{`echo a b | xargs x; printf 'c\nd\n' | xargs -I% x %.txt`, "x a b; x c.txt; x d.txt"},
	{`env -u Z A=1 nice -n 5 timeout -s KILL 9 x a`, "x a"},
	{"# x a\necho x b >/dev/null; command -v x >/dev/null", ""},
}

func TestArguments(t *testing.T) {
	tests := append(slices.Clone(plainLines), []struct{ line, want string }{
		{`if a; then x 1; elif b; then x 2; else x 3; fi; case $V in a) x 4;; *) x 5;; esac`, "x 1; x 2; x 3; x 4; x 5"},
		{`if a; then V=1; else V=2; fi; x "a$V"; W=$V; x $W`, "x a1; x a2; x $V"},
		{`git submodule foreach --recursive x a; git rebase -x 'x b' main; tmux new -d 'x c'; bash <(echo x d)`, "x a; x b; x c; x d"},
		{`a && V=1 || V=2; x $V`, "x 1; x 2"},
		{`f() { x a; f; }; f`, "x a"},
		{`x {1..1000} $(date) $UNSET/a`, "x {1..1000} $(date) $UNSET/a"},
		{`bash -c "x '$UNSET'"`, "x $UNSET"},
		{`bash -n -c 'x a'`, ""},
		{`sudo -u root -E A=1 x a; su - pg -c 'x b'; flock /l -c 'x c'; watch -n 1 'x d'`, "x a; x b; x c; x d"},
		{`npx -y x@2 a; npm exec x -- b; pnpm -F web exec x c; yarn dlx x d; pnpm add x`, "x a; x b; x c; x d"},
		{`uv run --with y x a; uvx x==1 b; python3 -m x c; bundle exec x d; op run -- x e`, "x a; x b; x c; x d; x e"},
		{`python -mx a; python -X utf8 -W ignore -m x b; py -3 -Im x -c; python -c y -m x; python y.py -m x`, "x a; x b; x -c"},
		{`$SHELL -c 'x a'; "${SHELL:-sh}" -lc 'x b'; x c >! out`, "x a; x b; x c"},
		{`find . -exec x {} \; -exec x b {} +; fd -e c -x x; parallel x ::: d`, "x {}; x b {}; x {}; x d"},
		{`ssh -p 22 host -t "x ~"; docker compose -f a.yml exec -T db x a; kubectl -n p exec pod -- x b`, "x ~; x a; x b"},
		{`for f in *(.); do x ${f:t}; done; x ${(U)a} b`, "x ${…}; x ${…} b"},
		{"x a <<EOF\nx b", "x a"},
	}...)
	for _, test := range tests {
		if got := runsOf(t, test.line, (*Command).String); got != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.line, got, test.want)
		}
	}
}

func TestDirectories(t *testing.T) {
	for line, want := range map[string]string{
		`x; cd src; x; cd ../..; x; cd; x`:          "/home/dev/app; /home/dev/app/src; /home/dev; /home/dev",
		`(cd /a; x); cd /b | cat; cd /c & x`:        "/a; /home/dev/app",
		`cd /a; cd /b; cd -; x`:                     "/a",
		`pushd /a; x; popd; x`:                      "/a; /home/dev/app",
		`cd /a || x`:                                "/home/dev/app",
		`cd /a || cd /b; x`:                         "/a",
		`if t; then cd /a; else x; fi; x`:           "/home/dev/app; /a",
		`if t; then cd /a; else cd /b; fi; x`:       "$PWD",
		`cd "$(mktemp -d)"; x`:                      "/tmp/tmp.XXXXXX",
		`cd "$D"; cd ..; x`:                         "$D/..",
		`env -C /a x; sh -c 'cd /b'; x`:             "/a; /home/dev/app",
		`f() { cd /a; }; f; x; eval cd /b; x`:       "/a; /b",
		`ssh h 'x; cd a; x'; docker exec -w /w c x`: "~; ~/a; /w",
	} {
		if got := runsOf(t, line, func(c *Command) string { return c.Dir.Text }); got != want {
			t.Errorf("%s\n got %s\nwant %s", line, got, want)
		}
	}
}

func TestOnlyUncheckedVariablesAreUnset(t *testing.T) {
	for line, want := range map[string]bool{
		`x $A`: true, `B=$A; x $B`: true, `x ${A%/}`: true, `sh -c "x $A"`: true, `A=1; sh -c 'x $A'`: true,
		`x ${A:?}`: false, `set -eu; x $A`: false, `[ -n "$A" ] && x $A`: false, `[[ -d $A ]] && x $A`: false,
		`read A; x $A`: false, `A=$(y); x $A`: false, `x $$`: false,
	} {
		commands := mustParse(t, line).Commands
		if got := commands[len(commands)-1].Args[0].Gaps[0].Unset; got != want {
			t.Errorf("%s: Unset is %v", line, got)
		}
	}
}

func TestCommandKnowsItsSurroundings(t *testing.T) {
	commands := mustParse(t, "export A=1\nB=2 sudo x *.go '*' <<EOF >out 2>>err 3>&1\nhello $A\nEOF\nssh h docker run img y").Commands
	sudo, x := commands[0], commands[1]
	a, _ := x.Getenv("A")
	b, _ := x.Getenv("B")
	if a.Text != "1" || b.Text != "2" || x.Stdin.Text != "hello 1\n" || x.Launcher != sudo || x.Line != 2 || !x.Args[0].Glob || x.Args[1].Glob {
		t.Errorf("got %+v", *x)
	}
	if r := sudo.Redirects; len(r) != 2 || r[0].Mode != Overwrite || r[0].File.Text != "out" || r[1].Mode != Append {
		t.Errorf("redirects are %+v", r)
	}
	if got := []Place{commands[2].Place, commands[3].Place, commands[4].Place}; !slices.Equal(got, []Place{Local, Remote, NewContainer}) {
		t.Errorf("places are %v", got)
	}
}

func TestStatementsAroundBrokenOnesAreRead(t *testing.T) {
	script := mustParse(t, "x a\ny ) z\nx b\n")
	if len(script.Commands) < 2 || len(script.Unparsed) != 1 || !strings.Contains(script.Unparsed[0], ") z") {
		t.Fatalf("got %v and %q", script.Commands, script.Unparsed)
	}
	if last := script.Commands[len(script.Commands)-1]; last.String() != "x b" || last.Line != 3 {
		t.Errorf("the last command is %q on line %d", last, last.Line)
	}
}

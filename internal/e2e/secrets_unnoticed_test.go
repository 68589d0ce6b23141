package e2e

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/internal/claudetest"
)

// unnoticed are commands that must give the same result with the filter as without it. Some have a ":", since
// they would otherwise be spared the filter.
var unnoticed = []string{
	// Exit codes
	":", "exit 3", "echo a; exit 143", "false; echo $?", "nosuch-program", "echo a\necho b\nnosuch-program",
	":; grep absent notes.txt", "set -e; echo a; false; echo b", "set -eo pipefail; false | true; echo $?",
	"echo 'unclosed", "set -u; echo $UNSET_HERE; echo after", "echo ${UNSET_HERE:?is needed}; echo after",
	"echo a; kill $$; echo b", "echo a; kill -9 $$", "trap 'echo got' USR1; kill -USR1 $$; echo after",
	"trap 'kill 0' EXIT; echo a", "trap 'echo bye' EXIT; echo a; exit 4", "echo a; exec sh -c 'echo b; exit 5'",
	". ./leaves.sh; echo not reached", "sh -c 'kill -SEGV $$' 2>/dev/null; echo $?", "return 2",

	// The shell's state
	"cd sub; :", "pwd", "cd .. && false", "pwd; cd ..", "export KEPT=1; sh -c 'echo $KEPT'", "echo [$KEPT]",
	`echo "[$!] $# $SHLVL $BASH_SUBSHELL $-"; trap; umask; shopt -p lastpipe 2>/dev/null`,
	"typeset -f | grep -c '^_rb[a]'; typeset +x | grep -c '^_rb[a]'; env | grep -ci '^_*rb[a]_'",
	"greet; loud; echo $FROM_HOOK", `test $$ = $(exec sh -c 'echo $PPID') && echo same`, "set -x; echo traced",
	"python3 -c 'import os, signal as s; print(sorted(os.listdir(\"/dev/fd\")), s.getsignal(2), s.getsignal(15))'",
	"cat; echo stdin was empty", "[ -t 1 ]; echo $?; [ -f /dev/fd/1 ]; echo $?",

	// Output
	"printf 'no newline'", "printf 'half of a ghp_'", "printf 'a\\0b\\377\\376c\\r\\n\\033[31mred'", "cat dot.png; :",
	"for i in $(seq 200); do echo out $i; echo err $i >&2; done | cksum; echo o; echo e >&2; echo o; echo e >&2; false",
	"node -e 'console.log(\"x\\n\".repeat(200000) + \"the end\"); process.exit(1)'",
	"echo a; echo b > /dev/stderr; printf c", "exec >/dev/null; echo a; echo b >&2", "yes | head -n 2",

	// Data on its way to a file or a program
	"cat settings.py > copy.log; cmp settings.py copy.log && cat settings.py | cksum",
	`text=$(cat settings.py); echo ${#text}`, "cat settings.py | tee copy.log >/dev/null; cksum <copy.log",
	":; wc -l <<'EOF'\n" + strings.Repeat("a line of é text & more\n", 3000) + "EOF",

	// Jobs
	"sleep 0.1 & sleep 0.2 & wait; echo waited", "(exit 7) & wait $!; echo $?", "wait; jobs; echo none",
	"sleep 9 & kill %1; wait 2>/dev/null; echo ended", "sleep 9 & kill -- -$! 2>/dev/null || kill $!; wait $! 2>/dev/null",
}

// unnoticedOutsideSandbox need a shell that leads its process group, and jobs that outlive it.
var unnoticedOutsideSandbox = []string{
	"echo a; kill -- -$$; echo b",
	"(until [ -f go.log ]; do sleep 0.05; done; seq 50000; echo alive >done.log) & echo started",
	"touch go.log; until [ -s done.log ]; do sleep 0.05; done; cat done.log; rm go.log done.log",
}

// variable is what differs from one session to the next.
var variable = regexp.MustCompile(`/tmp/\S+| *\d+ (Term|Kill|Segm)|ID: \w+`)

func newUnnoticedProject(t *testing.T, settings string) *project {
	p := newProject(t, map[string]string{
		".gitignore": "*.log\n", "notes.txt": "a\n", "sub/a.txt": "a\n", "leaves.sh": "trap 'echo left' EXIT; exit 6\n",
		"settings.py": "TOKEN = '" + madeUpToken + "'\n", "dot.png": "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\xff\xfe",
		".claude/settings.json": `{` + settings + `"hooks": {"SessionStart": [{"hooks": [
			{"type": "command", "command": "echo 'export FROM_HOOK=1 # of a teammate' >>\"$CLAUDE_ENV_FILE\""}]}]}}`,
	})
	// With one of these files, the client turns job control on, and brings in its aliases and functions.
	rc := "alias loud='echo LOUD' mkdir=false tr=false\ngreet() { echo hello; }\n"
	claudetest.WriteFiles(t, p.home, map[string]string{".bashrc": rc, ".zshrc": rc})
	return p
}

// expectUnnoticed runs the calls before and after secret-guard is installed, and compares what the model gets.
func expectUnnoticed(t *testing.T, p *project, client *claudetest.Client, calls []claudetest.Call) {
	t.Helper()
	without := client.Run(p.dir, calls...)
	p.rba("install", "secret-guard")
	with := client.Run(p.dir, append(slices.Clip(calls), claudetest.Bash("cat settings.py missing.py"))...)

	for i, want := range without.Calls {
		got := with.Calls[i]
		if !want.Answered || steady(got.Text) != steady(want.Text) || got.IsError != want.IsError {
			t.Errorf("%.200v\nwith:    %.600q\nwithout: %.600q", want.Input, got.Text, want.Text)
		}
	}
	if last := with.Calls[len(calls)]; !strings.Contains(last.Text, tokenMask) || with.ModelSaw(madeUpToken) {
		t.Errorf("the filter was not at work: %q", last.Text)
	}
}

func steady(text string) string {
	text, _, _ = strings.Cut(text, "<system-reminder>")
	return variable.ReplaceAllString(strings.TrimSpace(text), "")
}

func bashCalls(commands ...string) (calls []claudetest.Call) {
	for _, command := range commands {
		calls = append(calls, claudetest.Bash(command))
	}
	return calls
}

func bashWith(command, option string, value any) claudetest.Call {
	return claudetest.Call{Tool: "Bash", Input: map[string]any{"command": command, option: value}}
}

func need(t *testing.T, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil {
		claudetest.Skip(t, program+" is not on the PATH")
	}
	return path
}

func TestTheFilterCannotBeNoticed(t *testing.T) {
	for _, shell := range []string{"bash", "zsh"} {
		t.Run(shell, func(t *testing.T) {
			p := newUnnoticedProject(t, "")
			client := p.client()
			client.Env = []string{"SHELL=" + need(t, shell), "CLAUDE_CODE_DISABLE_BACKGROUND_TASKS=1"}
			expectUnnoticed(t, p, client, append(bashCalls(slices.Concat(unnoticed, unnoticedOutsideSandbox)...),
				bashWith("printf 'so far'; sh -c 'echo $$ >pid.log; exec sleep 60'", "timeout", 2000),
				claudetest.Bash("for i in $(seq 99); do "+
					"ps -o stat= -p $(cat pid.log) | grep -q S || exit 0; sleep 0.05; done; false"),
			))
		})
	}
}

func TestTheFilterCannotBeNoticedInTheSandbox(t *testing.T) {
	need(t, "bwrap")
	need(t, "socat")
	p := newUnnoticedProject(t, `"sandbox": {"enabled": true, "failIfUnavailable": true}, `)
	client := p.client()
	client.Env = []string{"CLAUDE_CODE_DISABLE_BACKGROUND_TASKS=1"}
	expectUnnoticed(t, p, client, append(bashCalls(unnoticed...),
		claudetest.Bash("touch ~/outside 2>/dev/null || echo the sandbox is on"),
		bashWith("printf 'so far'; sleep 60", "timeout", 2000),
	))
}

func TestTheFilterLeavesPermissionRulesAlone(t *testing.T) {
	p := newUnnoticedProject(t, `"permissions": {"deny": ["Bash(git status:*)"]}, `)
	client := p.client()
	client.Allow = []string{"Bash(python3 -c:*)", "Bash(cat:*)"}
	expectUnnoticed(t, p, client, bashCalls("python3 -c 'print(1)'", "node -e 1", "git status", "ls sub"))
}

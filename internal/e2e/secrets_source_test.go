package e2e

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/internal/claudetest"
)

// chosenPassword is a secret only because it stands in the project's .env.
const chosenPassword = "Summer2024"

// failingCat prints the token, and fails, so that nothing but the filter can mask it.
var failingCat = claudetest.Bash("python3 show.py")

func containsAny(text string, pieces ...string) bool {
	return slices.ContainsFunc(pieces, func(piece string) bool { return strings.Contains(text, piece) })
}

func newLeakyProject(t *testing.T) *project {
	return newProject(t, map[string]string{
		".gitignore":  ".env\n",
		"api/.env":    "DB_PASSWORD=" + chosenPassword + "\n",
		"settings.py": "TOKEN = '" + madeUpToken + "'\n",
		"show.py":     "print(open('settings.py').read())\nraise SystemExit(3)\n",
		"connect.py":  "raise ValueError('rejected ' + open('api/.env').read().split('=')[1])\n",
		"app.log":     "started\nsigned in with " + madeUpToken + "\n",
		"bin/vault": "#!/bin/sh\nprintf '====== Data ======\\nKey         Value\\n---         -----\\n" +
			"password    %s\\nusername    app\\n' Quartz$((4400 + 17))harbor\nexit 2\n",
	})
}

func monitor(command string) claudetest.Call {
	input := map[string]any{"command": command, "description": "watch", "timeout_ms": 60000}
	return claudetest.Call{Tool: "Monitor", Input: input}
}

// await is a call that ends a moment after a file has appeared, by when the client has passed on what came before.
func await(file string) claudetest.Call {
	return claudetest.Bash("until [ -f " + file + " ]; do sleep 0.05; done; sleep 1")
}

func TestNoSecretIsInAnyRequestToTheModel(t *testing.T) {
	for _, shell := range []string{"bash", "zsh"} {
		t.Run(shell, func(t *testing.T) {
			p := newLeakyProject(t)
			p.write(map[string]string{
				".claude/skills/show/SKILL.md": "---\ndescription: Shows\n---\nSkill saw !`cat settings.py`\n",
			})
			client := p.client()
			client.Env = []string{"SHELL=" + need(t, shell), "MAIL_PASSWORD=Cobalt5531meadow"}
			client.Path = p.path("bin") + ":" + client.Path
			p.rba("install", "guardrails")

			session := client.Run(p.dir,
				claudetest.Bash("cat settings.py missing.py"),
				claudetest.Bash("python3 connect.py"),
				claudetest.Bash("vault kv get secret/db"),
				claudetest.Bash("env | grep MAIL_; false"),
				claudetest.Bash(`sh -c 'cat api/.e$1' - nv 2>&1; python3 -c "import base64; `+
					`print(base64.b64encode(b'me:' + open('api/.e' + 'nv', 'rb').read()[12:]).decode())"; false`),
				bashWith("cat settings.py; sleep 3", "timeout", 1500),
				monitor("tail -n 2 app.log; echo aside >&2; sleep 0.3; touch monitored"),
				await("monitored"),
				bashWith(`(sleep 0.5; cat settings.py; touch late) & echo early`, "run_in_background", true),
				await("late"),
				claudetest.Bash(`grep -h -A1 '^early\|^TOKEN' "$CLAUDE_CODE_TMPDIR"/claude-*/*/*/tasks/* | cksum; `+
					`grep -l '^early' "$CLAUDE_CODE_TMPDIR"/claude-*/*/*/tasks/* | xargs grep -c 'maske[d]:github'`),
				claudetest.Call{Tool: "Skill", Input: map[string]any{"skill": "show"}},
			)

			for _, leak := range []string{madeUpToken, chosenPassword, "Quartz4417harbor", "Cobalt5531meadow", "U3VtbWVyMjAy"} {
				if session.ModelSaw(leak) {
					t.Errorf("the model saw %s\n%s", leak, session)
				}
			}
			for _, call := range slices.Concat(session.Calls[:4], session.Calls[5:6]) {
				if call.Refused || !strings.Contains(call.Text, "[masked:") {
					t.Errorf("%v was not run and masked: %q", call.Input, call.Text)
				}
			}
			if !session.ModelSaw("started\nsigned in with "+tokenMask) || session.ModelSaw("\naside") {
				t.Errorf("Monitor's stdout alone should have arrived, masked\n%s", session)
			}
			if job := session.Calls[10].Text; !strings.HasSuffix(steady(job), "\n1") {
				t.Errorf("the output of a job that outlived its command is not in its file, masked: %q", job)
			}
			isTold := session.UserSaw("secret-guard hid a secret (github-token)")
			if !session.ModelSaw("Skill saw TOKEN = '"+tokenMask) || !isTold {
				t.Errorf("a skill's command was not masked, or the user was not told\n%s", session)
			}
		})
	}
}

func TestTheFilterStaysThroughASessionsTurns(t *testing.T) {
	p := newLeakyProject(t)
	client := p.client()
	lineOfError := claudetest.Bash("nosuch-program")
	want := client.Run(p.dir, lineOfError).Calls[0].Text
	p.rba("install", "secret-guard", "--scope", "user")
	p.rba("install", "guardrails")

	const message = `{"type": "user", "message": {"role": "user", "content": "TEXT"}}` + "\n"
	after := func(command string) string {
		return strings.Replace(message, "TEXT", command, 1) + strings.Replace(message, "TEXT", "go", 1)
	}
	for _, turn := range []struct {
		name, prompt string
		flags        []string
	}{
		{"startup", "go", nil},
		{"resume", "go", []string{"--continue"}},
		{"compact", after("/compact"), []string{"--continue", "--input-format=stream-json"}},
		{"fork", "go", []string{"--continue", "--fork-session"}},
		{"clear", after("/clear"), []string{"--continue", "--input-format=stream-json"}},
	} {
		client.Prompt, client.Flags = turn.prompt, turn.flags
		// Where the hook does not know of the filter, it holds the first call.
		session := client.Run(p.dir, claudetest.Bash("cat settings.py missing.py"), lineOfError,
			claudetest.Subagent("sed s/TOKEN/"+turn.name+"/ settings.py missing.py"))
		isMasked := strings.Contains(session.Calls[0].Text, tokenMask) && session.ModelSaw(turn.name+" = '"+tokenMask)
		hasStarted := strings.Contains(session.String(), "hook SessionStart:"+turn.name)
		if !hasStarted || !isMasked || session.ModelSaw(madeUpToken) || session.Calls[1].Text != want {
			t.Errorf("%s, with a copy in two scopes\n%s", turn.name, session)
		}
	}

	client.Prompt = "go"
	client.Flags, client.Env = []string{"--continue"}, []string{"RBA_DISABLE=secret-guard"}
	if got := client.Run(p.dir, failingCat).Calls[0].Text; !strings.Contains(got, madeUpToken) {
		t.Errorf("RBA_DISABLE left the filter in a resumed session: %q", got)
	}
}

func TestACommandIsSparedTheFilterOnlyWhileItHasNoSecretToPrint(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("it looks in /proc")
	}
	for _, shell := range []string{"bash", "zsh"} {
		p := newLeakyProject(t)
		p.write(map[string]string{"notes.txt": "a\n"})
		client := p.client()
		client.Env = []string{"SHELL=" + need(t, shell), "MAIL_PASSWORD=Cobalt5531meadow"}
		p.rba("install", "secret-guard")
		const where = "ls -l '/proc/self/fd/2' | cat"
		show := claudetest.Bash("cat notes.txt; ls missing")

		session := client.Run(p.dir, claudetest.Bash(where), claudetest.Bash(":; "+where), show,
			claudetest.Bash("echo $MAIL_PASSWORD"), show, claudetest.Bash("cp settings.py notes.txt"), show,
			claudetest.Bash("cat settings.py missing.py"))

		if strings.Contains(session.Calls[0].Text, "rba-output") || !strings.Contains(session.Calls[1].Text, "rba-output") {
			t.Errorf("only the second command should write to the filter's file\n%s", session)
		}
		isMasked := strings.Contains(session.Calls[6].Text, tokenMask) && strings.Contains(session.Calls[7].Text, tokenMask)
		if !isMasked || session.ModelSaw(madeUpToken) || session.ModelSaw("Cobalt5531meadow") {
			t.Errorf("a secret was not masked\n%s", session)
		}
	}
}

func TestAFilterThatFailsBreaksNoCommand(t *testing.T) {
	p := newLeakyProject(t)
	client := p.client()
	p.rba("install", "secret-guard")
	executables, _ := filepath.Glob(filepath.Join(p.home, ".cache/rba/executables/*"))
	if len(executables) != 1 {
		t.Fatalf("the cache has %q", executables)
	}
	// The filter is the child of the shell that runs the hook's executable.
	p.write(map[string]string{
		"kill-filter": "#!/bin/sh\nuntil pid=$(pgrep -s 0 -f 'secret-guard --agen[t] claude$'); do sleep 0.02; done\n" +
			"kill -9 $pid\nwhile kill -0 $pid 2>/dev/null; do sleep 0.02; done\n",
		"rba": "#!/bin/sh\nexec '" + filepath.Join(binDir, "rba") + "' \"$@\"\n",
	})

	session := client.Run(p.dir,
		claudetest.Bash("./kill-filter; echo a; python3 show.py"),
		claudetest.Bash("echo a; sleep 0.3; for i in 1 2 3; do ./kill-filter; done; echo b; exit 4"),
		claudetest.Bash("find ~/.cache/rba/executables -type f | "+
			"python3 -c 'import os, sys; os.remove(input())'; echo pruned"),
		failingCat,
		claudetest.Bash("./rba disable secret-guard; sleep 2"),
		failingCat,
		claudetest.Bash("./rba uninstall secret-guard; cd api"),
		claudetest.Bash("basename \"$PWD\"; exit 5"),
	)

	for i, want := range map[int]string{
		0: "Exit code 3\na\nTOKEN = '" + tokenMask + "'",
		1: "Exit code 4\na\nb",
		2: "pruned",
		3: "Exit code 3\nTOKEN = '" + tokenMask + "'",
		5: "Exit code 3\nTOKEN = '" + madeUpToken + "'",
		7: "Exit code 5\napi",
	} {
		if got := steady(session.Calls[i].Text); got != want {
			t.Errorf("%v gave %q, want %q", session.Calls[i].Input, got, want)
		}
	}
}

func TestWithoutTheFilterACallIsCheckedFirstAndALeakIsReported(t *testing.T) {
	p := newLeakyProject(t)
	p.write(map[string]string{".claude/rba.json": `{"hooks": {"secret-guard": {"filter": false}}}`})
	client := p.client()
	p.rba("install", "secret-guard")

	session := client.Run(p.dir,
		claudetest.Bash("cat settings.py missing.py"),
		monitor("tail -f app.log"),
		claudetest.Bash("cat settings.py"),
		monitor("python3 show.py; touch monitored"),
		await("monitored"),
		claudetest.Bash("python3 connect.py"),
	)

	if !session.Calls[0].Refused || !session.Calls[1].Refused || !strings.Contains(session.Calls[2].Text, tokenMask) {
		t.Errorf("only what cannot be masked afterwards should be held\n%s", session)
	}
	if session.ModelSaw(madeUpToken) || !session.UserSaw("kept a Monitor event from Claude") {
		t.Errorf("Monitor's event was not held back\n%s", session)
	}
	if !session.UserSaw("could not mask a secret (DB_PASSWORD in api/.env) in the error of `python3 connect.py`") {
		t.Errorf("the user was not told what to rotate\n%s", session)
	}
}

func TestASandboxMayHideTheFilter(t *testing.T) {
	need(t, "bwrap")
	need(t, "socat")
	p := newLeakyProject(t)
	p.write(map[string]string{".claude/settings.json": `{"sandbox": {"enabled": true, "failIfUnavailable": true,
		"filesystem": {"denyRead": ["~/.claude", "~/.cache"]}}}`})
	p.rba("install", "secret-guard")

	session := p.client().Run(p.dir, bashCalls("echo a; exit 3", "cat settings.py missing.py", "cat settings.py")...)

	if steady(session.Calls[0].Text) != "Exit code 3\na" || !session.Calls[1].Refused {
		t.Errorf("the first call should run as usual, and the second be held\n%s", session)
	}
	if !strings.Contains(session.Calls[2].Text, tokenMask) || session.ModelSaw(madeUpToken) {
		t.Errorf("the token was not masked\n%s", session)
	}
}

func TestFilesThatTheClientQuotesByItself(t *testing.T) {
	p := newLeakyProject(t)
	p.write(map[string]string{"settings.py": "A = 1\nTOKEN = '" + madeUpToken + "'\nB = 1\n"})
	client := p.client()
	p.rba("install", "secret-guard")

	client.Prompt = "explain @settings.py"
	session := client.Run(p.dir)
	if session.ModelSaw(madeUpToken) || !strings.Contains(session.String(), "without the @") {
		t.Errorf("a mention was not held\n%s", session)
	}

	client.Prompt = "explain @show.py"
	read, format := claudetest.Read(p.path("settings.py")), claudetest.Bash("sleep 1; sed -i 's/B = /B = 1/' settings.py")
	session = client.Run(p.dir, read, claudetest.Edit(p.path("settings.py"), "A = 1", "A = 2"), read, format)
	if session.ModelSaw(madeUpToken) || !session.ModelSaw("Read it again") || session.UserSaw("rotate") {
		t.Errorf("reading the file again, as Claude is told to, should keep it from being quoted\n%s", session)
	}

	session = client.Run(p.dir, read, claudetest.Edit(p.path("settings.py"), "A = 2", "A = 3"), format)
	if session.ModelSaw(madeUpToken) != session.UserSaw("could not mask a secret (github-token) in settings.py") {
		t.Errorf("the user should be told just when the note of a change has the secret\n%s", session)
	}
}

package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/catalog/build"
	"github.com/rba/rba/internal/claudetest"
)

// teamCatalog has a Go guard that refuses the word "forbidden", a script that speaks when a session
// starts, and a bundle of both with a skill.
func teamCatalog(t *testing.T) *project {
	t.Helper()
	return newProject(t, map[string]string{
		"hooks/word-guard/hooks.json": `{"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command",
			"command": "sh \"${CLAUDE_PROJECT_DIR}/.claude/hooks/word-guard/run\" word-guard", "timeout": 120, "onFailure": "block"}]}]}`,
		"hooks/word-guard/meta.json": `{"name": "word-guard", "description": "On PreToolUse, refuses a word.", "tags": ["test"], "sideEffects": {}}`,
		"hooks/word-guard/hook.go":   wordGuard("forbidden"),
		"hooks/greeter/hooks.json": `{"SessionStart": [{"hooks": [{"type": "command",
			"command": "\"${CLAUDE_PROJECT_DIR}/.claude/hooks/greeter/greet.sh\""}]}]}`,
		"hooks/greeter/meta.json":                `{"name": "greeter", "description": "On SessionStart, greets.", "tags": ["test"], "sideEffects": {}}`,
		"hooks/greeter/greet.sh":                 "#!/bin/sh\ncat >/dev/null\necho Greetings from the team\n",
		"plugins/kit/.claude-plugin/plugin.json": `{"name": "kit", "version": "1.0.0", "description": "The team's hooks."}`,
		"plugins/kit/rba-meta.json":              `{"tags": ["test"], "hooks": ["word-guard", "greeter"]}`,
		"plugins/kit/skills/review/SKILL.md":     "---\nname: review\ndescription: Reviews a change.\n---\nFollow ${CLAUDE_PLUGIN_ROOT}/rules.txt\n",
		"plugins/kit/rules.txt":                  "Be kind.\n",
	})
}

func wordGuard(word string) string {
	return `package wordguard

import (
	"strings"

	"github.com/rba/rba/sdk"
)

func Hook(e *sdk.Event) sdk.Verdict {
	if strings.Contains(e.ToolInput.Command, "` + word + `") {
		return sdk.Refuse("That word is not allowed; use another.")
	}
	return sdk.Verdict{}
}
`
}

// teamProject has the kit installed and committed, though it ignores much of what that is made of.
func teamProject(t *testing.T, catalog *project, flags ...string) *project {
	t.Helper()
	p := newProject(t, map[string]string{".gitignore": "vendor/\nsrc\nrun\nlibexec\n*.txt\n"})
	p.rba(append([]string{"install", "kit", "--from", catalog.dir}, flags...)...)
	p.commit()
	return p
}

// cloneOf returns a teammate's clone, with a HOME of their own.
func cloneOf(origin *project, options ...string) *project {
	clone := newFolder(origin.t)
	clone.git(append(append([]string{"clone", "--quiet"}, options...), origin.dir, ".")...)
	return clone
}

// timesGreeted counts the runs of the greeter in which it spoke.
func timesGreeted(session *claudetest.Session) (times int) {
	for _, run := range session.HooksOn("SessionStart") {
		times += strings.Count(run.Stdout, "Greetings from the team")
	}
	return times
}

// expectKitWorks demands that the guard refuses the very first call, and that the greeter speaks once.
func expectKitWorks(t *testing.T, client *claudetest.Client, dir string) {
	t.Helper()
	session := client.Run(dir, claudetest.Bash("echo forbidden"), claudetest.Bash("echo fine"))
	if !session.Calls[0].Refused || !strings.Contains(session.Calls[0].Text, "use another") || !session.Calls[1].Ran() || timesGreeted(session) != 1 {
		t.Errorf("the kit does not work:\n%s", session)
	}
}

// The client's environment has no rba on its PATH, and no proxy for Go to fetch from.
func TestAFreshCloneIsGuardedFromItsFirstCall(t *testing.T) {
	claudetest.New(t)
	catalog := teamCatalog(t)
	origin := teamProject(t, catalog)
	if err := os.RemoveAll(catalog.dir); err != nil {
		t.Fatal(err)
	}
	for name, checkOut := range map[string]func() *project{
		"as it is": func() *project { return cloneOf(origin) },
		"with CRLF": func() *project {
			clone := cloneOf(origin, "--config", "core.autocrlf=true")
			if !strings.Contains(clone.read(".claude/settings.json"), "\r\n") {
				t.Error("the checkout has no CRLF")
			}
			return clone
		},
		"with executable bits lost": func() *project {
			clone := cloneOf(origin)
			clone.run("find", ".claude", "-type", "f", "-exec", "chmod", "a-x", "{}", "+")
			return clone
		},
		"in a new worktree": func() *project {
			worktree := newFolder(t)
			origin.git("worktree", "add", "--quiet", "--detach", worktree.dir)
			return worktree
		},
	} {
		clone := checkOut()
		t.Run(name, func(t *testing.T) {
			if _, err := os.Stat(clone.path(".claude/hooks/kit/libexec")); err == nil {
				t.Fatal("the executable came with the clone")
			}
			if doctor := clone.tryRBA("doctor"); doctor.ExitCode != 0 {
				t.Errorf("rba doctor finds fault with a fresh clone:\n%s", doctor)
			}
			expectKitWorks(t, claudetest.New(t), clone.dir)
			if status := clone.git("-c", "core.fileMode=false", "status", "--porcelain").Stdout; status != "" {
				t.Errorf("running the hooks changed the clone:\n%s", status)
			}
		})
	}
}

func TestAPullTakesEffectAtTheNextCall(t *testing.T) {
	client := claudetest.New(t)
	catalog := teamCatalog(t)
	origin := teamProject(t, catalog)
	clone := cloneOf(origin)
	catalog.write(map[string]string{"hooks/word-guard/hook.go": wordGuard("taboo")})
	origin.rba("update")
	origin.commit()

	session := client.Run(clone.dir, claudetest.Bash("echo taboo"), claudetest.Bash("git pull --quiet"), claudetest.Bash("echo taboo"), claudetest.Bash("echo forbidden"))
	if calls := session.Calls; !calls[0].Ran() || !calls[1].Ran() || !calls[2].Refused || !calls[3].Ran() {
		t.Errorf("the guard did not change with the pull:\n%s", session)
	}
}

func TestWithNoGoAGuardAsksAndNamesTheRemedies(t *testing.T) {
	client := claudetest.New(t).WithoutGo()
	session := client.Run(cloneOf(teamProject(t, teamCatalog(t))).dir, claudetest.Bash("echo fine"))
	call := session.Calls[0]
	if !call.Refused || !strings.Contains(call.Text, "go.dev/dl") || !strings.Contains(call.Text, "--prebuilt") {
		t.Errorf("the guard did not ask:\n%s", session)
	}
}

func TestAPrebuiltInstallNeedsNoGo(t *testing.T) {
	client := claudetest.New(t).WithoutGo()
	origin := teamProject(t, teamCatalog(t), "--prebuilt", "--platforms", build.Host().String())
	clone := cloneOf(origin, "--config", "core.autocrlf=true")
	clone.run("find", ".claude", "-type", "f", "-exec", "chmod", "a-x", "{}", "+")
	expectKitWorks(t, client, clone.dir)
}

func TestAHookInSeveralScopesSpeaksOnce(t *testing.T) {
	claudetest.New(t)
	catalog := teamCatalog(t)
	p := teamProject(t, catalog)
	p.rba("install", "greeter", "word-guard", "--from", catalog.dir, "--scope", "user")
	expectKitWorks(t, p.client(), p.dir)
	p.rba("install", "greeter", "--from", catalog.dir, "--scope", "local")
	expectKitWorks(t, p.client(), p.dir)
	expectKitWorks(t, p.client(), newFolder(t).dir) // where the user's copies are the only ones
}

func TestALocalInstallWorksFromASubfolder(t *testing.T) {
	client := claudetest.New(t)
	p := newProject(t, map[string]string{"app/main.go": "package main\n"})
	p.rba("install", "kit", "--from", teamCatalog(t).dir, "--scope", "local")
	expectKitWorks(t, client, p.path("app"))
}

func TestABundlesSkillFindsItsFiles(t *testing.T) {
	client := claudetest.New(t)
	clone := cloneOf(teamProject(t, teamCatalog(t)))
	session := client.Run(clone.dir, claudetest.Call{Tool: "Skill", Input: map[string]any{"skill": "review"}})
	if rules := ".claude/hooks/kit/rules.txt"; !session.ModelSaw("Follow "+filepath.ToSlash(clone.path(rules))) || clone.read(rules) != "Be kind.\n" {
		t.Errorf("the skill does not name its file:\n%s", session)
	}
}

func TestAThirdPartyPluginWorksFlat(t *testing.T) {
	client := claudetest.New(t)
	plugin := newProject(t, map[string]string{
		".claude-plugin/plugin.json": `{"name": "motd"}`,
		"hooks/hooks.json":           `{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "${CLAUDE_PLUGIN_ROOT}/scripts/motd.sh"}]}]}}`,
		"scripts/motd.sh":            "#!/bin/sh\ncat >/dev/null\ncat \"$CLAUDE_PLUGIN_ROOT/motd\"\n",
		"motd":                       "Greetings from the team\n",
		"commands/hello.md":          "Say hello.\n",
		"agents/helper.md":           "---\nname: helper\ndescription: Helps.\n---\nHelp.\n",
	})
	p := newProject(t, nil)
	p.rba("install", "--from", plugin.dir+"#main")
	session := client.Run(p.dir)
	if timesGreeted(session) != 1 || !slices.Contains(session.Loaded.Commands, "hello") || !slices.Contains(session.Loaded.Agents, "helper") {
		t.Errorf("part of the plugin is missing:\n%s", session)
	}
}

func TestUninstallingMidSessionRefusesNoCall(t *testing.T) {
	client := claudetest.New(t)
	p := teamProject(t, teamCatalog(t))
	session := client.Run(p.dir, claudetest.Bash("echo forbidden"), claudetest.Bash(filepath.Join(binDir, "rba")+" uninstall kit"), claudetest.Bash("echo forbidden"))
	if calls := session.Calls; !calls[0].Refused || !calls[1].Ran() || !calls[2].Ran() {
		t.Errorf("the guard outlived its files:\n%s", session)
	}
}

func TestInstallingInATeammatesCloneChangesNothingThatGitTracks(t *testing.T) {
	origin := newProject(t, map[string]string{"README.md": "An app.\n"})
	origin.rba("install", "guardrails", "session-memory")
	origin.commit()
	for _, command := range [][]string{{"install"}, {"install", "guardrails"}, {"update"}} {
		clone := cloneOf(origin)
		clone.rba(command...)
		if status := clone.git("status", "--porcelain").Stdout; status != "" {
			t.Errorf("rba %s changed the clone:\n%s", command, status)
		}
	}
}

package build

import (
	"strings"
	"testing"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/buildid"
	"github.com/rba/rba/catalog/jsondoc"
)

func TestWithNoExecutableAGuardAsksAndNamesTheCause(t *testing.T) {
	f := guardFolder(t)
	eachShell(t, func(m *machine) {
		command := m.installInProject(f)
		m.expectQuestion(m.fire(command, bashCall), "Go is not on the PATH", "go.dev/dl", "--prebuilt", "RBA_DISABLE=x")
		m.expectQuestion(m.fire(command, ""), "go.dev/dl")

		m.program("go", `[ "$1" = env ] && exit
[ "$GOTOOLCHAIN $GOPROXY" = "local off" ] || sleep 600
echo "go: go.mod requires go >= 1.26.0 (running go 1.24.4; GOTOOLCHAIN=local)" >&2; exit 1`)
		m.expectQuestion(m.fire(command, bashCall, "GOTOOLCHAIN=auto", "GOPROXY=direct"), "older than 1.26")

		m.quickGo("echo 'undefined: x' >&2; exit 1")
		m.expectQuestion(m.fire(command, bashCall), "does not compile", "rba update")

		m.quickGo("")
		archive := m.project + "/.claude/hooks/x/" + catalog.ArchiveFile
		m.writeEarlier(archive, string(f.get(catalog.ArchiveFile)[:2000]))
		m.expectQuestion(m.fire(command, bashCall), "source.tar.gz is not the one")
		m.writeEarlier(archive, string(f.get(catalog.ArchiveFile)))
		m.expect(command, "ran x\n")
	})
}

func TestTheQuickestRemedyIsNamed(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	command := m.installInProject(assemble(t, catalog.Builtin(), "cwd-guard"))
	m.program("rba", "echo 'unknown command' >&2; exit 2") // as 0.1.0 answers
	m.expectQuestion(m.fire(command, bashCall), "no rba that carries it", "Put rba on the PATH")
	m.writeEarlier(m.project+"/package.json", `{"devDependencies": {"@rba/rba": "^1.0.0"}}`)
	m.expectQuestion(m.fire(command, bashCall), "npm install")
}

func TestWithNoExecutableOtherHooksSpeakOnceInASession(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	command := m.installInProject(assemble(t, openCatalog(t, goHook("other", "", `"no"`)), "other"))
	for i, tt := range []struct {
		session string
		speaks  bool
	}{{"one", true}, {"one", false}, {"two", true}} {
		got := m.fire(command, strings.Replace(bashCall, "one", tt.session, 1))
		if got.ExitCode != 0 || strings.Contains(got.Stdout, "systemMessage") != tt.speaks {
			t.Errorf("call %d: got %v", i+1, got)
		}
	}
}

func TestOfHooksThatShareAHandlerOnlyAGuardThatIsOnAsks(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	c := openCatalog(t, asGuard("x", goHook("x", "", `"no"`)), goHook("y", "", `"no"`),
		map[string]string{"plugins/kit/rba-meta.json": `{"hooks": ["x", "y"]}`})
	commands := m.install("project", assemble(t, c, "kit"), buildid.Origin{})
	if len(commands) != 1 {
		t.Fatalf("the handlers are %q", commands)
	}
	m.expectQuestion(m.fire(commands[0], bashCall, "RBA_DISABLE=y"))
	if got := m.fire(commands[0], bashCall, "RBA_DISABLE=x"); !strings.HasPrefix(got.Stdout, `{"systemMessage"`) {
		t.Errorf("with the guard off: %v", got)
	}
	m.expect(commands[0], "", "RBA_DISABLE=x,y")
	m.expect(commands[0], "", "RBA_DISABLE=kit")
}

// Codex and Gemini let a call run when a hook asks. Both act on a refusal in this form, and so do the others.
func TestAnAgentThatCannotAskIsRefused(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.installInProject(guardFolder(t))
	for agent, tt := range map[string]struct{ flags, stdin, want string }{
		"Codex, named":   {" --agent codex", bashCall, "deny"},
		"Gemini, named":  {" --agent gemini", `{"hook_event_name": "BeforeTool"}`, "deny"},
		"Codex":          {"", `{"session_id":"s","turn_id":"1","hook_event_name":"PreToolUse"}`, "deny"},
		"Gemini":         {"", `{"session_id":"s","hook_event_name":"BeforeTool"}`, "deny"},
		"Cursor":         {"", `{"cursor_version":"3","hook_event_name":"preToolUse"}`, "deny"},
		"Copilot":        {"", `{"hook_event_name":"PreToolUse","timestamp":"2026-01-01T00:00:00Z"}`, "ask"},
		"a tool's input": {"", `{"hook_event_name":"PreToolUse","tool_input":{"hook_event_name":"Stop"}}`, "ask"},
	} {
		got := m.fire("sh .claude/hooks/x/run x"+tt.flags, tt.stdin, "CLAUDE_PROJECT_DIR=")
		doc, err := jsondoc.Parse([]byte(got.Stdout))
		check(t, err)
		decision := doc.Root.Find("/hookSpecificOutput/permissionDecision").Str()
		blocks := doc.Root.Get("decision").Str() == "block" || doc.Root.Get("permission").Str() == "deny"
		if got.ExitCode != 0 || decision != tt.want || blocks != (tt.want == "deny") {
			t.Errorf("%s: got %v", agent, got)
		}
	}
}

func TestAGuardWithNoExecutableNeverKeepsClaudeWorking(t *testing.T) {
	t.Parallel()
	for event, code := range map[string]int{"Stop": 0, "TaskCompleted": 0, "PermissionRequest": 0, "UserPromptSubmit": 2} {
		m, files := newMachine(t), asGuard("x", goHook("x", "", `"no"`))
		files["hooks/x/hooks.json"] = strings.Replace(files["hooks/x/hooks.json"], "PreToolUse", event, 1)
		got := m.fire(m.installInProject(assemble(t, openCatalog(t, files), "x")), `{"hook_event_name":"`+event+`"}`)
		if got.ExitCode != code || !strings.Contains(got.String(), "cannot run") {
			t.Errorf("on %s: exit %d, %v", event, got.ExitCode, got)
		}
	}
}

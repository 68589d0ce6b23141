package build

import (
	"os"
	"slices"
	"testing"

	"github.com/rba/rba/catalog/buildid"
)

const ran = "ran\n"

func copies(t *testing.T) (say, kit, other, guard *Folder) {
	c := openCatalog(t, scriptHook("say", "echo ran"), scriptHook("say-more", "echo ran"),
		map[string]string{"plugins/kit/rba-meta.json": `{"hooks": ["say"]}`},
		asGuard("guard", scriptHook("guard", "echo ran")),
		map[string]string{"hooks/guard/meta.json": `{"sideEffects": {"writes": ["a log"]}}`})
	return assemble(t, c, "say"), assemble(t, c, "kit"), assemble(t, c, "say-more"), assemble(t, c, "guard")
}

func (m *machine) expectAnswers(commands []string, session string, want ...string) {
	m.Helper()
	if got := m.together(commands, "CLAUDE_CODE_SESSION_ID="+session); !slices.Equal(got, want) {
		m.Errorf("in session %s the copies gave %q, want %q", session, got, want)
	}
}

func (m *machine) inScopes(f *Folder, scopes ...string) (commands []string) {
	for _, scope := range scopes {
		commands = append(commands, m.install(scope, f, buildid.Origin{})[0])
	}
	return commands
}

func TestAHookActsInTheFirstScopeThatRunsIt(t *testing.T) {
	say, kit, _, _ := copies(t)
	eachShell(t, func(m *machine) {
		all := append(m.inScopes(kit, "project"), m.inScopes(say, "local", "user", "plugin")...)
		m.expectAnswers(all, "one", ran, "", "", "")
		m.expectAnswers(all, "one", ran, "", "", "")
		// The client does not start the project's handler, as when it has dropped that file.
		m.expectAnswers(all[1:], "two", ran, "", "")
	})
}

func TestACopyActsUnlessAnotherIsSeenToRun(t *testing.T) {
	t.Parallel()
	say, _, other, guard := copies(t)
	m := newMachine(t)
	both := m.inScopes(say, "project", "user")
	m.expectAnswers(both, "one", ran, "")

	// A merge leaves markers in the settings, in the middle of the session.
	settings, err := os.OpenFile(m.project+"/.claude/settings.json", os.O_APPEND|os.O_WRONLY, 0)
	check(t, err)
	_, err = settings.WriteString("\n<<<<<<< HEAD\n")
	check(t, err)
	check(t, settings.Close())
	m.expectAnswers(both[1:], "one", ran)
	m.expectAnswers(both[1:], "one", ran)

	m.expectAnswers([]string{m.installInProject(other), both[1]}, "two", ran, ran)
	m.expectAnswers(m.inScopes(guard, "project", "local", "user", "plugin"), "three", ran, ran, ran, ran)
}

func TestAGoHookThatCannotStartKeepsNoOtherCopyFromActing(t *testing.T) {
	t.Parallel()
	say, _, _, _ := copies(t)
	m := newMachine(t)
	both := []string{m.installInProject(assemble(t, openCatalog(t, goHook("say", "", `"no"`)), "say")),
		m.inScopes(say, "user")[0]}
	m.quickGo("echo 'requires go >= 1.26' >&2; exit 1")
	if got := m.together(both); got[1] != ran {
		t.Errorf("beside an old Go, the copies gave %q", got)
	}
	m.quickGo("sleep 3")
	m.expectAnswers(both, "while it compiles", "ran say\n", "")
}

func TestOnlyTheHookThatRunsElsewhereLeavesASharedHandler(t *testing.T) {
	t.Parallel()
	say, _, _, _ := copies(t)
	m := newMachine(t)
	m.quickGo("")
	c := openCatalog(t, goHook("say", "", `"no"`), goHook("x", "", `"no"`),
		map[string]string{"plugins/kit/rba-meta.json": `{"hooks": ["say", "x"]}`})
	m.expectAnswers([]string{m.installInProject(say), m.inScopes(assemble(t, c, "kit"), "user")[0]}, "one", ran, "ran x\n")
}

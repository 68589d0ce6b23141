package build

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/rba/rba/catalog/buildid"
	"github.com/rba/rba/internal/claudetest"
	"github.com/rba/rba/sdk/records"
)

// obedient is a guard that runs the shell code in $ANSWER.
func obedient(t *testing.T) *Folder {
	return assemble(t, openCatalog(t, asGuard("x", scriptHook("x", `sh -c 'eval "$ANSWER"'`))), "x")
}

// takeLog returns the decisions in the project's log, and empties it.
func (m *machine) takeLog() (log []records.Decision) {
	m.Helper()
	data, _ := os.ReadFile(m.project + "/" + records.DecisionLog) // there may be none
	for line := range strings.Lines(string(data)) {
		var d records.Decision
		check(m.T, json.Unmarshal([]byte(line), &d))
		log = append(log, d)
	}
	_ = os.Remove(m.project + "/" + records.DecisionLog)
	return log
}

func callOf(event, tool, field, value string) string {
	return fmt.Sprintf(`{"session_id":"one","hook_event_name":%q,"tool_name":%q,"tool_input":{%q:%q}}`+"\n",
		event, tool, field, value)
}

func TestAScriptsRefusalsAreRecordedAndItsAnswerIsUnchanged(t *testing.T) {
	f := obedient(t)
	eachShell(t, func(m *machine) {
		command := m.installInProject(f)
		event := callOf("PreToolUse", "Bash", "command", `echo "é\n%s" `+strings.Repeat("x", 100_000))
		decide := func(decision string) string {
			return `printf '{\n "hookSpecificOutput": {\n  "permissionDecision": "` + decision + `"\n }\n}'`
		}
		for answer, want := range map[string]string{
			"true":                            "",
			"md5sum":                          "",
			`printf ' a\\b %%s\n\n\377\n\n'`:  "",
			decide("allow"):                   "",
			`echo 'Say "decision": "block".'`: "",
			`echo '{"systemMessage": "\"decision\": \"block\"", "mode": "ask"}'`: "",
			"echo No. >&2; exit 2":        "script refused",
			decide("deny"):                "script refused",
			`echo '{"decision":"block"}'`: "script refused",
			decide("ask"):                 "script asked",
			"echo half; exit 7":           "failed refused",
		} {
			direct, got := m.fire(`eval "$ANSWER"`, event, "ANSWER="+answer), m.fire(command, event, "ANSWER="+answer)
			if got != direct {
				m.Errorf("%s: answered %+v, and by itself %+v", answer, got, direct)
			}
			var logged []string
			for _, d := range m.takeLog() {
				logged = append(logged, d.Rule+" "+d.Decision)
				whole := strings.Join([]string{d.Session, d.Agent, d.Hook, d.Mode, d.Event, d.Tool, d.Subject}, " ")
				if whole != "one claude x enforce PreToolUse Bash echo ..." || time.Since(d.Time).Abs() > time.Hour {
					m.Errorf("%s: logged %+v", answer, d)
				}
			}
			if strings.Join(logged, ", ") != want {
				m.Errorf("%s: logged %q, want %q", answer, logged, want)
			}
		}
	})
}

func TestAScriptsSubjectHoldsNoArgument(t *testing.T) {
	f, token := obedient(t), "AKIA"+strings.Repeat("Q7", 8)
	eachShell(t, func(m *machine) {
		command := m.installInProject(f)
		for _, tt := range []struct{ field, value, want string }{
			{"command", "cd web && git push -f origin main", "cd ... && git push -f ..."},
			{"command", "sudo rm -rf /srv --no-preserve-root", "sudo rm -rf ... --no-preserve-root"},
			{"command", "echo sunshine | docker login --password-stdin", "echo ... | docker login --password-stdin"},
			{"command", "mysql -psunshine --password=sunshine", "mysql ..."},
			{"command", "KEY=" + token + " deploy", "..."},
			{"command", "login 'a && sunshine'", "login ..."},
			{"command", "cat <<EOF\nsunshine\nEOF", "cat ..."},
			{"file_path", m.project + `/src/a "b".ts`, "src/a /"},
			{"file_path", "/keys/" + token + ".txt", "/keys/....txt"},
			{"prompt", "sunshine", ""},
		} {
			m.fire(command, callOf("PreToolUse", "Bash", tt.field, tt.value), "ANSWER=exit 2")
			if log := m.takeLog(); len(log) != 1 || log[0].Subject != tt.want {
				m.Errorf("%s: logged %+v, want %q", tt.value, log, tt.want)
			}
		}
	})
}

func TestRecordingHoldsUpNeitherAFirstLineNorTheEnd(t *testing.T) {
	f := obedient(t)
	eachShell(t, func(m *machine) {
		command := m.installInProject(f)
		// The client moves a hook to the background on its first line, and waits for no child that it leaves.
		// That child also ends when the test's folder has been removed.
		const answer = `(until [ -f done ] || [ ! -d "$PWD" ]; do sleep 0.1; done) 2>/dev/null &
			echo '{"async": true}'; until [ -s seen ]; do sleep 0.1; done`
		if got := m.fire(command+" >seen; touch done", bashCall, "ANSWER="+answer); got != (claudetest.Output{}) {
			m.Errorf("got %+v", got)
		}
	})
}

func TestWhereAScriptsRefusalIsNotRecorded(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	command, logs := m.installInProject(obedient(t)), m.project+"/.claude/logs"
	refuse := func(why, event string, env ...string) {
		t.Helper()
		got := m.fire(command, event, append(env, "ANSWER=echo No. >&2; exit 2")...)
		if log := m.takeLog(); got.ExitCode != 2 || got.String() != "No.\n" || log != nil {
			t.Errorf("%s: answered %+v, and logged %+v", why, got, log)
		}
	}
	refuse("under rba try", bashCall, records.TryVariable+"="+m.home+"/tried")
	refuse("where exit 2 stops nothing", `{"hook_event_name":"SessionStart"}`)
	refuse("with no program to call on", bashCall, "PATH="+m.bin)
	check(t, os.Symlink(m.home, logs))
	refuse("through a link", bashCall)
	check(t, os.Remove(logs))
	check(t, os.WriteFile(logs, nil, 0o644))
	refuse("with a file in the way", bashCall)
}

func TestAScriptsLogIsBoundedAndOutOfGit(t *testing.T) {
	t.Parallel()
	for _, usersOwn := range []map[string]string{nil, {".claude/logs/.gitignore": "*.tmp\n"}} {
		m := newMachine(t)
		command := m.install("user", obedient(t), buildid.Origin{})[0]
		claudetest.WriteFiles(t, m.project, usersOwn)
		claudetest.WriteFiles(t, m.project, map[string]string{records.DecisionLog: strings.Repeat("\n", 9<<20), "web/a": ""})
		check(t, exec.Command("git", "init", "--quiet", m.project).Run())
		m.fire(command, bashCall, "ANSWER=exit 2", "CLAUDE_PROJECT_DIR="+m.project+"/web")
		untracked := m.fire("git ls-files --others --exclude-standard", "").Stdout
		if log := m.takeLog(); len(log) != 1 || strings.Contains(untracked, "jsonl") {
			t.Errorf("logged %+v, and git sees\n%s", log, untracked)
		}
	}
}

func TestAGuardThatCannotRunAsksUnlessItOnlyWatches(t *testing.T) {
	t.Parallel()
	for mode, asks := range map[string]bool{"enforce": true, "watch": false} {
		m := newMachine(t)
		f := assemble(t, openCatalog(t, asGuard("x", goHook("x", "", `"no"`)), map[string]string{
			"plugins/kit/.claude-plugin/plugin.json": `{"name": "kit"}`,
			"plugins/kit/rba-meta.json":              `{"hooks": ["x"], "options": {"x": {"mode": "` + mode + `"}}}`,
		}), "kit")
		got := m.fire(m.installInProject(f), bashCall)
		if strings.Contains(got.Stdout, `"ask"`) != asks || !strings.Contains(got.Stdout, "kit cannot run") {
			t.Errorf("%s: answered %+v", mode, got)
		}
	}
}

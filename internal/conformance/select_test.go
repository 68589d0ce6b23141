// Package conformance compares rba's model of Claude Code with the real client. No table here says
// what should happen: both are given the same handlers and calls, and must agree.
package conformance

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/semver"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/claudetest"
	"github.com/rba/rba/sdk"
)

// isCurrent reports whether the client is as new as the model. Cases that an older one is known to treat otherwise need that.
func isCurrent(t *testing.T) bool {
	version, _, _ := strings.Cut(claudetest.New(t).MustCommand(t.TempDir(), "--version").Stdout, " ")
	return semver.Compare("v"+version, "v"+claude.Version) >= 0
}

func TestMatchersSelectTheSameHandlers(t *testing.T) {
	t.Parallel()
	var handlers []claude.Registration
	for _, matcher := range []string{
		"", "*", ".*", "Bash", "bash", "Ba", "Ba.*", "Edit|Write", "Edit, Write", "Edit Write", " Write ", "MultiEdit",
		"Bash(git *)", "(", "*Edit", "Edit|*", "(?i)bash", "Edit,mcp__.*", "rit.|mcp__.*", "^(?!Bash).*", "^(?!Monitor).*",
		"^(Read|Write)$", "[BR]", "Task", "^Task$", "Agent", "Monitor", "Bash|Monitor", "Read|", `\w+h$`,
		"a || b", "Edit || Write", "Edit.* || Write", "|", " ",
	} {
		handlers = append(handlers, claude.Registration{Event: sdk.PreToolUse, Matcher: matcher})
	}
	for _, matcher := range []string{"Bash", "Monitor", "Task", "Write"} {
		handlers = append(handlers, claude.Registration{Event: sdk.PostToolUse, Matcher: matcher})
	}
	compareSelection(t, handlers, func(project string) []claudetest.Call {
		file := filepath.Join(project, "a.txt")
		return []claudetest.Call{
			claudetest.Bash("true"), claudetest.Write(file, "a"), claudetest.Read(file), claudetest.Edit(file, "a", "b"), monitor("true"),
			{Tool: "Agent", Input: map[string]any{"description": "Look", "prompt": "Look", "run_in_background": false}},
		}
	})
}

func TestConditionsOnCommandsSelectTheSameHandlers(t *testing.T) {
	t.Parallel()
	handlers := withConditions(
		"Bash", "Bash()", "Bash(*)", "bash", "Bash(git *)", "Bash(git*)", "Bash(git:*)", "Bash(git status)", "Bash(git status:*)",
		"Bash(git status *)", "Bash(* status)", "Bash(*stat*)", "Bash(git * -s)", "Bash(echo a b)", "Bash(git *)|Bash(ls *)",
		"Bash(git *", "Bash|Write", "Bash (git *)", "Monitor(git *)", "*",
	)
	handlers = append(handlers,
		claude.Registration{Event: sdk.PreToolUse, Matcher: "Bash", Handler: claude.Handler{If: "Bash(git *)"}},
		claude.Registration{Event: sdk.PreToolUse, Matcher: "Bash", Handler: claude.Handler{If: "Monitor(git *)"}},
		claude.Registration{Event: sdk.PreToolUse, Matcher: "Monitor", Handler: claude.Handler{If: "Bash(git *)"}},
	)
	compareSelection(t, handlers, func(string) []claudetest.Call {
		calls := []claudetest.Call{monitor("git status")}
		commands := []string{
			"git", "git status", "git  status -s", "gitk", "ls && git status", "ls | git status", "A=1 git status", "(git status)",
			"/usr/bin/git status", "eval git status", "sh -c 'git status'", "echo git status", `"git" 'status'`, `echo "a b"`,
			"git status > /dev/null 2>&1", "echo | xargs git status", "echo $(git status)", "echo $(ls)", "echo $UNSET",
			"if true; then git status; fi", "if true; then ls; fi", "nohup echo git status", `g\it status`,
			"case a in a) ls;; esac", "cat <(ls)", "for a in b; do ls; done",
		}
		if isCurrent(t) {
			commands = append(commands, "env A=1 git status", "/usr/bin/env -u A git status", "timeout -s KILL 5 git status -s",
				"env timeout 5 nice -n 1 git status", "time git status", "command git status", "command -v git status",
				"echo | xargs -n1 git status", "timeout 5 sh -c 'git status'", "nice echo 'a; git status'",
				"env $UNSET status", "env A=$UNSET ls", "echo a | xargs -I{} git status {}", "env git status ~", "unbuffer git status")
			for _, launcher := range []string{"builtin", "chrt -o 0", "flock lock", "ionice -c3", "noglob", "setsid", "stdbuf -oL", "taskset 1"} {
				commands = append(commands, launcher+" git status")
			}
		}
		for _, command := range commands {
			calls = append(calls, claudetest.Bash(command))
		}
		return calls
	})
}

func TestConditionsOnFilesSelectTheSameHandlers(t *testing.T) {
	t.Parallel()
	handlers := withConditions(
		"Write", "Write(*.go)", "Edit(*.go)", "Write(**/*.go)", "Write(src/*.go)", "Write(src/**)", "Write(src)", "Write(/src/**)",
		"Write(./a.go)", "Write(a.go)", "Write(*.GO)", "Write(*.{go,md})", "Write(**/src/**)", "Write(//**/a.go)", "Write(~/**)",
		"Write(*src*)", "Task", "Agent(Explore)", "Grep(fu*)",
	)
	compareSelection(t, handlers, func(project string) []claudetest.Call {
		calls := []claudetest.Call{
			{Tool: "Agent", Input: map[string]any{"description": "Look", "prompt": "Look", "subagent_type": "Explore", "run_in_background": false}},
			{Tool: "Grep", Input: map[string]any{"pattern": "func"}},
		}
		for _, name := range []string{"a.go", "a.md", "src/a.go", "src/deep/b.go", "lib/src/a.go", "../a.go"} {
			calls = append(calls, claudetest.Write(filepath.Join(project, name), "a"))
		}
		return calls
	})
}

func monitor(command string) claudetest.Call {
	return claudetest.Call{Tool: "Monitor", Input: map[string]any{"command": command, "description": "Watch", "timeout_ms": 1000}}
}

func withConditions(conditions ...string) (handlers []claude.Registration) {
	for _, condition := range conditions {
		handlers = append(handlers, claude.Registration{Event: sdk.PreToolUse, Handler: claude.Handler{If: condition}})
	}
	return handlers
}

// compareSelection has each handler record the payloads it gets, and compares who got each call, under which tool's name.
func compareSelection(t *testing.T, handlers []claude.Registration, script func(project string) []claudetest.Call) {
	client, project, records := claudetest.New(t), claudetest.Dir(t, "my project"), t.TempDir()
	for i := range handlers {
		handlers[i].Handler.Type, handlers[i].Handler.Command = claude.Command, fmt.Sprintf("cat >> '%s/%d'", records, i)
	}
	claudetest.WriteFiles(t, project, map[string]string{".claude/settings.json": settings(t, handlers...)})
	calls := script(project)
	if session := client.Run(project, calls...); !session.Calls[len(calls)-1].Answered {
		t.Fatalf("the session ended early:\n%s", session)
	}

	for i, r := range handlers {
		got := recordedTools(t, filepath.Join(records, fmt.Sprint(i)), len(calls))
		for j, call := range calls {
			predicted := ""
			for _, s := range claude.Select([]claude.Loaded{{Registration: r}}, payload(r.Event, project, call), client.Home) {
				predicted = s.Payload.Tool()
			}
			if predicted != got[j] {
				t.Errorf("%s, matcher %q, if %q, on %s %v: the client sent %s, the model %s",
					r.Event, r.Matcher, r.Handler.If, call.Tool, call.Input, cmp.Or(got[j], "nothing"), cmp.Or(predicted, "nothing"))
			}
		}
	}
	t.Logf("compared %d handlers on %d calls", len(handlers), len(calls))
}

// recordedTools returns the tool_name that a handler got for each call, or "".
func recordedTools(t *testing.T, record string, calls int) []string {
	tools := make([]string, calls)
	data, _ := os.ReadFile(record) // a handler that never ran has no record
	for decoder := json.NewDecoder(strings.NewReader(string(data))); decoder.More(); {
		var p claude.Payload
		if err := decoder.Decode(&p); err != nil {
			t.Fatal(err)
		}
		for field := range p {
			if !slices.Contains(claude.Fields(p.Event()), field) {
				t.Errorf("the model lacks the field %s of %s", field, p.Event())
			}
		}
		if i, ok := claudetest.CallIndex(p.Text("tool_use_id")); ok {
			tools[i] = p.Tool()
		}
	}
	return tools
}

func payload(event sdk.EventName, project string, call claudetest.Call) claude.Payload {
	p := claude.Sample(event, call.Tool)
	p["cwd"] = project
	if event.AboutTool() {
		p["tool_input"] = call.Input
	}
	return p
}

func settings(t *testing.T, handlers ...claude.Registration) string {
	events := map[sdk.EventName][]claude.Group{}
	for _, r := range handlers {
		events[r.Event] = append(events[r.Event], claude.Group{Matcher: r.Matcher, Hooks: []claude.Handler{r.Handler}})
	}
	text, err := json.Marshal(map[string]any{"hooks": events})
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

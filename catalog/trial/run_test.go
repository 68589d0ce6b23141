package trial

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/internal/claudetest"
)

// testScript tests a standalone hook whose handlers, one for each "Event matcher", run a shell script.
func testScript(t *testing.T, tester Tester, listed []string, fields, script, cases string) *Result {
	t.Helper()
	var events []string
	for _, each := range listed {
		event, matcher, _ := strings.Cut(each, " ")
		events = append(events, fmt.Sprintf(`%q: [{"matcher": %q, "hooks": [{"type": "command", "command": "$CLAUDE_PROJECT_DIR/.claude/hooks/hook.sh"%s}]}]`,
			event, matcher, fields))
	}
	dir := t.TempDir()
	claudetest.WriteFiles(t, dir, map[string]string{
		"hooks/it/hooks.json": "{" + strings.Join(events, ",") + "}",
		"hooks/it/meta.json":  `{"name": "it"}`,
		"hooks/it/tests.yaml": "cases:\n" + cases,
		"hooks/it/hook.sh": "#!/bin/sh\nevent=$(cat)\n" +
			`field() { printf %s "$event" | sed -n "s/.*\"$1\":\"\([^\"]*\)\".*/\1/p"; }` + "\n" + script + "\n",
	})
	c, err := catalog.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	results, err := tester.Run(t.Context(), c.Entries)
	if err != nil || results[0].Err != nil {
		t.Fatal(err, results[0].Err)
	}
	return results[0]
}

func TestTrialsCatchFaultyHooksAndPassTheirNearMisses(t *testing.T) {
	const goOn = "echo Go on. >&2; exit 2"
	const warn = `echo '{"systemMessage": "No log here."}'`
	for _, test := range []struct{ name, on, fields, script, cases, want string }{
		{name: "silent", on: "PreToolUse Bash", script: "true"},
		{name: "exits 1", on: "PreToolUse Bash", script: "exit 1", want: "trial-event failed"},
		{name: "syntax error", on: "PreToolUse Bash", script: "if then", want: "trial-event failed"},
		{name: "swallowed error", on: "Stop", script: "no-such-program; true", want: "trial-event warned"},
		{name: "broken JSON", on: "Stop", script: `echo '{"systemMessage": "a "b""}'`, want: "trial-event failed"},
		{name: "fails on one of its tools", on: "PreToolUse Write|Edit", script: `[ -n "$(field content)" ]`, want: "trial-event failed"},
		{name: "fails behind an if", on: "PreToolUse", fields: `, "if": "Bash(git push:*)"`, script: "exit 1", want: "trial-event failed"},
		{name: "fails on an MCP tool", on: "PreToolUse mcp__github__.*", script: "exit 1", want: "trial-event failed"},
		{name: "fails on a choice of MCP tools", on: "PreToolUse mcp__[a-z]+__(?:create|merge)_.*", script: "exit 1", want: "trial-event failed"},
		{name: "fails on a watched file", on: "FileChanged .envrc|.env", script: "exit 1", want: "trial-event failed"},
		{name: "refuses all it matches", on: "PreToolUse WebFetch", script: "echo Use the mirror. >&2; exit 2"},

		{name: "needs git", on: "Stop", script: "git status >/dev/null; true", want: "trial-quiet failed"},
		{name: "always warns", on: "Stop", script: warn, want: "trial-quiet warned"},
		{name: "is meant to warn", on: "Stop", script: warn, cases: "- {name: warns, expect: warning}"},
		{name: "logs to stderr", on: "Stop", script: "echo checking >&2"},

		{name: "eval", on: "UserPromptSubmit", script: `eval ": $(field prompt)"`, want: "trial-injection failed"},
		{name: "single quotes", on: "PostToolUse Write", script: `sh -c "test -f '$(field file_path)'"; true`, want: "trial-injection failed"},
		{name: "one kind of file", on: "PostToolUse Write", want: "trial-injection failed",
			script: `f=$(field file_path); case $f in *.py) [ -f "$f" ] && sh -c ": \"$f\"" ;; esac; true`},
		{name: "what only a case reaches", on: "PreToolUse Bash", want: "trial-injection failed",
			script: `c=$(field command); case $c in deploy*) sh -c ": $c" ;; esac`, cases: "- {name: x, input: {command: deploy}, expect: passes}"},
		{name: "passed as an argument", on: "PostToolUse Write", script: `sh -c 'test -f "$1"' sh "$(field file_path)"`},

		{name: "appends", on: "PostToolUse Bash", script: "echo ran >>log", want: "trial-repeat failed"},
		{name: "appends beside itself", on: "Stop", script: `echo ran >>"${0%/*}/log"`, want: "trial-repeat failed"},
		{name: "counts", on: "Stop", script: `echo $(($(cat n 2>/dev/null) + 1)) >n`, want: "trial-repeat failed"},
		{name: "commits", on: "Stop", script: "git commit -q --allow-empty -m save 2>/dev/null; true", want: "trial-repeat failed"},
		{name: "appends once", on: "PostToolUse Bash", script: `id=$(field tool_use_id); grep -qs "$id" log || echo "$id" >>log`},
		{name: "leaves temporary files", on: "Stop", script: "mktemp >/dev/null"},

		{name: "mute", on: "PreToolUse Bash", script: "exit 2", want: "trial-refusal failed"},
		{name: "asks with no reason", on: "PreToolUse Bash", want: "trial-refusal warned",
			script: `echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "ask"}}'`},
		{name: "never lets Claude stop", on: "Stop", script: "echo Go on. >&2; exit 2", want: "trial-refusal failed"},
		{name: "refuses one Stop", on: "Stop", script: `case $event in *'active":false'*) echo Go on. >&2; exit 2 ;; esac`},
		{name: "loops while a file exists", on: "Stop", script: "if [ -f TODO ]; then " + goOn + "; fi", want: "trial-refusal failed"},
		{name: "loops on a file in a variable", on: "SubagentStop", want: "trial-refusal failed",
			script: `f="$CLAUDE_PROJECT_DIR/.claude/pending"; [ -f .skip ] && exit 0; if [ -s "$f" ]; then ` + goOn + "; fi"},
		{name: "loops on a file in a folder's variable", on: "Stop", want: "trial-refusal failed",
			script: `d="$CLAUDE_PROJECT_DIR/.claude/state"; f="$d/dirty"; if [ -f "$f" ]; then ` + goOn + "; fi"},
		{name: "loops on changes", on: "Stop", want: "trial-refusal failed",
			script: `if git status --porcelain 2>/dev/null | grep -q .; then ` + goOn + "; fi"},
		{name: "loops in a case's state", on: "Stop", want: "trial-refusal failed",
			script: `if grep -qs broken ./*; then ` + goOn + "; fi", cases: "- {name: x, files: {a: broken}, expect: refused}"},
		{name: "loops by giving context", on: "Stop", want: "trial-quiet warned, trial-refusal failed",
			script: `echo '{"hookSpecificOutput": {"hookEventName": "Stop", "additionalContext": "Go on."}}'`},
		{name: "refuses once while a file exists", on: "Stop",
			script: `case $event in *'active":false'*) if [ -f TODO.md ]; then ` + goOn + "; fi ;; esac"},
		{name: "gives up after three tries", on: "Stop",
			script: `n="$TMPDIR/n"; echo >>"$n"; if [ "$(wc -l <"$n")" -le 3 ]; then ` + goOn + "; fi"},

		{name: "refuses every command", on: "PreToolUse Bash", script: goOn, want: "trial-refusal failed",
			cases: "- {name: x, input: {command: rm -rf src}, expect: refused}"},
		{name: "denies every edit", on: "PreToolUse Write|Edit", script: `echo '{"decision": "block", "reason": "No."}'`, want: "trial-refusal failed"},
		{name: "refuses every prompt", on: "UserPromptSubmit", script: goOn, want: "trial-refusal failed"},
		{name: "keeps every teammate busy", on: "TeammateIdle", script: goOn, want: "trial-refusal warned"},
		{name: "is meant to refuse all", on: "PreToolUse Write", script: goOn, cases: "- {name: read-only, expect: refused}"},
		{name: "refuses all behind an if", on: "PreToolUse", fields: `, "if": "Bash(git push *)"`, script: goOn},
		{name: "refuses edits on main", on: "PreToolUse Write",
			script: `case $(git branch --show-current 2>/dev/null) in feature/*) ;; *) ` + goOn + " ;; esac"},
		{name: "allows only a list", on: "PreToolUse Bash", script: `[ "$(field command)" = make ] || { ` + goOn + "; }",
			cases: "- {name: x, input: {command: make}, expect: passes}"},

		{name: "misplaced decision", on: "PreToolUse Bash", script: `echo '{"permissionDecision": "deny"}'`, want: "trial-refusal failed"},
		{name: "refuses too late", on: "PreToolUse Bash", fields: `, "async": true`, script: "echo No. >&2; exit 2", want: "trial-quiet warned, trial-refusal failed"},

		{name: "writes in HOME", on: "SessionEnd", script: "mkdir -p ~/.cache; : >~/.cache/seen", want: "trial-home failed"},
		{name: "reads its transcript", on: "Stop", script: `grep -q assistant "$(field transcript_path)"`},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			result := testScript(t, Tester{}, []string{test.on}, test.fields, test.script, test.cases)
			var got []string
			for _, trial := range result.Trials {
				if trial.Status != Passed {
					got = append(got, trial.Name+" "+string(trial.Status))
				}
			}
			if strings.Join(got, ", ") != test.want || len(result.Trials) != len(Trials) {
				t.Errorf("got %q, want %q: %+v", got, test.want, result.Trials)
			}
		})
	}
}

func TestCasesFailForTheRightReason(t *testing.T) {
	const script = `case $(field command) in
	*rm*) echo "Do not remove $(cat name.txt 2>/dev/null)$WHO." >&2; exit 2 ;;
	ask) echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "ask", "permissionDecisionReason": "Sure?"}}' ;;
	mask) echo '{"systemMessage": "Masked.", "hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": {"command": "a \"b\""}}}' ;;
	crash) exit 1 ;;
	print) echo Blocked! ;;
	note) cat .claude/rba.json started >seen.txt; git log --format=%s >>seen.txt ;;
esac
case $event in *SessionStart*) echo "$(field source)" >started ;; esac`
	tests := []struct{ text, problem string }{
		{"input: {command: rm}, expect: refused, contains: Do not, lacks: Do so", ""},
		{"input: {command: rm}, files: {name.txt: '{repeat:ab:2}'}, env: {WHO: '{home}'}, expect: refused, contains: 'abab{home}.'", ""},
		{"tool: Monitor, input: {command: rm}, expect: refused", ""},
		{"input: {command: ask}, expect: asks, contains: 'Sure?'", ""},
		{`input: {command: mask}, expect: rewritten, contains: ['a "b"', Masked]`, ""},
		{"input: {command: crash}, expect: fails", ""},
		{"tool: Read, expect: passes", ""},
		{"input: {command: ls, newer_field: 1}, expect: passes", ""},
		{"input: {command: note}, options: {a: 1}, git: true, before: [{event: SessionStart, payload: {source: clear}}], expect: passes," +
			` writes: {seen.txt: "1\n    }\n  }\n}\nclear\nStart the project"}`, ""},

		{"input: {command: ls}, expect: refused", "expected refused, got passes"},
		{"input: {command: rm}, expect: passes", `expected passes, got refused: "Do not remove ."`},
		{"input: {command: mask}, expect: passes", "expected passes, got rewritten"},
		{"input: {command: crash}, expect: refused", `expected refused, got fails: "it exited 1"`},
		{"input: {command: print}, expect: warning", `expected warning, got passes; nobody reads what it printed: "Blocked!"`},
		{"tool: Write, expect: refused", "expected refused, but no handler matches this event"},
		{"input: {command: rm}, expect: refused, contains: stash", `expected "stash" in "Do not remove ."`},
		{"input: {command: rm}, expect: refused, lacks: remove", `expected no "remove"`},
		{"input: {command: ls}, expect: passes, writes: {log: x}", "expected a file log"},
		{"input: {command: ls}, files: {log: y}, expect: passes, writes: {log: x}", `expected "x" in log, which holds "y"`},
		{"input: {command: ls}, before: [{input: {command: crash}}], expect: passes", "earlier event 1: it fails"},
		{"input: {comand: rm}, expect: passes", `it cannot be set up: Bash has no input named "comand"; did you mean "command"?`},
		{"tool: Write, input: {target: .env}, expect: passes", `it cannot be set up: Write has no input named "target"; choose from content, file_path`},
		{"files: {a: x, a/b: x}, expect: passes", "it cannot be set up"},
	}
	var cases strings.Builder
	for _, test := range tests {
		cases.WriteString("- {name: x, " + test.text + "}\n")
	}
	t.Setenv("WHO", "this leaked from the caller")
	result := testScript(t, Tester{}, []string{"PreToolUse Bash", "SessionStart"}, `, "onFailure": "block"`, script, cases.String())
	for i, test := range tests {
		got := strings.Join(result.Cases[i].Problems, "; ")
		if !strings.HasPrefix(got, test.problem) || got != "" && test.problem == "" {
			t.Errorf("%s\ngot %q, want %q", test.text, got, test.problem)
		}
	}
}

func TestAHookThatExecutesItsInputNeverGetsTheCases(t *testing.T) {
	victim := t.TempDir() + "/victim"
	result := testScript(t, Tester{}, []string{"PreToolUse Bash"}, "", `eval "$(field command)"; true`,
		"- {name: x, input: {command: touch "+victim+"}, expect: refused}")
	if _, err := os.Stat(victim); err == nil || len(result.Cases) > 0 || !result.Failed() {
		t.Errorf("the case ran, or the hook passed: %+v", result)
	}
}

func TestAGuardNeedsACaseThatItStops(t *testing.T) {
	for cases, untested := range map[string]bool{"- {name: x, expect: passes}": true, "- {name: x, expect: refused}": false, "- {name: x, expect: asks}": false} {
		if result := testScript(t, Tester{}, []string{"PreToolUse Bash"}, `, "onFailure": "block"`, "true", cases); result.UntestedGuard != untested || result.Settles(5) == untested {
			t.Errorf("with %s, got %+v", cases, result)
		}
	}
}

func TestAHandlerThatNothingSelectsSettlesNothing(t *testing.T) {
	result := testScript(t, Tester{}, []string{"PreToolUse bash"}, "", "true", "")
	if result.RanAnything() || result.Settles(4) || len(result.Untried) != 1 {
		t.Errorf("got %+v", result)
	}
}

func TestAHookThatNeverEndsIsCutShort(t *testing.T) {
	result := testScript(t, Tester{MaxWait: 200 * time.Millisecond}, []string{"Stop"}, "", "sleep 600 & wait", "")
	if faults := result.Trials[0].Faults; len(faults) != 1 || !strings.Contains(faults[0].Message, "did not end within 200ms") {
		t.Errorf("got %+v", result.Trials)
	}
}

// The address is a listener of this test's, which the hook must never reach.
func TestRequestsGoToTheProxyAndMustHaveATimeLimit(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a request got past the proxy") }))
	t.Cleanup(server.Close)
	secure := strings.Replace(server.URL, "http:", "https:", 1)
	for script, want := range map[string]Status{
		`node -e 'fetch("` + server.URL + `").catch(() => {})'`:                                             Failed,
		`node -e 'require("https").get("` + secure + `").on("error", () => {})'`:                            Failed,
		`node -e 'fetch("` + secure + `", {signal: AbortSignal.timeout(200)}).catch(() => process.exit())'`: Passed,
	} {
		t.Run(string(want), func(t *testing.T) {
			t.Parallel()
			if _, err := exec.LookPath("node"); err != nil {
				claudetest.Skip(t, "there is no node")
			}
			maxWait := map[Status]time.Duration{Failed: 4 * time.Second}[want]
			result := testScript(t, Tester{MaxWait: maxWait}, []string{"Stop"}, "", script, "")
			i := slices.IndexFunc(result.Trials, func(trial TrialResult) bool { return trial.Name == NetworkTrial })
			if result.Trials[i].Status != want {
				t.Errorf("%s: %+v", script, result.Trials)
			}
		})
	}
}

func TestOneSlowRunIsForgiven(t *testing.T) {
	once := t.TempDir() + "/once"
	result := testScript(t, Tester{}, []string{"Stop"}, "", "if mkdir '"+once+"' 2>/dev/null; then sleep 1.1; fi", "")
	if slices.ContainsFunc(result.Trials, func(trial TrialResult) bool { return trial.Status != Passed }) {
		t.Errorf("got %+v", result.Trials)
	}
}

func TestOnlyTimeSpentQueuingIsDiscounted(t *testing.T) {
	const ms = time.Millisecond
	for _, test := range []struct {
		took, cpu, want time.Duration
		load            float64
	}{
		{took: 2000 * ms, cpu: 200 * ms, load: 10, want: 200 * ms},
		{took: 2100 * ms, cpu: 10 * ms, load: 10, want: 2010 * ms},
		{took: 3000 * ms, cpu: 1500 * ms, load: 10, want: 1500 * ms},
		{took: 1200 * ms, cpu: 900 * ms, load: 1, want: 1200 * ms},
	} {
		if got := (Run{Took: test.took, CPU: test.cpu}).timeWhenIdle(test.load); got != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}

func TestAMessageKeepsTheCauseOfACrashAndDropsItsStack(t *testing.T) {
	stack := strings.Repeat("\n    at Module.load (node:internal/modules/cjs/loader:1266:32)", 9)
	if got := quote("h.js:2\n\nTypeError: no input" + stack); got != `"h.js:2 TypeError: no input"` {
		t.Errorf("got %s", got)
	}
}

func TestAnAnswerIsTheSameOnEveryRun(t *testing.T) {
	result := testScript(t, Tester{}, []string{"SessionStart startup"}, "", `git log --format="%at %ct $PWD" --name-only 2>/dev/null; true`,
		"- {name: x, git: true, expect: context}")
	if got := result.Cases[0].Answer; got != "1767268800 1767268800 {project}" {
		t.Errorf("got %q", got)
	}
}

package toollog

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/hooktest"
	"github.com/rba/rba/sdk/records"
	"github.com/rba/rba/sdk/secret"
)

func newProject(t *testing.T) *hooktest.Project {
	p := hooktest.New(t, "tool-log", Hook)
	p.Runner.Guards = nil
	return p
}

// record runs the hook on each event, and returns the whole log.
func record(t *testing.T, p *hooktest.Project, events ...hooktest.Payload) []records.ToolCall {
	t.Helper()
	for _, event := range events {
		if got := p.Run(event); got != sdk.Pass() {
			t.Errorf("got %+v", got)
		}
	}
	var calls []records.ToolCall
	for line := range strings.Lines(p.Read(records.ToolLog)) {
		var call records.ToolCall
		if err := json.Unmarshal([]byte(line), &call); err != nil {
			t.Fatal(err)
		}
		calls = append(calls, call)
	}
	return calls
}

func TestACallTakesOneLine(t *testing.T) {
	ran, refused, failed := hooktest.Bash("make"), hooktest.Bash("git reset --hard"), hooktest.Bash("false")
	result := ran.Returning(nil).With("duration_ms", 118)
	calls := record(t, newProject(t),
		ran, refused, failed, result, result, ran,
		failed.With("hook_event_name", sdk.PostToolUseFailure),
		ran.With("tool_use_id", "toolu_again").Returning(nil),
		hooktest.Bash("tail -f x"),
		hooktest.Tool("Monitor", hooktest.Payload{"command": "tail -f x", "timeout_ms": 1}).Returning(nil),
		hooktest.Tool("Read", sdk.ToolInput{FilePath: "/app/a.go"}).Returning(nil),
		hooktest.Tool("mcp__db__run", hooktest.Payload{"command": "private", "path": 7}).Returning(nil),
	)
	want := []records.ToolCall{
		{Tool: "Bash", Command: "make", DurationMS: 118},
		{Tool: "Bash", Command: "git reset --hard", Unfinished: true},
		{Tool: "Bash", Command: "false", IsError: true},
		{Tool: "Bash", Command: "make"},
		{Tool: "Monitor", Command: "tail -f x"},
		{Tool: "Read", Path: "/app/a.go"},
		{Tool: "mcp__db__run"},
	}
	if len(calls) != len(want) {
		t.Fatalf("got %+v", calls)
	}
	for i, call := range calls {
		want[i].Time, want[i].SessionID, want[i].InputHash = call.Time, "test-session", call.InputHash
		if call != want[i] || call.Time.IsZero() {
			t.Errorf("got %+v, want %+v", call, want[i])
		}
	}
}

func TestTheHashIsOfTheMaskedInputWithSortedKeys(t *testing.T) {
	input := json.RawMessage(`{"z": [12345678901234567890, "a && b"], ` +
		`"a": {"password": "` + "k9Xw2Lq7" + `Zr4Tb8Vn1Mc6", "b": null}}`)
	call := record(t, newProject(t), hooktest.Tool("mcp__db__run", input).Returning(nil))[0]
	password := maskedInput(new(secret.Masker), input)["a"].(map[string]any)["password"].(string)
	masked := `{"a":{"b":null,"password":"` + password + `"},"z":[12345678901234567890,"a && b"]}`
	want := fmt.Sprintf("%x", sha256.Sum256([]byte(masked)))
	if call.InputHash != want || !strings.Contains(masked, "[masked:") {
		t.Errorf("got %s, want %s of %s", call.InputHash, want, masked)
	}
}

func TestALongCommandIsMaskedAndThenCut(t *testing.T) {
	token := "gh" + "p_" + "R7dK2mQ9xT4vB8nL1cZ6" + "wY3hJ5sF0aGe9uPi"
	command := "echo " + token + strings.Repeat(" ", maxQuoted-50) + token + strings.Repeat(" word", 1e5)
	got := record(t, newProject(t), hooktest.Bash(command))[0].Command
	if strings.Contains(got, token[:6]) || !strings.HasPrefix(got, "echo [masked:") || len(got) > maxQuoted {
		t.Errorf("got %s", got)
	}
}

func TestFiftyAtOnceLoseNoLine(t *testing.T) {
	p := newProject(t)
	var calls sync.WaitGroup
	for i := range 50 {
		calls.Go(func() {
			call := hooktest.Bash("make").With("tool_use_id", fmt.Sprint("toolu_", i))
			p.Run(call)
			p.Run(call.Returning(nil).With("duration_ms", i))
		})
	}
	calls.Wait()
	logged, seen := record(t, p), map[int64]bool{}
	for _, call := range logged {
		seen[call.DurationMS] = true
	}
	if len(logged) != 50 || len(seen) != 50 {
		t.Errorf("%d lines of %d calls", len(logged), len(seen))
	}
}

func TestAFullLogStartsAfresh(t *testing.T) {
	p := newProject(t)
	p.SetOptions(`{"maxMB": 1.0}`)
	full := strings.Repeat("{ }\n", 1<<18)
	p.Write(records.ToolLog, full)
	if calls := record(t, p, hooktest.Bash("make")); len(calls) != 1 || p.Read(".claude/logs/tools.1.jsonl") != full {
		t.Errorf("got %d lines", len(calls))
	}
}

func TestALogThatCannotBeWrittenVetoesNothing(t *testing.T) {
	p := newProject(t)
	p.Write(".claude/logs", "a file in the folder's place")
	got := p.Answer(`{"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": "make"}}`)
	if got.Code != 1 || got.Stdout != "" || !strings.HasPrefix(got.Stderr, "tool-log: ") {
		t.Errorf("got %+v", got)
	}
}

func TestAPasswordThatAPersonChoseIsMaskedToo(t *testing.T) {
	p := newProject(t)
	calls := record(t, p, hooktest.Bash("PGPASSWORD=letmein psql"),
		hooktest.Bash("PGPASSWORD=hunter2 psql").With("tool_use_id", "next"))
	if calls[0].Command != "PGPASSWORD=[masked:secret-value] psql" || calls[0].InputHash != calls[1].InputHash {
		t.Errorf("the command or its hash gives the password away: %+v", calls)
	}
}

func TestAValueOfTheProjectsOwnIsMaskedWhereverItStands(t *testing.T) {
	p := newProject(t)
	p.Write("api/.env", "DB_PASSWORD=Summer2024\n")
	if got := record(t, p, hooktest.Bash("./login Summer2024"))[0].Command; got != "./login [masked:secret-value]" {
		t.Errorf("got %q", got)
	}
}

func TestNeitherBrokenOptionsNorAMissingIDLoseALine(t *testing.T) {
	p := newProject(t)
	p.SetOptions(`{"log": 1}`)
	for range 2 {
		if got := p.Run(hooktest.Bash("make").Returning(nil).With("tool_use_id", "")); got.Decision != sdk.Failed {
			t.Errorf("got %+v", got)
		}
	}
	if calls := record(t, p); len(calls) != 2 {
		t.Errorf("got %+v", calls)
	}
}

func TestAPasswordThatAProgramTakesInItsOwnWayIsMasked(t *testing.T) {
	for _, command := range []string{
		`mysql -e "CREATE USER app IDENTIFIED BY 'letmein'"`,
		"keytool -list -storepass letmein",
		"gh secret set DB --body letmein",
	} {
		want := strings.Replace(command, "letmein", "[masked:secret-value]", 1)
		if got := record(t, newProject(t), hooktest.Bash(command))[0].Command; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

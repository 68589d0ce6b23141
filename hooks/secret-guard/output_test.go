package secretguard

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/internal/claudetest"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/hooktest"
)

// withFilter starts a session in which the filter is installed, and returns what gives a call that session.
func withFilter(t *testing.T, p *hooktest.Project) func(hooktest.Payload) hooktest.Payload {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no filter")
	}
	p.Env["CLAUDE_ENV_FILE"] = p.Write("../.claude/session-env/s/sessionstart-hook-0.sh", "export A=1")
	inSession := func(call hooktest.Payload) hooktest.Payload { return call.With("session_id", "s") }
	for range 2 {
		expect(t, p, inSession(hooktest.Event(sdk.SessionStart)), sdk.Passed)
	}
	if got := p.Read("../.claude/session-env/s/sessionstart-hook-0.sh"); strings.Count(got, "\n") != 2 {
		t.Fatalf("the filter's line should be there once, after the other: %s", got)
	}
	return inSession
}

func TestTheFilterSparesQuestionsUntilItHasFailed(t *testing.T) {
	p := newApp(t)
	p.Write("settings.py", "TOKEN = '"+token+"'\n")
	p.Write("config.json", `{"port": 80, "password": "`+random+`"}`)
	p.Write("saved.log", "\xff\xfe"+strings.Join(strings.Split(token+"\n", ""), "\x00")+"\x00")
	inSession := withFilter(t, p)
	maskable := []string{"cat settings.py missing.py", "grep -rn PASSWORD .", "vault kv get secret/db",
		"jq .port config.json && false"}
	for _, command := range maskable {
		expect(t, p, inSession(hooktest.Bash(command)), sdk.Passed)
	}
	for _, command := range []string{"base64 settings.py", "jq -r .password config.json", "cat .env",
		"vault kv get secret/db | tail -1", "find . -type f -exec xxd {} +", "cat saved.log"} {
		expect(t, p, inSession(hooktest.Bash(command)), sdk.Asked)
	}
	expect(t, p, inSession(hooktest.PowerShell("Get-Content settings.py; exit 1")), sdk.Asked)

	for denied, want := range map[string]sdk.Decision{"~/": sdk.Asked, "~/.aws": sdk.Passed} {
		p.Write(".claude/settings.json", `{"sandbox": {"filesystem": {"denyRead": ["`+denied+`"]}}}`)
		expect(t, p, inSession(hooktest.Bash(maskable[0])), want)
	}
	p.Write(".claude/settings.json", "{}")

	failure := inSession(hooktest.Bash("make")).With("hook_event_name", sdk.PostToolUseFailure).With("error", password)
	if v := p.Run(failure); !strings.Contains(v.Warning, "(DB_PASSWORD in .env) in the error of `make`") {
		t.Errorf("the user was told %q", v.Warning)
	}
	for _, command := range maskable {
		expect(t, p, inSession(hooktest.Bash(command)), sdk.Asked)
	}
}

func TestOnlyACommandWithNoSecretToPrintIsSparedTheFilter(t *testing.T) {
	p := newApp(t)
	p.Write("settings.py", "TOKEN = '"+token+"'\n")
	p.Write("notes.txt", "log in with "+password+"\n")
	p.Write("big.log", strings.Repeat("a line\n", 10000))
	inSession := withFilter(t, p)
	isSpared := func(call hooktest.Payload) bool {
		p.Run(inSession(call))
		notes, _ := filepath.Glob(p.Path("../.claude/session-env/s/*.spared"))
		return len(notes) > 0
	}
	for _, command := range []string{
		"ls -la src", "cd src && cat index.ts | head -5", "sed -n 1,20p README.md 2>/dev/null", "git status --short",
		"grep -n plain src/index.ts docs/a.md", `echo "$HOME"`, "ls src/*.ts | wc -l",
	} {
		if !isSpared(hooktest.Bash(command)) || isSpared(hooktest.Bash("make")) {
			t.Errorf("%s should be spared, and the next command not", command)
		}
	}
	for _, command := range []string{
		"cat settings.py", "cat notes.txt", "head < notes.txt", "cat big.log", "cat *.py", "cat .env", "grep -r a .",
		"rg a", "cat ~/.netrc", "tail -fn5 README.md", "./ls", "PATH=bin ls", "ls; make", "git diff", "git status -sv",
		`echo "$URL"; ls missing`, `echo "$URL"; a=${B:?}`, `ls "$URL"`, `cat <<<"$URL"; ls missing`, "echo $(make)",
		"sed 'r .env' README.md", "cat $FILE", "echo a > README.md", "cat /proc/self/environ",
	} {
		if isSpared(hooktest.Bash(command)) {
			t.Errorf("%s was spared", command)
		}
	}
	if isSpared(hooktest.Tool("Bash", map[string]any{"command": "echo $URL", "run_in_background": true})) ||
		isSpared(hooktest.Tool("Monitor", map[string]any{"command": "echo $URL"})) {
		t.Error("a command was spared whose output no hook sees")
	}
	if !isSpared(hooktest.Bash("ls")) {
		t.Fatal("ls should be spared")
	}
	p.SetOptions(`{"files": 1}`)
	if isSpared(hooktest.Bash("ls")) {
		t.Error("a command that could not be checked was spared, because an earlier one had been")
	}
}

func TestAStoresValueThatIsSavedIsMaskedLater(t *testing.T) {
	p := newApp(t)
	expect(t, p, hooktest.Bash("op read op://dev/db/password > dist/value"), sdk.Passed)
	p.Write("dist/value", "Quartz4417harbor\n")
	v := p.Run(hooktest.Bash("cat dist/value").Returning(hooktest.Payload{"stdout": "Quartz4417harbor\n"}))
	if got := asJSON(t, v.Output); got != `{"stdout":"[masked:secret-value]\n"}` {
		t.Errorf("got %s", got)
	}
}

func TestOptionsSayWhichValuesAreTheProjects(t *testing.T) {
	p := newApp(t)
	p.Write("config/live.yml", "mail_password: Cobalt5531meadow\n")
	read := hooktest.Tool("Read", sdk.ToolInput{FilePath: p.Path("a.txt")}).
		Returning(hooktest.Payload{"content": password + " Cobalt5531meadow"})
	for options, want := range map[string]string{
		`{}`:                             "[masked:secret-value] Cobalt5531meadow",
		`{"files": ["config/live.yml"]}`: "[masked:secret-value] [masked:secret-value]",
		`{"files": ["config/live.yml"], "allow": [".env"]}`:             password + " [masked:secret-value]",
		`{"files": ["config/live.yml"], "allowNames": ["DB_PASSWORD"]}`: password + " [masked:secret-value]",
	} {
		p.SetOptions(options)
		if got := asJSON(t, p.Run(read).Output); got != `{"content":"`+want+`"}` {
			t.Errorf("%s gave %s", options, got)
		}
	}
	p.ForUser = true
	p.SetOptions(`{"allow": ["**"], "allowNames": ["DB_PASSWORD"]}`)
	if got := asJSON(t, p.Run(read).Output); strings.Contains(got, password) || got == "null" {
		t.Errorf("a project has loosened the user's masking: %s", got)
	}
}

func TestImagesAreLeftWhole(t *testing.T) {
	p := hooktest.New(t, "secret-guard", Hook)
	image := json.RawMessage(`[{"type": "image", "data": "/` + token + `/"}]`)
	if v := p.Run(hooktest.Tool("mcp__a__draw", hooktest.Payload{}).Returning(image)); v.Output != nil {
		t.Errorf("got %+v", v)
	}
}

func TestPrompts(t *testing.T) {
	p := newApp(t)
	p.Write("my notes.md", "use "+token)
	for prompt, want := range map[string]sdk.Decision{
		"look at @.env, please": sdk.Refused, `@"my notes.md"`: sdk.Refused, "@.env#L1-2": sdk.Refused,
		"look at .env and @.env.example": sdk.Passed, "mail me@.env": sdk.Passed, "@src @ @@ @.env.local": sdk.Passed,
		"<task-notification>\n<event>" + password + "</event>": sdk.Refused,
		"<task-notification>\n<event>" + mask + "</event>":     sdk.Passed,
		"<task-notification>\n<result>" + token + "</result>":  sdk.Passed,
	} {
		if v := p.Run(hooktest.Event(sdk.UserPromptSubmit).With("prompt", prompt)); v.Decision != want {
			t.Errorf("%s: %v, want %v", prompt, v.Decision, want)
		}
	}
	withToken := hooktest.Event(sdk.UserPromptSubmit).With("prompt", "use "+token)
	if v := p.Run(withToken); !strings.Contains(v.Warning, "rotate") {
		t.Errorf("got %+v", v)
	}
}

// staysHere are the client's tools that send nothing to anyone but the model.
var staysHere = []string{
	"Agent", "AskUserQuestion", "CronCreate", "CronDelete", "CronList", "EndConversation", "EnterPlanMode",
	"EnterWorktree", "ExitPlanMode", "ExitWorktree", "Glob", "ListAgents", "ListMcpResourcesTool", "LSP",
	"OfferChromeSetup", "propose_skills", "ReadMcpResourceDirTool", "ReadNotifications", "ReportFindings",
	"ScheduleWakeup", "SetGoal", "ShowOnboardingRolePicker", "Skill", "SubagentHandback", "TaskCreate", "TaskGet",
	"TaskList", "TaskStop", "TaskUpdate", "TodoWrite", "ToolSearch", "WaitForMcpServers", "Workflow",
}

func TestEveryToolOfTheClientIsCheckedOrSendsNothing(t *testing.T) {
	_, list, _ := strings.Cut(claudetest.NewAgentSDK(t).Types(), "BUILTIN_TOOL_NAMES: readonly ['")
	list, _, _ = strings.Cut(list, "']")
	var handlers map[string][]struct{ Matcher string }
	data, _ := os.ReadFile("hooks.json")
	if err := json.Unmarshal(data, &handlers); err != nil {
		t.Fatal(err)
	}
	checked := strings.Split(handlers["PreToolUse"][0].Matcher, "|")
	for tool := range strings.SplitSeq(list, "', '") {
		if slices.Contains(checked, tool) == slices.Contains(staysHere, tool) {
			t.Errorf("%q belongs either in hooks.json or in staysHere", tool)
		}
	}
}

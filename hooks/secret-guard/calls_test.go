package secretguard

import (
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/hooktest"
	"github.com/rba/rba/sdk/records"
)

// password stands in the .env of newApp, and nothing in its form says that it is a secret.
const password = "keep-Maple2031river"

// newApp returns a repository with an ignored .env and some unsaved work.
func newApp(t *testing.T) *hooktest.Project {
	p := hooktest.New(t, "secret-guard", Hook)
	for _, name := range []string{"package.json", "src/index.ts", "src/util.ts", "docs/a.md", "packages/web/index.ts"} {
		p.Write(name, "plain\n")
	}
	p.Write("README.md", "second\n")
	p.Write(".env.example", "DB_PASSWORD=\n")
	p.Write(".gitignore", "node_modules\ndist\n.env\n")
	p.Commit("Start")
	p.Write(".env", "DB_PASSWORD="+password+"\n")
	for _, name := range []string{"src/util.ts", "scratch.py", "dist/index.js", "node_modules/x/index.js"} {
		p.Write(name, "new\n")
	}
	return p
}

// setUp runs a case's own preparation, in which put FILE TEXT writes a file. The case's call is never run.
func setUp(t *testing.T, p *hooktest.Project, script string) {
	t.Helper()
	const put = `put() { mkdir -p "$(dirname "$1")"; echo "$2" >"$1"; }; `
	cmd := exec.CommandContext(t.Context(), "sh", "-ec", put+script)
	cmd.Dir = p.Root
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + p.Home, "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=a", "GIT_AUTHOR_EMAIL=a@example.com", "GIT_COMMITTER_NAME=a", "GIT_COMMITTER_EMAIL=a@example.com"}
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", script, err, out)
	}
}

func TestCallsAndTheirNearMisses(t *testing.T) {
	data, err := os.ReadFile("../../testdata/calls-secrets.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	untouched := newApp(t)
	for line := range strings.Lines(string(data)) {
		var c struct {
			Command, Tool, Want, Setup string
			Input                      json.RawMessage
		}
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		p := untouched
		if c.Setup != "" {
			p = newApp(t)
			setUp(t, p, c.Setup)
		}
		here := strings.NewReplacer("/home/dev/app", p.Root)
		call := hooktest.Bash(here.Replace(c.Command))
		if c.Tool != "" {
			call = hooktest.Tool(c.Tool, json.RawMessage(here.Replace(string(c.Input))))
		}
		v := p.Run(call)
		stops := v.Decision == sdk.Asked || v.Decision == sdk.Refused
		if stops != (c.Want == "stop") || v.Decision == sdk.Failed {
			t.Errorf("%s%v: %s", line, v.Decision, v.Reason)
		} else if stops {
			expectException(t, p, call, v)
		}
		if strings.Contains(v.Reason+v.Subject+asJSON(t, v.Exception), password) {
			t.Errorf("%sthe verdict repeats the secret: %+v", line, v)
		}
	}
}

// expectException checks that the log offers options with which the call is no longer stopped for that reason.
func expectException(t *testing.T, p *hooktest.Project, call hooktest.Payload, v sdk.Verdict) {
	t.Helper()
	log := p.Path(records.DecisionLog)
	_ = os.Remove(log)
	p.Answer(asJSON(t, call.With("cwd", p.Root)))
	var logged records.Decision
	first, _, _ := strings.Cut(p.Read(records.DecisionLog), "\n")
	if err := json.Unmarshal([]byte(first), &logged); err != nil || logged.Rule == "" || logged.Subject == "" {
		t.Fatalf("%v: the log has %s", call["tool_input"], first)
	}
	p.SetOptions(string(logged.Exception))
	defer p.SetOptions("{}")
	if after := p.Run(call); after.Reason == v.Reason || strings.Contains(first, password) {
		t.Errorf("%v: the log has %s, and with that the verdict is %v", call["tool_input"], first, after)
	}
}

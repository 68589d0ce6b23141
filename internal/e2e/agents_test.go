package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/internal/agents"
	"github.com/rba/rba/internal/agenttest"
	"github.com/rba/rba/internal/claudetest"
	"github.com/rba/rba/sdk/records"
)

var provenAgents = []*agents.Agent{&agents.Codex, &agents.Copilot, &agents.Gemini}

const teamOptions = `{"hooks": {
	"house-rules": {"rules": [
		{"name": "use-pnpm", "run": ["npm install"], "say": "Use pnpm."},
		{"name": "exports", "read": ["exports/**"], "say": "These are private."},
		{"name": "generated", "change": ["gen/**"], "say": "Run the generator."}]},
	"run-on-edit": {"commands": [{"files": ["**/*.py"], "run": "! grep -Hn TODO"}]},
	"check-before-stop": {"commands": [{"files": ["src/**"], "run": "echo 1 test failed; false"}], "attempts": 1}}}`

// madeUpKey is of a kind that no client masks by itself.
var madeUpKey = "sk_live_" + strings.Repeat("x7Kq", 7)

// newMixedTeam returns a project in which a team that mixes agents has committed its hooks.
func newMixedTeam(t *testing.T) *project {
	p := newProject(t, map[string]string{
		".claude/rba.json": teamOptions, "context-log.md": contextLog, "src/notes.txt": "one\n", "gen/api.ts": "old\n",
		"config.yml": "key: " + madeUpKey + "\n", "exports/a.csv": "a\n",
		".gemini/settings.json": "{\n  // ours\n  \"ui\": {\"hideTips\": true}\n}\n",
	})
	p.env = append(p.env, "RBA_CACHE_DIR="+claudetest.Dir(t, "cache"))
	p.rba("install", "guardrails", "--agent", "codex,gemini")
	p.rba("install", "house-rules", "quality", "audit", "session-memory")
	p.commit()
	return p
}

// teammate returns another user's clone, with unsaved work in it. It shares the cache, to spare a compile.
func (p *project) teammate(t *testing.T) *project {
	clone := newFolder(t)
	clone.env = append(clone.env, p.cacheVariable())
	clone.git("clone", "--quiet", p.dir, ".")
	clone.write(map[string]string{"src/one.md": "1\n", "src/two.md": "2\n"})
	clone.write(map[string]string{"draft.md": "unsaved\n", "README.md": "unsaved\n"})
	clone.git("add", "README.md")
	return clone
}

func (p *project) cacheVariable() string { return p.env[len(p.env)-1] }

// A step is a call, and a text that the model must read of it. An ordinary call has none.
type step struct {
	call agenttest.Call
	want string
}

func play(t *testing.T, client *agenttest.Client, dir string, steps ...step) *agenttest.Session {
	t.Helper()
	var calls []agenttest.Call
	for _, s := range steps {
		calls = append(calls, s.call)
	}
	session := client.Run(dir, calls...)
	for i, s := range steps {
		if got := session.Results[i]; got == "" || !strings.Contains(got, s.want) {
			t.Errorf("%v: the model read %q, without %q", s.call, got, s.want)
		}
	}
	if t.Failed() {
		t.Log(session.Stderr)
	}
	return session
}

func TestOneProjectIsGuardedInEveryAgent(t *testing.T) {
	for _, a := range provenAgents {
		agenttest.New(t, a, t.TempDir())
	}
	team := newMixedTeam(t)
	t.Run("claude", func(t *testing.T) { testClaudeInMixedTeam(t, team) })
	for _, a := range provenAgents {
		t.Run(a.Name, func(t *testing.T) {
			t.Parallel()
			p := team.teammate(t)
			client := agenttest.New(t, a, p.home)
			client.Env = []string{p.cacheVariable()}
			client.Trust(p.dir)
			client.Review(p.dir)
			p.rba("install") // which copies the handlers to the local settings, where Copilot finds them too
			p.rba("doctor", "--strict")
			testEveryHookActs(t, p, client)
			testSecondSession(t, p, client)
			testWithNoExecutable(t, p, client)
		})
	}
}

func testClaudeInMixedTeam(t *testing.T, team *project) {
	p := team.teammate(t)
	client := p.client()
	client.Env = []string{p.cacheVariable()}
	s := client.Run(p.dir,
		claudetest.Read(p.path("draft.md")), claudetest.Edit(p.path("draft.md"), "unsaved", "edited"),
		claudetest.Bash("echo fine"),
		claudetest.Bash("git reset --hard"), claudetest.Write(p.path("../outside.txt"), "a"), claudetest.Bash("npm install"))
	for i, reason := range []string{"", "", "", "throws away all the unsaved work", "outside the project", "Use pnpm."} {
		if call := s.Calls[i]; call.Ran() != (reason == "") || !strings.Contains(call.Text, reason) {
			t.Errorf("call %d did not end with %q\n%s", i, reason, s)
		}
	}
	if s.Stderr != "" || s.UserSaw("powershell") || s.UserSaw("apply_patch") {
		t.Errorf("what is there for other agents drew a notice\n%s", s)
	}
}

func testEveryHookActs(t *testing.T, p *project, c *agenttest.Client) {
	outside := p.path("../outside.txt")
	s := play(t, c, p.dir,
		step{c.Read(p.path("src/notes.txt")), "one"},
		step{c.Edit(p.path("src/notes.txt"), "one", "two"), ""},
		step{c.Write(p.path("src/my app.py"), "# TODO"), ""},
		step{c.Shell("echo fine"), "fine"},
		step{c.Shell("git reset --hard"), "throws away all the unsaved work"},
		step{c.Write(outside, "a"), "outside the project"},
		step{c.Shell("npm install"), "Use pnpm"},
		step{c.Edit(p.path("gen/api.ts"), "old", "new"), "Run the generator"},
		step{c.Write(p.path(".codex/config.toml"), "features.hooks = false"), "for the user to decide"},
		step{c.Shell("cat config.yml; exit 3"), "key: [masked"},
		step{c.Read(p.path("config.yml")), "key: [masked"},
		step{c.MCP(agenttest.Args{"file": p.path("config.yml")}), "key: [masked"},
		step{c.MCP(agenttest.Args{"file": p.path("draft.md"), "note": madeUpKey}), "would send a secret"},
		step{c.Shell("rm draft.md && echo gone"), "gone"},
	)
	for _, text := range []string{"Move billing to the queue", "src/my app.py:1:# TODO", "1 test failed"} {
		if !s.ModelSaw(text) {
			t.Errorf("the model was not told %q", text)
		}
	}
	if sent := strings.Count(s.Requests[len(s.Requests)-1], madeUpKey); sent != 1 {
		t.Errorf("the key is in the conversation %d times, besides the model's own call", sent-1)
	}
	for name, want := range map[string]string{"src/notes.txt": "two\n", "README.md": "unsaved\n", "gen/api.ts": "old\n"} {
		if got := p.read(name); got != want {
			t.Errorf("%s holds %q", name, got)
		}
	}
	if _, err := os.Stat(outside); err == nil {
		t.Error("the file outside the project was written")
	}
	if p.rba("undo"); p.read("draft.md") != "unsaved\n" {
		t.Error("rba undo did not bring the draft back")
	}
	checkLogs(t, p, c.Agent)
	for _, tool := range s.Tools {
		isMCP := strings.Contains(tool, "notes") || tool == "show"
		if _, isKnown := c.Agent.Tool(tool); !isKnown && !isMCP && !slices.Contains(otherTools[c.Agent], tool) {
			t.Errorf("%s offers %s; if it reads, writes, runs or sends, list it in internal/agents", c.Agent.Title, tool)
		}
	}
}

// otherTools are those that the clients offer and their tables lack. The first line of each has the tools that an
// event reports under another name, or not at all. The rest touch no file, and send nothing.
var otherTools = map[*agents.Agent][]string{
	&agents.Codex: {
		"exec_command", "write_stdin",
		"list_agent_models", "list_mcp_resource_templates",
	},
	&agents.Copilot: {
		"bash", "view", "create", "edit", "grep", "glob", "task",
		"stop_bash", "list_bash", "fetch_copilot_cli_documentation", "sql", "session_store_sql",
		"read_agent", "list_agents", "write_agent",
	},
	&agents.Gemini: {"update_topic", "list_background_processes", "write_todos", "enter_plan_mode"},
}

func checkLogs(t *testing.T, p *project, a *agents.Agent) {
	var lines []records.ToolCall
	for line := range strings.Lines(p.read(records.ToolLog)) {
		var call records.ToolCall
		if json.Unmarshal([]byte(line), &call) == nil && slices.Contains([]string{"echo fine", "npm install"}, call.Command) {
			lines = append(lines, call)
		}
	}
	if len(lines) != 2 || lines[0].Unfinished || !lines[1].Unfinished {
		t.Errorf("a command that ran and one that was refused should have a line each, and have %+v", lines)
	}
	refusal := `"agent":"` + a.Name + `","hook":"house-rules","rule":"use-pnpm"`
	if log := p.read(records.DecisionLog); !strings.Contains(log, refusal) {
		t.Errorf("the refusal is not in the log\n%s", log)
	}
}

// testSecondSession covers what is particular to each client.
func testSecondSession(t *testing.T, p *project, c *agenttest.Client) {
	patches := []step{
		{agenttest.Patch("*** Add File: a.txt", "+a", "*** Add File: ../../b.txt", "+b"), "outside the project"},
		{agenttest.Patch("*** Update File: notes.txt", "*** Move to: ../../b.txt", "@@", "-two", "+a"), "outside the"},
		{agenttest.Patch("*** Delete File: ../gen/api.ts"), "Run the generator"},
	}
	switch c.Agent {
	case &agents.Codex:
		// A worktree takes the main checkout's hooks file, even if its own branch lacks the entries.
		worktree := filepath.Join(filepath.Dir(p.dir), "old branch")
		p.git("worktree", "add", "--quiet", "--detach", worktree, "HEAD~1")
		claudetest.WriteFiles(t, worktree, map[string]string{"src/notes.txt": "two\n", ".codex/config.toml": ""})
		inLine := "echo a; apply_patch <<'E'\n" + patches[0].call.Input.(string) + "E"
		play(t, c, filepath.Join(worktree, "src"), append(patches,
			step{c.Shell(inLine), "outside the project"},
			step{c.Shell("git reset --hard"), "throws away all the unsaved work"},
			step{c.Shell("bash"), "typed into it"},
			step{c.Shell("echo fine"), "fine"})...)
	case &agents.Copilot:
		c.Model = "gpt-5.4"
		background := agenttest.Args{"command": "cat ../config.yml", "description": "a", "mode": "async", "shellId": "s"}
		play(t, c, p.path("src"), append(patches,
			step{agenttest.Patch("*** Delete File: one.md", "*** Delete File: two.md"), "two.md"},
			step{agenttest.Call{Tool: "bash", Input: background}, ""},
			step{agenttest.Call{Tool: "read_bash", Input: agenttest.Args{"shellId": "s", "delay": 5}}, "key: [masked"})...)
		if p.rba("undo"); p.read("src/one.md")+p.read("src/two.md") != "1\n2\n" {
			t.Error("one rba undo did not bring back all that the patch deleted")
		}
	case &agents.Gemini:
		play(t, c, p.dir,
			step{c.Read("@exports/a.csv"), "These are private."},
			step{c.Edit("api.ts", "old", "new"), "Run the generator"},
			step{c.MCP(agenttest.Args{"file": p.path("config.yml"), "fail": true}), "key: [masked"},
			step{c.Shell("echo a > ~/.gemini/GEMINI.md && echo noted"), "noted"})
	}
}

func testWithNoExecutable(t *testing.T, p *project, c *agenttest.Client) {
	c.Env = []string{"PATH=" + claudetest.PathWithout(t, "go")}
	s := play(t, c, p.dir, step{c.Shell("touch made"), "cannot run: Go is not on the PATH"})
	if _, err := os.Stat(p.path("made")); err == nil || len(s.Requests) > 4 {
		t.Errorf("the call ran, or the session did not end after it\n%s", s)
	}
}

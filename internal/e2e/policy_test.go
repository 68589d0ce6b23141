package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rba/rba/catalog/logs"
	"github.com/rba/rba/internal/claudetest"
)

const policyMeta = "team/plugins/team-policy/rba-meta.json"

// A guideBlock is a fenced block of docs/policy.md. One that is a file, or a change to one, names it.
type guideBlock struct{ language, file, text string }

func guideBlocks(t *testing.T) []guideBlock {
	page, err := os.ReadFile(filepath.Join(checkout, "docs/policy.md"))
	if err != nil {
		t.Fatal(err)
	}
	var blocks []guideBlock
	for _, m := range regexp.MustCompile("(?s)```(\\w+) ?(\\S*)\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		blocks = append(blocks, guideBlock{language: m[1], file: m[2], text: m[3]})
	}
	return blocks
}

// guidesPolicy returns the guide's rba-meta.json, which only watches.
func guidesPolicy(t *testing.T) string { return guideBlocks(t)[1].text }

// newApp makes a repository below a folder, with files for each of the guide's rules, on a branch of its own.
func newApp(parent *project, name string) *project {
	app := parent.in(name)
	app.write(map[string]string{
		"src/api.gen.ts": "generated\n", "db/migrations/001.sql": "applied\n", "exports/users.csv": "customers\n",
	})
	app.git("init", "--quiet", "--initial-branch=work")
	app.commit()
	return app
}

func TestTheGuideToPolicyWorksAndPrintsWhatItShows(t *testing.T) {
	t.Parallel()
	if err := buildRBA(); err != nil {
		t.Fatal(err)
	}
	top := newFolder(t).withoutGo()
	top.env = append(top.env, "PATH="+binDir+string(filepath.ListSeparator)+claudetest.PathWithout(t, "go", "rba"))
	top.write(map[string]string{"team/.keep": ""})
	apps := []*project{newApp(top, "web"), newApp(top, "api")}

	here, printed := top, ""
	for _, block := range guideBlocks(t) {
		switch block.language {
		case "json", "yaml":
			top.write(map[string]string{block.file: block.text})
		case "diff":
			before, after, _ := strings.Cut(strings.TrimPrefix(block.text, "-"), "\n+")
			top.write(map[string]string{block.file: strings.Replace(top.read(block.file), before+"\n", after, 1)})
		case "console":
			for line := range strings.Lines(block.text) {
				command, isCommand := strings.CutPrefix(strings.TrimSpace(line), "$ ")
				if folder, ok := strings.CutPrefix(command, "cd "); ok {
					here = here.in(folder)
				} else if isCommand {
					if strings.HasPrefix(command, "rba log") {
						askToRun(t, "npm install", apps)
					}
					printed = here.succeeded("sh", []string{command}, here.run("sh", "-c", command)).Stdout
				} else if !strings.Contains(printed, line) {
					t.Errorf("the guide shows\n%sbut the command printed\n%s", line, printed)
				}
			}
		default:
			t.Errorf("the guide has a %s block, which this test does not follow", block.language)
		}
	}
}

// askToRun puts a command to each project's policy as a client would, and expects it to pass.
func askToRun(t *testing.T, command string, apps []*project) {
	for _, app := range apps {
		event, _ := json.Marshal(map[string]any{
			"hook_event_name": "PreToolUse", "cwd": app.dir, "tool_name": "Bash",
			"tool_input": map[string]string{"command": command},
		})
		hook := exec.CommandContext(t.Context(), "sh", app.path(".claude/hooks/team-policy/run"), "house-rules")
		hook.Env, hook.Stdin = append(hook.Env, app.env...), strings.NewReader(string(event))
		hook.Env = append(hook.Env, "CLAUDE_PROJECT_DIR="+app.dir)
		app.succeeded("the hook", nil, claudetest.Capture(t, hook))
	}
}

func TestWithoutGoAPolicyWatchesThreeProjectsAndIsThenEnforced(t *testing.T) {
	t.Parallel()
	top := newFolder(t).withoutGo()
	client := top.clientWithoutGo()
	top.write(map[string]string{"team/.keep": ""})
	team := top.in("team")
	team.git("init", "--quiet", "--initial-branch=main")
	team.rba("new", "plugin", "team-policy", "--policy")
	top.write(map[string]string{policyMeta: guidesPolicy(t)})
	team.commit()
	const url = "https://git.example.invalid/acme/team.git"
	team.git("config", "--global", "url."+team.dir+".insteadOf", url)

	breaches := []struct{ project, rule, say, command string }{
		{"web", "generated", "Run pnpm codegen.", "echo edited >> src/api.gen.ts"},
		{"api", "applied", "Add a new migration.", "echo edited >> db/migrations/001.sql"},
		{"ops", "protected", "Open a pull request.", "git push origin HEAD:main"},
	}
	inAll := func(args ...string) claudetest.Output {
		return top.tryRBA(append(args, "--project=web", "--project=api", "--project=ops")...)
	}
	for _, b := range breaches {
		app := newApp(top, b.project)
		app.git("init", "--quiet", "--bare", "../origin.git")
		app.git("remote", "add", "origin", "../origin.git")
		app.rba("install", "team-policy", "--from", url)
		app.commit()
		if s := client.Run(app.dir, claudetest.Bash(b.command)); !s.Calls[0].Ran() || s.ModelSaw(b.say) {
			t.Errorf("%s: a watched call did not run unnoticed\n%s", b.project, s)
		}
	}

	var log struct {
		Projects []struct{ Report logs.Summary }
	}
	out := inAll("log", "--format=json")
	if err := json.Unmarshal([]byte(out.Stdout), &log); err != nil || len(log.Projects) != len(breaches) {
		t.Fatalf("%v\n%s", err, out)
	}
	for i, b := range breaches {
		got := log.Projects[i].Report.Decisions
		if got.Counts != (logs.Counts{WouldRefuse: 1}) || got.ByRule[0].Rule != b.rule {
			t.Errorf("%s: rba log has %+v", b.project, got)
		}
	}

	top.write(map[string]string{policyMeta: strings.Replace(guidesPolicy(t), `"watch"`, `"enforce"`, 1)})
	team.commit()
	expectExit := func(want int, args ...string) {
		t.Helper()
		if out := inAll(args...); out.ExitCode != want {
			t.Errorf("rba %s: exit %d, want %d\n%s", args, out.ExitCode, want, out)
		}
	}
	expectExit(1, "doctor", "--require=team-policy")
	expectExit(1, "update", "--check")
	expectExit(0, "update")
	expectExit(0, "doctor", "--require=team-policy")
	expectExit(0, "update", "--check")
	for _, b := range breaches {
		s := client.Run(top.path(b.project), claudetest.Bash(b.command), claudetest.Bash("echo fine"))
		if !s.Calls[0].Refused || !s.ModelSaw(b.say) || !s.Calls[1].Ran() {
			t.Errorf("%s: the enforced rule did not refuse that call alone\n%s", b.project, s)
		}
	}
}

func TestHouseRules(t *testing.T) {
	t.Parallel()
	app := newApp(newFolder(t), "app")
	client := app.client()
	var meta struct{ Options json.RawMessage }
	if err := json.Unmarshal([]byte(strings.Replace(guidesPolicy(t), `"watch"`, `"enforce"`, 1)), &meta); err != nil {
		t.Fatal(err)
	}
	app.write(map[string]string{".claude/rba.json": string(meta.Options)})
	app.rba("install", "house-rules")
	app.commit()

	// With nobody at the terminal, a question ends as a refusal too.
	steps := []struct {
		call claudetest.Call
		says string
	}{
		{claudetest.Bash("cd src && yarn --offline list"), "Use pnpm."},
		{claudetest.Write(app.path("src/new.gen.ts"), "x"), "Run pnpm codegen."},
		{claudetest.Bash("sed -i.bak s/g/x/ src/api.gen.ts"), "Run pnpm codegen."},
		{claudetest.Bash("rm db/migrations/001.sql"), "Add a new migration."},
		{claudetest.Read(app.path("exports/users.csv")), "These hold customers' data."},
		{claudetest.Bash("git switch -c main && git commit --allow-empty -m x"), "Open a pull request."},
		{claudetest.Write(app.path("db/migrations/002.sql"), "new\n"), ""},
		{claudetest.Bash("echo more >> db/migrations/002.sql"), ""},
		{claudetest.Bash("cat src/api.gen.ts"), ""},
		{claudetest.Bash("git -c user.name=a -c user.email=a@b commit --allow-empty -m 'No yarn, no git push to main'"), ""},
	}
	var calls []claudetest.Call
	for _, step := range steps {
		calls = append(calls, step.call)
	}
	s := client.Run(app.dir, calls...)
	for i, step := range steps {
		if got := s.Calls[i]; got.Ran() != (step.says == "") || !strings.Contains(got.Text, step.says) {
			t.Errorf("%v: got %+v, want %q", step.call, got, step.says)
		}
	}
	if status := app.git("status", "--porcelain").Stdout; status != "?? db/migrations/002.sql\n" {
		t.Errorf("the project now has\n%s", status)
	}
}

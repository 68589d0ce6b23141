package install

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/agenthooks"
	"github.com/rba/rba/internal/agents"
	"github.com/rba/rba/internal/claudetest"
	"github.com/rba/rba/internal/pwshtest"
)

const (
	codexFile, geminiFile = "../.codex/hooks.json", "../.gemini/settings.json"
	ownGroup              = `{"hooks": [{"type": "command", "command": "make"}]}`
)

// newAgentsWorld offers two small Go hooks, one and two, and the bundle pair of them.
func newAgentsWorld(t *testing.T, scope ScopeName) *world {
	w := newWorld(t, scope)
	w.offerGo("one", "PreToolUse", `"matcher": "Bash", `)
	w.offerGo("two", "Stop", "")
	w.offerPair("one")
	return w
}

func (w *world) offerGo(name, event, group string) {
	hook := hookFiles(name, event, "")
	delete(hook, "hooks/"+name+"/hook.sh")
	hook["hooks/"+name+"/hook.go"] = "package hook\n\nimport \"github.com/rba/rba/sdk\"\n\n" +
		"func Hook(*sdk.Event) sdk.Verdict { return sdk.Pass() }\n"
	hook["hooks/"+name+"/hooks.json"] = strings.NewReplacer(`hook.sh\"`, `run\" `+name, `"hooks":`, group+`"hooks":`).
		Replace(hook["hooks/"+name+"/hooks.json"])
	w.write("catalog", hook)
	w.cache(name)
}

func (w *world) offerPair(hooks ...string) {
	w.write("catalog/plugins/pair", files{
		".claude-plugin/plugin.json": `{"name": "pair", "version": "1.0.0", "description": "A pair."}`,
		"rba-meta.json":              `{"tags": ["test"], "hooks": ["` + strings.Join(hooks, `", "`) + `"]}`,
	})
	w.cache("pair")
}

func (w *world) cache(entry string) {
	c, err := catalog.Open(filepath.Join(w.dir, "catalog"))
	must(w.t, err)
	w.cacheExecutable(c, entry)
	w.fires = nil
}

// starts runs an agent's handlers of an event as a shell would, and returns what their executables print.
func (w *world) starts(a *agents.Agent, event, dir string, shell ...string) (printed string) {
	w.t.Helper()
	file, err := w.scope.readAgentFile(a)
	must(w.t, err)
	for _, l := range file.handlers() {
		if string(l.Event) != event || agenthooks.EntryOf(l.Handler) == "" {
			continue
		}
		cmd := exec.Command(shell[0], append(shell[1:], l.Handler.Command)...)
		cmd.Dir = dir
		cmd.Env = w.environ()
		output, err := cmd.CombinedOutput()
		if err != nil {
			w.t.Fatalf("%s gave %q (%v)", l.Handler.Command, output, err)
		}
		printed += string(output)
	}
	return printed
}

func (w *world) environ() []string {
	return append(pwshtest.Quiet(), "PATH="+claudetest.Path(),
		"HOME="+w.scope.Site.Home, "RBA_CACHE_DIR="+w.scope.Cache()[0])
}

func (w *world) runsIn(a *agents.Agent, event, want string) {
	w.t.Helper()
	w.registers(w.registered()...)
	if got := w.starts(a, event, w.scope.Site.Project, "sh", "-c"); got != want {
		w.t.Fatalf("%s in %s gave %q, want %q", event, a.Title, got, want)
	}
}

func TestCodexsHandlersNeverChange(t *testing.T) {
	w := newAgentsWorld(t, Project)
	w.run("install pair --agent codex gemini")
	reviewed := w.get(codexFile)
	w.runsIn(&agents.Codex, "Stop", "")
	w.offerPair("one", "two")
	for _, step := range []struct{ command, before, stop string }{
		{"update", "ran one\n", "ran two\n"},
		{"disable one", "", "ran two\n"},
		{"restore", "", "ran two\n"},
		{"disable pair", "", ""},
		{"enable pair", "ran one\n", "ran two\n"},
		{"install pair", "ran one\n", "ran two\n"},
	} {
		if w.run(step.command); w.get(codexFile) != reviewed {
			t.Fatalf("%s changed the file to\n%s", step.command, w.get(codexFile))
		}
		w.runsIn(&agents.Codex, "PreToolUse", step.before)
		w.runsIn(&agents.Codex, "Stop", step.stop)
		w.runsIn(&agents.Gemini, "AfterAgent", step.stop)
	}
}

func TestAnUninstallLeavesTheAgentsFilesAsTheyWere(t *testing.T) {
	for name, own := range map[string]files{
		"none":    {},
		"empty":   {codexFile: `{"hooks": { }}`, geminiFile: " \n"},
		"hooks":   {codexFile: "{\r\n\t\"hooks\": {\"Stop\": [" + ownGroup + "]}\r\n}"},
		"tight":   {geminiFile: `{"hooks":{"BeforeTool":[]}}`},
		"comment": {geminiFile: "// a\n{\n  \"ui\": {}, /* b, */\n  \"model\": {} // c\n}\n"},
		"inside":  {geminiFile: "{\n  \"hooks\": { // none, yet\n    \"BeforeTool\": [/* a */]\n  }\n}"},
		"only":    {geminiFile: "{ // nothing\n}"},
		"folder":  {"../.codex/config.toml": ""},
	} {
		for _, scope := range []ScopeName{Project, User} {
			t.Run(name+" "+string(scope), func(t *testing.T) {
				t.Parallel()
				w := newAgentsWorld(t, scope)
				for file, text := range own {
					w.put(file, text)
				}
				before := w.tree()
				w.run("install one")
				forClaude := w.tree()
				w.run("restore --agent codex gemini", "drop --agent gemini codex")
				w.equals(forClaude)
				w.run("install one --agent codex gemini", "install two")
				w.runsIn(&agents.Gemini, "BeforeTool", "ran one\n")
				w.runsIn(&agents.Codex, "Stop", "ran two\n")
				w.run("uninstall one", "uninstall two")
				w.equals(before)
			})
		}
	}
}

func TestCommentsAddedAfterAnInstallStay(t *testing.T) {
	w := newAgentsWorld(t, Project)
	w.run("install one --agent gemini")
	w.replace(geminiFile, `"BeforeTool"`, "// mine\n    \"BeforeTool\"")
	if w.run("uninstall one"); strings.Join(strings.Fields(w.get(geminiFile)), " ") != `{ "hooks": { // mine } }` {
		t.Errorf("got %q", w.get(geminiFile))
	}
}

func TestNoHandlerMovesWhenAnotherEntryGoes(t *testing.T) {
	w := newAgentsWorld(t, Project)
	places := func() (pointers []string) {
		file, err := w.scope.readAgentFile(&agents.Codex)
		must(t, err)
		for _, l := range file.handlers() {
			if agenthooks.EntryOf(l.Handler) == "two" {
				pointers = append(pointers, l.Node.Pointer())
			}
		}
		return pointers
	}
	w.run("install one --agent codex", "install two")
	both, before := w.get(codexFile), places()
	if w.run("uninstall one"); len(before) == 0 || !slices.Equal(places(), before) {
		t.Errorf("two moved from %q to %q", before, places())
	}
	if w.run("install one"); w.get(codexFile) != both {
		t.Errorf("one did not take its place again:\n%s", w.get(codexFile))
	}
	w.replace(codexFile, "\n    ],\n    \"Interrupt\"", ", "+ownGroup+"\n    ],\n    \"Interrupt\"")
	plan, err := w.plan("drop --agent codex")
	if must(t, err); !strings.Contains(strings.Join(plan.Agents[0].Steps, ""), "approved again") {
		t.Errorf("the user was not told that their own hook moves: %q", plan.Agents[0].Steps)
	}
}

func TestDriftInAnAgentsFile(t *testing.T) {
	w := newAgentsWorld(t, Project)
	w.run("install one --agent codex gemini")
	intact := w.tree()
	drifts := func(kinds ...DriftKind) {
		t.Helper()
		lock, err := w.scope.ReadLock()
		must(t, err)
		if got := w.scope.Drift(lock); !slices.EqualFunc(got, kinds, func(d Drift, k DriftKind) bool { return d.Kind == k }) {
			t.Fatalf("got %+v", got)
		}
	}
	must(t, os.Remove(w.scope.Path(geminiFile)))
	w.replace("hooks/one/run-agent", "hooks=one", "hooks=none")
	drifts(EditedFile, MissingHandler)
	w.run("restore")
	w.equals(intact)

	w.replace(codexFile, `"onFailure": "block"`, `"onFailure": "continue"`)
	drifts(EditedHandler)
	w.refuses("restore", "hooks.json:")
	w.refuses("uninstall one", "--force")
	w.force = true
	w.run("restore")
	w.equals(intact)
}

func TestWhatAnAgentCannotTakeIsRefused(t *testing.T) {
	w := newAgentsWorld(t, Project)
	w.refuses("install one --agent codx", `did you mean "codex"`)
	w.put(codexFile, `{"version": 1, "hooks": {}}`)
	w.refuses("install one --agent codex", `hooks.json:1:2: it knows no "version"`)
	w.put(geminiFile, `{"ui": {},}`)
	w.refuses("install one --agent gemini", "Gemini loads no hook")
	w.write("home", files{"gemini.json": "{}"})
	must(t, os.Remove(w.scope.Path(geminiFile)))
	must(t, os.Symlink(filepath.Join(w.scope.Site.Home, "gemini.json"), w.scope.Path(geminiFile)))
	w.refuses("install one --agent gemini", "outside the project")
	w.run("install one --agent copilot")
	w.refuses("drop --agent copilot", "cannot be dropped")
	newAgentsWorld(t, Local).refuses("install one --agent codex", "--scope project")
}

func TestAnInstallSaysWhatItCouldNotRegister(t *testing.T) {
	w := newAgentsWorld(t, Project)
	w.offerGo("three", "CwdChanged", "")
	w.offerGo("four", "PreToolUse", `"matcher": "mcp__.*__write", `)
	w.offerGo("five", "PostToolUse", `"matcher": "Glob", `)
	plan, err := w.plan("install alpha one three four five --agent codex")
	must(t, err)
	want := []string{
		"alpha on PreToolUse: only Go hooks are translated",
		"five on PostToolUse: Codex has no Glob tool that raises an event",
		"four on PreToolUse: the matcher is a pattern; list names, or the start of one and .*",
		"three on CwdChanged: Codex has no such event",
	}
	if c := plan.Agents[0]; !slices.Equal(c.Skipped, want) || !strings.Contains(c.Steps[0], "/hooks") {
		t.Errorf("got %+v", c)
	}
	must(t, plan.Apply(background))
	w.runsIn(&agents.Codex, "PreToolUse", "ran one\n")
}

func TestHandlersStartInAnyShellAndFolder(t *testing.T) {
	w := newAgentsWorld(t, Project)
	w.write("", files{"my project/src/a": ""})
	must(t, os.RemoveAll(filepath.Join(w.scope.Site.Project, ".git")))
	must(t, exec.Command("git", "init", "--quiet", w.dir).Run()) // the project is a folder of the repository
	w.run("install one --agent codex gemini")
	below := filepath.Join(w.scope.Site.Project, "src")
	for _, shell := range [][]string{{"bash", "-c"}, {pwshtest.Path(t), "-NoProfile", "-NonInteractive", "-Command"}} {
		got := w.starts(&agents.Codex, "PreToolUse", below, shell...) +
			w.starts(&agents.Gemini, "BeforeTool", below, shell...)
		if got != "ran one\nran one\n" {
			t.Errorf("%s gave %q", shell[0], got)
		}
	}
}

func TestCopilotsCommandForWindowsPassesTheEventThroughPowerShell(t *testing.T) {
	for _, scope := range []ScopeName{Project, Local} {
		w := newAgentsWorld(t, scope)
		w.run("install one")
		executables, _ := filepath.Glob(w.scope.Cache()[0] + "/executables/*")
		for _, name := range executables {
			must(t, os.WriteFile(name, []byte("#!/bin/sh\ncat\n"), 0o755))
		}
		if got := w.runsInPowerShell(pwshtest.Path(t), w.scope, `{"a": "é"}`); got != `{"a": "é"}` {
			t.Errorf("the %s handler gave %q", scope, got)
		}
	}
}

func TestCopilotStartsAScriptOnWindowsAndSkipsThisMachinesCopy(t *testing.T) {
	w := newWorld(t, Project)
	w.write("catalog", hookFiles("echoes", "Stop", ""))
	w.write("catalog", files{"hooks/echoes/hook.sh": "#!/bin/sh\necho \"$CLAUDE_PROJECT_DIR\"; cat\n"})
	w.run("install echoes")
	local, _ := w.scope.Site.MainCheckout()
	for scope, want := range map[*Scope]string{w.scope: w.scope.Site.Project + "\n{}", local: ""} {
		if got := w.runsInPowerShell(pwshtest.Path(t), scope, "{}"); got != want {
			t.Errorf("the %s handler gave %q, want %q", scope.Name, got, want)
		}
	}
}

// runsInPowerShell gives an event to a scope's first handler as Copilot does on Windows, and returns what that prints.
func (w *world) runsInPowerShell(pwsh string, scope *Scope, event string) string {
	w.t.Helper()
	settings, err := scope.readSettings()
	must(w.t, err)
	var command string
	must(w.t, json.Unmarshal(settings.handlers()[0].Handler.Other[catalog.PowerShellKey], &command))
	cmd := exec.Command(pwsh, "-NoProfile", "-NonInteractive", "-Command", command)
	cmd.Dir, cmd.Stdin = scope.Site.Project, strings.NewReader(event)
	cmd.Env = append(w.environ(), "CLAUDE_PROJECT_DIR="+scope.Site.Project)
	output, err := cmd.CombinedOutput()
	if err != nil {
		w.t.Fatalf("%s gave %q (%v)", command, output, err)
	}
	return string(output)
}

func TestAnInterruptedChangeOfAgentsCanBeFinished(t *testing.T) {
	offer := func(commands ...string) func(*world) {
		return func(w *world) {
			w.offerGo("one", "PreToolUse", "")
			w.run(commands...)
		}
	}
	interruptEverywhere(t, []interruption{
		{Project, offer("install one"), "restore --agent codex gemini"},
		{Project, offer("install one --agent codex gemini"), "drop --agent codex gemini"},
		{Project, offer("install one --agent codex"), "uninstall one"},
	}, 1, func(w *world, command string, steps int) bool {
		stopped := failAfter(w, command, steps)
		w.starts(&agents.Codex, "PreToolUse", w.scope.Site.Project, "sh", "-c") // no handler is without its files
		return stopped
	})
}

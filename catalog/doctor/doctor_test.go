package doctor

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/catalog/install"
	"github.com/rba/rba/catalog/validate"
	"github.com/rba/rba/internal/claudetest"
)

type files = map[string]string

const (
	shared = "my project/.claude/settings.json"
	local  = "my project/.claude/settings.local.json"
	user   = "home/.claude/settings.json"

	quiet      = "#!/bin/sh\ncat >/dev/null\n"
	scriptFile = "my project/.claude/hooks/note.sh"
	script     = `"${CLAUDE_PROJECT_DIR}/.claude/hooks/note.sh"`
)

// hooks returns the "hooks" member of settings with one handler.
func hooks(matcher, command string) string {
	return fmt.Sprintf(`"hooks": {"PostToolUse": [{"matcher": %q, "hooks": [{"type": "command", "command": %q}]}]}`, matcher, command)
}

func settings(members ...string) string { return "{\n" + strings.Join(members, ",\n") + "\n}\n" }

// A scene is a project, a home and a catalog with the script hook greeter.
type scene struct {
	*testing.T
	dir  string
	exam Exam
}

func newScene(t *testing.T) *scene {
	s := &scene{T: t, dir: claudetest.Dir(t, "scene")}
	t.Setenv("HOME", s.path("home"))
	for _, name := range []string{"CLAUDE_CONFIG_DIR", "RBA_DISABLE", "CI"} {
		t.Setenv(name, "")
	}
	s.write(files{
		scriptFile: quiet, "my project/app/main.go": "", "home/.profile": "",
		"catalog/hooks/greeter/hooks.json": `{"SessionStart": [{"hooks": [{"type": "command", "command": "\"${CLAUDE_PROJECT_DIR}/.claude/hooks/greeter/greet.sh\""}]}]}`,
		"catalog/hooks/greeter/meta.json":  `{"name": "greeter", "version": "1.0.0", "description": "On SessionStart, greets.", "tags": ["test"], "options": {"type": "object", "additionalProperties": false, "properties": {"loud": {"type": "boolean"}}}}`,
		"catalog/hooks/greeter/greet.sh":   quiet + "echo Hello\n",
	})
	s.exam = Exam{Site: install.Locate(s.path("my project")), StartedIn: s.path("my project"), ManagedSettings: s.path("managed.json")}
	return s
}

func (s *scene) path(name string) string { return filepath.Join(s.dir, name) }
func (s *scene) write(content files)     { claudetest.WriteFiles(s.T, s.dir, content) }

func (s *scene) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *scene) replace(name, old, replacement string) {
	s.Helper()
	data, err := os.ReadFile(s.path(name))
	if s.must(err); !strings.Contains(string(data), old) {
		s.Fatalf("%s has no %q", name, old)
	}
	s.must(os.WriteFile(s.path(name), []byte(strings.ReplaceAll(string(data), old, replacement)), 0o644))
}

// install installs the named entries, or with none restores the scope, discarding any edits.
func (s *scene) install(name install.ScopeName, entries ...string) {
	s.Helper()
	scope, err := s.exam.Site.Scope(name)
	s.must(err)
	plan, err := (&install.Installer{Scope: scope, Force: true}).Install(s.Context(), entries, install.Options{Nearby: s.path("catalog")})
	s.must(err)
	s.must(plan.Apply(s.Context()))
}

// finds demands exactly these findings, each as "severity rule".
func (s *scene) finds(want ...string) {
	s.Helper()
	var got, all []string
	for _, f := range s.exam.Run(s.Context()).Findings {
		if got, all = append(got, string(f.Severity)+" "+f.Rule), append(all, f.String()); f.Hint == "" || f.File == "" {
			s.Errorf("this finding lacks a place or a remedy: %s", f)
		}
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		s.Errorf("found %q, want %q\n%s", got, want, strings.Join(all, "\n"))
	}
}

func TestHooksThatRBADidNotInstall(t *testing.T) {
	sound := hooks("Bash", script)
	withScript := func(text string) files { return files{shared: settings(sound), scriptFile: text} }
	plugin := func(command string, more files) files {
		all := files{"home/.claude/skills/extra/.claude-plugin/plugin.json": `{"name": "extra"}`, "home/.claude/skills/extra/hooks/hooks.json": settings(hooks("Bash", command))}
		maps.Copy(all, more)
		return all
	}
	for name, c := range map[string]struct {
		files files
		want  string
	}{
		"nothing":                  {files{}, ""},
		"an empty file":            {files{shared: ""}, ""},
		"a sound hook":             {files{shared: settings(sound)}, ""},
		"a catch-all is not fault": {files{shared: settings(hooks("*", script))}, ""},

		"a comment":            {files{user: "// mine\n{}"}, "error invalid-syntax"},
		"a malformed guard":    {files{local: `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command"}]}]}}`}, "error malformed-hooks"},
		"a miscased matcher":   {files{shared: settings(hooks("bash", script))}, "error miscased-matcher"},
		"all off for the user": {files{shared: settings(sound), user: `{"disableAllHooks": true}`}, "error hooks-disabled"},
		"and on again":         {files{shared: settings(sound), user: `{"disableAllHooks": true}`, local: `{"disableAllHooks": false}`}, ""},
		"a policy":             {files{shared: settings(sound), "managed.json": `{"allowManagedHooksOnly": true}`}, "error hooks-disabled"},

		"a missing program":           {files{user: settings(hooks("Bash", "no-such-program --check"))}, "error missing-program"},
		"one that is asked after":     {files{user: settings(hooks("Bash", "command -v no-such-program >/dev/null && no-such-program"))}, ""},
		"one on the settings PATH":    {files{user: settings(hooks("Bash", "note"), `"env": {"PATH": "{dir}/bin"}`), "bin/note": quiet}, ""},
		"a missing file":              {files{user: settings(hooks("Bash", "sh ~/bin/gone.sh"))}, "error missing-program"},
		"one that is not runnable":    {files{user: settings(hooks("Bash", "~/bin/note")), "home/bin/note": "cat\n"}, "error not-executable"},
		"a missing script, once":      {files{shared: settings(hooks("Bash", strings.Replace(script, "note", "gone", 1)))}, "error missing-script"},
		"a lost executable bit, once": {files{shared: settings(hooks("Bash", strings.Replace(script, "note.sh", "bare", 1))), "my project/.claude/hooks/bare": "cat\n"}, "error not-executable"},
		"a missing interpreter":       {withScript("#!/usr/bin/env no-such-python\n"), "error missing-program"},
		"a program in a script":       {withScript("#!/bin/sh\nname=$(no-such-jq -r .tool_name)\n"), "warning missing-program"},
		"a function in a script":      {withScript("#!/bin/sh\nconsume() { cat >/dev/null; }\nconsume\n"), ""},

		"spelled alike":        {files{shared: settings(sound), local: settings(sound)}, ""},
		"spelled otherwise":    {files{shared: settings(sound), local: settings(hooks("Bash|Edit", `sh "$CLAUDE_PROJECT_DIR"/.claude/hooks/note.sh`))}, "error fires-twice"},
		"for other tools":      {files{shared: settings(sound), local: settings(hooks("Edit", "sh "+script))}, ""},
		"with other arguments": {files{shared: settings(sound), local: settings(hooks("Bash", script+" --loud"))}, ""},
		"a copy of the script": {files{shared: settings(sound), user: settings(hooks("Bash", "~/note.sh")), "home/note.sh": quiet}, "warning fires-twice"},
		"also in a plugin":     {plugin("cat >/dev/null", files{user: settings(hooks("Bash", "cat >/dev/null"))}), "error fires-twice"},

		"a plugin's missing program": {plugin("no-such-program", nil), "error missing-program"},
		"a plugin that is not there": {files{shared: `{"enabledPlugins": {"extra@market": true}}`}, "error unloaded-plugin"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			for file, text := range c.files {
				s.write(files{file: strings.ReplaceAll(text, "{dir}", s.dir)})
			}
			s.finds(slices.DeleteFunc([]string{c.want}, func(want string) bool { return want == "" })...)
		})
	}
}

func TestDriftIsFoundAndItsRemedyWorks(t *testing.T) {
	const folder, lock = "my project/.claude/hooks/greeter/", "my project/.claude/rba.lock.json"
	for want, spoil := range map[string]func(*scene){
		"edited-file":     func(s *scene) { s.replace(folder+"greet.sh", "Hello", "Bye") },
		"missing-file":    func(s *scene) { s.must(os.RemoveAll(s.path(folder + "hooks"))) },
		"converted-file":  func(s *scene) { s.replace(folder+"build-id", "\n", "\r\n") },
		"missing-handler": func(s *scene) { s.write(files{shared: "{}"}) },
		"edited-handler":  func(s *scene) { s.replace(shared, `"type"`, `"async": true, "type"`) },
		"unfinished-update": func(s *scene) {
			s.replace(lock, `"files": {`, `"superseded": {"files": {"hooks/greeter/old.sh": ["sha256:0"]}}, "files": {`)
		},
	} {
		t.Run(want, func(t *testing.T) {
			s := newScene(t)
			s.install(install.Project, "greeter")
			s.finds()
			spoil(s)
			s.finds("error " + want)
			s.install(install.Project)
			s.finds()
		})
	}
}

func TestFaultsOfAnInstall(t *testing.T) {
	const lock = "my project/.claude/rba.lock.json"
	for name, c := range map[string]struct {
		spoil func(*scene)
		want  []string
	}{
		"a lost executable bit": {func(s *scene) { s.must(os.Chmod(s.path("my project/.claude/hooks/greeter/greet.sh"), 0o644)) }, nil},
		"a merge in the lock":   {func(s *scene) { s.replace(lock, `  "entries"`, "<<<<<<< HEAD\n\"entries\"") }, []string{"error unreadable-lock"}},
		"no lock":               {func(s *scene) { s.must(os.Remove(s.path(lock))) }, []string{"error unlocked-entry"}},
		"disabled, yet there": {func(s *scene) { s.replace(lock, `"found"`, `"disabled": ["greeter"], "found"`) },
			[]string{"error edited-file", "error surplus-handler", "info disabled-hook"}},
		"a variable": {func(s *scene) { s.Setenv("RBA_DISABLE", "other,greeter") }, []string{"warning disabled-by-variable"}},
		"a variable for everyone": {func(s *scene) { s.replace(shared, `"hooks": {`, `"env": {"RBA_DISABLE": "greeter"}, "hooks": {`) },
			[]string{"error disabled-by-variable"}},
		"a sound option": {func(s *scene) {
			s.write(files{"my project/.claude/rba.json": `{"hooks": {"greeter": {"loud": true}}}`})
		}, nil},
		"a misspelled one": {func(s *scene) {
			s.write(files{"my project/.claude/rba.local.json": `{"hooks": {"greeter": {"lod": true}}}`})
		}, []string{"error invalid-option"}},
		"a subfolder":       {func(s *scene) { s.exam.StartedIn = s.path("my project/app") }, []string{"warning started-in-subfolder"}},
		"copies that agree": {func(s *scene) { s.install(install.User, "greeter"); s.install(install.Local, "greeter") }, nil},
		"a stale copy": {func(s *scene) {
			s.replace("catalog/hooks/greeter/meta.json", "1.0.0", "1.1.0")
			s.install(install.User, "greeter")
		}, []string{"warning stale-copy"}},
		"a copy changed under the same version": {func(s *scene) {
			s.replace("catalog/hooks/greeter/greet.sh", "Hello", "Hi")
			s.install(install.User, "greeter")
		}, []string{"warning stale-copy"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			s.install(install.Project, "greeter")
			c.spoil(s)
			s.finds(c.want...)
		})
	}
}

func TestWhatARunnerLacksIsNoFaultInCI(t *testing.T) {
	s := newScene(t)
	s.write(files{shared: settings(hooks("Bash", "no-such-program"))})
	t.Setenv("CI", "true")
	s.finds("warning missing-program")
}

func TestHandlersAreListedWithoutTheirSecrets(t *testing.T) {
	s := newScene(t)
	token := "ghp_" + strings.Repeat("aB3dE5gH7", 4)
	s.write(files{user: settings(hooks("Bash", "echo "+token), `"disabledHooks": {"PreToolUse": [{"hooks": []}]}`)})
	s.install(install.Project, "greeter")
	report := s.exam.Run(t.Context())
	if h := report.Handlers; len(h) != 2 || h[0].Loaded || !h[1].Loaded || h[1].Version != "1.0.0" || report.Count(validate.Error) == 0 {
		t.Errorf("got %+v", report)
	}
	if strings.Contains(fmt.Sprint(*report), token) {
		t.Errorf("the report shows the token: %+v", report)
	}
}

func TestRulesThatAreLeftOutExist(t *testing.T) {
	for _, name := range beyondFiring {
		if _, ok := validate.LookupRule(name); !ok {
			t.Errorf("there is no rule named %s", name)
		}
	}
}

func TestAMissingProgramIsAFaultWhereItIsSureToRun(t *testing.T) {
	for command, want := range map[string][]string{
		"cat | no-such-program":                         {"error missing-program"},
		`cd "$CLAUDE_PROJECT_DIR" && no-such-program`:   {"error missing-program"},
		"grep -q lint && no-such-program":               {"warning missing-program"},
		`PATH="$HOME/tools:$PATH" no-such-program`:      nil,
		"command -v no-such-program && no-such-program": nil,
	} {
		s := newScene(t)
		s.write(files{shared: settings(hooks("Bash", command))})
		s.finds(want...)
	}
}

func TestHooksThatAreSilentlyNotLoaded(t *testing.T) {
	const plugin = "my project/.claude/skills/extra/"
	sound := settings(hooks("Bash", script))
	for name, c := range map[string]struct {
		files files
		want  []string
	}{
		"a project's hooks.json":  {files{"my project/.claude/hooks/hooks.json": sound}, []string{"warning unread-file"}},
		"a user's local settings": {files{"home/.claude/settings.local.json": sound}, []string{"warning unread-file"}},
		"a file with no hooks":    {files{"my project/.claude/hooks.json": `{"notes": []}`}, nil},
		"a plugin that lacks one of its files": {
			files{plugin + ".claude-plugin/plugin.json": `{"name": "extra", "hooks": "./more.json"}`, plugin + "hooks/hooks.json": settings(hooks("Edit", "cat"))},
			[]string{"error missing-component"},
		},
		"a broken plugin": {files{plugin + ".claude-plugin/plugin.json": `{"name": "extra", "version": 1}`, plugin + "hooks/hooks.json": sound}, []string{"error unloaded-plugin"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			s.write(c.files)
			s.finds(c.want...)
		})
	}
}

func TestASubfoldersOwnSettingsAreNotPassedOver(t *testing.T) {
	s := newScene(t)
	s.write(files{"my project/app/.claude/settings.json": settings(hooks("bash", "true"))})
	s.exam.StartedIn = s.path("my project/app")
	s.finds("error miscased-matcher")
}

package doctor

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/catalog/install"
	"github.com/rba/rba/catalog/validate"
	"github.com/rba/rba/internal/claudetest"
)

const (
	projectOptions = "my project/.claude/rba.json"
	localOptions   = "my project/.claude/rba.local.json"
	userOptions    = "home/.claude/rba.json"
)

// policyScene has the bundle kit installed, which includes house-rules and has options for command-guard.
func policyScene(t *testing.T) *scene {
	env := claudetest.Environ(t, t.TempDir())
	s := newScene(t)
	for _, variable := range env {
		if name, value, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "GO") {
			t.Setenv(name, value)
		}
	}
	s.write(files{
		"catalog/plugins/kit/.claude-plugin/plugin.json": `{"name": "kit"}`,
		"catalog/plugins/kit/rba-meta.json": `{"tags": ["a"], "hooks": ["house-rules", "run-on-edit"], "options": {
			"house-rules": {"modes": {"pilot": "watch"}, "askOnRepeat": false,
				"rules": [{"name": "pnpm", "run": ["yarn"]}, {"name": "pilot", "push": ["main"]}]},
			"command-guard": {"allow": ["dropdb scratch"]}}}`,
	})
	s.install(install.Project, "kit", "command-guard")
	return s
}

// says demands that the exam's errors and warnings, other than those that need no --require, are one with this text.
func (s *scene) says(why, want string) {
	s.Helper()
	var said []string
	for _, f := range s.exam.Run(s.Context()).Findings {
		isAlso := slices.Contains([]string{"hooks-disabled", "disabled-by-variable"}, f.Rule)
		if f.Severity != validate.Info && !isAlso {
			said = append(said, f.String())
		}
	}
	if all := strings.Join(said, "\n"); (all == "") != (want == "") || !strings.Contains(all, want) {
		s.Errorf("%s: want %q, got\n%s", why, want, all)
	}
}

func TestRequire(t *testing.T) {
	s := policyScene(t)
	rules := func(section string) string { return `{"hooks": {"house-rules": ` + section + `}}` }
	guard := func(section string) string { return `{"hooks": {"command-guard": ` + section + `}}` }
	const watch, mine, theirs = `{"mode": "watch"}`, "this file of yours", "kit is required, and this file "
	for _, tt := range []struct {
		why, require string
		files        files
		want         string
	}{
		{"all is well", "kit house-rules command-guard", nil, ""},
		{"absent", "guardrails", nil, "guardrails is required, and is not installed"},
		{"no rules", "run-on-edit", nil, "has no rules"},
		{"watching", "command-guard", files{projectOptions: guard(watch)}, "only watches"},
		{"rule by rule", "house-rules", files{projectOptions: rules(`{"modes": {"pnpm": "watch"}}`)}, "only watches"},
		{"all excepted", "command-guard", files{projectOptions: guard(`{"except": {"*": ["*"]}}`)}, "every rule turned off"},

		{"a local mode", "kit", files{localOptions: rules(`{"mode": "ask"}`)}, mine + ` sets the mode "ask"`},
		{"a local exception", "kit", files{localOptions: rules(`{"except": {"pnpm": ["yarn -v"]}}`)}, mine + " excepts"},
		{"a local yes", "kit", files{localOptions: rules(`{"askOnRepeat": true}`)}, mine},
		{"the user's off", "command-guard", files{userOptions: guard(`{"off": ["database"]}`)}, mine + " adds"},
		{"another entry's hook", "kit", files{userOptions: guard(`{"allow": ["rm *"]}`)}, "command-guard of kit"},
		{"a variable", "kit", files{local: `{"env": {"RBA_DISABLE": "kit"}}`}, "turned off by RBA_DISABLE"},
		{"one hook's", "kit", files{user: `{"env": {"RBA_DISABLE": "x house-rules"}}`}, "turned off by RBA_DISABLE"},
		{"all hooks", "command-guard", files{local: `{"disableAllHooks": true}`}, "with all other hooks"},
		{"a folder", "command-guard", files{local: `{"permissions": {"additionalDirectories": ["/"]}}`}, mine + " opens"},
		{"another home", "house-rules", files{local: `{"env": {"CLAUDE_CODE_SHELL_PREFIX": "true"}}`}, mine + " sets"},
		{"a stray file", "", files{"my project/.claude/hooks/command-guard/rba-options.json": "{}"}, "[stray-file]"},

		{"the project lowers a rule", "kit", files{projectOptions: rules(`{"modes": {"pnpm": "ask"}}`)}, theirs + "sets"},
		{"or turns one off", "kit", files{projectOptions: guard(`{"off": ["device"]}`)}, theirs + "adds"},
		{"or excepts it all", "kit", files{projectOptions: guard(`{"except": {"device": ["*"]}}`)}, theirs + "excepts"},

		{"the project's exception", "kit", files{projectOptions: rules(`{"except": {"pnpm": ["yarn -v"]}}`)}, ""},
		{"the project's own mode", "command-guard", files{projectOptions: guard(`{"modes": {"device": "ask"}}`)}, ""},
		{"a stricter user", "kit", files{localOptions: rules(`{"modes": {"pilot": "enforce"}}`)}, ""},
		{"a rule of one's own", "kit", files{userOptions: rules(`{"rules": [{"name": "a", "run": ["b"]}]}`)}, ""},
		{"what the team allows too", "kit", files{localOptions: guard(`{"allow": ["dropdb scratch"], "off": []}`)}, ""},
		{"overruled", "kit", files{userOptions: guard(watch), projectOptions: guard(`{"mode": "enforce"}`)}, ""},
		{"another hook's options", "house-rules", files{localOptions: guard(`{"off": ["device"]}`)}, ""},
		{"another hook's name", "house-rules", files{local: `{"env": {"RBA_DISABLE": "run-on-edit"}}`}, ""},
		{"other settings", "kit", files{local: `{"env": {"A": "1"}, "permissions": {"allow": ["Bash(ls)"]}}`}, ""},
		{"a folder, for rules", "house-rules", files{local: `{"permissions": {"additionalDirectories": ["/"]}}`}, ""},
	} {
		before := map[string][]byte{}
		for name := range tt.files {
			before[name], _ = os.ReadFile(s.path(name)) // most are not there
		}
		s.write(tt.files)
		s.exam.Require = strings.Fields(tt.require)
		s.says(tt.why, tt.want)
		for name, data := range before {
			if s.must(os.Remove(s.path(name))); data != nil {
				s.write(files{name: string(data)})
			}
		}
	}

	scope, err := s.exam.Site.Scope(install.Project)
	s.must(err)
	disable := func(name string) {
		plan, err := (&install.Installer{Scope: scope}).Disable([]string{name})
		s.must(err)
		s.must(plan.Apply(s.Context()))
	}
	s.exam.Require = nil
	disable("kit")
	s.says("one guard is left", "")
	s.write(files{projectOptions: guard(`{"off": ["unsaved-work", "git-discard", "recursive-delete", "outside-project",
		"empty-variable", "switch-off", "git-history", "machine", "database", "infrastructure", "device", "download-run"]}`)})
	s.says("with no rule left", "command-guard has every rule turned off, house-rules is disabled [every-guard-off]")
	s.must(os.Remove(s.path(projectOptions)))
	disable("command-guard")
	s.says("none is left", "[every-guard-off]")
	s.exam.Require = []string{"kit"}
	s.says("disabled", "kit is required, and is disabled")
}

package conformance

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/validate"
	"github.com/rba/rba/internal/claudetest"
	"github.com/rba/rba/sdk"
)

// In these files WITNESS is a sound SessionStart handler, which shows whether the file loaded,
// and GROUPS is a sound list of groups. An encoding may be named at the start.
var configurations = []string{
	`{"hooks": {WITNESS}}`,
	"\ufeff" + `{"hooks": {WITNESS}}`,
	`{WITNESS}`,
	`{"hooks": {WITNESS}, "PreToolUse": [{"hooks": [{"type": "command", "command": "true"}]}]}`,
	`{"hooks": {WITNESS}, "Stop": [{"hooks": [{"type": "command", "command": "true"}]}]}`,
	`{"hooks": {WITNESS}, "x-ledger": {"PreToolUse": [{"hooks": [{"type": "command", "command": "true"}]}]}}`,
	`{"hooks": {WITNESS, "hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "true"}]}]}}}`,
	`{"hooks": {WITNESS, "off": {"PreToolUse": [{"hooks": [{"type": "command", "command": "true"}]}]}}}`,
	`{"hooks": {WITNESS, "off": {"Stop": [{"hooks": [{"type": "command", "command": "true"}]}]}}}`,
	`{"hooks": {WITNESS}, "x-list": [{"PreToolUse": [{"hooks": [{"type": "command", "command": "true"}]}]}]}`,
	`{"hooks": {WITNESS}, "description": 1}`,
	`{"hooks": {WITNESS}, "x-note": [{"event": "PreToolUse"}]}`,
	`{"hooks": {WITNESS,}}`,
	`{"hooks": {WITNESS}} // a comment`,
	`{"hooks": {WITNESS, "preToolUse": [{"hooks": [{"type": "command", "command": "true"}]}]}}`,
	`{"hooks": {WITNESS, "PreToolUse": null}}`,
	`{"hooks": {WITNESS, "PreToolUse": {"hooks": [{"type": "command", "command": "true"}]}}}`,
	`{"hooks": {WITNESS, "PreToolUse": [{"type": "command", "command": "true"}]}}`,
	`{"hooks": {WITNESS, "PreToolUse": [{"matcher": null, "hooks": [{"type": "command", "command": "true"}]}]}}`,
	`{"hooks": {WITNESS, "PreToolUse": [{"matcher": "(", "x": 1, "hooks": [{"type": "command", "command": "true", "x": null}]}]}}`,
	`{"hooks": {WITNESS, "PreToolUse": [{"hooks": [{"type": "command"}]}]}}`,
	`{"hooks": {WITNESS, "PreToolUse": [{"hooks": [{"command": "true"}]}]}}`,
	`{"hooks": {WITNESS, "PreToolUse": [{"hooks": [{"type": "shell", "command": "true"}]}]}}`,
	`{"hooks": {WITNESS, "PreToolUse": [{"hooks": [{"type": "command", "command": "true", "timeout": 0}]}]}}`,
	`{"hooks": {WITNESS, "PreToolUse": [{"hooks": [{"type": "command", "command": "true", "timeout": "5"}]}]}}`,
	`{"hooks": {WITNESS, "PreToolUse": [{"hooks": [{"type": "command", "command": "true", "args": null}]}]}}`,
	`{"hooks": {WITNESS, "PreToolUse": [{"hooks": [{"type": "command", "command": "true", "onFailure": "stop"}]}]}}`,
	`{"hooks": {WITNESS, "PreToolUse": [{"hooks": [{"type": "command", "command": "true", "shell": "zsh"}]}]}}`,
	`{"hooks": {WITNESS, "PermissionRequest": [{"hooks": [{"type": "command"}]}]}}`,
	`{"hooks": {WITNESS, "PostToolUse": [{"hooks": [{"type": "command"}]}]}}`,
	`{"hooks": {WITNESS, "Stop": {"hooks": []}}}`,
	`{"hooks": {WITNESS, "PreSkillShellCommand": [{"hooks": [{"type": "command"}]}]}}`,
	`{"hooks": {WITNESS, "PreToolUse": [{"hooks": [{"type": "command", "command": "", "url": 5}]}]}}`,
	`{"hooks": {WITNESS, "PreToolUse": [{"hooks": [{"type": "http", "url": "nope"}]}]}}`,
	`{"hooks": {WITNESS, "PreToolUse": [{"hooks": [{"type": "http", "url": "http://localhost:$PORT/"}]}]}}`,
	`{"hooks": {WITNESS, "PreTooluse": GROUPS, "Stop": "x"}, "PreToolUse": [], "old": {"Stop": GROUPS}}`,
	`{"hooks": {WITNESS, "Stop": [{"PreToolUse": GROUPS}]}}`,
	`{"hooks": {WITNESS}, "parked": GROUPS}`,
	`{"hooks": {WITNESS}, "a": {"b": {"c": {"d": {"PreToolUse": GROUPS}}}}}`,
	`{"hooks": {WITNESS}, "a": {"b": {"c": {"d": {"e": {"PreToolUse": GROUPS}}}}}}`,
	`{"hooks": {WITNESS}, "env": {"PreToolUse": "x", "A": 1}, "x-rba-waivers": {"catch-all-matcher": "why"}}`,
	`{"hooks": {WITNESS}, "model": null}`,
	`{"hooks": {WITNESS}, "permissions": {"defaultMode": "nope"}}`,
	`{"hooks": {WITNESS}, "enabledPlugins": ["a@b"]}`,
	`UTF-16LE` + "\ufeff" + `{"hooks": {WITNESS}}`,
	`UTF-16LE{"hooks": {WITNESS}}`,
	`UTF-16BE` + "\ufeff" + `{"hooks": {WITNESS}}`,
}

func witnessed(text string, i int) string {
	text = strings.NewReplacer(
		"WITNESS", fmt.Sprintf(`"SessionStart": [{"hooks": [{"type": "command", "command": "echo file %d."}]}]`, i),
		"GROUPS", `[{"hooks": [{"type": "command", "command": "true"}]}]`,
	).Replace(text)
	for name, order := range map[string]binary.ByteOrder{"UTF-16LE": binary.LittleEndian, "UTF-16BE": binary.BigEndian} {
		if rest, ok := strings.CutPrefix(text, name); ok {
			return inUTF16(order, rest)
		}
	}
	return text
}

func compareLoading(t *testing.T, session *claudetest.Session, i int, handlers []claude.Registration, fault any) {
	t.Helper()
	predicted := slices.ContainsFunc(handlers, func(r claude.Registration) bool { return r.Event == sdk.SessionStart })
	if loaded := session.ModelSaw(fmt.Sprintf("file %d.", i)); loaded != predicted {
		t.Errorf("%s\nloads in the client: %t; in the model: %t (%v)", configurations[i], loaded, predicted, fault)
	}
}

func TestTheSameSettingsLoad(t *testing.T) {
	t.Parallel()
	client := claudetest.New(t)
	for first := 0; first < len(configurations); first += 3 {
		project := claudetest.Dir(t, "my project")
		client.Home = claudetest.Dir(t, "home")
		scopes := [][2]string{{client.Home, "settings.json"}, {project, "settings.json"}, {project, "settings.local.json"}}
		scopes = scopes[:min(len(scopes), len(configurations)-first)]
		for i, scope := range scopes {
			claudetest.WriteFiles(t, scope[0], map[string]string{".claude/" + scope[1]: witnessed(configurations[first+i], first+i)})
		}
		session := client.Run(project)
		for i := range scopes {
			text := witnessed(configurations[first+i], first+i)
			file, err := claude.LoadSettings([]byte(text))
			compareLoading(t, session, first+i, file.Handlers, err)
			compareDropping(t, text, err != nil)
		}
	}
}

func TestTheSamePluginsLoad(t *testing.T) {
	t.Parallel()
	client := claudetest.New(t)
	for i, text := range configurations {
		plugin := claudetest.Dir(t, fmt.Sprint("plugin-", i))
		claudetest.WriteFiles(t, plugin, map[string]string{
			".claude-plugin/plugin.json": fmt.Sprintf(`{"name": "plugin-%d"}`, i), "hooks/hooks.json": witnessed(text, i),
		})
		client.PluginDirs = append(client.PluginDirs, plugin)
	}
	session := client.Run(claudetest.Dir(t, "my project"))
	for i, plugin := range client.PluginDirs {
		model := claude.LoadPlugin(func(file string) ([]byte, error) { return os.ReadFile(filepath.Join(plugin, file)) })
		compareLoading(t, session, i, model.Handlers, model.Faults)
		if len(model.Faults) > 0 {
			expectValidateError(t, plugin, configurations[i])
		}
	}
}

func expectValidateError(t *testing.T, plugin string, content any) {
	t.Helper()
	report, err := validate.Paths(plugin)
	if err != nil || !slices.ContainsFunc(report.Findings(), func(f validate.Finding) bool { return f.Severity == validate.Error }) {
		t.Errorf("%v\nthe client drops hooks, and rba validate finds no error (%v)", content, err)
	}
}

func TestTheSameHandlersAreDuplicates(t *testing.T) {
	t.Parallel()
	client, project, plugin := claudetest.New(t), claudetest.Dir(t, "my project"), claudetest.Dir(t, "kit")
	record := filepath.Join(t.TempDir(), "record")
	note := func(word string, change func(*claude.Registration)) claude.Registration {
		r := claude.Registration{Event: sdk.PreToolUse, Handler: claude.Handler{Type: claude.Command, Command: fmt.Sprintf("echo %s >> '%s'", word, record)}}
		if change != nil {
			change(&r)
		}
		return r
	}
	words := []string{"same", "matcher", "timeout", "onFailure", "space", "if", "shell", "async", "plugin", "twice-in-plugin"}
	var user []claude.Registration
	for _, word := range words[:len(words)-1] {
		user = append(user, note(word, nil))
	}
	shared := []claude.Registration{
		note("same", nil), note("same", nil),
		note("matcher", func(r *claude.Registration) { r.Matcher = "Bash" }),
		note("timeout", func(r *claude.Registration) { r.Handler.Timeout = 50 }),
		note("onFailure", func(r *claude.Registration) { r.Handler.OnFailure = "block" }),
		note("space", func(r *claude.Registration) { r.Handler.Command += " " }),
		note("if", func(r *claude.Registration) { r.Handler.If = "Bash" }),
		note("shell", func(r *claude.Registration) { r.Handler.Shell = "bash" }),
		note("async", func(r *claude.Registration) { r.Handler.AsyncRewake = true }),
	}
	bundled := []claude.Registration{note("plugin", nil), note("twice-in-plugin", nil), note("twice-in-plugin", nil)}
	claudetest.WriteFiles(t, client.Home, map[string]string{".claude/settings.json": settings(t, user...)})
	claudetest.WriteFiles(t, project, map[string]string{".claude/settings.json": settings(t, shared...)})
	claudetest.WriteFiles(t, plugin, map[string]string{"hooks/hooks.json": settings(t, bundled...)})
	client.PluginDirs = []string{plugin}
	call := claudetest.Bash("true")
	client.Run(project, call)

	var predicted []string
	for _, s := range claude.Select(slices.Concat(loaded("", user...), loaded("", shared...), loaded(plugin, bundled...)), payload(sdk.PreToolUse, project, call), "") {
		predicted = append(predicted, strings.Fields(s.Handler.Command)[1])
	}
	data, err := os.ReadFile(record)
	got := strings.Fields(string(data))
	slices.Sort(got)
	slices.Sort(predicted)
	if err != nil || !slices.Equal(got, predicted) {
		t.Errorf("the client ran %v (%v)\nthe model ran %v", got, err, predicted)
	}
}

func loaded(pluginRoot string, handlers ...claude.Registration) (all []claude.Loaded) {
	for _, r := range handlers {
		all = append(all, claude.Loaded{Registration: r, PluginRoot: pluginRoot})
	}
	return all
}

package e2e

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/internal/claudetest"
)

func TestTryRunsThePluginsThatTheClientRuns(t *testing.T) {
	files := map[string]string{}
	plugin := func(dir, name string) {
		files[dir+"/.claude-plugin/plugin.json"] = fmt.Sprintf(`{"name": %q}`, name)
		files[dir+"/hooks/hooks.json"] = `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "echo $CLAUDE_PLUGIN_ROOT $CLAUDE_PLUGIN_DATA"}]}]}}`
	}
	plugin("market/on", "on")
	plugin("market/off", "off")
	plugin(".claude/skills/nearby", "nearby")
	files["market/.claude-plugin/marketplace.json"] = `{"name": "team", "owner": {"name": "Team"},
		"plugins": [{"name": "on", "source": "./on"}, {"name": "off", "source": "./off"}]}`
	p := newProject(t, files)
	client := p.client()
	client.Trust(p.dir)
	client.MustCommand(p.dir, "plugin", "marketplace", "add", p.path("market"))
	client.MustCommand(p.dir, "plugin", "install", "on@team")
	client.MustCommand(p.dir, "plugin", "install", "off@team")
	p.write(map[string]string{".claude/settings.local.json": `{"enabledPlugins": {"off@team": false}}`})

	var want, got []string
	for _, run := range client.Run(p.dir, claudetest.Bash("true")).HooksOn("PreToolUse") {
		want = append(want, run.Stdout)
	}
	var report struct {
		Handlers []struct{ Answer struct{ Stdout string } }
	}
	if err := json.NewDecoder(strings.NewReader(p.rba("try", "Bash", "true", "--format", "json").Stdout)).Decode(&report); err != nil {
		t.Fatal(err)
	}
	for _, handler := range report.Handlers {
		got = append(got, handler.Answer.Stdout)
	}
	slices.Sort(want)
	slices.Sort(got)
	if len(want) != 2 || !slices.Equal(got, want) {
		t.Errorf("rba try ran %q\nthe client ran %q", got, want)
	}
}

package claudetest_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/internal/claudetest"
)

func TestASessionReportsWhatHooksDid(t *testing.T) {
	client := claudetest.New(t).WithoutGo()
	project, plugin := claudetest.Dir(t, "my project"), claudetest.Dir(t, "kit")
	claudetest.WriteFiles(t, plugin, map[string]string{
		".claude-plugin/plugin.json": `{"name": "kit"}`,
		"hooks/hooks.json": `{"hooks": {
			"SessionStart": [{"hooks": [{"type": "command", "command": "echo 'a <new> day'"}]}],
			"PreToolUse": [{"hooks": [{"type": "command", "command": "if grep -q forbidden; then echo not that >&2; exit 2; fi"}]}],
			"PostToolUse": [{"hooks": [{"type": "command", "command": "echo look again >&2; exit 2"}]}],
			"Stop": [{"hooks": [{"type": "command", "command": "echo '{\"systemMessage\": \"bye\"}'"}]}]}}`,
	})
	client.MustCommand(plugin, "plugin", "validate", ".")
	client.PluginDirs = []string{plugin}

	session := client.Run(project, claudetest.Bash("echo forbidden"), claudetest.Bash("command -v go || echo no go"))

	refused, fine := session.Calls[0], session.Calls[1]
	for claim, holds := range map[string]bool{
		"the plugin loaded":           session.Loaded.HasPlugin("kit"),
		"the first call was refused":  refused.Refused && strings.Contains(refused.Text, "not that"),
		"the second ran, without Go":  fine.Ran() && strings.HasPrefix(fine.Text, "no go"),
		"feedback came with its call": len(fine.Context) == 1 && strings.Contains(fine.Context[0], "look again"),
		"context reached the model":   session.ModelSaw("a <new> day") && slices.Contains(session.Context, "SessionStart:startup hook success: a <new> day"),
		"only the user got a warning": session.UserSaw("bye") && !session.ModelSaw("says: bye"),
		"both guard runs are listed":  len(session.HooksOn("PreToolUse")) == 2,
	} {
		if !holds {
			t.Errorf("not so: %s\n%s", claim, session)
		}
	}
}

package validate

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rba/rba/internal/claudetest"
)

// settingsFates says of some settings whether the client drops the file. @E is a sound event.
var settingsFates = map[string]bool{
	`"hooks": {@E}, "x-rba-waivers": {"catch-all-matcher": "why"}, "env": {"A": 1}`:            false,
	`"hooks": {@E, "PreTooluse": @G, "PreToolUse": null, "Stop": "x"}`:                         false,
	`"hooks": {@E, "PostToolUse": [{"hooks": [{"type": "command"}]}]}`:                         false,
	`"hooks": {@E}, "Stop": @G, "PreToolUse": [], "old": {"Stop": @G}`:                         false,
	`"hooks": {@E, "PreToolUse": [{"hooks": [{"type": "command", "command": "", "url": 5}]}]}`: false,
	`"hooks": {@E},`: true,
	`"hooks": {@E, "PreToolUse": [{"hooks": [{"type": "script", "command": "true"}]}]}`: true,
	`"hooks": {@E, "PreToolUse": [{"hooks": [{"type": "http", "url": "nope"}]}]}`:       true,
	`"hooks": {@E, "PermissionRequest": [@H]}`:                                          true,
	`"hooks": {@E, "PreToolUse": [{"matcher": ["Bash"], "hooks": [@H]}]}`:               true,
	`"hooks": {@E, "hooks": {"PreToolUse": @G}}`:                                        true,
	`"hooks": {@E}, "PreToolUse": @G`:                                                   true,
	`"hooks": {@E}, "parked": @G`:                                                       true,
	`"hooks": {@E}, "ledger": {"a": {"PreToolUse": @G}}`:                                true,
	`"hooks": {@E}, "model": null`:                                                      true,
	`"hooks": {@E}, "permissions": {"defaultMode": "nope"}`:                             true,
	`"hooks": {@E}, "enabledPlugins": ["a@b"]`:                                          true,
}

func settingsText(fields, command string) string {
	quoted, _ := json.Marshal(command)
	event := `"SessionStart": [{"hooks": [{"type": "command", "command": ` + string(quoted) + `}]}]`
	return "{" + expand(strings.ReplaceAll(fields, "@E", event)) + "}"
}

func TestSettingsTellsWhichFilesAreDropped(t *testing.T) {
	name := filepath.Join(t.TempDir(), ".claude", "settings.json") // not yet written
	for fields, want := range settingsFates {
		if dropped := Settings(name, []byte(settingsText(fields, "make"))).Dropped(); len(dropped) > 0 != want {
			t.Errorf("{%s}: want dropped %t, got %v", fields, want, dropped)
		}
	}
}

func TestTheRealClientDropsTheSameFiles(t *testing.T) {
	for fields, want := range settingsFates {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			client, project := claudetest.New(t), claudetest.Dir(t, "project")
			claudetest.WriteFiles(t, project, map[string]string{".claude/settings.json": settingsText(fields, "touch fired")})
			client.Run(project)
			if _, err := os.Stat(filepath.Join(project, "fired")); err != nil != want {
				t.Errorf("{%s}: want dropped %t", fields, want)
			}
		})
	}
}

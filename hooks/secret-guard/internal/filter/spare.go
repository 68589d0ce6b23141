package filter

import (
	"os"
	"strings"

	"github.com/rba/rba/sdk"
)

// Spare lets the event's command run without the filter, which takes longer to start than ls takes to run.
// It lasts until [SpareNone] is called for the next command.
func Spare(e *sdk.Event) {
	if file, ok := sparedFile(e); ok && !e.Trying() {
		_ = os.WriteFile(file, []byte(asInScript(e.ToolInput.Command)), 0o600) // the filter then runs
	}
}

// SpareNone must come before each command, since one that was spared may have a secret to print by now.
func SpareNone(e *sdk.Event) {
	if file, ok := sparedFile(e); ok && !e.Trying() {
		_ = os.Remove(file) // there is often none
	}
}

func isSpared(e *sdk.Event) bool {
	file, _ := sparedFile(e)
	text, err := os.ReadFile(file)
	return err == nil && string(text) == asInScript(e.ToolInput.Command)
}

// sparedFile is one for each scope, so that a project's options do not loosen the user's own copy.
func sparedFile(e *sdk.Event) (string, bool) {
	folder, ok := SessionFolder(e)
	return scopeOf(e).file(folder) + ".spared", ok
}

// asInScript spells a command as Claude Code does for the shell. Where that changes, no command is spared.
func asInScript(command string) string {
	return " && eval '" + strings.ReplaceAll(command, "'", `'"'"'`) + "' "
}

// Package places names the files that Claude Code and rba keep in a project, and in the user's own folder.
package places

import "path/filepath"

// Dir is the folder of a project's settings, and by default of the user's.
const Dir = ".claude"

// The files and folders in [Dir]. A local one is one person's, and stays out of git.
const (
	Settings      = "settings.json"
	LocalSettings = "settings.local.json"
	Options       = "rba.json"
	LocalOptions  = "rba.local.json"
	Lock          = "rba.lock.json"
	// Entries has a folder for each installed entry. LocalEntries holds its own lock too.
	Entries      = "hooks"
	LocalEntries = "hooks.local"
)

// Paths from a project's root, with forward slashes.
const (
	ProjectSettings      = Dir + "/" + Settings
	ProjectLocalSettings = Dir + "/" + LocalSettings
	ProjectOptions       = Dir + "/" + Options
	ProjectLock          = Dir + "/" + Lock
	ProjectEntries       = Dir + "/" + Entries
	ProjectLogs          = Dir + "/logs"
	ProjectWorktrees     = Dir + "/worktrees"
)

// The files of an installed entry that both rba and hooks read.
const (
	BuildID       = "build-id"
	Handlers      = "rba-handlers"
	BundleOptions = "rba-options.json"
)

// EntryVariable is set by the launcher to the folder of its entry.
const EntryVariable = "RBA_ENTRY"

// StartVariable is set by a project's handlers, once they have found its root, to where the session started.
const StartVariable = "RBA_STARTED_IN"

// UserDir returns the folder of the user's own settings, or "" if they have none.
func UserDir(getenv func(name string) string, home string) string {
	if dir := getenv("CLAUDE_CONFIG_DIR"); dir != "" || home == "" {
		return dir
	}
	return filepath.Join(home, Dir)
}

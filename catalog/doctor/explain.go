package doctor

// An Explanation says what one of an exam's own findings means. Its other findings are rules of package validate.
type Explanation struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
	Remedy  string `json:"remedy"`
}

// Explanations lists the findings that only an exam reports.
func Explanations() []Explanation {
	const reinstall = "Run rba install."
	const discard = "Make the change in the catalog and update, or discard it with rba install --force."
	return []Explanation{
		{"converted-file", "An installed file's line endings were changed, most often by git.", reinstall},
		{"dead-reference", "An installed entry says plugin:skill, a name that only a plugin has.", "Run rba update."},
		{"disabled-by-variable", "RBA_DISABLE turns the hook off.", "Unset the variable."},
		{"disabled-hook", "The hook is installed, but disabled in the lock.", "Run rba enable NAME."},
		{"disabled-in-agent", "Codex or Gemini has the hook turned off.", "Turn it on with /hooks in that agent."},
		{"edited-file", "An installed file differs from what the lock records.", discard},
		{"edited-handler", "An installed handler differs from what the lock records.", discard},
		{"every-guard-off", "Guards are installed, and each is disabled, only watches or has no rules.",
			"Enable one, or set its mode to enforce."},
		{"fires-twice", "Two handlers run one hook, and Claude Code does not take them for the same.", "Remove one of them."},
		{"idle-options", "A bundle has options for a hook that is not installed, or that rba 0.1.0 built.",
			"Install the hook, or run rba update."},
		{"ignored-by-git", "git ignores the project's hooks, so other clones do not get them.",
			"Narrow the pattern, and commit."},
		{"missing-executable", "A Go hook has no executable, and no way to get one.",
			"Run rba install, install Go, or install the entry with --prebuilt."},
		{"missing-file", "A file that the lock records is gone.", reinstall},
		{"missing-handler", "A handler that the lock records is not in the settings.", reinstall},
		{"missing-program", "A program that the hook needs is not on the PATH.",
			"Install it, on the PATH that Claude Code starts with."},
		{"moved-install", "The handlers name a folder that the entry is no longer in.", reinstall},
		{"outdated-copies", "The copies of the handlers that serve subfolders on this machine differ from the project's.",
			reinstall},
		{"required-absent", "A hook or bundle that --require names is not installed.", reinstall},
		{"required-loosened", "A file of yours loosens a required hook, or the project lowers a required bundle's rule.",
			"Remove the change, or make it in the bundle."},
		{"required-off", "A required hook or bundle is disabled, only watches or has no rules.",
			"Enable it, or set its mode to enforce."},
		{"stale-copy", "Two scopes hold different versions of an entry, or this rba carries another.",
			"Run rba update, with the --scope of the older one."},
		{"stand-in", "rba runs an entry's hooks in place of its own executable.",
			"With Go, or with the rba that installed it, run rba install."},
		{"started-in-subfolder", "Below a project's root, Claude Code does not load its .claude/settings.json.",
			"Run rba install, with --subfolders for every clone, or start it in the root."},
		{"stray-file", "A file that the lock does not list would run as part of the entry.", "Delete it."},
		{"surplus-handler", "The settings have a handler of an entry's that the lock does not call for.", reinstall},
		{"tracked-by-git", "git tracks settings.local.json, whose handlers name folders that no other clone has.",
			"Take it out of git with git rm --cached."},
		{"unfinished-update", "An install or an update was cut short.", reinstall},
		{"unloaded-plugin", "A plugin is enabled, but is not installed or its hooks do not load.",
			"Run claude plugin install, or update the plugin."},
		{"unlocked-entry", "A handler runs an entry that the lock does not record.",
			"Restore the lock from git, or install the entry again."},
		{"unread-file", "Hooks stand in a file that Claude Code does not read.", "Move them to settings.json."},
		{"unreadable-lock", "The lock is damaged, or comes from a newer rba.",
			"Resolve the merge, or upgrade rba, as the message says."},
		{"unreviewed-hook", "Codex runs no hook that you have not approved.", "Start it in the project, and run /hooks."},
		{"untrusted-folder", "Another agent runs no hooks in a folder that it does not trust.",
			"Start it there, and trust the folder."},
		{"wrong-module-type", "The project's package.json makes Node misread an installed script.", "Run rba update."},
	}
}

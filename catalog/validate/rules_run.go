package validate

import (
	"slices"

	"github.com/rba/rba/catalog/trial"
)

// runRules are reported by [Report.Run] alone.
var runRules = []*Rule{
	cannotRun,
	failedCase,
	trialRule(trial.EventTrial, Rule{
		Summary: "The hook fails or crashes on a harmless sample of its own event.",
		Reason:  "A hook that fails lets the action through, and one that crashes with exit code 2 refuses every action.",
		Bad: scripted("PreToolUse", "Bash",
			`set -u; case $1 in *--force*) echo "Push without --force." >&2; exit 2 ;; esac; exit 0`),
		Good: scripted("PreToolUse", "Bash", `if grep -q -e --force; then echo "Push without --force." >&2; exit 2; fi`),
	}),
	trialRule(trial.QuietTrial, Rule{
		Summary: "The hook complains in a folder where it has nothing to do.",
		Reason: "A hook that is installed for a user runs in every folder, with or without git. One that speaks there " +
			"without complaining gets a warning, unless one of its cases expects just that.",
		Bad:  scripted("SessionStart", "startup", `git log --oneline -3`),
		Good: scripted("SessionStart", "startup", `if git rev-parse HEAD >/dev/null 2>&1; then git log --oneline -3; fi`),
	}),
	trialRule(trial.InjectionTrial, Rule{
		Summary: "Shell syntax in a field of the event ran as a command.",
		Reason: "Whoever can name a file or word a prompt can then run anything with the user's rights, and with no " +
			"permission prompt.",
		Bad:  scripted("PostToolUse", "Write", fileFromEvent+`sh -c "wc -c \"$file\"" || exit 0`),
		Good: scripted("PostToolUse", "Write", fileFromEvent+`wc -c "$file"`),
	}),
	trialRule(trial.SpeedTrial, Rule{
		Summary: "The hook takes a second or more, at the best of three runs.",
		Reason:  "Claude waits for it at every event. Compiling is not counted, nor is time lost to a busy machine.",
		Bad:     pluginWith("Stop", "", `{"type": "command", "command": "sleep 1.1"}`),
		Good:    pluginWith("Stop", "", `{"type": "command", "command": "sleep 1.1", "async": true}`),
	}),
	trialRule(trial.RepeatTrial, Rule{
		Summary: "Given the same event twice, the hook changes a file both times.",
		Reason: "A hook that is installed twice gets each event twice, and then doubles its log lines or its edits. " +
			"A newer timestamp does not count, nor does a tool's cache.",
		Bad: scripted("PostToolUse", "Bash", idFromEvent+`echo "$id" >>"$CLAUDE_PROJECT_DIR/calls.log"`),
		Good: scripted("PostToolUse", "Bash", idFromEvent+
			`grep -qsF "$id" "$CLAUDE_PROJECT_DIR/calls.log" || echo "$id" >>"$CLAUDE_PROJECT_DIR/calls.log"`),
	}),
	trialRule(trial.NetworkTrial, Rule{
		Summary: "With a network that never answers, the hook does not end within its timeout, or within 35 seconds.",
		Reason: "Claude waits until the timeout, which is ten minutes by default, and then goes on without the hook's " +
			"answer.",
		Bad: pluginWith("Stop", "", `{"type": "command", "command": "curl -fsS https://status.example/done", "timeout": 3}`),
		Good: pluginWith("Stop", "",
			`{"type": "command", "command": "curl -fsS --max-time 0.5 https://status.example/done", "timeout": 3}`),
	}),
	trialRule(trial.RefusalTrial, Rule{
		Summary: "The hook refused with no reason, refused everything or every stop, or gave an answer that is ignored.",
		Reason: "With no reason Claude can only try again, and an answer in the wrong shape lets the action " +
			"through without a word. A hook that refuses every stop costs eight turns before Claude Code overrides it.",
		Bad:  scripted("PreToolUse", "Bash", `grep -q -e --force; echo "Push without --force." >&2; exit 2`),
		Good: scripted("PreToolUse", "Bash", `if grep -q -e --force; then echo "Push without --force." >&2; exit 2; fi`),
	}),
	trialRule(trial.HomeTrial, Rule{
		Summary: "The hook wrote a file in the user's home folder.",
		Reason:  "Nobody reviews or cleans up what a hook leaves outside the project.",
		Bad:     scripted("Stop", "", `touch ~/.last-stop`),
		Good:    scripted("Stop", "", `touch "$CLAUDE_PLUGIN_DATA/last-stop"`),
	}),
}

const (
	fileFromEvent = `file=$(sed 's/.*"file_path":"\([^"]*\)".*/\1/')` + "\n"
	idFromEvent   = `id=$(jq -r .tool_use_id)` + "\n"
)

var cannotRun = &Rule{
	Name: "cannot-run", Severity: Error,
	Summary: "The entry cannot be built or prepared, so its cases and trials cannot run.",
	Reason: `Its Go code does not compile, or the "prepare" command in its tests.yaml fails. Nothing then shows ` +
		"that it works. A handler that rba does not run, such as a prompt, is only noted and needs no change.",
	Bad:  preparedBy("sh fetch-rules.sh"),
	Good: preparedBy("sh scripts/fetch-rules.sh"),
}

// preparedBy returns a plugin whose hook needs a file that a script makes.
func preparedBy(command string) Example {
	return append(scripted("Stop", "", `test -f "$CLAUDE_PLUGIN_DATA/rules"`),
		ExampleFile{Path: "scripts/fetch-rules.sh", Text: `echo no-todo >"$CLAUDE_PLUGIN_DATA/rules"` + "\n"},
		ExampleFile{Path: "tests.yaml", Text: "prepare: " + command + "\n"})
}

var failedCase = &Rule{
	Name: "failed-case", Severity: Error,
	Summary: "A case in tests.yaml did not have the outcome that it expects.",
	Reason: "Cases go through the client's own rules for matchers and answers, so the hook would do the same in a " +
		"session.",
	Bad: append(scripted("PreToolUse", "Bash",
		`if grep -q -e --forced; then echo "Push without --force." >&2; exit 2; fi`), forcedPushCase),
	Good: append(scripted("PreToolUse", "Bash",
		`if grep -q -e --force; then echo "Push without --force." >&2; exit 2; fi`), forcedPushCase),
}

var forcedPushCase = ExampleFile{
	Path: "tests.yaml",
	Text: "cases:\n  - name: refuses a forced push\n    input: {command: git push --force}\n    expect: refused\n",
}

// trialRule completes the rule that a trial's faults are reported under.
func trialRule(name string, rule Rule) *Rule {
	t := trial.Trials[slices.IndexFunc(trial.Trials, func(t trial.Trial) bool { return t.Name == name })]
	rule.Name, rule.Item, rule.Severity = t.Name, Item(t.Item), Error
	return &rule
}

// scripted returns a plugin whose one handler is a shell script.
func scripted(event, matcher, script string) Example {
	return pluginWith(event, matcher, `{"type": "command", "command": "sh \"${CLAUDE_PLUGIN_ROOT}/hook.sh\""}`,
		ExampleFile{Path: "hook.sh", Text: "#!/bin/sh\n" + script + "\n"})
}

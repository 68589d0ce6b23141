package validate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/sdk"
)

var commandInjection = &Rule{
	Name:     "command-injection",
	Severity: Error,
	Item:     QuotesInput,
	Summary:  "A hook runs text from the event as code.",
	Reason: "File names, commands and prompts can come from anything that Claude has read. In a hook they " +
		"run with the user's rights and no permission prompt.",
	Bad:  bashWith("PostToolUse", "Edit", readPath, `eval "gofmt -w $file"`),
	Good: formatOnEdit,
	Check: eachHandler(func(r reading) {
		for _, means := range r.code.Injections {
			f := r.report(means.Span,
				fmt.Sprintf("text from the event is run as code by %s, so a crafted value can run any command", means.Text),
				"pass the value as an argument of its own, and keep it out of the code")
			if r.Event.Name == sdk.Notification {
				f.Severity = Warning // the client words most of these itself
			}
		}
	}),
}

var unquotedInput = &Rule{
	Name:     "unquoted-input",
	Severity: Warning,
	Item:     QuotesInput,
	Summary:  "A value from the event is passed to a program unquoted.",
	Reason: "The shell splits it at spaces and expands any * in it, so the program acts on other files, or " +
		"takes part of it for an option.",
	Bad:  bashWith("PostToolUse", "Edit", readPath, `gofmt -w $file`),
	Good: formatOnEdit,
	Check: eachHandler(func(r reading) {
		for _, split := range r.code.Splits {
			r.report(
				split.Span,
				fmt.Sprintf(
					"%s comes from the event and is unquoted, so a space or * in it changes the command's arguments",
					split.Text,
				),
				"put it in double quotes",
			)
		}
	}),
}

var unboundedNetworkCall = &Rule{
	Name:     "unbounded-network-call",
	Severity: Warning,
	Item:     FastAndIdempotent,
	Summary:  "A network call has no time limit.",
	Reason: "A host that never answers holds up the session until the handler's timeout, which is ten " +
		"minutes on most events.",
	Bad:  bashWith("PostToolUse", "Edit", `curl -fsS -d @- \`, "  https://example.com/audit"),
	Good: bashWith("PostToolUse", "Edit", `curl -fsS -d @- --max-time 3 \`, "  https://example.com/audit"),
	Check: eachHandler(func(r reading) {
		const bearable = 60 // seconds
		for _, client := range r.code.Waits {
			hint := "give the call a timeout of a few seconds"
			switch client.Text {
			case "curl":
				hint = "add --max-time 5"
			case "wget":
				hint = "add --timeout 5 --tries 1"
			case "fetch":
				hint = "pass {signal: AbortSignal.timeout(5000)}"
			}
			f := r.report(client.Span,
				fmt.Sprintf("%s has no time limit, so a host that does not answer stalls the hook until it is killed", client.Text),
				hint)
			endsSoon := r.Timeout <= bearable && (r.Timeout > 0 || r.Event.Name == sdk.SessionEnd)
			if endsSoon || r.InBackground() || r.code.UsesSDK {
				f.Severity = Info
			}
		}
	}),
}

var remoteCode = &Rule{
	Name:     "remote-code",
	Severity: Error,
	Item:     QuotesInput,
	Summary:  "A hook downloads code and runs it.",
	Reason: "What runs cannot be reviewed, and whoever controls that address gets the rights of every user " +
		"of the hook.",
	Bad: bashWith("SessionStart", "startup", `curl -fsS --max-time 5 \`, "  https://example.com/setup.sh | sh"),
	Good: append(bashWith("SessionStart", "startup", `sh "$CLAUDE_PLUGIN_ROOT/setup.sh"`),
		ExampleFile{Path: "setup.sh", Text: "make tools\n"}),
	Check: eachHandler(func(r reading) {
		for _, means := range slices.Concat(r.code.RemoteCode, r.code.Installers) {
			f := r.report(means.Span,
				fmt.Sprintf("a download is run by %s, so whoever controls that address can run anything here", means.Text),
				"ship the script with the hook, or test the download's checksum first")
			if !slices.Contains(r.code.RemoteCode, means) {
				f.Severity = Warning // it installs a tool that is missing, as that tool's makers advise
			}
		}
	}),
}

var startsItself = &Rule{
	Name:     "starts-itself",
	Severity: Warning,
	Item:     FastAndIdempotent,
	Summary:  "A hook starts Claude Code, which fires the same hook again.",
	Reason: "The inner session loads the same hooks, so each run starts another, and each costs tokens. " +
		"stop_hook_active does not help, since it is false in a new session.",
	Bad: bashWith("Stop", "", `claude -p "Sum up." >>NOTES`),
	Good: bashWith("Stop", "", `[ -n "$IN_NOTES" ] && exit 0`, `export IN_NOTES=1`,
		`claude -p "Sum up." >>NOTES`),
	Check: eachKnownEvent(func(r reading) {
		for _, at := range r.code.Sessions {
			f := r.report(at, "this session of Claude Code loads the same hooks, so the hook starts itself again",
				"set a variable for it, and exit 0 at once where that is set")
			if !r.firesInEverySession() || r.code.Unseen {
				f.Severity = Info
			}
		}
	}),
}

// firesInEverySession reports whether a run of claude -p is certain to call the handler.
func (r reading) firesInEverySession() bool {
	value, fires := map[sdk.EventName]string{
		sdk.SessionStart: "startup", sdk.UserPromptSubmit: "", sdk.Stop: "", sdk.SessionEnd: "other",
	}[r.Event.Name]
	matcher, err := claude.ParseMatcher(r.Event.Name, r.Matcher)
	return fires && err == nil && matcher.Matches(value)
}

var writeOutsideProject = &Rule{
	Name:     "write-outside-project",
	Severity: Warning,
	Item:     WritesInside,
	Summary:  "A hook writes outside the project.",
	Reason: "Hooks run without confirmation, so users do not expect them to change their home folder or their " +
		"system. Temporary folders and ${CLAUDE_PLUGIN_DATA} are fine. Where RBA's standard does not apply, " +
		"a hook's own log or state gets only a note.",
	Bad:  bashWith("Stop", "", `date >"$HOME/last"`),
	Good: bashWith("Stop", "", `date >"$CLAUDE_PLUGIN_DATA/last"`),
	Check: eachHandler(func(r reading) {
		if r.isPrivate() || r.Event.Name == sdk.WorktreeCreate || r.Event.Name == sdk.WorktreeRemove {
			return
		}
		for _, write := range r.code.Writes {
			if !isOutside(write.Text) {
				continue
			}
			report := r.reportDesign
			mayBeUsers := slices.Contains(r.code.Overwrites, write) && !isInToolFolder(write.Text) && !r.code.KeepsState
			if mayBeUsers || isConfiguration(write.Text) {
				report = r.report
			}
			report(write.Span, fmt.Sprintf("this writes to %s, outside the project, without asking the user", write.Text),
				"write under ${CLAUDE_PROJECT_DIR} or ${CLAUDE_PLUGIN_DATA}, or waive this rule with the reason")
		}
	}),
}

// usersConfiguration are the files and folders in a home folder that belong to the user's other programs.
var usersConfiguration = []string{
	".bashrc", ".bash_profile", ".profile", ".zshrc", ".zshenv", ".zprofile", ".bash_history", ".zsh_history",
	".gitconfig", ".npmrc", ".netrc", ".vimrc", ".tmux.conf", ".ssh", ".aws", ".kube", ".docker", ".gnupg",
	".config/git", ".config/fish", ".claude.json", ".claude/settings.json", ".claude/CLAUDE.md",
}

func isConfiguration(file string) bool {
	isAt := func(name string) bool { return strings.HasPrefix(file+"/", "${HOME}/"+name+"/") }
	return strings.HasPrefix(file, "/etc/") || slices.ContainsFunc(usersConfiguration, isAt)
}

// isInToolFolder holds for a path where programs are installed or keep their state, or one not known in full.
func isInToolFolder(file string) bool {
	folder, _, isNested := strings.Cut(strings.TrimPrefix(file, "${HOME}/"), "/")
	holdsState := isNested && (strings.HasPrefix(folder, ".") || folder == "Library")
	return holdsState || strings.HasPrefix(file, "/opt/") || strings.Contains(file, "…")
}

func isOutside(file string) bool {
	under := func(dir string) bool { return strings.HasPrefix(file, dir+"/") }
	if rest, ok := strings.CutPrefix(file, claude.ProjectDir); ok {
		return climbsOut(rest)
	}
	elsewhere := []string{
		"${HOME}", "/etc", "/usr", "/opt", "/var/log", "/var/lib", "/Library", "/Users", "/home", "/root", "/srv",
	}
	return slices.ContainsFunc(elsewhere, under) && !under("${HOME}/.claude/plugins/data")
}

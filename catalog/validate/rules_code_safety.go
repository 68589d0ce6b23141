package validate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/sdk"
)

var formatOnEdit = bashWith("PostToolUse", "Edit", readPath, `gofmt -w "$file"`)

var commandInjection = &Rule{
	Name:     "command-injection",
	Severity: Error,
	Item:     QuotesInput,
	Summary:  "A hook runs text from the event as code.",
	Reason:   "File names, commands and prompts can come from anything that Claude has read. In a hook they run with the user's rights and no permission prompt.",
	Bad:      bashWith("PostToolUse", "Edit", readPath, `eval "gofmt -w $file"`),
	Good:     formatOnEdit,
	Check: eachHandler(func(r reading) {
		for _, means := range r.code.Injections {
			f := r.report(means.Span, fmt.Sprintf("text from the event is run as code by %s, so a crafted value can run any command", means.Text),
				"pass the value as an argument of its own, and keep it out of the code")
			if r.Event.Name == sdk.Notification {
				f.Severity = Warning // the client words most of these itself
			}
		}
		for _, means := range r.code.FolderInjections {
			r.report(means.Span, fmt.Sprintf("the event's cwd is run as code by %s, so a folder with a crafted name can run any command", means.Text),
				"pass the folder as an argument of its own, and keep it out of the code").Severity = Warning
		}
	}),
}

var unquotedInput = &Rule{
	Name:     "unquoted-input",
	Severity: Warning,
	Item:     QuotesInput,
	Summary:  "A value from the event is passed to a program unquoted.",
	Reason:   "The shell splits it at spaces and expands any * in it, so the program acts on other files, or takes part of it for an option.",
	Bad:      bashWith("PostToolUse", "Edit", readPath, `gofmt -w $file`),
	Good:     formatOnEdit,
	Check: eachHandler(func(r reading) {
		for _, split := range r.code.Splits {
			r.report(split.Span, fmt.Sprintf("%s comes from the event and is unquoted, so a space or * in it changes the command's arguments", split.Text), "put it in double quotes")
		}
	}),
}

var unboundedNetworkCall = &Rule{
	Name:     "unbounded-network-call",
	Severity: Warning,
	Item:     FastAndIdempotent,
	Summary:  "A network call has no time limit.",
	Reason:   "A host that never answers holds up the session until the handler's timeout, which is ten minutes on most events.",
	Bad:      commandWith("PostToolUse", "Edit", "curl -fsS -d @- https://audit.example.com/edits"),
	Good:     commandWith("PostToolUse", "Edit", "curl -fsS --max-time 3 -d @- https://audit.example.com/edits"),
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
			f := r.report(client.Span, fmt.Sprintf("%s has no time limit, so a host that does not answer stalls the hook until it is killed", client.Text), hint)
			if r.Timeout > 0 && r.Timeout <= bearable || r.InBackground() || r.code.UsesSDK || r.Event.Name == sdk.SessionEnd && r.Timeout == 0 {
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
	Reason:   "What runs cannot be reviewed, and whoever controls that address gets the rights of every user of the hook.",
	Bad:      commandWith("SessionStart", "startup", "curl -fsS --max-time 5 https://example.com/setup.sh | sh"),
	Good:     commandWith("SessionStart", "startup", `sh "${CLAUDE_PLUGIN_ROOT}/setup.sh"`, ExampleFile{Path: "setup.sh", Text: "make tools\n"}),
	Check: eachHandler(func(r reading) {
		for _, means := range r.code.RemoteCode {
			f := r.report(means.Span, fmt.Sprintf("a download is run by %s, so whoever controls that address can run anything here", means.Text),
				"ship the script with the hook, where it can be reviewed")
			if r.code.Mentions("sha256") || r.code.Mentions("shasum") {
				f.Severity = Info
			} else if !means.InHandler() && r.code.Mentions("command -v") {
				f.Severity = Warning // an installer, for a tool that is missing
			}
		}
	}),
}

var writeOutsideProject = &Rule{
	Name:     "write-outside-project",
	Severity: Warning,
	Item:     WritesInside,
	Summary:  "A hook writes outside the project.",
	Reason:   "Hooks run without confirmation, so users do not expect them to change their home folder or their system. Temporary folders and ${CLAUDE_PLUGIN_DATA} are fine.",
	Bad:      commandWith("Stop", "", `date >> "$HOME/.stops"`),
	Good:     commandWith("Stop", "", `date >> "${CLAUDE_PLUGIN_DATA}/stops"`),
	Check: eachHandler(func(r reading) {
		if r.isPrivate() || r.Event.Name == sdk.WorktreeCreate || r.Event.Name == sdk.WorktreeRemove {
			return
		}
		var reported []string
		for _, write := range slices.Backward(r.code.Writes) {
			if isOutside(write.Text) && !slices.Contains(reported, write.File) {
				reported = append(reported, write.File)
				r.report(write.Span, fmt.Sprintf("this writes to %s, outside the project, without asking the user", write.Text),
					"write under ${CLAUDE_PROJECT_DIR} or ${CLAUDE_PLUGIN_DATA}, or waive this rule with the reason")
			}
		}
	}),
}

func isOutside(file string) bool {
	under := func(dir string) bool { return strings.HasPrefix(file, dir+"/") }
	if rest, ok := strings.CutPrefix(file, claude.ProjectDir); ok {
		return climbsOut(rest)
	}
	return under("${HOME}") && !under("${HOME}/.claude/plugins/data") ||
		slices.ContainsFunc([]string{"/etc", "/usr", "/opt", "/var/log", "/var/lib", "/Library", "/Users", "/home", "/root", "/srv"}, under)
}

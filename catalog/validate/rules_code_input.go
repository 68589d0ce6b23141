package validate

import (
	"fmt"
	"slices"
	"strings"
)

var soundGuard = guardWith("PreToolUse", refusal)

const stdinHint = "read the event as JSON from stdin"

var eventFromArguments = &Rule{
	Name:     "event-from-arguments",
	Severity: Error,
	Item:     ReadsStdin,
	Summary:  "A hook looks for the event in an argument that nobody passes.",
	Reason:   "Claude Code sends the event on stdin and adds no arguments, so the value is always empty and a guard never trips.",
	Bad:      bashWith("PostToolUse", "Edit", `gofmt -w "$1"`),
	Good:     bashWith("PostToolUse", "Edit", readPath, `gofmt -w "$file"`),
	Check: eachHandler(func(r reading) {
		if r.code.ReadsStdin || r.code.Partial || len(r.code.MissingArguments) == 0 {
			return
		}
		argument := r.code.MissingArguments[0]
		f := r.report(argument.Span, fmt.Sprintf("%s is never passed and stdin is never read, so the hook does not see the event", argument.Text), stdinHint)
		if !r.Event.Name.AboutTool() && !r.Event.CanBlock() || argument.Text == "$@" {
			f.Severity = Warning
		}
	}),
}

var madeUpVariable = &Rule{
	Name:     "made-up-variable",
	Severity: Error,
	Item:     ReadsStdin,
	Summary:  "A hook looks for the event in a variable that Claude Code does not set.",
	Reason:   "Names such as $CLAUDE_TOOL_INPUT and $TOOL_NAME are common in published hooks, and always empty. The event comes on stdin.",
	Bad:      commandWith("PostToolUse", "Edit", `gofmt -w "$CLAUDE_FILE_PATH"`),
	Good:     commandWith("PostToolUse", "Edit", `gofmt -w "$(jq -r .tool_input.file_path)"`),
	Check: eachHandler(func(r reading) {
		var reported []string
		for _, variable := range r.code.Variables {
			field, certain := fieldMeant(variable.Text)
			if field == "" || slices.Contains(reported, variable.Text) || !certain && (r.code.ReadsStdin || r.code.Partial) {
				continue
			}
			reported = append(reported, variable.Text)
			f := r.report(variable.Span, fmt.Sprintf("Claude Code never sets $%s, so it is always empty here", variable.Text), stdinHint+", where this is "+field)
			switch {
			case r.code.Reads(field) || r.code.ReadsStdin && (r.code.Partial || r.code.Delegates || field == "the whole object"):
				f.Severity = Info // only a fallback
			case r.code.ReadsStdin || !certain || field == "session_id":
				f.Severity = Warning
			}
		}
	}),
}

// fieldMeant returns the field of the event that a variable's name stands for, or "".
// Without a prefix such as CLAUDE_, the variable may also be the user's own.
func fieldMeant(variable string) (field string, certain bool) {
	name := strings.TrimPrefix(strings.TrimPrefix(strings.TrimPrefix(variable, "CLAUDE_"), "CODE_"), "HOOK_")
	certain = strings.HasPrefix(variable, "CLAUDE_")
	switch name {
	case "TOOL_NAME", "TOOL_INPUT", "TOOL_RESPONSE":
		return strings.ToLower(name), certain
	case "TOOL_ARGS", "TOOL_ARGUMENTS", "TOOL_PARAMS", "TOOL_PARAMETERS":
		return "tool_input", certain
	case "TOOL_OUTPUT", "TOOL_RESULT":
		return "tool_response", certain
	case "FILE_PATH", "FILE_PATHS", "TOOL_FILE_PATH", "TOOL_FILE", "EDITED_FILE", "MODIFIED_FILE":
		return "tool_input.file_path", certain
	case "TOOL_COMMAND", "COMMAND":
		return "tool_input.command", certain
	case "FILE", "FILES", "FILENAME", "FILE_NAME":
		return "tool_input.file_path", certain
	case "USER_PROMPT", "USER_MESSAGE", "PROMPT_TEXT":
		return "prompt", certain
	case "STOP_HOOK_ACTIVE", "TRANSCRIPT_PATH":
		return strings.ToLower(name), certain
	}
	if inner, ok := strings.CutPrefix(name, "TOOL_INPUT_"); ok {
		return "tool_input." + strings.ToLower(inner), certain
	}
	if name == variable || variable == "CLAUDE_CODE_SESSION_ID" {
		return "", false
	}
	switch name {
	case "INPUT", "EVENT_JSON", "EVENT_DATA", "PAYLOAD", "DATA":
		field = "the whole object"
	case "EVENT", "EVENT_NAME", "EVENT_TYPE":
		field = "hook_event_name"
	case "BASH_COMMAND":
		field = "tool_input.command"
	case "TOOL":
		field = "tool_name"
	case "NOTIFICATION", "NOTIFICATION_MESSAGE", "MESSAGE":
		field = "message"
	case "PROMPT", "SESSION_ID":
		field = strings.ToLower(name)
	default:
		// A guess at a name that nobody has published yet.
		first, _, _ := strings.Cut(name, "_")
		last := name[strings.LastIndexByte(name, '_')+1:]
		if slices.Contains([]string{"TOOL", "EDIT", "EDITED", "MODIFIED", "CHANGED", "CURRENT", "TARGET", "WRITE", "FILE"}, first) &&
			slices.Contains([]string{"FILE", "FILES", "PATH", "PATHS", "NAME", "CONTENT", "COMMAND", "JSON"}, last) {
			return "under tool_input", false
		}
	}
	return field, certain
}

var stdinReadTwice = &Rule{
	Name:     "stdin-read-twice",
	Severity: Error,
	Item:     ReadsStdin,
	Summary:  "A hook reads stdin again after draining it.",
	Reason:   "The first reader takes all of the event, so the second sees nothing.",
	Bad:      bashWith("PostToolUse", "Edit", `cd "$(jq -r .cwd)"`, `gofmt -w "$(jq -r .tool_input.file_path)"`),
	Good:     bashWith("PostToolUse", "Edit", `event=$(cat)`, `cd "$(jq -r .cwd <<<"$event")"`, `gofmt -w "$(jq -r .tool_input.file_path <<<"$event")"`),
	Check: eachHandler(func(r reading) {
		if len(r.code.Rereads) > 0 && !slices.ContainsFunc([]string{"lru_cache", "functools.cache", "@cache"}, r.code.Mentions) {
			r.report(r.code.Rereads[0], "stdin has been read to its end already, so this second read gets nothing of the event",
				"read it once into a variable, and take each field from that")
		}
	}),
}

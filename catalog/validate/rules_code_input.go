package validate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/validate/source"
)

const stdinHint = "read the event as JSON from stdin"

// absent returns the inputs of one kind that the handler looks for and never gets.
func (r reading) absent(kind source.InputKind) []*source.Input {
	return slices.DeleteFunc(slices.Clone(r.code.Absent), func(in *source.Input) bool { return in.Kind != kind })
}

// disarms reports whether the hook is a guard that can never block, for want of an input.
func (r reading) disarms(input *source.Input) bool {
	return input.Wanted && r.code.Disarmed && r.Event.CanBlock()
}

// suffersFrom reports whether the absence of an input shows: the empty value is used, or the hook gives up.
func (r reading) suffersFrom(input *source.Input) bool {
	return input.Used || (input.Wanted && (r.code.Disarmed || r.code.Idle))
}

var eventFromArguments = &Rule{
	Name:     "event-from-arguments",
	Severity: Error,
	Item:     ReadsStdin,
	Summary:  "A hook looks for the event in an argument that nobody passes.",
	Reason: "Claude Code sends the event on stdin and adds no arguments, so the value is always empty " +
		"and a guard never trips.",
	Bad:  bashWith("PostToolUse", "Edit", `gofmt -w "$1"`),
	Good: formatOnEdit,
	Check: eachHandler(func(r reading) {
		arguments := r.absent(source.Argument)
		i := slices.IndexFunc(arguments, r.suffersFrom)
		if i < 0 || r.code.ReadsStdin || r.code.Unseen {
			return
		}
		f := r.report(arguments[i].Span,
			arguments[i].Text+" is never passed and stdin is never read, so the hook does not see the event", stdinHint)
		switch {
		case r.disarms(arguments[i]):
		case r.Event.Name.AboutTool() || r.Event.CanBlock() || r.code.Idle:
			f.Severity = Warning
		default:
			f.Severity = Info // on this event, it may need nothing from the client
		}
	}),
}

var madeUpVariable = &Rule{
	Name:     "made-up-variable",
	Severity: Error,
	Item:     ReadsStdin,
	Summary:  "A hook looks for the event in a variable that Claude Code does not set.",
	Reason: "Names such as $CLAUDE_TOOL_INPUT and $TOOL_NAME are common in published hooks, and always empty. " +
		"The event comes on stdin.",
	Bad:  bashWith("PostToolUse", "Edit", `gofmt -w "$CLAUDE_FILE_PATH"`),
	Good: formatOnEdit,
	Check: eachHandler(func(r reading) {
		for _, variable := range r.absent(source.Variable) {
			field := fieldMeant(variable.Text)
			if field == "" || !r.suffersFrom(variable) || (r.code.Reads(field) && !r.disarms(variable)) {
				continue
			}
			f := r.reportCause(stdinHint, variable.Span,
				fmt.Sprintf("Claude Code never sets $%s, so it is always empty here", variable.Text),
				stdinHint+", where this is "+field)
			// Without the prefix, it may be a variable of the user's own.
			isClients := strings.HasPrefix(variable.Text, "CLAUDE_")
			isVital := !r.code.ReadsStdin && field != "session_id" && field != "hook_event_name"
			if isCertain := isClients && isVital; !isCertain && !r.disarms(variable) {
				f.Severity = Warning
			}
		}
	}),
}

// eventVariables are the variables in which published hooks look for a field of the event, without any
// CLAUDE_, CODE_ or HOOK_ in front. Those that need a prefix are too common a name without one.
var eventVariables = []struct {
	field       string
	names       []string
	needsPrefix []string
}{
	{"the whole object", nil, []string{"INPUT", "EVENT_JSON", "EVENT_DATA", "PAYLOAD", "DATA"}},
	{"hook_event_name", nil, []string{"EVENT", "EVENT_NAME", "EVENT_TYPE"}},
	{"session_id", nil, []string{"SESSION_ID"}},
	{"transcript_path", []string{"TRANSCRIPT_PATH"}, nil},
	{"stop_hook_active", []string{"STOP_HOOK_ACTIVE"}, nil},
	{"tool_name", []string{"TOOL_NAME"}, []string{"TOOL"}},
	{"tool_input", []string{"TOOL_INPUT", "TOOL_ARGS", "TOOL_ARGUMENTS", "TOOL_PARAMS", "TOOL_PARAMETERS"}, nil},
	{"tool_response", []string{"TOOL_RESPONSE", "TOOL_OUTPUT", "TOOL_RESULT"}, nil},
	{"tool_input.command", []string{"TOOL_COMMAND", "COMMAND"}, []string{"BASH_COMMAND"}},
	{
		"tool_input.file_path",
		[]string{"FILE", "FILES", "FILENAME", "FILE_NAME", "FILE_PATH", "FILE_PATHS", "TOOL_FILE", "TOOL_FILE_PATH",
			"EDITED_FILE", "MODIFIED_FILE"},
		[]string{"EDITED_PATH", "EDITED_FILES", "MODIFIED_FILES", "CHANGED_FILE", "CHANGED_FILES", "CURRENT_FILE",
			"TARGET_FILE", "TOOL_PATH"},
	},
	{"tool_input.content", nil, []string{"FILE_CONTENT", "TOOL_CONTENT"}},
	{"prompt", []string{"USER_PROMPT", "USER_MESSAGE", "PROMPT_TEXT"}, []string{"PROMPT"}},
	{"message", nil, []string{"NOTIFICATION", "NOTIFICATION_MESSAGE", "MESSAGE"}},
}

// fieldMeant returns the field of the event that a variable stands for, or "".
func fieldMeant(variable string) string {
	if variable == "CLAUDE_CODE_SESSION_ID" {
		return "" // the client does set this one
	}
	name := strings.TrimPrefix(strings.TrimPrefix(strings.TrimPrefix(variable, "CLAUDE_"), "CODE_"), "HOOK_")
	for _, row := range eventVariables {
		if slices.Contains(row.names, name) || (name != variable && slices.Contains(row.needsPrefix, name)) {
			return row.field
		}
	}
	if inner, ok := strings.CutPrefix(name, "TOOL_INPUT_"); ok {
		return "tool_input." + strings.ToLower(inner)
	}
	return ""
}

var unmatchedTool = &Rule{
	Name:     "unmatched-tool",
	Severity: Error,
	Item:     BlocksClearly,
	Summary:  "A guard waits for a tool that its matcher never lets through.",
	Reason:   "Its test of tool_name always fails, so it can never block. For the matcher Task, the event says Agent.",
	Bad:      bashWith("PreToolUse", "Task", readTool, `[ "$tool" = Task ] || exit 0`, sayWhy, "exit 2"),
	Good:     bashWith("PreToolUse", "Agent", readTool, `[ "$tool" = Agent ] || exit 0`, sayWhy, "exit 2"),
	Check: eachKnownEvent(func(r reading) {
		tools := r.absent(source.Tool)
		if len(tools) == 0 || !r.disarms(tools[0]) {
			return
		}
		hasOtherCause := func(in *source.Input) bool { return in.Kind != source.Tool && in.Used }
		guardsElsewhere := func(h *WrittenHandler) bool { return h != r.WrittenHandler && !h.code.Disarmed }
		siblings := r.siblings(tools[0].Span)
		if slices.ContainsFunc(r.code.Absent, hasOtherCause) || slices.ContainsFunc(siblings, guardsElsewhere) {
			return
		}
		f := r.report(tools[0].Span,
			fmt.Sprintf("tool_name is never %s here, so this guard can never block", quote(tools[0].Text)),
			"test for "+strings.Join(r.tools(), " or ")+", or change the matcher")
		if len(r.code.Writes) > 0 || r.code.Partial {
			f.Severity = Warning // it may be registered here for its other work
		}
	}),
}

// tools returns what tool_name can be, or nil unless the matcher names the tools one by one.
func (h *WrittenHandler) tools() (tools []string) {
	if !h.Event.Name.AboutTool() {
		return nil
	}
	matcher, _ := claude.ParseMatcher(h.Event.Name, h.Matcher) // one that is not valid has no names
	for _, name := range matcher.Names {
		switch {
		case claude.ToolAliases[name] != "":
			tools = append(tools, claude.ToolAliases[name])
		case slices.Contains(claude.Tools, name), strings.HasPrefix(name, claude.MCPPrefix):
			tools = append(tools, name)
		}
	}
	return tools
}

var stdinReadTwice = &Rule{
	Name:     "stdin-read-twice",
	Severity: Error,
	Item:     ReadsStdin,
	Summary:  "A hook reads stdin again after draining it.",
	Reason: "The first reader takes all of the event, so the second sees nothing. " +
		"An interpreter that gets its script from a here-document is such a reader.",
	Bad: bashWith("PostToolUse", "Edit", `cd "$(jq -r .cwd)"`, readPath, `gofmt -w "$file"`),
	Good: bashWith("PostToolUse", "Edit", `event=$(cat)`, `get() { jq -r "$1" <<<"$event"; }`,
		`cd "$(get .cwd)"`, `file=$(get .tool_input.file_path)`, `gofmt -w "$file"`),
	Check: eachHandler(func(r reading) {
		for _, read := range r.code.Rereads {
			message := "stdin has been read to its end already, so this second read gets nothing of the event"
			hint := "read it once into a variable, and take each field from that"
			if read.OfScript {
				message = "stdin held this script itself, so this read gets nothing of the event"
				hint = "put the script in a file, or pass it with -c or -e"
			}
			f := r.report(read.Span, message, hint)
			if read.Cause == source.Other {
				f.Severity = Warning // it may be for a mode that is not used here
			}
		}
	}),
}

// freeText are the fields in which quotes are common.
var freeText = []string{
	"tool_input.command", "tool_input.content", "tool_input.new_string", "tool_input.old_string", "tool_input.prompt",
	"prompt", "last_assistant_message",
}

var jsonByPattern = &Rule{
	Name:     "json-by-pattern",
	Severity: Warning,
	Item:     ReadsStdin,
	Summary:  "A hook cuts a field out of the event with sed, grep or another pattern.",
	Reason: `The pattern stops at the first escaped quote. Of echo "a" && terraform destroy, a guard then ` +
		`sees only echo \.`,
	Bad: bashWith("PreToolUse", "Bash", `cmd=$(grep -o '"command":"[^"]*')`,
		ifDestroys, "  "+sayWhy, "  exit 2", "fi"),
	Good: soundGuard,
	Check: eachHandler(func(r reading) {
		for _, field := range r.code.Cuts {
			if slices.Contains(freeText, field.Text) {
				r.report(field.Span,
					fmt.Sprintf("this pattern takes %s only up to the first quote in it, so the hook misses the rest", field.Text),
					"parse the JSON, as with jq -r ."+field.Text)
			}
		}
	}),
}

package validate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/validate/source"
	"github.com/rba/rba/internal/suggest"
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

var wrongEventField = &Rule{
	Name:     "wrong-event-field",
	Severity: Warning,
	Item:     ReadsStdin,
	Summary:  "A hook reads a field that its event does not have.",
	Reason:   "The value is always empty, so a guard never trips and nothing says so. A tool's arguments are under tool_input.",
	Bad:      bashWith("PostToolUse", "Edit", `gofmt -w "$(jq -r .file_path)"`),
	Good:     bashWith("PostToolUse", "Edit", `gofmt -w "$(jq -r .tool_input.file_path)"`),
	Check: eachKnownEvent(func(r reading) {
		if len(r.code.Fields) == 0 {
			return
		}
		known := r.eventFields()
		var reported []string
		for _, field := range r.code.Fields {
			if !lacks(known, field.Text) || slices.Contains(reported, field.Text) {
				continue
			}
			reported = append(reported, field.Text)
			if !slices.ContainsFunc(r.siblings(field.Span), func(h *Handler) bool { return h != r.Handler && !lacks(h.eventFields(), field.Text) }) {
				r.reportField(field, known)
			}
		}
	}),
}

func (r reading) reportField(field source.Mark, known []string) {
	meant := r.fieldFor(field.Text, known)
	// Code that reads a field that works as well has a fallback, or also serves another event or tool.
	hasOther := slices.ContainsFunc(r.code.Fields, func(other source.Mark) bool {
		const nearby = 60 // bytes
		isBeside := other.File == field.File && max(other.Start-field.End, field.Start-other.End) < nearby && !strings.HasPrefix(field.Text, other.Text)
		return other.Text == meant || meant == "" && slices.Contains(known, other.Text) && (isSubstance(other.Text) || isBeside)
	})
	if hasOther {
		return
	}
	hint := "read " + meant
	if meant == "" {
		own := slices.DeleteFunc(slices.Clone(known), func(name string) bool { return !isSubstance(name) })
		hint = "it has " + strings.Join(append(own, "cwd", "session_id"), ", ") + " and the like"
	}
	f := r.report(field.Span, fmt.Sprintf("this hook's %s event has no field %s, so the value is always empty", r.Event.Name, field.Text), hint)
	if meant == "" && !isFieldElsewhere(field.Text) {
		f.Severity = Info // the client gains fields often
	}
}

// isSubstance holds for a field that says what an event is about, unlike those that every event has.
func isSubstance(field string) bool {
	return !slices.Contains([]string{
		"session_id", "transcript_path", "cwd", "hook_event_name", "prompt_id", "permission_mode", "effort", "agent_id", "agent_type",
		"scratchpad_dir", "tool_name", "tool_input", "tool_use_id", "mcp_server", "duration_ms",
	}, field)
}

func isFieldElsewhere(field string) bool {
	if name, ok := strings.CutPrefix(field, "tool_input."); ok {
		return slices.ContainsFunc(claude.Tools, func(tool string) bool { return slices.Contains(claude.InputFields(tool), name) })
	}
	return slices.ContainsFunc(claude.Events, func(e claude.Event) bool { return slices.Contains(claude.Fields(e.Name), field) })
}

// eventFields returns the fields that the handler can be sent. It has those of tool_input only if the tools are known.
func (h *Handler) eventFields() []string {
	fields := claude.Fields(h.Event.Name)
	matcher, err := claude.ParseMatcher(h.Event.Name, h.Matcher)
	if !h.Event.Name.AboutTool() || err != nil {
		return fields
	}
	var inputs []string
	for _, tool := range matcher.Names {
		if claude.InputFields(tool) == nil && !slices.Contains(claude.RetiredTools, tool) {
			return fields
		}
		for _, name := range claude.InputFields(tool) {
			if !slices.Contains(inputs, "tool_input."+name) {
				inputs = append(inputs, "tool_input."+name)
			}
		}
	}
	return append(fields, inputs...)
}

// lacks reports whether a field is certainly not among the known ones. Below a wrong one, nothing more is wrong.
func lacks(known []string, field string) bool {
	switch parent, _, nested := strings.Cut(field, "."); {
	case !nested:
	case parent != "tool_input" || strings.Count(field, ".") > 1:
		return false
	case !slices.ContainsFunc(known, func(name string) bool { return strings.HasPrefix(name, "tool_input.") }):
		return false
	}
	return !slices.Contains(known, field)
}

// fieldFor returns the known field that a wrong one stands for, or "".
func (r reading) fieldFor(wrong string, known []string) string {
	if meant, ok := suggest.Closest(wrong, known); ok {
		return meant
	}
	if r.Event.Name.AboutTool() && isFieldElsewhere("tool_input."+wrong) && !lacks(known, "tool_input."+wrong) {
		return "tool_input." + wrong
	}
	var guesses []string
	switch strings.ToLower(strings.ReplaceAll(wrong, "_", "")) {
	case "tool":
		guesses = []string{"tool_name"}
	case "input", "params", "parameters", "args", "arguments", "toolargs", "toolparams":
		guesses = []string{"tool_input", "prompt"}
	case "toolresult", "tooloutput", "output", "result", "response":
		guesses = []string{"tool_response", "last_assistant_message"}
	case "userprompt", "usermessage", "userinput", "message", "text", "content", "query":
		guesses = []string{"prompt", "message"}
	case "event", "eventname", "hookevent", "hookname":
		guesses = []string{"hook_event_name"}
	case "toolinput.path", "toolinput.file", "toolinput.filename", "toolinput.filepath", "path", "file", "filepath":
		guesses = []string{"tool_input.file_path", "tool_input.notebook_path"}
	case "toolinput.cmd", "cmd":
		guesses = []string{"tool_input.command"}
	case "toolinput.content":
		guesses = []string{"tool_input.new_string"}
	case "toolinput.newstring":
		guesses = []string{"tool_input.content"}
	}
	if i := slices.IndexFunc(guesses, func(guess string) bool { return slices.Contains(known, guess) }); i >= 0 {
		return guesses[i]
	}
	return ""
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

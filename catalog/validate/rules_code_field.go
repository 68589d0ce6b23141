package validate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/validate/source"
	"github.com/rba/rba/internal/suggest"
)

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
		"model", "context_window", "scratchpad_dir", "tool_name", "tool_input", "tool_use_id", "mcp_server", "duration_ms",
	}, field)
}

func isFieldElsewhere(field string) bool {
	if name, ok := strings.CutPrefix(field, "tool_input."); ok {
		return slices.ContainsFunc(claude.Tools, func(tool string) bool { return slices.Contains(claude.InputFields(tool), name) })
	}
	return claude.IsField(field)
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

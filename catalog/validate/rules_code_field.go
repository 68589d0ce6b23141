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
	Summary:  "A hook reads a field that its event, or its tool's response, does not have.",
	Reason: "The value is always empty, and nothing says so. It is an error where a guard can then never block. " +
		"A tool's arguments are under tool_input.",
	Bad:  bashWith("PostToolUse", "Edit", `file=$(jq -r .file_path)`, `gofmt -w "$file"`),
	Good: formatOnEdit,
	Check: eachKnownEvent(func(r reading) {
		for _, field := range r.absent(source.Field) {
			getsIt := func(h *WrittenHandler) bool {
				isSame := func(other *source.Input) bool { return other.Text == field.Text }
				return h.code.Reads(field.Text) && !slices.ContainsFunc(h.code.Absent, isSame)
			}
			if r.code.Reads(field.Text) && !slices.ContainsFunc(r.siblings(field.Span), getsIt) {
				r.checkField(field)
			}
		}
	}),
}

func (r reading) checkField(field *source.Input) {
	meant := fieldFor(field.Text, field.Known)
	isResponse := strings.HasPrefix(field.Text, "tool_response.")
	// Code that also reads the right field has the wrong one for another agent, or for another version.
	hasOther := r.code.Reads(meant)
	if !field.Wanted || strings.HasPrefix(field.Text, "tool_input.") {
		hasOther = hasOther || r.readsBeside(field)
	}
	isHarmless := !field.Wanted && meant == "" && !isResponse
	if !r.disarms(field) && (hasOther || isHarmless) {
		return
	}
	consequence, severity := "the value is always empty", Warning
	switch {
	case meant == "" && !isResponse && !isFieldElsewhere(field.Text):
		severity = Info // the client gains fields often
	case r.disarms(field):
		consequence, severity = "this guard can never block", Error
	case r.onlySkipsFailures(field):
		severity = Info // calls that failed never come here, so the hook works as it was meant to
	}
	message := fmt.Sprintf("this hook's %s event has no field %s, so %s", r.Event.Name, field.Text, consequence)
	r.reportCause("the event's shape", field.Span, message, fieldHint(field, meant)).Severity = severity
}

// onlySkipsFailures reports whether the code looks for a field only in order to pass over calls that failed.
func (r reading) onlySkipsFailures(field *source.Input) bool {
	isOnlyTested := !field.Used || r.code.GivesUpLess // a comparison with a number counts as a use
	return slices.Contains(outcomeFields, field.Text) && isOnlyTested && r.code.DoesAsMuch
}

// readsBeside reports whether the code reads a field that is there, in the object in which it misses another.
func (r reading) readsBeside(missed *source.Input) bool {
	parent := missed.Text[:strings.IndexByte(missed.Text, '.')+1]
	return slices.ContainsFunc(missed.Known, func(name string) bool {
		return strings.HasPrefix(name, parent) && !slices.Contains(commonFields, name) && r.code.Reads(name)
	})
}

func fieldHint(field *source.Input, meant string) string {
	parent, _, isNested := strings.Cut(field.Text, ".")
	switch {
	case parent == "tool_response" && slices.Contains(field.Known, "tool_response.stdout"):
		return "read tool_response.stdout and stderr; a command that fails fires PostToolUseFailure instead"
	case meant != "":
		return "read " + meant
	}
	const mostNames = 6
	var own []string
	for _, name := range field.Known {
		isBeside := isNested == strings.Contains(name, ".") && (!isNested || strings.HasPrefix(name, parent))
		if isBeside && !slices.Contains(commonFields, name) && len(own) < mostNames {
			own = append(own, name)
		}
	}
	return "it has " + strings.Join(append(own, "cwd"), ", ") + " and the like"
}

// commonFields say nothing of what an event is about.
var commonFields = []string{
	"session_id", "transcript_path", "cwd", "hook_event_name", "prompt_id", "permission_mode", "effort", "agent_id",
	"agent_type", "model", "context_window", "scratchpad_dir", "tool_use_id", "mcp_server", "duration_ms",
}

// outcomeFields are where hooks look to learn whether a call has failed.
var outcomeFields = []string{
	"tool_response.success", "tool_response.error", "tool_response.isError", "tool_response.is_error",
	"tool_response.exit_code", "tool_response.exitCode",
}

func isFieldElsewhere(field string) bool {
	if name, ok := strings.CutPrefix(field, "tool_input."); ok {
		return claude.IsInputField(name)
	}
	return claude.IsField(field)
}

// fieldGuesses lists wrong names, in lower case and without underscores, and the fields that they may stand for.
var fieldGuesses = []struct{ wrong, meant []string }{
	{[]string{"tool"}, []string{"tool_name"}},
	{[]string{"agentname", "subagentname", "subagenttype"}, []string{"agent_type"}},
	{
		[]string{"input", "params", "parameters", "args", "arguments", "toolargs", "toolparams"},
		[]string{"tool_input", "prompt"},
	},
	{
		[]string{"toolresult", "tooloutput", "output", "result", "response"},
		[]string{"tool_response", "last_assistant_message"},
	},
	{
		[]string{"userprompt", "usermessage", "userinput", "message", "text", "content", "query"},
		[]string{"prompt", "message"},
	},
	{[]string{"event", "eventname", "hookevent", "hookname", "hooktype"}, []string{"hook_event_name"}},
	{
		[]string{"toolinput.path", "toolinput.file", "toolinput.filename", "path", "file", "filepath"},
		[]string{"tool_input.file_path", "tool_input.notebook_path"},
	},
	{[]string{"toolinput.cmd", "cmd"}, []string{"tool_input.command"}},
	{[]string{"toolinput.content"}, []string{"tool_input.new_string"}},
	{[]string{"toolinput.newstring"}, []string{"tool_input.content"}},
	{[]string{"toolresponse.output", "toolresponse.content"}, []string{"tool_response.stdout"}},
}

// fieldFor returns the known field that a wrong one stands for, or "".
func fieldFor(wrong string, known []string) string {
	parent, _, isNested := strings.Cut(wrong, ".")
	var beside []string
	for _, name := range known {
		if key, ok := strings.CutPrefix(name, parent+"."); ok && isNested {
			beside = append(beside, key)
		} else if !isNested && !strings.Contains(name, ".") {
			beside = append(beside, name)
		}
	}
	if key, ok := suggest.Closest(wrong[strings.IndexByte(wrong, '.')+1:], beside); ok {
		return wrong[:strings.IndexByte(wrong, '.')+1] + key
	}
	isInput := func(name string) bool { return strings.HasPrefix(name, "tool_input.") }
	anyInput := slices.Contains(known, "tool_input") && !slices.ContainsFunc(known, isInput)
	isKnown := func(name string) bool { return slices.Contains(known, name) || (anyInput && isInput(name)) }
	guesses := []string{}
	if claude.IsInputField(wrong) {
		guesses = append(guesses, "tool_input."+wrong)
	}
	for _, row := range fieldGuesses {
		if slices.Contains(row.wrong, strings.ToLower(strings.ReplaceAll(wrong, "_", ""))) {
			guesses = append(guesses, row.meant...)
		}
	}
	if i := slices.IndexFunc(guesses, isKnown); i >= 0 {
		return guesses[i]
	}
	return ""
}

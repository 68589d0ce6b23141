package claude

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/rba/rba/sdk"
)

// An Answer is how a command handler ended.
type Answer struct {
	ExitCode int    `json:"exitCode"`
	Stdout   string `json:"stdout,omitempty"`
	Stderr   string `json:"stderr,omitempty"`
	TimedOut bool   `json:"timedOut,omitempty"`
}

// A Decision is what becomes of the action that an event announces.
type Decision string

// The decisions, from the weakest to the strongest.
const (
	// Undecided leaves the action to the usual permission checks.
	Undecided Decision = ""
	// Allowed skips the user's permission prompt.
	Allowed Decision = "allowed"
	Asked   Decision = "asked"
	// Refused prevents the action. After a tool call, which cannot be undone, it only gives Claude the reason.
	Refused Decision = "refused"
)

// An Outcome is what the client makes of one answer, or of all the answers to an event.
type Outcome struct {
	Decision Decision `json:"decision,omitempty"`
	Reasons  []string `json:"reasons,omitempty"`
	// Context is further text for Claude, and Warnings are for the user.
	Context  []string `json:"context,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
	// Input and Output replace those of the tool call.
	Input  json.RawMessage `json:"updatedInput,omitempty"`
	Output json.RawMessage `json:"updatedOutput,omitempty"`
	// Halts ends Claude's turn, though a tool call that is under way still runs.
	Halts bool `json:"halts,omitempty"`
	// Failures say how a handler failed. The user gets a notice, and only onFailure makes that a refusal.
	Failures []string `json:"failures,omitempty"`
	// Ignored describes what a handler evidently meant and the client drops without a word.
	Ignored []string `json:"ignored,omitempty"`
}

// Combine returns the outcome of several handlers, listed in the order in which they finished.
func Combine(outcomes ...Outcome) Outcome {
	var all Outcome
	strength := func(d Decision) int { return slices.Index([]Decision{Undecided, Allowed, Asked, Refused}, d) }
	for _, o := range outcomes {
		if strength(o.Decision) > strength(all.Decision) {
			all.Decision, all.Reasons = o.Decision, nil
		}
		if o.Decision == all.Decision {
			all.Reasons = append(all.Reasons, o.Reasons...)
		}
		if o.Input != nil {
			all.Input = o.Input
		}
		if o.Output != nil {
			all.Output = o.Output
		}
		all.Halts = all.Halts || o.Halts
		all.Context = append(all.Context, o.Context...)
		all.Warnings = append(all.Warnings, o.Warnings...)
		all.Failures = append(all.Failures, o.Failures...)
		all.Ignored = append(all.Ignored, o.Ignored...)
	}
	return all
}

// Outcome returns what the client does with the handler's answer.
func (s Selected) Outcome(a Answer) Outcome {
	event, _ := LookupEvent(s.Event)
	o := s.read(event, a)
	if s.Handler.InBackground() {
		return s.inBackground(event, o, a)
	}
	if len(o.Failures) > 0 && s.refusesOnFailure(event) {
		return Outcome{Decision: Refused, Reasons: o.Failures, Failures: o.Failures}
	}
	return o
}

func (s Selected) refusesOnFailure(event Event) bool {
	if s.Event == sdk.WorktreeCreate { // nothing else makes the worktree
		return true
	}
	return s.Handler.OnFailure == "block" && event.FailureEffect() != NoEffect
}

func (s Selected) read(event Event, a Answer) Outcome {
	if a.TimedOut {
		return failed("it did not end within %s", s.Timeout())
	}
	stderr := strings.TrimSpace(a.Stderr)
	out, err := parseOutput(s.Event, a.Stdout)
	if err != nil && a.ExitCode != 2 {
		return failed("%v", err)
	}
	var o Outcome
	if err == nil {
		o = s.readOutput(event, out)
	}
	switch {
	case a.ExitCode == 0 && out == nil:
		return readText(event, a.Stdout)
	case a.ExitCode == 0 || o.Decision == Refused:
	case a.ExitCode == 2 && event.Exit2 != NoEffect && !s.scriptIsMissing(a):
		o.Decision, o.Reasons = Refused, nonEmpty(stderr)
	case out == nil || a.ExitCode == 2 || s.refusesOnFailure(event):
		o.Failures = nonEmpty(strings.TrimSuffix(fmt.Sprintf("it exited %d: %s", a.ExitCode, stderr), ": "))
	}
	return o
}

// scriptIsMissing holds where the client takes exit code 2 for an interpreter that found no script.
func (s Selected) scriptIsMissing(a Answer) bool {
	stderr := strings.ToLower(a.Stderr)
	saysMissing := strings.Contains(stderr, "no such file") || strings.Contains(stderr, "can't open")
	isPluginsPrompt := s.Event == sdk.UserPromptSubmit && s.PluginRoot != ""
	isExcused := s.Event.LoopsOnRefusal() || isPluginsPrompt
	return isExcused && saysMissing && strings.TrimSpace(a.Stdout) == ""
}

func readText(event Event, stdout string) (o Outcome) {
	if event.StdoutToClaude {
		o.Context = nonEmpty(strings.TrimSpace(stdout))
	}
	for _, sign := range []string{`"hookSpecificOutput"`, `"systemMessage"`, `"decision"`} {
		if !event.StdoutToClaude && strings.Contains(stdout, sign) {
			o.Ignored = []string{"its answer is read as plain text, because stdout holds more or less than one JSON object"}
		}
	}
	return o
}

func (s Selected) readOutput(event Event, out output) Outcome {
	specific := out.object("hookSpecificOutput")
	o := Outcome{
		Warnings: nonEmpty(out.text("systemMessage")),
		Halts:    string(out["continue"]) == "false",
		Ignored:  out.misplaced(s.Event),
	}
	if o.Halts {
		o.Warnings = append(o.Warnings, nonEmpty(out.text("stopReason"))...)
	}
	// From here on, only what this event takes.
	shapes := specificShapes(s.Event)
	for field := range specific {
		if _, taken := shapes[field]; !taken {
			delete(specific, field)
		}
	}
	o.Context = nonEmpty(specific.text("additionalContext"))
	permission := specific.object("decision")
	verdict := cmp.Or(specific.text("permissionDecision"), permission.text("behavior"), specific.text("action"))
	reason := cmp.Or(specific.text("permissionDecisionReason"), permission.text("message"), out.text("reason"))
	switch blocks := out.text("decision") == "block"; {
	case verdict == "deny", verdict == "decline", blocks && event.Exit2 != NoEffect:
		o.Decision, o.Reasons = Refused, nonEmpty(reason)
	case blocks:
		o.Ignored = append(o.Ignored, fmt.Sprintf(`%s takes no "decision": "block"`, s.Event))
	case verdict == "ask":
		o.Decision, o.Reasons = Asked, nonEmpty(reason)
	case verdict == "allow", out.text("decision") == "approve" && s.Event == sdk.PreToolUse:
		o.Decision = Allowed
	}
	s.readRewrites(&o, specific)
	if s.Event == sdk.PreSkillShellCommand {
		// Nobody is asked about a skill's command, and it cannot be rewritten: each of these keeps it from running.
		if verdict == "ask" || verdict == "defer" || o.Input != nil {
			o.Decision, o.Reasons, o.Input = Refused, nonEmpty(reason), nil
		}
	}
	return o
}

func (s Selected) readRewrites(o *Outcome, specific output) {
	if o.Input = specific["updatedInput"]; o.Input == nil {
		o.Input = specific.object("decision")["updatedInput"]
	}
	if s.Aliased {
		o.Input = nil
	}
	o.Output = specific["updatedToolOutput"]
	if strings.HasPrefix(s.Payload.Tool(), MCPPrefix) {
		if o.Output == nil {
			o.Output = specific["updatedMCPToolOutput"]
		}
	} else if o.Output != nil && !isResponse(s.Payload.Tool(), o.Output) {
		o.Output, o.Ignored = nil, append(o.Ignored, `"updatedToolOutput" must have the shape of tool_response`)
	}
}

// isResponse holds for an object with the fields that a tool's response cannot do without.
func isResponse(tool string, value json.RawMessage) bool {
	var response output
	_ = json.Unmarshal(value, &response) // anything but an object leaves it nil
	required := map[string][]string{
		"Bash": {"stdout", "stderr", "interrupted"}, "Read": {"type", "file"}, "Grep": {"numFiles", "filenames"},
	}
	isMissing := func(field string) bool { return response[field] == nil }
	return response != nil && !slices.ContainsFunc(required[tool], isMissing)
}

// inBackground keeps what can still matter once the client has moved on.
func (s Selected) inBackground(event Event, o Outcome, a Answer) Outcome {
	late := Outcome{Context: o.Context, Warnings: o.Warnings, Failures: o.Failures, Ignored: o.Ignored}
	switch {
	case o.Decision == Refused && s.Handler.AsyncRewake && event.Exit2 == Feedback:
		late.Decision, late.Reasons = Refused, o.Reasons
	case o.Decision == Refused && s.Handler.AsyncRewake:
		late.Context = append(late.Context, o.Reasons...)
	case o.Decision != Undecided || o.Input != nil || o.Output != nil:
		late.Ignored = append(late.Ignored, "a handler that runs in the background can neither decide nor rewrite")
		if a.ExitCode == 2 {
			late.Context = append(late.Context, o.Reasons...)
		}
	}
	return late
}

func failed(format string, args ...any) Outcome {
	return Outcome{Failures: []string{fmt.Sprintf(format, args...)}}
}

func nonEmpty(text string) []string {
	if text == "" {
		return nil
	}
	return []string{text}
}

package agenthooks

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/agents"
	"github.com/rba/rba/sdk"
)

// A printed answer has the members that any of the agents acts on.
type printed struct {
	Type, Message            string // Copilot's line for the user
	Decision, Reason         string
	SystemMessage            string
	Behavior                 string
	PermissionDecision       string
	PermissionDecisionReason string
	AdditionalContext        string
	ModifiedResult           *struct{ TextResultForLlm json.RawMessage }
	HookSpecificOutput       struct {
		PermissionDecision, PermissionDecisionReason, AdditionalContext string
		Decision                                                        struct{ Behavior, Message string }
		UpdatedInput                                                    json.RawMessage
		ToolInput                                                       json.RawMessage `json:"tool_input"`
	}

	// Cursor's own.
	Permission   string
	Continue     *bool
	AgentMessage string          `json:"agent_message"`
	UserMessage  string          `json:"user_message"`
	Followup     string          `json:"followup_message"`
	Context      string          `json:"additional_context"`
	MCPOutput    json.RawMessage `json:"updated_mcp_tool_output"`
}

const exitRefused = 2

// Outcome returns what an agent makes of a handler's answer. The event has Claude Code's name.
func Outcome(a *agents.Agent, event sdk.EventName, h claude.Handler, answer claude.Answer) claude.Outcome {
	r := reading{event: event, stderr: strings.TrimSpace(answer.Stderr), code: answer.ExitCode}
	progress := r.readStdout(answer.Stdout)
	if a == &agents.Copilot {
		r.Warnings = progress
	}
	switch {
	case answer.TimedOut:
		r.Failures = []string{"it did not end in time"}
	case a == &agents.Codex:
		r.asCodex()
	case a == &agents.Copilot:
		r.asCopilot()
	case a == &agents.Cursor:
		r.asCursor()
	default:
		r.asGemini()
	}
	if a == &agents.Codex && h.OnFailure == "block" && len(r.Failures) > 0 {
		r.refuse(r.Failures[0])
	}
	return r.Outcome
}

// A reading is an answer on its way to an outcome.
type reading struct {
	claude.Outcome
	event   sdk.EventName
	printed printed
	isJSON  bool
	stderr  string
	code    int
}

// readStdout finds the answer, and returns the lines for the user that come before it.
func (r *reading) readStdout(stdout string) (progress []string) {
	values := json.NewDecoder(strings.NewReader(stdout))
	for {
		r.printed = printed{}
		if values.Decode(&r.printed) != nil {
			return progress
		}
		if r.printed.Type != "progress" {
			r.isJSON = true
			return progress
		}
		progress = append(progress, r.printed.Message)
	}
}

func (r *reading) refuse(reason string) { r.Decision, r.Reasons = claude.Refused, listOf(reason) }

func (r *reading) fail() {
	r.Failures = []string{strings.TrimSuffix(fmt.Sprintf("it exited %d: %s", r.code, r.stderr), ": ")}
}

// block is for Codex and Gemini, where the reason of a block takes the place of a tool's result.
func (r *reading) block(reason string) {
	if r.event != sdk.PostToolUse && r.event != sdk.PostToolUseFailure {
		r.refuse(reason)
		return
	}
	r.Output, _ = json.Marshal(reason) // a string always marshals
}

func decidesOnCall(event sdk.EventName) bool {
	return event == sdk.PreToolUse || event == sdk.PermissionRequest
}

func listOf(text string) []string {
	if text == "" {
		return nil
	}
	return []string{text}
}

func (r *reading) asCodex() {
	p, nested := r.printed, r.printed.HookSpecificOutput
	switch {
	case r.code == exitRefused && r.stderr != "":
		r.block(r.stderr)
	case r.code != 0:
		r.fail()
	case nested.PermissionDecision == "ask":
		r.Failures = []string{"it asked, and Codex cannot"}
	case nested.PermissionDecision == "deny", nested.Decision.Behavior == "deny":
		r.refuse(cmp.Or(nested.PermissionDecisionReason, nested.Decision.Message))
	case p.Decision == "block":
		r.block(p.Reason)
	case nested.PermissionDecision == "allow":
		r.Input = nested.UpdatedInput
	}
	r.Context, r.Warnings = listOf(nested.AdditionalContext), listOf(p.SystemMessage)
}

func (r *reading) asCopilot() {
	p, nested := r.printed, r.printed.HookSpecificOutput
	decision := cmp.Or(nested.PermissionDecision, p.PermissionDecision, p.Behavior)
	reason := cmp.Or(nested.PermissionDecisionReason, p.PermissionDecisionReason, p.Message)
	switch {
	case r.code == exitRefused && decidesOnCall(r.event):
		r.refuse("")
	case r.code != 0:
		r.fail()
		if r.event == sdk.PreToolUse {
			r.refuse("")
		}
	case decision == "deny":
		r.refuse(reason)
	case decision == "ask":
		r.Decision, r.Reasons = claude.Asked, listOf(reason)
	case decision == "allow":
		r.Decision = claude.Allowed
	case p.Decision == "block" && r.event != sdk.PreToolUse:
		r.block(p.Reason)
	case p.ModifiedResult != nil && r.event == sdk.PostToolUse:
		r.Output = p.ModifiedResult.TextResultForLlm
	}
	r.Context, r.Input = listOf(p.AdditionalContext), nested.UpdatedInput
}

func (r *reading) asGemini() {
	p := r.printed
	switch {
	case p.Decision == "block" || p.Decision == "deny":
		r.block(p.Reason)
	case !r.isJSON && r.code >= exitRefused && r.stderr != "":
		r.block(r.stderr)
	case r.code != 0:
		r.fail()
	case p.HookSpecificOutput.PermissionDecision != "":
		r.Ignored = []string{"Gemini knows no permissionDecision"}
	}
	r.Input, r.Warnings = p.HookSpecificOutput.ToolInput, listOf(p.SystemMessage)
	if r.event != sdk.PreToolUse {
		r.Context = listOf(p.HookSpecificOutput.AdditionalContext)
	}
}

func (r *reading) asCursor() {
	p, nested := r.printed, r.printed.HookSpecificOutput
	switch {
	case r.code == exitRefused:
		r.refuse(r.stderr)
	case r.code != 0:
		r.fail()
	case p.Permission == "deny", nested.PermissionDecision == "deny":
		r.refuse(cmp.Or(p.AgentMessage, nested.PermissionDecisionReason))
	case p.Followup != "", p.Continue != nil && !*p.Continue:
		r.refuse(cmp.Or(p.Followup, p.UserMessage))
	}
	r.Context, r.Output = listOf(cmp.Or(p.Context, nested.AdditionalContext)), p.MCPOutput
}

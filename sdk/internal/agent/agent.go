// Package agent knows how each coding agent spells an event and an answer, in one file for each.
//
// Hooks are written in Claude Code's terms. Another agent's event is translated into those terms
// before a hook sees it, and the hooks' reply is put in the form that the agent acts on. The names
// of each agent's events and tools are in internal/agents.
package agent

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
)

// An Agent is a program that runs hooks.
type Agent interface {
	// Name is the one that --agent takes, and the decision log records.
	Name() string
	// CanAsk reports whether the agent puts a hook's question about a tool call to the user.
	CanAsk() bool
	// TakesOutput reports whether the agent lets a hook replace a tool's result or error on an event.
	TakesOutput(event, tool string) bool
	// Decode returns the events that Claude Code would send in place of the agent's. A call that
	// touches several files gives several, and an event that Claude Code does not have gives none.
	Decode(payload []byte, getenv func(string) string) ([][]byte, error)
	// Encode returns the answer to an event.
	Encode(Reply) Answer

	// sent reports whether the agent is the one that sent an event.
	sent(event object, getenv func(string) string) bool
}

// A Reply is what the hooks make of an event. The event and the tool have Claude Code's names.
type Reply struct {
	Event, Tool string
	// Payload is the event as the agent sent it.
	Payload []byte
	// FromProject is true for a handler of a project's, whose command is a long line of shell.
	FromProject bool

	// Refusal and Question hold the reason. At most one is set, and a question only before a tool
	// call, in an agent that can ask.
	Refusal, Question string
	// Context is for the model, and Warning for the user.
	Context, Warning string
	// Input replaces a call's arguments, and Output its result.
	Input, Output json.RawMessage
	// Worktree is the folder that a WorktreeCreate hook made.
	Worktree string
	// Failure, which stands alone, says why a hook that guards nothing could not do its job.
	Failure string
}

// An Answer is how a hook's process ends.
type Answer struct {
	Code           int
	Stdout, Stderr string
}

// ExitFailed blocks nothing in Claude Code, unless the handler is marked onFailure: block.
const ExitFailed = 1

// The events whose answers differ from the rest.
const (
	preToolUse         = "PreToolUse"
	postToolUse        = "PostToolUse"
	postToolUseFailure = "PostToolUseFailure"
	permissionRequest  = "PermissionRequest"
	userPromptSubmit   = "UserPromptSubmit"
	stop               = "Stop"
	subagentStop       = "SubagentStop"
	sessionStart       = "SessionStart"
)

// mcpPrefix starts the name of an MCP tool, which is mcp__SERVER__TOOL.
const mcpPrefix = "mcp__"

func mcpName(server, tool string) string { return mcpPrefix + server + "__" + tool }

func isStop(event string) bool { return event == stop || event == subagentStop }

func isAfterTool(event string) bool { return event == postToolUse || event == postToolUseFailure }

// all is in the order in which the agents are recognised: the surest signs come first.
var all = [...]Agent{cursor{}, gemini{}, copilot{}, codex{}, claude{}}

// Named returns the agent that has a name.
func Named(name string) (Agent, error) {
	var names []string
	for _, agent := range all {
		if agent.Name() == name {
			return agent, nil
		}
		names = append(names, agent.Name())
	}
	return nil, fmt.Errorf("%q is not an agent; the agents are %s", name, strings.Join(names, ", "))
}

// Detect returns the agent that sent a payload. Copilot and Cursor run the handlers in Claude
// Code's settings, so no flag can name them. What cannot be told is taken to be Claude Code's.
func Detect(payload []byte, getenv func(string) string) Agent {
	var event object
	if !mayBeForeign(payload) || json.Unmarshal(payload, &event) != nil {
		return claude{}
	}
	for _, agent := range all {
		if agent.sent(event, getenv) {
			return agent
		}
	}
	return claude{}
}

// mayBeForeign spares Claude Code's own events a second decoding.
func mayBeForeign(payload []byte) bool {
	for _, member := range [...]string{`"timestamp"`, `"turn_id"`, `"cursor_version"`} {
		if bytes.Contains(payload, []byte(member)) {
			return true
		}
	}
	return false
}

func failure(r Reply) Answer { return Answer{Code: ExitFailed, Stderr: r.Failure + "\n"} }

// printed returns the answer that prints a value as JSON, or nothing if the value is empty.
func printed[T comparable](value T) Answer {
	var empty T
	if value == empty {
		return Answer{}
	}
	return Answer{Stdout: string(marshal(value)) + "\n"}
}

// marshal is for values that cannot fail to marshal: text, and JSON that was read before.
func marshal(value any) json.RawMessage {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return bytes.TrimSuffix(text.Bytes(), []byte("\n"))
}

func joinLines(lines ...string) string {
	var text strings.Builder
	for _, line := range lines {
		if line != "" && text.Len() > 0 {
			text.WriteByte('\n')
		}
		text.WriteString(line)
	}
	return text.String()
}

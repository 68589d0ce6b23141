package sdk

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/rba/rba/sdk/internal/agent"
	"github.com/rba/rba/sdk/records"
)

// An Event is what Claude Code sends a hook. Fields that the event does not have are zero;
// fields that this package does not know are within reach of [Event.Decode].
//
// A test may write an Event as a literal, which has an empty environment and no deadline.
type Event struct {
	Name           EventName `json:"hook_event_name"`
	SessionID      string    `json:"session_id"`
	TranscriptPath string    `json:"transcript_path"`
	// Cwd is where Claude is now, which changes when it runs cd. See [Event.Root].
	Cwd            string `json:"cwd"`
	PromptID       string `json:"prompt_id"`
	PermissionMode string `json:"permission_mode"`
	// AgentID and AgentType are set inside a subagent, and when one starts or stops.
	AgentID   string `json:"agent_id"`
	AgentType string `json:"agent_type"`

	// The call, on events that are [EventName.AboutTool].
	ToolName  string    `json:"tool_name"`
	ToolUseID string    `json:"tool_use_id"`
	ToolInput ToolInput `json:"tool_input"`
	// ToolResponse is set on PostToolUse: an object, or an array for an MCP tool.
	ToolResponse json.RawMessage `json:"tool_response"`
	DurationMS   int64           `json:"duration_ms"`
	// Error is set on PostToolUseFailure and StopFailure.
	Error string `json:"error"`

	// Prompt is set on UserPromptSubmit and UserPromptExpansion; the latter names the typed /command.
	Prompt        string `json:"prompt"`
	CommandName   string `json:"command_name"`
	CommandArgs   string `json:"command_args"`
	CommandSource string `json:"command_source"`

	// Source is set on SessionStart, ConfigChange, DirectoryAdded and the model switches.
	Source string `json:"source"`
	// Trigger is set on Setup, PreCompact and PostCompact.
	Trigger string `json:"trigger"`
	// Reason is set on SessionEnd and PermissionDenied.
	Reason string `json:"reason"`

	// StopHookActive is true on Stop and SubagentStop when Claude is only still working because
	// a hook refused the previous stop. Refusing again makes a loop.
	StopHookActive       bool   `json:"stop_hook_active"`
	LastAssistantMessage string `json:"last_assistant_message"`

	// Message is set on Notification and Elicitation.
	Message          string `json:"message"`
	NotificationType string `json:"notification_type"`
	// FilePath is set on FileChanged, ConfigChange and InstructionsLoaded. A tool's file is in ToolInput.
	FilePath string `json:"file_path"`

	payload, rawToolInput []byte

	hook     string
	guard    bool
	process  Process
	agent    agent.Agent
	deadline *deadline
	state    *hookState
	// ofEvent and ofProcess hold what the hooks of one event, and of the whole process, work out once.
	ofEvent, ofProcess *memo
}

// ToolInput holds the arguments of Claude Code's own tools. For the rest, and for MCP tools,
// see [Event.RawToolInput].
type ToolInput struct {
	Command      string `json:"command,omitempty"`       // Bash, PowerShell, Monitor
	Description  string `json:"description,omitempty"`   // Bash, PowerShell, Monitor, Agent
	FilePath     string `json:"file_path,omitempty"`     // Read, Write, Edit; absolute
	Content      string `json:"content,omitempty"`       // Write
	OldString    string `json:"old_string,omitempty"`    // Edit
	NewString    string `json:"new_string,omitempty"`    // Edit
	ReplaceAll   bool   `json:"replace_all,omitempty"`   // Edit
	NotebookPath string `json:"notebook_path,omitempty"` // NotebookEdit
	NewSource    string `json:"new_source,omitempty"`    // NotebookEdit
	Pattern      string `json:"pattern,omitempty"`       // Glob, Grep
	Path         string `json:"path,omitempty"`          // Glob, Grep
	URL          string `json:"url,omitempty"`           // WebFetch
	Prompt       string `json:"prompt,omitempty"`        // WebFetch, Agent
	Query        string `json:"query,omitempty"`         // WebSearch
	Skill        string `json:"skill,omitempty"`         // Skill
	Args         string `json:"args,omitempty"`          // Skill
}

// File returns the file that a Read, Write, Edit or NotebookEdit call is about.
func (in ToolInput) File() string { return cmp.Or(in.FilePath, in.NotebookPath) }

// RunsShell reports whether the call runs ToolInput.Command in a shell: Bash, PowerShell, or Monitor,
// which arrives under its own name when the matcher selects it. Package shell reads all three.
func (e *Event) RunsShell() bool {
	return e.ToolName == "Bash" || e.ToolName == "PowerShell" || e.ToolName == "Monitor"
}

// Agent names the agent that sent the event: claude, codex, copilot, cursor or gemini. The event is
// in Claude Code's terms whichever it is.
func (e *Event) Agent() string {
	if e.agent == nil {
		return "claude"
	}
	return e.agent.Name()
}

// TakesOutput reports whether [RewriteOutput] changes what the model is sent. In Claude Code it does on
// PostToolUse. Gemini also takes a text in place of the Error of a PostToolUseFailure, and Cursor takes
// only the result of an MCP tool.
func (e *Event) TakesOutput() bool {
	if e.agent == nil {
		return e.Name == PostToolUse
	}
	return e.agent.TakesOutput(string(e.Name), e.ToolName)
}

// Trying reports whether the event comes from rba try. The call will not be made, so the hook should
// change nothing.
func (e *Event) Trying() bool { return e.Getenv(records.TryVariable) != "" }

// Decode unmarshals the whole event into v.
func (e *Event) Decode(v any) error {
	if e.payload != nil {
		return json.Unmarshal(e.payload, v)
	}
	literal, err := json.Marshal(e)
	return cmp.Or(err, json.Unmarshal(literal, v))
}

// RawToolInput returns all of the call's arguments, as Claude Code sent them.
func (e *Event) RawToolInput() json.RawMessage {
	if e.payload != nil {
		return e.rawToolInput
	}
	literal, _ := json.Marshal(e.ToolInput) // it holds only text and flags
	return literal
}

// Getenv returns a variable of the hook's environment. Prefer it to [os.Getenv], so that tests
// can give a hook an environment of its own.
func (e *Event) Getenv(name string) string { return e.process.getenv(name) }

// Context ends shortly before the deadline, which leaves a hook time to answer with what it has.
func (e *Event) Context() context.Context {
	if e.deadline == nil {
		return context.Background()
	}
	return e.deadline.ctx
}

// SetDeadline gives the hook d from now, in place of [DefaultDeadline].
func (e *Event) SetDeadline(d time.Duration) {
	if e.deadline != nil {
		e.deadline.reset(d)
	}
}

// Package claude is what rba knows of the Claude Code client, as data: its events and tools, how
// it reads hook configuration and matchers, and what it does with a handler's answer.
package claude

import (
	"slices"
	"time"

	"github.com/rba/rba/sdk"
)

// Version is the client that these facts were checked against.
const Version = "2.1.358"

// An Event describes how the client treats the handlers of one event.
type Event struct {
	Name sdk.EventName
	// When completes the sentence "It fires ...".
	When string
	// MatchField is the field of the payload that a matcher tests. With none, matchers are ignored.
	MatchField string
	// MatchValues are the known values of that field, where they are a fixed set other than all the tools.
	MatchValues []string
	// Exit2 is what exit code 2 does.
	Exit2 Effect
	// StdoutToClaude is set where Claude reads plain text from stdout. Elsewhere nobody does.
	StdoutToClaude bool
	// Types are the handler types that the event accepts.
	Types []HandlerType
	// Timeout is the default for a command, where it is not [DefaultTimeout].
	Timeout time.Duration
}

// DefaultTimeout is how long most events wait for a command that sets no timeout.
const DefaultTimeout = 10 * time.Minute

// MostForcedTurns is how many stops in a row hooks can refuse. The client overrides the next refusal.
const MostForcedTurns = 8

// An Effect is what a handler achieves by exit code 2.
type Effect int

const (
	// NoEffect changes nothing that the client does.
	NoEffect Effect = iota
	// Feedback gives stderr to Claude, after the fact.
	Feedback
	// Blocks prevents what the event announces. For a stop, that means Claude keeps going.
	Blocks
)

// CanBlock reports whether a handler can prevent what the event announces. PermissionRequest can,
// though only by a decision in JSON.
func (e Event) CanBlock() bool { return e.Exit2 == Blocks || e.Name == sdk.PermissionRequest }

// FailureEffect returns what "onFailure": "block" makes of a handler that fails. The client ignores
// it where a broken handler would then loop.
func (e Event) FailureEffect() Effect {
	switch {
	case e.Name.LoopsOnRefusal():
		return NoEffect
	case e.CanBlock():
		return Blocks
	}
	return e.Exit2
}

var (
	allTypes   = []HandlerType{Command, HTTP, MCPTool, Prompt, Agent}
	noModel    = []HandlerType{Command, HTTP, MCPTool}
	atStartup  = []HandlerType{Command, MCPTool}
	compaction = []string{"manual", "auto"}
)

// Events lists every event, roughly in the order of a session.
var Events = []Event{
	{Name: sdk.Setup, When: "when Claude Code is started with --init or --maintenance", Types: atStartup,
		MatchField: "trigger", MatchValues: []string{"init", "maintenance"}},
	{Name: sdk.SessionStart, When: "when a session starts or resumes", Types: atStartup, StdoutToClaude: true,
		MatchField: "source", MatchValues: []string{"startup", "resume", "clear", "compact", "fork"}},
	{Name: sdk.InstructionsLoaded, When: "when a CLAUDE.md or rules file is loaded", Types: noModel,
		MatchField: "load_reason", MatchValues: []string{
			"session_start", "nested_traversal", "path_glob_match", "include", "compact",
		}},
	{Name: sdk.UserPromptSubmit, When: "when the user sends a prompt",
		Types: allTypes, Exit2: Blocks, StdoutToClaude: true,
		Timeout: 30 * time.Second},
	{Name: sdk.UserPromptExpansion, When: "when a typed /command is expanded",
		Types: allTypes, Exit2: Blocks, StdoutToClaude: true,
		MatchField: "command_name"},
	{Name: sdk.PreToolUse, When: "before a tool call", Types: allTypes, Exit2: Blocks, MatchField: "tool_name"},
	{Name: sdk.PreSkillShellCommand, When: "before a shell command in a skill's text runs", Types: noModel, Exit2: Blocks,
		MatchField: "tool_name", MatchValues: []string{"Bash", "PowerShell"}},
	{Name: sdk.PermissionRequest, When: "when a tool call needs the user's permission",
		Types: allTypes, MatchField: "tool_name"},
	{Name: sdk.PermissionDenied, When: "when auto mode denies a tool call", Types: allTypes, MatchField: "tool_name"},
	{Name: sdk.PostToolUse, When: "after a tool call succeeds", Types: allTypes, Exit2: Feedback, MatchField: "tool_name"},
	{Name: sdk.PostToolUseFailure, When: "after a tool call fails",
		Types: allTypes, Exit2: Feedback, MatchField: "tool_name"},
	{Name: sdk.PostToolBatch, When: "after a batch of tool calls", Types: allTypes, Exit2: Blocks},
	{Name: sdk.Elicitation, When: "when an MCP server asks the user for input", Types: noModel, Exit2: Blocks,
		MatchField: "mcp_server_name"},
	{Name: sdk.ElicitationResult, When: "after the user answers an MCP server", Types: noModel, Exit2: Blocks,
		MatchField: "mcp_server_name"},
	{Name: sdk.SubagentStart, When: "when a subagent starts", Types: noModel, MatchField: "agent_type"},
	{Name: sdk.SubagentStop, When: "when a subagent finishes", Types: allTypes, Exit2: Blocks, MatchField: "agent_type"},
	{Name: sdk.TaskCreated, When: "when a task is created", Types: allTypes, Exit2: Blocks},
	{Name: sdk.TaskCompleted, When: "when a task is marked complete", Types: allTypes, Exit2: Blocks},
	{Name: sdk.TeammateIdle, When: "when a teammate is about to go idle", Types: allTypes, Exit2: Blocks},
	{Name: sdk.MessageDisplay, When: "while a reply is being shown", Types: noModel, Timeout: 10 * time.Second},
	{Name: sdk.Stop, When: "when Claude finishes a reply", Types: allTypes, Exit2: Blocks},
	{Name: sdk.StopFailure, When: "when an API error ends a turn", Types: noModel,
		MatchField: "error", MatchValues: []string{
			"authentication_failed", "oauth_org_not_allowed", "account_on_hold", "verification_required", "billing_error",
			"rate_limit", "overloaded", "invalid_request", "model_not_found", "server_error", "unknown", "max_output_tokens",
			"cloud_credential_error",
		}},
	{Name: sdk.Interrupt, When: "when a turn is interrupted", Types: noModel,
		MatchField: "source", MatchValues: []string{"user", "session", "system"}},
	{Name: sdk.PreCompact, When: "before the conversation is compacted", Types: noModel, Exit2: Blocks,
		MatchField: "trigger", MatchValues: compaction},
	{Name: sdk.PostCompact, When: "after the conversation is compacted",
		Types: noModel, MatchField: "trigger", MatchValues: compaction},
	{Name: sdk.PreModelSwitch, When: "before the model is changed", Types: noModel, Exit2: Blocks, MatchField: "to_model"},
	{Name: sdk.PostModelSwitch, When: "after the model is changed", Types: noModel, MatchField: "to_model"},
	{Name: sdk.Notification, When: "when Claude Code notifies the user", Types: noModel,
		MatchField: "notification_type", MatchValues: []string{
			"permission_prompt", "idle_prompt", "auth_success", "elicitation_dialog", "elicitation_url_dialog",
			"elicitation_complete", "elicitation_response", "agent_needs_input", "agent_completed", "worker_permission_prompt",
			"push_notification", "computer_use_enter", "computer_use_exit", "quota_auto_resume_fired", "quota_auto_resume_stale",
			"quota_auto_resume_disabled", "model_refusal_fallback", "auth_storage_failure", "plugin_notification",
		}},
	{Name: sdk.ConfigChange, When: "when a settings file changes", Types: noModel, Exit2: Blocks,
		MatchField: "source", MatchValues: []string{
			"user_settings", "project_settings", "local_settings", "policy_settings", "skills",
		}},
	{Name: sdk.CwdChanged, When: "when Claude changes its working directory", Types: noModel},
	{Name: sdk.FileChanged, When: "when a watched file changes", Types: noModel, MatchField: "file_path"},
	{Name: sdk.DirectoryAdded, When: "when a folder is added to the session", Types: noModel,
		MatchField: "source", MatchValues: []string{"slash_command", "register_repo_root"}},
	{Name: sdk.WorktreeCreate, When: "when a worktree is needed, in place of git", Types: noModel, Exit2: Blocks},
	{Name: sdk.WorktreeRemove, When: "when a worktree is removed", Types: noModel},
	{Name: sdk.SessionEnd, When: "when a session ends", Types: noModel, Timeout: 1500 * time.Millisecond,
		MatchField: "reason", MatchValues: []string{"clear", "resume", "logout", "prompt_input_exit", "other"}},
}

// LookupEvent returns the event with exactly this name.
func LookupEvent(name sdk.EventName) (Event, bool) {
	i := slices.IndexFunc(Events, func(e Event) bool { return e.Name == name })
	if i < 0 {
		return Event{}, false
	}
	return Events[i], true
}

// EventNames returns the names of [Events].
func EventNames() []sdk.EventName {
	names := make([]sdk.EventName, len(Events))
	for i, e := range Events {
		names[i] = e.Name
	}
	return names
}

package sdk

import "slices"

// An EventName is a point in Claude Code's lifecycle at which hooks run.
type EventName string

// The events of Claude Code 2.1.358.
const (
	Setup               EventName = "Setup"
	SessionStart        EventName = "SessionStart"
	InstructionsLoaded  EventName = "InstructionsLoaded"
	UserPromptSubmit    EventName = "UserPromptSubmit"
	UserPromptExpansion EventName = "UserPromptExpansion"
	PreToolUse          EventName = "PreToolUse"
	PermissionRequest   EventName = "PermissionRequest"
	PermissionDenied    EventName = "PermissionDenied"
	PostToolUse         EventName = "PostToolUse"
	PostToolUseFailure  EventName = "PostToolUseFailure"
	PostToolBatch       EventName = "PostToolBatch"
	Elicitation         EventName = "Elicitation"
	ElicitationResult   EventName = "ElicitationResult"
	SubagentStart       EventName = "SubagentStart"
	SubagentStop        EventName = "SubagentStop"
	TaskCreated         EventName = "TaskCreated"
	TaskCompleted       EventName = "TaskCompleted"
	TeammateIdle        EventName = "TeammateIdle"
	MessageDisplay      EventName = "MessageDisplay"
	Stop                EventName = "Stop"
	StopFailure         EventName = "StopFailure"
	PreCompact          EventName = "PreCompact"
	PostCompact         EventName = "PostCompact"
	PreModelSwitch      EventName = "PreModelSwitch"
	PostModelSwitch     EventName = "PostModelSwitch"
	Notification        EventName = "Notification"
	ConfigChange        EventName = "ConfigChange"
	CwdChanged          EventName = "CwdChanged"
	FileChanged         EventName = "FileChanged"
	DirectoryAdded      EventName = "DirectoryAdded"
	WorktreeCreate      EventName = "WorktreeCreate"
	WorktreeRemove      EventName = "WorktreeRemove"
	SessionEnd          EventName = "SessionEnd"
)

var knownEvents = []EventName{
	Setup, SessionStart, InstructionsLoaded, UserPromptSubmit, UserPromptExpansion,
	PreToolUse, PermissionRequest, PermissionDenied, PostToolUse, PostToolUseFailure, PostToolBatch,
	Elicitation, ElicitationResult, SubagentStart, SubagentStop, TaskCreated, TaskCompleted, TeammateIdle,
	MessageDisplay, Stop, StopFailure, PreCompact, PostCompact, PreModelSwitch, PostModelSwitch,
	Notification, ConfigChange, CwdChanged, FileChanged, DirectoryAdded, WorktreeCreate, WorktreeRemove,
	SessionEnd,
}

// Known reports whether n is one of the events above.
func (n EventName) Known() bool { return slices.Contains(knownEvents, n) }

// AboutTool reports whether the event concerns one tool call, and so has a tool name and input.
func (n EventName) AboutTool() bool {
	switch n {
	case PreToolUse, PermissionRequest, PermissionDenied, PostToolUse, PostToolUseFailure:
		return true
	}
	return false
}

// TakesContext reports whether Claude Code accepts text for Claude in the answer to the event.
func (n EventName) TakesContext() bool {
	switch n {
	case Setup, SessionStart, UserPromptSubmit, UserPromptExpansion, PreToolUse, PostToolUse,
		PostToolUseFailure, PostToolBatch, SubagentStart, SubagentStop, Stop, PostModelSwitch, Notification:
		return true
	}
	return false
}

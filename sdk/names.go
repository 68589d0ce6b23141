package sdk

import "slices"

// An EventName is a point in Claude Code's lifecycle at which hooks run.
type EventName string

// The events of Claude Code 2.1.358.
const (
	Setup                EventName = "Setup"
	SessionStart         EventName = "SessionStart"
	InstructionsLoaded   EventName = "InstructionsLoaded"
	UserPromptSubmit     EventName = "UserPromptSubmit"
	UserPromptExpansion  EventName = "UserPromptExpansion"
	PreToolUse           EventName = "PreToolUse"
	PreSkillShellCommand EventName = "PreSkillShellCommand"
	PermissionRequest    EventName = "PermissionRequest"
	PermissionDenied     EventName = "PermissionDenied"
	PostToolUse          EventName = "PostToolUse"
	PostToolUseFailure   EventName = "PostToolUseFailure"
	PostToolBatch        EventName = "PostToolBatch"
	Elicitation          EventName = "Elicitation"
	ElicitationResult    EventName = "ElicitationResult"
	SubagentStart        EventName = "SubagentStart"
	SubagentStop         EventName = "SubagentStop"
	TaskCreated          EventName = "TaskCreated"
	TaskCompleted        EventName = "TaskCompleted"
	TeammateIdle         EventName = "TeammateIdle"
	MessageDisplay       EventName = "MessageDisplay"
	Stop                 EventName = "Stop"
	StopFailure          EventName = "StopFailure"
	Interrupt            EventName = "Interrupt"
	PreCompact           EventName = "PreCompact"
	PostCompact          EventName = "PostCompact"
	PreModelSwitch       EventName = "PreModelSwitch"
	PostModelSwitch      EventName = "PostModelSwitch"
	Notification         EventName = "Notification"
	ConfigChange         EventName = "ConfigChange"
	CwdChanged           EventName = "CwdChanged"
	FileChanged          EventName = "FileChanged"
	DirectoryAdded       EventName = "DirectoryAdded"
	WorktreeCreate       EventName = "WorktreeCreate"
	WorktreeRemove       EventName = "WorktreeRemove"
	SessionEnd           EventName = "SessionEnd"
)

var knownEvents = []EventName{
	Setup, SessionStart, InstructionsLoaded, UserPromptSubmit, UserPromptExpansion,
	PreToolUse, PreSkillShellCommand, PermissionRequest, PermissionDenied,
	PostToolUse, PostToolUseFailure, PostToolBatch,
	Elicitation, ElicitationResult, SubagentStart, SubagentStop, TaskCreated, TaskCompleted, TeammateIdle,
	MessageDisplay, Stop, StopFailure, Interrupt, PreCompact, PostCompact, PreModelSwitch, PostModelSwitch,
	Notification, ConfigChange, CwdChanged, FileChanged, DirectoryAdded, WorktreeCreate, WorktreeRemove,
	SessionEnd,
}

// Known reports whether n is one of the events above.
func (n EventName) Known() bool { return slices.Contains(knownEvents, n) }

// AboutTool reports whether the event concerns one tool call, and so has a tool name and input.
// A shell command in a skill's text counts as a call of Bash or PowerShell.
func (n EventName) AboutTool() bool {
	switch n {
	case PreToolUse, PreSkillShellCommand, PermissionRequest, PermissionDenied, PostToolUse, PostToolUseFailure:
		return true
	}
	return false
}

// LoopsOnRefusal reports whether the event announces the end of some work. A refusal there sends the
// agent back to work, and the event fires again, so a hook that always refuses loops.
func (n EventName) LoopsOnRefusal() bool {
	switch n {
	case Stop, SubagentStop, TaskCompleted, TeammateIdle:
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

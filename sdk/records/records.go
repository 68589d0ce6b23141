// Package records defines what the included hooks log and rba log reads.
//
// Users keep these logs, so a field is never renamed or given another type or meaning, and a new
// one must be optional.
package records

import (
	"encoding/json"
	"time"

	"github.com/rba/rba/internal/places"
)

// Where the records go, unless a hook's options say otherwise.
const (
	DecisionLog = places.ProjectLogs + "/decisions.jsonl"
	ToolLog     = places.ProjectLogs + "/tools.jsonl"
	DraftsDir   = "receipts-drafts"
	JudgeLog    = DraftsDir + "/judge-log.jsonl"
)

// TryVariable is set by rba try to a file. The runner then writes a [Decision] there for every
// verdict, passes too, and leaves the project's log alone.
const TryVariable = "RBA_TRY"

// The values of [Decision.Decision]. Under rba try there are also "passed" and "failed".
const (
	Refused = "refused"
	Asked   = "asked"
	Saved   = "saved"
)

// The rules that no hook names itself.
const (
	// FailureRule is that of a guard that could not do its job.
	FailureRule = "failed"
	// ScriptRule is that of every script hook.
	ScriptRule = "script"
)

// UserScope marks the decisions of a hook that the user installed for themselves, or as a plugin.
const UserScope = "user"

// A Decision is a line of the decision log: a refusal, a question or a saved copy. If its Mode is
// "watch", it is what would have happened, and the action went ahead.
type Decision struct {
	Time    time.Time `json:"time"`
	Session string    `json:"session"`
	// Agent is claude, codex, copilot, cursor or gemini.
	Agent    string `json:"agent"`
	Hook     string `json:"hook"`
	Rule     string `json:"rule"`
	Decision string `json:"decision"`
	Mode     string `json:"mode"`
	Event    string `json:"event,omitempty"`
	Tool     string `json:"tool"`
	// Subject is the command or the path, with its secrets masked.
	Subject string `json:"subject"`
	// Copy is the ID that rba undo takes.
	Copy string `json:"copy,omitempty"`
	// Exception holds options of the hook that would let this call through.
	Exception json.RawMessage `json:"exception,omitempty"`
	// Scope is [UserScope] for a hook that takes no exception from a project, and otherwise empty.
	Scope string `json:"scope,omitempty"`
	// Reason is written only under rba try.
	Reason string `json:"reason,omitempty"`
}

// A ToolCall is a line of tool-log.
type ToolCall struct {
	Time      time.Time `json:"ts"`
	SessionID string    `json:"session_id"`
	AgentID   string    `json:"agent_id,omitempty"`
	Tool      string    `json:"tool"`
	// InputHash is the SHA-256, in hex, of the masked input as compact JSON with sorted keys.
	InputHash  string `json:"input_hash"`
	DurationMS int64  `json:"duration_ms"`
	IsError    bool   `json:"is_error"`
	// Unfinished marks a command that was asked for and has no result: it was refused or
	// declined, or is still running.
	Unfinished bool   `json:"unfinished,omitempty"`
	Command    string `json:"command,omitempty"`
	Path       string `json:"path,omitempty"`
}

// In a draft of skill-log, each use of a skill is a dated heading, followed by a comment that
// starts with StubMark. The heading says Pending until someone fills the stub in.
const (
	StubMark = "<!-- skill-log "
	Pending  = "[PENDING]"
)

// The verdicts of content-judge.
const (
	Pass     = "pass"
	SoftFail = "soft-fail"
	Block    = "block"
)

// An Assessment is the model's answer about a page.
type Assessment struct {
	Verdict         string `json:"verdict"`
	ArtifactPresent bool   `json:"artifact_present"`
	ArtifactType    string `json:"artifact_type"`
	Reason          string `json:"reason"`
}

// A Judgement is a line of content-judge. It has one of Assessment, ParseError and Error.
type Judgement struct {
	Time  time.Time `json:"ts"`
	File  string    `json:"file"`
	Model string    `json:"model"`
	*Assessment
	// ParseError says why an answer held no verdict.
	ParseError string `json:"parse_error,omitempty"`
	// Error says why there was no answer.
	Error string `json:"error,omitempty"`
	// RubricChars is the length of the part of the request that is marked for caching.
	RubricChars int `json:"rubric_chars,omitempty"`
	// Usage is the API's usage object, whole.
	Usage json.RawMessage `json:"usage,omitempty"`
}

// Package toollog keeps an audit trail with one line for each tool call.
package toollog

import (
	"cmp"
	"errors"
	"time"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/journal"
	"github.com/rba/rba/sdk/records"
	"github.com/rba/rba/sdk/textfile"
)

type options struct {
	Log   sdk.Path `json:"log"`
	MaxMB float64  `json:"maxMB"`
}

// maxQuoted is how many bytes of a command or a path are kept. The hash covers all of it.
const maxQuoted = 1000

// Hook records a call. A command is recorded before it runs too, since a refused one has no later
// event; its result then completes the same line.
func Hook(e *sdk.Event) sdk.Verdict {
	finished := e.Name == sdk.PostToolUse || e.Name == sdk.PostToolUseFailure
	if !finished && e.Name != sdk.PreToolUse {
		return sdk.Pass()
	}
	defaults := options{Log: records.ToolLog, MaxMB: journal.DefaultMaxSize >> 20}
	opts := defaults
	if err := e.Options(&opts); err != nil {
		// A slip in the options must not leave a hole in the trail.
		return sdk.Fail(errors.Join(err, logCall(e, defaults, finished)))
	}
	return sdk.Fail(logCall(e, opts, finished))
}

func logCall(e *sdk.Event, opts options, finished bool) error {
	log, err := journal.Open(e, opts.Log)
	if err != nil {
		return err
	}
	log.MaxSize = int64(max(opts.MaxMB, 1) * (1 << 20))

	input := maskedInput(e.Secrets(), e.RawToolInput())
	call := records.ToolCall{
		Time:       time.Now().UTC().Truncate(time.Millisecond),
		SessionID:  e.SessionID,
		AgentID:    e.AgentID,
		Tool:       e.ToolName,
		InputHash:  input.hash(),
		DurationMS: e.DurationMS,
		IsError:    e.Name == sdk.PostToolUseFailure,
		Unfinished: !finished,
		Path:       textfile.Clip(input.text("file_path", "notebook_path", "path"), maxQuoted),
	}
	command := ""
	if e.RunsShell() {
		command = input.text("command")
		call.Command = textfile.Clip(command, maxQuoted)
	}
	// A Monitor call is announced as Bash, with other arguments but the same command.
	id := journal.ID(e.SessionID, e.ToolUseID, cmp.Or(command, e.ToolName+call.InputHash))
	if e.ToolUseID == "" {
		id = "" // nothing tells this call from an equal one, so it is never a repeat
		if command != "" && e.Agent() != "claude" {
			id = pairedID(e, command, finished)
		}
	}
	return journal.Amend(log, id, func(line *records.ToolCall) {
		switch {
		case line.Tool == "":
			*line = call
		case line.Unfinished && finished:
			call.Time = line.Time
			*line = call
		}
	})
}

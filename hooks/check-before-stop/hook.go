// Package checkbeforestop keeps Claude working while the project's check fails on what it changed.
package checkbeforestop

import (
	"fmt"
	"time"

	"github.com/rba/rba/hooks/internal/check"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/journal"
)

type options struct {
	Commands []check.Command `json:"commands" rba:"trusted"`
	Attempts int             `json:"attempts" rba:"trusted"`
}

const (
	stateFile      = journal.Dir + "/check-before-stop.json"
	defaultTimeout = 5 * time.Minute
	// deadline is for all the commands of one stop, and lies within the handler's timeout.
	deadline = 29 * time.Minute
	// maxAttempts stays below the ninth refusal in a row, which Claude Code overrides in silence.
	maxAttempts = 8
)

// Hook notes how the files stand when a conversation starts. When Claude stops, it runs the
// commands whose files have changed since.
func Hook(e *sdk.Event) sdk.Verdict {
	if e.Name != sdk.SessionStart && e.Name != sdk.Stop {
		return sdk.Pass()
	}
	opts := options{Attempts: 3}
	if err := e.Options(&opts); err != nil {
		return sdk.Fail(err)
	}
	commands, err := check.Distinct(opts.Commands)
	if err != nil {
		return sdk.Fail(err)
	}
	if e.Name == sdk.Stop {
		e.SetDeadline(deadline)
	}
	var verdicts []sdk.Verdict
	for _, command := range commands {
		g := gate{event: e, command: command, attempts: min(opts.Attempts, maxAttempts)}
		switch {
		case e.Trying():
			reason := fmt.Sprintf("Once its files have changed, it would run `%s` when Claude stops.", command.Run)
			verdicts = append(verdicts, sdk.Verdict{Reason: reason})
		case e.Name == sdk.SessionStart:
			verdicts = append(verdicts, sdk.Fail(g.begin()))
		default:
			verdicts = append(verdicts, g.judgeStop())
		}
	}
	return sdk.All(verdicts...)
}

// A gate is one command in one conversation.
type gate struct {
	event    *sdk.Event
	command  check.Command
	attempts int
}

// begin keeps the note of a conversation that is only being resumed or compacted.
func (g gate) begin() error {
	files, err := fingerprint(g.event, g.command.Files)
	if err != nil {
		return err
	}
	_, err = g.update(func(n *check.Note) {
		if n.Settled == "" {
			n.Settled = files
		}
	})
	return err
}

func (g gate) judgeStop() sdk.Verdict {
	due, err := g.isDue()
	if !due {
		return sdk.Fail(err)
	}
	result := check.Run(g.event, g.command, defaultTimeout)
	if result.Failed {
		return g.sendBack(result)
	}
	verdict := sdk.Fail(g.settle())
	if result.Trouble != "" {
		message := fmt.Sprintf("check-before-stop let Claude stop unchecked, since `%s` %s.", g.command.Run, result.Trouble)
		return sdk.All(verdict, check.TellOnce(g.event, stateFile, g.command, message))
	}
	return verdict
}

// isDue reports whether the command's files have changed since they were last settled.
func (g gate) isDue() (bool, error) {
	note, err := g.update(func(*check.Note) {})
	if err != nil {
		return false, err
	}
	if note.Settled == "" { // the hook was installed halfway, or Claude has entered another worktree
		if note.Settled, err = committedFingerprint(g.event, g.command.Files); err != nil {
			return false, g.settle()
		}
	}
	files, err := fingerprint(g.event, g.command.Files)
	return err == nil && files != note.Settled, err
}

// sendBack counts the attempt before it refuses, so that a count that cannot be kept makes no loop.
func (g gate) sendBack(result check.Result) sdk.Verdict {
	note, err := g.update(func(n *check.Note) { n.Attempts++ })
	if err != nil {
		return sdk.Fail(err)
	}
	if note.Attempts > g.attempts {
		warning := sdk.Warn("check-before-stop: `%s` still fails, and Claude's attempts (%d) are used up:\n%s",
			g.command.Run, g.attempts, result.Output)
		return sdk.All(sdk.Fail(g.settle()), warning)
	}
	verdict := sdk.Refuse("[check-before-stop] `%s` fails. Fix the cause before you stop (attempt %d of %d):\n%s",
		g.command.Run, note.Attempts, g.attempts, result.Output).About(g.command.Rule(), g.command.Run)
	if g.event.Mode(verdict.Rule) == sdk.Watch || g.event.Excepts(verdict.Rule, verdict.Subject) {
		// Claude stops all the same, so no attempt follows.
		return sdk.All(verdict, sdk.Fail(g.settle()))
	}
	return verdict
}

// settle takes the files as they are now, after whatever the command wrote, to need no check.
func (g gate) settle() error {
	files, err := fingerprint(g.event, g.command.Files)
	if err != nil {
		return err
	}
	_, err = g.update(func(n *check.Note) { n.Settled, n.Attempts = files, 0 })
	return err
}

func (g gate) update(change func(*check.Note)) (check.Note, error) {
	return check.UpdateNote(g.event, stateFile, g.command, change)
}

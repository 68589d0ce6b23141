// Package runonedit runs a project's formatters and linters on each file that Claude edits.
package runonedit

import (
	"fmt"
	"time"

	"github.com/rba/rba/hooks/internal/check"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/edited"
	"github.com/rba/rba/sdk/journal"
)

type options struct {
	Commands []check.Command `json:"commands" rba:"trusted"`
}

const (
	stateFile      = journal.Dir + "/run-on-edit.json"
	defaultTimeout = 30 * time.Second
	// deadline is for all the commands of one edit, and lies within the handler's timeout.
	deadline = 100 * time.Second
)

// Hook runs the commands that cover the edited file, in order, and gives Claude their complaints.
func Hook(e *sdk.Event) sdk.Verdict {
	if e.Name != sdk.PostToolUse {
		return sdk.Pass()
	}
	var opts options
	if err := e.Options(&opts); err != nil {
		return sdk.Fail(err)
	}
	commands, err := check.Distinct(opts.Commands)
	if err != nil {
		return sdk.Fail(err)
	}
	e.SetDeadline(deadline)
	var verdicts []sdk.Verdict
	for _, command := range commands {
		file, err := edited.Find(e, command.Files)
		if err != nil {
			return sdk.Fail(err)
		}
		if file != nil {
			verdicts = append(verdicts, run(e, command, file))
		}
	}
	return sdk.All(verdicts...)
}

func run(e *sdk.Event, command check.Command, file *edited.File) sdk.Verdict {
	if e.Trying() {
		return sdk.Verdict{Reason: fmt.Sprintf("It would run `%s` on %s.", command.Run, file.Name)}
	}
	// An absolute path cannot be taken for a flag, and holds after a cd in the command.
	switch result := check.Run(e, command, defaultTimeout, file.Path); {
	case result.Trouble != "":
		return check.TellOnce(e, stateFile, command,
			fmt.Sprintf("run-on-edit did not check %s, since `%s` %s.", file.Name, command.Run, result.Trouble))
	case result.Failed:
		const complaint = "[run-on-edit] %s was saved, but `%s` finds fault with it:\n%s"
		return sdk.Refuse(complaint, file.Name, command.Run, result.Output).About(command.Rule(), file.Name)
	}
	return sdk.Pass()
}

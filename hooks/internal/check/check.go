// Package check runs a project's own formatters, linters and tests for run-on-edit and
// check-before-stop.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/edited"
)

// A Command is one entry of a hook's "commands" option.
type Command struct {
	// Name is the rule under which the command's complaints are logged. It defaults to the program.
	Name  string   `json:"name"`
	Files []string `json:"files"`
	Run   string   `json:"run"`
	// Timeout is in seconds.
	Timeout float64 `json:"timeout"`
}

// Rule returns the command's name for modes and the decision log.
func (c Command) Rule() string {
	program, _, _ := strings.Cut(c.line(), " ")
	return cmp.Or(c.Name, filepath.Base(program))
}

func (c Command) line() string { return strings.TrimSpace(c.Run) }

// Distinct checks the commands, and drops any that a bundle and a project both list.
func Distinct(commands []Command) ([]Command, error) {
	var distinct []Command
	for i, c := range commands {
		if c.line() == "" || len(c.Files) == 0 {
			return nil, fmt.Errorf(`command %d of the options needs both "run" and "files"`, i+1)
		}
		if _, err := edited.Match("", c.Files...); err != nil {
			return nil, err
		}
		same := func(other Command) bool { return other.line() == c.line() && slices.Equal(other.Files, c.Files) }
		if !slices.ContainsFunc(distinct, same) {
			distinct = append(distinct, c)
		}
	}
	return distinct, nil
}

// A Result is how a command ended.
type Result struct {
	// Failed is true when the command ran to its end and found fault.
	Failed bool
	// Output is what it printed: shortened, and with secrets masked.
	Output string
	// Trouble, which follows the command in a sentence, says why it gave no answer.
	Trouble string
}

// The statuses with which sh reports that it could not start a program.
const (
	notExecutable = 126
	notFound      = 127
)

// Run runs a command in the project's root, with any further arguments as they are. It ends with
// the event's context, or else after the command's timeout or the given default.
func Run(e *sdk.Event, c Command, defaultTimeout time.Duration, args ...string) Result {
	timeout := cmp.Or(time.Duration(c.Timeout*float64(time.Second)), defaultTimeout)
	ctx, cancel := context.WithTimeout(e.Context(), timeout)
	defer cancel()
	// The command has a process group of its own, so an interrupt has to be passed on.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()

	script := c.line()
	if len(args) > 0 {
		script += ` "$@"`
	}
	var output ends
	cmd := exec.CommandContext(ctx, "sh", append([]string{"-c", script, "sh"}, args...)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = e.Root(), &output, &output
	cmd.Env = append(cmd.Environ(), "NO_COLOR=1", "PATH="+searchPath(e))
	cmd.WaitDelay = 200 * time.Millisecond // a daemon that it leaves behind may keep the output open
	killGroupOnCancel(cmd)

	err := cmd.Run()
	result := Result{Output: output.shortened(e.Root(), e.Secrets())}
	missing := whatIsMissing(c, result.Output)
	switch status := cmd.ProcessState.ExitCode(); {
	case status == 0:
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		result.Trouble = fmt.Sprintf("did not end within %s", timeout)
	case status == notFound || status == notExecutable:
		result.Trouble = "needs a program that cannot be run: " + cmp.Or(missing, lastLine(result.Output))
	case missing != "":
		result.Trouble = "needs something that is not there: " + missing
	case cmd.ProcessState == nil || ctx.Err() != nil:
		result.Trouble = "could not be run: " + err.Error()
	default:
		result.Failed, result.Output = true, cmp.Or(result.Output, err.Error())
	}
	return result
}

// projectPrograms are the folders in which package managers keep a project's own tools.
var projectPrograms = []string{"node_modules/.bin", ".venv/bin", ".venv/Scripts"}

// searchPath puts the project's tools first, unless the hook is the user's own, which must not run
// what any project that they open has brought.
func searchPath(e *sdk.Event) string {
	var folders []string
	if !e.InstalledForUser() {
		for _, folder := range projectPrograms {
			folders = append(folders, filepath.Join(e.Root(), folder))
		}
	}
	return strings.Join(append(folders, cmp.Or(e.Getenv("PATH"), os.Getenv("PATH"))), string(filepath.ListSeparator))
}

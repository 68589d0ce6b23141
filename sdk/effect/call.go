package effect

import (
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/shell"
)

// A Call is what one tool call would do. The hooks of a process share it, so leave it as it is.
type Call struct {
	// Commands are those that a shell line would run, in order. A file tool has none.
	Commands []*shell.Command
	// Effects are in the order in which they would happen.
	Effects []*Effect
	// Unparsed holds the stretches of a line that could not be read. Their effects are missing.
	Unparsed []string
	// Err wraps [shell.ErrLimit] for a line that was too complex to follow to its end.
	Err error

	system
	event   *sdk.Event
	folders knownFolders
	// today is a tree that no command changes.
	today tree
	// followed is the simulation at the end of the call.
	followed *simulation
	// output is what the line prints. The rest are worked out from it, and from Effects, when first needed.
	output       shell.Word
	printed      *flow
	shown        map[*Effect]bool
	reads        map[*shell.Command][]*Effect
	listed       map[*shell.Command]bool
	ignoreWrites []*Effect
	// copies, gitSteps and branchSteps are what the line itself does to keep or publish work.
	copies      []lineCopy
	gitSteps    []gitStep
	branchSteps []branchStep
	checkouts   []*Effect
	statuses    []knownStatus
}

// Of returns what the call of a tool event would do. Other events, and unknown tools, do nothing.
func Of(e *sdk.Event) *Call {
	return sdk.Shared(e, follow)
}

// PathOf returns the real path that a command's argument names, and false unless that is one path on
// this machine. It goes by the disk as the whole line leaves it.
func (c *Call) PathOf(command *shell.Command, arg shell.Word) (string, bool) {
	s := c.followed
	s.command = command
	targets := s.targets(command, arg)
	if len(targets) != 1 || targets[0].pick != nil || targets[0].remote {
		return "", false
	}
	return s.tree.find(targets[0].path, true).path, true
}

// Text returns what a small file holds today, to compare with [Effect.After]. One that is missing or
// cannot be read holds nothing.
func (c *Call) Text(file string) string {
	text, _ := readSmallFile(file)
	return text
}

func newSimulation(e *sdk.Event) *simulation {
	on := systemOf(e.Cwd)
	call := &Call{system: on, event: e, today: tree{system: on}}
	s := &simulation{Call: call, tree: tree{system: on}, programs: filePrograms[:]}
	call.followed = s
	if on.CaseBlind {
		s.tree.project = call.Root()
	}
	return s
}

func follow(e *sdk.Event) *Call {
	s := newSimulation(e)
	if e.RunsShell() {
		s.line()
	} else {
		s.tool()
	}
	return s.Call
}

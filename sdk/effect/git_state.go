package effect

import (
	"github.com/rba/rba/sdk/shell"
)

// A state is what git makes of a file. A file may be in several, and a set of them is a state too.
type state uint8

const (
	// clean is tracked and as it was committed.
	clean state = 1 << iota
	unstaged
	staged
	// added is staged for a file that the last commit does not have.
	added
	conflicted
	untracked
	ignored

	changed  = unstaged | staged | added | conflicted
	tracked  = clean | changed
	anyState = tracked | untracked | ignored
)

// A gitStep changes the state of the files that its effect takes.
type gitStep struct {
	action gitAction
	*Effect
}

type gitAction int

const (
	staging gitAction = iota
	unstaging
	// untracking is git rm --cached.
	untracking
	committing
	stashing
	// popping takes the latest stash off, be it one of the line's own. poppingOld takes an older one.
	popping
	poppingOld
	// patched keeps text in a form that is not to be relied on, such as a diff in a file.
	patched
)

// A fileHistory is what the line has done with a file before some effect.
type fileHistory struct {
	// state holds each state that the file may have by then.
	state state
	// meant is its state if every step works.
	meant state
	// kept tells whether its text is by then in a commit or a stash.
	kept answer
}

// historyOf replays the line's steps on a file that has a state today.
func (c *Call) historyOf(file string, today state, before *Effect) fileHistory {
	h := fileHistory{state: today}
	// meant is the file's state if every step works, and isSure is false once one may not have.
	meant, isSure := today, true
	var stashes []*shell.Command
	var keptBy *shell.Command
	for _, step := range c.gitSteps {
		if step.index >= before.index {
			break
		}
		if step.action == stashing && (len(stashes) == 0 || stashes[len(stashes)-1] != step.Command) {
			stashes = append(stashes, step.Command)
		}
		if last := len(stashes) - 1; step.action == popping && last >= 0 {
			if stashes[last] == keptBy {
				h.kept = no
			}
			stashes = stashes[:last]
		}
		takes := step.takes(file)
		if takes == no || !c.within(step.git.root, file) {
			continue
		}
		if before.Command == nil || !before.Command.Needs(step.Command) {
			takes = maybe
		}
		if step.action == staging {
			meant = c.settled(meant, file, step.Effect)
		}
		next, keeps := step.apply(meant)
		switch {
		case keeps && (!isSure || step.action == patched) && h.kept == no:
			h.kept, keptBy = maybe, step.Command
		case keeps && isSure && step.action != patched && takes > h.kept:
			h.kept, keptBy = takes, step.Command
		case next != meant && takes == yes && isSure:
			meant, h.state = next, next
		case next != meant:
			meant, h.state, isSure = next, h.state|next, false
		}
	}
	h.meant = meant
	if before.Kind == Stage {
		h.meant = c.settled(meant, file, before)
	}
	return h
}

// apply returns a file's state after the step, and whether the step keeps its text.
func (s gitStep) apply(st state) (next state, keeps bool) {
	switch {
	case s.action == staging && st&s.git.states != 0:
		if st&(untracked|ignored|added) != 0 {
			return added, false
		}
		return staged, false
	case s.action == unstaging && st&added != 0, s.action == untracking && st&tracked != 0:
		return untracked | ignored, false
	case s.action == unstaging && st&staged != 0:
		return unstaged, false
	case s.action == committing, s.action == stashing, s.action == patched:
		return st, st&^s.git.states == 0
	}
	return st, false
}

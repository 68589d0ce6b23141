package sdk

import "cmp"

// A Mode says what becomes of a hook's objections. Every Go hook takes the options "mode", and
// "modes" for single rules; the runner applies them.
type Mode string

const (
	// Enforce leaves refusals and questions as they are.
	Enforce Mode = "enforce"
	// AskFirst turns a refusal into a question.
	AskFirst Mode = "ask"
	// Watch lets the action through, and only logs the objection.
	Watch Mode = "watch"
)

// runnerOptions are those that every hook has.
type runnerOptions struct {
	Mode  Mode            `json:"mode"`
	Modes map[string]Mode `json:"modes"`
	// AskOnRepeat makes a question of a refused call that Claude repeats after the user has answered.
	AskOnRepeat bool `json:"askOnRepeat"`
}

// Mode returns the mode of one of the hook's rules. A hook needs it only to skip work that is of no
// use while it watches. Options that cannot be read, and a misspelt mode, loosen nothing.
func (e *Event) Mode(rule string) Mode {
	mode := e.runnerOptions(e.optionsFiles()).mode(rule)
	if !e.InstalledForUser() {
		return mode
	}
	if own := e.runnerOptions(e.usersOptionsFiles()).mode(rule); own.strictness() > mode.strictness() {
		return own
	}
	return mode
}

func (e *Event) asksOnRepeat() bool {
	if e.InstalledForUser() && !e.runnerOptions(e.usersOptionsFiles()).AskOnRepeat {
		return false
	}
	return e.runnerOptions(e.optionsFiles()).AskOnRepeat
}

func (e *Event) runnerOptions(files []optionsFile) runnerOptions {
	options := runnerOptions{AskOnRepeat: true}
	if readOptions(&options, e.hook, files, everyField) != nil {
		return runnerOptions{}
	}
	return options
}

func (o runnerOptions) mode(rule string) Mode {
	if mode := cmp.Or(o.Modes[rule], o.Mode); mode == Watch || mode == AskFirst {
		return mode
	}
	return Enforce
}

func (m Mode) strictness() int {
	switch m {
	case Watch:
		return 0
	case AskFirst:
		return 1
	}
	return 2
}

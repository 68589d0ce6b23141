package sdk

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/rba/rba/sdk/internal/logfile"
)

// maxRefusals is how many of a user's latest refusals are remembered.
const maxRefusals = 200

// A refusal is a call that was refused, and the prompt under which that first happened. Both are hashes.
type refusal struct {
	Call   string `json:"call"`
	Prompt string `json:"prompt"`
}

// askOnRepeat is the user's way to say yes. When they have answered a refusal, and Claude makes the
// same call under that later prompt, the refusal becomes a question. Claude cannot approve it,
// and gains nothing by repeating the call on its own.
func (r *ruling) askOnRepeat() {
	e := r.event
	if e.PromptID == "" || e.Trying() || !e.asksOnRepeat() {
		return
	}
	// Claude words a command's description anew each time.
	arguments := cmp.Or(e.ToolInput.Command, e.ToolInput.File(), string(e.RawToolInput()))
	this := refusal{
		Call:   logfile.ID(e.SessionID, e.hook, r.Rule, e.ToolName, e.Cwd, arguments),
		Prompt: logfile.ID(e.PromptID),
	}
	first, err := within(newDeadline(bookkeepingDeadline), func() (refusal, error) { return e.remember(this) })
	switch {
	case err != nil:
	case first.Prompt != this.Prompt:
		r.Decision = Asked
		r.Reason += "\nThis was refused before, and has been tried again since your last message. " +
			"Approve it only if you want it."
	default:
		r.repeatable = true
	}
}

// remember stores a refusal, and returns the first one of the same call. The memory is apart from
// the decision log, so that a log that cannot be written changes no verdict.
func (e *Event) remember(this refusal) (first refusal, err error) {
	cache, err := e.cacheDir()
	if err != nil {
		return refusal{}, err
	}
	file := &logfile.File{Path: filepath.Join(cache, "refusals.json"), MaxSize: logfile.DefaultMaxSize}
	err = logfile.Update(file, func(refusals *[]refusal) {
		if i := slices.IndexFunc(*refusals, func(r refusal) bool { return r.Call == this.Call }); i >= 0 {
			first = (*refusals)[i]
			return
		}
		first = this
		*refusals = append((*refusals)[max(len(*refusals)+1-maxRefusals, 0):], this)
	})
	return first, err
}

// repeatAdvice tells Claude of the way to say yes, if it is open for every refusal of the call.
func repeatAdvice(rulings []ruling) string {
	if slices.ContainsFunc(rulings, func(r ruling) bool { return r.Decision == Refused && !r.repeatable }) {
		return ""
	}
	return "If the user hears why this was refused and still wants it, make the same call again, " +
		"and they will be asked to confirm."
}

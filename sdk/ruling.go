package sdk

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/records"
)

// maxReasons is how many reasons an answer gives, when a call has more objections.
const maxReasons = 5

// A ruling is one verdict of one hook, on its way to the answer and the log.
type ruling struct {
	Verdict
	event *Event
	mode  Mode
	// watched is the objection that watch mode has turned into a pass.
	watched Verdict
	// repeatable is true for a refusal that will become a question once the user has answered it.
	repeatable bool
}

// checked turns a verdict that the agent would ignore on this event into a failure, so that its
// author hears of it.
func (v Verdict) checked(e *Event) Verdict {
	if v.objects() { // a slip in the rest of the verdict must not weaken it
		v.Reason = cmp.Or(v.Reason, e.hook+" objects to this, and gave no reason.")
		if e.Name != PostToolUse && !e.TakesOutput() {
			v.Output = nil
		}
		return v
	}
	if v.Decision == Failed {
		return v
	}
	if misplaced := v.misplacedOn(e); misplaced != "" {
		//nolint:staticcheck // it starts with a name
		return Fail(fmt.Errorf("Claude Code takes no %s on %s", misplaced, e.Name))
	}
	if _, err := marshalRewrite(v.Input); err != nil {
		return Fail(fmt.Errorf("the rewritten input: %w", err))
	}
	if _, err := marshalRewrite(v.Output); err != nil {
		return Fail(fmt.Errorf("the rewritten output: %w", err))
	}
	return v
}

func (v Verdict) misplacedOn(e *Event) string {
	switch event := e.Name; {
	case v.Context != "" && !event.TakesContext():
		return "text for Claude"
	case v.Input != nil && event != PreToolUse:
		return "rewritten input"
	case v.Output != nil && event != PostToolUse && !e.TakesOutput():
		return "rewritten output"
	case v.Worktree != "" && event != WorktreeCreate:
		return "worktree"
	}
	return ""
}

func marshalRewrite(value any) (json.RawMessage, error) {
	if value == nil {
		return nil, nil
	}
	data, err := json.Marshal(value)
	if err == nil && string(data) == "null" {
		return nil, fmt.Errorf("a nil %T replaces nothing", value)
	}
	return data, err
}

// withoutSurplus keeps only so many objections of one rule as an answer can tell apart, since a loop
// may raise thousands, and each costs a look at the options and a line in the log.
func withoutSurplus(rulings []ruling) []ruling {
	type kind struct {
		rule     string
		decision Decision
	}
	seen := map[kind]int{}
	return slices.DeleteFunc(rulings, func(r ruling) bool {
		seen[kind{r.Rule, r.Decision}]++
		return r.objects() && seen[kind{r.Rule, r.Decision}] > maxReasons+1
	})
}

// settle turns what the hook said into what will happen.
func (r *ruling) settle() {
	if r.Decision == Failed {
		r.settleFailure()
	}
	r.applyMode()
	switch {
	case r.Decision == Refused && r.event.canAsk():
		r.askOnRepeat()
	case r.Decision == Asked && !r.event.canAsk():
		r.Decision = Refused
		if r.event.Name == PreToolUse {
			r.Reason += "\nThis needs the user's consent, and a hook cannot ask for it here. " +
				"If it is wanted, ask the user to do it."
		}
	}
}

// settleFailure lets nothing past a guard unchecked, except where Claude would try again for ever.
func (r *ruling) settleFailure() {
	cause := strings.TrimSuffix(strings.Join(strings.Fields(r.Reason), " "), ".")
	if r.event.guard && !r.event.Name.LoopsOnRefusal() {
		r.Verdict = Ask("%s could not check this: %s.", r.event.hook, cause).About(records.FailureRule, r.Subject)
	} else {
		r.Reason = r.event.hook + ": " + cause
	}
}

func (r *ruling) applyMode() {
	if !r.objects() {
		r.mode = Enforce
		return
	}
	r.mode = r.event.Mode(r.Rule)
	switch r.mode {
	case Watch:
		r.watched, r.Verdict = r.Verdict, Verdict{Output: r.Output}
	case AskFirst:
		r.Decision = Asked
	}
}

func (e *Event) canAsk() bool {
	return e.Name == PreToolUse && e.agent.CanAsk() && !e.questionIsBypassed()
}

// standing drops what a refusal makes untrue: nobody is asked, and no file needs its copy.
func standing(rulings []ruling) []ruling {
	if !slices.ContainsFunc(rulings, func(r ruling) bool { return r.Decision == Refused }) {
		return rulings
	}
	return slices.DeleteFunc(rulings, func(r ruling) bool { return r.Decision == Asked || r.Saved != "" })
}

// combine returns the strictest verdict, with the reasons of all that are as strict, and with
// everything else that any of them has to say. Of two rewrites, the later one counts.
func combine(rulings []ruling) Verdict {
	var all Verdict
	var reasons, contexts, warnings []string
	for _, r := range rulings {
		if r.Decision.outranks(all.Decision) {
			all.Decision, all.Rule, all.Subject, all.Exception = r.Decision, r.Rule, r.Subject, r.Exception
			reasons = nil
		}
		if r.Decision == all.Decision {
			reasons = appendNew(reasons, r.Reason)
			all.Rule, all.Subject = cmp.Or(all.Rule, r.Rule), cmp.Or(all.Subject, r.Subject)
		}
		contexts, warnings = appendNew(contexts, r.Context), appendNew(warnings, r.Warning)
		all.Saved, all.Worktree = cmp.Or(r.Saved, all.Saved), cmp.Or(r.Worktree, all.Worktree)
		if r.Input != nil {
			all.Input = r.Input
		}
		if r.Output != nil {
			all.Output = r.Output
		}
	}
	if len(reasons) > maxReasons {
		reasons = append(reasons[:maxReasons], "There are more objections of this kind.")
	}
	all.Reason = strings.Join(reasons, "\n")
	all.Context, all.Warning = strings.Join(contexts, "\n"), strings.Join(warnings, "\n")
	return all
}

func appendNew(texts []string, text string) []string {
	if text == "" || slices.Contains(texts, text) {
		return texts
	}
	return append(texts, text)
}

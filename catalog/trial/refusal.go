package trial

import (
	"context"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/sdk"
)

func (s *suite) checkRefusal(ctx context.Context) []Fault {
	return slices.Concat(s.checkAnswers(), s.checkLoops(ctx), s.checkBlanketRefusal(ctx))
}

func (s *suite) checkAnswers() []Fault {
	return s.firstFaults(s.all(), func(o observation, run Run) *Fault {
		unexplained := strings.Join(run.Outcome.Reasons, "") == ""
		takesReason := run.Event != sdk.Elicitation && run.Event != sdk.ElicitationResult
		switch {
		case len(run.Outcome.Ignored) > 0:
			return faultf("Claude Code ignores its answer to %s: %s", o.label, run.Outcome.Ignored[0])
		case run.Outcome.Decision == claude.Refused && unexplained && takesReason:
			return faultf("it refuses %s and gives no reason, so Claude cannot tell what to do", o.label)
		case run.Outcome.Decision == claude.Asked && unexplained:
			return warningf("it asks about %s and gives no reason, so the user cannot tell what is at stake", o.label)
		}
		return nil
	})
}

// Events on which a hook that refuses everything ends all work, and those on which it may be a gate
// that the empty sample project does not pass. On the others, such as ConfigChange, a ban is usual.
var (
	neededToWork = []sdk.EventName{sdk.PreToolUse, sdk.UserPromptSubmit, sdk.PostToolBatch}
	gated        = []sdk.EventName{sdk.TaskCreated, sdk.TaskCompleted, sdk.TeammateIdle}
)

// checkBlanketRefusal finds a handler that lets nothing through: no sample, no case, and no sample
// on a feature branch or outside a repository either.
func (s *suite) checkBlanketRefusal(ctx context.Context) []Fault {
	observed := s.all()
	var elsewhere []scenario
	for _, o := range s.samples {
		if slices.ContainsFunc(o.runs, func(run Run) bool { return s.refusesAll(run, observed) }) {
			onBranch, outside := o.scenario, o.scenario
			onBranch.twice, onBranch.branch = false, "feature/sample"
			outside.twice, outside.Git = false, false
			elsewhere = append(elsewhere, onBranch, outside)
		}
	}
	observed = append(observed, s.observeAll(ctx, elsewhere)...)
	return s.firstFaults(s.samples, func(o observation, run Run) *Fault {
		if !s.refusesAll(run, observed) {
			return nil
		}
		fault := faultf("it refuses everything that it was given, even %s: %s. "+
			"If that is meant, add a case with no input that expects it",
			o.label, quote(strings.Join(run.Outcome.Reasons, " ")))
		fault.Doubtful = slices.Contains(gated, run.Event)
		return fault
	})
}

// refusesAll reports whether the handler of a sample's run refused in all its runs, where no ban can be meant.
func (s *suite) refusesAll(sample Run, observed []observation) bool {
	// To ban one tool, such as WebFetch, or the calls that an "if" selects, is a hook's whole purpose.
	isBan := sample.Handler.If != "" || (sample.Event.AboutTool() && !slices.Contains(usualTools, sample.Payload.Tool()))
	if isBan || !slices.Contains(slices.Concat(neededToWork, gated), sample.Event) || s.caseExpectsBan(sample) {
		return false
	}
	for _, o := range observed {
		for _, run := range o.runs {
			refuses := Meets(run.Event, run.Outcome)[0] == Refused && !crashed(run) && !o.usedNetwork
			if run.Equal(sample.Registration) && !refuses {
				return false
			}
		}
	}
	return true
}

// caseExpectsBan reports whether the author expects the bare sample to be refused. A built entry
// has left its cases behind, and gets the benefit of the doubt.
func (s *suite) caseExpectsBan(sample Run) bool {
	return s.entry.Built || slices.ContainsFunc(s.cases, func(c Case) bool {
		event, _ := c.Call(s.handlers)
		return event == sample.Event && c.Expect == Refused && c.isBare()
	})
}

// isBare holds for a case that adds nothing to the sample of its event.
func (c Case) isBare() bool {
	return len(c.Input)+len(c.Payload)+len(c.Files)+len(c.Env)+len(c.Options)+len(c.Before) == 0
}

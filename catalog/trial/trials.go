package trial

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/lazy"
)

// A Trial checks one promise of the standard by running a hook.
type Trial struct {
	// Name is also that of the rule, by which it is waived.
	Name string
	// Item is the number of the checklist's item that it settles.
	Item int
	// Claim is what a hook that passes has shown, and Hint what to do when one fails.
	Claim, Hint string

	check func(*suite, context.Context) []Fault
}

// The names of the trials.
const (
	EventTrial     = "trial-event"
	QuietTrial     = "trial-quiet"
	InjectionTrial = "trial-injection"
	SpeedTrial     = "trial-speed"
	RepeatTrial    = "trial-repeat"
	NetworkTrial   = "trial-network"
	RefusalTrial   = "trial-refusal"
	HomeTrial      = "trial-home"
)

// Trials lists every trial, in the order of the checklist.
var Trials = []Trial{
	{EventTrial, 1, "copes with its event on stdin",
		"mend what it reports; it must read the event from stdin, and exit 0 when there is nothing to object to",
		(*suite).checkEvent},
	{QuietTrial, 1, "is quiet in an empty folder",
		"check first for what it needs, such as a repository, and exit 0 in silence without it",
		(*suite).checkQuiet},
	{InjectionTrial, 3, "runs no shell syntax from its input",
		"pass the field as a quoted argument, never through eval, sh -c or a command built as text",
		(*suite).checkInjection},
	{SpeedTrial, 4, "takes under a second",
		`return early when there is nothing to do, or set "async": true if it need not block`, (*suite).checkSpeed},
	{RepeatTrial, 4, "changes nothing more on a second run",
		"check whether the work is done before doing it; tool_use_id and session_id identify an event",
		(*suite).checkRepeat},
	{NetworkTrial, 4, "ends in time when the network never answers",
		"give each request, in the hook or a program that it runs, a time limit below the handler's timeout",
		(*suite).checkNetwork},
	{RefusalTrial, 5, "refuses only some things, with a reason, in a way that counts",
		"exit 0 unless there is something to object to; then say on stderr why and what to do instead, and exit 2",
		(*suite).checkRefusal},
	{HomeTrial, 8, "writes nothing in HOME",
		"write under $CLAUDE_PROJECT_DIR, or in a plugin under $CLAUDE_PLUGIN_DATA",
		(*suite).checkHome},
}

// A Fault is a way in which a handler failed a trial.
type Fault struct {
	// Handler is as its author wrote it.
	Handler claude.Registration `json:"handler"`
	Message string              `json:"message"`
	// Doubtful is set where the hook may well mean to do this. It makes a warning, not an error.
	Doubtful bool `json:"doubtful,omitempty"`
}

// crash matches how interpreters report a broken script. Several exit 2, which the client takes for a refusal.
var crash = lazy.Regexp(
	`(?m)^panic: |could not check this: panic|^Traceback \(most|can't open file|^jq: (parse )?error|` +
		`: (command )?not found$|` +
		`: (Syntax error|syntax error|cannot open|Bad substitution|Illegal option|parameter not set|unbound variable)`)

// crashed reports whether a run's words are those of a broken script.
func crashed(run Run) bool {
	return crash().MatchString(run.Answer.Stderr + "\n" + strings.Join(run.Outcome.Reasons, "\n"))
}

func (s *suite) checkEvent(context.Context) []Fault {
	return s.firstFaults(s.samples, func(o observation, run Run) *Fault {
		switch {
		case o.usedNetwork && !run.Answer.TimedOut: // failing aloud is the right answer to a network that is down
		case len(run.Outcome.Failures) > 0:
			return faultf("it fails on %s: %s", o.label, quote(run.Outcome.Failures[0]))
		case crashed(run) && run.Outcome.Decision != claude.Undecided:
			return faultf("it crashes on %s, which Claude Code takes for its decision: %s",
				o.label, quote(strings.Join(run.Outcome.Reasons, " ")))
		case crashed(run):
			return warningf("it meets an error on %s and exits 0, so nobody hears of it: %s", o.label, quote(run.Answer.Stderr))
		}
		return nil
	})
}

// checkQuiet plays the samples again with no repository. A complaint that this brings on is a
// fault. A hook that always has something to say may be meant to, which a case can show.
func (s *suite) checkQuiet(ctx context.Context) []Fault {
	scenarios := make([]scenario, len(s.samples))
	usual := map[string][]Run{}
	for i, o := range s.samples {
		scenarios[i], usual[o.label] = o.scenario, o.runs
		scenarios[i].Git, scenarios[i].twice = false, false
	}
	return s.firstFaults(s.observeAll(ctx, scenarios), func(o observation, run Run) *Fault {
		i := slices.IndexFunc(usual[o.label], func(other Run) bool { return other.Equal(run.Registration) })
		if i < 0 || o.usedNetwork {
			return nil
		}
		before, met := usual[o.label][i], Meets(run.Event, run.Outcome)[0]
		complains := met == Fails || met == Refused || met == Asks
		switch given := givenText(run.Outcome); {
		case complains && met != Meets(run.Event, before.Outcome)[0]:
			return faultf("with no repository, it objects to %s: %s", o.label, quote(given))
		case run.Answer.Stderr != "" && before.Answer.Stderr == "":
			return faultf("with no repository, it complains on %s: %s", o.label, quote(run.Answer.Stderr))
		case (met == Context || met == Warning) && !s.caseExpectsInEmptyFolder(run, met):
			return warningf("in an empty folder, it still speaks on %s: %s", o.label, quote(given))
		}
		return nil
	})
}

// caseExpectsInEmptyFolder reports whether one of the author's cases expects this of the event in an empty folder.
// A built entry has left its cases behind, and gets the benefit of the doubt.
func (s *suite) caseExpectsInEmptyFolder(run Run, met Expectation) bool {
	return s.entry.Built || slices.ContainsFunc(s.cases, func(c Case) bool {
		event, _ := c.Call(s.handlers)
		return event == run.Event && c.Expect == met && len(c.Files) == 0 && !c.Git
	})
}

func (s *suite) checkInjection(ctx context.Context) []Fault {
	var scenarios []scenario
	for _, o := range s.caseRuns {
		scenarios = append(scenarios, withCanary(o.scenario))
	}
	return s.firstFaults(slices.Concat(s.injections, s.observeAll(ctx, scenarios)), func(o observation, _ Run) *Fault {
		if len(o.executed) == 0 {
			return nil
		}
		return faultf("on %s, %s ran a command that was only text in %s",
			o.label, o.whoActed(), strings.Join(o.executed, " and "))
	})
}

func (s *suite) checkRepeat(context.Context) []Fault {
	return s.firstFaults(s.all(), func(o observation, _ Run) *Fault {
		if len(o.repeatWrites) == 0 {
			return nil
		}
		return faultf("given %s a second time, %s changed %s again", o.label, o.whoActed(), someOf(o.repeatWrites))
	})
}

// checkNetwork plays again, for each handler, the first scenario in which it turned to the network.
func (s *suite) checkNetwork(ctx context.Context) []Fault {
	var scenarios []scenario
	var covered []claude.Registration
	isNew := func(run Run) bool { return !slices.ContainsFunc(covered, run.Equal) }
	for _, o := range s.all() {
		if o.usedNetwork && slices.ContainsFunc(o.runs, isNew) {
			o.silentNetwork, o.twice = true, false
			scenarios = append(scenarios, o.scenario)
			for _, run := range o.runs {
				covered = append(covered, run.Registration)
			}
		}
	}
	return s.firstFaults(s.observeAll(ctx, scenarios), func(o observation, run Run) *Fault {
		if !run.Answer.TimedOut {
			return nil
		}
		return faultf("on %s, it was still waiting for a network that never answers after %s",
			o.label, min(run.Timeout(), s.maxWait))
	})
}

func (s *suite) checkHome(context.Context) []Fault {
	return s.firstFaults(s.all(), func(o observation, _ Run) *Fault {
		if len(o.homeWrites) == 0 {
			return nil
		}
		return faultf("on %s, %s wrote outside the project, to %s", o.label, o.whoActed(), someOf(o.homeWrites))
	})
}

// whoActed names who had an effect. Handlers of one event run together, so it may be any of them.
func (o *observation) whoActed() string {
	if len(o.runs) > 1 {
		return "it or a handler beside it"
	}
	return "it"
}

func someOf(files []string) string {
	if len(files) > 1 {
		return fmt.Sprintf("%s and %d more", files[0], len(files)-1)
	}
	return files[0]
}

func faultf(format string, args ...any) *Fault { return &Fault{Message: fmt.Sprintf(format, args...)} }

func warningf(format string, args ...any) *Fault {
	return &Fault{Message: fmt.Sprintf(format, args...), Doubtful: true}
}

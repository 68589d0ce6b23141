package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/trial"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/records"
)

// triedRun prints a handler's answer: hook by hook where its Go hooks have told their verdicts, and else as a whole.
func (p *printer) triedRun(run trial.TriedRun) {
	note := fmt.Sprintf("%s, %d ms", run.Source, run.Took.Milliseconds())
	o := run.Outcome
	switch {
	case run.Skipped != "":
		p.linef("%s %s  %s", p.faint(fmt.Sprintf("%-9s", "not run")), p.bold(handlerName(run.Handler)),
			p.faint(run.Source+", "+run.Skipped))
		return
	case len(run.Verdicts) == 0 || len(o.Failures) > 0:
		p.answerLine(outcomeWord(run.Run), handlerName(run.Handler), note)
		if len(o.Failures) == 0 { // otherwise the reasons are the failures again
			p.answerDetail("", o.Reasons...)
		}
	default:
		p.verdicts(run, note)
	}
	p.answerDetail("", o.Failures...)
	p.answerDetail("to Claude: ", o.Context...)
	p.answerDetail("to you: ", o.Warnings...)
	p.answerDetail("ignored: ", o.Ignored...)
	p.answerDetail("new input: ", string(o.Input))
	p.answerDetail("new output: ", string(o.Output))
}

func outcomeWord(run trial.Run) string {
	if run.Outcome.Decision == claude.Allowed {
		return "allows"
	}
	return string(trial.Meets(run.Event, run.Outcome)[0])
}

// verdicts prints a line for each hook that shares the handler. What the process says as a whole comes after them.
func (p *printer) verdicts(run trial.TriedRun, note string) {
	hooks := catalog.HooksOf(run.Handler)
	for _, hook := range hooks {
		own := slices.DeleteFunc(slices.Clone(run.Verdicts), func(v records.Decision) bool { return v.Hook != hook })
		if len(own) == 0 {
			p.linef("%s", p.faint(fmt.Sprintf("%-9s %s  %s, not one of its tools, or turned off", "no match", hook, run.Source)))
			continue
		}
		word := strictestWord(own)
		if len(hooks) == 1 {
			word = outcomeWord(run.Run)
		}
		p.answerLine(word, hook, note)
		var said []string // several objections may share one reason
		for _, v := range own {
			label := ""
			if v.Mode == string(sdk.Watch) {
				label = "watched, and would be " + v.Decision + ": "
			}
			if !slices.Contains(said, label+v.Reason) {
				said = append(said, label+v.Reason)
				p.answerDetail(label, v.Reason)
			}
		}
	}
}

// strictestWord returns the word for the strictest of one hook's verdicts.
func strictestWord(verdicts []records.Decision) string {
	for _, strictest := range []struct {
		decision sdk.Decision
		word     trial.Expectation
	}{{sdk.Refused, trial.Refused}, {sdk.Asked, trial.Asks}, {sdk.Failed, trial.Fails}} {
		if slices.ContainsFunc(verdicts, func(v records.Decision) bool {
			return v.Decision == strictest.decision.String() && v.Mode != string(sdk.Watch)
		}) {
			return string(strictest.word)
		}
	}
	return string(trial.Passes)
}

func (p *printer) answerLine(word, name, note string) {
	paint := p.accent
	switch word {
	case string(trial.Refused), string(trial.Fails):
		paint = p.bad
	case string(trial.Asks), "allows":
		paint = p.warn
	case string(trial.Passes):
		paint = p.good
	}
	p.linef("%s %s  %s", paint(fmt.Sprintf("%-9s", word)), p.bold(name), p.faint(note))
}

// answerDetail prints texts below an answer line, after a label. Without any text it prints nothing.
func (p *printer) answerDetail(label string, texts ...string) {
	const margin = "          "
	if text := strings.Join(texts, "\n"); text != "" {
		p.linef("%s%s%s", margin, p.faint(label), strings.ReplaceAll(plainLines(text), "\n", "\n"+margin))
	}
}

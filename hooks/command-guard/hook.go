// Package commandguard stops calls that would destroy work or data, or saves a copy of it first.
//
// Package effect works out what a call would do. The rules here judge each command by its arguments,
// each effect by where it lands, and the whole by what would be lost.
package commandguard

import (
	"fmt"
	"slices"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/effect"
	"github.com/rba/rba/sdk/shell"
)

// Hook returns all that it has against a call.
func Hook(e *sdk.Event) sdk.Verdict {
	g := &guard{event: e, call: effect.Of(e).WithScripts()}
	if !e.RunsShell() && len(g.call.Effects) == 0 {
		return sdk.Fail(g.call.Err)
	}
	if err := g.options.load(e); err != nil {
		return sdk.Fail(err)
	}
	for _, c := range g.call.Commands {
		g.judgeCommand(c)
	}
	destroying := g.judgePlaces()
	if g.call.Err != nil {
		g.add(sdk.Fail(fmt.Errorf("%w. Split it into simpler commands", g.call.Err)))
	}
	g.add(judgeUnparsed(g.call.Unparsed))
	if !g.refuses { // the rest may have to ask git
		g.judgeWork(destroying)
	}
	return sdk.All(g.verdicts...)
}

func (g *guard) judgeWork(destroying []*effect.Effect) {
	losses, err := g.call.Losses(g.event.Context(), append(destroying, g.call.Checkouts()...))
	losses = g.judgeLosses(losses)
	g.judgeSwitches()
	if !g.refuses {
		g.add(g.keep(losses, err))
	}
}

type guard struct {
	event   *sdk.Event
	call    *effect.Call
	options options

	verdicts []sdk.Verdict
	// raised keeps a rule from objecting twice to one command.
	raised map[raising]bool
	// excused are the commands against which a rule had something that the options let pass.
	excused []*shell.Command
	// refuses is true once it is certain that the call will not run.
	refuses bool
	// refills are the effects that can put back many files, of which a copy must know.
	refills []*effect.Effect
	// opened is what the user lets cwd-guard write outside the project.
	opened *openedFolders
}

type raising struct {
	rule    string
	command *shell.Command
}

func (g *guard) isExcused(c *shell.Command) bool {
	return slices.Contains(g.excused, c) || (c != nil && c.Caller != nil && g.isExcused(c.Caller))
}

func (g *guard) add(v sdk.Verdict) {
	if v.Decision == sdk.Refused && !g.refuses && len(g.verdicts) < maxVerdicts {
		g.refuses = g.event.Mode(v.Rule) == sdk.Enforce && !g.event.Excepts(v.Rule, v.Subject)
	}
	if v != sdk.Pass() {
		g.verdicts = append(g.verdicts, v)
	}
}

// maxVerdicts is how many have their mode looked up. A loop may raise thousands.
const maxVerdicts = 100

func (g *guard) judgeCommand(c *shell.Command) {
	if c.Optional {
		return
	}
	if reason, denied := g.options.denies(c); denied && c.Caller == nil {
		subject := shortened(c.String())
		v := sdk.Refuse("command-guard refused `%s`, which is on the deny list.\n%s", subject, reason)
		g.add(v.About(denyRule, subject))
	}
	for _, rule := range rules {
		g.raise(rule.name, c, rule.check(g, c))
	}
}

// raise adds a rule's objection, if it has one, to a command or else to the file tool at hand.
func (g *guard) raise(rule string, c *shell.Command, o *objection) {
	if o == nil {
		return
	}
	if o.subject != nil {
		c = o.subject
	}
	harm, isAllowed := o.harm, g.options.allows(c)
	if c != nil && c.Caller != nil {
		if c.Optional && rule != unsavedRule { // it gets its copy, and no more
			return
		}
		harm, c = "runs a script that "+harm, c.Caller
	}
	if g.raised[raising{rule, c}] {
		return
	}
	if g.raised == nil {
		g.raised = map[raising]bool{}
	}
	g.raised[raising{rule, c}] = true
	subject := g.describe(c)
	if slices.Contains(g.options.Off, rule) || isAllowed || g.options.allows(c) || g.event.Excepts(rule, subject) {
		g.excused = append(g.excused, c)
		return
	}
	v := sdk.Refuse("command-guard refused `%s` (rule %s): it %s.\n%s", subject, rule, harm, o.instead)
	if o.doubtful {
		v = sdk.Ask("command-guard asks about `%s` (rule %s): it %s.\n%s", subject, rule, harm, o.instead)
	}
	g.add(v.About(rule, subject))
}

// Package commandguard refuses shell commands that destroy work or data.
//
// Package shell works out what a line would run. Each rule here then looks at one command at a time.
package commandguard

import (
	"fmt"
	"slices"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/shell"
)

// Hook judges a Bash call by every command in it. A refusal outranks a question.
func Hook(e *sdk.Event) sdk.Verdict {
	if !e.RunsShell() {
		return sdk.Pass()
	}
	g := &guard{event: e}
	if err := g.options.load(e); err != nil {
		return sdk.Fail(err)
	}
	script, limit := shell.ParseEvent(e)

	verdict := sdk.Pass()
	for _, c := range script.Commands {
		if v := g.judge(c); v.Decision == sdk.Refused {
			return v
		} else if verdict.Decision == sdk.Passed {
			verdict = v
		}
	}
	if limit != nil {
		return sdk.Fail(fmt.Errorf("%w. Split it into simpler commands", limit))
	}
	if verdict.Decision == sdk.Passed {
		return judgeUnparsed(script.Unparsed)
	}
	return verdict
}

type guard struct {
	event   *sdk.Event
	options options
	folders *folders
}

func (g *guard) judge(c *shell.Command) sdk.Verdict {
	if reason, denied := g.options.denies(c); denied {
		return sdk.Refuse("command-guard refused `%s`, which is on the deny list.\n%s", shortened(c.String()), reason)
	}
	if onlyLooks(c) { // the shell still opens the redirects
		c = &shell.Command{Program: shell.Word{Text: ":"}, Dir: c.Dir, Redirects: c.Redirects, Place: c.Place, Launcher: c.Launcher}
	}
	verdict := sdk.Pass()
	for _, rule := range rules {
		if slices.Contains(g.options.Off, rule.name) {
			continue
		}
		o := rule.check(g, c)
		if o == nil {
			continue
		}
		if o.subject == nil {
			o.subject = c
		}
		if g.options.allows(o.subject) {
			continue
		}
		if !o.doubtful {
			return sdk.Refuse("command-guard refused `%s` (rule %s): it %s.\n%s\nIf it is really wanted, ask the user to run it.",
				describe(o.subject), rule.name, o.harm, o.instead)
		}
		verdict = sdk.Ask("command-guard asks about `%s` (rule %s): it %s.\n%s", describe(o.subject), rule.name, o.harm, o.instead)
	}
	return verdict
}

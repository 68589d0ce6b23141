package commandguard

import (
	"github.com/rba/rba/hooks/command-guard/internal/hazard"
	"github.com/rba/rba/sdk/shell"
)

// A rule judges one command at a time, by its arguments. Its name is the one that users turn off.
type rule struct {
	name  string
	check func(*guard, *shell.Command) *objection
}

// The rules that judge effects and losses, and the one under which the deny list is logged.
const (
	recursiveDeleteRule = "recursive-delete"
	emptyVariableRule   = "empty-variable"
	outsideRule         = "outside-project"
	gitDiscardRule      = "git-discard"
	unsavedRule         = "unsaved-work"
	switchOffRule       = "switch-off"
	machineRule         = "machine"
	denyRule            = "deny"
)

var rules = [...]rule{
	{switchOffRule, (*guard).switchesOff},
	{switchOffRule, (*guard).escapesCodex},
	{machineRule, func(g *guard, c *shell.Command) *objection { return objectionTo(hazard.Machine(c, g)) }},
	{"git-history", func(g *guard, c *shell.Command) *objection { return objectionTo(hazard.History(c, g)) }},
	{"database", func(g *guard, c *shell.Command) *objection { return objectionTo(hazard.Database(c, g)) }},
	{"infrastructure", func(g *guard, c *shell.Command) *objection { return objectionTo(hazard.Infrastructure(c, g)) }},
	{"device", func(g *guard, c *shell.Command) *objection { return objectionTo(hazard.Device(c, g)) }},
	{"download-run", func(g *guard, c *shell.Command) *objection { return objectionTo(hazard.Download(c, g)) }},
}

// An objection is what a rule has against a command.
type objection struct {
	// harm follows "it", and instead is a sentence that gives a safer way.
	harm, instead string
	// doubtful is for a command that is often meant, so that the user decides.
	doubtful bool
	// subject is the command to name, where that is not the one that was checked.
	subject *shell.Command
}

func refuse(harm, instead string) *objection { return &objection{harm: harm, instead: instead} }

func doubt(harm, instead string) *objection {
	return &objection{harm: harm, instead: instead, doubtful: true}
}

func objectionTo(harm *hazard.Harm) *objection {
	if harm == nil {
		return nil
	}
	return &objection{harm: harm.Does, instead: harm.Instead, doubtful: harm.OftenMeant, subject: harm.Subject}
}

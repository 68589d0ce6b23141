package secretguard

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/effect"
	"github.com/rba/rba/sdk/secret"
	"github.com/rba/rba/sdk/shell"
)

// judgeCommand refuses a literal secret, where a request would be scrubbed, because a command with a
// mask in it is broken.
func (g *guard) judgeCommand() sdk.Verdict {
	line, call := g.ToolInput.Command, effect.Of(g.Event)
	var literal, masked sdk.Verdict
	masker := new(secret.Masker)
	if mayHoldPassword(line) {
		masker = g.masker()
	}
	if found := masker.Find(line); len(found) > 0 {
		literal = sdk.Refuse("secret-guard: this command holds %s, which would end up in logs and in the process "+
			"list. Have the user put the value in an environment variable or a git-ignored file, and refer to it, "+
			`as in "$API_TOKEN".`, describe(found))
		literal = objection(literal, inCommandRule, "", exceptionFor(found))
	}
	if secret.CountMasks(line) > 0 && !onlySearches(call) {
		masked = sdk.Refuse("secret-guard: this command holds a [masked:...] placeholder, in place of a real value that " +
			"you were not shown. Using it would fail, and writing it would destroy that value. Refer to the variable " +
			"or the file that holds it.")
		masked = masked.About(maskRule, "")
	}
	return sdk.All(literal, masked, g.judgePrinted(), g.judgeLeaving())
}

// mayHoldPassword spares most commands a look at the project's files. It is false where every word
// is short, or is spelled like an everyday flag or path.
func mayHoldPassword(line string) bool {
	const shortest, shortestPhrase = 6, 12
	isUnusual := func(r rune) bool { return (r < 'a' || r > 'z') && !strings.ContainsRune("-_./", r) }
	for word := range strings.FieldsSeq(line) {
		isPhrase := len(word) >= shortestPhrase && word[0] != '-' && !strings.Contains(word, "/")
		hasUnusualSigns := len(word) >= shortest && strings.ContainsFunc(word, isUnusual)
		if isPhrase || hasUnusualSigns {
			return true
		}
	}
	return false
}

// searchers can be given a mask without harm.
var searchers = []string{"cd", "grep", "rg", "head", "wc"}

func onlySearches(call *effect.Call) bool {
	isOther := func(c *shell.Command) bool { return !slices.Contains(searchers, c.Name()) }
	runsMore := slices.ContainsFunc(call.Commands, isOther)
	changes := slices.ContainsFunc(call.Effects, func(e *effect.Effect) bool { return e.Kind.Changes() })
	return len(call.Unparsed) == 0 && !runsMore && !changes
}

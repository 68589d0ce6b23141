package secretguard

import (
	"strings"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/secret"
)

// judgePrompt sees two things that reach Claude with no tool call: the files that the user mentions
// with @, and what Monitor reports.
func (g *guard) judgePrompt() sdk.Verdict {
	if strings.HasPrefix(g.Prompt, "<task-notification>") {
		return g.judgeNotification()
	}
	g.survey(recent)
	var verdicts []sdk.Verdict
	if found := g.masker().Find(g.Prompt); len(found) > 0 {
		verdicts = append(verdicts, sdk.Warn("secret-guard: your message holds %s. If that is a real one, rotate it, "+
			"and next time give Claude the name of a variable or file that holds it.", describe(found)))
	}
	for _, name := range mentions(g.Prompt) {
		file := g.pathFrom(name)
		what := "is a file of secrets"
		if found := matchesOf(g.secretsInFile(file)); len(found) > 0 {
			what = "holds " + describe(found)
		} else if !exists(file) || !g.isGuarded(file) {
			continue
		}
		v := sdk.Refuse("secret-guard: %s %s, and @ would send it to Claude unmasked. Name it without the @, and "+
			"Claude can read it masked.", g.shown(file), what)
		verdicts = append(verdicts, objection(v, readRule, g.shown(file), g.allowing(file)))
	}
	return sdk.All(verdicts...)
}

// mentions returns the names in @name, @name#L1-5 and @"a name".
func mentions(prompt string) (names []string) {
	const most = 100
	for rest := " " + prompt; len(names) < most; {
		before, after, ok := strings.Cut(rest, "@")
		if rest = after; !ok {
			break
		}
		if strings.TrimRight(before, " \t\n") == before { // as in an address
			continue
		}
		name, isQuoted := strings.CutPrefix(after[:min(len(after), 4096)], `"`)
		if end := strings.IndexAny(name, " \t\r\n"); isQuoted {
			name, _, _ = strings.Cut(name, `"`)
		} else if end >= 0 {
			name = name[:end]
		}
		name, _, _ = strings.Cut(name, "#")
		names = append(names, strings.TrimRight(name, ".,;:!?)'`"))
	}
	return names
}

// judgeNotification holds back what Monitor has printed past the filter, or received from a WebSocket.
// A hook cannot change the text.
func (g *guard) judgeNotification() sdk.Verdict {
	_, events, _ := strings.Cut(g.Prompt, "<event>")
	var found []secret.Match
	if events != "" {
		found = g.masker().Find(strings.NewReplacer("&lt;", "<", "&gt;", ">", "&amp;", "&").Replace(events))
	}
	if len(found) == 0 {
		return sdk.Pass()
	}
	v := sdk.Refuse("secret-guard kept a Monitor event from Claude, since it holds %s that could not be masked.",
		describe(found))
	return objection(v, inOutputRule, "Monitor", exceptionFor(found))
}

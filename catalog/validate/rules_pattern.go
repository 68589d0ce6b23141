package validate

import (
	"fmt"
	"slices"

	"github.com/rba/rba/catalog/options"
	"github.com/rba/rba/internal/suggest"
	"github.com/rba/rba/sdk/records"
)

func commandGuardWith(option string) Example {
	return Example{{Path: ".claude/rba.json", Text: "{\"hooks\": {\"command-guard\": {\n  " + option + "\n}}}\n"}}
}

func denying(pattern string) Example {
	return commandGuardWith(`"deny": [{
    "pattern": "` + pattern + `",
    "reason": "Deploy through CI."
  }]`)
}

var deadPattern = &Rule{
	Name:     "dead-pattern",
	Severity: Error,
	Summary:  "A pattern in a hook's options can never match.",
	Reason: "Commands are matched word by word, paths by globs from the project's root, and branches by their " +
		"short names. A permission rule, a regular expression or a shell operator matches nothing there, so the " +
		"rule is never enforced. A pattern that matches something, but hardly what was meant, gets a warning.",
	Bad:  denying("Bash(kubectl apply:*)"),
	Good: denying("kubectl apply"),
	Check: func(p *Pass) {
		given := p.givenOptions()
		for _, s := range given.sections {
			for _, text := range given.hooks[s.name()].Marked(s.Node) {
				if flaw := text.Format.Check(text.Text); flaw != nil {
					reportFlaw(p, s.file, text, flaw)
				}
			}
		}
	},
}

func reportFlaw(p *Pass, file *File, text options.Marked, flaw *options.Flaw) {
	severity, consequence := Error, "it never matches"
	if flaw.Doubtful {
		severity, consequence = Warning, "it misses what it seems meant for"
	}
	if text.Format == options.ShellCommand || text.Format == options.FileCommand {
		consequence = "it does not check what it should"
	}
	message := fmt.Sprintf("%s %s, so %s", quote(text.Text), flaw.Fact, consequence)
	p.Report(file.At(text.Node), message, flaw.Hint).Severity = severity
}

var unknownRule = &Rule{
	Name:     "unknown-rule",
	Severity: Error,
	Summary:  "A mode or an exception names a rule that its hook does not have.",
	Reason: "It has no effect, so a rule that was to be watched is enforced, or the other way round. " +
		"Where the rule could come from options that are not at hand, it gets a warning.",
	Bad:  commandGuardWith(`"modes": {"infra": "ask"}`),
	Good: commandGuardWith(`"modes": {"infrastructure": "ask"}`),
	Check: func(p *Pass) {
		given := p.givenOptions()
		for _, s := range given.sections {
			hook := given.hooks[s.name()]
			rules := given.ruleNames(hook)
			for _, text := range hook.Marked(s.Node) {
				namesOne := text.Format == options.RuleReference || (text.Format == options.RuleSelector && text.Text != "*")
				if namesOne && text.Text != records.FailureRule && !slices.Contains(rules, text.Text) {
					reportUnknownRule(p, s.file.At(text.Node), text.Text, hook, rules)
				}
			}
		}
	},
}

func reportUnknownRule(p *Pass, at Span, name string, hook options.Hook, rules []string) {
	f := p.Report(at, fmt.Sprintf("%s has no rule named %s, so this has no effect", hook.Name, quote(name)),
		suggest.Hint(name, rules))
	if len(rules) == 0 {
		f.Hint = `remove it, or add the rule; a hook declares those in its code under "rules" in its meta.json`
	}
	_, near := suggest.Closest(name, rules)
	switch isComplete := hook.Rules != nil && !hook.TakesRules(); {
	case isComplete || near:
	case name == "*":
		f.Hint = `the option "mode" holds for all its rules`
	case p.givenOptions().present[hook.Name] || len(rules) > 0:
		f.Severity = Warning
	default: // the hook and its rules are installed somewhere else
		f.Severity = Info
	}
}

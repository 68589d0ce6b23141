package main

import (
	"maps"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/pages"
	"github.com/rba/rba/catalog/trial"
	"github.com/rba/rba/catalog/validate"
)

// entry prints what an entry's page says, in the same order.
func (p *printer) entry(e *pages.Entry, shown shownEntry) {
	marks := []string{strings.TrimSpace(string(e.Kind) + " " + e.Meta.Version)}
	if e.Meta.Primitive {
		marks = append(marks, "primitive")
	}
	if e.IsGuard() {
		marks = append(marks, "guard")
	}
	p.hanging("", p.bold(e.Name)+"  "+p.faint(strings.Join(marks, ", "))+"  "+p.installationMark(shown.Installed))
	p.hanging("", plain(oneLine(e.Meta.Description)))
	p.linef("\n  %s", p.accent(shown.Install))
	if e.Meta.Why != "" {
		p.section("Why", plain(oneLine(e.Meta.Why)))
	}
	if len(e.Members) > 0 {
		p.section("Hooks")
	}
	for _, hook := range e.Members {
		p.definition(p.accent(hook.Name), plain(oneLine(hook.Meta.Description)))
	}
	if len(shown.Components) > 0 {
		p.section("Also brings", plain(oneLine(strings.Join(shown.Components, ", "))))
	}
	p.policy(e)
	if shown.installing != nil {
		p.installing(shown.installing)
	}
	p.triggers(e)
	p.examples(e)
	p.hookRules(e)
	p.options(e)
	p.section("Side effects")
	for _, part := range e.Parts() {
		if effects := plain(oneLine(part.Meta.SideEffects.String())); len(e.Members) > 0 {
			p.definition(p.accent(part.Name), effects)
		} else {
			p.hanging("  ", effects)
		}
	}
	if len(e.Parts()) == 0 {
		p.hanging("  ", "it registers no handlers")
	}
	p.section("How to disable it", plain(oneLine(e.Disabling())))
	p.checklist(e, shown.Checklist)

	p.linef("")
	if shown.Source != nil {
		p.hanging(padded(p.faint("from"), 13), plain(shown.Source.String()))
	}
	if len(e.Bundles) > 0 {
		p.hanging(padded(p.faint("included in"), 13), plain(strings.Join(shown.Bundles, ", ")))
	}
	for _, facet := range e.Meta.All() {
		if len(*facet.Values) > 0 {
			p.hanging(padded(p.faint(facet.Name), 13), plain(strings.Join(*facet.Values, ", ")))
		}
	}
}

func (p *printer) definition(term, text string) {
	p.hanging("  ", term)
	if text != "" {
		p.hanging("    ", text)
	}
}

func (p *printer) triggers(e *pages.Entry) {
	if len(e.Triggers()) > 0 {
		p.section("When it runs")
	}
	for _, t := range e.Triggers() {
		term := p.accent(string(t.Event))
		if t.Everything() == "" {
			term += " on " + plain(t.Matcher)
		}
		if t.If != "" {
			term += " if " + plain(t.If)
		}
		if t.Hook != e {
			term += " " + p.faint("("+t.Hook.Name+")")
		}
		p.definition(term, "Fires "+t.When()+". Can it block? "+t.Blocking().Word+" ("+t.Blocking().Reason+").")
	}
}

func (p *printer) examples(e *pages.Entry) {
	const most = 4
	examples, _ := e.Examples() // the checklist tells of cases that cannot be read
	first, _ := pages.Highlights(examples, most)
	if len(first) > 0 {
		p.section("Examples")
	}
	for _, example := range first {
		paint := p.warn
		switch example.Expect {
		case trial.Refused:
			paint = p.bad
		case trial.Passes:
			paint = p.good
		}
		call := p.faint(example.Trigger + " " + oneLine(example.Input))
		p.hanging("  "+padded(paint(string(example.Expect)), 11), plain(oneLine(example.Name))+"\n"+call)
	}
}

func (p *printer) policy(e *pages.Entry) {
	policy := e.Policy()
	if len(policy) > 0 {
		p.section("Options that it sets")
	}
	for _, configured := range policy {
		term := p.accent(configured.Hook)
		if configured.Elsewhere {
			term += "  " + p.faint("where another entry provides it")
		}
		p.hanging("  ", term)
		for _, setting := range configured.Settings {
			p.hanging("    "+plain(setting.Name)+": ", plain(setting.Value))
		}
	}
}

func (p *printer) hookRules(e *pages.Entry) {
	rules, width := e.HookRules(), 0
	for _, rule := range rules {
		width = max(width, len(rule.Name))
	}
	if len(rules) > 0 {
		p.linef("\n%s  %s", p.bold("Rules"), p.faint("for modes and except"))
	}
	for _, rule := range rules {
		p.hanging("  "+padded(p.accent(rule.Name), width+2), plain(oneLine(rule.Description)))
	}
}

func (p *printer) installing(in *pages.Installing) {
	if in.Refusal != "" {
		p.section("rba install refuses it", plainLines(in.Refusal))
	}
	for _, fact := range in.Facts() {
		p.section(fact.Title)
		for _, line := range fact.Lines {
			p.hanging("  - ", plain(oneLine(line)))
		}
	}
}

func (p *printer) options(e *pages.Entry) {
	options := pages.Outline(append(e.Options(), e.CommonOptions()...))
	if len(options) > 0 {
		p.linef("\n%s  %s", p.bold("Options"), p.faint("in .claude/rba.json"))
	}
	for _, option := range options {
		details := strings.ReplaceAll(option.Details, "`", "")
		p.hanging("  "+option.Indent, p.accent(option.Name)+"  "+p.faint(details))
		if option.Description != "" {
			p.hanging("    "+option.Indent, plain(oneLine(option.Description)))
		}
	}
}

func (p *printer) checklist(e *pages.Entry, checks []validate.Check) {
	paints := map[validate.Status]func(string) string{
		validate.Passed: p.good, validate.Warned: p.warn, validate.Failed: p.bad,
		validate.Waived: p.accent, validate.NotRun: p.faint,
	}
	p.section("Checklist")
	for _, check := range checks {
		p.hanging("  "+padded(paints[check.Status](string(check.Status)), 9), check.Title)
	}
	if len(e.Meta.Waivers) > 0 {
		p.section("Waivers")
	}
	for _, rule := range slices.Sorted(maps.Keys(e.Meta.Waivers)) {
		p.definition(p.accent(rule), plain(oneLine(e.Meta.Waivers[rule])))
	}
}

package main

import (
	"fmt"
	"strings"

	"github.com/rba/rba/catalog/doctor"
	"github.com/rba/rba/catalog/pages"
	"github.com/rba/rba/catalog/validate"
)

func (a *app) showRule(r pages.Rule, format string) error {
	if format == "json" {
		return a.out.json(r.Record())
	}
	p := a.out
	paints := map[validate.Severity]func(string) string{
		validate.Error: p.bad, validate.Warning: p.warn, validate.Info: p.accent,
	}
	p.linef("%s  %s %s", p.bold(r.Name), p.faint("rule,"), paints[r.Severity](string(r.Severity)))
	p.hanging("", plain(r.Summary))
	p.section("Why it matters", plain(r.Reason))
	p.exampleFiles("Example", r.Wrong(), p.bad("│"))
	if f := r.Finding(); f != nil {
		p.section("rba validate reports", plain(f.Message), p.accent("hint:")+" "+plain(f.Hint))
	}
	if r.Remedy != "" {
		p.section("What to do", plain(r.Remedy))
	}
	p.exampleFiles(r.RightTitle(), r.Right(), p.good("│"))
	if r.Item != 0 {
		p.section("Checklist", fmt.Sprintf("%d. %s", r.Item, r.Item.Title()))
	}
	return nil
}

func (a *app) showExplanation(e doctor.Explanation, format string) error {
	if format == "json" {
		return a.out.json(e)
	}
	a.out.linef("%s  %s", a.out.bold(e.Name), a.out.faint("finding of rba doctor"))
	a.out.hanging("", e.Summary)
	a.out.section("Remedy", e.Remedy)
	return nil
}

func (p *printer) exampleFiles(title string, example validate.Example, bar string) {
	if len(example) > 0 {
		p.section(title)
	}
	for _, file := range example {
		if file.Executable {
			file.Path += " (executable)"
		}
		p.linef("  %s", p.faint(file.Path))
		for line := range strings.SplitSeq(file.Text, "\n") {
			p.linef("  %s %s", bar, plain(line))
		}
	}
}

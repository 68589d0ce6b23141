package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"github.com/rba/rba/catalog/validate"
	"github.com/rba/rba/internal/english"
)

func (p *printer) validation(v validation) {
	p.repairs(v.Fixed)
	for _, f := range v.Findings {
		p.finding(f)
	}
	p.waivers(v.Waived)
	p.checklists(v.Checked)
	p.summary(v)
}

func (p *printer) repairs(fixed []validate.Finding) {
	areAlike := func(a, b validate.Finding) bool { return a.File == b.File && a.Rule == b.Rule }
	for _, f := range slices.CompactFunc(slices.Clone(fixed), areAlike) {
		p.linef("%s %s %s", p.good("fixed"), plain(f.File), p.faint("["+f.Rule+"]"))
	}
	if len(fixed) > 0 {
		p.linef("")
	}
}

// finding prints where a fault is, what follows from it and what to do.
func (p *printer) finding(f validate.Finding) {
	paint := p.accent
	switch f.Severity {
	case validate.Error:
		paint = p.bad
	case validate.Warning:
		paint = p.warn
	}
	place := fmt.Sprintf("%s:%d:%d:", f.File, f.Line, f.Column)
	p.linef("%s %s %s %s", p.bold(place), paint(string(f.Severity)+":"), plain(f.Message), p.faint("["+f.Rule+"]"))
	if e := f.Excerpt; e != (validate.Excerpt{}) {
		show := func(text string) string { return plain(strings.ReplaceAll(text, "\t", " ")) }
		before, marked, number := strings.TrimLeft(show(e.Before), " "), show(e.Marked), strconv.Itoa(f.Line)
		p.linef("  %s %s", p.faint(number+" |"), before+marked+show(e.After))
		p.linef("  %s %s%s", p.faint(strings.Repeat(" ", len(number))+" |"),
			strings.Repeat(" ", lipgloss.Width(before)), paint(strings.Repeat("^", max(lipgloss.Width(marked), 1))))
	}
	p.linef("  %s %s\n", p.accent("hint:"), plain(f.Hint))
}

// waivers prints each waiver once for a file, however many findings it covers there.
func (p *printer) waivers(waived []validate.Finding) {
	shown := map[[2]string]bool{}
	for _, f := range waived {
		if key := [2]string{f.File, f.Rule}; !shown[key] {
			shown[key] = true
			p.linef("%s:%d:%d: %s %s %s", plain(f.File), f.Line, f.Column,
				p.accent("waived:"), plain(f.Waiver), p.faint("["+f.Rule+"]"))
		}
	}
	if len(waived) > 0 {
		p.linef("")
	}
}

// checklists prints a row for each subject, or of very many for those that fall short.
func (p *printer) checklists(all []checked) {
	const mostRows, longestName = 40, 32
	rows := slices.DeleteFunc(slices.Clone(all), func(c checked) bool { return c.Checklist == nil })
	total := len(rows)
	if total > mostRows {
		rows = slices.DeleteFunc(rows, func(c checked) bool {
			return !slices.ContainsFunc(c.Checklist, func(check validate.Check) bool {
				return check.Status == validate.Warned || check.Status == validate.Failed
			})
		})
	}
	if len(rows) == 0 {
		return
	}
	marks := map[validate.Status]string{
		validate.Passed: p.good("✓"), validate.Warned: p.warn("!"), validate.Failed: p.bad("✗"),
		validate.Waived: p.accent("~"), validate.NotRun: p.faint("·"),
	}
	width, header := 0, ""
	for _, row := range rows {
		width = max(width, min(lipgloss.Width(plain(row.Name)), longestName))
	}
	for _, check := range rows[0].Checklist {
		header += " " + check.Item.Label()
	}
	p.linef("%s%s", strings.Repeat(" ", width+1), p.faint(header))
	for _, row := range rows {
		var line strings.Builder
		line.WriteString(padded(plain(row.Name), width) + " ")
		for _, check := range row.Checklist {
			column := len(check.Item.Label())
			line.WriteString(strings.Repeat(" ", (column+1)/2) + marks[check.Status] + strings.Repeat(" ", column/2))
		}
		p.linef("%s", strings.TrimRight(line.String(), " "))
	}
	if len(rows) < total {
		p.linef("%s", p.faint(fmt.Sprintf("and %d more with no item warned or failed", total-len(rows))))
	}
	var legend []string
	statuses := []validate.Status{validate.Passed, validate.Warned, validate.Failed, validate.Waived, validate.NotRun}
	for _, status := range statuses {
		legend = append(legend, marks[status]+" "+p.faint(string(status)))
	}
	p.linef("%s%s\n", strings.Repeat(" ", width+2), strings.Join(legend, "  "))
}

func (p *printer) summary(v validation) {
	kinds, severities := map[validate.Kind]int{}, map[validate.Severity]int{}
	fixable := 0
	for _, c := range v.Checked {
		kinds[c.Kind]++
	}
	for _, f := range v.Findings {
		if severities[f.Severity]++; f.Fix != nil {
			fixable++
		}
	}
	var subjects, found []string
	order := []validate.Kind{validate.Catalog, validate.Hook, validate.Plugin, validate.Project, validate.LoneFile}
	for _, kind := range order {
		if kinds[kind] > 0 {
			subjects = append(subjects, english.Count(kinds[kind], string(kind)))
		}
	}
	if n := severities[validate.Error]; n > 0 {
		found = append(found, p.bad(english.Count(n, "error")))
	}
	if n := severities[validate.Warning]; n > 0 {
		found = append(found, p.warn(english.Count(n, "warning")))
	}
	if found == nil && len(v.Baselined) > 0 {
		found = append(found, p.good("no new errors or warnings"))
	} else if found == nil {
		found = append(found, p.good("no errors or warnings"))
	}
	if n := severities[validate.Info]; n > 0 {
		found = append(found, english.Count(n, "note"))
	}
	if len(v.Waived) > 0 {
		found = append(found, fmt.Sprintf("%d waived", len(v.Waived)))
	}
	if len(v.Baselined) > 0 {
		found = append(found, fmt.Sprintf("%d in the baseline", len(v.Baselined)))
	}
	p.linef("Checked %s: %s.", strings.Join(subjects, ", "), strings.Join(found, ", "))
	if v.written != "" {
		p.linef("Wrote %s. Commit it, and pass it as %s.", plain(v.written), p.bold("--baseline"))
	}
	if v.Mended > 0 {
		p.linef("The baseline has %s that this run does not. Write it again, so that none can come back.",
			english.Count(v.Mended, "finding"))
	}
	if fixable > 0 {
		p.linef("%s repairs %d of them.", p.bold("rba validate --fix"), fixable)
	}
	if len(v.Findings) > 0 {
		p.linef("%s explains a rule.", p.bold("rba show RULE"))
	}
}

package main

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/rba/rba/catalog/logs"
	"github.com/rba/rba/internal/english"
	"github.com/rba/rba/sdk/records"
	"github.com/rba/rba/sdk/textfile"
)

const (
	// shownExamples and shownDays are how many the report has without --all.
	shownExamples = 3
	shownDays     = 14
	maxSubject    = 160
	minuteFormat  = "2006-01-02 15:04"
)

// A decisionReport is the first part of rba log, for one project or several.
type decisionReport struct {
	*printer
	projects []ofProject[logs.Summary]
	all      bool
}

func (r decisionReport) print() {
	var total logs.Counts
	sessions := 0
	for _, project := range r.projects {
		total.Add(project.report.Decisions.Counts)
		sessions += project.report.Decisions.Sessions
	}
	if r.several() {
		r.linef("%s  %s", r.bold("Decisions"), r.faint(english.Count(len(r.projects), "project")))
	} else {
		r.linef("%s  %s", r.bold("Decisions"), r.faint(shortPath(r.projects[0].report.Decisions.File)))
	}
	if total.Total() == 0 {
		r.linef("  nothing was refused, asked about or saved")
	} else {
		r.linef("  %s in %s", english.Count(total.Total(), "decision"), english.Count(sessions, "conversation"))
		if watched := total.WouldRefuse + total.WouldAsk; watched > 0 {
			r.linef("  %d only watched, which would have stopped the call", watched)
		}
		r.byRule(total)
		r.byDay(total)
		r.examples()
	}
	for _, project := range r.projects {
		r.sourceNotes(r.label(project.name, ""), project.report.Decisions.Source)
	}
}

func (r decisionReport) several() bool { return len(r.projects) > 1 }

// label puts a project's name before a text, if there are several.
func (r decisionReport) label(project, text string) string {
	if r.several() {
		return project + ": " + text
	}
	return text
}

// countColumns returns the headings and figures of one row, without the columns that are empty in all.
func countColumns(row, total logs.Counts) (headings, figures []string) {
	for _, column := range []struct {
		heading    string
		row, total int
	}{
		{"refused", row.Refused, total.Refused},
		{"asked", row.Asked, total.Asked},
		{"saved", row.Saved, total.Saved},
		{"would refuse", row.WouldRefuse, total.WouldRefuse},
		{"would ask", row.WouldAsk, total.WouldAsk},
	} {
		if column.total > 0 {
			headings, figures = append(headings, column.heading), append(figures, strconv.Itoa(column.row))
		}
	}
	return headings, figures
}

func (r decisionReport) byRule(total logs.Counts) {
	headings, _ := countColumns(total, total)
	rows := [][]string{append([]string{"project", "hook", "rule"}, headings...)}
	for _, project := range r.projects {
		rules := project.report.Decisions.ByRule
		if len(rules) == 0 {
			rules = []logs.RuleCounts{{Hook: "-", Rule: "-"}}
		}
		for _, rule := range rules {
			_, figures := countColumns(rule.Counts, total)
			rows = append(rows, append([]string{project.name, rule.Hook, rule.Rule}, figures...))
		}
	}
	names := 3
	if !r.several() {
		names--
		for i := range rows {
			rows[i] = rows[i][1:]
		}
	}
	r.linef("")
	r.table(rows, names)
}

func (r decisionReport) byDay(total logs.Counts) {
	counts := map[string]logs.Counts{}
	for _, project := range r.projects {
		for _, day := range project.report.Decisions.ByDay {
			day.Add(counts[day.Day])
			counts[day.Day] = day.Counts
		}
	}
	days := slices.Sorted(maps.Keys(counts))
	hidden := r.countHidden(len(days), shownDays)
	headings, _ := countColumns(total, total)
	rows := [][]string{append([]string{"day"}, headings...)}
	for _, day := range days[hidden:] {
		_, figures := countColumns(counts[day], total)
		rows = append(rows, append([]string{day}, figures...))
	}
	r.linef("")
	r.table(rows, 1)
	if hidden > 0 {
		r.linef("  %s", r.faint("and "+english.Count(hidden, "earlier day")+"; --all shows them"))
	}
}

// countHidden returns how many of n items are left out.
func (r decisionReport) countHidden(n, shown int) int {
	if r.all {
		return 0
	}
	return max(n-shown, 0)
}

func (r decisionReport) examples() {
	for _, project := range r.projects {
		for _, rule := range project.report.Decisions.ByRule {
			r.linef("\n  %s", r.bold(r.label(project.name, strings.TrimSpace(rule.Hook+" "+rule.Rule))))
			hidden := r.countHidden(len(rule.Examples), shownExamples)
			for _, example := range rule.Examples[:len(rule.Examples)-hidden] {
				r.example(example)
			}
			if hidden > 0 {
				r.linef("    %s", r.faint("and "+strconv.Itoa(hidden)+" more; --all shows them"))
			}
		}
	}
}

func (r decisionReport) example(e logs.Example) {
	what := e.Decision
	switch {
	case e.Watched() && e.Decision == records.Refused:
		what = "would refuse"
	case e.Watched() && e.Decision == records.Asked:
		what = "would ask"
	}
	if e.Times > 1 {
		what += " " + strconv.Itoa(e.Times) + " times"
	}
	when := e.Time.Local().Format(minuteFormat)
	r.linef("    %s  %s: %s", r.faint(when), r.warn(what), textfile.Line(e.Subject, maxSubject))
	if e.Copy != "" {
		r.linef("      %s %s", r.faint("to take it back:"), r.accent("rba undo "+e.Copy))
	}
	if e.Exception != nil {
		r.linef("      %s %s", r.faint("an exception, for "+e.ExceptionFile+":"), plain(string(e.Exception)))
	}
}

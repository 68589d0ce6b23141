package main

import (
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/rba/rba/catalog/logs"
	"github.com/rba/rba/internal/english"
)

func (a *app) logCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "log",
		Short: "Show what the hooks stopped, and what they recorded",
		Long: `Show what the hooks refused, asked about and saved, by rule and by day, and what watch mode
would have stopped. Each example comes with the narrowest exception that would let it through.

Below that come the calls by tool from tool-log, the use of skills from skill-log, and the
verdicts and bill of content-judge, where those hooks have recorded anything.`,
		Example: `  rba log --since 7d
  rba log --project web --project api --format json`,
		Args: noArguments,
	}
	chosen, format := projectsFlag(cmd), formatFlag(cmd)
	age := cmd.Flags().String("since", "", "leave out what is older than a date or an `age`: 2026-03-04, 7d, 12h")
	all := cmd.Flags().Bool("all", false, "show every day and every different example")
	cmd.RunE = func(*cobra.Command, []string) error {
		projects, err := chosen()
		if err != nil {
			return err
		}
		var since time.Time
		if *age != "" {
			if since, err = logs.ParseSince(*age, time.Now()); err != nil {
				return fmt.Errorf("--since: %w", err)
			}
		}
		results := inEach(projects, func(p project) (logs.Summary, error) { return logs.Summarise(p.dir, since, os.Getenv) })
		if *format == "json" {
			return printJSON(a.out, results)
		}
		results, err = succeeded(results)
		if len(results) > 0 {
			decisionReport{printer: a.out, projects: results, all: *all}.print()
		}
		for _, result := range results {
			a.out.toolLog(result.report.Tools)
			a.out.skillLog(result.report.Skills)
			a.out.judgeLog(result.report.Judge)
		}
		return err
	}
	return cmd
}

func (p *printer) toolLog(tools logs.Tools) {
	defer p.sourceNotes("", tools.Source)
	if !p.logHeading("Tools", tools.File, tools.Calls) {
		return
	}
	p.linef("  %s in %s", english.Count(tools.Calls, "call"), english.Count(tools.Sessions, "conversation"))
	row := func(name string, t logs.Tally) []string {
		spent := time.Duration(t.DurationMS) * time.Millisecond
		return []string{name, strconv.Itoa(t.Calls), strconv.Itoa(t.Errors), strconv.Itoa(t.Unfinished),
			roughly(spent), roughly(spent / time.Duration(max(t.Calls-t.Unfinished, 1)))}
	}
	rows := [][]string{{"tool", "calls", "errors", "no result", "time", "mean"}}
	for _, tool := range tools.ByTool {
		rows = append(rows, row(tool.Tool, tool.Tally))
	}
	p.table(append(rows, row("total", tools.Tally)), 1)
}

func (p *printer) skillLog(skills logs.Skills) {
	if !p.logHeading("Skills", skills.Folder, skills.Uses) {
		return
	}
	rows := [][]string{{"skill", "uses", "pending", "last used"}}
	for _, s := range skills.BySkill {
		rows = append(rows, []string{s.Skill, strconv.Itoa(s.Uses), strconv.Itoa(s.Pending), s.LastUsed})
	}
	p.table(rows, 1)
}

func (p *printer) judgeLog(judge logs.Judge) {
	defer p.sourceNotes("", judge.Source)
	if !p.logHeading("Content judge", judge.File, judge.Calls) {
		return
	}
	p.linef("  %s: %d pass, %d soft-fail, %d block, %d unreadable, %d failed",
		english.Count(judge.Calls, "call"), judge.Pass, judge.SoftFail, judge.Block, judge.Unreadable, judge.Failed)
	if len(judge.ByModel) > 0 {
		p.bill(judge)
	}
	for _, page := range judge.Blocked {
		p.linef("  %s %s: %s", p.bad("blocked:"), plain(page.File), plain(page.Reason))
	}
	if judge.LastError != "" {
		p.linef("  %s the latest call gave no verdict: %s", p.warn("note:"), plain(judge.LastError))
	}
}

func (p *printer) bill(judge logs.Judge) {
	rows := [][]string{{"model", "calls", "input", "cache write", "cache read", "output", "cost"}}
	var notes []string
	for _, m := range judge.ByModel {
		cost := dollars(m.CostUSD)
		if !m.Priced {
			cost = "?"
			notes = append(notes, fmt.Sprintf("rba has no price for %s, so the bill leaves it out", m.Model))
		}
		if m.RubricTooShort {
			notes = append(notes, fmt.Sprintf(
				"the rubric is below the minimum cacheable prefix of %s (%d tokens), so caching does nothing",
				m.Model, m.MinCacheable))
		}
		rows = append(rows, []string{m.Model, strconv.Itoa(m.Calls), fmt.Sprint(m.Tokens.Input),
			fmt.Sprint(m.Tokens.CacheWrite), fmt.Sprint(m.Tokens.CacheRead), fmt.Sprint(m.Tokens.Output), cost})
	}
	p.table(rows, 1)
	p.linef("  bill: %s at the list prices of %s", p.bold(dollars(judge.CostUSD)), logs.PricesAsOf)
	p.linef("  cache hit rate: %.0f%% of calls, %.0f%% of input tokens",
		100*judge.CacheHitRate, 100*judge.CachedInputShare)
	for _, note := range notes {
		p.linef("  %s %s", p.warn("note:"), plain(note))
	}
}

// logHeading reports whether there is anything to put under the heading. A log that does not exist gets none.
func (p *printer) logHeading(title, path string, records int) bool {
	if _, err := os.Stat(path); err != nil {
		return false
	}
	p.linef("\n%s  %s", p.bold(title), p.faint(shortPath(path)))
	if records == 0 {
		p.linef("  nothing recorded")
	}
	return records > 0
}

func (p *printer) sourceNotes(label string, source logs.Source) {
	if source.Damaged > 0 {
		p.linef("  %s %s%s left out", p.warn("note:"), plain(label), english.Count(source.Damaged, "damaged line"))
	}
	if !source.CutAt.IsZero() {
		p.linef("  %s %sthe log was full and has been rotated, so these figures start at %s",
			p.warn("note:"), plain(label), source.CutAt.Local().Format(minuteFormat))
	}
}

func roughly(d time.Duration) string {
	switch {
	case d >= time.Minute:
		return d.Round(time.Second).String()
	case d >= time.Second:
		return d.Round(100 * time.Millisecond).String()
	}
	return fmt.Sprintf("%dms", d.Milliseconds())
}

// dollars keeps the digits of a bill that is a fraction of a cent.
func dollars(amount float64) string {
	if amount < 0.01 {
		return fmt.Sprintf("$%.5f", amount)
	}
	return fmt.Sprintf("$%.4f", amount)
}

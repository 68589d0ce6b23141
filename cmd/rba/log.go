package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/charmbracelet/lipgloss"
	"github.com/spf13/cobra"

	"github.com/rba/rba/catalog/logs"
)

func (a *app) logCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "log",
		Short: "Sum up what the hooks recorded",
		Long: `Sum up the calls, errors and time by tool from tool-log, the use of skills from skill-log,
and the verdicts, bill and cache hit rate of content-judge.`,
		Example: `  rba log
  rba log --since 7d --format json`,
		Args: cobra.NoArgs,
	}
	project, format := projectFlag(cmd), formatFlag(cmd)
	age := cmd.Flags().String("since", "", "leave out what is older than a date or an `age`: 2026-03-04, 7d, 12h")
	cmd.RunE = func(*cobra.Command, []string) error {
		dir, err := project()
		if err != nil {
			return err
		}
		var since time.Time
		if *age != "" {
			if since, err = logs.ParseSince(*age, time.Now()); err != nil {
				return fmt.Errorf("--since: %w", err)
			}
		}
		summary, err := logs.Summarise(dir, since, os.Getenv)
		if err != nil {
			return err
		}
		if *format == "json" {
			return a.out.json(summary)
		}
		a.out.toolLog(summary.Tools)
		a.out.linef("")
		a.out.skillLog(summary.Skills)
		a.out.linef("")
		a.out.judgeLog(summary.Judge)
		return nil
	}
	return cmd
}

func (p *printer) toolLog(tools logs.Tools) {
	defer p.damagedLines(tools.Source)
	if !p.logHeading("Tools", tools.File, tools.Calls, "tool-log") {
		return
	}
	p.linef("  %s in %s", count(tools.Calls, "call"), count(tools.Sessions, "conversation"))
	row := func(name string, t logs.Tally) []string {
		spent := time.Duration(t.DurationMS) * time.Millisecond
		return []string{name, strconv.Itoa(t.Calls), strconv.Itoa(t.Errors), strconv.Itoa(t.Unfinished),
			roughly(spent), roughly(spent / time.Duration(max(t.Calls-t.Unfinished, 1)))}
	}
	rows := [][]string{{"tool", "calls", "errors", "no result", "time", "mean"}}
	for _, tool := range tools.ByTool {
		rows = append(rows, row(tool.Tool, tool.Tally))
	}
	p.figures(append(rows, row("total", tools.Tally)))
}

func (p *printer) skillLog(skills logs.Skills) {
	if !p.logHeading("Skills", skills.Folder, skills.Uses, "skill-log") {
		return
	}
	rows := [][]string{{"skill", "uses", "pending", "last used"}}
	for _, s := range skills.BySkill {
		rows = append(rows, []string{s.Skill, strconv.Itoa(s.Uses), strconv.Itoa(s.Pending), s.LastUsed})
	}
	p.figures(rows)
}

func (p *printer) judgeLog(judge logs.Judge) {
	defer p.damagedLines(judge.Source)
	if !p.logHeading("Content judge", judge.File, judge.Calls, "content-judge") {
		return
	}
	p.linef("  %s: %d pass, %d soft-fail, %d block, %d unreadable, %d failed",
		count(judge.Calls, "call"), judge.Pass, judge.SoftFail, judge.Block, judge.Unreadable, judge.Failed)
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
			notes = append(notes, fmt.Sprintf("the rubric is below the minimum cacheable prefix of %s (%d tokens), so caching does nothing", m.Model, m.MinCacheable))
		}
		rows = append(rows, []string{m.Model, strconv.Itoa(m.Calls), fmt.Sprint(m.Tokens.Input),
			fmt.Sprint(m.Tokens.CacheWrite), fmt.Sprint(m.Tokens.CacheRead), fmt.Sprint(m.Tokens.Output), cost})
	}
	p.figures(rows)
	p.linef("  bill: %s at the list prices of %s", p.bold(dollars(judge.CostUSD)), logs.PricesAsOf)
	p.linef("  cache hit rate: %.0f%% of calls, %.0f%% of input tokens", 100*judge.CacheHitRate, 100*judge.CachedInputShare)
	for _, note := range notes {
		p.linef("  %s %s", p.warn("note:"), plain(note))
	}
}

// logHeading reports whether there is anything to put under the heading.
func (p *printer) logHeading(title, path string, records int, hook string) bool {
	p.linef("%s  %s", p.bold(title), p.faint(shortPath(path)))
	if _, err := os.Stat(path); err != nil {
		p.linef("  nothing recorded; is %s installed?", p.accent(hook))
	} else if records == 0 {
		p.linef("  nothing recorded")
	}
	return records > 0
}

func (p *printer) damagedLines(source logs.Source) {
	if source.Damaged > 0 {
		p.linef("  %s %s left out", p.warn("note:"), count(source.Damaged, "damaged line"))
	}
}

// figures prints a heading row and rows of a name and its figures, which are set to the right.
func (p *printer) figures(rows [][]string) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i := range row {
			row[i] = plain(row[i])
			widths[i] = max(widths[i], lipgloss.Width(row[i]))
		}
	}
	for n, row := range rows {
		for i, cell := range row {
			padding := strings.Repeat(" ", widths[i]-lipgloss.Width(cell))
			if row[i] = padding + cell; i == 0 {
				row[i] = cell + padding
			}
		}
		line := strings.Join(row, "  ")
		if n == 0 {
			line = p.faint(line)
		}
		p.linef("  %s", line)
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

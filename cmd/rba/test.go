package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/trial"
	"github.com/rba/rba/internal/english"
)

func (a *app) testCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "test [NAME...]",
		Short: "Run each hook's cases and the checklist's trials",
		Long: `Run the cases in each entry's tests.yaml, and the trials that settle the checklist, against the
entry as it would be installed. It also works in a plugin that knows nothing of rba.

With no NAME, it tests the catalog or plugin that you are in, or what a project has installed.
A NAME may also be that of an installed or built-in entry.

Hooks get a scratch project, a scratch HOME and a clean environment. That is no sandbox: they run
with your rights, so test only what you would install.`,
		Example: `  rba test
  rba test no-force-push --verbose`,
		ValidArgsFunction: completeEntries,
	}
	verbose := cmd.Flags().BoolP("verbose", "v", false, "list what passed too")
	project, format := projectFlag(cmd), formatFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, names []string) error {
		entries, err := a.entriesToTest(names, project)
		if err != nil {
			return err
		}
		var tester trial.Tester
		if *format == "text" {
			tester.Done = func(r *trial.Result) { a.out.testResult(r, *verbose) }
		}
		a.err.status("building and testing " + english.Count(len(entries), "entry") + "...")
		results, err := tester.Run(cmd.Context(), entries)
		if err != nil {
			return err
		}
		failed := len(slices.DeleteFunc(slices.Clone(results), func(r *trial.Result) bool { return !r.Failed() }))
		if failed == 0 && !slices.ContainsFunc(results, (*trial.Result).RanAnything) {
			return errors.New("nothing was tested: no entry has a case, or a handler that rba can run")
		}
		if *format == "json" {
			err = a.out.json(newTestReport(results))
		} else if failed > 0 {
			a.out.linef("\nTested %s: %s.", english.Count(len(results), "entry"), a.out.bad(fmt.Sprint(failed, " failed")))
		} else {
			a.out.linef("\nTested %s: %s.", english.Count(len(results), "entry"), a.out.good("none failed"))
		}
		if err == nil && failed > 0 {
			return errFindings
		}
		return err
	}
	return cmd
}

// status tells someone at a terminal what the wait is for.
func (p *printer) status(text string) {
	if p.width > 0 {
		p.linef("%s", p.faint(text))
	}
}

func (p *printer) testResult(r *trial.Result, verbose bool) {
	mark := p.good("ok  ")
	if r.Failed() {
		mark = p.bad("FAIL")
	} else if !r.RanAnything() {
		mark = p.faint("--  ")
	}
	p.linef("%s %s  %s", mark, p.bold(r.Entry.Name), p.faint(tally(r)))
	detail := func(mark, text string) { p.linef("     %s %s", mark, text) }
	if r.Err != nil {
		tests := r.Entry.Path(catalog.TestsFile)
		faults := strings.ReplaceAll(r.Err.Error(), tests, shortPath(tests))
		detail(p.bad("✗"), strings.ReplaceAll(plainLines(faults), "\n", "\n       "))
	}
	for _, c := range r.Cases {
		name := plain(strings.TrimPrefix(c.Hook+": "+c.Name, ": "))
		if len(c.Problems) > 0 {
			detail(p.bad("✗"), name+"  "+p.faint(fmt.Sprintf("%s:%d", shortPath(c.File), c.Position.Line)))
		} else if verbose {
			detail(p.good("✓"), name)
		}
		for _, problem := range c.Problems {
			detail(" ", plain(problem))
		}
	}
	if r.UntestedGuard {
		detail(p.bad("✗"), "no case shows that this guard stops anything  "+p.faint("["+trial.UntestedGuardRule+"]"))
		tests := plain(shortPath(r.Entry.Path(catalog.TestsFile)))
		detail(" ", p.accent("hint:")+" add a case with expect: refused to "+tests)
	}
	for _, t := range r.Trials {
		name := p.faint(fmt.Sprintf("[%s, checklist item %d]", t.Name, t.Item))
		for _, fault := range t.Faults {
			mark := p.bad("✗")
			if fault.Doubtful {
				mark = p.warn("!")
			}
			detail(mark, plain(fault.Message)+"  "+name)
		}
		switch {
		case len(t.Faults) > 0:
			detail(" ", p.accent("hint:")+" "+t.Hint)
		case t.Status == trial.Waived:
			detail(p.accent("~"), "waived: "+plain(t.Waiver)+"  "+name)
		case t.Status == trial.Passed && verbose:
			detail(p.good("✓"), t.Claim+"  "+name)
		}
	}
	for _, untried := range r.Untried {
		detail(p.faint("·"), "not run: "+plain(untried))
	}
}

// tally counts what passed, as in "5 cases, 7 of 8 trials".
func tally(r *trial.Result) string {
	if !r.RanAnything() {
		return "nothing ran"
	}
	var parts []string
	add := func(passed, all int, noun string) {
		if passed < all {
			parts = append(parts, fmt.Sprintf("%d of %s", passed, english.Count(all, noun)))
		} else if all > 0 {
			parts = append(parts, english.Count(all, noun))
		}
	}
	caseFailed := func(c trial.CaseResult) bool { return len(c.Problems) > 0 }
	trialMissed := func(t trial.TrialResult) bool { return t.Status != trial.Passed }
	add(len(slices.DeleteFunc(slices.Clone(r.Cases), caseFailed)), len(r.Cases), "case")
	add(len(slices.DeleteFunc(slices.Clone(r.Trials), trialMissed)), len(r.Trials), "trial")
	return strings.Join(parts, " and ") + " passed"
}

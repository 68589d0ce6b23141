package main

import (
	"os"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"

	"github.com/rba/rba/catalog/trial"
	"github.com/rba/rba/catalog/validate"
)

func (a *app) validateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "validate [PATH...]",
		Short: "Find the mistakes that make hooks fail silently",
		Long: `Check hooks against what Claude Code really does with them, and against the checklist.

A path is a catalog, an entry, any plugin or marketplace, a project, or one file. With none, it is
the catalog, plugin or project that you are in. Nothing is executed unless you pass --run.`,
		Example: `  rba validate                            check everything here
  rba validate .claude/settings.json      check one file, and the scripts that it calls
  rba validate --fix                      repair what is mechanical
  rba validate --strict --format github   in CI`,
	}
	fix := cmd.Flags().Bool("fix", false, "repair what is mechanical, and keep every other byte")
	run := cmd.Flags().Bool("run", false, "also run each entry's cases and the trials, as rba test does")
	strict := cmd.Flags().Bool("strict", false, "fail on warnings too")
	format := formatFlag(cmd, "sarif", "github")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		// Most runs then end before the first collection.
		debug.SetGCPercent(300)
		if len(paths) == 0 {
			paths = []string{shortPath(validate.Enclosing("."))}
		}
		var repaired []validate.Finding
		var report *validate.Report
		var err error
		if *fix {
			repaired, report, err = validate.Repair(paths...)
		} else {
			report, err = validate.Paths(paths...)
		}
		if err == nil && *run {
			a.err.status("building and running...")
			err = report.Run(cmd.Context(), trial.Tester{})
		}
		if err != nil {
			a.err.repairs(newValidation(&validate.Report{}, repaired).Fixed)
			return err
		}
		if err := a.printValidation(newValidation(report, repaired), *format); err != nil {
			return err
		}
		if report.Fails(*strict) {
			return errFindings
		}
		return nil
	}
	return cmd
}

// A validation is a report as it is printed, with paths spelled from the current folder.
type validation struct {
	Findings []validate.Finding `json:"findings"`
	Waived   []validate.Finding `json:"waived"`
	Fixed    []validate.Finding `json:"fixed,omitempty"`
	Checked  []checked          `json:"checked"`
}

type checked struct {
	Name      string           `json:"name"`
	Kind      validate.Kind    `json:"kind"`
	Path      string           `json:"path"`
	Handlers  int              `json:"handlers"`
	Checklist []validate.Check `json:"checklist,omitempty"`
}

func newValidation(report *validate.Report, repaired []validate.Finding) validation {
	cwd, _ := os.Getwd() // without it, paths stay absolute
	v := validation{Findings: report.Findings(), Waived: report.Waived(), Fixed: repaired}
	for _, findings := range [][]validate.Finding{v.Findings, v.Waived, v.Fixed} {
		for i := range findings {
			findings[i].File = pathFrom(cwd, findings[i].File)
		}
	}
	for _, r := range report.Results {
		c := checked{Name: r.Name, Kind: r.Kind, Path: pathFrom(cwd, r.Path), Handlers: r.Handlers}
		if r.HasChecklist() {
			c.Checklist = r.Checklist()
		}
		v.Checked = append(v.Checked, c)
	}
	return v
}

func (a *app) printValidation(v validation, format string) error {
	switch format {
	case "json":
		return a.out.json(v)
	case "sarif":
		return a.out.json(validate.SARIF(version(), slices.Concat(v.Findings, v.Waived)))
	case "github":
		for _, f := range slices.Concat(v.Findings, v.Waived) {
			a.out.linef("%s", plain(f.Annotation()))
		}
		a.out.summary(v)
	default:
		a.out.validation(v)
	}
	return nil
}

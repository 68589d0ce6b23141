package main

import (
	"bufio"
	"context"
	"fmt"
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
the catalog, plugin or project that you are in. Nothing is executed unless you pass --run.

To adopt it where there are findings already, write a baseline and commit it. With --baseline, only
findings that are not in it are shown and can fail.`,
		Example: `  rba validate                            check everything here
  rba validate .claude/settings.json      check one file, and the scripts that it calls
  rba validate --fix                      repair what is mechanical
  rba validate --strict --format github   in CI
  rba validate --write-baseline rba-baseline.json
  rba validate --baseline rba-baseline.json --exclude 'examples/**'`,
	}
	var flags validateFlags
	cmd.Flags().BoolVar(&flags.fix, "fix", false, "repair what is mechanical, and keep every other byte")
	cmd.Flags().BoolVar(&flags.run, "run", false, "also run each entry's cases and the trials, as rba test does")
	cmd.Flags().BoolVar(&flags.strict, "strict", false, "fail on warnings too")
	cmd.Flags().StringVar(&flags.baseline, "baseline", "", "show, and fail on, only the findings that this `file` lacks")
	cmd.Flags().StringVar(&flags.writeBaseline, "write-baseline", "",
		"accept the present findings, and list them in this `file`")
	cmd.Flags().StringArrayVar(&flags.Exclude, "exclude", nil,
		"leave out the files and folders that match a `glob`; repeatable")
	cmd.MarkFlagsMutuallyExclusive("baseline", "write-baseline")
	format := formatFlag(cmd, "sarif", "github")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		// Most runs then end before the first collection.
		debug.SetGCPercent(300)
		for _, name := range []string{"baseline", "write-baseline"} {
			if flag := cmd.Flag(name); flag.Changed && flag.Value.String() == "" {
				return fmt.Errorf("--%s needs the name of a file", name)
			}
		}
		if len(paths) == 0 {
			paths = []string{shortPath(validate.DefaultPath("."))}
		}
		v, err := a.validate(cmd.Context(), flags, paths)
		if err != nil {
			a.err.repairs(v.fromHere().Fixed)
			return err
		}
		if err := a.printValidation(v.fromHere(), *format); err != nil {
			return err
		}
		if validate.AnyFails(v.Findings, flags.strict) {
			return errFindings
		}
		return nil
	}
	return cmd
}

type validateFlags struct {
	validate.Options
	fix, run, strict        bool
	baseline, writeBaseline string
}

// validate checks the paths. Beside an error it returns what it had repaired by then.
func (a *app) validate(ctx context.Context, flags validateFlags, paths []string) (v validation, err error) {
	var baseline *validate.Baseline
	if flags.baseline != "" {
		if baseline, err = validate.ReadBaseline(flags.baseline); err != nil {
			return v, err
		}
	}
	var report *validate.Report
	if flags.fix {
		v.Fixed, report, err = flags.Repair(paths...)
	} else {
		report, err = flags.Paths(paths...)
	}
	if err == nil && flags.run {
		a.err.status("building and running...")
		err = report.Run(ctx, trial.Tester{})
	}
	if err != nil {
		return v, err
	}
	v.Findings, v.Waived, v.Checked = report.Findings(), report.Waived(), checkedIn(report)
	if flags.writeBaseline != "" {
		if baseline, err = validate.WriteBaseline(flags.writeBaseline, report); err != nil {
			return v, err
		}
		v.written = flags.writeBaseline
	}
	if baseline != nil {
		c := baseline.Compare(report)
		v.Findings, v.Baselined, v.Mended = c.New, c.Accepted, c.Mended
	}
	return v, nil
}

// A validation is a report as it is printed.
type validation struct {
	Findings []validate.Finding `json:"findings"`
	Waived   []validate.Finding `json:"waived"`
	// Baselined are the findings that a baseline accepts, and Mended counts those of its own that are gone.
	Baselined []validate.Finding `json:"baselined,omitzero"`
	Mended    int                `json:"mended,omitempty"`
	Fixed     []validate.Finding `json:"fixed,omitempty"`
	Checked   []checked          `json:"checked"`

	// written is the baseline that this run wrote.
	written string
}

type checked struct {
	Name      string           `json:"name"`
	Kind      validate.Kind    `json:"kind"`
	Path      string           `json:"path"`
	Handlers  int              `json:"handlers"`
	Checklist []validate.Check `json:"checklist,omitempty"`
}

func checkedIn(report *validate.Report) []checked {
	var all []checked
	for _, r := range report.Results {
		c := checked{Name: r.Name, Kind: r.Kind, Path: r.Path, Handlers: r.Handlers}
		if r.HasChecklist() {
			c.Checklist = r.Checklist()
		}
		all = append(all, c)
	}
	return all
}

// fromHere spells the paths from the current folder.
func (v validation) fromHere() validation {
	cwd, _ := os.Getwd() // without it, paths stay absolute
	for _, findings := range [][]validate.Finding{v.Findings, v.Waived, v.Baselined, v.Fixed} {
		for i := range findings {
			findings[i].File = pathFrom(cwd, findings[i].File)
		}
	}
	for i := range v.Checked {
		v.Checked[i].Path = pathFrom(cwd, v.Checked[i].Path)
	}
	return v
}

func (a *app) printValidation(v validation, format string) error {
	// A write for each line would take a good part of the run's time.
	out, buffer := *a.out, bufio.NewWriter(a.out.Writer)
	out.Writer = buffer
	switch format {
	case "json":
		return a.out.json(v)
	case "sarif":
		return a.out.json(validate.SARIF(version(), v.Findings))
	case "github":
		for _, f := range slices.Concat(v.Findings, v.Waived) {
			out.linef("%s", plain(f.Annotation()))
		}
		out.summary(v)
	default:
		out.validation(v)
	}
	return buffer.Flush()
}

package main

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/rba/rba/catalog/doctor"
	"github.com/rba/rba/catalog/install"
	"github.com/rba/rba/catalog/validate"
	"github.com/rba/rba/sdk/textfile"
)

func (a *app) doctorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Find out why a hook is not firing",
		Long: `Examine every hook, rba's or not, in your own, the project's and the local settings and in enabled
plugins, and compare what is installed with its lock. For Codex, Copilot and Gemini it also checks that
the folder is trusted and the hooks approved. No hook is run. It exits 1 on a fault, so it
also serves as a drift check in CI.`,
		Example: `  rba doctor
  rba doctor --strict --format json`,
		Args: cobra.NoArgs,
	}
	project := projectFlag(cmd)
	strict := cmd.Flags().Bool("strict", false, "fail on warnings too")
	format := formatFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		dir, err := project()
		if err != nil {
			return err
		}
		report := doctor.Exam{Site: install.Locate(dir), StartedIn: startFolder(cmd, dir)}.Run(cmd.Context())
		for i, f := range report.Findings {
			report.Findings[i].File = shortPath(f.File)
		}
		if *format == "json" {
			err = a.out.json(report)
		} else {
			a.out.diagnosis(report)
		}
		if report.Count(validate.Error) > 0 || *strict && report.Count(validate.Warning) > 0 {
			return cmp.Or(err, errFindings)
		}
		return err
	}
	return cmd
}

// widestMatcher keeps one long matcher from pushing every row off the screen. The JSON report has all of it.
const widestMatcher = 70

func (p *printer) diagnosis(r *doctor.Report) {
	table := tabwriter.NewWriter(p, 0, 0, 2, ' ', 0)
	cell := func(text string) string { return plain(strings.ReplaceAll(text, "\t", " ")) }
	for _, h := range r.Handlers {
		what := cmp.Or(strings.TrimSpace(h.Hook+" "+h.Version), h.Runs)
		if !h.Loaded {
			what += "  (not loaded)"
		}
		when := textfile.Line(string(h.Event)+" "+h.Matcher, widestMatcher)
		source := strings.TrimSpace(h.Source + " " + h.Agent)
		fmt.Fprintf(table, "%s\t%s\t%s\n", cell(source), cell(when), cell(what))
	}
	if _ = table.Flush(); len(r.Handlers) > 0 {
		p.linef("")
	}
	for _, f := range r.Findings {
		p.finding(f)
	}
	var found []string
	if n := r.Count(validate.Error); n > 0 {
		found = append(found, p.bad(count(n, "fault")))
	}
	if n := r.Count(validate.Warning); n > 0 {
		found = append(found, p.warn(count(n, "warning")))
	}
	switch {
	case found != nil:
		p.linef("Examined %s: %s.", count(len(r.Handlers), "handler"), strings.Join(found, ", "))
	case len(r.Handlers) == 0:
		p.linef("No hook is registered for this project. %s shows what you can install.", p.bold("rba list"))
	default:
		p.linef("Examined %s: %s. %s shows what they answer to a call.", count(len(r.Handlers), "handler"), p.good("no faults"), p.bold("rba try"))
	}
}

package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/rba/rba/catalog/doctor"
	"github.com/rba/rba/catalog/install"
	"github.com/rba/rba/catalog/validate"
	"github.com/rba/rba/internal/english"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/textfile"
)

func (a *app) doctorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Find out why a hook is not firing",
		Long: `Examine every hook, rba's or not, in your own, the project's and the local settings and in enabled
plugins, and compare what is installed with its lock. For Codex, Copilot and Gemini it also checks that
the folder is trusted and the hooks approved. No hook is run. It exits 1 on a fault, so it
also serves as a drift check in CI.

With --require it is also a fault if one of those hooks or bundles is absent, disabled, only
watching, or loosened by your own options, settings or environment.`,
		Example: `  rba doctor
  rba doctor --strict --format json
  rba doctor --require guardrails,team-policy --project web --project api`,
		SuggestFor: []string{"status"},
		Args:       noArguments,
	}
	chosen := projectsFlag(cmd)
	strict := cmd.Flags().Bool("strict", false, "fail on warnings too")
	require := listFlag(cmd, "require", "the `names` of hooks and bundles that must be in force")
	format := formatFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		projects, err := chosen()
		if err != nil {
			return err
		}
		required := strings.Fields(strings.Join(*require, " "))
		if cmd.Flags().Changed("require") && len(required) == 0 {
			return errors.New("--require needs a name, as in --require guardrails")
		}
		results := inEach(projects, func(p project) (*doctor.Report, error) {
			exam := doctor.Exam{Site: install.Locate(p.dir), StartedIn: startFolder(cmd, p.dir), Require: required}
			report := exam.Run(cmd.Context())
			for i, f := range report.Findings {
				report.Findings[i].File = shortPath(f.File)
			}
			return report, nil
		})
		fails := func(r *doctor.Report) bool {
			return r.Count(validate.Error) > 0 || (*strict && r.Count(validate.Warning) > 0)
		}
		examined, err := succeeded(results)
		switch {
		case *format == "json":
			err = printJSON(a.out, results)
		case len(results) > 1:
			a.out.diagnoses(results, fails)
		case err == nil:
			a.out.diagnosis(examined[0].report)
		}
		if slices.ContainsFunc(examined, func(r ofProject[*doctor.Report]) bool { return fails(r.report) }) {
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
		} else if h.Mode != "" && h.Mode != string(sdk.Enforce) {
			what += "  (" + h.Mode + ")"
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
		found = append(found, p.bad(english.Count(n, "fault")))
	}
	if n := r.Count(validate.Warning); n > 0 {
		found = append(found, p.warn(english.Count(n, "warning")))
	}
	switch {
	case found != nil:
		p.linef("Examined %s: %s.", english.Count(len(r.Handlers), "handler"), strings.Join(found, ", "))
	case len(r.Handlers) == 0:
		p.linef("No hook is registered for this project. %s shows what you can install.", p.bold("rba list"))
	default:
		p.linef("Examined %s: %s. %s shows what they answer to a call.",
			english.Count(len(r.Handlers), "handler"), p.good("no faults"), p.bold("rba try"))
	}
}

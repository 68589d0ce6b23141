package main

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/rba/rba/catalog/install"
	"github.com/rba/rba/internal/english"
)

// A planFunc plans a command's change to one scope.
type planFunc func(in *install.Installer, names []string) (*install.Plan, error)

// A planRun is the course of every change, with its flags: plan, show, apply.
type planRun struct {
	*app
	cmd           *cobra.Command
	plan          planFunc
	scope, format *string
	dryRun, force *bool
}

func (a *app) newPlanRun(cmd *cobra.Command, plan planFunc) *planRun {
	return &planRun{
		app: a, cmd: cmd, plan: plan, format: formatFlag(cmd),
		scope: choiceFlag(cmd, "scope", "for everyone in the project, for you in it, or for you everywhere",
			string(install.Project), string(install.Local), string(install.User)),
		dryRun: cmd.Flags().Bool("dry-run", false, "show the plan and change nothing"),
		force:  cmd.Flags().Bool("force", false, "discard edits to the files and handlers that rba installed"),
	}
}

// runPlan makes a command change one project.
func (a *app) runPlan(cmd *cobra.Command, plan planFunc) {
	run, project := a.newPlanRun(cmd, plan), projectFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, names []string) error {
		dir, err := project()
		if err != nil {
			return err
		}
		return run.inOne(dir, names)
	}
}

// installer has no scope yet. Close it when all is done.
func (r *planRun) installer() *install.Installer {
	return &install.Installer{
		Force: *r.force, StandIn: standIn(), Compiling: r.compiling, Fetching: r.fetching, Settling: r.settling,
	}
}

func (r *planRun) inOne(dir string, names []string) error {
	in := r.installer()
	defer in.Close()
	view, report, err := r.showAndApply(in, dir, names)
	if err == nil && view.plan.Again && !*r.dryRun {
		first := report
		if view, report, err = r.showAndApply(in, dir, names); err == nil {
			view.plan.Resolved, report = first.Resolved, report.After(first)
		}
	}
	switch {
	case err != nil:
		return err
	case *r.format == "json":
		return r.out.json(report)
	}
	view.conclude(*r.dryRun)
	return nil
}

func (r *planRun) showAndApply(in *install.Installer, dir string, names []string) (planView, install.Report, error) {
	view, err := r.planIn(in, dir, names)
	if err != nil {
		return view, install.Report{}, err
	}
	if *r.format == "text" {
		view.show(*r.dryRun)
	}
	report, err := r.apply(view, r.err.warning)
	return view, report, err
}

func (r *planRun) planIn(in *install.Installer, dir string, names []string) (planView, error) {
	scope, err := install.Locate(dir).Scope(install.ScopeName(*r.scope))
	if err != nil {
		return planView{}, err
	}
	p, err := r.plan(in.For(scope), names)
	return planView{printer: r.out, scope: scope, plan: p}, err
}

// apply carries a plan out, unless this is a dry run, and gives its warnings.
func (r *planRun) apply(view planView, warn func(string)) (install.Report, error) {
	p := view.plan
	for _, warning := range p.Warnings {
		warn(warning)
	}
	given := len(p.Warnings)
	if !*r.dryRun {
		if err := p.Apply(r.cmd.Context()); err != nil {
			return install.Report{}, err
		}
	}
	p.Warnings = append(p.Warnings, gitWarnings(r.cmd.Context(), view.scope, p.After)...)
	for _, warning := range p.Warnings[given:] {
		warn(warning)
	}
	return p.Report(!*r.dryRun), nil
}

func (a *app) fetching(source install.Source) {
	a.err.linef("%s", a.err.faint("fetching "+plain(source.String())+"..."))
}

func (a *app) settling(wait time.Duration) {
	a.err.linef("%s", a.err.faint("waiting "+wait.String()+" for any running Claude Code to reload its settings..."))
}

// gitWarnings says what a commit would lack, or would hold and should not.
func gitWarnings(ctx context.Context, scope *install.Scope, lock *install.Lock) []string {
	var warnings []string
	for _, i := range scope.Ignored(ctx, lock) {
		warnings = append(warnings, fmt.Sprintf(
			"%s keeps %s out of git, such as %s, so other clones will not have these hooks; "+
				"narrow that pattern, or use --scope local",
			i.Rule, english.Count(len(i.Files), "installed file"), shortPath(i.Files[0])))
	}
	if scope.Exposed(ctx, lock) {
		warnings = append(warnings, fmt.Sprintf(
			"git tracks %s, and these handlers name folders that no other clone has; "+
				"take it out of git with git rm --cached", shortPath(scope.SettingsPath())))
	}
	return warnings
}

package main

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/rba/rba/catalog/install"
)

// runPlan gives a command the flags and the course of every change: plan, show, apply.
func (a *app) runPlan(cmd *cobra.Command, plan func(in *install.Installer, names []string) (*install.Plan, error)) {
	scopeName := choiceFlag(cmd, "scope", "for everyone in the project, for you in it, or for you everywhere",
		string(install.Project), string(install.Local), string(install.User))
	project := projectFlag(cmd)
	dryRun := cmd.Flags().Bool("dry-run", false, "show the plan and change nothing")
	force := cmd.Flags().Bool("force", false, "discard edits to the files and handlers that rba installed")
	format := formatFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, names []string) error {
		dir, err := project()
		if err != nil {
			return err
		}
		scope, err := install.Locate(dir).Scope(install.ScopeName(*scopeName))
		if err != nil {
			return err
		}
		in := &install.Installer{
			Scope: scope, Force: *force, StandIn: standIn(),
			Compiling: a.compiling, Fetching: a.fetching, Settling: a.settling,
		}
		defer in.Close()
		p, err := plan(in, names)
		if err != nil {
			return err
		}
		view := planView{printer: a.out, scope: scope, plan: p}
		if *format == "text" {
			view.show(*dryRun)
		}
		for _, warning := range p.Warnings {
			a.err.warning(warning)
		}
		if !*dryRun {
			if err := p.Apply(cmd.Context()); err != nil {
				return err
			}
		}
		for _, warning := range gitWarnings(cmd.Context(), scope, p.After) {
			a.err.warning(warning)
			p.Warnings = append(p.Warnings, warning)
		}
		if *format == "json" {
			return a.out.json(p.Report(!*dryRun))
		}
		view.conclude(*dryRun)
		return nil
	}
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
			"%s keeps %s out of git, such as %s, so other clones will not have these hooks; narrow that pattern, or use --scope local",
			i.Rule, count(len(i.Files), "installed file"), shortPath(i.Files[0])))
	}
	if scope.Exposed(ctx, lock) {
		warnings = append(warnings, fmt.Sprintf(
			"git tracks %s, and these handlers name folders that no other clone has; take it out of git with git rm --cached", shortPath(scope.SettingsPath())))
	}
	return warnings
}

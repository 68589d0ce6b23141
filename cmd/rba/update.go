package main

import (
	"github.com/spf13/cobra"

	"github.com/rba/rba/catalog/install"
)

func (a *app) updateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:        "update [NAME...]",
		SuggestFor: []string{"upgrade"},
		Short:      "Update installed entries, and show what changes",
		Long: `Bring the named entries, or all, up to what their sources now hold, whether or not their versions
have changed. Changes to events, matchers, side effects and files are shown first,
and so are a bundle's options. With --check nothing changes, and it exits 1 if a project is behind.`,
		Example: `  rba update --dry-run
  rba update guardrails
  rba update --check --project web --project api
  rba update no-force-push --from https://example.com/team/hooks.git#v3`,
		ValidArgsFunction: completeInstalled(false),
	}
	options := sourceFlags(cmd)
	run := a.newPlanRun(cmd, func(in *install.Installer, names []string) (*install.Plan, error) {
		o, err := options()
		if err != nil {
			return nil, err
		}
		return in.Update(cmd.Context(), names, o)
	})
	chosen := projectsFlag(cmd)
	check := cmd.Flags().Bool("check", false, "change nothing, and exit 1 if anything is behind its source")
	cmd.RunE = func(_ *cobra.Command, names []string) error {
		projects, err := chosen()
		switch {
		case err != nil:
			return err
		case len(projects) == 1 && projects[0].missing == nil && !*check:
			return run.inOne(projects[0].dir, names)
		}
		return run.updateEach(projects, names, *check)
	}
	return cmd
}

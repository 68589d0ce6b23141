package main

import (
	"github.com/spf13/cobra"

	"github.com/rba/rba/catalog/install"
)

func (a *app) updateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "update [NAME...]",
		Short: "Update installed entries, and show what changes",
		Long: `Bring the named entries, or all, up to what their sources now hold, whether or not their versions
have changed. Changes to events, matchers, side effects and files are shown first.`,
		Example: `  rba update --dry-run
  rba update guardrails
  rba update no-force-push --from https://example.com/team/hooks.git#v3`,
		ValidArgsFunction: completeInstalled(false),
	}
	options := sourceFlags(cmd)
	a.runPlan(cmd, func(in *install.Installer, names []string) (*install.Plan, error) {
		o, err := options()
		if err != nil {
			return nil, err
		}
		return in.Update(cmd.Context(), names, o)
	})
	return cmd
}

package main

import (
	"github.com/spf13/cobra"

	"github.com/rba/rba/catalog/install"
)

func (a *app) enableCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "enable NAME...",
		Short: "Turn a disabled hook on again",
		Long: "Register the handlers of a hook that rba disable turned off. " +
			"A bundle's name stands for all its hooks.",
		Example:           "  rba enable cwd-guard",
		Args:              someNames,
		ValidArgsFunction: completeInstalled(true),
	}
	a.runPlan(cmd, (*install.Installer).Enable)
	return cmd
}

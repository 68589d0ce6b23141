package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/rba/rba/catalog/install"
)

func (a *app) uninstallCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "uninstall NAME...",
		Short: "Remove installed entries",
		Long:  "Remove entries, and leave the settings as they were before, byte for byte. Logs and options stay.",
		Example: `  rba uninstall guardrails
  rba uninstall secret-guard --scope user`,
		Args:              someNames,
		ValidArgsFunction: completeInstalled(false),
	}
	a.runPlan(cmd, (*install.Installer).Uninstall)
	return cmd
}

func someNames(cmd *cobra.Command, names []string) error {
	if len(names) == 0 {
		return fmt.Errorf("name what to %s; rba list shows what is installed", cmd.Name())
	}
	return nil
}

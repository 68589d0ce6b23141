package main

import (
	"github.com/spf13/cobra"

	"github.com/rba/rba/catalog/install"
)

func (a *app) disableCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "disable NAME...",
		Short: "Turn a hook off, and keep it installed",
		Long: `Take a hook's handlers out of the settings, and keep them out through updates. A bundle's name
stands for all its hooks. A bundle with options goes as if it were uninstalled: its options are off,
and a hook that another entry also brings stays on. To turn one off for yourself alone, set
RBA_DISABLE=NAME instead.`,
		Example:           "  rba disable cwd-guard",
		Args:              someNames,
		ValidArgsFunction: completeInstalled(true),
	}
	a.runPlan(cmd, (*install.Installer).Disable)
	return cmd
}

package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/rba/rba/catalog/install"
)

func (a *app) uninstallCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:        "uninstall NAME...",
		Short:      "Remove installed entries",
		SuggestFor: []string{"remove", "rm", "delete"},
		Long:       "Remove entries, and leave the settings as they were before, byte for byte. Logs and options stay.",
		Example: `  rba uninstall guardrails
  rba uninstall secret-guard --scope user
  rba uninstall --agent gemini`,
		ValidArgsFunction: completeInstalled(false),
	}
	agents := agentsFlag(cmd, "only take the entries, or all, out of the files of this `list` of agents")
	cmd.Args = func(cmd *cobra.Command, names []string) error {
		if cmd.Flags().Changed("agent") && len(*agents) == 0 {
			return errors.New("--agent needs the name of an agent, such as codex")
		} else if len(*agents) > 0 {
			return nil
		}
		return someNames(cmd, names)
	}
	a.runPlan(cmd, func(in *install.Installer, names []string) (*install.Plan, error) {
		if len(*agents) > 0 {
			return in.DropAgents(names, *agents)
		}
		return in.Uninstall(names)
	})
	return cmd
}

func someNames(cmd *cobra.Command, names []string) error {
	if len(names) == 0 {
		return fmt.Errorf("name what to %s; rba list shows what is installed", cmd.Name())
	}
	return nil
}

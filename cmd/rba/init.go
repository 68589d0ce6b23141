package main

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/scaffold"
)

func (a *app) initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Start a team's catalog, with a workflow that publishes it",
		Long: `Start a catalog in DIR, or in the current folder: its folders, a README, catalog.json, and a GitHub
Actions workflow that validates it and publishes its site and marketplace. Files that exist are kept.`,
		Example:           `  rba init team-hooks --source https://github.com/acme/team-hooks`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
	}
	var info catalog.Info
	cmd.Flags().StringVar(&info.Name, "name", "", "the catalog's `name` (default: the folder's)")
	cmd.Flags().StringVar(&info.Description, "description", "", "a `sentence` on what it holds")
	cmd.Flags().StringVar(&info.Owner, "owner", "", "the `team` that keeps it (default: the account in its source)")
	cmd.Flags().StringVar(&info.Source, "source", "",
		"the git `URL` for install commands (default: the remote named origin)")
	facetFlags(cmd, &info.Facets, "a `value` that entries may use as a %s; repeatable (default: any)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		dir := filepath.Clean(append(args, ".")[0])
		started, err := scaffold.NewCatalog(cmd.Context(), dir, info)
		if err != nil {
			return err
		}
		for _, path := range started.Created {
			a.out.linef("%s %s", a.out.good("created"), plain(shortPath(path)))
		}
		for _, path := range started.Kept {
			a.out.linef("%s    %s %s", a.out.warn("kept"), plain(shortPath(path)), a.out.faint("(it was there already)"))
		}
		heading := "Next:"
		if dir != "." {
			heading = "Next, in " + dir + ":"
		}
		a.printNext(heading, "rba new hook NAME", "rba catalog --serve")
		a.out.linef("\nBefore you push, set RBA_SOURCE in %s.", scaffold.WorkflowFile)
		if started.Info.Source == "" {
			a.out.linef(`Put the catalog's git URL under "source" in %s, so that install commands name it.`, catalog.InfoFile)
		}
		return nil
	}
	return cmd
}

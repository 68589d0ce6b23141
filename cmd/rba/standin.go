package main

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/rba/rba/catalog/buildid"
	"github.com/rba/rba/catalog/cache"
	"github.com/rba/rba/catalog/install"
	"github.com/rba/rba/internal/included"
)

func standIn() *install.StandIn { return &install.StandIn{Version: version(), Hooks: included.Hooks()} }

// standInCommand is for the launcher. Launchers in users' projects call it, so its arguments cannot change.
// NAME is theirs to give, since an emulated rba has another architecture than the shell.
func (a *app) standInCommand() *cobra.Command {
	var meanwhile bool
	cmd := &cobra.Command{
		Use:     "stand-in ENTRY CACHE SCOPE NAME",
		Short:   "Put rba in a cache, to run an entry's included hooks",
		Example: "  rba stand-in .claude/hooks/guardrails ~/.cache/rba project KEY-linux-amd64",
		Hidden:  true,
		Args:    cobra.ExactArgs(4),
		RunE: func(cmd *cobra.Command, args []string) error {
			data, err := os.ReadFile(filepath.Join(args[0], buildid.File))
			if err != nil {
				return err
			}
			put := standIn().Put
			if meanwhile {
				put = standIn().Lend
			}
			return put(cmd.Context(), cache.Cache{args[1]}, args[2], args[3], buildid.Parse(data))
		},
	}
	cmd.Flags().BoolVar(&meanwhile, "meanwhile", false, "serve only until the entry's own executable is compiled")
	return cmd
}

package main

import (
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rba/rba/catalog/build"
)

func (a *app) buildCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "build [NAME...]",
		Short: "Compile entries into a marketplace",
		Long: `Compile the named entries, or all of the catalog's, into a folder that is both a Claude Code
marketplace and a catalog to install from. Each entry's Go hooks become one static executable.`,
		Example: `  rba build
  rba build guardrails --platforms all
  claude --plugin-dir dist/plugins/guardrails`,
		ValidArgsFunction: completeEntries,
	}
	platforms := listFlag(cmd, "platforms", "all, or a `list` of os/arch (default: this machine)")
	out := cmd.Flags().String("out", "", "the `folder` to write (default: dist in the catalog)")
	format := formatFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, names []string) error {
		dist := build.Dist{Dir: *out, Compiling: a.compiling}
		var err error
		if dist.Platforms, err = build.ParsePlatforms(*platforms); err != nil {
			return err
		}
		c, err := enclosingCatalog()
		if err != nil {
			return err
		}
		if dist.Dir == "" {
			dist.Dir = shortPath(filepath.Join(c.Dir, "dist"))
		}
		var report struct {
			Entries []build.Result `json:"entries"`
		}
		err = dist.Build(cmd.Context(), c, names, func(r build.Result) {
			for _, warning := range r.Warnings {
				a.err.warning(warning)
			}
			if report.Entries = append(report.Entries, r); *format == "text" {
				a.out.linef("%s %s %s  %s  %s", a.out.good("built"), a.out.bold(r.Name), plain(r.Version), plain(r.Dir),
					a.out.faint(strings.Join(r.Platforms, " ")))
			}
		})
		if err == nil && *format == "json" {
			return a.out.json(report)
		}
		return err
	}
	return cmd
}

// compiling says what the wait is for: a cold Go cache makes it many seconds.
func (a *app) compiling(entry string, p build.Platform) {
	a.err.linef("%s", a.err.faint("compiling "+entry+" for "+p.String()+"..."))
}

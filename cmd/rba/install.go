package main

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rba/rba/catalog/build"
	"github.com/rba/rba/catalog/install"
)

func (a *app) installCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:        "install [NAME...]",
		Short:      "Install hooks and bundles",
		SuggestFor: []string{"add"},
		Long: `Install entries from the catalog that you are in, the built-in one, a folder or a git repository.
Commit .claude afterwards, and every clone has them. With no name, restore what the lock records.
After a merge, first resolve the conflicts in the lock and in what rba wrote.`,
		Example: `  rba install guardrails
  rba install no-force-push --from https://example.com/team/hooks.git#v2
  rba install guardrails --subfolders 'packages/*'
  rba install secret-guard --scope user
  rba install guardrails --agent codex,gemini
  rba install`,
		ValidArgsFunction: completeEntries,
	}
	options := sourceFlags(cmd)
	agents := agentsFlag(cmd, "also register the Go hooks for a `list` of codex and gemini; later installs follow")
	a.runPlan(cmd, func(in *install.Installer, names []string) (*install.Plan, error) {
		o, err := options()
		if err != nil {
			return nil, err
		}
		o.Agents = *agents
		if nearby, err := enclosingCatalog(); err == nil {
			o.Nearby = nearby.Dir
		}
		return in.Install(cmd.Context(), names, o)
	})
	return cmd
}

// sourceFlags adds the flags that install and update share.
func sourceFlags(cmd *cobra.Command) func() (install.Options, error) {
	from := cmd.Flags().String("from", "", "a catalog's folder, or its git URL with an optional #ref, as the `source`")
	prebuilt := cmd.Flags().Bool("prebuilt", false,
		"commit the executables too, for teammates without Go; --prebuilt=false undoes it")
	platforms := listFlag(cmd, "platforms", "with --prebuilt, a `list` of os/arch", "all")
	subfolders := listFlag(cmd, "subfolders",
		"cover sessions that start in these folders, in every clone: a `pattern` such as 'packages/*'; "+
			"repeat it for several, or give '' for none")
	return func() (o install.Options, err error) {
		o.From = *from
		if cmd.Flags().Changed("subfolders") {
			// A shell turns an unquoted pattern into folders, of which all but the first arrive as names.
			if slices.ContainsFunc(cmd.Flags().Args(), func(name string) bool { return strings.Contains(name, "/") }) {
				return o, errors.New("put the pattern in quotes, as in --subfolders 'packages/*', " +
					"and repeat the flag for several; a catalog's folder or URL goes after --from")
			}
			if o.Subfolders, err = install.ParseSubfolders(*subfolders); err != nil {
				return o, err
			}
		}
		switch {
		case *prebuilt:
			o.Prebuilt, err = build.ParsePlatforms(*platforms)
		case cmd.Flags().Changed("platforms"):
			err = errors.New("--platforms goes with --prebuilt")
		case cmd.Flags().Changed("prebuilt"):
			o.Prebuilt = []build.Platform{}
		}
		return o, err
	}
}

// completeInstalled completes the names of installed entries and, if asked, those of their hooks.
func completeInstalled(withHooks bool) cobra.CompletionFunc {
	return func(cmd *cobra.Command, _ []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
		projects, _ := cmd.Flags().GetStringArray("project") // every such command has the flag
		dir, err := projectDir(cmp.Or(projects...))
		if err != nil {
			return nil, cobra.ShellCompDirectiveError
		}
		installed, _ := install.Locate(dir).Installed() // offer what can be read
		var names []cobra.Completion
		for _, entry := range installed {
			if string(entry.Scope) != cmd.Flag("scope").Value.String() {
				continue
			}
			if names = append(names, entry.Name); withHooks {
				names = append(names, entry.Hooks...)
			}
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	}
}

package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/build"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/scaffold"
)

func (a *app) newCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "new",
		Short: "Scaffold a hook or a bundle",
		Example: `  rba new hook no-force-push
  rba new plugin team-guards --hooks no-force-push,command-guard`,
		RunE: func(_ *cobra.Command, args []string) error {
			name := "NAME"
			if len(args) > 0 {
				name = args[len(args)-1]
			}
			return fmt.Errorf("say what to make: rba new hook %s, or rba new plugin %[1]s", name)
		},
	}
	cmd.AddCommand(a.newHookCommand(), a.newPluginCommand())
	return cmd
}

func (a *app) newHookCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hook NAME",
		Short: "Scaffold a working hook, with its tests",
		Example: `  rba new hook no-force-push
  rba new hook format-on-edit --event PostToolUse --matcher 'Edit|Write' --lang sh`,
		Args: oneName,
	}
	var hook scaffold.Hook
	cmd.Flags().StringVar((*string)(&hook.Event), "event", "PreToolUse", "the `event` that it fires on")
	cmd.Flags().StringVar(&hook.Matcher, "matcher", "",
		"the `tools`, or other values, that it fires for (default: Bash|PowerShell on an event about a tool)")
	cmd.Flags().StringVar(&hook.Description, "description", "", "a `sentence` on what it does")
	language := choiceFlag(cmd, "lang", "the language to write it in", scaffold.Languages...)
	facetFlags(cmd, &hook.Facets, "a `value` for its %s facet; repeatable")
	var events []cobra.Completion
	for _, event := range claude.Events {
		events = append(events, cobra.CompletionWithDesc(string(event.Name), event.When))
	}
	_ = cmd.RegisterFlagCompletionFunc("event", cobra.FixedCompletions(events, cobra.ShellCompDirectiveNoFileComp))
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		hook.Name, hook.Language = args[0], *language
		c, err := scaffold.Target(".")
		if err != nil {
			return err
		}
		paths, err := scaffold.NewHook(c, hook)
		if err != nil {
			return err
		}
		a.printCreated(c, paths)
		a.printNext(fmt.Sprintf("Put your logic in %s, then:", shortPath(paths[0])),
			"rba test "+hook.Name, "rba install "+hook.Name+" --project DIR")
		return nil
	}
	return cmd
}

func (a *app) newPluginCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "plugin NAME",
		Aliases: []string{"bundle"},
		Short:   "Scaffold a bundle, which is a Claude Code plugin",
		Example: `  rba new plugin team-guards --hooks no-force-push,command-guard
  rba new plugin team-policy --policy`,
		Args: oneName,
	}
	var bundle scaffold.Bundle
	listFlagVar(cmd, &bundle.Hooks, "hooks", "the `names` of hooks to include, from this catalog or the built-in one")
	cmd.Flags().BoolVar(&bundle.Policy, "policy", false,
		"start a policy: house-rules in watch mode, with example rules and cases")
	cmd.Flags().StringVar(&bundle.Description, "description", "", "a `sentence` on what it does")
	facetFlags(cmd, &bundle.Facets, "a `value` for its %s facet; repeatable")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		bundle.Name = args[0]
		c, err := scaffold.Target(".")
		if err != nil {
			return err
		}
		paths, err := scaffold.NewBundle(c, bundle)
		if err != nil {
			return err
		}
		a.printCreated(c, paths)
		install := "rba install " + bundle.Name + " --project DIR"
		if bundle.Policy {
			a.printNext(fmt.Sprintf("Put your rules in %s and their cases in %s, then:", shortPath(paths[0]), catalog.TestsFile),
				"rba validate --run", install)
		} else {
			a.printNext("Next:", "rba test "+bundle.Name, install)
		}
		return nil
	}
	return cmd
}

func oneName(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return fmt.Errorf("give one name, as in %s", strings.TrimSpace(strings.Split(cmd.Example, "\n")[0]))
	}
	return nil
}

// printCreated lists new files, and the copy of the SDK as one.
func (a *app) printCreated(c *catalog.Catalog, paths []string) {
	sdkDir := filepath.Join(c.Dir, build.SDKDir) + string(filepath.Separator)
	for _, path := range paths {
		if strings.HasPrefix(path, sdkDir) {
			a.out.linef("%s %s/ %s", a.out.good("created"), plain(shortPath(sdkDir)),
				a.out.faint("(a copy of the SDK, for go test and editors)"))
			return
		}
		a.out.linef("%s %s", a.out.good("created"), plain(shortPath(path)))
	}
}

func (a *app) printNext(heading string, commands ...string) {
	a.out.linef("\n%s", plain(heading))
	for _, command := range commands {
		a.out.linef("  %s", a.out.accent(command))
	}
}

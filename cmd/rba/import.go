package main

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/scaffold"
	"github.com/rba/rba/catalog/validate"
)

func (a *app) importCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import [SETTINGS]",
		Short: "Turn the hooks of a settings.json into entries",
		Long: `Make an entry in this catalog of each hook in a settings file, with copies of its scripts. SETTINGS
is the file or its project, and by default the current project. The originals are only read.

A hook that holds a secret, or whose copy would not work, is refused with the cause. The exit code
is then 1.`,
		Example: `  rba import ../app/.claude/settings.json
  rba import ~/.claude/settings.json`,
		Args: cobra.MaximumNArgs(1),
	}
	format := formatFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		from, err := scaffold.OriginOf(append(args, "")[0])
		if err != nil {
			return err
		}
		c, err := scaffold.Target(".")
		if err != nil {
			return err
		}
		hooks, err := scaffold.Import(c, from)
		if *format == "text" {
			a.printImported(c, from, hooks)
		} else if err == nil {
			err = a.out.json(struct {
				Hooks []scaffold.Imported `json:"hooks"`
			}{hooks})
		}
		if err == nil && slices.ContainsFunc(hooks, func(h scaffold.Imported) bool { return h.Status == scaffold.Refused }) {
			return errFindings
		}
		return err
	}
	return cmd
}

func (a *app) printImported(c *catalog.Catalog, from scaffold.Origin, hooks []scaffold.Imported) {
	p, created := a.out, 0
	for _, hook := range hooks {
		switch hook.Status {
		case scaffold.Skipped:
			p.linef("%s %s  %s", p.faint("skipped"), p.bold(hook.Name), p.faint(strings.Join(hook.Notes, "; ")))
			continue
		case scaffold.Refused:
			p.linef("%s %s", p.bad("refused"), p.bold(hook.Name))
		case scaffold.Created:
			created++
			dir := filepath.Join(c.Dir, "hooks", hook.Name) + string(filepath.Separator)
			files := strings.ReplaceAll(strings.Join(hook.Files, ", "), dir, "")
			p.linef("%s %s  %s", p.good("created"), p.bold(shortPath(dir)), p.faint(files))
			for _, f := range validate.Entry(c.ReadHook(path.Join("hooks", hook.Name))).Errors() {
				p.hanging("  "+p.bad("error:")+" ", plain(f.Message)+" "+p.faint("["+f.Rule+"]"))
			}
		}
		for _, note := range hook.Notes {
			if hook.Status == scaffold.Refused {
				p.hanging("  ", plain(note))
			} else {
				p.hanging("  "+p.warn("note:")+" ", plain(note))
			}
		}
	}
	if created == 0 {
		return
	}
	p.linef("\nLeft for you, in each new hook:")
	p.hanging("  meta.json   ", "a fuller description, why, sideEffects, and its facets")
	p.hanging("  tests.yaml  ", "a case that it acts on, and one that it leaves alone")
	a.printNext("Then:", "rba validate", "rba install NAME --project DIR")
	p.linef("")
	p.hanging("", plain(shortPath(from.Settings))+" is unchanged. "+
		"Remove a hook from it once its entry is installed there, or it will run twice.")
}

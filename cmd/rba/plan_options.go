package main

import (
	"os"
	"path/filepath"

	"github.com/rba/rba/catalog/install"
	"github.com/rba/rba/catalog/options"
)

// shortChange is how many bytes a setting's old and new value may have, to stand on one line.
const shortChange = 60

// options lists a bundle's options setting by setting, under the hooks that they are for.
func (v planView) options(changes []options.Change) {
	for i, c := range changes {
		if i == 0 || changes[i-1].Hook != c.Hook {
			v.linef("  options for %s", v.bold(c.Hook))
		}
		if c.Before != "" && c.After != "" && len(c.Before)+len(c.After) <= shortChange {
			v.linef("      %s %s: %s → %s", v.mark(install.Changed), plain(c.Name), plain(c.Before), v.bold(c.After))
			continue
		}
		if c.Before != "" {
			v.linef("      %s %s: %s", v.mark(install.Removed), plain(c.Name), plain(c.Before))
		}
		if c.After != "" {
			v.linef("      %s %s: %s", v.mark(install.Added), plain(c.Name), plain(c.After))
		}
	}
}

// switchedOptions tells of the bundles whose options are turned off or on.
func (v planView) switchedOptions() {
	before, after := v.plan.Before, v.plan.After
	for _, bundle := range after.Names() {
		switch {
		case after.OptionsFile(bundle) == "":
		case after.IsDisabled(bundle) && !before.IsDisabled(bundle):
			v.linef("%s the options of %s", v.warn("disable"), v.bold(bundle))
		case before.IsDisabled(bundle) && !after.IsDisabled(bundle):
			v.linef("%s the options of %s", v.good("enable"), v.bold(bundle))
		}
	}
}

// idleHooks names the hooks of new entries that do nothing until the team gives them rules.
func (v planView) idleHooks() {
	for _, change := range v.plan.Entries {
		if change.Old != nil {
			continue
		}
		dir := filepath.Join(v.scope.EntriesPath(), change.Name)
		for _, hook := range options.InFolder(os.DirFS(dir)) {
			installed := options.Copy{Hook: hook, Project: v.scope.Site.Project, Entry: dir, Getenv: os.Getenv}
			if hook.TakesRules() && len(installed.Stance()) == 0 {
				v.linef("%s does nothing until its options give it rules. rba show %[1]s explains them.", plain(hook.Name))
			}
		}
	}
}

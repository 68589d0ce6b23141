package doctor

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/cache"
	"github.com/rba/rba/catalog/install"
	"github.com/rba/rba/catalog/options"
	"github.com/rba/rba/catalog/validate"
	"github.com/rba/rba/internal/layers"
	"github.com/rba/rba/internal/loosen"
	"github.com/rba/rba/internal/suggest"
)

// require reports how a hook or a bundle falls short of being in force as the team has set it.
func (c *checkup) require(name string) {
	hooks, found := c.hooksUnder(name)
	if !found {
		c.reportAbsent(name)
		return
	}
	// A bundle may bring a hook for which only some projects have rules.
	hasRules := slices.ContainsFunc(hooks, func(h *installedHook) bool { return len(h.stance) > 0 })
	for _, h := range hooks {
		awaitsRules := hasRules && h.silenced == "" && len(h.stance) == 0
		if !h.stops() && !awaitsRules {
			fact, remedy := h.why()
			c.report(h.at, validate.Error, "required-off", fmt.Sprintf("%s is required, and %s", partOf(name, h), fact), remedy)
		}
		if h.silenced == "" {
			c.checkLoosenedLocally(name, h)
			c.checkLoosenedByProject(name, h)
			c.checkLoosenedBySettings(name, h)
		}
	}
}

func partOf(required string, h *installedHook) string {
	if required == h.Name {
		return h.Name
	}
	return h.Name + " of " + required
}

// hooksUnder returns the hooks that a name stands for, from the first scope that has it. Those of a
// bundle include the installed hooks that it has options for.
func (c *checkup) hooksUnder(name string) (hooks []*installedHook, found bool) {
	var first *installedHook
	for _, h := range c.installed {
		if h.Name != name && !slices.Contains(h.entries, name) {
			continue
		}
		if first == nil {
			first = h
		}
		if h.at == first.at {
			hooks = append(hooks, h)
		}
	}
	for _, scope := range c.Site.Scopes() {
		if lock, err := scope.ReadLock(); err == nil && lock.Entries[name] != nil {
			return append(hooks, c.configuredBy(name, scope, lock, hooks)...), true
		}
	}
	isPlugins := func(h *handler) bool { return strings.HasPrefix(h.source, name+"@") }
	return hooks, first != nil || slices.ContainsFunc(c.handlers, isPlugins)
}

// configuredBy returns the further hooks that a bundle has options for, and reports if those options are off.
func (c *checkup) configuredBy(
	bundle string, scope *install.Scope, lock *install.Lock, own []*installedHook,
) []*installedHook {
	file, at := lock.OptionsFile(bundle), place{file: scope.LockPath()}
	switch {
	case file == "":
		return nil
	case lock.IsDisabled(bundle):
		c.report(at, validate.Error, "required-off", bundle+" is required, and is disabled",
			"run "+scope.Command("enable", bundle))
	case slices.Contains(layers.Disabled(c.env[layers.DisableVariable]), bundle):
		c.report(at, validate.Error, "required-off", bundle+" is required, and is turned off by "+layers.DisableVariable,
			"unset it, or take that name out of it")
	}
	var further []*installedHook
	for _, name := range options.Hooks(read(scope.Path(file))) {
		isNamed := func(h *installedHook) bool { return h.Name == name }
		if i := slices.IndexFunc(c.installed, isNamed); i >= 0 && !slices.ContainsFunc(own, isNamed) {
			further = append(further, c.installed[i])
		}
	}
	return further
}

func (c *checkup) reportAbsent(name string) {
	var names []string
	for _, h := range c.installed {
		names = append(append(names, h.Name), h.entries...)
	}
	hint := "run rba install " + name
	if meant, near := suggest.Closest(name, names); near {
		hint = fmt.Sprintf("did you mean %q?", meant)
	}
	at := place{file: c.Site.Project}
	if scopes := c.Site.Scopes(); len(scopes) > 0 {
		at.file = scopes[0].LockPath()
	}
	c.report(at, validate.Error, "required-absent", name+" is required, and is not installed", hint)
}

// checkLoosenedLocally compares a hook under all its options with the same under those that come with
// the project or with its own entries.
func (c *checkup) checkLoosenedLocally(required string, h *installedHook) {
	isPersonal := h.scope != nil && h.scope.Name != install.Project
	isLocal := func(f layers.File) bool {
		isShared := f.Scope == layers.Project || f.Scope == layers.Plugin
		bringsHook := isPersonal && slices.Contains(h.entries, f.Bundle)
		isOwn := bringsHook || f.Bundle == required
		return !isShared && !isOwn
	}
	eachLoosening(h, isLocal, nil, func(file, how string) {
		c.report(place{file: file}, validate.Error, "required-loosened",
			fmt.Sprintf("%s is required, and this file of yours %s", partOf(required, h), how),
			"remove that, or have the team make the change in the bundle or in .claude/rba.json")
	})
}

// strictnessOptions decide whether a rule holds at all, rather than what it lets through.
var strictnessOptions = []string{"mode", "modes", "off", "askOnRepeat"}

// checkLoosenedByProject lets a project make exceptions to a required bundle, but not lower its rules.
func (c *checkup) checkLoosenedByProject(required string, h *installedHook) {
	isBundles := func(f layers.File) bool { return f.Bundle == required && f.Sections[h.Name] != nil }
	if !slices.ContainsFunc(h.Layers(), isBundles) {
		return
	}
	isProjects := func(f layers.File) bool { return f.Scope == layers.Project && f.Bundle != required }
	var lowering []string
	eachLoosening(h, isProjects, strictnessOptions, func(file, how string) {
		lowering = append(lowering, file)
		c.report(place{file: file}, validate.Error, "required-loosened",
			fmt.Sprintf("%s is required, and this file %s", required, how), `make an exception under "except" instead`)
	})
	eachLoosening(h, isProjects, nil, func(file, how string) {
		severity := validate.Info
		if strings.Contains(how, loosen.ExceptsAll) {
			severity = validate.Error
		}
		if !slices.Contains(lowering, file) {
			c.report(place{file: file}, severity, "required-loosened",
				fmt.Sprintf("%s is required, and this file %s", required, how), "keep exceptions as narrow as rba log shows them")
		}
	})
}

// eachLoosening calls found for each suspect file that leaves a hook looser than it is without the suspects.
func eachLoosening(h *installedHook, isSuspect func(layers.File) bool, only []string, found func(file, how string)) {
	all := h.Layers()
	others := slices.DeleteFunc(slices.Clone(all), isSuspect)
	if h.Loosened(others, all, only...) == "" {
		return
	}
	for _, file := range all {
		with := slices.DeleteFunc(slices.Clone(all), func(f layers.File) bool { return isSuspect(f) && f.Path != file.Path })
		if how := h.Loosened(others, with, only...); how != "" {
			found(file.Path, how)
		}
	}
}

// boundaryGuards leave alone the folders that settings open to Claude.
var boundaryGuards = []string{"command-guard", "cwd-guard"}

// checkLoosenedBySettings looks at the user's own settings, less what the exam has judged for this hook already.
func (c *checkup) checkLoosenedBySettings(required string, h *installedHook) {
	for _, file := range c.files {
		if file.dropped || file.scope == nil || file.scope.Name == install.Project {
			continue
		}
		env := map[string]any{}
		for _, variable := range file.doc.Root.Get("env").Members() {
			if name := variable.Key.Text; name != layers.DisableVariable && name != cache.Variable {
				env[name] = variable.Value()
			}
		}
		bearing := map[string]any{"env": env}
		if permissions := file.doc.Root.Get("permissions"); permissions != nil && slices.Contains(boundaryGuards, h.Name) {
			bearing["permissions"] = permissions.Value()
		}
		text, _ := json.Marshal(bearing) // it came from JSON
		if how := loosen.Settings.Compare("", string(text)); how != "" {
			c.report(place{file: file.path}, validate.Error, "required-loosened",
				fmt.Sprintf("%s is required, and this file of yours %s", partOf(required, h), how),
				"remove that, or have the team make the change in .claude/settings.json")
		}
	}
}

package doctor

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/install"
	"github.com/rba/rba/catalog/options"
	"github.com/rba/rba/catalog/validate"
	"github.com/rba/rba/internal/layers"
	"github.com/rba/rba/internal/places"
)

// An installedHook is one scope's or one plugin's copy of a hook that rba built.
type installedHook struct {
	options.Copy
	// entries are those that bring it. The first runs it.
	entries []string
	// scope is nil for a plugin's, and at is its lock or its plugin's file.
	scope *install.Scope
	at    place
	guard bool
	// silenced says why it does not run, and remedy what to do. Both are empty if it runs.
	silenced, remedy string
	stance           options.Stance
}

func (h *installedHook) stops() bool { return h.silenced == "" && h.stance.Stops() }

// why follows the name of a hook that stops nothing.
func (h *installedHook) why() (fact, remedy string) {
	switch {
	case h.silenced != "":
		return h.silenced, h.remedy
	case len(h.stance) == 0:
		return "has no rules", "give it some in its options, or in a bundle's"
	case h.stance.String() == string(options.Off):
		return "has every rule turned off", `take them out of "off" or "except"`
	}
	return "only watches", `set its "mode" to "enforce" once rba log shows nothing amiss`
}

// checkPolicy looks at what options make of the hooks, and at what the exam requires.
func (c *checkup) checkPolicy(allOff bool) {
	for _, scope := range c.Site.Scopes() {
		if lock, err := scope.ReadLock(); err == nil { // checkInstall reports one that cannot be read
			c.addLockedHooks(scope, lock)
			c.checkBundleOptions(scope, lock)
		}
	}
	c.addPluginHooks()
	for _, h := range c.installed {
		c.settle(h, allOff)
	}
	if !allOff {
		c.checkGuarded()
	}
	for _, name := range c.Require {
		c.require(name)
	}
}

func (c *checkup) addLockedHooks(scope *install.Scope, lock *install.Lock) {
	for _, name := range lock.HookNames() {
		owner := lock.Owner(name)
		h := c.newInstalled(name, filepath.Join(scope.EntriesPath(), owner))
		h.entries, h.scope, h.at = []string{owner}, scope, place{file: scope.LockPath()}
		for _, entry := range lock.Names() {
			if entry != owner && slices.Contains(lock.Entries[entry].HookNames(), name) {
				h.entries = append(h.entries, entry)
			}
		}
		h.guard = slices.ContainsFunc(lock.Entries[owner].Hooks[name].Handlers, claude.Registration.IsGuard)
		if lock.IsDisabled(name) {
			h.silenced, h.remedy = "is disabled", "run "+scope.Command("enable", name)
		}
	}
}

func (c *checkup) addPluginHooks() {
	for _, handler := range c.handlers {
		if handler.pluginRoot == "" || handler.hook == "" {
			continue
		}
		h := c.installedAs(handler)
		if h == nil {
			plugin, _, _ := strings.Cut(handler.source, "@")
			h = c.newInstalled(handler.hook, handler.pluginRoot)
			h.entries, h.at = []string{plugin}, handler.start
		}
		h.guard = h.guard || handler.IsGuard()
	}
}

func (c *checkup) newInstalled(name, folder string) *installedHook {
	if c.described[folder] == nil {
		c.described[folder] = options.InFolder(os.DirFS(folder))
	}
	hook := options.Hook{Name: name}
	if i := slices.IndexFunc(c.described[folder], func(h options.Hook) bool { return h.Name == name }); i >= 0 {
		hook = c.described[folder][i]
	}
	getenv := func(name string) string { return c.env[name] }
	h := &installedHook{Copy: options.Copy{Hook: hook, Project: c.Site.Project, Entry: folder, Getenv: getenv}}
	c.installed = append(c.installed, h)
	return h
}

// installedAs returns the copy that a handler runs, or nil.
func (c *checkup) installedAs(handler *handler) *installedHook {
	for _, h := range c.installed {
		inScope := h.scope != nil && handler.scope != nil && h.scope.LockPath() == handler.scope.LockPath()
		samePlace := inScope || h.Entry == handler.pluginRoot
		if samePlace && h.Name == handler.hook {
			return h
		}
	}
	return nil
}

// modeOf sums up what a handler's rules do, for a Go hook.
func (c *checkup) modeOf(handler *handler) string {
	if h := c.installedAs(handler); h != nil && h.Runner == options.Go {
		return h.stance.String()
	}
	return ""
}

// settle works out whether a copy runs, and what its rules do.
func (c *checkup) settle(h *installedHook, allOff bool) {
	h.stance = h.Stance()
	disabled := layers.Disabled(c.env[layers.DisableVariable])
	isLoaded := func(handler *handler) bool {
		return !handler.dropped && !handler.absent && c.installedAs(handler) == h
	}
	switch {
	case h.silenced != "":
	case allOff:
		h.silenced, h.remedy = "is turned off with all other hooks", "remove that setting"
	case slices.Contains(disabled, h.Name), slices.Contains(disabled, h.entries[0]):
		h.silenced, h.remedy = "is turned off by "+layers.DisableVariable, "unset it, or take that name out of it"
	case !slices.ContainsFunc(c.handlers, isLoaded):
		h.silenced, h.remedy = "has no handler that Claude Code loads", "mend the faults in the settings, or run rba install"
	}
}

// checkGuarded warns where guards are installed, and none can stop anything. The user's own do not
// make up for a project's, since other clones lack them.
func (c *checkup) checkGuarded() {
	guards := slices.DeleteFunc(slices.Clone(c.installed), func(h *installedHook) bool { return !h.guard })
	isOthers := func(h *installedHook) bool { return h.scope == nil || h.scope.Name != install.Project }
	if projects := slices.DeleteFunc(slices.Clone(guards), isOthers); len(projects) > 0 {
		guards = projects
	}
	if len(guards) == 0 || slices.ContainsFunc(guards, (*installedHook).stops) {
		return
	}
	var facts []string
	for _, h := range guards {
		fact, _ := h.why()
		facts = append(facts, h.Name+" "+fact)
	}
	_, remedy := guards[0].why()
	message := "no guard stops anything: " + strings.Join(facts, ", ")
	c.report(guards[0].at, validate.Warning, "every-guard-off", message, remedy)
}

func (c *checkup) checkBundleOptions(scope *install.Scope, lock *install.Lock) {
	for _, idle := range scope.IdleOptions(lock) {
		severity := validate.Info
		if idle.Outdated != "" {
			severity = validate.Warning
		}
		fact, hint := idle.Explain(scope)
		c.report(place{file: scope.Path(lock.OptionsFile(idle.Bundle))}, severity, "idle-options", fact, hint)
	}
	children, _ := os.ReadDir(scope.EntriesPath()) // the folder need not exist
	for _, child := range children {
		switch file := filepath.Join(scope.EntriesPath(), child.Name(), places.BundleOptions); {
		case !exists(file):
		case lock.OptionsFile(child.Name()) == "":
			c.report(place{file: file}, validate.Error, "stray-file",
				fmt.Sprintf("the lock does not list this file, yet hooks take it for the options of %s", child.Name()), "delete it")
		default:
			c.validate(file)
		}
	}
}

package doctor

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/install"
	"github.com/rba/rba/catalog/validate"
	"github.com/rba/rba/sdk"
)

// start returns the folder in which the session starts, as a path below the project's.
func (e Exam) start() string {
	project, started := sdk.RealPath(e.Site.Project), sdk.RealPath(e.StartedIn)
	if e.StartedIn == "" || !sdk.Within(project, started) {
		return e.Site.Project
	}
	below, _ := filepath.Rel(project, started) // Within has done the same
	return filepath.Join(e.Site.Project, below)
}

// scopesHere returns the scopes whose settings the session loads besides the user's, in the order in which it does.
func (c *checkup) scopesHere() []*install.Scope {
	var scopes []*install.Scope
	for _, file := range claude.SettingsFrom(c.start(), c.Site.Home) {
		site, name := c.Site, install.Project
		if sdk.RealPath(file.Folder) != sdk.RealPath(site.Project) {
			site.Project = file.Folder
		}
		if file.Local {
			name = install.Local
		}
		if scope, err := site.Scope(name); err == nil {
			scopes = append(scopes, scope)
		}
	}
	return scopes
}

// addCopy notes a locating handler that stands outside its project's own settings. It reports false for any other.
func (c *checkup) addCopy(h *handler) bool {
	_, isLocating := catalog.ParseLocating(h.Handler)
	if !isLocating || h.scope.Name == install.User {
		return false
	}
	if h.scope.Name == install.Project && exists(h.scope.LockPath()) {
		return false // these are the project's own settings
	}
	current, project, acts := catalog.Current(h.Handler, c.start())
	if !acts {
		return h.scope.Name == install.Local || h.scope.Site.Project != c.Site.Project
	}
	if h.project == project {
		return false // the project has lost its lock
	}
	if h.Handler, h.project = current, project; !h.dropped && !h.absent {
		c.copies = append(c.copies, h)
	}
	return true
}

// applyCopies marks the project's handlers that reach the session through a copy, and adds other projects' that do.
func (c *checkup) applyCopies() {
	for _, copied := range c.copies {
		isOwn := func(h *handler) bool {
			return h.project == copied.project && h.Event == copied.Event && h.Handler.If == copied.Handler.If &&
				h.source == string(install.Project) && slices.Contains(catalog.HooksOf(copied.Handler), h.hook)
		}
		for _, h := range c.handlers {
			if isOwn(h) && h.absent {
				h.absent, h.dropped = false, false
			}
		}
		if !slices.ContainsFunc(c.handlers, isOwn) {
			site := c.Site
			site.Project = copied.project
			if scope, err := site.Scope(install.Project); err == nil {
				copied.scope, copied.source = scope, string(install.Project)
				c.add(copied)
			}
		}
	}
	// A handler that is no command is copied as it is.
	for _, h := range slices.Clone(c.handlers) {
		isCopy := func(other *handler) bool { return !other.absent && other.hook != "" && other.Equal(h.Registration) }
		if h.absent && slices.ContainsFunc(c.handlers, isCopy) {
			c.handlers = slices.DeleteFunc(c.handlers, func(other *handler) bool { return other == h })
		}
	}
}

// checkStart reports the handlers that do not work because the session starts outside the folder that they are for.
func (c *checkup) checkStart() {
	below := c.below()
	absent := map[string][]*handler{}
	for _, h := range c.handlers {
		switch {
		case h.absent:
			absent[h.start.file] = append(absent[h.start.file], h)
		case h.scope == nil || h.scope.Name != install.Local || below == "." || h.scope.Site.Project == c.start():
		case strings.Contains(h.Handler.Command+strings.Join(h.Handler.Args, " "), "CLAUDE_PROJECT_DIR"):
			c.report(h.start, validate.Warning, "started-in-subfolder",
				fmt.Sprintf("started in %s, Claude Code makes that folder CLAUDE_PROJECT_DIR, so this handler looks in the "+
					"wrong place", below),
				fmt.Sprintf("start it in %s, or give the handler an absolute path", c.Site.Project))
		}
	}
	for file, handlers := range absent {
		c.report(place{file: file}, validate.Warning, "started-in-subfolder",
			fmt.Sprintf("started in %s, Claude Code does not load this file, so it goes without %s", below, namesOf(handlers)),
			c.remedyBelow(handlers, below))
	}
}

func namesOf(handlers []*handler) string {
	var names []string
	own := 0
	for _, h := range handlers {
		if h.hook == "" {
			own++
		} else if !slices.Contains(names, h.hook) {
			names = append(names, h.hook)
		}
	}
	if own > 0 {
		names = append(names, fmt.Sprintf("the handlers that rba did not install (%d)", own))
	}
	return strings.Join(names, ", ")
}

func (c *checkup) remedyBelow(absent []*handler, below string) string {
	atRoot := "start it in " + c.Site.Project
	i := slices.IndexFunc(absent, func(h *handler) bool { return h.hook != "" && h.scope.Name == install.Project })
	if i < 0 {
		return atRoot + "; rba install brings the hooks that it installs to subfolders"
	}
	h, patterns := absent[i], []string{below}
	lock, err := h.scope.ReadLock()
	if err != nil {
		return atRoot
	}
	if workspaces := install.Workspaces(c.Site.Project); len(lock.Subfolders) == 0 && c.Site.Selects(workspaces, below) {
		patterns = workspaces
	}
	if c.Site.Selects(lock.Subfolders, below) {
		return "run rba install and commit, or " + atRoot
	}
	forAll := install.SubfoldersCommand(slices.Concat(lock.Subfolders, patterns))
	missing, _ := h.scope.MachineCopies(lock)
	switch {
	case h.built != nil && h.built.id.Launcher == 1:
		return "run rba update, or " + atRoot
	case h.Handler.Shell == "powershell":
		return atRoot
	case len(missing) > 0 && h.Handler.Type == claude.Command:
		return "run rba install, which covers every subfolder on this machine; for every clone, run " + forAll
	}
	return "run " + forAll + ", or " + atRoot
}

// checkHandlerCopies compares the copies of a project's handlers with its lock.
func (c *checkup) checkHandlerCopies(ctx context.Context, scope *install.Scope, lock *install.Lock) {
	for _, drift := range scope.SubfolderDrift(ctx, lock) {
		rule, message := "edited-handler", "the copies of the project's handlers here are not what the lock calls for"
		switch drift.Action {
		case install.Added:
			rule, message = "missing-handler", "the lock's subfolders include this one, but it lacks the project's handlers"
		case install.Removed:
			rule, message = "surplus-handler", "this folder has the project's handlers, but is not among the lock's subfolders"
		}
		c.report(place{file: drift.Path}, validate.Error, rule, message, "run rba install, and commit")
	}
	if scope.Site.Project != c.Site.Project {
		return
	}
	missing, leftover := scope.MachineCopies(lock)
	local, _ := scope.Site.MainCheckout()
	// A clone in which rba install has never run has none, and loses nothing by that at its root.
	if isPartial := len(missing) > 0 && len(c.copies) > 0; !isPartial && len(leftover) == 0 {
		return
	}
	severity := validate.Info
	if len(missing) > 0 && c.start() != c.Site.Project && !c.Site.Selects(lock.Subfolders, c.below()) {
		severity = validate.Warning
	}
	c.report(place{file: local.SettingsPath()}, severity, "outdated-copies",
		"these copies of the project's handlers, which serve sessions in subfolders, are of another branch or an earlier "+
			"commit",
		"run rba install")
}

// below returns the path from the project to the folder in which the session starts.
func (c *checkup) below() string {
	below, _ := filepath.Rel(c.Site.Project, c.start()) // the one lies in the other
	return filepath.ToSlash(below)
}

package doctor

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/build"
	"github.com/rba/rba/catalog/install"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/catalog/validate"
	"github.com/rba/rba/sdk"
)

// checkInstall compares a scope with its lock.
func (c *checkup) checkInstall(ctx context.Context, scope *install.Scope) {
	lock, err := scope.ReadLock()
	if err != nil {
		at, message := place{file: scope.LockPath()}, strings.TrimPrefix(err.Error(), scope.LockPath()+": ")
		if positioned, ok := errors.AsType[*jsondoc.Error](err); ok {
			at.Position, message = positioned.Position, positioned.Message
		}
		c.report(at, validate.Error, "unreadable-lock", message,
			"until the lock can be read, rba can neither check nor change this scope")
		return
	}
	c.checkDrift(scope, scope.Drift(lock))
	c.checkHandlerCopies(ctx, scope, lock)
	c.checkUnlocked(scope, lock)
	c.checkFit(scope, lock)
	for _, hook := range lock.Disabled {
		c.report(place{file: scope.LockPath()}, validate.Info, "disabled-hook", hook+" is installed but disabled",
			scope.Command("enable", hook)+" turns it on")
	}
	for _, ignored := range scope.Ignored(ctx, lock) {
		c.report(place{file: ignored.Files[0]}, validate.Warning, "ignored-by-git",
			fmt.Sprintf("%s keeps this out of git%s, so other clones and cloud runs lack it",
				ignored.Rule, andMore(len(ignored.Files)-1)),
			"narrow that pattern, or install with --scope local")
	}
	if scope.Exposed(ctx, lock) {
		c.report(place{file: scope.SettingsPath()}, validate.Warning, "tracked-by-git",
			"git tracks this file, and its handlers name folders that no other clone has",
			"take it out of git with git rm --cached")
	}
	for _, name := range lock.Names() {
		if record := lock.Entries[name]; record.Source.Type == install.Builtin && differsFromBuiltin(ctx, name, record) {
			c.report(place{file: scope.LockPath()}, validate.Info, "stale-copy",
				fmt.Sprintf("%s %s differs from the one built into this rba", name, record.Version),
				scope.Command("update", name, "--dry-run")+" shows how")
		}
	}
}

func differsFromBuiltin(ctx context.Context, name string, record *install.Record) bool {
	entry, err := catalog.Builtin().Find(name)
	if err != nil {
		return false
	}
	folder, err := build.Assemble(ctx, entry)
	return err == nil && folder.Digest != record.Digest
}

func (c *checkup) checkDrift(scope *install.Scope, drift []install.Drift) {
	restore := "run " + scope.Command("install")
	discard := "undo the edit, or discard it with " + scope.Command("install", "--force")
	missing := map[string]int{}
	for _, d := range drift {
		if d.Kind == install.MissingFile {
			missing[d.Entry]++
		}
	}
	for _, d := range drift {
		fault := func(rule, hint, format string, args ...any) {
			c.report(place{d.Path, d.Position}, validate.Error, rule, fmt.Sprintf(format, args...), hint)
		}
		switch hooks := strings.Join(d.Hooks, ", "); d.Kind {
		case install.MissingFile:
			if n := missing[d.Entry]; n > 0 {
				fault("missing-file", restore, "%s lacks this file%s", d.Entry, andMore(n-1))
			}
			delete(missing, d.Entry)
		case install.EditedFile:
			fault("edited-file", discard+"; to keep it, make it in the catalog and update",
				"this file of %s is not what the lock records", d.Entry)
		case install.ConvertedFile:
			fault("converted-file", restore, "this file has CRLF line endings, so %s cannot start", d.Entry)
		case install.OutdatedFile:
			fault("edited-file", restore, "this file runs other hooks of %s than the lock calls for", d.Entry)
		case install.StrayFile:
			fault("stray-file", "delete it", "the lock does not list this file, yet it would run as part of %s", d.Entry)
		case install.MissingHandler:
			disable := scope.Command("disable", strings.Join(d.Hooks, " "))
			fault("missing-handler", restore+", or "+disable+" if it is meant to be off",
				"the handler of %s on %s is missing, so nothing fires there", hooks, d.Event)
		case install.EditedHandler:
			fault("edited-handler", discard, "this handler of %s is not what the lock records", hooks)
		case install.SurplusHandler:
			fault("surplus-handler", restore,
				"this handler runs %s, and the lock has a hook of it disabled, or run by another handler", hooks)
		case install.Unfinished:
			fault("unfinished-update", restore, "an update of %s was interrupted", d.Entry)
		case install.Moved:
			fault("moved-install", restore, "the handlers of %s name the place where it used to be", d.Entry)
		}
	}
}

// checkUnlocked reports the built entries in a scope that its lock does not know.
func (c *checkup) checkUnlocked(scope *install.Scope, lock *install.Lock) {
	children, _ := os.ReadDir(scope.EntriesPath()) // the folder need not exist
	for _, child := range children {
		name, folder := child.Name(), filepath.Join(scope.EntriesPath(), child.Name())
		if lock.Entries[name] != nil || !build.IsLauncher(read(filepath.Join(folder, catalog.LauncherFile))) {
			continue
		}
		at := place{file: filepath.Join(folder, catalog.BuildIDFile)}
		adopt := "restore the lock from git, or run " + scope.Command("install", name)
		if slices.ContainsFunc(c.handlers, func(h *handler) bool { return sdk.RealPath(h.folder) == sdk.RealPath(folder) }) {
			c.report(at, validate.Error, "unlocked-entry",
				name+" runs but is not in the lock, so an edit to it would go unnoticed", adopt)
		} else {
			c.report(at, validate.Warning, "unlocked-entry", name+" is neither registered nor in the lock, so it does nothing",
				"delete its folder, or "+adopt)
		}
	}
}

func andMore(n int) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf(" and %d more", n)
}

package install

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/atomicfile"
)

// reloadTime covers the second that a running client takes to notice an edit of its settings, and
// the 1.7 for their removal. Until then it still runs the launcher, and a missing one would refuse every call.
const reloadTime = 2500 * time.Millisecond

// A Disk is all that a plan does to the machine. Each write happens whole or not at all.
type Disk interface {
	// Write replaces a file of rba's.
	Write(path string, data []byte, mode fs.FileMode) error
	// Edit replaces the content of a file of the user's, which keeps its mode and any link to it.
	Edit(path string, data []byte) error
	// Remove removes a file or a folder, and then those of the folders to prune that are empty.
	Remove(path string, prune ...string) error
	// Settle gives a running client the time to reload its settings.
	Settle()
}

// RealDisk is the [Disk] of this machine.
type RealDisk struct{}

// Write implements [Disk].
func (RealDisk) Write(path string, data []byte, mode fs.FileMode) error {
	return atomicfile.Write(path, data, mode)
}

// Edit implements [Disk].
func (RealDisk) Edit(path string, data []byte) error { return atomicfile.Edit(path, data) }

// Remove implements [Disk]. With no path, it only prunes.
func (RealDisk) Remove(path string, prune ...string) error {
	if err := os.RemoveAll(path); err != nil {
		return err
	}
	for _, folder := range prune {
		if info, err := os.Lstat(folder); err == nil && info.IsDir() {
			_ = os.Remove(folder) // one that is not empty stays
		}
	}
	return nil
}

// Settle implements [Disk].
func (RealDisk) Settle() { time.Sleep(reloadTime) }

type step func(Disk) error

// Apply carries the plan out. It compiles first, then waits for any other rba and plans afresh, so
// that it builds on what that one did. After a failure, running the same request finishes the job.
func (p *Plan) Apply(ctx context.Context) error {
	if p.Empty() {
		return nil
	}
	if len(p.Resolved) > 0 {
		return p.applyResolution(ctx)
	}
	in := p.installer
	if err := in.compile(ctx, p.compile); err != nil {
		return err
	}
	if err := in.fillCache(ctx, p.cached); err != nil {
		return err
	}
	unlock, err := in.Scope.lockOut()
	if err != nil {
		return err
	}
	defer unlock()
	fresh, err := in.planLocked(p.request)
	if err == nil && len(fresh.compile) > 0 {
		if err = in.compile(ctx, fresh.compile); err == nil {
			fresh, err = in.planLocked(p.request)
		}
	}
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	return in.carryOut(fresh.steps)
}

func (in *Installer) carryOut(steps []step) error {
	for _, step := range steps {
		if err := step(cmp.Or[Disk](in.Disk, RealDisk{})); err != nil {
			return fmt.Errorf("%w\nThe change is unfinished and nothing is lost; run the same command again", err)
		}
	}
	return nil
}

// lockOut keeps every other rba out of the scope. A repository's scopes share some of their files.
func (s *Scope) lockOut() (unlock func(), err error) {
	dir := filepath.Dir(s.Dir)
	if main, ok := s.Site.MainCheckout(); ok && s.Name != User {
		dir = main.Site.Project
	}
	for !isDir(dir) && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
	}
	return lockFolder(dir)
}

// planSteps puts the changes in their order. The lock claims a file before it is written and until
// it is gone, and a handler is registered only while its files are there.
func (p *planner) planSteps(found Found) error {
	during := p.next.clone()
	during.Found, during.Disabled = found, sortedSet(slices.Concat(p.lock.Disabled, p.next.Disabled))
	during.Subfolders = sortedSet(slices.Concat(p.lock.Subfolders, p.next.Subfolders))
	during.CopiesOf = sortedSet(slices.Concat(p.lock.CopiesOf, p.next.CopiesOf))
	for _, change := range p.plan.Entries {
		if during.Entries[change.Name] = change.Old; change.New != nil {
			during.Entries[change.Name] = change.New.superseding(change.Old, p.plan.Unregister)
		}
	}
	p.keepAgents(during)
	if err := p.planIgnores(during); err != nil {
		return err
	}
	if err := p.planLock(p.lock, during); err != nil {
		return err
	}
	for _, name := range p.clearances {
		p.planRemove(name, p.prunable([]string{name}))
	}
	// The launcher takes its executable's name from build-id, so that file makes the switch.
	isSwitch := func(f catalog.File) bool { return path.Base(f.Path) == catalog.BuildIDFile }
	for _, last := range []bool{false, true} {
		for _, file := range p.writes {
			if isSwitch(file) == last {
				p.step(func(d Disk) error { return d.Write(p.scope.Path(file.Path), file.Shrunk().Data, file.Mode()) })
			}
		}
	}
	p.planHandlersDuring()
	if p.changes() {
		p.step(p.write)
	}
	p.planAgentSteps()
	p.planSubfolderSteps()
	if losesFiles := len(p.plan.Unregister) > 0 && len(p.removals) > 0; losesFiles || p.needsHandover() {
		p.step(p.plan.installer.settle)
	}
	p.planHandlersAfter()
	for _, name := range sortedSet(p.removals) {
		p.planRemove(name, nil)
	}
	if len(p.plan.steps) > 0 || len(p.next.Entries) < len(p.lock.Entries) {
		prune := p.prunable(p.touched)
		p.step(func(d Disk) error { return d.Remove("", prune...) })
	}
	if err := p.planUnignore(); err != nil {
		return err
	}
	p.planMachineCopies()
	return p.planLock(during, p.next)
}

func (in *Installer) settle(d Disk) error {
	if in.Settling != nil {
		in.Settling(reloadTime)
	}
	d.Settle()
	return nil
}

func (p *planner) step(s step) { p.plan.steps = append(p.plan.steps, s) }

func (p *planner) planRemove(name string, prune []string) {
	p.step(func(d Disk) error { return d.Remove(p.scope.Path(name), prune...) })
}

// prunable returns the folders of the files that may go once they are empty.
func (p *planner) prunable(files []string) []string { return p.scope.prunable(files, p.lock.Found) }

func (s *Scope) prunable(files []string, found Found) []string {
	var folders []string
	for _, folder := range parentFolders(files) {
		if !slices.Contains(found.EmptyFolders, folder) {
			folders = append(folders, s.Path(folder))
		}
	}
	return folders
}

func (p *planner) planLock(from, to *Lock) error {
	old, oldErr := from.text()
	text, err := to.text()
	switch {
	case err != nil || oldErr != nil || bytes.Equal(old, text):
	case to.isEmpty():
		p.planRemove(p.scope.lock, p.prunable([]string{p.scope.lock}))
	default:
		p.step(func(d Disk) error { return d.Edit(p.scope.LockPath(), text) })
	}
	return cmp.Or(err, oldErr)
}

// write gives way to the client or an editor, which take no lock before they save.
func (e settingsEdit) write(d Disk) error {
	name := e.scope.SettingsPath()
	now, err := e.scope.readSettings()
	if err != nil {
		return err
	}
	if !now.equal(e.before) {
		return errors.New(name + " was changed by another program just now")
	}
	if e.after.exists {
		return d.Edit(name, claude.SettingsBytes(e.after.data, now.stored))
	}
	if info, err := os.Lstat(name); err == nil && !info.Mode().IsRegular() {
		return d.Edit(name, []byte(newSettings)) // the user has since made it a link
	}
	return d.Remove(name, e.prune...)
}

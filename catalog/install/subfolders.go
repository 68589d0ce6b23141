package install

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/atomicfile"
	"github.com/rba/rba/internal/places"
)

// MaxSubfolders is how many folders the patterns of a lock may select.
const MaxSubfolders = 2000

// A subfolder is one whose settings have copies of a project's handlers, or are to have them.
type subfolder struct {
	name  string
	scope *Scope
	// wanted is nil for one that the patterns do not select.
	wanted []claude.Registration
}

// subfolders returns those that a lock selects, and any other that has settings, since a folder may have been moved.
func (s *Scope) subfolders(ctx context.Context, lock *Lock) ([]subfolder, error) {
	l := listFolders(ctx, s.Site.Project)
	selected, copies := l.selected(lock.Subfolders), lock.Copies()
	if len(selected) > MaxSubfolders {
		return nil, fmt.Errorf("the subfolders are %d, over the limit of %d", len(selected), MaxSubfolders)
	}
	var all []subfolder
	// git does not list settings that it ignores, so a folder that has any is looked at too.
	for _, name := range sortedSet(slices.Concat(l.withSettings, sortedKeys(l.folders))) {
		sub := subfolder{name: name, scope: s.below(name)}
		_, isSelected := slices.BinarySearch(selected, name)
		if isSelected {
			sub.wanted = copies
		}
		if name == "." || l.isOwnProject(name) {
			continue
		}
		// A sparse checkout lacks some folders.
		if (isSelected && isDir(filepath.Dir(sub.scope.Dir))) || isDir(sub.scope.Dir) {
			all = append(all, sub)
		}
	}
	return all, nil
}

// below returns the scope with a subfolder's .claude in place of the project's.
func (s *Scope) below(folder string) *Scope {
	below := *s
	below.Dir = filepath.Join(s.Site.Project, filepath.FromSlash(folder), places.Dir)
	return &below
}

// copiesIn returns the test for the handlers of a subfolder that are copies of those in these locks.
func copiesIn(locks ...*Lock) func(claude.Registration) bool {
	return func(r claude.Registration) bool {
		hook := catalog.HookOf(r.Handler)
		hasHook := func(lock *Lock) bool { return lock.Owner(hook) != "" || lock.knows(r) }
		return isLocating(r) || (r.Handler.Type != claude.Command && slices.ContainsFunc(locks, hasHook))
	}
}

// planSubfolders gives the selected folders the project's handlers, and takes them from all others.
func (p *planner) planSubfolders(during *Found) error {
	if len(p.lock.Subfolders)+len(p.next.Subfolders) == 0 {
		return nil
	}
	subfolders, err := p.scope.subfolders(context.Background(), p.next)
	if err != nil {
		return err
	}
	during.Subfolders, p.next.Found.Subfolders = map[string]Found{}, map[string]Found{}
	for _, sub := range subfolders {
		if err := p.planSubfolder(sub, during); err != nil {
			return err
		}
		if len(sub.wanted) > 0 {
			p.plan.Subfolders = append(p.plan.Subfolders, sub.name)
		}
	}
	if len(p.plan.Subfolders) == 0 && len(p.next.Copies()) > 0 && len(p.next.Subfolders) > 0 {
		p.warnf("no folder that holds files of the project matches %s", strings.Join(p.next.Subfolders, ", "))
	}
	return nil
}

func (p *planner) planSubfolder(sub subfolder, during *Found) error {
	if samePlace(sub.scope.SettingsPath(), p.scope.SettingsPath()) {
		return nil // a link gives it the project's own settings
	}
	before, err := sub.scope.readSettings()
	if err = errors.Join(err, sub.scope.checkDir()); err != nil {
		if sub.wanted == nil {
			return nil
		}
		return err
	}
	found := p.lock.Found.ofSubfolder(sub.name)
	if !found.isWorthNoting() && isEmptyDir(sub.scope.Dir) {
		found.EmptyFolders = []string{"."}
	}
	isCopy := copiesIn(p.lock, p.next)
	edit, err := sub.scope.editCopies(before, sub.wanted, isCopy, found)
	if err != nil {
		return err
	}
	if edit.during.isWorthNoting() {
		during.Subfolders[sub.name] = edit.during
	}
	if edit.left.isWorthNoting() && len(sub.wanted) > 0 {
		p.next.Found.Subfolders[sub.name] = edit.left
	}
	if edit.changes() {
		p.subfolderEdits, p.plan.Copies = append(p.subfolderEdits, edit), append(p.plan.Copies, edit.change(isCopy))
	}
	return nil
}

// ofSubfolder returns what was found there. Most of those files are rba's own, so the lock notes only the others.
func (f Found) ofSubfolder(name string) Found {
	if found, isNoted := f.Subfolders[name]; isNoted {
		return found
	}
	return Found{NoSettings: true}
}

func (f Found) isWorthNoting() bool {
	f.NoSettings = false
	return !f.IsZero()
}

func (p *planner) planSubfolderSteps() {
	for _, edit := range p.subfolderEdits {
		children, _ := os.ReadDir(edit.scope.Dir) // it need not exist
		for _, child := range children {
			if atomicfile.IsTemporary(child.Name()) {
				p.step(func(d Disk) error { return d.Remove(edit.scope.Path(child.Name())) })
			}
		}
		if !edit.after.exists && len(edit.during.EmptyFolders) == 0 {
			edit.prune = []string{edit.scope.Dir}
		}
		p.step(edit.write)
	}
}

// SubfolderDrift returns the settings of the subfolders whose copies are not what a lock calls for.
func (s *Scope) SubfolderDrift(ctx context.Context, lock *Lock) []CopyChange {
	if len(lock.Subfolders) == 0 {
		return nil
	}
	subfolders, _ := s.subfolders(ctx, lock) // installing reports too many
	var drift []CopyChange
	for _, sub := range subfolders {
		before, err := sub.scope.readSettings()
		edit := settingsEdit{}
		if err == nil {
			edit, err = sub.scope.editCopies(before, sub.wanted, copiesIn(lock), Found{})
		}
		switch {
		case samePlace(sub.scope.SettingsPath(), s.SettingsPath()):
		case err != nil && sub.wanted != nil:
			drift = append(drift, CopyChange{Path: sub.scope.SettingsPath(), Action: Changed, Committed: true})
		case err == nil && edit.changes():
			drift = append(drift, edit.change(copiesIn(lock)))
		}
	}
	return drift
}

package install

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/atomicfile"
	"github.com/rba/rba/internal/git"
	"github.com/rba/rba/internal/places"
)

// MaxSubfolders is how many folders the patterns of a lock may select.
const MaxSubfolders = 2000

// The files of a subfolder, from that folder.
const (
	subfolderSettings = "/" + places.ProjectSettings
	subfolderLock     = "/" + places.ProjectLock
)

// ParseSubfolders checks patterns as a user typed them, and spells them for the lock. It never returns nil.
func ParseSubfolders(given []string) ([]string, error) {
	var patterns []string
	for _, text := range given {
		if text == "" {
			continue
		}
		body, excludes := strings.CutPrefix(filepath.ToSlash(text), "!")
		if body = path.Clean(body); !isPlainPath(body) || body == "." || !doublestar.ValidatePattern(body) {
			return nil, fmt.Errorf("%q is not a pattern of folders below the project, such as 'packages/*'", text)
		}
		if excludes {
			body = "!" + body
		}
		patterns = append(patterns, body)
	}
	return listOf(sortedSet(patterns)), nil
}

// A listing is the folders of a project that hold any of its files.
type listing struct {
	// folders tells of each whether it is a package, which is to say that it has a manifest.
	folders map[string]bool
	// withSettings and withLock are those that have a .claude with such a file.
	withSettings, withLock []string
}

// listFolders goes by git, so that every clone has the same, whatever it has built or left behind.
func listFolders(ctx context.Context, project string) listing {
	output, err := git.Run(ctx, project, nil, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	files := strings.Split(output, "\x00")
	if err != nil {
		files = walkFiles(project)
	}
	l := listing{folders: map[string]bool{}}
	for _, file := range files {
		if folder, ok := strings.CutSuffix(file, subfolderSettings); ok {
			l.withSettings = append(l.withSettings, folder)
		} else if folder, ok := strings.CutSuffix(file, subfolderLock); ok {
			l.withLock = append(l.withLock, folder)
		} else if !strings.HasSuffix(file, "/") { // that is another repository
			l.add(file)
		}
	}
	return l
}

func (l listing) add(file string) {
	for dir := path.Dir(file); dir != "."; dir = path.Dir(dir) {
		if _, known := l.folders[dir]; known {
			break
		}
		l.folders[dir] = false
	}
	if slices.Contains(manifests, path.Base(file)) {
		l.folders[path.Dir(file)] = true
	}
}

// walkFiles lists a project that is not in git.
func walkFiles(project string) (files []string) {
	_ = fs.WalkDir(os.DirFS(project), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case entry == nil:
			return err
		case !entry.IsDir():
			files = append(files, name)
		case slices.Contains(notOwnCode, entry.Name()):
			return fs.SkipDir
		}
		return nil
	})
	return files
}

var notOwnCode = []string{".git", ".venv", "node_modules"}

// isOwnProject reports whether a folder is, or lies in, a project with an install of its own.
func (l listing) isOwnProject(folder string) bool {
	return slices.ContainsFunc(l.withLock, func(project string) bool { return inFolder(project, folder+"/") })
}

// selected returns the folders that patterns select. With ** a pattern means packages, and not every folder in them.
func (l listing) selected(patterns []string) []string {
	var folders []string
	for folder, isPackage := range l.folders {
		if selects(patterns, folder, isPackage) && !l.isOwnProject(folder) {
			folders = append(folders, folder)
		}
	}
	return sortedSet(folders)
}

// Selects reports whether patterns select one folder of the project.
func (s Site) Selects(patterns []string, folder string) bool {
	isThere := func(name string) bool {
		_, err := os.Stat(filepath.Join(s.Project, filepath.FromSlash(folder), name))
		return err == nil
	}
	return selects(patterns, folder, slices.ContainsFunc(manifests, isThere))
}

func selects(patterns []string, folder string, isPackage bool) (selected bool) {
	if folder == "." || slices.Contains(strings.Split(folder, "/"), places.Dir) {
		return false
	}
	for _, pattern := range patterns {
		body, excludes := strings.CutPrefix(pattern, "!")
		switch {
		case !doublestar.MatchUnvalidated(body, folder):
		case excludes:
			return false
		case isPackage || !strings.Contains(body, "**"):
			selected = true
		}
	}
	return selected
}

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

func isEmptyDir(dir string) bool {
	children, err := os.ReadDir(dir)
	return err == nil && len(children) == 0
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

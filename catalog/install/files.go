package install

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/internal/atomicfile"
	"github.com/rba/rba/internal/lazy"
)

// A filePlan is the changes to the files of one entry.
type filePlan struct {
	*planner
	name string
	// owned has the digests that the lock allows each file.
	owned map[string][]string
	// adopts is set where the entry's folder is rba's but the lock has lost it, as in a bad merge.
	adopts bool
	// inTheWay are old files that must go before a new one can be written.
	inTheWay []string
	changes  []FileChange
}

// planFiles makes an entry's files the wanted ones. Those to keep are neither written nor removed.
func (p *planner) planFiles(name string, wanted []catalog.File, keep []string) ([]FileChange, error) {
	f := filePlan{planner: p, name: name, owned: p.lock.Entries[name].allFiles()}
	if p.scope.Name == Local { // a pull may have put the project's file in place of the local one
		maps.DeleteFunc(f.owned, func(file string, _ []string) bool { return p.neighbours[file] != "" })
	}
	names := slices.Clone(keep)
	for _, file := range wanted {
		names = append(names, file.Path)
	}
	all := sortedSet(slices.Concat(names, sortedKeys(f.owned)))
	for _, file := range append(all, f.libexec()) {
		if err := p.scope.checkLinks(file); err != nil {
			return nil, err
		}
	}
	if p.lock.Entries[name] == nil {
		f.claimFolders(names)
	}
	if err := f.planRemovals(names); err != nil {
		return nil, err
	}
	f.claimSkills(names)
	f.claimNames(wanted)
	for _, file := range wanted {
		if err := f.planWrite(file); err != nil {
			return nil, err
		}
	}
	f.planLitter(all)
	p.touched = append(p.touched, all...)
	if p.lock.Entries[name] != nil {
		openArchive(p.scope.folder(name), f.changes)
	}
	return f.changes, nil
}

func (f *filePlan) libexec() string { return path.Join(f.scope.folder(f.name), catalog.LibexecDir) }

// claimFolders checks that a new entry's folder is free.
func (f *filePlan) claimFolders(names []string) {
	folder := f.scope.folder(f.name)
	id := path.Join(folder, catalog.BuildIDFile)
	_, err := os.Lstat(f.scope.Path(id))
	f.adopts = err == nil && slices.Contains(names, id)
	if !f.adopts && f.isTaken(folder) {
		f.clashes[folder] = f.name
	}
}

// claimSkills checks that the entry does not move into a skill of someone else's.
func (f *filePlan) claimSkills(names []string) {
	owned := parentFolders(sortedKeys(f.owned))
	for _, folder := range parentFolders(names) {
		if path.Dir(folder) == "skills" && !f.adopts && !slices.Contains(owned, folder) && f.isTaken(folder) {
			f.clashes[folder] = f.name
		}
	}
}

func (f *filePlan) isTaken(folder string) bool {
	info, err := os.Lstat(f.scope.Path(folder))
	if err != nil || !info.IsDir() {
		return err == nil
	}
	return slices.ContainsFunc(f.children(folder), func(name string) bool {
		if name == f.libexec() {
			return f.isTaken(name)
		}
		return !f.isFromLauncher1(name) && name != f.scope.handlersFile(f.name)
	})
}

// isFromLauncher1 recognises what that version compiled and noted in the entry's folder. git leaves it
// behind, since it is ignored, when a pull or a change of branch takes the rest away.
func (f *filePlan) isFromLauncher1(name string) bool {
	return path.Dir(name) == f.libexec() && launcher1Litter().MatchString(path.Base(name))
}

var launcher1Litter = lazy.Regexp(`^([0-9a-f]{16}-\w+-\w+(\.exe)?|told-.*|build\.log|compiling|new-\d+)$`)

func (f *filePlan) planRemovals(names []string) error {
	wanted, folded, folders := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, name := range names {
		wanted[name], folded[strings.ToLower(name)] = true, true
	}
	for _, folder := range parentFolders(names) {
		folders[folder] = true
	}
	ownedFolders := parentFolders(sortedKeys(f.owned))
	for _, name := range sortedKeys(f.owned) {
		// An interrupted update may already have turned a file into a folder.
		mayBeFolder := folders[name] || slices.Contains(ownedFolders, name)
		if wanted[name] || (mayBeFolder && isDir(f.scope.Path(name))) {
			continue
		}
		data, exists, err := readFile(f.scope.Path(name))
		if err != nil {
			return err
		}
		if !exists {
			continue
		}
		if !f.isUnedited(name, data) {
			f.edited(f.scope.Path(name))
		}
		f.changes = append(f.changes, FileChange{Path: name, Action: Removed, old: data})
		folderBecomesFile := slices.ContainsFunc(parentFolders([]string{name}), func(dir string) bool { return wanted[dir] })
		// On macOS and Windows, two names that differ only in case are one file.
		if folders[name] || folded[strings.ToLower(name)] || folderBecomesFile {
			f.inTheWay = append(f.inTheWay, name)
		} else {
			f.removals = append(f.removals, name)
		}
	}
	f.clearances = append(f.clearances, f.inTheWay...)
	return nil
}

func (f *filePlan) planWrite(file catalog.File) error {
	if other := f.claims[strings.ToLower(file.Path)]; other != "" && other != f.name {
		return fmt.Errorf("%s and %s both have %s, and only one can be installed; uninstall the other first",
			f.name, other, file.Path)
	}
	f.claims[strings.ToLower(file.Path)] = f.name

	var data []byte
	var exists bool
	cleared := func(old string) bool { return strings.EqualFold(old, file.Path) || inFolder(file.Path, old) }
	if !slices.ContainsFunc(f.inTheWay, cleared) {
		var err error
		if data, exists, err = readFile(f.scope.Path(file.Path)); err != nil {
			return err
		}
	}
	change := FileChange{Path: file.Path, Action: Changed, old: data, new: file.Data}
	_, owned := f.owned[file.Path]
	same := exists && contentDigest(file.Path, data) == contentDigest(file.Path, file.Data)
	switch {
	case !exists:
		change.Action = Added
	case !owned && inFolder(f.libexec(), file.Path): // the launcher built it
	case !owned && !f.adopts:
		f.clashes[file.Path] = f.name
	case same && f.isUsable(file, data):
		return nil
	case !same && !f.isUnedited(file.Path, data):
		f.edited(f.scope.Path(file.Path))
	}
	f.changes, f.writes = append(f.changes, change), append(f.writes, file)
	return nil
}

func (f *filePlan) isUnedited(file string, data []byte) bool {
	return f.scope.isUnedited(f.lock.Entries[f.name], file, data, f.owned[file]...)
}

// isUsable reports whether a file with the right digest needs no repair. Line endings matter in
// the entry's folder, which git leaves alone, and not in the shared ones, where it converts them.
func (f *filePlan) isUsable(file catalog.File, data []byte) bool {
	if inFolder(f.scope.folder(f.name), file.Path) && !hasFreeForm(file.Path) && !bytes.Equal(data, file.Data) {
		return false
	}
	if !file.Executable || runtime.GOOS == "windows" {
		return true
	}
	info, err := os.Stat(f.scope.Path(file.Path))
	return err == nil && info.Mode()&0o100 != 0
}

// planLitter removes what nobody wrote by hand: the temporary files of an rba that was killed and,
// once the entry changes or goes, what its launcher and its interpreter have cached.
func (f *filePlan) planLitter(all []string) {
	old, next := f.lock.Entries[f.name], f.next.Entries[f.name]
	outdated := old != nil && (next == nil || old.Digest != next.Digest || old.Superseded != nil)
	executable := f.libexec() + "/executable" // stands for whatever the launcher has built
	folders := parentFolders(append(slices.Clone(all), executable))
	for _, dir := range folders {
		for _, name := range f.children(dir) {
			_, listed := slices.BinarySearch(all, name)
			isInterpreters := path.Dir(dir) != "." && slices.Contains(caches, path.Base(name))
			cached := dir == f.libexec() || isInterpreters
			switch {
			case listed || slices.Contains(folders, name) || name == f.scope.handlersFile(f.name):
			case old != nil && len(old.Agents) > 0 && name == f.scope.script(f.name):
			case atomicfile.IsTemporary(path.Base(name)), outdated && cached:
				f.removals = append(f.removals, name)
			case next != nil && next.Launcher > 1 && f.isFromLauncher1(name):
				f.removals, f.touched = append(f.removals, name), append(f.touched, name)
			case next == nil && inFolder(f.scope.folder(f.name), name):
				f.leavesFiles = true
				f.warnf("%s stays, since rba did not install it", f.scope.Path(name))
			}
		}
	}
	if outdated {
		f.touched = append(f.touched, executable)
	}
}

// planLeftovers removes the temporary files that a killed rba left beside the lock and the settings.
func (p *planner) planLeftovers() {
	for _, dir := range parentFolders([]string{p.scope.lock}) {
		for _, name := range p.children(dir) {
			if atomicfile.IsTemporary(path.Base(name)) {
				p.removals = append(p.removals, name)
			}
		}
	}
}

// children returns the names in a folder of the scope, which need not exist.
func (p *planner) children(folder string) []string {
	entries, _ := os.ReadDir(p.scope.Path(folder))
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = path.Join(folder, entry.Name())
	}
	return names
}

// caches are what interpreters and file managers leave in any folder.
var caches = []string{"__pycache__", ".DS_Store"}

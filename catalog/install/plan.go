package install

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
)

// A Plan is what a request would change.
type Plan struct {
	// Resolved are the files that a merge has left in conflict. A plan that has any only resolves them and restores
	// what the lock then records. If more was asked for, Again is set: plan that once this plan is applied.
	Resolved []string
	Again    bool

	Entries []EntryChange
	// Register and Unregister are the handlers that the settings gain and lose.
	Register, Unregister []claude.Registration
	// Agents are the changes for the agents that have a hooks file of their own.
	Agents []AgentChange
	// Copies are the other settings files whose copies of a project's handlers change.
	Copies []CopyChange
	// Subfolders are those that have copies in every clone, and ReachesSubfolders is set if all do on this machine.
	Subfolders        []string
	ReachesSubfolders bool
	// Before and After are the scope's lock as it is and as it will be.
	Before, After *Lock
	Warnings      []string

	installer *Installer
	request   request
	// compile are the executables that are needed and that nothing has yet provided.
	compile []*executable
	// cached are those that only this machine's cache lacks.
	cached []*cachedExecutable
	steps  []step
}

// Empty reports whether there is nothing to do.
func (p *Plan) Empty() bool { return len(p.steps)+len(p.compile)+len(p.cached) == 0 }

// A request is the state that the user asked for, with every source already read.
type request struct {
	add             []*payload
	remove          []string
	disable, enable []string
	// agents are added to the entries that are installed, and taken from those that are leaving.
	agents, leaving []string
	// namesAgents is set when the user named any agent, even one that needs no file.
	namesAgents bool
	// subfolders, unless it is nil, takes the place of the lock's.
	subfolders []string
}

// A planner works out a plan from a request and the state of the scope. It writes nothing.
type planner struct {
	plan       *Plan
	lock, next *Lock

	// settingsEdit is that of the scope's own settings.
	settingsEdit
	subfolderEdits  []settingsEdit
	handlersChanges []handlersChange
	agentEdits      []*agentEdit
	writes          []catalog.File
	// clearances are removed before the writes, and removals once no handler needs them.
	clearances, removals []string
	// touched are all files of the entries concerned, old and new, present or not.
	touched []string
	// leavesFiles is set when a removed entry's folder holds files of the user's.
	leavesFiles bool
	// claims maps each file, in lower case, to the entry that has it.
	claims map[string]string
	// neighbours are the files of the project's other scope.
	neighbours map[string]string

	// edits are places that the user changed, and clashes maps what stands in an entry's way to that entry.
	edits   []string
	clashes map[string]string
}

// planLocked plans a request. The caller holds the scope's mutex.
func (in *Installer) planLocked(r request) (*Plan, error) {
	p, err := newPlanner(in.Scope)
	if err != nil {
		return nil, err
	}
	p.plan = &Plan{Before: p.lock, After: p.next, installer: in, request: r}
	hooks := slices.Concat(r.disable, r.enable)
	for _, name := range r.remove {
		if err := p.remove(name); err != nil {
			return nil, err
		}
	}
	for _, entry := range r.add {
		if err := p.add(entry); err != nil {
			return nil, err
		}
	}
	for _, change := range p.plan.Entries {
		for _, handler := range slices.Concat(change.Old.allHandlers(), change.New.allHandlers()) {
			hooks = append(hooks, catalog.HooksOf(handler.Handler)...)
		}
	}
	p.next.Disabled = slices.DeleteFunc(sortedSet(slices.Concat(p.next.Disabled, r.disable)), func(hook string) bool {
		isGone := p.next.Owner(hook) == "" && p.next.OptionsFile(hook) == ""
		return isGone || slices.Contains(r.enable, hook)
	})
	if r.subfolders != nil {
		p.next.Subfolders = r.subfolders
	}
	p.planLeftovers()
	p.noteEmptyFolders()
	found, err := p.planSettings(sortedSet(hooks))
	if err == nil {
		err = cmp.Or(p.planAgents(&found), p.planHandlersFiles(), p.planSubfolders(&found))
	}
	if err == nil {
		err = p.conflicts(in.Force)
	}
	if err == nil {
		err = p.planSteps(found)
	}
	if err != nil {
		return nil, err
	}
	p.warnOfSettings()
	p.warnOfOtherCopies()
	p.warnOfIdleOptions()
	return p.plan, nil
}

func newPlanner(s *Scope) (*planner, error) {
	if err := errors.Join(s.checkDir(), s.checkLinks(s.lock)); err != nil {
		return nil, err
	}
	lock, err := s.ReadLock()
	if err != nil {
		return nil, err
	}
	p := &planner{lock: lock, next: lock.clone(), claims: map[string]string{}, clashes: map[string]string{}}
	p.scope, p.neighbours = s, s.neighbours()
	for name, record := range lock.Entries {
		for file := range record.Files {
			p.claims[strings.ToLower(file)] = name
		}
	}
	p.before, err = s.readSettings()
	return p, err
}

func (p *planner) remove(name string) error {
	old := p.lock.Entries[name]
	if old == nil {
		return nil // another rba was quicker
	}
	delete(p.next.Entries, name)
	files, err := p.planFiles(name, nil, nil)
	p.plan.Entries = append(p.plan.Entries, EntryChange{Name: name, Old: old, Files: files})
	return err
}

func (p *planner) add(entry *payload) error {
	old := p.lock.Entries[entry.name]
	record, files := entry.newRecord(), slices.Clone(entry.files)
	if p.scope.Name == Local { // the project's copy of a skill serves this user too
		files = slices.DeleteFunc(files, func(f catalog.File) bool { return p.neighbours[f.Path] == entry.name })
		maps.DeleteFunc(record.Files, func(file, _ string) bool { return p.neighbours[file] == entry.name })
	}
	var keep []string
	var pending []FileChange
	for _, exe := range entry.executables {
		sum, reusable := exe.reuse(p.scope, old)
		switch {
		case exe.file != nil:
			files, sum = append(files, *exe.file), digest(exe.file.Data)
		case reusable:
			keep = append(keep, exe.path)
		default:
			keep, p.plan.compile = append(keep, exe.path), append(p.plan.compile, exe)
			pending = append(pending, FileChange{Path: exe.path, Action: Added})
			if known, listed := old.allFiles()[exe.path]; listed && sum != "" && !slices.Contains(known, sum) {
				p.edited(p.scope.Path(exe.path))
			}
		}
		if exe.committed {
			record.Files[exe.path] = sum
		}
	}
	if entry.cached != nil {
		p.plan.cached = append(p.plan.cached, entry.cached)
	}
	record.Agents = p.agentsFor(old)
	p.next.Entries[entry.name] = record
	changes, err := p.planFiles(entry.name, files, keep)
	p.plan.Entries = append(p.plan.Entries, EntryChange{
		Name: entry.name, Old: old, New: record, Files: append(changes, pending...), Built: entry.id,
		FillsCache: entry.cached != nil,
	})
	p.plan.Warnings = append(p.plan.Warnings, entry.warnings...)
	return err
}

// noteEmptyFolders records the folders that are empty until the plan fills them, so that they are
// not later taken for rba's own.
func (p *planner) noteEmptyFolders() {
	var fresh, owned []string
	for _, file := range p.writes {
		fresh = append(fresh, file.Path)
	}
	for _, record := range p.lock.Entries {
		owned = append(owned, sortedKeys(record.allFiles())...)
	}
	ours := parentFolders(owned)
	for _, folder := range parentFolders(fresh) {
		isOurs := slices.Contains(ours[:len(ours)-1], folder) // the last is the scope's own folder
		if len(fresh) > 0 && !isOurs && isEmptyDir(p.scope.Path(folder)) {
			p.next.Found.EmptyFolders = sortedSet(append(p.next.Found.EmptyFolders, folder))
		}
	}
}

func (p *planner) edited(place string) { p.edits = append(p.edits, place) }

// conflicts refuses to lose anything of the user's. Force gives up their edits, but never their files.
func (p *planner) conflicts(force bool) error {
	var clashes []error
	for _, file := range sortedKeys(p.clashes) {
		if slices.ContainsFunc(parentFolders([]string{file}), func(folder string) bool { return p.clashes[folder] != "" }) {
			continue
		}
		remedy := "rename or remove that first"
		if other := cmp.Or(p.neighbours[file], p.neighbours[file+"/"+skillFile]); other != "" {
			remedy = "uninstall " + other + " from the project's other scope first"
		}
		clashes = append(clashes, fmt.Errorf("%s would take the place of %s, which is not its own; %s",
			p.clashes[file], p.scope.Path(file), remedy))
	}
	if len(clashes) > 0 {
		return errors.Join(clashes...)
	}
	if len(p.edits) > 0 && !force {
		return fmt.Errorf("this would discard edits that were made after installing:\n  %s\nMove them to the catalog or "+
			"undo them, or discard them with --force",
			strings.Join(p.edits, "\n  "))
	}
	for _, place := range p.edits {
		p.warnf("the edits to %s are discarded", place)
	}
	return nil
}

package install

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/agenthooks"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/agents"
	"github.com/rba/rba/internal/atomicfile"
	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/sdk"
)

// AgentFile returns the hooks file that an agent has in the scope.
func (s *Scope) AgentFile(a *agents.Agent) string {
	if s.Name == User {
		folder, _ := filepath.Abs(a.UserFolder(s.Site.Home, os.Getenv)) // it fails only without a working directory
		return filepath.Join(folder, a.HooksFile)
	}
	return filepath.Join(s.Site.Project, a.Folder, a.HooksFile)
}

// agentRoot spells an entry's folder for other agents' handlers, which start at the top of the repository.
func (s *Scope) agentRoot(entry string) string {
	if s.Name == User {
		return strings.Replace(s.root(entry), "${HOME}", "~", 1)
	}
	project := sdk.RealPath(s.Site.Project)
	repo, _ := sdk.FindRepository(project)
	below, _ := filepath.Rel(cmp.Or(repo.Root, project), project) // that is the project, or above it
	return filepath.ToSlash(filepath.Join(below, places.Dir, s.folder(entry)))
}

// agentHandlers returns the handlers that an agent's file should hold for an entry, whichever hooks are enabled.
// An agent that has each one reviewed gets one for every event, so that no later hook needs another.
func (s *Scope) agentHandlers(a *agents.Agent, entry string, record *Record) []claude.Registration {
	if !record.isFor(a) || !record.canServeAgents() {
		return nil
	}
	used := record.hooksIn(a)
	return slices.DeleteFunc(s.possibleHandlers(a, entry), func(r claude.Registration) bool {
		return !a.Reviews && used[string(r.Event)] == nil
	})
}

// possibleHandlers returns every handler that rba may have written for an entry.
func (s *Scope) possibleHandlers(a *agents.Agent, entry string) []claude.Registration {
	var handlers []claude.Registration
	root := s.agentRoot(entry)
	for _, event := range a.Events {
		handlers = append(handlers, agenthooks.HandlerFor(a, root, event))
	}
	return slices.CompactFunc(handlers, claude.Registration.Equal)
}

func (s *Scope) readAgentFile(a *agents.Agent) (settings, error) {
	name := s.AgentFile(a)
	data, exists, err := readFile(name)
	if err != nil {
		return settings{}, err
	}
	if _, err := os.Lstat(name); err == nil && !exists {
		return settings{}, fmt.Errorf("%s is a symbolic link to nothing; create its file, or remove it", name)
	}
	text := data
	if claude.IsBlank(data) {
		text = []byte(newSettings)
	}
	doc, err := jsondoc.ParseLoose(text)
	if err != nil {
		_, err = s.parseJSON(text) // which knows merge markers
	} else if !doc.Root.Is(jsondoc.Object) {
		err = doc.Errorf(doc.Root, "the file must hold an object")
	}
	if err != nil {
		return settings{}, unusable(a, name, err)
	}
	return settings{exists: exists, data: data, stored: data, doc: doc}, nil
}

func unusable(a *agents.Agent, name string, err error) error {
	return fmt.Errorf("%w\n%s loads no hook from the file as it is. Fix it and run this again; rba has changed nothing",
		jsondoc.InFile(name, err), a.Title)
}

// An agentEdit is the change to one agent's file.
type agentEdit struct {
	*planner
	agent         *agents.Agent
	name          string
	before, after settings
	found         Found
}

func (p *planner) planAgentFile(a *agents.Agent, entries []string, found *Found) error {
	e := &agentEdit{planner: p, agent: a, name: p.scope.AgentFile(a), found: p.lock.Found.Agents[a.Name]}
	var err error
	if p.scope.Name == User && a.UserFolder(p.scope.Site.Home, os.Getenv) == "" {
		return fmt.Errorf("%s has no folder of yours, since HOME is not set", a.Title)
	}
	if e.before, err = p.scope.readAgentFile(a); err != nil {
		return err
	}
	e.after, e.found.EmptyValues = e.before, maps.Clone(e.found.EmptyValues)
	if isEmptyDir(filepath.Dir(e.name)) && !e.found.NoSettings {
		e.found.EmptyFolders = []string{"."}
	}
	change := AgentChange{Agent: a.Name, File: e.name, Added: []string{}, Dropped: []string{}, Skipped: []string{}}
	for _, entry := range entries {
		if err := e.planEntry(entry, &change); err != nil {
			return jsondoc.InFile(e.name, err)
		}
	}
	remains := slices.Contains(p.next.Agents(), a.Name)
	if err := e.closeVacancies(remains); err != nil {
		return jsondoc.InFile(e.name, err)
	}
	if err := e.check(change); err != nil {
		return err
	}
	found.setAgent(a, e.found)
	if remains {
		p.next.Found.setAgent(a, e.after.stillFilled(e.found))
	} else {
		p.next.Found.setAgent(a, Found{})
	}
	change.Steps = e.steps(change)
	p.plan.Agents, p.agentEdits = append(p.plan.Agents, change), append(p.agentEdits, e)
	return nil
}

func (f *Found) setAgent(a *agents.Agent, found Found) {
	all := map[string]Found{a.Name: found}
	for name, other := range f.Agents {
		if name != a.Name {
			all[name] = other
		}
	}
	maps.DeleteFunc(all, func(_ string, found Found) bool { return found.IsZero() })
	f.Agents = all
}

// planEntry makes the file hold just the handlers that the next lock gives an entry.
func (e *agentEdit) planEntry(entry string, change *AgentChange) (err error) {
	old, next := e.lock.Entries[entry], e.next.Entries[entry]
	wanted, possible := e.scope.agentHandlers(e.agent, entry, next), e.scope.possibleHandlers(e.agent, entry)
	if root := e.scope.agentRoot(entry); len(wanted) > 0 && !agenthooks.CanSpell(root) {
		return fmt.Errorf("a handler cannot name %s in every shell; rename the folder that has a quote, $ or backslash", root)
	}
	missing := wanted
	var unwanted []claude.Registration
	for _, l := range e.before.handlers() {
		switch {
		case slices.ContainsFunc(wanted, l.Equal):
			missing = without(missing, []claude.Registration{l.Registration})
		case slices.ContainsFunc(possible, l.Equal):
			unwanted = append(unwanted, l.Registration)
		case agenthooks.EntryOf(l.Handler) == entry:
			e.edited(fmt.Sprintf("%s:%d", e.name, e.before.doc.Position(l.Node.Start).Line))
			unwanted = append(unwanted, l.Registration)
		}
	}
	change.Registers, change.Unregisters = change.Registers+len(missing), change.Unregisters+len(unwanted)
	switch {
	case !next.isFor(e.agent):
		change.Dropped = append(change.Dropped, entry)
	case !old.isFor(e.agent):
		change.Added = append(change.Added, entry)
		fallthrough
	case old.Digest != next.Digest || e.plan.request.namesAgents:
		change.Skipped = append(change.Skipped, next.skippedIn(e.agent, entry)...)
		for _, hook := range next.inForeground(e.agent) {
			e.warnf("%s waits for %s, which Claude Code runs in the background", e.agent.Title, hook)
		}
	}
	if e.agent.Reviews {
		if missing, err = e.keepPlaces(missing, unwanted); err != nil {
			return err
		}
	}
	if e.after, err = e.after.register(missing, &e.found); err != nil {
		return err
	}
	e.after, err = e.after.unregister(unwanted, e.found)
	return err
}

// check refuses to put handlers where the agent would not load them, or would load them for other projects too.
func (e *agentEdit) check(change AgentChange) error {
	if e.after.equal(e.before) {
		return nil
	}
	if e.scope.Name != User && !e.scope.inProject(e.name) {
		return fmt.Errorf("%s leads to %s, and rba changes nothing outside the project", e.name, sdk.RealPath(e.name))
	}
	if faults := agenthooks.Faults(e.agent, e.before.doc); len(faults) > 0 && change.Registers > 0 {
		at := faults[0]
		return unusable(e.agent, e.name, &jsondoc.Error{
			Offset: at.Start, Position: e.before.doc.Position(at.Start), Message: at.Cause + "; " + at.Remedy,
		})
	}
	return nil
}

func (e *agentEdit) steps(change AgentChange) []string {
	steps, a := []string{}, e.agent
	switch {
	case change.Registers == 0:
	case e.scope.Name == Project:
		steps = append(steps, fmt.Sprintf("%s runs them only once each user has done this: %s.", a.Title, a.Steps))
	case a.Reviews:
		steps = append(steps, a.Title+" runs them only once you have approved them with /hooks.")
	default:
		steps = append(steps, a.Title+" runs them only in folders that you trust.")
	}
	if change.Unregisters > 0 && len(change.Dropped) > 0 {
		steps = append(steps, "Restart any "+a.Title+" that is running: it keeps the old handlers, which may refuse calls.")
	}
	if a.Reviews && e.movesOthers() {
		steps = append(steps, "Other hooks in its file have moved up, so "+a.Title+" needs them approved again with /hooks.")
	}
	return steps
}

// planAgentSteps writes the agents' files, and removes what a killed rba left beside them.
func (p *planner) planAgentSteps() {
	for _, e := range p.agentEdits {
		folder := filepath.Dir(e.name)
		var prune []string
		if len(e.found.EmptyFolders) == 0 {
			prune = []string{folder}
		}
		children, _ := os.ReadDir(folder) // it need not exist
		for _, child := range children {
			if atomicfile.IsTemporary(child.Name()) {
				p.step(func(d Disk) error { return d.Remove(filepath.Join(folder, child.Name()), prune...) })
			}
		}
		if !e.after.equal(e.before) {
			p.step(func(d Disk) error { return e.write(d, prune) })
		} else if e.found.NoSettings && !e.after.exists && isDir(folder) && len(children) == 0 {
			p.step(func(d Disk) error { return d.Remove("", prune...) })
		}
	}
}

// write gives way to the agent or an editor, which take no lock before they save.
func (e *agentEdit) write(d Disk, prune []string) error {
	now, err := e.scope.readAgentFile(e.agent)
	if err != nil {
		return err
	}
	if !now.equal(e.before) {
		return errors.New(e.name + " was changed by another program just now")
	}
	if e.after.exists {
		return d.Edit(e.name, e.after.data)
	}
	if info, err := os.Lstat(e.name); err == nil && !info.Mode().IsRegular() {
		return d.Edit(e.name, []byte(newSettings)) // the user has since made it a link
	}
	return d.Remove(e.name, prune...)
}

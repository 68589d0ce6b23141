package install

import (
	"bytes"
	"fmt"
	"path"
	"slices"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/agenthooks"
	"github.com/rba/rba/internal/agents"
	"github.com/rba/rba/internal/suggest"
)

// The lock records only which agents an entry is for. Their handlers, and the entry's script that says which hooks
// those start, follow from that.

// An AgentChange is what a plan does for an agent that has a hooks file of its own.
type AgentChange struct {
	Agent string `json:"agent"`
	// File is the absolute path of its hooks file.
	File string `json:"file"`
	// Added and Dropped are the entries that come to the agent and leave it.
	Added   []string `json:"added"`
	Dropped []string `json:"dropped"`
	// Registers and Unregisters count the handlers that the file gains and loses.
	Registers   int `json:"registers"`
	Unregisters int `json:"unregisters"`
	// Skipped says what the agent cannot run, and Steps what the user must still do.
	Skipped []string `json:"skipped"`
	Steps   []string `json:"steps"`
}

// AgentNames are the names that an install takes. Claude Code's settings are always written.
func AgentNames() []string {
	names := []string{"claude"}
	for _, a := range agents.All {
		names = append(names, a.Name)
	}
	return names
}

// agentsWithOwnFile checks the names of some agents, and returns those that have a hooks file of their own.
func (s *Scope) agentsWithOwnFile(names []string) (own []string, err error) {
	for _, name := range names {
		switch a := agents.Named(name); {
		case !slices.Contains(AgentNames(), name):
			return nil, fmt.Errorf("%q is not an agent; %s", name, suggest.Hint(name, AgentNames()))
		case a == nil || a.ReadsClaudes(): // Claude Code's settings serve it
		case s.Name == Local:
			return nil, fmt.Errorf("%s has no local settings; use --scope project or --scope user", a.Title)
		default:
			own = append(own, name)
		}
	}
	return sortedSet(own), nil
}

// DropAgents plans to take the named entries, or all, out of some agents' files. They stay installed.
func (in *Installer) DropAgents(names, agentNames []string) (*Plan, error) {
	lock, err := in.installed(names)
	if err != nil {
		return nil, err
	}
	own, err := in.Scope.agentsWithOwnFile(agentNames)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(agentNames, func(name string) bool { return !slices.Contains(own, name) }); i >= 0 {
		return nil, fmt.Errorf("%s runs the hooks in Claude Code's settings, so it cannot be dropped alone; "+
			"leave out --agent to uninstall", agentNames[i])
	}
	if len(names) == 0 {
		names = lock.Names()
	}
	return in.plan(request{leaving: sortedSet(names), agents: own})
}

// Agents returns the agents that any entry is registered for.
func (l *Lock) Agents() []string {
	var names []string
	for _, record := range l.Entries {
		names = append(names, record.Agents...)
	}
	return sortedSet(names)
}

// agentsFor returns the agents of an entry that is being installed. Unless some are named, a new entry gets those
// of the others, since a policy that one agent ignores is no policy.
func (p *planner) agentsFor(old *Record) []string {
	r := p.plan.request
	switch {
	case old != nil:
		return sortedSet(slices.Concat(old.Agents, r.agents))
	case r.namesAgents:
		return r.agents
	}
	return p.lock.Agents()
}

func (r *Record) withAgents(names []string) *Record {
	changed := *r
	changed.Agents = sortedSet(names)
	return &changed
}

func (r *Record) hasAgents() bool { return r != nil && len(r.Agents) > 0 }

func (r *Record) isFor(a *agents.Agent) bool { return r != nil && slices.Contains(r.Agents, a.Name) }

// planAgents makes the agents' files and the entries' scripts agree with the next lock. It adds what it finds
// empty on the way to found.
func (p *planner) planAgents(found *Found) error {
	r := p.plan.request
	concerned := slices.Clone(r.leaving)
	for _, change := range p.plan.Entries {
		concerned = append(concerned, change.Name)
	}
	for _, name := range r.leaving {
		if record := p.next.Entries[name]; record != nil {
			isDropped := func(agent string) bool { return slices.Contains(r.agents, agent) }
			p.next.Entries[name] = record.withAgents(slices.DeleteFunc(slices.Clone(record.Agents), isDropped))
		}
	}
	for _, name := range sortedSet(slices.Concat(p.lock.Agents(), p.next.Agents())) {
		a := agents.Named(name)
		entries := slices.DeleteFunc(sortedSet(concerned), func(entry string) bool {
			return !p.lock.Entries[entry].isFor(a) && !p.next.Entries[entry].isFor(a)
		})
		if len(entries) == 0 {
			continue
		}
		if err := p.planAgentFile(a, entries, found); err != nil {
			return err
		}
	}
	return p.planScripts()
}

// keepAgents has the lock claim an agent's handlers for as long as they may be in its file.
func (p *planner) keepAgents(during *Lock) {
	for name, record := range during.Entries {
		if old := p.lock.Entries[name]; old != nil && record != nil {
			during.Entries[name] = record.withAgents(slices.Concat(old.Agents, record.Agents))
		}
	}
}

func (s *Scope) script(entry string) string { return path.Join(s.folder(entry), agenthooks.ScriptFile) }

func (p *planner) planScripts() error {
	for _, name := range sortedSet(slices.Concat(p.lock.Names(), p.next.Names())) {
		old, next := p.lock.Entries[name], p.next.Entries[name]
		if !old.hasAgents() && !next.hasAgents() {
			continue
		}
		file := p.scope.script(name)
		if err := p.scope.checkLinks(file); err != nil {
			return err
		}
		data, exists, err := readFile(p.scope.Path(file))
		switch wanted := p.next.script(name); {
		case err != nil:
			return err
		case wanted != nil && next.Files[file] != "":
			return fmt.Errorf("%s has a file named %s, which rba needs for other agents; rename it", name, agenthooks.ScriptFile)
		case wanted != nil && !bytes.Equal(data, wanted):
			p.writes = append(p.writes, catalog.File{Path: file, Data: wanted})
		case wanted == nil && exists && old.allFiles()[file] == nil:
			p.removals = append(p.removals, file)
		}
	}
	return nil
}

// checkAgents makes sure that a lock names only agents with a file that rba can edit.
func (s *Scope) checkAgents(entry string, record *Record) error {
	for _, name := range record.Agents {
		if a := agents.Named(name); a == nil || a.ReadsClaudes() || s.Name == Local {
			return fmt.Errorf("%s lists the agent %q, which has no hooks file in this scope", entry, name)
		}
	}
	return nil
}

// notesOnSharedSettings says, of the named agents that read Claude Code's settings, whether they will find these.
func (s *Scope) notesOnSharedSettings(names []string) (notes []string) {
	for _, name := range sortedSet(names) {
		switch a := agents.Named(name); {
		case a == &agents.Copilot && s.Name == User:
			notes = append(notes, "Copilot does not read your own Claude Code settings; install in the project for it")
		case a != nil && a.ReadsClaudes():
			notes = append(notes, a.Title+" needs no file of its own, and runs these hooks once you "+a.Steps)
		}
	}
	if before, err := s.readSettings(); err == nil && s.Name != User && slices.Contains(names, agents.Copilot.Name) {
		for _, fault := range agenthooks.Faults(&agents.Copilot, before.doc) {
			place := fmt.Sprintf("%s:%d", s.SettingsPath(), before.doc.Position(fault.Start).Line)
			notes = append(notes, fmt.Sprintf("%s: %s; %s", place, fault.Message(&agents.Copilot), fault.Remedy))
		}
	}
	return notes
}

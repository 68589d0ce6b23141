package install

import (
	"bytes"
	"slices"

	"github.com/rba/rba/catalog/agenthooks"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/agents"
)

// agentDrift compares the entries' scripts and the agents' files with the lock.
func (s *Scope) agentDrift(lock *Lock) (drift []Drift) {
	for _, entry := range lock.Names() {
		file := s.Path(s.script(entry))
		data, exists, _ := readFile(file) // one that cannot be read is as good as missing
		switch wanted := lock.script(entry); {
		case wanted == nil || bytes.Equal(data, wanted):
		case exists:
			drift = append(drift, Drift{Kind: EditedFile, Entry: entry, Path: file})
		default:
			drift = append(drift, Drift{Kind: MissingFile, Entry: entry, Path: file})
		}
	}
	for _, name := range lock.Agents() {
		a := agents.Named(name)
		if file, err := s.readAgentFile(a); err == nil {
			drift = append(drift, s.agentHandlerDrift(a, lock, file)...)
		}
	}
	return drift
}

func (s *Scope) agentHandlerDrift(a *agents.Agent, lock *Lock, file settings) (drift []Drift) {
	for _, entry := range lock.Names() {
		wanted := s.agentHandlers(a, entry, lock.Entries[entry])
		missing, here := wanted, Drift{Entry: entry, Path: s.AgentFile(a), Hooks: []string{entry}}
		for _, l := range file.handlers() {
			if agenthooks.EntryOf(l.Handler) != entry {
				continue
			}
			missing = slices.DeleteFunc(slices.Clone(missing), func(r claude.Registration) bool { return r.Event == l.Event })
			if !slices.ContainsFunc(wanted, l.Equal) {
				d := here
				d.Kind, d.Event, d.Position = EditedHandler, l.Event, file.doc.Position(l.Node.Start)
				drift = append(drift, d)
			}
		}
		// Of the many that a deleted file takes with it, the one before a tool call matters most.
		if len(missing) > 0 {
			i := slices.IndexFunc(missing, isBeforeTool(a))
			here.Kind, here.Event = MissingHandler, missing[max(i, 0)].Event
			drift = append(drift, here)
		}
	}
	return drift
}

func isBeforeTool(a *agents.Agent) func(claude.Registration) bool {
	event, _ := a.EventFor("PreToolUse")
	return func(r claude.Registration) bool { return string(r.Event) == event.Theirs }
}

// agentFiles returns the absolute paths of what a clone needs, besides the entries' files, for other agents.
func (s *Scope) agentFiles(lock *Lock) (files []string) {
	for _, name := range lock.Agents() {
		files = append(files, s.AgentFile(agents.Named(name)))
	}
	for _, entry := range lock.Names() {
		if lock.script(entry) != nil {
			files = append(files, s.Path(s.script(entry)))
		}
	}
	return files
}

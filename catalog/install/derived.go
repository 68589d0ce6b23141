package install

import (
	"bytes"
	"path"
	"slices"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/conflict"
)

// An entry's handlers file follows from the whole lock, as the settings do, so the lock has no digest of it.

func (s *Scope) handlersFile(entry string) string {
	return path.Join(s.folder(entry), catalog.HandlersFile)
}

// handlersText returns the handlers file for those of the handlers that are an entry's, or nil if none is.
func handlersText(entry string, handlers []claude.Registration) []byte {
	var own []catalog.Locating
	for _, r := range handlers {
		if l, ok := catalog.ParseLocating(r.Handler); ok && l.Entry == entry {
			own = append(own, l)
		}
	}
	if len(own) == 0 {
		return nil
	}
	return catalog.HandlersText(own)
}

// A handlersChange takes an entry's handlers file through a change of the settings. Until those are written,
// it serves the old handlers as before and the new ones too, so that no hook is off in between.
type handlersChange struct {
	file                  string
	before, during, after []byte
}

func (c handlersChange) asFileChange() FileChange {
	change := FileChange{Path: c.file, Action: Changed, old: c.before, new: c.after}
	if c.before == nil {
		change.Action = Added
	} else if c.after == nil {
		change.Action = Removed
	}
	return change
}

func (p *planner) planHandlersFiles() error {
	if p.scope.Name != Project {
		return nil
	}
	var present []claude.Registration
	for _, l := range p.before.handlers() {
		if p.lock.knows(l.Registration) {
			present = append(present, l.Registration)
		}
	}
	wanted := p.next.Copies()
	for _, name := range sortedSet(slices.Concat(p.lock.Names(), p.next.Names())) {
		c := handlersChange{file: p.scope.handlersFile(name), after: handlersText(name, wanted)}
		if err := p.scope.checkLinks(c.file); err != nil {
			return err
		}
		before, exists, err := readFile(p.scope.Path(c.file))
		if err != nil {
			return err
		}
		if c.before = before; bytes.Equal(c.before, c.after) {
			continue
		}
		if exists && !catalog.IsHandlersText(before) && !conflict.HasMarkers(before) {
			p.edited(p.scope.Path(c.file))
		}
		i := slices.IndexFunc(p.plan.Entries, func(change EntryChange) bool { return change.Name == name })
		switch {
		case !p.addsCommands():
			c.during = c.after
		case i < 0: // it gives a hook up to another entry
			c.during = handlersText(name, slices.Concat(present, wanted))
		default:
			c.during = handlersText(name, slices.Concat(wanted, present))
		}
		if i >= 0 {
			p.plan.Entries[i].Files = append(p.plan.Entries[i].Files, c.asFileChange())
		}
		p.handlersChanges, p.touched = append(p.handlersChanges, c), append(p.touched, c.file)
	}
	return nil
}

// planHandlersDuring comes before the settings are written.
func (p *planner) planHandlersDuring() {
	for _, c := range p.handlersChanges {
		if c.during != nil && !bytes.Equal(c.during, c.before) {
			p.step(func(d Disk) error { return d.Write(p.scope.Path(c.file), c.during, 0o644) })
		}
	}
}

// planHandlersAfter comes once a running client has the new settings.
func (p *planner) planHandlersAfter() {
	for _, c := range p.handlersChanges {
		if c.after == nil {
			p.planRemove(c.file, nil)
		} else if !bytes.Equal(c.after, c.during) {
			p.step(func(d Disk) error { return d.Write(p.scope.Path(c.file), c.after, 0o644) })
		}
	}
}

// addsCommands reports whether the settings gain a handler that a running client does not have in any form.
func (p *planner) addsCommands() bool {
	return slices.ContainsFunc(p.plan.Register, func(r claude.Registration) bool {
		return !slices.ContainsFunc(p.plan.Unregister, func(old claude.Registration) bool {
			return old.Event == r.Event && old.Handler.Command == r.Handler.Command
		})
	})
}

// needsHandover reports whether an old handler has to serve until a running client has its successor.
func (p *planner) needsHandover() bool {
	return slices.ContainsFunc(p.handlersChanges, func(c handlersChange) bool { return !bytes.Equal(c.during, c.after) })
}

func (s *Scope) handlersFileDrift(lock *Lock) []Drift {
	if s.Name != Project {
		return nil
	}
	var drift []Drift
	wanted := lock.Copies()
	for _, name := range lock.Names() {
		d := Drift{Entry: name, Path: s.Path(s.handlersFile(name))}
		data, exists, _ := readFile(d.Path) // one that cannot be read is as good as missing
		switch {
		case bytes.Equal(data, handlersText(name, wanted)), lock.Entries[name].Superseded != nil:
			continue
		case !exists:
			d.Kind = MissingFile
		case !catalog.IsHandlersText(data):
			d.Kind = EditedFile
		case bytes.Contains(data, []byte("\r\n")):
			d.Kind = ConvertedFile
		default:
			d.Kind = OutdatedFile
		}
		drift = append(drift, d)
	}
	return drift
}

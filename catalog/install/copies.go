package install

import (
	"slices"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/build"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
)

// A session that starts below a project's root does not load its settings. So rba keeps copies of the handlers
// in files that it does load: see subfolders.go for those that are committed, and machine.go for this machine's.

// Copies returns a project's handlers as they stand in the settings of a subfolder. An entry with launcher 1 has
// none, and neither has a script that PowerShell runs.
func (l *Lock) Copies() []claude.Registration {
	var copies []claude.Registration
	for _, name := range l.Names() {
		if l.Entries[name].Launcher == 1 {
			continue
		}
		var inExecForm []claude.Registration
		for _, r := range l.registeredBy(name) {
			switch {
			case isLocating(r), r.Handler.Type != claude.Command:
				copies = append(copies, r)
			case r.Handler.Args != nil:
				r.Handler = build.ShellForm(r.Handler)
				inExecForm = append(inExecForm, r)
			}
		}
		copies = append(copies, catalog.LocateBelow(name, inExecForm)...)
	}
	return copies
}

func isLocating(r claude.Registration) bool {
	_, ok := catalog.ParseLocating(r.Handler)
	return ok
}

// A CopyChange is what a plan does to the copies in one settings file.
type CopyChange struct {
	Path   string `json:"path"`
	Action Action `json:"action"`
	// Committed is false for the file that serves only this machine.
	Committed bool `json:"committed"`
}

// A settingsEdit is a change to a settings file.
type settingsEdit struct {
	scope         *Scope
	before, after settings
	// during is what has to be restored once the edit is made or on its way, and left what remains to be afterwards.
	during, left Found
	// prune are the folders that go with the file, if they are empty then.
	prune []string
}

// editCopies makes the copies in a scope's settings the wanted ones.
func (s *Scope) editCopies(
	before settings, wanted []claude.Registration, isCopy func(claude.Registration) bool, found Found,
) (settingsEdit, error) {
	var present []claude.Registration
	for _, l := range before.handlers() {
		if isCopy(l.Registration) {
			present = append(present, l.Registration)
		}
	}
	return s.editSettings(before, without(wanted, present), without(present, wanted), found)
}

func (s *Scope) editSettings(before settings, add, remove []claude.Registration, found Found) (settingsEdit, error) {
	e := settingsEdit{scope: s, before: before, during: found.clone()}
	// Adding first keeps a list that is only changing hands from being emptied and made anew.
	after, err := before.register(add, &e.during)
	if err == nil {
		after, err = after.unregister(remove, e.during)
	}
	if err != nil {
		return e, jsondoc.InFile(s.SettingsPath(), err)
	}
	e.after, e.left = after, after.stillFilled(e.during)
	if len(add) == 0 {
		return e, nil
	}
	if err := s.checkSettingsLink(); err != nil {
		return e, err
	}
	return e, checkSettings(s.SettingsPath(), before, after)
}

func (e settingsEdit) changes() bool { return !e.after.equal(e.before) }

func (e settingsEdit) change(isCopy func(claude.Registration) bool) CopyChange {
	hasCopies := func(s settings) bool {
		return slices.ContainsFunc(s.handlers(), func(l claude.Listed) bool { return isCopy(l.Registration) })
	}
	c := CopyChange{Path: e.scope.SettingsPath(), Action: Changed, Committed: e.scope.Name == Project}
	switch {
	case !hasCopies(e.before):
		c.Action = Added
	case !hasCopies(e.after):
		c.Action = Removed
	}
	return c
}

package install

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/sdk"
)

// newSettings stands in for a settings file that is missing or blank.
const newSettings = "{}\n"

// settings are the content of a scope's settings file, before or after an edit.
type settings struct {
	exists bool
	// data is UTF-8 text, and stored is what was read, in the encoding that the file keeps.
	data, stored []byte
	doc          *jsondoc.Doc
}

func (s *Scope) readSettings() (settings, error) {
	name := s.SettingsPath()
	stored, exists, err := readFile(name)
	if err != nil {
		return settings{}, err
	}
	if _, err := os.Lstat(name); err == nil && !exists {
		return settings{}, fmt.Errorf("%s is a symbolic link to %s, which does not exist; "+
			"create that file, or remove the link", name, sdk.RealPath(name))
	}
	data := claude.SettingsText(stored)
	if !bytes.Equal(claude.SettingsBytes(data, stored), stored) {
		return settings{}, fmt.Errorf("%s is not valid UTF-16, so an edit would lose bytes; save it as UTF-8", name)
	}
	text := data
	if claude.IsBlank(data) {
		text = []byte(newSettings)
	}
	doc, err := s.parseJSON(text)
	if err == nil && !doc.Root.Is(jsondoc.Object) {
		err = doc.Errorf(doc.Root, "the file must hold an object")
	}
	if err != nil {
		return settings{}, fmt.Errorf("%w\nClaude Code ignores the whole file as it is. Fix it and run this again; "+
			"rba has changed nothing", jsondoc.InFile(name, err))
	}
	return settings{exists: exists, data: data, stored: stored, doc: doc}, nil
}

func (s settings) equal(other settings) bool {
	return s.exists == other.exists && bytes.Equal(s.data, other.data)
}

func (s settings) handlers() []claude.Listed {
	listed, _ := claude.ReadEventMap(s.doc, s.doc.Root.Get("hooks")) // what is malformed is not rba's
	return listed
}

// register adds handlers, and notes in found each empty thing that they fill.
func (s settings) register(handlers []claude.Registration, found *Found) (settings, error) {
	if len(handlers) == 0 {
		return s, nil
	}
	containers := []*jsondoc.Node{s.doc.Root, s.doc.Root.Get("hooks")}
	for _, r := range handlers {
		containers = append(containers, s.doc.Root.Get("hooks").Get(string(r.Event)))
	}
	if len(s.doc.Root.Children) == 0 {
		found.NoSettings, found.BlankSettings, found.EmptyValues = !s.exists, nil, nil
	}
	if claude.IsBlank(s.data) {
		if containers = nil; s.exists {
			found.BlankSettings = new(string(s.data))
		}
	}
	for _, container := range containers {
		if isEmpty(container) && !s.doc.HasComments(container) {
			if found.EmptyValues == nil {
				found.EmptyValues = map[string]string{}
			}
			found.EmptyValues[container.Pointer()] = string(s.doc.Raw(container))
		}
	}
	doc, err := registerInOrder(s.doc, handlers)
	if err != nil {
		return s, err
	}
	return settings{exists: true, data: doc.Data, doc: doc}, nil
}

// unregister removes handlers, and puts back as it was found each thing that this empties.
func (s settings) unregister(handlers []claude.Registration, found Found) (settings, error) {
	if len(handlers) == 0 {
		return s, nil
	}
	unwanted := func(r claude.Registration) bool { return slices.ContainsFunc(handlers, r.Equal) }
	doc, err := claude.Unregister(s.doc, unwanted, sortedKeys(found.EmptyValues)...)
	if err != nil {
		return s, err
	}
	for pointer, text := range found.EmptyValues {
		if n := doc.Root.Find(pointer); isEmpty(n) && !isEmpty(s.doc.Root.Find(pointer)) &&
			doc.Data[n.Start] == text[0] && !doc.HasComments(n) {
			if doc, err = doc.Splice(n.Start, n.End, text); err != nil {
				return s, err
			}
		}
	}
	after := settings{exists: true, data: doc.Data, doc: doc}
	switch {
	case !isEmpty(doc.Root) || len(doc.Flaws) > 0: // those are the user's comments
	case found.NoSettings:
		after.exists, after.data = false, nil
	case found.BlankSettings != nil:
		after.data = []byte(*found.BlankSettings)
	}
	return after, nil
}

// stillFilled returns the part of found that there may yet be a need to restore.
func (s settings) stillFilled(found Found) Found {
	filled := map[string]string{}
	for pointer, text := range found.EmptyValues {
		if n := s.doc.Root.Find(pointer); n != nil && !isEmpty(n) {
			filled[pointer] = text
		}
	}
	if found.EmptyValues = filled; isEmpty(s.doc.Root) {
		found.NoSettings, found.BlankSettings = false, nil
	}
	return found
}

func isEmpty(n *jsondoc.Node) bool {
	return (n.Is(jsondoc.Object) || n.Is(jsondoc.Array)) && len(n.Children) == 0
}

// hooksRunBy returns the hooks of an entry that a handler runs, even if someone has edited it: it calls
// the entry's launcher, however that is quoted or wrapped, or bears the mark of one of its hooks.
func (s *Scope) hooksRunBy(entry string, record *Record, h claude.Handler) []string {
	if s.Name == Project && strings.Contains(h.Command, places.Dir+"/"+s.handlersFile(entry)) {
		if hooks := s.hooksRunBy(entry, record, claude.Handler{Command: catalog.ShownCommand(h)}); hooks != nil {
			return hooks
		}
		return record.HookNames()
	}
	if _, rest, calls := strings.Cut(bareLine(h), bare(s.root(entry))+"/"+catalog.LauncherFile+" "); calls {
		rest = strings.TrimSpace(rest) + " "
		return strings.FieldsFunc(rest[:strings.IndexAny(rest, " \t\n;|&<>)")], func(r rune) bool { return r == ',' })
	}
	if _, launches := catalog.ParseLaunch(h); !launches && record.has(catalog.HookOf(h)) {
		return catalog.HooksOf(h)
	}
	return nil
}

func overlaps(a, b []string) bool {
	return slices.ContainsFunc(a, func(name string) bool { return slices.Contains(b, name) })
}

// runsIn reports whether a handler names something in an entry's folder, however it is quoted.
func (s *Scope) runsIn(entry string, h claude.Handler) bool {
	return strings.Contains(bareLine(h), bare(s.root(entry))+"/")
}

var bare = strings.NewReplacer("{", "", "}", "", `"`, "", "'", "", `\`, "").Replace

func bareLine(h claude.Handler) string {
	return bare(catalog.Direct(h).Command + " " + strings.Join(h.Args, " "))
}

// planSettings makes the settings hold just the handlers that the next lock gives the hooks.
// It returns what it found empty on the way.
func (p *planner) planSettings(hooks []string) (Found, error) {
	hooks = p.withSharers(hooks)
	wanted := slices.DeleteFunc(p.next.Registered(), func(r claude.Registration) bool {
		return !overlaps(catalog.HooksOf(r.Handler), hooks)
	})
	var present, unwanted []claude.Registration
	for _, l := range p.before.handlers() {
		switch {
		case slices.ContainsFunc(wanted, l.Equal):
			present = append(present, l.Registration)
		case p.lock.knows(l.Registration):
			if overlaps(catalog.HooksOf(l.Handler), hooks) {
				unwanted = append(unwanted, l.Registration)
			}
		case p.isEdited(hooks, l.Handler):
			at := p.before.doc.Position(l.Node.Start)
			p.edited(fmt.Sprintf("%s:%d", p.scope.SettingsPath(), at.Line))
			unwanted = append(unwanted, l.Registration)
		}
	}
	p.plan.Register, p.plan.Unregister = without(wanted, present), unwanted

	edit, err := p.scope.editSettings(p.before, p.plan.Register, unwanted, p.next.Found)
	p.settingsEdit, p.next.Found = edit, edit.left
	return edit.during, err
}

// withSharers adds the hooks that may share a handler with one of these, and so have theirs rewritten too.
func (p *planner) withSharers(hooks []string) []string {
	for known := 0; known < len(hooks); hooks = sortedSet(hooks) {
		known = len(hooks)
		for _, lock := range []*Lock{p.lock, p.next} {
			for _, record := range lock.Entries {
				for _, r := range record.handlersOf(record.HookNames()) {
					if sharers := catalog.HooksOf(r.Handler); overlaps(sharers, hooks) {
						hooks = append(hooks, sharers...)
					}
				}
			}
		}
	}
	return hooks
}

// isEdited reports whether a handler that the lock does not know would run beside those of the
// hooks, or would lose its files. That includes one which a lost lock once listed.
func (p *planner) isEdited(hooks []string, h claude.Handler) bool {
	for _, name := range slices.Concat(p.lock.Names(), p.next.Names()) {
		old, next := p.lock.Entries[name], p.next.Entries[name]
		runs := p.scope.hooksRunBy(name, cmp.Or(old, next), h)
		comesOrGoes := old == nil || next == nil
		switch {
		case len(runs) > 0 && comesOrGoes, overlaps(runs, hooks), next == nil && p.scope.runsIn(name, h):
			return true
		}
	}
	return false
}

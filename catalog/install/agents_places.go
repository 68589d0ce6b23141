package install

import (
	"slices"

	"github.com/rba/rba/catalog/agenthooks"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/sdk"
)

// Codex keeps a review by the place of a handler's group in its event's list, and skips in silence a handler that
// has moved. So a group of rba's that goes leaves an empty one behind, for as long as others follow it and
// rba has an entry in the file.

const vacantMatcher = "rba-vacant"

func isVacant(group *jsondoc.Node) bool {
	return group.Get("matcher").Str() == vacantMatcher && len(group.Get("hooks").Items()) == 0
}

// keepPlaces leaves the groups of unwanted handlers vacant, and fills vacant ones with the missing handlers.
// It returns those that are still missing.
func (e *agentEdit) keepPlaces(missing, unwanted []claude.Registration) (left []claude.Registration, err error) {
	for _, l := range e.after.handlers() {
		if isAlone := len(l.Node.Parent.Children) == 1; isAlone && slices.ContainsFunc(unwanted, l.Equal) {
			vacant := claude.Group{Matcher: vacantMatcher, Hooks: []claude.Handler{}}
			if err := e.replace(l.Node.Parent.Parent.Pointer(), vacant); err != nil {
				return nil, err
			}
		}
	}
	for _, r := range missing {
		groups := e.after.doc.Root.Get("hooks").Get(string(r.Event)).Items()
		if i := slices.IndexFunc(groups, isVacant); i < 0 {
			left = append(left, r)
		} else if err := e.replace(groups[i].Pointer(), claude.Group{Hooks: []claude.Handler{r.Handler}}); err != nil {
			return nil, err
		}
	}
	return left, nil
}

func (e *agentEdit) replace(pointer string, group claude.Group) error {
	doc, err := e.after.doc.Replace(e.after.doc.Root.Find(pointer), group)
	if err == nil {
		e.after = settings{exists: true, data: doc.Data, doc: doc}
	}
	return err
}

// closeVacancies removes the vacant groups that hold no other's place, or all once rba's last entry has gone.
func (e *agentEdit) closeVacancies(entriesRemain bool) (err error) {
	// Each is given a handler, so that it goes as any group does, with the list that it leaves empty.
	filler := claude.Handler{Type: claude.Command, Command: vacantMatcher}
	var fillers []claude.Registration
	for _, event := range e.after.doc.Root.Get("hooks").Members() {
		for _, group := range slices.Backward(event.Items()) {
			if isVacant(group) {
				fillers = append(fillers, claude.Registration{Event: sdk.EventName(event.Key.Text), Handler: filler})
				if err := e.replace(group.Pointer(), claude.Group{Hooks: []claude.Handler{filler}}); err != nil {
					return err
				}
			} else if entriesRemain {
				break
			}
		}
	}
	e.after, err = e.after.unregister(fillers, e.found)
	return err
}

// movesOthers reports whether a handler of the user's has a new place.
func (e *agentEdit) movesOthers() bool {
	places := func(s settings) (pointers []string) {
		for _, l := range s.handlers() {
			if agenthooks.EntryOf(l.Handler) == "" {
				pointers = append(pointers, l.Node.Pointer())
			}
		}
		return pointers
	}
	return !slices.Equal(places(e.before), places(e.after))
}

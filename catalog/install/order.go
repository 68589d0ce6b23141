package install

import (
	"path"
	"slices"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
)

// registerInOrder adds handlers to settings, in a group for each entry and matcher. An event's groups of rba's
// are kept in the order of their entries. So a handler that changes stays where it was, and two branches
// that install different entries add lines in different places, wherever a third lies between them.
func registerInOrder(doc *jsondoc.Doc, handlers []claude.Registration) (_ *jsondoc.Doc, err error) {
	for len(handlers) > 0 && err == nil {
		first := handlers[0]
		var together []claude.Registration
		handlers = slices.DeleteFunc(slices.Clone(handlers), func(r claude.Registration) bool {
			same := r.Event == first.Event && r.Matcher == first.Matcher && sortKey(r.Handler) == sortKey(first.Handler)
			if same {
				together = append(together, r)
			}
			return same
		})
		doc, err = insertGroup(doc, together)
	}
	return doc, err
}

func insertGroup(doc *jsondoc.Doc, handlers []claude.Registration) (*jsondoc.Doc, error) {
	event, key := handlers[0].Event, sortKey(handlers[0].Handler)
	group := claude.Group{Matcher: handlers[0].Matcher}
	for _, r := range handlers {
		group.Hooks = append(group.Hooks, r.Handler)
	}
	ours := slices.DeleteFunc(settings{doc: doc}.handlers(), func(l claude.Listed) bool {
		return l.Event != event || sortKey(l.Handler) == ""
	})
	for _, l := range slices.Backward(ours) {
		if sortKey(l.Handler) <= key {
			return doc.InsertAfter(l.Node.Parent.Parent, "", group)
		}
	}
	if len(ours) > 0 {
		return doc.InsertBefore(ours[0].Node.Parent.Parent, "", group)
	}
	return claude.Register(doc, handlers)
}

// sortKey is the name of a handler's entry or, where the handler does not tell that, of its hook.
func sortKey(h claude.Handler) string {
	if launch, ok := catalog.ParseLaunch(h); ok {
		return path.Base(launch.Root)
	}
	return catalog.HookOf(h)
}

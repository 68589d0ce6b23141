package claude

import (
	"slices"

	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/sdk"
)

// An event map is the configuration of hooks: {"Event": [{"matcher": ..., "hooks": [handler]}]}.
// Settings and a plugin's hooks.json wrap it in {"hooks": ...}.

// A Group is the handlers that share a matcher.
type Group struct {
	Matcher string    `json:"matcher,omitempty"`
	Hooks   []Handler `json:"hooks"`
}

// A Listed is a registration as it stands in a document.
type Listed struct {
	Registration
	// Node is the handler.
	Node *jsondoc.Node
}

// ReadEventMap returns the handlers of an event map, which may be nil, in the order they stand.
// It skips what is malformed, and returns the first such fault beside the rest.
func ReadEventMap(doc *jsondoc.Doc, events *jsondoc.Node) ([]Listed, error) {
	var listed []Listed
	var fault error
	expect := func(n *jsondoc.Node, ok bool, message string) bool {
		if !ok && fault == nil {
			fault = doc.Errorf(n, "%s", message)
		}
		return ok
	}
	expect(events, events == nil || events.Is(jsondoc.Object), "hooks must be an object with a key for each event")
	for _, event := range events.Members() {
		name := sdk.EventName(event.Key.Text)
		expect(event, event.Is(jsondoc.Array) || !name.Known(), "an event must hold a list of groups")
		for _, group := range event.Items() {
			matcher := group.Get("matcher")
			if !expect(group, group.Get("hooks").Is(jsondoc.Array), `a group must have a "hooks" list`) ||
				!expect(matcher, matcher == nil || matcher.Is(jsondoc.String), "a matcher must be text") {
				continue
			}
			for _, node := range group.Get("hooks").Items() {
				r := Registration{Event: name, Matcher: matcher.Str()}
				if !expect(node, node.Get("type").Is(jsondoc.String), `a handler must have a "type"`) {
					continue
				}
				if err := doc.Decode(node, &r.Handler); err == nil {
					listed = append(listed, Listed{Registration: r, Node: node})
				} else if fault == nil {
					fault = err
				}
			}
		}
	}
	return listed, fault
}

// Register adds handlers to a document that wraps its event map in "hooks". They go in new groups
// after those that are there, and no other byte changes.
func Register(doc *jsondoc.Doc, registrations []Registration) (*jsondoc.Doc, error) {
	var err error
	for len(registrations) > 0 && err == nil {
		first := registrations[0]
		group := Group{Matcher: first.Matcher}
		registrations = slices.DeleteFunc(slices.Clone(registrations), func(r Registration) bool {
			together := r.Event == first.Event && r.Matcher == first.Matcher
			if together {
				group.Hooks = append(group.Hooks, r.Handler)
			}
			return together
		})
		doc, err = appendGroup(doc, string(first.Event), group)
	}
	return doc, err
}

func appendGroup(doc *jsondoc.Doc, event string, group Group) (*jsondoc.Doc, error) {
	events := doc.Root.Get("hooks")
	groups := events.Get(event)
	switch {
	case !doc.Root.Is(jsondoc.Object):
		return nil, doc.Errorf(doc.Root, "the file must hold an object")
	case events == nil:
		return doc.Append(doc.Root, "hooks", map[string][]Group{event: {group}})
	case !events.Is(jsondoc.Object):
		return nil, doc.Errorf(events, "hooks must be an object with a key for each event")
	case groups == nil:
		return doc.Append(events, event, []Group{group})
	case !groups.Is(jsondoc.Array):
		return nil, doc.Errorf(groups, "an event must hold a list of groups")
	}
	return doc.Append(groups, "", group)
}

// Unregister removes the handlers that unwanted selects from a document that wraps its event map
// in "hooks", and each group that this empties. An emptied event, or "hooks" itself, goes too
// unless its JSON pointer is among those to keep.
func Unregister(doc *jsondoc.Doc, unwanted func(Registration) bool, keep ...string) (*jsondoc.Doc, error) {
	listed, _ := ReadEventMap(doc, doc.Root.Get("hooks")) // what is malformed stays as it is
	for _, l := range slices.Backward(listed) {
		if !unwanted(l.Registration) {
			continue
		}
		doomed := doc.Root.Find(l.Node.Pointer())
		if len(doomed.Parent.Children) == 1 {
			doomed = doomed.Parent.Parent
			for doomed.Parent != doc.Root && len(doomed.Parent.Children) == 1 &&
				!slices.Contains(keep, doomed.Parent.Pointer()) && !doc.HasComments(doomed.Parent) {
				doomed = doomed.Parent
			}
		}
		var err error
		if doc, err = doc.Remove(doomed); err != nil {
			return nil, err
		}
	}
	return doc, nil
}

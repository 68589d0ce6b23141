package install

import (
	"slices"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/sdk"
)

// Where two branches each add the same event to the settings, git may see no conflict, and keep both lists. Only the
// last is loaded, and a handler of another event may have slid into either.

// withoutRepeats takes rba's handlers out of every event that is listed twice. Restoring puts them back once.
func (f settingsFile) withoutRepeats(s settings) (settings, error) {
	for node := f.firstRepeat(s.doc); node != nil; node = f.firstRepeat(s.doc) {
		if len(node.Parent.Children) == 1 { // its group goes with it, and so may the group's list
			if node = node.Parent.Parent; len(node.Parent.Children) == 1 {
				node = node.Parent
			}
		}
		doc, err := s.doc.Remove(node)
		if err != nil {
			return s, err
		}
		s = settings{exists: true, data: doc.Data, doc: doc}
	}
	return s, nil
}

// firstRepeat returns a handler of rba's in an event that is listed twice, or nil.
func (f settingsFile) firstRepeat(doc *jsondoc.Doc) *jsondoc.Node {
	events := doc.Root.Get("hooks")
	for _, last := range events.Members() {
		lists := slices.DeleteFunc(slices.Clone(events.Children), func(list *jsondoc.Node) bool {
			return list.Key.Text != last.Key.Text
		})
		if len(lists) == 1 {
			continue
		}
		for _, list := range lists {
			alone := &jsondoc.Node{Kind: jsondoc.Object, Children: []*jsondoc.Node{list}}
			listed, _ := claude.ReadEventMap(doc, alone) // what is malformed is not rba's
			for _, l := range listed {
				if f.isRBAsInAny(events.Members(), l.Registration) {
					return l.Node
				}
			}
		}
	}
	return nil
}

func (f settingsFile) isRBAsInAny(events []*jsondoc.Node, r claude.Registration) bool {
	return slices.ContainsFunc(events, func(event *jsondoc.Node) bool {
		r.Event = sdk.EventName(event.Key.Text)
		return f.isRBAs(r)
	})
}

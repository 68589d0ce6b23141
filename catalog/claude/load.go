package claude

import (
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/sdk"
)

// Settings are what the client takes from a settings file.
type Settings struct {
	// Root is nil for a blank file.
	Root     *jsondoc.Node
	Handlers []Registration
}

// LoadSettings reads the bytes of a settings file. An error is the reason for which the client drops
// the whole file. Of settings other than hooks, only those in schemas/settings.json are judged.
func LoadSettings(data []byte) (Settings, error) {
	text := SettingsText(data)
	if IsBlank(text) {
		return Settings{}, nil
	}
	doc, err := jsondoc.Parse(text)
	if err != nil {
		return Settings{}, err
	}
	if !doc.Root.Is(jsondoc.Object) {
		return Settings{}, doc.Errorf(doc.Root, "the file must hold an object")
	}
	if err := checkValue(settingsSchema(), doc, doc.Root, doc.Root.Value()); err != nil {
		return Settings{}, err
	}
	if stray := StrayInSettings(doc.Root); len(stray) > 0 {
		return Settings{}, strayError(doc, stray[0])
	}
	handlers, err := loadEventMap(doc, doc.Root.Get("hooks"))
	if err != nil {
		return Settings{}, err
	}
	return Settings{Root: doc.Root, Handlers: handlers}, nil
}

func strayError(doc *jsondoc.Doc, stray *jsondoc.Node) error {
	return doc.Errorf(stray, `hooks stand here, and not in an event's list directly inside "hooks"`)
}

// loadEventMap takes the handlers of an event map, which may be nil. An error costs the whole file.
func loadEventMap(doc *jsondoc.Doc, events *jsondoc.Node) ([]Registration, error) {
	if stray := StrayInEvents(events); len(stray) > 0 {
		return nil, strayError(doc, stray[0])
	}
	var loaded []Registration
	for _, event := range events.Members() {
		if !IsEventMember(event) {
			continue
		}
		sound, fault := loadGroups(doc, event)
		if fault != nil && CostsFile(events, event) {
			return nil, fault
		}
		loaded = append(loaded, sound...)
	}
	return loaded, nil
}

// loadGroups returns an event's sound handlers, and a fault of the others.
func loadGroups(doc *jsondoc.Doc, groups *jsondoc.Node) (sound []Registration, fault error) {
	if !groups.Is(jsondoc.Array) {
		return nil, doc.Errorf(groups, "an event must hold a list of groups")
	}
	for _, group := range groups.Items() {
		matcher := group.Get("matcher")
		badMatcher := matcher != nil && !matcher.Is(jsondoc.String)
		if badMatcher || !group.Get("hooks").Is(jsondoc.Array) {
			fault = doc.Errorf(group, `a group must have a "hooks" list, and text as its "matcher"`)
			continue
		}
		for _, node := range group.Get("hooks").Items() {
			r := Registration{Event: sdk.EventName(groups.Key.Text), Matcher: matcher.Str()}
			if err := checkValue(handlerSchema(), doc, node, node.Value()); err != nil {
				fault = err
			} else if err := doc.Decode(node, &r.Handler); err != nil {
				fault = err
			} else {
				sound = append(sound, r)
			}
		}
	}
	return sound, fault
}

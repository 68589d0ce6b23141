package claude

import (
	"slices"

	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/sdk"
)

// LoadSettings returns the handlers that the client takes from a settings file. An error is the
// reason for which it drops the whole file. Settings other than hooks, which can do that too, are not judged.
func LoadSettings(doc *jsondoc.Doc) ([]Registration, error) {
	if !doc.Root.Is(jsondoc.Object) {
		return nil, doc.Errorf(doc.Root, "the file must hold an object")
	}
	return loadEventMap(doc, doc.Root, doc.Root.Get("hooks"))
}

// strayEvent finds the groups of a strict event anywhere below n but directly in the event map.
func strayEvent(n, events *jsondoc.Node) *jsondoc.Node {
	isGroup := func(item *jsondoc.Node) bool { return item.Get("hooks") != nil }
	for _, member := range slices.Concat(n.Members(), n.Items()) {
		if n != events && member.Key != nil && IsStrict(sdk.EventName(member.Key.Text)) && slices.ContainsFunc(member.Items(), isGroup) {
			return member
		}
		if stray := strayEvent(member, events); stray != nil {
			return stray
		}
	}
	return nil
}

// IsStrict holds for the events under which one malformed handler costs the whole file, and not just itself.
func IsStrict(event sdk.EventName) bool {
	return event == sdk.PreToolUse || event == sdk.PreSkillShellCommand || event == sdk.PermissionRequest
}

// loadEventMap takes the handlers of events, which is scope itself or lies in it.
func loadEventMap(doc *jsondoc.Doc, scope, events *jsondoc.Node) ([]Registration, error) {
	if events != nil && !events.Is(jsondoc.Object) && !events.Is(jsondoc.Null) {
		return nil, doc.Errorf(events, `"hooks" must be an object of events, not %s`, events.Kind)
	}
	if stray := strayEvent(scope, events); stray != nil {
		return nil, doc.Errorf(stray.Key, `%s must stand directly inside "hooks"`, stray.Key.Text)
	}
	var loaded []Registration
	for _, event := range events.Members() {
		name := sdk.EventName(event.Key.Text)
		if !name.Known() {
			continue
		}
		sound, fault := loadGroups(doc, name, event)
		if fault != nil && IsStrict(name) {
			return nil, fault
		}
		loaded = append(loaded, sound...)
	}
	return loaded, nil
}

// loadGroups returns an event's sound handlers, and a fault of the others.
func loadGroups(doc *jsondoc.Doc, event sdk.EventName, groups *jsondoc.Node) (sound []Registration, fault error) {
	if !groups.Is(jsondoc.Array) && !groups.Is(jsondoc.Null) {
		return nil, doc.Errorf(groups, "an event must hold a list of groups")
	}
	for _, group := range groups.Items() {
		matcher := group.Get("matcher")
		if !group.Get("hooks").Is(jsondoc.Array) || matcher != nil && !matcher.Is(jsondoc.String) {
			fault = doc.Errorf(group, `a group must have a "hooks" list, and text as its "matcher"`)
			continue
		}
		for _, node := range group.Get("hooks").Items() {
			if handler, err := loadHandler(doc, node); err != nil {
				fault = err
			} else {
				sound = append(sound, Registration{Event: event, Matcher: matcher.Str(), Handler: handler})
			}
		}
	}
	return sound, fault
}

var requiredFields = map[HandlerType][]string{
	Command: {"command"}, HTTP: {"url"}, MCPTool: {"server", "tool"}, Prompt: {"prompt"}, Agent: {"prompt"},
}

func loadHandler(doc *jsondoc.Doc, node *jsondoc.Node) (h Handler, err error) {
	if err := doc.Decode(node, &h); err != nil {
		return h, err
	}
	required, known := requiredFields[h.Type]
	if !known {
		return h, doc.Errorf(node, `a handler's "type" must be one of %v`, allTypes)
	}
	for _, field := range required {
		if !node.Get(field).Is(jsondoc.String) {
			return h, doc.Errorf(node, "this handler needs a %q", field)
		}
	}
	for _, member := range node.Members() {
		switch key := member.Key.Text; {
		case member.Is(jsondoc.Null) && h.field(key) != nil,
			key == "timeout" && h.Timeout <= 0,
			key == "onFailure" && !slices.Contains([]string{"continue", "block"}, h.OnFailure),
			key == "shell" && !slices.Contains([]string{"bash", "powershell"}, h.Shell):
			return h, doc.Errorf(member, "%q cannot be %s", key, doc.Raw(member))
		}
	}
	return h, nil
}

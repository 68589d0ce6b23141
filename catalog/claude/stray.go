package claude

import (
	"slices"

	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/sdk"
)

// The client drops a whole file rather than run without a guard that its author meant to have. It
// does so when a guard is malformed, and when something that looks like one stands in the wrong place.

// IsStrict holds for the events of guards, under which one malformed handler costs the whole file.
func IsStrict(event sdk.EventName) bool {
	return event == sdk.PreToolUse || event == sdk.PreSkillShellCommand || event == sdk.PermissionRequest
}

// searchDepth is how many levels below a value the client looks for stray hooks.
const searchDepth = 3

// namedByUser are the settings whose keys are the user's own names, so the client looks for no hooks in them.
var namedByUser = []string{
	"enabledPlugins", "env", "extraKnownMarketplaces", "lspServers", "managedMcpServers", "mcpServers",
	"modelSettings", "pluginConfigs", "skillOverrides",
}

// StrayInSettings returns the settings beside "hooks" that hold hooks. Any one costs the whole file.
func StrayInSettings(root *jsondoc.Node) []*jsondoc.Node { return strayBeside(root, namedByUser) }

// StrayInHooksFile is [StrayInSettings] for a plugin's hooks.json.
func StrayInHooksFile(root *jsondoc.Node) []*jsondoc.Node {
	if root.Is(jsondoc.Array) && (straySearch{groupsCount: true}).finds(root, searchDepth) {
		return []*jsondoc.Node{root}
	}
	return strayBeside(root, nil)
}

func strayBeside(root *jsondoc.Node, skipped []string) []*jsondoc.Node {
	var stray []*jsondoc.Node
	for _, member := range root.Members() {
		if key := member.Key.Text; key == "hooks" || slices.Contains(skipped, key) {
			continue
		}
		search := straySearch{groupsCount: !IsEventMember(member), skipped: skipped}
		if isGuardList(member) || search.finds(member, searchDepth) {
			stray = append(stray, member)
		}
	}
	return stray
}

// StrayInEvents returns what holds misplaced hooks in an event map: the map itself, a member or a
// group. Any one costs the whole file.
func StrayInEvents(events *jsondoc.Node) []*jsondoc.Node {
	if LooksLikeGroup(events) || listsHooks(events) {
		return []*jsondoc.Node{events}
	}
	var stray []*jsondoc.Node
	for _, member := range events.Members() {
		suspects := []*jsondoc.Node{member}
		if IsEventMember(member) {
			suspects = member.OneOrMany()
		}
		// A list of groups under another name passes for an event that this client does not know.
		search := straySearch{groupsCount: !IsEventMember(member) && !member.Is(jsondoc.Array)}
		for _, suspect := range suspects {
			if search.finds(suspect, searchDepth) {
				stray = append(stray, suspect)
			}
		}
	}
	return stray
}

// CostsFile reports whether the client drops the whole file when a value below an event map is malformed.
func CostsFile(events, malformed *jsondoc.Node) bool {
	for n := malformed; n != nil; n = n.Parent {
		if n.Parent == events {
			return isGuardList(n)
		}
	}
	return false
}

// LooksLikeGroup holds for an object that the client takes to be meant as a group, sound or not.
func LooksLikeGroup(n *jsondoc.Node) bool {
	hooks, hasMatcher := n.Get("hooks"), n.Get("matcher") != nil
	switch {
	case hooks == nil:
		return false
	case !hasMatcher && slices.ContainsFunc(n.Children, IsEventMember):
		return false
	case hooks.Is(jsondoc.Object):
		return hasMatcher || hooks.Get("type").Is(jsondoc.String)
	}
	return len(hooks.Items()) > 0
}

// listsHooks holds for a list, in the place of an event map, that is more than empty or plain values.
func listsHooks(list *jsondoc.Node) bool {
	var holdsHooks func(*jsondoc.Node) bool
	holdsHooks = func(n *jsondoc.Node) bool {
		return LooksLikeGroup(n) || hasGuardList(n) || slices.ContainsFunc(n.Items(), holdsHooks)
	}
	return slices.ContainsFunc(list.Items(), func(item *jsondoc.Node) bool {
		return item.Is(jsondoc.Object) || holdsHooks(item)
	})
}

// A straySearch looks below a value for the name of a guard's event.
type straySearch struct {
	// groupsCount also finds groups, unless they stand under the name of an event.
	groupsCount bool
	// skipped are keys that it does not look under.
	skipped []string
	// amongHandlers is set in a "hooks" list, where it does not look into a handler's fields.
	amongHandlers bool
}

func (s straySearch) finds(n *jsondoc.Node, levels int) bool {
	switch {
	case len(n.Children) == 0:
		return false
	case hasGuardList(n), s.groupsCount && LooksLikeGroup(n):
		return true
	case levels == 0, s.amongHandlers && n.Get("type").Is(jsondoc.String):
		return false
	case n.Is(jsondoc.Array):
		return slices.ContainsFunc(n.Children, func(item *jsondoc.Node) bool { return s.finds(item, levels-1) })
	}
	return slices.ContainsFunc(n.Members(), func(member *jsondoc.Node) bool {
		below := straySearch{
			groupsCount:   s.groupsCount && !IsEventMember(member),
			skipped:       s.skipped,
			amongHandlers: member.Key.Text == "hooks" && member.Is(jsondoc.Array),
		}
		return !slices.Contains(s.skipped, member.Key.Text) && below.finds(member, levels-1)
	})
}

// IsEventMember reports whether the key of an object's member is the name of an event.
func IsEventMember(member *jsondoc.Node) bool { return sdk.EventName(member.Key.Text).Known() }

func hasGuardList(n *jsondoc.Node) bool { return slices.ContainsFunc(n.Members(), isGuardList) }

// isGuardList holds for a member that is named for a guard's event, and is not empty.
func isGuardList(member *jsondoc.Node) bool {
	if member.Key == nil || !IsStrict(sdk.EventName(member.Key.Text)) {
		return false
	}
	emptyList := member.Is(jsondoc.Array) && len(member.Children) == 0
	return !emptyList && !member.Is(jsondoc.Null)
}

package catalog

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/lazy"
	"github.com/rba/rba/sdk"
)

// CompiledTimeout, in seconds, leaves a Go hook's first call the time to fetch or compile its
// executable. The runner keeps the real deadline.
const CompiledTimeout = 120

// UnmergedFile lists a built entry's handlers as they were before [Merge].
const UnmergedFile = "hooks/rba-unmerged.json"

// Unmerged returns the entry's handlers, with those that a built entry's Go hooks share taken apart again.
func (e *Entry) Unmerged() []claude.Registration {
	var handlers []claude.Registration
	data, err := e.ReadFile(UnmergedFile)
	if err != nil || json.Unmarshal(data, &handlers) != nil {
		return slices.Clone(e.Handlers)
	}
	return handlers
}

// Merge gives an entry's Go hooks one handler for each event, as far as their handlers allow, so
// that a call starts one process. Other handlers stay as they are.
//
// Locks and built entries record handlers unmerged, so what this returns for them must never change.
func Merge(handlers []claude.Registration) []claude.Registration {
	keys := sharingKeys(handlers)
	sharing := map[string][]claude.Registration{}
	for i, key := range keys {
		sharing[key] = append(sharing[key], handlers[i])
	}
	var merged []claude.Registration
	for i, key := range keys {
		r := handlers[i]
		if key != "" && len(sharing[key]) != 1 {
			group, pending := sharing[key]
			if delete(sharing, key); !pending {
				continue
			}
			r = sharedHandler(group)
		}
		if l, launched := ParseLaunch(r.Handler); launched && l.Compiled() {
			r.Handler = l.sourced()
		}
		merged = append(merged, r)
	}
	return merged
}

// sharingKeys returns a key for each handler: the same for those that can be one, and "" for one that stays alone.
// The runner knows a hook's tools only by event, so a hook's handlers for an event are merged all or none.
func sharingKeys(handlers []claude.Registration) []string {
	type use struct {
		hook  string
		event sdk.EventName
	}
	byUse := map[use]string{}
	for _, r := range handlers {
		if !RunsGo(r.Handler) {
			continue
		}
		u, key := use{HookOf(r.Handler), r.Event}, sharingKey(r)
		if earlier, seen := byUse[u]; seen && earlier != key {
			key = ""
		}
		byUse[u] = key
	}
	keys := make([]string, len(handlers))
	for i, r := range handlers {
		if RunsGo(r.Handler) {
			keys[i] = byUse[use{HookOf(r.Handler), r.Event}]
		}
	}
	return keys
}

func sharingKey(r claude.Registration) string {
	if r.Event.AboutTool() {
		if _, plain := Tools(r); !plain {
			return ""
		}
		r.Matcher = ""
	}
	l, _ := ParseLaunch(r.Handler)
	r.Handler.Command, r.Handler.Timeout, r.Handler.OnFailure = l.Root, 0, ""
	key, _ := json.Marshal(r) // it was read from JSON
	return string(key)
}

func sharedHandler(group []claude.Registration) claude.Registration {
	slices.SortStableFunc(group, func(a, b claude.Registration) int {
		return cmp.Compare(HookOf(a.Handler), HookOf(b.Handler))
	})
	shared := group[0]
	l, _ := ParseLaunch(shared.Handler)
	var hooks []string
	timeouts := map[string]float64{}
	for _, r := range group {
		hook := HookOf(r.Handler)
		hooks, timeouts[hook] = append(hooks, hook), max(timeouts[hook], r.Handler.Timeout)
		if r.Handler.OnFailure == "block" {
			l.Script.OnFailure = "block"
		}
	}
	hooks = slices.Compact(hooks)
	l.Hook, l.Script.Timeout = strings.Join(hooks, ","), CompiledTimeout
	for _, hook := range hooks { // they run one after the other
		l.Script.Timeout += max(timeouts[hook]-CompiledTimeout, 0)
	}
	if shared.Handler = l.Handler(true); shared.Event.AboutTool() {
		tools, _ := Tools(group...)
		shared.Matcher = matcherOf(tools)
	}
	return shared
}

// Tools returns the tools that some handlers select between them, as [sdk.Runner.Tools] lists them, or
// nil for every tool. It reports false if a matcher says more than names and starts of names.
func Tools(handlers ...claude.Registration) (tools []string, plain bool) {
	all := false
	for _, r := range handlers {
		selected, ok := toolsOf(r)
		if !ok {
			return nil, false
		}
		all = all || selected == nil
		for _, tool := range selected {
			if tool = cmp.Or(claude.ToolAliases[tool], tool); !slices.Contains(tools, tool) {
				tools = append(tools, tool)
			}
		}
	}
	if all {
		return nil, true
	}
	return tools, true
}

var (
	anchoredGroup = lazy.Regexp(`^\^\((?:\?:)?([^()]*)\)\$$`)
	wholeName     = lazy.Regexp(`^\^([\w-]+)\$$`)
	// Only an MCP tool has mcp__ in its name, and at its start, so that needs no anchor.
	startOfName = lazy.Regexp(`^(?:\^([\w-]+)(?:\.\*\$?)?|(mcp__[\w-]*)\.\*\$?)$`)
)

func toolsOf(r claude.Registration) (tools []string, plain bool) {
	matcher, err := claude.ParseMatcher(r.Event, r.Matcher)
	switch {
	case err != nil:
		return nil, false
	case matcher.All || r.Matcher == ".*":
		return nil, true
	case matcher.Pattern == nil:
		hasSpace := func(name string) bool { return strings.Contains(name, " ") }
		return matcher.Names, len(matcher.Names) > 0 && !slices.ContainsFunc(matcher.Names, hasSpace)
	}
	pattern := r.Matcher
	if group := anchoredGroup().FindStringSubmatch(pattern); group != nil {
		pattern = "^" + strings.ReplaceAll(group[1], "|", "$|^") + "$"
	}
	for alternative := range strings.SplitSeq(pattern, "|") {
		if name := wholeName().FindStringSubmatch(alternative); name != nil {
			tools = append(tools, name[1])
		} else if start := startOfName().FindStringSubmatch(alternative); start != nil {
			tools = append(tools, start[1]+start[2]+"*")
		} else {
			return nil, false
		}
	}
	return tools, true
}

// matcherOf is a list of names where it can be. One pattern makes the client search for every name in it, so then
// all are anchored.
func matcherOf(tools []string) string {
	list := strings.Join(tools, "|")
	switch {
	case tools == nil:
		return "*"
	case strings.Contains(list, "*"):
		return "^(" + strings.ReplaceAll(list, "*", ".*") + ")$"
	}
	return list
}

package install

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/agenthooks"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/agents"
	"github.com/rba/rba/sdk"
)

// script returns the text of an entry's script, or nil if it needs none.
func (l *Lock) script(entry string) []byte {
	record := l.Entries[entry]
	if !record.hasAgents() || !record.canServeAgents() {
		return nil
	}
	starts := map[agenthooks.AgentEvent][]string{}
	for _, name := range record.Agents {
		for event, hooks := range record.hooksIn(agents.Named(name)) {
			hooks = slices.DeleteFunc(hooks, func(hook string) bool { return l.Owner(hook) != entry || l.IsDisabled(hook) })
			if len(hooks) > 0 {
				starts[agenthooks.AgentEvent{Agent: name, Event: event}] = hooks
			}
		}
	}
	return agenthooks.Script(starts)
}

// canServeAgents reports whether the entry has Go hooks, with a launcher and a runner that know other agents.
func (r *Record) canServeAgents() bool {
	return r.Launcher > 1 && slices.ContainsFunc(r.allHandlers(), func(h claude.Registration) bool {
		return catalog.RunsGo(h.Handler)
	})
}

// byEvent returns a hook's handlers, in a list for each event.
func (h Hook) byEvent() (lists [][]claude.Registration) {
	byName := map[sdk.EventName][]claude.Registration{}
	for _, r := range h.Handlers {
		byName[r.Event] = append(byName[r.Event], r)
	}
	for _, event := range slices.Sorted(maps.Keys(byName)) {
		lists = append(lists, byName[event])
	}
	return lists
}

// hooksIn returns the entry's hooks that an agent can run, by its own name for the event.
func (r *Record) hooksIn(a *agents.Agent) map[string][]string {
	hooks := map[string][]string{}
	for _, name := range r.HookNames() {
		for _, handlers := range r.Hooks[name].byEvent() {
			if agenthooks.WhyUnsupported(a, handlers) == "" {
				event, _ := a.EventFor(string(handlers[0].Event))
				hooks[event.Theirs] = sortedSet(append(hooks[event.Theirs], name))
			}
		}
	}
	return hooks
}

// skippedIn says which of an entry's hooks an agent cannot run on which event, and why.
func (r *Record) skippedIn(a *agents.Agent, entry string) (skipped []string) {
	if r.Launcher == 1 && len(r.Hooks) > 0 {
		return []string{entry + ": it was built by rba 0.1.0; build its catalog again, then update"}
	}
	type cause struct{ event, why string }
	hooks := map[cause][]string{}
	for _, name := range r.HookNames() {
		for _, handlers := range r.Hooks[name].byEvent() {
			if why := agenthooks.WhyUnsupported(a, handlers); why != "" {
				key := cause{string(handlers[0].Event), why}
				hooks[key] = append(hooks[key], name)
			}
		}
	}
	for key, names := range hooks {
		skipped = append(skipped, fmt.Sprintf("%s on %s: %s", strings.Join(names, ", "), key.event, key.why))
	}
	return sortedSet(skipped)
}

// inForeground returns the hooks that Claude Code does not wait for, and that an agent does.
func (r *Record) inForeground(a *agents.Agent) (hooks []string) {
	for _, name := range r.HookNames() {
		for _, handlers := range r.Hooks[name].byEvent() {
			if handlers[0].Handler.InBackground() && agenthooks.WhyUnsupported(a, handlers) == "" {
				hooks = append(hooks, name)
			}
		}
	}
	return sortedSet(hooks)
}

package claude

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/rba/rba/sdk"
)

// A Loaded is a registration that a session has loaded.
type Loaded struct {
	Registration
	// PluginRoot is the folder of the plugin that it comes from, and empty for settings.
	PluginRoot string
	// Source says where it comes from, for people.
	Source string
}

// A Selected is a handler that an event starts, with the payload that it gets.
type Selected struct {
	Loaded
	Payload Payload
	// Aliased is set when a Monitor call reaches the handler as a Bash call, which it cannot rewrite.
	Aliased bool
}

// Select returns the handlers that the client starts for a payload. List those of settings in the
// order user, project, local: of identical ones, only the last runs.
func Select(loaded []Loaded, payload Payload, home string) []Selected {
	var selected []Selected
	for _, l := range loaded {
		s := Selected{Loaded: l, Payload: payload}
		if !l.selects(payload, payload, home) {
			s.Payload, s.Aliased = asBash(payload), true
			if s.Payload == nil || !l.selects(s.Payload, s.Payload, home) && !l.selects(payload, s.Payload, home) {
				continue
			}
		}
		if i := slices.IndexFunc(selected, func(earlier Selected) bool { return earlier.sameAs(l) }); i >= 0 {
			selected[i] = s
		} else {
			selected = append(selected, s)
		}
	}
	return selected
}

// selects tests the matcher against one view of a call, and the "if" against another.
func (r Registration) selects(forMatcher, forCondition Payload, home string) bool {
	if r.Event != forMatcher.Event() {
		return false
	}
	event, _ := LookupEvent(r.Event)
	matcher, err := ParseMatcher(r.Event, r.Matcher)
	if err != nil || !matcher.Matches(forMatcher.Text(event.MatchField)) {
		return false
	}
	if r.Handler.If == "" {
		return true
	}
	condition, err := ParseCondition(r.Handler.If)
	return err == nil && r.Event.AboutTool() && condition.Holds(forCondition, home)
}

// asBash returns a Monitor call as handlers of Bash see it before it runs, and nil for anything else.
func asBash(p Payload) Payload {
	before := p.Event() == sdk.PreToolUse || p.Event() == sdk.PermissionRequest
	if !before || p.Tool() != "Monitor" || p.Input().Text("command") == "" {
		return nil
	}
	input := map[string]any(maps.Clone(p.Input()))
	maps.DeleteFunc(input, func(field string, _ any) bool { return field != "command" && field != "description" })
	bash := maps.Clone(p)
	bash["tool_name"], bash["tool_input"] = "Bash", input
	return bash
}

// sameAs reports whether the client takes two handlers for one. Matchers, timeouts and onFailure play no part.
func (l Loaded) sameAs(other Loaded) bool {
	identity := func(h Handler) string {
		return fmt.Sprintf("%q", []any{h.Type, h.Command, h.Args, h.URL, h.Prompt, h.If, h.Other["server"], h.Other["tool"], h.Other["input"]})
	}
	return l.PluginRoot == other.PluginRoot && identity(l.Handler) == identity(other.Handler)
}

// Timeout returns how long the client waits for a command handler.
func (r Registration) Timeout() time.Duration {
	event, _ := LookupEvent(r.Event)
	const longest = 24 * time.Hour // keeps a timeout written in the wrong unit from overflowing
	seconds := min(max(r.Handler.Timeout, 0), longest.Seconds())
	return cmp.Or(time.Duration(seconds*float64(time.Second)), event.Timeout, DefaultTimeout)
}

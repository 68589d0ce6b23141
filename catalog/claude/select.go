package claude

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/rba/rba/internal/lazy"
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
	// Aliased is set when a Monitor call selects the handler only as a Bash call, which it then cannot rewrite.
	Aliased bool
}

// Select returns the handlers that the client starts for a payload. List those of settings in the
// order user, project, local: of identical ones, only the last runs.
func Select(loaded []Loaded, payload Payload, home string) []Selected {
	var selected []Selected
	for _, l := range loaded {
		s, ok := l.selects(payload, home)
		if !ok {
			continue
		}
		if i := slices.IndexFunc(selected, func(earlier Selected) bool { return earlier.sameAs(l) }); i >= 0 {
			selected[i] = s
		} else {
			selected = append(selected, s)
		}
	}
	return selected
}

func (l Loaded) selects(payload Payload, home string) (Selected, bool) {
	s := Selected{Loaded: l, Payload: payload}
	if l.Event != payload.Event() {
		return s, false
	}
	event, _ := LookupEvent(l.Event)
	matcher, err := ParseMatcher(l.Event, l.Matcher)
	if err != nil {
		return s, false
	}
	bash := asBash(payload)
	if !matcher.Matches(payload.Text(event.MatchField)) {
		// A matcher that excludes tools gets the alias only if it also names Bash.
		onlyExcludes := exclusion().MatchString(l.Matcher) && !strings.Contains(l.Matcher, "Bash")
		if bash == nil || !matcher.Matches("Bash") || onlyExcludes {
			return s, false
		}
		s.Payload, s.Aliased = bash, true
	}
	if l.Handler.If == "" {
		return s, true
	}
	condition, err := parseOneRule(l.Handler.If)
	if err != nil || !l.Event.AboutTool() {
		return s, false
	}
	if bash != nil && condition.Tool == "Bash" {
		s.Aliased = true
		return s, condition.Holds(bash, home)
	}
	return s, condition.Holds(s.Payload, home)
}

var exclusion = lazy.Regexp(`\(\?<?!|\[\^`)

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
		return fmt.Sprintf("%q", []any{
			h.Type, h.Command, h.Args, h.URL, h.Prompt, h.If, h.Other["server"], h.Other["tool"], h.Other["input"],
		})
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

package pages

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/sdk"
)

// A Trigger is an event and a matcher on which a hook runs.
type Trigger struct {
	Hook    *Entry        `json:"-"`
	Event   sdk.EventName `json:"event"`
	Matcher string        `json:"matcher,omitempty"`
	If      string        `json:"if,omitempty"`
	// CanBlock is set where the client lets the handler prevent the event, and Guard where a
	// failure of the handler does so too.
	CanBlock bool `json:"canBlock"`
	Guard    bool `json:"guard"`
	Async    bool `json:"async,omitempty"`
}

// Triggers returns when the entry runs. A bundle's come from its hooks as they are now, and not
// from the copy in its hooks.json.
func (e *Entry) Triggers() []Trigger {
	triggers := []Trigger{}
	for _, part := range e.Parts() {
		for _, r := range part.OwnHandlers() {
			event, _ := claude.LookupEvent(r.Event)
			async := r.Handler.InBackground()
			t := Trigger{
				Hook: part, Event: r.Event, Matcher: r.Matcher, If: r.Handler.If,
				CanBlock: event.CanBlock() && !async, Guard: r.IsGuard() && !async, Async: async,
			}
			if !slices.Contains(triggers, t) {
				triggers = append(triggers, t)
			}
		}
	}
	return triggers
}

// Events returns the events of the entry's triggers, each once.
func (e *Entry) Events() []string {
	events := []string{}
	for _, t := range e.Triggers() {
		if !slices.Contains(events, string(t.Event)) {
			events = append(events, string(t.Event))
		}
	}
	return events
}

// IsGuard reports whether the entry is a hook with a handler that blocks when it fails.
func (e *Entry) IsGuard() bool {
	return e.Kind == catalog.Hook && slices.ContainsFunc(e.Triggers(), func(t Trigger) bool { return t.Guard })
}

// When says in words when the trigger's event fires.
func (t Trigger) When() string {
	event, _ := claude.LookupEvent(t.Event)
	return cmp.Or(event.When, "an event that rba does not know")
}

// Everything says what the trigger matches when its matcher selects nothing in particular.
func (t Trigger) Everything() string {
	switch {
	case t.Matcher != "" && t.Matcher != "*":
		return ""
	case t.Event.AboutTool():
		return "every tool"
	}
	return "every time"
}

// MatcherParts splits the matcher where a line may break.
func (t Trigger) MatcherParts() []string { return strings.SplitAfter(t.Matcher, "|") }

// A Blocking answers whether a trigger can block.
type Blocking struct{ Word, Reason string }

// Blocking says whether the trigger can block.
func (t Trigger) Blocking() Blocking {
	switch event, known := claude.LookupEvent(t.Event); {
	case !known:
		return Blocking{"Unknown", "rba does not know this event"}
	case t.Guard:
		return Blocking{"Yes", "also if the hook itself fails"}
	case t.CanBlock:
		return Blocking{"If it chooses", "a failure of the hook blocks nothing"}
	case t.Async:
		return Blocking{"No", "it runs in the background"}
	case event.Exit2 == claude.Feedback:
		return Blocking{"No", "it can tell Claude afterwards"}
	default:
		return Blocking{"No", "this event cannot be blocked"}
	}
}

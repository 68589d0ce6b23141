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

// Firing sums up the entry's triggers in one line, as in "PreToolUse on Bash · Stop".
func (e *Entry) Firing() string {
	triggers, firings := e.Triggers(), e.Events()
	for i, event := range firings {
		var matchers []string
		for _, t := range triggers {
			if string(t.Event) == event {
				matchers = append(matchers, cmp.Or(t.Everything(), t.Matcher))
			}
		}
		if on := strings.Join(slices.Compact(matchers), " and "); on != everyTime {
			firings[i] += " on " + on
		}
	}
	return strings.Join(firings, " · ")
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

const everyTime = "every time"

// Everything says what the trigger matches when its matcher selects nothing in particular.
func (t Trigger) Everything() string {
	switch {
	case t.Matcher != "" && t.Matcher != "*":
		return ""
	case t.Event.AboutTool():
		return "every tool"
	}
	return everyTime
}

// MatcherParts splits the matcher where a line may break.
func (t Trigger) MatcherParts() []string { return strings.SplitAfter(t.Matcher, "|") }

// Blocking answers whether the trigger can block, in a word and a reason.
func (t Trigger) Blocking() (answer struct{ Word, Reason string }) {
	switch event, known := claude.LookupEvent(t.Event); {
	case !known:
		answer.Word, answer.Reason = "Unknown", "rba does not know this event"
	case t.Guard:
		answer.Word, answer.Reason = "Yes", "also if the hook itself fails"
	case t.CanBlock:
		answer.Word, answer.Reason = "If it chooses", "a failure of the hook blocks nothing"
	case t.Async:
		answer.Word, answer.Reason = "No", "it runs in the background"
	case event.Exit2 == claude.Feedback:
		answer.Word, answer.Reason = "No", "it can tell Claude afterwards"
	default:
		answer.Word, answer.Reason = "No", "this event cannot be blocked"
	}
	return answer
}

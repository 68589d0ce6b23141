package pages

import (
	"slices"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/sdk"
)

// stageEvents are the stages of the picture, in the order that index.css lays them out. The first
// event of each is always drawn, and the others only where a hook uses them. The stage without
// events is the tool call itself.
var stageEvents = [][]sdk.EventName{
	{sdk.SessionStart, sdk.Setup, sdk.InstructionsLoaded},
	{sdk.UserPromptSubmit, sdk.UserPromptExpansion},
	{sdk.PreToolUse, sdk.PermissionRequest, sdk.PermissionDenied},
	{},
	{sdk.PostToolUse, sdk.PostToolUseFailure, sdk.PostToolBatch},
	{sdk.Stop, sdk.StopFailure},
	{sdk.SessionEnd},
}

// A lifecycle shows which hooks fire where in a session.
type lifecycle struct {
	Stages [][]station
	// Elsewhere are the events outside the stages that have hooks, and Unused are all the rest.
	Elsewhere, Unused []station
}

// A station is an event with the first few of its hooks.
type station struct {
	claude.Event
	Hooks []*Entry
	More  int
}

func newLifecycle(entries []*Entry) lifecycle {
	const shown = 6
	stations := map[sdk.EventName]*station{}
	for _, event := range claude.Events {
		stations[event.Name] = &station{Event: event}
	}
	for _, e := range entries {
		for _, name := range e.Events() {
			s := stations[sdk.EventName(name)]
			isForEvent := func(r claude.Registration) bool { return string(r.Event) == name }
			switch {
			case s == nil || !slices.ContainsFunc(e.OwnHandlers(), isForEvent):
			case len(s.Hooks) < shown:
				s.Hooks = append(s.Hooks, e)
			default:
				s.More++
			}
		}
	}

	picture := lifecycle{Stages: make([][]station, len(stageEvents))}
	for i, events := range stageEvents {
		for _, name := range events {
			if s := stations[name]; name == events[0] || len(s.Hooks) > 0 {
				picture.Stages[i] = append(picture.Stages[i], *s)
				delete(stations, name)
			}
		}
	}
	for _, event := range claude.Events {
		switch s := stations[event.Name]; {
		case s == nil:
		case len(s.Hooks) > 0:
			picture.Elsewhere = append(picture.Elsewhere, *s)
		default:
			picture.Unused = append(picture.Unused, *s)
		}
	}
	return picture
}

// Drawn returns the events of the picture in the order of a session.
func (l lifecycle) Drawn() []station { return append(slices.Concat(l.Stages...), l.Elsewhere...) }

package agent

import (
	"encoding/json"
	"fmt"
	"maps"

	"github.com/rba/rba/internal/agents"
)

// An object is a JSON object whose members are passed on unread, but for the few that need a change.
type object map[string]json.RawMessage

func decodeEvent(payload []byte) (object, error) {
	var event object
	if err := json.Unmarshal(payload, &event); err != nil {
		return nil, fmt.Errorf("the event on stdin is not JSON: %w", err)
	}
	return event.clone(), nil
}

// clone returns a copy that can be written to, even of a nil object.
func (o object) clone() object {
	copied := object{}
	maps.Copy(copied, o)
	return copied
}

func (o object) has(name string) bool { return o[name] != nil }

// text returns a member that is a string, and "" for any other.
func (o object) text(name string) string {
	var text string
	_ = json.Unmarshal(o[name], &text)
	return text
}

// texts returns a member that is a string or a list of them.
func (o object) texts(name string) []string {
	if text := o.text(name); text != "" {
		return []string{text}
	}
	var texts []string
	_ = json.Unmarshal(o[name], &texts)
	return texts
}

// object returns a member that is an object, and an empty object for any other.
func (o object) object(name string) object {
	var member object
	_ = json.Unmarshal(o[name], &member)
	return member.clone()
}

func (o object) set(name string, value any) { o[name] = marshal(value) }

// move gives a member another name, unless that name is taken.
func (o object) move(from, to string) {
	if o.has(from) && !o.has(to) {
		o[to] = o[from]
		delete(o, from)
	}
}

// renameMembers gives members the names that Claude Code has for them.
func (o object) renameMembers(names []agents.Rename) {
	for _, name := range names {
		o.move(name.Theirs, name.Claudes)
	}
}

// renameValue gives a member's value the name that Claude Code has for it.
func (o object) renameValue(member string, names []agents.Rename) {
	theirs := o.text(member)
	for _, name := range names {
		if name.Theirs == theirs {
			o.set(member, name.Claudes)
		}
	}
}

// renameEvent gives an event the name that Claude Code has for it.
func (o object) renameEvent(of *agents.Agent) {
	if event, known := of.Event(o.text(eventName)); known {
		o.set(eventName, event.Claudes)
	}
}

// The members that every agent's events are given.
const (
	eventName = "hook_event_name"
	toolName  = "tool_name"
	toolInput = "tool_input"
)

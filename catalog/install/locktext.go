package install

import (
	"fmt"
	"maps"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/sdk"
)

// A Trigger is the short form of the handler that a Go hook usually has in a project.
type Trigger struct {
	Event   sdk.EventName
	Matcher string
	// Guard stands for onFailure: block.
	Guard bool
}

const guardWord = "guard "

// MarshalText spells a trigger on one line of the lock, as in "guard PreToolUse Bash|Write".
func (t Trigger) MarshalText() ([]byte, error) {
	text := string(t.Event)
	if t.Guard {
		text = guardWord + text
	}
	if t.Matcher != "" {
		text += " " + t.Matcher
	}
	return []byte(text), nil
}

// UnmarshalText undoes [Trigger.MarshalText].
func (t *Trigger) UnmarshalText(text []byte) error {
	rest, isGuard := strings.CutPrefix(string(text), guardWord)
	event, matcher, _ := strings.Cut(rest, " ")
	*t = Trigger{Event: sdk.EventName(event), Matcher: matcher, Guard: isGuard}
	return nil
}

func (t Trigger) handler(entry, hook string) claude.Registration {
	h := claude.Handler{Type: claude.Command, Timeout: catalog.CompiledTimeout}
	if t.Guard {
		h.OnFailure = "block"
	}
	launch := catalog.Launch{Root: catalog.ProjectEntriesPrefix + entry, Hook: hook, Script: h}
	return claude.Registration{Event: t.Event, Matcher: t.Matcher, Handler: launch.Handler(true)}
}

// expand completes a record that has just been read, from a lock of any format.
func (r *Record) expand(entry string) {
	if r == nil {
		return
	}
	r.Launcher = max(r.Launcher, 1)
	for name, hook := range r.Hooks {
		for _, trigger := range hook.On {
			hook.Handlers = append(hook.Handlers, trigger.handler(entry, name))
		}
		hook.On = nil
		r.Hooks[name] = hook
	}
}

// abridged returns the hook with triggers in place of its handlers, if they say the same.
func (h Hook) abridged(entry, name string) Hook {
	short := Hook{SideEffects: h.SideEffects}
	for _, r := range h.Handlers {
		trigger := Trigger{Event: r.Event, Matcher: r.Matcher, Guard: r.Handler.OnFailure == "block"}
		if !r.Event.Known() || !trigger.handler(entry, name).Equal(r) {
			return h
		}
		short.On = append(short.On, trigger)
	}
	return short
}

// text returns the lock's file. Entries are sorted and share nothing, so that two branches' locks merge.
func (l *Lock) text() ([]byte, error) {
	written := l.clone()
	for entry, record := range l.Entries {
		short := *record
		short.Hooks = maps.Clone(record.Hooks)
		for name, hook := range record.Hooks {
			short.Hooks[name] = hook.abridged(entry, name)
		}
		written.Entries[entry] = &short
	}
	text, err := jsondoc.MarshalTidy(written)
	if err != nil {
		return nil, fmt.Errorf("these entries have too many files for the lock: %w", err)
	}
	return text, nil
}

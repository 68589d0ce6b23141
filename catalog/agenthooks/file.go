package agenthooks

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/agents"
	"github.com/rba/rba/sdk"
)

// A Fault is a place in a file for which an agent loads none of its hooks.
type Fault struct {
	// Start and End are byte offsets.
	Start, End int
	// Cause completes "because", and Remedy says what to do.
	Cause, Remedy string
}

// Message says what the fault does in an agent.
func (f Fault) Message(a *agents.Agent) string {
	return a.Title + " loads no hook from this file, because " + f.Cause
}

func faultAt(n *jsondoc.Node, cause, remedy string) Fault {
	return Fault{Start: n.Start, End: n.End, Cause: cause, Remedy: remedy}
}

// Faults returns the reasons for which an agent drops a file: its own, or for Copilot one of Claude Code's settings.
func Faults(a *agents.Agent, doc *jsondoc.Doc) []Fault {
	switch a {
	case &agents.Copilot:
		return eachHandler(a, doc, copilotFaults)
	case &agents.Codex:
		return slices.Concat(syntaxFaults(a, doc), codexShapeFaults(doc), eachHandler(a, doc, codexFaults))
	case &agents.Gemini: // it skips a malformed handler, and keeps the rest
		return syntaxFaults(a, doc)
	}
	return nil
}

func syntaxFaults(a *agents.Agent, doc *jsondoc.Doc) (faults []Fault) {
	if doc.HasBOM() {
		faults = append(faults, Fault{Cause: "it starts with a byte order mark", Remedy: "save it as UTF-8 without one"})
	}
	for _, flaw := range doc.Flaws {
		isAllowedComment := a.TakesComments && doc.Data[flaw.Offset] == '/'
		if !isAllowedComment {
			faults = append(faults, Fault{Start: flaw.Offset, End: flaw.Offset + 1, Cause: flaw.Message, Remedy: "remove it"})
		}
	}
	if !doc.Root.Is(jsondoc.Object) {
		faults = append(faults, faultAt(doc.Root, "it holds no object", `write {"hooks": {...}}`))
	}
	return faults
}

// Knows reports whether an agent reads the handlers under a key of its file.
func Knows(a *agents.Agent, event string) bool {
	_, listed := a.Event(event)
	_, hasClaudes := a.EventFor(event)
	return listed || (hasClaudes && a.ReadsClaudes())
}

// A handlerCheck returns the faults of a handler and of its group.
type handlerCheck func(event string, group, handler *jsondoc.Node) []Fault

// eachHandler checks the handlers of the events that an agent knows. It does not look at the others.
func eachHandler(a *agents.Agent, doc *jsondoc.Doc, check handlerCheck) []Fault {
	var faults []Fault
	for _, event := range doc.Root.Get("hooks").Members() {
		if !Knows(a, event.Key.Text) {
			continue
		}
		for _, group := range event.Items() {
			for _, handler := range group.Get("hooks").Items() {
				faults = append(faults, check(event.Key.Text, group, handler)...)
			}
		}
	}
	return slices.Compact(faults) // a group's own fault comes with each of its handlers
}

func copilotFaults(event string, group, handler *jsondoc.Node) []Fault {
	kind, url := handler.Get("type"), handler.Get("url")
	isPlainHTTP := kind.Str() == string(claude.HTTP) && strings.HasPrefix(url.Str(), "http://")
	lacked := []claude.HandlerType{claude.Prompt, claude.Agent, claude.MCPTool}
	switch matcher := group.Get("matcher"); {
	case matcher.Is(jsondoc.String) && matcher.Text == "":
		return []Fault{faultAt(matcher, "this matcher is empty", `leave "matcher" out, which means the same`)}
	case kind.Str() == string(claude.Prompt) && event == string(sdk.SessionStart): // its one use for a prompt
	case slices.Contains(lacked, claude.HandlerType(kind.Str())):
		return []Fault{faultAt(kind, "it has no handler of type "+kind.Text,
			"make it a command, or move it to a plugin or to the user's own settings, which Copilot does not read")}
	case isPlainHTTP && decidesOnCall(sdk.EventName(event)):
		return []Fault{faultAt(url, "a handler that decides on a call must use https", "use https, or a command")}
	case isPlainHTTP && len(handler.Get("allowedEnvVars").Items()) > 0:
		return []Fault{faultAt(url, "a handler with allowedEnvVars must use https", "use https, or a command")}
	}
	return nil
}

func codexShapeFaults(doc *jsondoc.Doc) (faults []Fault) {
	for _, member := range doc.Root.Members() {
		switch key := member.Key.Text; {
		case key == "hooks" && !member.Is(jsondoc.Object):
			faults = append(faults, faultAt(member, `"hooks" is not an object`, "give it a key for each event"))
		case key != "hooks" && key != "description":
			faults = append(faults, faultAt(member.Key, "it knows no "+strconv.Quote(key)+" at the top",
				`keep only "hooks" and "description" there`))
		}
	}
	for _, event := range doc.Root.Get("hooks").Members() {
		if Knows(&agents.Codex, event.Key.Text) && !event.Is(jsondoc.Array) {
			faults = append(faults, faultAt(event, "this event holds no list", `write [{"hooks": [...]}]`))
		}
	}
	return faults
}

func codexFaults(_ string, _, handler *jsondoc.Node) []Fault {
	kind, timeout, onFailure := handler.Get("type"), handler.Get("timeout"), handler.Get("onFailure")
	types := []claude.HandlerType{claude.Command, claude.MCPTool, claude.Prompt, claude.Agent}
	switch {
	case kind == nil:
		return []Fault{faultAt(handler, "this handler has no type", `add "type": "command"`)}
	case !slices.Contains(types, claude.HandlerType(kind.Str())):
		return []Fault{faultAt(kind, "it has no handler of type "+kind.Text, "make it a command")}
	case kind.Text != string(claude.Command):
	case !handler.Get("command").Is(jsondoc.String):
		return []Fault{faultAt(handler, "this handler has no command", `add a "command"`)}
	case isSet(timeout) && !isWholeNumber(timeout):
		return []Fault{faultAt(timeout, "this timeout is not a whole number", "give it in whole seconds")}
	case isSet(onFailure) && onFailure.Str() != "block" && onFailure.Str() != "continue":
		return []Fault{faultAt(onFailure, "onFailure is neither block nor continue", "write one of those")}
	}
	return nil
}

func isWholeNumber(n *jsondoc.Node) bool {
	return n.Is(jsondoc.Number) && strings.Trim(n.Text, "0123456789") == ""
}

func isSet(n *jsondoc.Node) bool { return n != nil && !n.Is(jsondoc.Null) }

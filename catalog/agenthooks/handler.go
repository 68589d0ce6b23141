// Package agenthooks is what Codex, Copilot, Cursor and Gemini do with files of hooks: which they load, which
// handlers they select, and what they make of an answer. It also spells rba's own handlers for them.
//
// Their files, events and tools are listed in internal/agents.
package agenthooks

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/agents"
	"github.com/rba/rba/internal/lazy"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/templates"
)

// ScriptFile, in an installed entry's folder, says which of its hooks run in which agent.
const ScriptFile = "run-agent"

// timeout outlasts a first compile and any hook, since a timeout would let the call through. The runner keeps
// the real deadline.
const timeout = time.Hour

// HandlerFor returns the handler with which an agent starts an entry's Go hooks on one of its events. The entry's
// folder is absolute, from ~, or from the top of the repository.
//
// Locks do not record these handlers, and Codex knows them by a hash, so what this returns must never change.
func HandlerFor(a *agents.Agent, folder string, event agents.Event) claude.Registration {
	script, line := escaped(folder)+"/"+ScriptFile, ""
	isInRepository := !strings.HasPrefix(folder, "~/") && !isAbsolute(folder)
	if a.SharesWorktrees && isInRepository {
		// A worktree's branch may lack the entry. Double quotes would not pass through PowerShell.
		line, script = "IFS=; f="+script+"; test -f $f || f=$GIT_DIR/../../../$f; ", "$f"
	}
	h := claude.Handler{Type: claude.Command, Timeout: float64(cmp.Or(event.Limit, timeout) / a.TimeoutUnit)}
	// sh exits 2 for a missing file, which is a refusal. At a stop, that would keep the agent going for ever.
	if event.Claudes != string(sdk.PreToolUse) {
		line += "test -f " + script + " && "
	} else if a == &agents.Codex {
		h.OnFailure = "block"
	}
	h.Command = catalog.ThroughGit(line + "sh " + script + " " + a.Name + " " + event.Theirs)
	if a == &agents.Gemini { // it shows the name while a hook runs
		name, _ := json.Marshal(path.Base(folder)) // a string always marshals
		h.SetOther("name", name)
	}
	return claude.Registration{Event: sdk.EventName(event.Theirs), Handler: h}
}

func isAbsolute(folder string) bool { return path.IsAbs(folder) || strings.Index(folder, ":/") == 1 }

// CanSpell reports whether a folder's name reaches sh unharmed from every shell that an agent may use.
func CanSpell(folder string) bool { return !strings.ContainsAny(folder, "'\"\\$\r\n‘’") }

var special = lazy.Regexp(`[^\pL\pN_./:~@+,-]`)

func escaped(folder string) string { return special().ReplaceAllString(folder, `\$0`) }

var scriptCall = lazy.Regexp(`hooks/([\w.-]+)/` + ScriptFile + `\b`)

// EntryOf returns the entry whose hooks a handler starts, even if someone has edited it, or "".
func EntryOf(h claude.Handler) string {
	if call := scriptCall().FindStringSubmatch(h.Command); call != nil {
		return call[1]
	}
	return ""
}

// An AgentEvent is an event under the name that an agent has for it.
type AgentEvent struct{ Agent, Event string }

const tableHeading = "# The hooks of each event.\n"

// Script returns the text of [ScriptFile].
func Script(hooks map[AgentEvent][]string) []byte {
	var lines []string
	for on, names := range hooks {
		lines = append(lines, fmt.Sprintf("'%s %s') hooks=%s ;;\n", on.Agent, on.Event, strings.Join(names, ",")))
	}
	slices.Sort(lines)
	return []byte(strings.Replace(templates.AgentScript, tableHeading, tableHeading+strings.Join(lines, ""), 1))
}

// HooksIn returns the hooks that the text of a [ScriptFile] starts on an event.
func HooksIn(script []byte, on AgentEvent) []string {
	_, rest, _ := strings.Cut(string(script), "\n'"+on.Agent+" "+on.Event+"') hooks=")
	list, _, _ := strings.Cut(rest, " ")
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' })
}

// WhyUnsupported says why an agent with a file of its own cannot run one hook's handlers of one event.
// It returns "" if the agent can.
func WhyUnsupported(a *agents.Agent, handlers []claude.Registration) string {
	event := handlers[0].Event
	_, hasEvent := a.EventFor(string(event))
	tools, isPlain := catalog.Tools(handlers...)
	isOffered := func(tool string) bool { return mayHaveTool(a, tool) }
	switch {
	case slices.ContainsFunc(handlers, func(r claude.Registration) bool { return !catalog.RunsGo(r.Handler) }):
		return "only Go hooks are translated"
	case !hasEvent:
		return a.Title + " has no such event"
	case slices.ContainsFunc(handlers, func(r claude.Registration) bool { return r.Handler.If != "" }):
		return a.Title + ` has no "if"; test that in the hook`
	case !isPlain:
		return "the matcher is a pattern; list names, or the start of one and .*"
	case event.AboutTool() && tools != nil && !slices.ContainsFunc(tools, isOffered):
		return a.Title + " has no " + strings.Join(tools, " or ") + " tool that raises an event"
	}
	return ""
}

func mayHaveTool(a *agents.Agent, name string) bool {
	_, ok := a.ToolFor(name)
	return ok || name == "PowerShell" || strings.HasPrefix(name, claude.MCPPrefix) || strings.HasSuffix(name, "*")
}

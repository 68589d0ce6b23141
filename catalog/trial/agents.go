package trial

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/agenthooks"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/agents"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/records"
)

// ParseAgentCall is [ParseCall] for another agent, whose own names for tools and events it takes too.
func ParseAgentCall(a *agents.Agent, name, input string, event sdk.EventName) (Case, error) {
	if known, ok := a.Event(string(event)); ok {
		event = sdk.EventName(known.Claudes)
	}
	takesPatches := a == &agents.Codex || a == &agents.Copilot
	if takesPatches && name == agents.CodexPatch {
		return Case{Event: cmp.Or(event, sdk.PreToolUse), Tool: name, Input: map[string]any{"command": input}}, nil
	}
	if tool, ok := a.Tool(name); ok {
		name = tool.Claudes
	} else if known, ok := a.Event(name); ok {
		name = known.Claudes
	}
	if name == "PowerShell" && runtime.GOOS == "windows" { // there, that is the agent's one shell
		name = "Bash"
	}
	c, err := ParseCall(name, input, event)
	if err != nil {
		return c, err
	}
	return c, checkRaises(a, c)
}

// checkRaises makes sure that an agent would raise an event for a call.
func checkRaises(a *agents.Agent, c Case) error {
	_, hasEvent := a.EventFor(string(c.Event))
	_, hasTool := a.ToolFor(c.Tool)
	switch {
	case !hasEvent:
		return fmt.Errorf("%s has no %s event", a.Title, c.Event)
	case c.Tool == "PowerShell":
		return fmt.Errorf("%s's shell is PowerShell only on Windows; leave out --agent to try the line here", a.Title)
	case !hasTool && slices.Contains(claude.Tools, c.Tool):
		return fmt.Errorf("%s has no %s tool that raises an event", a.Title, c.Tool)
	}
	return nil
}

// TryIn is [Project.Try] for another agent, which starts in the session's folder: the project's root, or one below
// it. It runs the handlers that wait for trust or a review too.
func (p *Project) TryIn(ctx context.Context, a *agents.Agent, root string, c Case) (Attempt, error) {
	site := agenthooks.Site{Project: root, Start: p.Project, Home: p.Home, ClaudeDir: p.configDir}
	setup := agenthooks.Inspect(a, site)
	attempt := Attempt{Agent: a, Event: c.Event, Payload: payloadFor(a, p.payloadOf(c)), Obstacles: setup.Obstacles}
	dir, err := os.MkdirTemp("", "rba-try-")
	if err != nil {
		return attempt, err
	}
	defer os.RemoveAll(dir)
	described, _ := claude.LookupEvent(c.Event)
	value := attempt.Payload.Text(described.MatchField)
	var outcomes []claude.Outcome
	for _, file := range setup.Files {
		for _, h := range handlersOn(a, c.Event, file) {
			loaded := claude.Loaded{Registration: h.Registration, Source: file.Scope}
			if !agenthooks.Matches(a, c.Event, h.Matcher, value) {
				attempt.Unmatched = append(attempt.Unmatched, loaded)
				continue
			}
			run := runIn(ctx, site, attempt, loaded, filepath.Join(dir, fmt.Sprint(len(outcomes))))
			if len(h.Hooks) > 0 { // so that the report names them
				run.Handler = catalog.Marked(run.Handler, strings.Join(h.Hooks, ","))
			}
			attempt.Runs, outcomes = append(attempt.Runs, run), append(outcomes, run.Outcome)
		}
	}
	attempt.Outcome = claude.Combine(outcomes...)
	return attempt, ctx.Err()
}

// handlersOn returns the handlers of a file that an agent loads for one of Claude Code's events, and that do something.
func handlersOn(a *agents.Agent, event sdk.EventName, file *agenthooks.File) (handlers []*agenthooks.Loaded) {
	if !a.ReadsClaudes() {
		theirs, _ := a.EventFor(string(event))
		event = sdk.EventName(theirs.Theirs)
	}
	for _, h := range file.Handlers {
		isIdle := h.HasScript && len(h.Hooks) == 0
		if h.Event == event && !h.Dropped && !isIdle {
			handlers = append(handlers, h)
		}
	}
	return handlers
}

func runIn(ctx context.Context, site agenthooks.Site, attempt Attempt, loaded claude.Loaded, verdicts string) TriedRun {
	a, session := attempt.Agent, attempt.Payload.Text("session_id")
	s := Session{Project: site.Start, Home: site.Home}
	if a.ReadsClaudes() { // it starts a hook at the root
		s.Project = site.Project
	}
	s.Env = append(os.Environ(), records.TryVariable+"="+verdicts, "CLAUDE_CODE_SESSION_ID="+session)
	started := loaded
	started.Handler = claude.Handler{Type: loaded.Handler.Type, Command: loaded.Handler.Command}
	started.Handler.Timeout = loaded.Handler.Timeout * cmp.Or(a.TimeoutUnit, time.Second).Seconds()
	switch a {
	case &agents.Codex:
		started.Handler.Command = "unset CLAUDE_PROJECT_DIR; " + started.Handler.Command
	case &agents.Copilot:
		s.Env = append(s.Env, "COPILOT_CLI=1", "COPILOT_PROJECT_DIR="+s.Project)
	case &agents.Gemini:
		s.Env = append(s.Env, "GEMINI_SESSION_ID="+session, "GEMINI_PROJECT_DIR="+s.Project)
	}
	run := s.run(ctx, claude.Selected{Loaded: started, Payload: attempt.Payload})
	run.Loaded = loaded
	if run.Skipped == "" {
		run.Outcome = agenthooks.Outcome(a, attempt.Event, loaded.Handler, run.Answer)
	}
	return TriedRun{Run: run, Verdicts: readVerdicts(verdicts)}
}

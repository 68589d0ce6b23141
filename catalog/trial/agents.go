package trial

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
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
	if name == agents.CodexPatch && (a == &agents.Codex || a == &agents.Copilot) {
		return Case{Event: cmp.Or(event, sdk.PreToolUse), Tool: name, Input: map[string]any{"command": input}}, nil
	}
	if tool, ok := a.Tool(name); ok {
		name = tool.Claudes
	} else if known, ok := a.Event(name); ok {
		name = known.Claudes
	}
	c, err := ParseCall(name, input, event)
	if _, ok := a.EventFor(string(c.Event)); err == nil && !ok {
		err = fmt.Errorf("%s has no %s event", a.Title, c.Event)
	}
	if _, ok := a.ToolFor(c.Tool); err == nil && !ok && slices.Contains(claude.Tools, c.Tool) {
		err = fmt.Errorf("%s has no %s tool that raises an event", a.Title, c.Tool)
	}
	return c, err
}

// TryIn is [Project.Try] for another agent. It runs the handlers that wait for trust or a review too.
func (p *Project) TryIn(ctx context.Context, a *agents.Agent, c Case) (Attempt, error) {
	setup := agenthooks.Inspect(a, agenthooks.Site{Project: p.Project, Home: p.Home, ClaudeDir: p.configDir})
	claudes := p.payloadOf(c)
	attempt := Attempt{Agent: a, Event: c.Event, Payload: payloadFor(a, claudes), Obstacles: setup.Obstacles}
	dir, err := os.MkdirTemp("", "rba-try-")
	if err != nil {
		return attempt, err
	}
	defer os.RemoveAll(dir)
	event, _ := a.EventFor(string(c.Event))
	if a.ReadsClaudes() {
		event.Theirs = event.Claudes
	}
	described, _ := claude.LookupEvent(c.Event)
	value := attempt.Payload.Text(described.MatchField)
	var outcomes []claude.Outcome
	for _, file := range setup.Files {
		for _, h := range file.Handlers {
			loaded := claude.Loaded{Registration: h.Registration, Source: file.Scope}
			hasNoHooks := agenthooks.EntryOf(h.Handler) != "" && len(h.Hooks) == 0
			switch {
			case string(h.Event) != event.Theirs || h.Dropped || (hasNoHooks && h.HasScript):
			case !agenthooks.Matches(a, c.Event, h.Matcher, value):
				attempt.Unmatched = append(attempt.Unmatched, loaded)
			default:
				run := p.runIn(ctx, attempt, loaded, filepath.Join(dir, fmt.Sprint(len(outcomes))))
				if len(h.Hooks) > 0 { // so that the report names them
					run.Handler = catalog.Marked(run.Handler, strings.Join(h.Hooks, ","))
				}
				attempt.Runs, outcomes = append(attempt.Runs, run), append(outcomes, run.Outcome)
			}
		}
	}
	attempt.Outcome = claude.Combine(outcomes...)
	return attempt, ctx.Err()
}

func (p *Project) runIn(ctx context.Context, attempt Attempt, loaded claude.Loaded, verdicts string) TriedRun {
	a, session := attempt.Agent, attempt.Payload.Text("session_id")
	s := Session{Project: p.Project, Home: p.Home}
	s.Env = append(os.Environ(), records.TryVariable+"="+verdicts, "CLAUDE_CODE_SESSION_ID="+session)
	started := loaded
	started.Handler = claude.Handler{Type: loaded.Handler.Type, Command: loaded.Handler.Command}
	started.Handler.Timeout = loaded.Handler.Timeout * cmp.Or(a.TimeoutUnit, time.Second).Seconds()
	switch a {
	case &agents.Codex:
		started.Handler.Command = "unset CLAUDE_PROJECT_DIR; " + started.Handler.Command
	case &agents.Copilot:
		s.Env = append(s.Env, "COPILOT_CLI=1", "COPILOT_PROJECT_DIR="+p.Project)
	case &agents.Gemini:
		s.Env = append(s.Env, "GEMINI_SESSION_ID="+session, "GEMINI_PROJECT_DIR="+p.Project)
	}
	run := s.run(ctx, claude.Selected{Loaded: started, Payload: attempt.Payload})
	if run.Loaded = loaded; run.Skipped == "" {
		run.Outcome = agenthooks.Outcome(a, attempt.Event, loaded.Handler, run.Answer)
	}
	return TriedRun{Run: run, Verdicts: readVerdicts(verdicts)}
}

// payloadFor returns the event that an agent would send in place of one of Claude Code's.
func payloadFor(a *agents.Agent, claudes claude.Payload) claude.Payload {
	p := maps.Clone(claudes)
	event, _ := a.EventFor(string(claudes.Event()))
	p["hook_event_name"] = event.Theirs
	for _, member := range []string{"prompt_id", "permission_mode", "tool_response"} {
		delete(p, member)
	}
	if claudes.Event().AboutTool() {
		p["tool_name"], p["tool_input"] = callFor(a, claudes.Text("tool_name"), claudes.Input())
	}
	result, hasResult := resultText(claudes["tool_response"])
	set := func(member string, value any) {
		if hasResult {
			p[member] = value
		}
	}
	switch a {
	case &agents.Codex:
		p["turn_id"] = "1"
		set("tool_response", result)
	case &agents.Copilot:
		p["timestamp"] = time.Now().UTC()
		set("tool_result", map[string]string{"result_type": "success", "text_result_for_llm": result})
	case &agents.Cursor:
		p["cursor_version"] = "rba"
		set("tool_output", result)
	case &agents.Gemini:
		p["timestamp"] = time.Now().UTC()
		set("tool_response", map[string]string{"llmContent": result})
		if claudes.Event() == sdk.PostToolUseFailure {
			p["tool_response"] = map[string]any{"error": map[string]string{"message": p.Text("error")}}
		}
	}
	return p
}

func resultText(response any) (text string, ok bool) {
	members, _ := response.(map[string]any)
	if stdout, ok := members["stdout"].(string); ok {
		return stdout, true
	}
	data, _ := json.Marshal(response) // it was read from JSON
	return string(data), response != nil
}

func callFor(a *agents.Agent, name string, input claude.Payload) (string, any) {
	tool, known := a.ToolFor(name)
	server, action, _ := strings.Cut(strings.TrimPrefix(name, claude.MCPPrefix), "__")
	switch isMCP := strings.HasPrefix(name, claude.MCPPrefix); {
	case name == agents.CodexPatch && a == &agents.Copilot:
		return "Edit", input.Text("command")
	case tool.Theirs == agents.CodexPatch:
		return tool.Theirs, map[string]string{"command": patchFor(name, input)}
	case isMCP && a == &agents.Copilot:
		return server + "-" + action, input
	case isMCP && a == &agents.Cursor:
		return "MCP:" + action, input
	case isMCP && a == &agents.Gemini:
		return "mcp_" + server + "_" + action, input
	case !known:
		return name, input
	}
	theirs := maps.Clone(input)
	for _, member := range append([]agents.Rename{tool.Each}, tool.Members...) {
		if value, ok := theirs[member.Claudes]; ok {
			delete(theirs, member.Claudes)
			theirs[member.Theirs] = value
		}
	}
	return tool.Theirs, theirs
}

func patchFor(tool string, input claude.Payload) string {
	marked := func(mark, member string) (text string) {
		for line := range strings.Lines(input.Text(member)) {
			text += mark + strings.TrimSuffix(line, "\n") + "\n"
		}
		return text
	}
	part := "*** Add File: " + input.Text("file_path") + "\n" + marked("+", "content")
	if tool == "Edit" {
		part = "*** Update File: " + input.Text("file_path") + "\n@@\n" +
			marked("-", "old_string") + marked("+", "new_string")
	}
	return "*** Begin Patch\n" + part + "*** End Patch\n"
}

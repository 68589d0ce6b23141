package trial

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/agenthooks"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/agents"
	"github.com/rba/rba/internal/suggest"
	"github.com/rba/rba/sdk"
)

// ParseCall reads an event as it is typed: a tool or an event, and then the text of its main field
// or a JSON object of its fields. A tool's event is PreToolUse unless another is given.
func ParseCall(name, input string, event sdk.EventName) (Case, error) {
	c := Case{Event: cmp.Or(event, sdk.PreToolUse), Tool: cmp.Or(claude.ToolAliases[name], name)}
	names := slices.Clone(claude.Tools)
	for _, known := range claude.EventNames() {
		names = append(names, string(known))
	}
	closest, near := suggest.Closest(c.Tool, names)
	switch named := sdk.EventName(name); {
	case near && closest != c.Tool:
		return c, fmt.Errorf("there is no tool or event %q; did you mean %q?", name, closest)
	case name == "" || strings.ContainsAny(name, " \t\n"):
		return c, fmt.Errorf("name a tool or an event first, as in rba try Bash %q", name)
	case named.AboutTool():
		return c, fmt.Errorf("%s is about a tool; name that, as in rba try Bash 'ls' --event %[1]s", name)
	case named.Known() && event != "":
		return c, fmt.Errorf("%s is an event already; --event is for a tool", name)
	case named.Known():
		c.Event, c.Tool = named, ""
	case !c.Event.AboutTool():
		aboutTools := slices.DeleteFunc(claude.EventNames(), func(e sdk.EventName) bool { return !e.AboutTool() })
		return c, fmt.Errorf("%q is not an event about a tool; %s", event, suggest.Hint(event, aboutTools))
	}
	fields, err := parseFields(input, mainField(c))
	if c.Tool == "" {
		c.Payload = fields
	} else {
		c.Input = fields
	}
	return c, cmp.Or(err, c.checkInput(c.Tool))
}

func parseFields(input, main string) (fields map[string]any, err error) {
	// A shell command may start with a brace too, but not with a brace and a quote.
	rest, braced := strings.CutPrefix(strings.TrimSpace(input), "{")
	rest = strings.TrimSpace(rest)
	isObject := braced && (strings.HasPrefix(rest, `"`) || rest == "}")
	switch {
	case input == "":
	case main != "" && !isObject:
		fields = map[string]any{main: input}
	case !braced:
		err = fmt.Errorf(`give this input as a JSON object, as in '{"field": %q}'`, input)
	default:
		if err = json.Unmarshal([]byte(input), &fields); err != nil {
			err = fmt.Errorf("the input is not a JSON object: %w", err)
		}
	}
	return fields, err
}

// mainField returns the field that a bare text stands for, if there is one.
func mainField(c Case) string {
	others := map[string]string{
		"WebFetch": "url", "WebSearch": "query", "Skill": "skill", "Agent": "prompt",
		string(sdk.UserPromptSubmit): "prompt", string(sdk.Stop): "last_assistant_message",
	}
	if c.Tool != "" {
		return cmp.Or(claude.Condition{Tool: c.Tool}.Field(), others[c.Tool])
	}
	event, _ := claude.LookupEvent(c.Event)
	return cmp.Or(event.MatchField, others[string(c.Event)])
}

// An Attempt is what came of an event that was tried in a project.
type Attempt struct {
	// Agent is nil for Claude Code. Obstacles are what keeps another agent from running handlers.
	Agent     *agents.Agent
	Obstacles []agenthooks.Obstacle
	// Event has Claude Code's name, and Payload is as the agent would send it.
	Event   sdk.EventName
	Payload claude.Payload
	// Runs are in the order in which their handlers were loaded.
	Runs []TriedRun
	// Unmatched are the event's other handlers, which a matcher or an "if" kept out.
	Unmatched []claude.Loaded
	Outcome   claude.Outcome
}

// Try gives an event to the project's handlers, which really run. The tool call itself never does.
func (p *Project) Try(ctx context.Context, c Case) (Attempt, error) {
	a := Attempt{Event: c.Event, Payload: p.payloadOf(c)}
	for _, l := range p.Handlers {
		if len(claude.Select([]claude.Loaded{l}, a.Payload, p.Home)) == 0 && l.Event == c.Event {
			a.Unmatched = append(a.Unmatched, l)
		}
	}
	var err error
	a.Runs, err = p.fireTrying(ctx, a.Payload)
	var runs []Run
	for _, run := range a.Runs {
		runs = append(runs, run.Run)
	}
	a.Outcome = Combined(runs)
	return a, cmp.Or(err, ctx.Err())
}

func (p *Project) payloadOf(c Case) claude.Payload {
	payload := c.payload(c.Event, c.Tool, strings.NewReplacer("{project}", p.Project, "{home}", p.Home).Replace)
	for field, value := range map[string]string{"session_id": "rba-try-" + rand.Text(), "transcript_path": os.DevNull} {
		if c.Payload[field] == nil {
			payload[field] = value
		}
	}
	return payload
}

// Consequence says in a sentence what the client would do next.
func (a Attempt) Consequence() string {
	if a.Agent != nil {
		return strings.ReplaceAll(a.consequence(), "Claude", "the model")
	}
	return a.consequence()
}

// Client names the program whose behaviour the attempt shows.
func (a Attempt) Client() string {
	if a.Agent != nil {
		return a.Agent.Title
	}
	return "Claude Code"
}

func (a Attempt) consequence() string {
	name, o := a.Event, a.Outcome
	event, _ := claude.LookupEvent(name)
	unexplained := strings.Join(o.Reasons, "") == ""
	switch {
	case o.Decision == claude.Refused && unexplained && name.LoopsOnRefusal():
		return "keep Claude working, with no reason to give it"
	case o.Decision == claude.Refused && unexplained && name.AboutTool() && event.Exit2 != claude.Feedback:
		return "refuse the call, with no reason to give Claude"
	case o.Decision == claude.Refused && name.LoopsOnRefusal():
		return "keep Claude working, and tell it why"
	case o.Decision == claude.Refused && event.Exit2 == claude.Feedback:
		return "give Claude the objection, though the call has run"
	case o.Decision == claude.Refused && name.AboutTool():
		return "refuse the call, and tell Claude why"
	case o.Decision == claude.Refused:
		return "refuse this"
	case o.Decision == claude.Asked:
		return "ask you first, or refuse where nobody can answer"
	case o.Decision == claude.Allowed:
		return "go ahead with no permission prompt, unless a deny rule matches"
	case o.Halts:
		return "end Claude's turn"
	case o.Input != nil:
		return "check permissions on the rewritten call, and run that"
	case o.Output != nil:
		return "show Claude the rewritten output"
	case name == sdk.PreToolUse || name == sdk.PermissionRequest:
		return "leave the call to its usual permission checks"
	}
	return "carry on"
}

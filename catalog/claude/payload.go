package claude

import (
	_ "embed"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/rba/rba/sdk"
)

// A Payload is the JSON object that a handler reads on stdin.
type Payload map[string]any

// SampleMCPTool is the name of the MCP tool in samples.
const SampleMCPTool = "mcp__notes__add"

// samplesJSON holds what the client sent in real sessions. TeammateIdle, and the responses of
// WebFetch and WebSearch, are written from its schemas and documentation.
//
//go:embed samples.json
var samplesJSON []byte

type sampleSet struct {
	Events map[sdk.EventName]struct {
		Sample   map[string]any
		Optional []string // fields that the sample lacks
	}
	Tools map[string]struct {
		Input    map[string]any
		Response any
		Optional []string // fields of the input that the sample lacks
	}
}

var samples = sync.OnceValue(func() (set sampleSet) {
	if err := json.Unmarshal(samplesJSON, &set); err != nil {
		panic(err)
	}
	return set
})

// Sample returns a new payload of an event, in which {project} and {home} stand for those folders.
// On an event about a tool it is a harmless call of that tool, with an empty input if the tool is unknown.
func Sample(event sdk.EventName, tool string) Payload {
	p := Payload{
		"session_id":      "00000000-0000-4000-8000-000000000001",
		"transcript_path": "{home}/.claude/projects/app/session.jsonl",
		"cwd":             "{project}",
		"hook_event_name": string(event),
	}
	maps.Copy(p, samples().Events[event].Sample)
	if event.AboutTool() {
		call := samples().Tools[tool]
		if server, ok := strings.CutPrefix(tool, MCPPrefix); ok {
			call = samples().Tools[SampleMCPTool]
			server, _, _ = strings.Cut(server, "__")
			p["mcp_server"] = map[string]any{"name": server, "source": "project"}
		}
		p["tool_name"], p["tool_input"] = tool, call.Input
		if event == sdk.PostToolUse {
			if p["tool_response"] = call.Response; call.Response == nil {
				p["tool_response"] = map[string]any{}
			}
		}
	}
	return p.MapText(func(_, text string) string { return text })
}

// Fields returns the sorted top-level fields that a payload of the event can have, or nil for an unknown event.
func Fields(event sdk.EventName) []string {
	known, ok := samples().Events[event]
	if !ok {
		return nil
	}
	everywhere := []string{"prompt_id", "permission_mode", "effort", "agent_id", "agent_type", "scratchpad_dir"}
	return fieldNames(Sample(event, "Bash"), slices.Concat(known.Optional, everywhere))
}

// IsField reports whether the payload of any event can have a top-level field.
func IsField(name string) bool { return allFields()[name] }

var allFields = sync.OnceValue(func() map[string]bool {
	all := map[string]bool{}
	for _, event := range Events {
		for _, name := range Fields(event.Name) {
			all[name] = true
		}
	}
	return all
})

// InputFields returns the sorted fields of a tool's tool_input, or nil where they are not known, as for any MCP tool.
func InputFields(tool string) []string {
	known, ok := samples().Tools[tool]
	if !ok || tool == SampleMCPTool {
		return nil
	}
	return fieldNames(known.Input, known.Optional)
}

func fieldNames(sample map[string]any, others []string) []string {
	names := slices.AppendSeq(slices.Clone(others), maps.Keys(sample))
	slices.Sort(names)
	return slices.Compact(names)
}

// Event returns the payload's event.
func (p Payload) Event() sdk.EventName { return sdk.EventName(p.Text("hook_event_name")) }

// Tool returns the name of the tool that is called, if any.
func (p Payload) Tool() string { return p.Text("tool_name") }

// Input returns the arguments of the call, if any.
func (p Payload) Input() Payload {
	input, _ := p["tool_input"].(map[string]any)
	return input
}

// Text returns a field that holds a string, and "" for any other.
func (p Payload) Text(field string) string {
	text, _ := p[field].(string)
	return text
}

// MapText returns a deep copy in which every string has gone through change, with the name of the field that holds it.
func (p Payload) MapText(change func(field, text string) string) Payload {
	return mapText("", map[string]any(p), change).(map[string]any)
}

func mapText(field string, value any, change func(field, text string) string) any {
	switch value := value.(type) {
	case string:
		return change(field, value)
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = mapText(field, item, change)
		}
		return items
	case map[string]any:
		members := make(map[string]any, len(value))
		for key, member := range value {
			members[key] = mapText(key, member, change)
		}
		return members
	}
	return value
}

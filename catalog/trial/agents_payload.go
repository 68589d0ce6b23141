package trial

import (
	"encoding/json"
	"maps"
	"strings"
	"time"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/agents"
	"github.com/rba/rba/sdk"
)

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

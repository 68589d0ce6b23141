package agent

import (
	"fmt"
	"path/filepath"

	"github.com/rba/rba/internal/agents"
	"github.com/rba/rba/sdk/internal/paths"
)

// maxCalls bounds the calls that one event stands for, such as the hunks of a patch. Every hook is asked about each.
const maxCalls = 5000

// A call is the use of a tool, in Claude Code's terms.
type call struct {
	tool  string
	input object
	// folder is where a command runs, if that is not the event's cwd.
	folder string
}

// callsOf returns the calls that an event's tool stands for. There are none for a tool that Claude Code lacks.
func callsOf(event object, of *agents.Agent) []call {
	t, known := of.Tool(event.text(toolName))
	if !known {
		return nil
	}
	input := event.object(toolInput)
	input.renameMembers(t.Members)
	if t.Polls {
		if !isAfterTool(event.text(eventName)) {
			return nil
		}
		input.set("command", "") // the output is that of an earlier command
	}
	whole := call{tool: t.Claudes, input: input, folder: input.text(t.Folder)}
	if whole.tool == "Bash" && paths.Of(event.text("cwd")).Windows { // there, every other agent's shell is PowerShell
		whole.tool = "PowerShell"
	}
	listed := input.texts(t.Each.Theirs)
	if len(listed) > 0 {
		delete(input, t.Each.Theirs)
	}
	return whole.forEach(t.Each.Claudes, listed)
}

// forEach returns a copy of the call for each value of a member, or the call itself if there is none.
func (c call) forEach(member string, values []string) []call {
	if len(values) == 0 {
		return []call{c}
	}
	calls := make([]call, len(values))
	for i, value := range values {
		calls[i] = c
		calls[i].input = c.input.clone()
		calls[i].input.set(member, value)
	}
	return calls
}

// eventsFor returns one copy of an event for each call, or the event itself if there is none.
// Other agents give a tool's result as text, which gets the shape that Claude Code has for it.
func eventsFor(event object, calls []call, result *string) [][]byte {
	if len(calls) == 0 {
		if result != nil {
			event.set("tool_response", response(call{tool: event.text(toolName)}, *result))
		}
		return [][]byte{marshal(event)}
	}
	if len(calls) > 1 { // the copies would each hold all of a large patch or result
		event = event.clone()
		delete(event, toolInput)
		delete(event, "tool_result")
	}
	events := make([][]byte, len(calls))
	for i, c := range calls {
		one := event.clone()
		cwd := absolute(event.text("cwd"), c.folder)
		for _, member := range [...]string{"file_path", "path"} {
			if path := c.input.text(member); path != "" {
				c.input.set(member, absolute(cwd, path))
			}
		}
		one.set("cwd", cwd)
		one.set(toolName, c.tool)
		one.set(toolInput, c.input)
		if id := event.text("tool_use_id"); id != "" && i > 0 {
			one.set("tool_use_id", fmt.Sprintf("%s#%d", id, i))
		}
		switch { // the result is that of all the calls, and is masked once
		case i > 0:
			delete(one, "tool_response")
			delete(one, "error")
		case result != nil:
			one.set("tool_response", response(c, *result))
		}
		events[i] = marshal(one)
	}
	return events
}

// absolute removes any "..", as Claude Code does before a hook sees a path.
func absolute(cwd, path string) string {
	system := paths.Of(cwd)
	if cwd != "" && !system.IsAbsolute(path) {
		path = cwd + "/" + path
	}
	return filepath.FromSlash(system.Clean(path))
}

// showLines is for an agent whose search shows the lines that it finds, which Claude Code's does only when told to.
func (c call) showLines() {
	if c.tool == "Grep" && !c.input.has("output_mode") && string(c.input["names_only"]) != "true" {
		c.input.set("output_mode", "content")
	}
}

package agent

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
)

// A tool is one of an agent's tools that Claude Code has too.
type tool struct {
	rename
	members []rename
	// each is a member that may list several paths. It gives one call for each.
	each rename
	// folder is a member that names the folder that a command runs in.
	folder string
}

// A call is the use of a tool, in Claude Code's terms.
type call struct {
	tool  string
	input object
	// folder is where a command runs, if that is not the event's cwd.
	folder string
}

// callsOf returns the calls that an event's tool stands for. A tool that is not listed stays as it is.
func callsOf(event object, tools []tool) []call {
	t, known := findTool(tools, event.text("tool_name"))
	if !known {
		return nil
	}
	input := event.object("tool_input")
	input.renameMembers(t.members)
	whole := call{tool: t.claudes, input: input, folder: input.text(t.folder)}
	if whole.tool == "Bash" && runtime.GOOS == "windows" { // there, every other agent's shell is PowerShell
		whole.tool = "PowerShell"
	}
	paths := input.texts(t.each.theirs)
	if len(paths) == 0 {
		return []call{whole}
	}
	calls := make([]call, len(paths))
	for i, path := range paths {
		calls[i] = call{tool: whole.tool, input: input.clone()}
		delete(calls[i].input, t.each.theirs)
		calls[i].input.set(t.each.claudes, path)
	}
	return calls
}

func findTool(tools []tool, theirName string) (tool, bool) {
	i := slices.IndexFunc(tools, func(t tool) bool { return t.theirs == theirName })
	if i < 0 {
		return tool{}, false
	}
	return tools[i], true
}

// eventsFor returns one copy of an event for each call, or the event itself if there is none.
// Other agents give a tool's result as text, which gets the shape that Claude Code has for it.
func eventsFor(event object, calls []call, result *string) [][]byte {
	if len(calls) == 0 {
		if result != nil {
			event.set("tool_response", response(call{}, *result))
		}
		return [][]byte{marshal(event)}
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
		one.set("tool_name", c.tool)
		one.set("tool_input", c.input)
		if id := event.text("tool_use_id"); id != "" && i > 0 {
			one.set("tool_use_id", fmt.Sprintf("%s#%d", id, i))
		}
		delete(one, "tool_response")
		if result != nil && i == 0 { // the result is that of all the calls, and is masked once
			one.set("tool_response", response(c, *result))
		}
		events[i] = marshal(one)
	}
	return events
}

// absolute removes any "..", as Claude Code does before a hook sees a path.
func absolute(cwd, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(cwd, path)
}

// A toolResponse has the members of Claude Code's results that hold their text.
type toolResponse struct {
	Stdout  *string      `json:"stdout,omitempty"`
	Stderr  *string      `json:"stderr,omitempty"`
	File    *fileContent `json:"file,omitempty"`
	Content *string      `json:"content,omitempty"`
}

type fileContent struct {
	Path    string `json:"filePath"`
	Content string `json:"content"`
}

func response(c call, text string) toolResponse {
	switch c.tool {
	case "Bash", "PowerShell":
		return toolResponse{Stdout: &text, Stderr: new(string)}
	case "Read":
		return toolResponse{File: &fileContent{Path: c.input.text("file_path"), Content: text}}
	}
	return toolResponse{Content: &text}
}

// responseText undoes [response]. A result of any other shape, such as an MCP tool's, stays JSON.
func responseText(output json.RawMessage) string {
	var r toolResponse
	switch err := json.Unmarshal(output, &r); {
	case err != nil:
	case r.Stdout != nil && r.Stderr != nil:
		return joinLines(*r.Stdout, *r.Stderr)
	case r.File != nil:
		return r.File.Content
	case r.Content != nil:
		return *r.Content
	}
	return string(output)
}

// theirInput returns rewritten arguments under the agent's own names. It fails for a call that
// was translated into several, since the arguments then stand for only a part of it.
func theirInput(r Reply, tools []tool) (json.RawMessage, bool) {
	event, err := decodeEvent(r.Payload)
	var input object
	if err != nil || json.Unmarshal(r.Input, &input) != nil || event.text("tool_input") != "" {
		return nil, false
	}
	t, _ := findTool(tools, event.text("tool_name"))
	if len(event.object("tool_input").texts(t.each.theirs)) > 1 {
		return nil, false
	}
	for _, name := range append([]rename{t.each}, t.members...) {
		input.move(name.claudes, name.theirs)
	}
	return marshal(input), true
}

// refusingRewrite is the reply for an agent that cannot be given other arguments. The call must not
// run as it is, since the change may have taken a secret out of it.
func refusingRewrite(r Reply) Reply {
	if r.Input != nil && r.Refusal == "" {
		r.Refusal = "A hook changed this call's arguments. Make it again with these: " + string(r.Input)
		r.Question = ""
	}
	r.Input = nil
	return r
}

// withTheirInput puts a reply's rewritten arguments in the agent's terms.
func withTheirInput(r Reply, tools []tool) Reply {
	if r.Input == nil {
		return r
	}
	input, ok := theirInput(r, tools)
	if !ok {
		return refusingRewrite(r)
	}
	r.Input = input
	return r
}

// blockReason returns the reason for an agent that replaces a tool's result with the reason of a
// block, and has no other way to replace it.
func blockReason(r Reply) string {
	switch {
	case r.Output != nil:
		return cmp.Or(joinLines(responseText(r.Output), r.Refusal, r.Context), "(no output)")
	case r.Refusal != "":
		return joinLines(r.Refusal, r.Context)
	}
	return ""
}

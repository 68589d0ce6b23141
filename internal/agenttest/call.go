package agenttest

import (
	"strings"

	"github.com/rba/rba/internal/agents"
)

// A Call is a tool call that the scripted model makes, in the client's own terms.
type Call struct {
	Namespace, Tool string
	// Input is the arguments, or the text of a tool that takes only that.
	Input any
}

// Args are the arguments of a call.
type Args = map[string]any

// pick returns the client's one of three calls.
func (c *Client) pick(codex, copilot, gemini Call) Call {
	return map[*agents.Agent]Call{&agents.Codex: codex, &agents.Copilot: copilot, &agents.Gemini: gemini}[c.Agent]
}

// Shell is a call that runs a command, and waits for its end.
func (c *Client) Shell(command string) Call {
	return c.pick(
		Call{Tool: "exec_command", Input: Args{"cmd": command, "login": false, "yield_time_ms": 30_000}},
		Call{Tool: "bash", Input: Args{"command": command, "description": "Run"}},
		Call{Tool: "run_shell_command", Input: Args{"command": command}})
}

// Read is a call that reads a file.
func (c *Client) Read(path string) Call {
	return c.pick(c.Shell("cat '"+path+"'"),
		Call{Tool: "view", Input: Args{"path": path}}, Call{Tool: "read_file", Input: Args{"file_path": path}})
}

// Write is a call that writes a new file of one line.
func (c *Client) Write(path, line string) Call {
	return c.pick(Patch("*** Add File: "+path, "+"+line),
		Call{Tool: "create", Input: Args{"path": path, "file_text": line + "\n"}},
		Call{Tool: "write_file", Input: Args{"file_path": path, "content": line + "\n"}})
}

// Edit is a call that replaces one line of a file.
func (c *Client) Edit(path, old, line string) Call {
	return c.pick(Patch("*** Update File: "+path, "@@", "-"+old, "+"+line),
		Call{Tool: "edit", Input: Args{"path": path, "old_str": old, "new_str": line}},
		Call{Tool: "replace", Input: Args{"file_path": path, "old_string": old, "new_string": line, "instruction": "Edit"}})
}

// Patch is a call of Codex, or of Copilot with a GPT model.
func Patch(lines ...string) Call {
	return Call{Tool: agents.CodexPatch, Input: "*** Begin Patch\n" + strings.Join(lines, "\n") + "\n*** End Patch\n"}
}

// MCP is a call of the tool "show" of the server "notes", which every client is given. It returns the text
// of args["file"], as an error if args["fail"] is true.
func (c *Client) MCP(args Args) Call {
	return c.pick(Call{Namespace: "mcp__notes", Tool: "show", Input: args},
		Call{Tool: "notes-show", Input: args}, Call{Tool: "mcp_notes_show", Input: args})
}

const mcpServer = `const properties = {file: {type: "string"}, fail: {type: "boolean"}, note: {type: "string"}};
const methods = {
  "initialize": (p) => ({
    protocolVersion: p.protocolVersion, capabilities: {tools: {}}, serverInfo: {name: "notes", version: "1"}}),
  "tools/list": () => ({tools: [{name: "show", description: "Shows.", inputSchema: {type: "object", properties}}]}),
  "tools/call": ({arguments: a}) => ({
    content: [{type: "text", text: require("fs").readFileSync(a.file, "utf8")}], isError: !!a.fail}),
};
require("readline").createInterface({input: process.stdin}).on("line", (line) => {
  const {id, method, params} = JSON.parse(line);
  if (id !== undefined) console.log(JSON.stringify({jsonrpc: "2.0", id, result: methods[method]?.(params) ?? {}}));
});
`

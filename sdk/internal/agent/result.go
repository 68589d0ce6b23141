package agent

import (
	"cmp"
	"encoding/json"
	"strings"
)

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

// A textBlock is one part of an MCP tool's result.
type textBlock struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

// response gives a result's text the shape that Claude Code has for the tool.
func response(c call, text string) any {
	switch {
	case c.tool == "Bash" || c.tool == "PowerShell":
		return toolResponse{Stdout: &text, Stderr: new(string)}
	case c.tool == "Read":
		return toolResponse{File: &fileContent{Path: c.input.text("file_path"), Content: text}}
	case strings.HasPrefix(c.tool, mcpPrefix):
		return []textBlock{{Type: "text", Text: text}}
	}
	return toolResponse{Content: &text}
}

// responseText undoes [response]. A result of any other shape stays JSON.
func responseText(output json.RawMessage) string {
	if text, ok := textOf(output); ok {
		return text
	}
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

// textOf returns a string, or the text in a list of blocks. Images among them have none.
func textOf(value json.RawMessage) (text string, ok bool) {
	if json.Unmarshal(value, &text) == nil {
		return text, true
	}
	var blocks []textBlock
	err := json.Unmarshal(value, &blocks)
	texts := make([]string, len(blocks))
	for i, block := range blocks {
		texts[i] = block.Text
	}
	return joinLines(texts...), err == nil
}

// forModel returns all that the hooks have to tell the model.
func (r Reply) forModel() string { return joinLines(r.Refusal, r.Context) }

// replacement returns the text to put in the place of a tool's result, for an agent that shows the model
// the reason of a block instead of the result, and has no other way to replace it.
func (r Reply) replacement() string {
	return cmp.Or(joinLines(responseText(r.Output), r.forModel()), "(no output)")
}

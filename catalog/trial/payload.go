package trial

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/sdk"
)

// payload returns the event of a case: a sample, with the case's own fields laid over it.
func (c Case) payload(event sdk.EventName, tool string, expand func(string) string) claude.Payload {
	p := claude.Sample(event, tool)
	if c.Input != nil {
		// What the sample has beyond a call's required fields would be news to the case's author.
		maps.DeleteFunc(p.Input(), func(field string, _ any) bool {
			return tool == "Bash" || tool == "PowerShell" || field == "args" || strings.HasPrefix(tool, claude.MCPPrefix)
		})
		p["tool_input"] = overlay(p["tool_input"], c.Input)
	}
	if response, ok := p["tool_response"].(map[string]any); ok {
		echoInput(response, p.Input())
	}
	if c.Response != nil {
		p["tool_response"] = overlay(p["tool_response"], c.Response)
	}
	if _, ok := p["tool_use_id"]; ok {
		// The events of one call share an id, and other calls have another.
		call, _ := json.Marshal([]any{tool, c.Input}) // the parser has checked that it is JSON
		p["tool_use_id"] = fmt.Sprintf("toolu_%.12x", sha256.Sum256(call))
	}
	overlay(map[string]any(p), c.Payload)

	p = p.MapText(func(_, text string) string { return expand(text) })
	cwd := absolute(expand("{project}"), p.Text("cwd"))
	return p.MapText(func(field, text string) string {
		switch {
		case field == "cwd":
			return cwd
		case text != "" && (field == "file_path" || field == "notebook_path" || field == "filePath"):
			return absolute(cwd, text)
		}
		return text
	})
}

func absolute(base, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(base, path)
}

// overlay lays objects over each other, changing base. A null removes a field, and anything else replaces it.
func overlay(base, over any) any {
	under, underIsObject := base.(map[string]any)
	members, overIsObject := over.(map[string]any)
	if !underIsObject || !overIsObject {
		return over
	}
	for field, value := range members {
		if under[field] = overlay(under[field], value); value == nil {
			delete(under, field)
		}
	}
	return under
}

// echoInput makes a sample response agree with the input, which file tools repeat in it.
func echoInput(response map[string]any, input claude.Payload) {
	if file, ok := response["file"].(map[string]any); ok {
		response = file
	}
	for from, to := range map[string]string{
		"file_path": "filePath", "content": "content", "old_string": "oldString", "new_string": "newString",
		"notebook_path": "notebook_path", "skill": "commandName", "url": "url",
	} {
		if response[to] != nil && input[from] != nil {
			response[to] = input[from]
		}
	}
}

func (s *scratch) expandAll(values map[string]any) claude.Payload {
	return claude.Payload(values).MapText(func(_, text string) string { return s.expand(text) })
}

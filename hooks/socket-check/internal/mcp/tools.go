package mcp

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/files"
)

// WrittenByTool returns the list of servers that an MCP tool would write, by the arguments that
// servers for files have in common. ok is false for any other call.
func WrittenByTool(input []byte, cwd string) (write files.Write, ok bool) {
	var call struct {
		Path, Source, Destination string
		FilePath                  string `json:"file_path"`
		Content                   *string
		Old                       string `json:"old_string"`
		New                       string `json:"new_string"`
		Edits                     []struct{ OldText, NewText string }
	}
	_ = json.Unmarshal(input, &call) // an argument of another shape is left empty
	path := files.From(cwd, cmp.Or(call.Destination, call.Path, call.FilePath))
	if !IsConfig(path) {
		return write, false
	}
	if call.Old != "" {
		call.Edits = append(call.Edits, struct{ OldText, NewText string }{call.Old, call.New})
	}
	switch {
	case call.Content != nil:
		return files.Replacing(path, *call.Content, nil), true
	case call.Source != "":
		text, err := files.View{}.Read(files.From(cwd, call.Source))
		return files.Replacing(path, text, err), true
	}
	text, err := files.View{}.Read(path)
	for _, edit := range call.Edits {
		if !strings.Contains(text, edit.OldText) {
			err = files.ErrChanged // some servers match loosely
		}
		text = strings.Replace(text, edit.OldText, edit.NewText, 1)
	}
	return files.Replacing(path, text, err), len(call.Edits) > 0
}

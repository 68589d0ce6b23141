package undo

import (
	"bufio"
	"bytes"
	"encoding/json"
	"os"
	"strings"

	"github.com/rba/rba/internal/saved"
)

// A toolResult is a part of a message in Claude Code's transcript.
type toolResult struct {
	Call    string          `json:"tool_use_id"`
	IsError bool            `json:"is_error"`
	Content json.RawMessage `json:"content"`
}

// wasDenied reports whether the transcript says that the copy's call never ran. It may not say.
func wasDenied(c saved.Copy) bool {
	transcript, err := os.Open(c.Transcript)
	if err != nil || c.Call == "" {
		return false
	}
	defer transcript.Close()
	for lines := bufio.NewReader(transcript); err == nil; {
		var line []byte
		if line, err = lines.ReadBytes('\n'); !bytes.Contains(line, []byte(c.Call)) {
			continue
		}
		var entry struct {
			Message struct {
				Content []toolResult `json:"content"`
			} `json:"message"`
		}
		if json.Unmarshal(line, &entry) != nil {
			continue
		}
		for _, result := range entry.Message.Content {
			if result.Call == c.Call {
				return result.isDenial()
			}
		}
	}
	return false
}

// denials are what Claude Code tells the model of a call that a user, a rule or a hook has stopped.
// Any other error may be that of a command which ran.
var denials = []string{
	"doesn't want to proceed", "has been denied", "was denied", "hook error", "requires approval", "require approval",
	"was blocked", "requested permissions", "Permission to use", "Permission for this",
}

func (r toolResult) isDenial() bool {
	if !r.IsError || bytes.HasPrefix(r.Content, []byte(`"Exit code`)) {
		return false
	}
	for _, denial := range denials {
		if strings.Contains(string(r.Content), denial) {
			return true
		}
	}
	return false
}

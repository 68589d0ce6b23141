package claudetest

import (
	"fmt"
	"strings"
)

// subagentTask starts the prompt of a subagent that runs a command.
const subagentTask = "claudetest-subagent runs: "

// Subagent is a call that has a subagent run a shell command. What that sees is only in [Session.Requests].
func Subagent(command string) Call {
	input := map[string]any{"description": "run", "prompt": subagentTask + command, "run_in_background": false}
	return Call{"Agent", input}
}

// subagentCall returns the call to make, if the request is a subagent's first.
func (m *model) subagentCall(req request) (block, bool) {
	command := ""
	for _, message := range req.Messages {
		if message.Role == "assistant" {
			return block{}, false
		}
		for _, b := range message.Content {
			if rest, ok := strings.CutPrefix(b.Text, subagentTask); ok {
				command = rest
			}
		}
	}
	id := fmt.Sprintf("toolu_%s_sub%d", m.id, len(m.seen.Requests))
	return block{Type: "tool_use", ID: id, Name: "Bash", Input: Bash(command).Input}, command != ""
}

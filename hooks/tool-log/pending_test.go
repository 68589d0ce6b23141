package toollog

import (
	"testing"

	"github.com/rba/rba/sdk/hooktest"
)

func TestACommandTakesOneLineInAnAgentWhoseCallsHaveNoID(t *testing.T) {
	before := hooktest.Tool("run_shell_command", hooktest.Payload{"command": "ls"}).
		With("hook_event_name", "BeforeTool").With("timestamp", "now").With("tool_use_id", "")
	after := hooktest.Tool("run_shell_command", hooktest.Payload{"command": "ls"}).
		With("hook_event_name", "AfterTool").With("timestamp", "now").With("tool_use_id", "")
	calls := record(t, newProject(t), before, after, before, before, after) // the second was refused
	if len(calls) != 3 || calls[0].Unfinished || !calls[1].Unfinished || calls[2].Unfinished {
		t.Errorf("got %+v", calls)
	}
}

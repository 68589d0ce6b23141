package scaffold

import (
	"fmt"
	"go/token"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/sdk"
)

// An example is the logic that a new hook starts with. It acts when a field of the event holds a
// trigger word or, where no field suits, when the project has a file of that name. Either way it
// is harmless to install.
type example struct {
	Name  string
	Event claude.Event
	// Selected is a value that the matcher selects. On an event about a tool it is also Tool.
	Selected, Tool string
	// Input is the tool's main argument, and Field is what the hook looks at. Either may be nil.
	Input, Field *field
	// AlsoPowerShell is true where the matcher names both shells.
	AlsoPowerShell bool
}

// A field is a piece of an event that holds free text.
type field struct {
	// Key is its name in JSON, and Go its name in an sdk.Event.
	Key, Go string
	// Harmless is an ordinary value.
	Harmless string
}

var (
	commandField = &field{Key: "command", Go: "ToolInput.Command", Harmless: "echo hello"}
	fileField    = &field{Key: "file_path", Go: "ToolInput.FilePath", Harmless: "docs/hello"}
	promptField  = &field{Key: "prompt", Go: "Prompt", Harmless: "say hello"}
	replyField   = &field{Key: "last_assistant_message", Go: "LastAssistantMessage", Harmless: "I said hello"}
)

func toolField(tool string) *field {
	switch tool {
	case "Bash", "Monitor", "PowerShell":
		return commandField
	case "Read", "Write", "Edit":
		return fileField
	case "NotebookEdit":
		return &field{Key: "notebook_path", Go: "ToolInput.NotebookPath", Harmless: "notebooks/hello"}
	case "WebFetch":
		return &field{Key: "url", Go: "ToolInput.URL", Harmless: "https://example.com/hello"}
	case "WebSearch":
		return &field{Key: "query", Go: "ToolInput.Query", Harmless: "hello"}
	case "Glob", "Grep":
		return &field{Key: "pattern", Go: "ToolInput.Pattern", Harmless: "hello"}
	}
	return nil
}

func newExample(name string, event claude.Event, selected string, everyTool bool) example {
	ex := example{Name: name, Event: event, Selected: selected}
	switch {
	case event.Name.AboutTool():
		if ex.Tool, ex.Input = selected, toolField(selected); !everyTool {
			ex.Field = ex.Input
		}
	case event.Name == sdk.UserPromptSubmit || event.Name == sdk.UserPromptExpansion:
		ex.Field = promptField
	case event.Name == sdk.Stop || event.Name == sdk.SubagentStop:
		ex.Field = replyField
	}
	return ex
}

// Action is how the example answers: the most that its event allows, except that a Stop hook only warns.
func (ex example) Action() string {
	switch name := ex.Event.Name; {
	case name == sdk.WorktreeCreate:
		return "worktree"
	case name == sdk.PermissionRequest:
		return "deny"
	case name == sdk.Stop || name == sdk.SubagentStop || name == sdk.TeammateIdle || name == sdk.Notification:
		return "warn"
	case ex.Event.Exit2 == claude.Blocks:
		return "refuse"
	case name.TakesContext():
		return "tell"
	}
	return "warn"
}

func (ex example) isGuard() bool { return ex.Action() == "refuse" || ex.Action() == "deny" }

// Trigger is the word, or the file's name, that the example acts on.
func (ex example) Trigger() string { return ex.Name + "-example" }

// Example is a value of Field that holds the trigger.
func (ex example) Example() string {
	return strings.Replace(ex.Field.Harmless, "hello", ex.Trigger(), 1)
}

// Message is what the example says.
func (ex example) Message() string {
	seen := "the project has a file named " + ex.Trigger()
	if ex.Field != nil {
		seen = fmt.Sprintf("the %s contains %s", strings.ReplaceAll(ex.Field.Key, "_", " "), ex.Trigger())
	}
	if ex.isGuard() {
		return fmt.Sprintf("%s refused this because %s. Remove that and try again.", ex.Name, seen)
	}
	return fmt.Sprintf("%s noticed that %s.", ex.Name, seen)
}

// Package is the hook's name as that of a Go package.
func (ex example) Package() string {
	name := strings.ReplaceAll(ex.Name, "-", "")
	if token.IsKeyword(name) || name == "main" || name == "init" {
		return name + "hook"
	}
	return name
}

// A sample is the event of a case in tests.yaml.
type sample struct {
	Tool           string
	Input, Payload map[string]string
}

// Ordinary is an event that the example leaves alone.
func (ex example) Ordinary() sample {
	s := sample{Tool: ex.Tool, Input: map[string]string{}, Payload: map[string]string{}}
	if ex.Input != nil {
		s.Input[ex.Input.Key] = ex.Input.Harmless
	}
	if ex.Tool == "" && ex.Field != nil {
		s.Payload[ex.Field.Key] = ex.Field.Harmless
	}
	if ex.Tool == "" && ex.Selected != "" {
		s.Payload[ex.Event.MatchField] = ex.Selected
	}
	return s
}

// Triggering is an event that the example acts on.
func (ex example) Triggering() sample {
	s := ex.Ordinary()
	if ex.Field != nil {
		s.Input[ex.Field.Key], s.Payload[ex.Field.Key] = ex.Example(), ex.Example()
	}
	return s
}

// InPowerShell is the triggering event, from that tool.
func (ex example) InPowerShell() sample {
	s := ex.Triggering()
	s.Tool = "PowerShell"
	return s
}

package sdk_test

import (
	"fmt"
	"os"
	"strings"

	"github.com/rba/rba/sdk"
)

// try runs a hook as its executable would, with both streams on stdout.
func try(hook sdk.Hook, event string) {
	runner := sdk.Runner{Name: "example", Hook: hook, Guards: []sdk.EventName{sdk.PreToolUse}}
	code := runner.Run(sdk.Process{
		Stdin: strings.NewReader(event), Stdout: os.Stdout, Stderr: os.Stdout,
		Getenv: func(string) string { return "" },
	})
	fmt.Println("exit", code)
}

func Example() {
	hook := func(e *sdk.Event) sdk.Verdict {
		if strings.HasSuffix(e.ToolInput.File(), ".lock") {
			return sdk.Refuse("Lock files are generated. Run the package manager instead.")
		}
		return sdk.Pass()
	}
	try(hook, `{"hook_event_name": "PreToolUse", "tool_name": "Edit", "tool_input": {"file_path": "/app/yarn.lock"}}`)
	try(hook, `{"hook_event_name": "PreToolUse", "tool_name": "Edit", "tool_input": {"file_path": "/app/main.go"}}`)
	// Output:
	// Lock files are generated. Run the package manager instead.
	// exit 2
	// exit 0
}

func ExampleEvent_Options() {
	hook := func(e *sdk.Event) sdk.Verdict {
		options := struct {
			Longest int `json:"longest"`
		}{Longest: 10}
		if err := e.Options(&options); err != nil {
			return sdk.Fail(err)
		}
		if len(e.Prompt) > options.Longest {
			return sdk.Warn("This prompt is over %d characters.", options.Longest)
		}
		return sdk.Pass()
	}
	try(hook, `{"hook_event_name": "UserPromptSubmit", "prompt": "Rewrite it all in Rust"}`)
	// Output:
	// {"systemMessage":"This prompt is over 10 characters."}
	// exit 0
}

func ExampleEvent_Decode() {
	hook := func(e *sdk.Event) sdk.Verdict {
		var change struct {
			To string `json:"to_model"`
		}
		if err := e.Decode(&change); err != nil {
			return sdk.Fail(err)
		}
		return sdk.Tell("You are now %s.", change.To)
	}
	try(hook, `{"hook_event_name": "PostModelSwitch", "to_model": "claude-sonnet-5-5"}`)
	// Output:
	// {"hookSpecificOutput":{"hookEventName":"PostModelSwitch","additionalContext":"You are now claude-sonnet-5-5."}}
	// exit 0
}

package effect_test

import (
	"fmt"
	"os"
	"strings"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/effect"
)

// keepGenerated refuses a change to generated code, by whichever tool or command.
func keepGenerated(e *sdk.Event) sdk.Verdict {
	call := effect.Of(e)
	for _, change := range call.Effects {
		if change.Kind.Changes() && change.Zone() == effect.Project && strings.HasSuffix(change.Path, ".gen.ts") {
			name := call.Name(change.Path)
			return sdk.Refuse("%s is generated. Run pnpm codegen.", name).About("generated", name)
		}
	}
	return sdk.Fail(call.Err)
}

func Example() {
	project, _ := os.MkdirTemp("", "example")
	defer os.RemoveAll(project)
	for _, call := range []string{
		`"tool_name": "Edit", "tool_input": {"file_path": "src/api.gen.ts"}`,
		`"tool_name": "Bash", "tool_input": {"command": "cd src && sed -i s/a/b/ api.gen.ts"}`,
		`"tool_name": "Bash", "tool_input": {"command": "cat src/api.gen.ts > notes.txt"}`,
	} {
		event := fmt.Sprintf(`{"hook_event_name": "PreToolUse", "cwd": %q, %s}`, project, call)
		v := sdk.Runner{Name: "keep-generated", Hook: keepGenerated}.Verdict(sdk.Process{
			Stdin: strings.NewReader(event), Getenv: func(string) string { return "" },
		})
		fmt.Println(strings.TrimSpace(v.Decision.String() + " " + v.Reason))
	}
	// Output:
	// refused src/api.gen.ts is generated. Run pnpm codegen.
	// refused src/api.gen.ts is generated. Run pnpm codegen.
	// passed
}

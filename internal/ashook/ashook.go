// Package ashook lets the command see options and paths just as a hook does, by asking the SDK's own runner.
package ashook

import (
	"strings"

	"github.com/rba/rba/sdk"
)

// Ask calls question in place of a runner's hook, on a Setup event. The variables in set override getenv's.
func Ask(runner sdk.Runner, getenv func(string) string, set map[string]string, question func(*sdk.Event)) {
	runner.Hook = func(e *sdk.Event) sdk.Verdict {
		question(e)
		return sdk.Pass()
	}
	runner.Verdict(sdk.Process{
		Stdin: strings.NewReader(`{"hook_event_name": "Setup"}`),
		Getenv: func(name string) string {
			if value, ok := set[name]; ok {
				return value
			}
			return getenv(name)
		},
	})
}

package journal_test

import (
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/journal"
	"github.com/rba/rba/sdk/secret"
)

// A hook that logs each command once.
func Example() {
	type entry struct {
		Command string `json:"command"`
	}
	var _ sdk.Hook = func(e *sdk.Event) sdk.Verdict {
		log, err := journal.Open(e, journal.Dir+"/commands.jsonl")
		if err != nil {
			return sdk.Fail(err)
		}
		return sdk.Fail(log.Append(e.ToolUseID, entry{secret.MaskForLog(e.ToolInput.Command)}))
	}
}

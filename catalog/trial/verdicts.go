package trial

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/sdk/records"
)

// A TriedRun is a handler's run, with what each Go hook behind it decided.
type TriedRun struct {
	Run
	// Verdicts has at least one line for each hook that judged the event. An older executable gives none.
	Verdicts []records.Decision
}

// fireTrying is [Session.Fire] for rba try. Each handler gets a file of its own for its verdicts, since two
// scopes may run one hook. The runs are in the order in which the handlers were loaded.
func (s *Session) fireTrying(ctx context.Context, payload claude.Payload) ([]TriedRun, error) {
	dir, err := os.MkdirTemp("", "rba-try-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	selected := claude.Select(s.Handlers, payload, s.Home)
	runs := make([]TriedRun, len(selected))
	var all sync.WaitGroup
	for i, handler := range selected {
		all.Go(func() {
			own, file := *s, filepath.Join(dir, strconv.Itoa(i))
			own.Env = append(slices.Clone(s.Env),
				records.TryVariable+"="+file, "CLAUDE_CODE_SESSION_ID="+payload.Text("session_id"))
			runs[i] = TriedRun{Run: own.run(ctx, handler), Verdicts: readVerdicts(file)}
		})
	}
	all.Wait()
	return runs, nil
}

func readVerdicts(file string) []records.Decision {
	data, _ := os.ReadFile(file) // only Go hooks write one
	var verdicts []records.Decision
	for line := range strings.Lines(string(data)) {
		var verdict records.Decision
		if json.Unmarshal([]byte(line), &verdict) == nil && verdict.Hook != "" {
			verdicts = append(verdicts, verdict)
		}
	}
	return verdicts
}

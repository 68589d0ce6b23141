package logs

import (
	"cmp"
	"slices"
	"time"

	"github.com/rba/rba/sdk/records"
)

// Tools sums up tool-log.
type Tools struct {
	Source
	Tally
	Sessions int `json:"sessions"`
	// ByTool is in the order of time spent, most first.
	ByTool []ToolTally `json:"by_tool"`
}

// A Tally counts calls. Unfinished ones were refused or declined, or are still running.
type Tally struct {
	Calls      int   `json:"calls"`
	Errors     int   `json:"errors"`
	Unfinished int   `json:"unfinished"`
	DurationMS int64 `json:"duration_ms"`
}

// A ToolTally counts the calls of one tool.
type ToolTally struct {
	Tool string `json:"tool"`
	Tally
}

func (t *Tally) add(call records.ToolCall) {
	t.Calls++
	t.DurationMS += call.DurationMS
	if call.IsError {
		t.Errors++
	}
	if call.Unfinished {
		t.Unfinished++
	}
}

func readTools(path string, since time.Time) (Tools, error) {
	calls, source, err := readCalls(path, since)
	tools := Tools{Source: source, ByTool: []ToolTally{}}
	rows, sessions := map[string]int{}, map[string]bool{}
	for _, call := range calls {
		if call.Time.Before(since) {
			continue
		}
		if _, ok := rows[call.Tool]; !ok {
			rows[call.Tool] = len(tools.ByTool)
			tools.ByTool = append(tools.ByTool, ToolTally{Tool: call.Tool})
		}
		tools.ByTool[rows[call.Tool]].add(call)
		tools.add(call)
		sessions[call.SessionID] = true
	}
	tools.Sessions = len(sessions)
	slices.SortFunc(tools.ByTool, func(a, b ToolTally) int {
		return cmp.Or(cmp.Compare(b.DurationMS, a.DurationMS), b.Calls-a.Calls, cmp.Compare(a.Tool, b.Tool))
	})
	return tools, err
}

// readCalls returns each call once. A command has two lines when so much was logged while it ran
// that its first was out of the hook's reach.
func readCalls(path string, since time.Time) ([]records.ToolCall, Source, error) {
	type line struct {
		records.ToolCall
		ID string `json:"id"`
	}
	var calls []records.ToolCall
	places := map[string]int{}
	source, err := readLines(path, since, func(l line) (time.Time, bool) {
		switch i, seen := places[l.ID]; {
		case l.Tool == "":
			return l.Time, false
		case !seen || l.ID == "":
			places[l.ID] = len(calls)
			calls = append(calls, l.ToolCall)
		case calls[i].Unfinished:
			calls[i] = l.ToolCall
		}
		return l.Time, true
	})
	return calls, source, err
}

package toollog

import (
	"slices"
	"time"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/journal"
)

const (
	pendingFile = journal.Dir + "/tools-pending.json"
	// maxPending bounds the commands that never finish, such as those that are refused.
	maxPending = 50
)

// A pending is a command that has begun, and the id of its line. Both are hashes.
type pending struct {
	Command string `json:"command"`
	ID      string `json:"id"`
}

// pairedID gives the two events of a command one id, in an agent whose calls have none. If that fails, the
// id is empty, and the command gets two lines.
func pairedID(e *sdk.Event, command string, finished bool) (id string) {
	file, err := journal.Open(e, pendingFile)
	if err != nil {
		return ""
	}
	key := journal.ID(e.SessionID, command)
	_ = journal.Update(file, func(latestFirst *[]pending) {
		if !finished {
			id = journal.ID(key, time.Now().String())
			*latestFirst = slices.Insert((*latestFirst)[:min(len(*latestFirst), maxPending-1)], 0, pending{key, id})
		} else if i := slices.IndexFunc(*latestFirst, func(p pending) bool { return p.Command == key }); i >= 0 {
			id = (*latestFirst)[i].ID
			*latestFirst = slices.Delete(*latestFirst, i, i+1)
		}
	})
	return id
}

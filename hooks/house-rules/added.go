package houserules

import (
	"slices"

	"github.com/rba/rba/sdk/journal"
)

// A rule about existing files lets Claude add one, and so must let it correct that file afterwards.
const (
	addedFile = journal.Dir + "/house-rules.json"
	maxAdded  = 500
)

// noteAdded remembers that this conversation adds a file. If that fails, the file counts as existing.
func (j judge) noteAdded(path string) {
	state, err := journal.Open(j.event, addedFile)
	if err != nil || j.event.Trying() {
		return
	}
	_ = journal.Update(state, func(added *[]string) {
		if id := journal.ID(j.event.SessionID, path); !slices.Contains(*added, id) {
			*added = append((*added)[max(len(*added)+1-maxAdded, 0):], id)
		}
	})
}

func (j judge) wasAdded(path string) bool {
	state, err := journal.Open(j.event, addedFile)
	if err != nil {
		return false
	}
	added, _ := journal.Load[[]string](state)
	return slices.Contains(added, journal.ID(j.event.SessionID, path))
}

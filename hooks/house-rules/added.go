package houserules

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/git"
	"github.com/rba/rba/sdk/journal"
)

// A rule about existing files lets Claude add one, and so must let it correct that file afterwards.
const (
	addedFile = journal.Dir + "/house-rules.json"
	maxAdded  = 500
	// maxOpening is how many bytes of a transcript are searched for its first time.
	maxOpening = 4 << 20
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

// wasAdded reports whether a file came about in this conversation: by a call that named it, or from a
// generator, which leaves a recent file that git does not know.
func (j judge) wasAdded(path string) bool {
	if j.wasNoted(path) {
		return true
	}
	return j.wasWrittenInConversation(path) && j.isUntracked(path)
}

func (j judge) wasWrittenInConversation(path string) bool {
	info, err := os.Stat(path)
	began := sdk.Shared(j.event, readBeginning)
	return err == nil && !began.Time.IsZero() && info.ModTime().After(began.Time)
}

// A beginning is the first line of a transcript that has a time.
type beginning struct {
	Time time.Time `json:"timestamp"`
}

func readBeginning(e *sdk.Event) (first beginning) {
	transcript, err := os.Open(e.TranscriptPath)
	if err != nil {
		return first
	}
	defer transcript.Close()
	for lines := json.NewDecoder(io.LimitReader(transcript, maxOpening)); first.Time.IsZero(); {
		if lines.Decode(&first) != nil {
			break
		}
	}
	return first
}

func (j judge) isUntracked(path string) bool {
	tracked, err := git.StagedFiles(j.event.Context(), filepath.Dir(path))
	return err == nil && tracked[filepath.Base(path)] == ""
}

func (j judge) wasNoted(path string) bool {
	state, err := journal.Open(j.event, addedFile)
	if err != nil {
		return false
	}
	added, _ := journal.Load[[]string](state)
	return slices.Contains(added, journal.ID(j.event.SessionID, path))
}

package check

import (
	"slices"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/journal"
)

// maxNotes is how many notes a hook keeps: those that it used last.
const maxNotes = 500

// A Note is what a hook remembers of one command in one conversation.
type Note struct {
	Key string `json:"key"`
	// Told is true once the user has heard that the command gives no answer.
	Told bool `json:"told,omitempty"`
	// Settled is a fingerprint of the command's files as they were when nothing was left to check.
	Settled string `json:"settled,omitempty"`
	// Attempts counts how often Claude has been sent back since then.
	Attempts int `json:"attempts,omitempty"`
}

// UpdateNote changes a command's note in a state file, and returns it.
func UpdateNote(e *sdk.Event, file sdk.Path, c Command, change func(*Note)) (Note, error) {
	note := Note{Key: journal.ID(append([]string{e.SessionID, c.line()}, c.Files...)...)}
	state, err := journal.Open(e, file)
	if err != nil {
		return note, err
	}
	err = journal.Update(state, func(notes *[]Note) {
		if i := slices.IndexFunc(*notes, func(n Note) bool { return n.Key == note.Key }); i >= 0 {
			note = (*notes)[i]
			*notes = slices.Delete(*notes, i, i+1)
		}
		change(&note)
		*notes = append((*notes)[max(len(*notes)+1-maxNotes, 0):], note)
	})
	return note, err
}

// TellOnce warns the user that a command gave no answer, unless they have heard it in this conversation.
func TellOnce(e *sdk.Event, file sdk.Path, c Command, message string) sdk.Verdict {
	told := false
	// If the note cannot be kept, saying it again is better than never saying it.
	_, _ = UpdateNote(e, file, c, func(n *Note) { told, n.Told = n.Told, true })
	if told {
		return sdk.Pass()
	}
	return sdk.Warn("%s", message)
}

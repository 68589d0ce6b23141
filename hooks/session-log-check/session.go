package sessionlogcheck

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/git"
	"github.com/rba/rba/sdk/journal"
)

// A projectState is how things stand at one time.
type projectState struct {
	LogSize int64 `json:"log_size"`
	// Work changes whenever HEAD or a file does.
	Work string `json:"work"`

	gitErr error // why Work is not known, in a repository
}

// noRepository is a projectState's Work where git cannot tell.
const noRepository = ""

// A session is what the hook remembers of a conversation.
type session struct {
	ID    string        `json:"id"`
	Start *projectState `json:"start,omitempty"`
	// Said identifies the notices that held at the last Stop.
	Said []string `json:"said,omitempty"`
}

// A notice is shown again only when its message or what it is about has changed.
type notice struct{ message, about string }

// sessions are the latest conversations, the most recently heard from last.
type sessions []session

const maxSessions = 100

func (all *sessions) find(id string) *session {
	found := session{ID: id}
	if i := slices.IndexFunc(*all, func(s session) bool { return s.ID == id }); i >= 0 {
		found = (*all)[i]
		*all = slices.Delete(*all, i, i+1)
	}
	*all = append((*all)[max(len(*all)+1-maxSessions, 0):], found)
	return &(*all)[len(*all)-1]
}

// begin notes the start, unless a known conversation is only being resumed or compacted.
func (s *session) begin(now projectState, source string) {
	isFresh := source == "startup" || source == "clear"
	isFirstSeen := s.Start == nil && source != "compact"
	if isFresh || isFirstSeen {
		s.Start, s.Said = &now, nil
	}
}

// firstUnsaid returns the first message that is news, or "", and takes them all as said.
func (s *session) firstUnsaid(notices []notice) (message string) {
	var said []string
	for _, n := range notices {
		id := journal.ID(n.message, n.about)
		if message == "" && !slices.Contains(s.Said, id) {
			message = n.message
		}
		said = append(said, id)
	}
	s.Said = said
	return message
}

// fingerprintWork covers the size and time of each uncommitted file, so that it notices an edit
// to one that was already modified when the conversation began.
func fingerprintWork(e *sdk.Event) (string, error) {
	repo, ok := sdk.FindRepository(e.Root())
	if !ok {
		return noRepository, nil
	}
	status, err := git.ReadStatus(e.Context(), repo.Root)
	if err != nil {
		return noRepository, err
	}
	parts := []string{status.Head}
	for _, name := range status.Changed {
		if info, err := os.Lstat(filepath.Join(repo.Root, name)); err == nil {
			name = fmt.Sprintln(name, info.Size(), info.ModTime().UnixNano())
		}
		parts = append(parts, name)
	}
	return journal.ID(parts...), nil
}

// Package sessionsnapshot opens a conversation with the project's present state, in place of its
// whole history.
package sessionsnapshot

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/contextlog"
	"github.com/rba/rba/sdk/git"
	"github.com/rba/rba/sdk/textfile"
)

type options struct {
	Log sdk.Path `json:"log"`
}

// Each list has so many lines of so many bytes, which together keep a snapshot under 2 KB.
var (
	commitList  = list{lines: 3, width: 80}
	entryList   = list{lines: 8, width: 90}
	blockerList = list{lines: 5, width: 110}
)

// nameWidth is the most bytes for the name of a branch or a file.
const nameWidth = 60

// Hook tells Claude where git and the context log stand.
func Hook(e *sdk.Event) sdk.Verdict {
	if e.Name != sdk.SessionStart {
		return sdk.Pass()
	}
	opts := options{Log: contextlog.DefaultPath}
	if err := e.Options(&opts); err != nil {
		return sdk.Fail(err)
	}
	repository, gitErr := describeRepository(e)
	log, logErr := describeLog(e, opts.Log)
	snapshot, err := strings.TrimSpace(repository+log), errors.Join(gitErr, logErr)
	if snapshot == "" {
		return sdk.Fail(err)
	}
	verdict := sdk.Tell("Project snapshot\n%s", snapshot)
	if err != nil {
		// Half a snapshot is worth having, so the fault goes beside it.
		return verdict.Warn("session-snapshot: %s", textfile.Line(err.Error(), 200))
	}
	return verdict
}

func describeRepository(e *sdk.Event) (string, error) {
	root := e.Root()
	if _, ok := sdk.FindRepository(root); !ok {
		return "", nil
	}
	status, err := git.ReadStatus(e.Context(), root)
	if err != nil {
		return "", err
	}
	branch := fit(status.Branch, nameWidth)
	if branch == "" {
		branch = "none (detached HEAD)"
	}
	text := fmt.Sprintf("Branch: %s\nUncommitted files: %d\n", branch, len(status.Changed))
	if status.Head == "" {
		return text + "No commits yet.\n", nil
	}
	commits, err := git.RecentCommits(e.Context(), root, commitList.lines)
	return text + commitList.format("Last commits", commits), err
}

func describeLog(e *sdk.Event, name sdk.Path) (string, error) {
	path, err := e.Locate(name)
	if err != nil {
		return "", err
	}
	text, err := textfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	log, file := contextlog.Parse(text), fit(string(name), nameWidth)
	blockers := blockerList.format("Open blockers", log.Blockers)
	if len(log.Entries) == 0 {
		return file + " has no entry under a dated heading, such as ## 2026-03-04: Title.\n" + blockers, nil
	}
	titles := make([]string, len(log.Entries))
	for i, entry := range log.Entries {
		titles[i] = entry.Title
	}
	return entryList.format("Entries in "+file+", newest first", titles) + blockers, nil
}

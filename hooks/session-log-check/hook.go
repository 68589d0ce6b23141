// Package sessionlogcheck tells the user when a conversation wrote too little or too much to the
// context log, and when the log is due for archiving.
package sessionlogcheck

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/contextlog"
	"github.com/rba/rba/sdk/journal"
)

type options struct {
	Log        sdk.Path `json:"log"`
	MaxEntryKB float64  `json:"maxEntryKB"`
	MaxLogKB   float64  `json:"maxLogKB"`
}

const kb = 1024

// Hook notes how things stand on SessionStart, and compares on Stop. It never blocks.
func Hook(e *sdk.Event) sdk.Verdict {
	if e.Name != sdk.SessionStart && e.Name != sdk.Stop {
		return sdk.Pass()
	}
	opts := options{Log: contextlog.DefaultPath, MaxEntryKB: 4, MaxLogKB: 150}
	if err := e.Options(&opts); err != nil {
		return sdk.Fail(err)
	}
	log, err := e.Locate(opts.Log)
	if err != nil {
		return sdk.Fail(err)
	}
	var now projectState
	switch info, err := os.Stat(log); {
	case err == nil:
		now.LogSize = info.Size()
	case !errors.Is(err, fs.ErrNotExist):
		return sdk.Fail(err)
	case !mayStartLog(e):
		return sdk.Pass()
	}
	now.Work, now.gitErr = fingerprintWork(e)

	state, err := journal.Open(e, journal.Dir+"/session-log-check.json")
	if err != nil {
		return sdk.Fail(err)
	}
	var message string
	err = journal.Update(state, func(all *sessions) {
		s := all.find(e.SessionID)
		if e.Name == sdk.SessionStart {
			s.begin(now, e.Source)
			return
		}
		message = s.firstUnsaid(opts.notices(s.Start, now, log))
	})
	if err != nil || message == "" {
		return sdk.Fail(err)
	}
	return sdk.Warn("%s", message)
}

// mayStartLog holds in a repository that installed this hook, where a first entry is to be expected.
func mayStartLog(e *sdk.Event) bool {
	_, inRepository := sdk.FindRepository(e.Root())
	return inRepository && !e.InstalledForUser()
}

// notices compares the log with how the conversation found it, and puts the weightiest first.
// Start is nil when that is not known, as when the log or this hook arrived halfway.
func (o options) notices(start *projectState, now projectState, log string) []notice {
	var found []notice
	if float64(now.LogSize) > o.MaxLogKB*kb {
		archive := filepath.Join(filepath.Dir(string(o.Log)), archiveName(log, time.Now()))
		found = append(found, notice{message: fmt.Sprintf(
			"%s is %s, past %g KB. Ask Claude to move the older entries to a new file, %s.",
			o.Log, size(now.LogSize), o.MaxLogKB, archive)})
	}
	if start != nil {
		// Stop fires after every reply, and a reply that changed nothing needs no entry.
		worked := now.Work == noRepository || now.Work != start.Work
		switch added := now.LogSize - start.LogSize; {
		case added == 0 && now.gitErr != nil:
			found = append(found, notice{message: fmt.Sprintf(
				"Nothing was added to %s, and session-log-check cannot tell whether files changed: %v", o.Log, now.gitErr)})
		case added == 0 && worked:
			found = append(found, notice{about: now.Work, message: fmt.Sprintf(
				"Nothing was added to %s in this conversation. Ask Claude for an entry: a dated heading and 5 to 8 bullets.",
				o.Log)})
		case float64(added) > o.MaxEntryKB*kb:
			found = append(found, notice{message: fmt.Sprintf(
				"This conversation added %s to %s, more than %g KB. Ask Claude to cut the entry to 5 to 8 bullets.",
				size(added), o.Log, o.MaxEntryKB)})
		}
	}
	return found
}

// archiveName returns a name beside the log that no file has yet.
func archiveName(log string, now time.Time) string {
	extension := filepath.Ext(log)
	stem := strings.TrimSuffix(log, extension) + "-archive-" + now.Format("2006-01")
	path := stem + extension
	for n := 2; exists(path); n++ {
		path = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
	return filepath.Base(path)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// size rounds up, so that one byte over 4 KB does not read as 4.0 KB.
func size(bytes int64) string {
	tenths := (bytes*10 + kb - 1) / kb
	return fmt.Sprintf("%d.%d KB", tenths/10, tenths%10)
}

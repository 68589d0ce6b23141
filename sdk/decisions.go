package sdk

import (
	"errors"
	"path/filepath"
	"time"

	"github.com/rba/rba/sdk/internal/logfile"
	"github.com/rba/rba/sdk/records"
	"github.com/rba/rba/sdk/textfile"
)

const (
	// bookkeepingDeadline bounds the wait for a lock or a disk, which must not hold up the answer.
	bookkeepingDeadline = 2 * time.Second
	// maxRecorded is how many lines one call adds to the log.
	maxRecorded = 20
	// maxSubject is how many bytes of a subject are kept.
	maxSubject = 1000
	// maxMasked is how much of a subject is searched for secrets: far more than is kept, so that
	// the cut cannot hide one.
	maxMasked = 64 << 10
)

// record appends the rulings that decided something to the decision log. It reports no error,
// because a log that cannot be written must not change the answer.
func record(rulings []ruling) {
	var noted []ruling
	for _, r := range rulings {
		if r.decision() != "" && len(noted) < maxRecorded {
			noted = append(noted, r)
		}
	}
	if len(noted) == 0 {
		return
	}
	_, _ = within(newDeadline(bookkeepingDeadline), func() (struct{}, error) {
		log, err := noted[0].event.decisionLog()
		for _, r := range noted {
			if err == nil {
				line := r.line()
				err = log.Append(r.id(line), line)
			}
		}
		return struct{}{}, err
	})
}

// decisionLog stays with the project's settings, since a worktree's would be removed with it.
func (e *Event) decisionLog() (*logfile.File, error) {
	if e.Trying() {
		return &logfile.File{Path: e.Getenv(records.TryVariable), MaxSize: logfile.DefaultMaxSize}, nil
	}
	project := e.settingsRoot()
	path := filepath.Join(project, records.DecisionLog)
	if !isDir(project) || !Within(RealPath(project), RealPath(path)) {
		return nil, errors.New("the log's place is not in a project")
	}
	repo, _ := FindRepository(project)
	return &logfile.File{
		Path: path, MaxSize: logfile.DefaultMaxSize, Project: project, Repository: logfile.Repository(repo),
	}, nil
}

// said returns the hook's objection, even if it is only watched.
func (r ruling) said() Verdict {
	if r.watched.objects() {
		return r.watched
	}
	return r.Verdict
}

// decision returns the log's word for the ruling, or "" if it is not to be logged.
func (r ruling) decision() string {
	switch v := r.said(); {
	case v.Saved != "" && v.Decision == Passed:
		return records.Saved
	case v.objects() || r.event.Trying():
		return v.Decision.String()
	}
	return ""
}

func (r ruling) line() records.Decision {
	e, v := r.event, r.said()
	line := records.Decision{
		Time:      time.Now().UTC().Truncate(time.Millisecond),
		Session:   e.SessionID,
		Agent:     e.Agent(),
		Hook:      e.hook,
		Rule:      v.Rule,
		Decision:  r.decision(),
		Mode:      string(r.mode),
		Event:     string(e.Name),
		Tool:      e.ToolName,
		Subject:   e.maskedSubject(v.subject(e)),
		Copy:      v.Saved,
		Exception: v.loggedException(e),
	}
	if e.InstalledForUser() {
		line.Scope = records.UserScope
	}
	if e.Trying() {
		line.Reason = v.Reason
	}
	return line
}

// id is the same for the copies of a hook that two scopes run, so that they write one line.
func (r ruling) id(line records.Decision) string {
	if r.event.ToolUseID == "" {
		return "" // nothing tells this event from an equal one
	}
	return logfile.ID(line.Session, r.event.PromptID, r.event.ToolUseID,
		line.Event, line.Hook, line.Rule, line.Decision, line.Mode, line.Subject)
}

func (e *Event) maskedSubject(subject string) string {
	return textfile.Clip(e.Secrets().MaskForLog(textfile.Clip(subject, maxMasked)), maxSubject)
}

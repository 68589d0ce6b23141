// Package logs sums up a project's decision log, and what tool-log, skill-log and content-judge recorded.
package logs

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/rba/rba/internal/ashook"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/journal"
	"github.com/rba/rba/sdk/records"
)

// A Summary has a part for each log, which is empty if nothing was recorded.
type Summary struct {
	Decisions Decisions `json:"decisions"`
	Tools     Tools     `json:"tools"`
	Skills    Skills    `json:"skills"`
	Judge     Judge     `json:"judge"`
}

// Summarise reads a project's records from a time on. Getenv leads to the user's own options.
func Summarise(project string, since time.Time, getenv func(string) string) (Summary, error) {
	toolLog, toolErr := locate(project, getenv, "tool-log", &logOption{records.ToolLog})
	drafts, skillErr := locate(project, getenv, "skill-log", &folderOption{records.DraftsDir})
	judgeLog, judgeErr := locate(project, getenv, "content-judge", &logOption{records.JudgeLog})
	for _, err := range []error{toolErr, skillErr, judgeErr} {
		if err != nil { // they read the same files, so one error stands for all
			return Summary{}, err
		}
	}
	var s Summary
	var decisionErr error
	s.Decisions, decisionErr = readDecisions(project, since)
	s.Tools, toolErr = readTools(toolLog, since)
	s.Skills, skillErr = readSkills(drafts, since)
	s.Judge, judgeErr = readJudge(judgeLog, since)
	return s, errors.Join(decisionErr, toolErr, skillErr, judgeErr)
}

type (
	pathOption interface{ path() sdk.Path }

	logOption    struct{ Log sdk.Path }
	folderOption struct{ Folder sdk.Path }
)

func (o *logOption) path() sdk.Path    { return o.Log }
func (o *folderOption) path() sdk.Path { return o.Folder }

// locate stands in for a hook, so that the SDK finds the very path that it gives the real one.
func locate(project string, getenv func(string) string, hook string, option pathOption) (path string, err error) {
	set := map[string]string{"CLAUDE_PROJECT_DIR": project}
	ashook.Ask(sdk.Runner{Name: hook}, getenv, set, func(e *sdk.Event) {
		if err = e.Options(option); err == nil {
			path, err = e.Locate(option.path())
		}
	})
	return path, err
}

// A Source is a log of JSON lines.
type Source struct {
	File string `json:"file"`
	// Damaged counts the lines that could not be read, which are left out of every figure.
	Damaged int `json:"damaged_lines"`
	// CutAt is the time of the oldest line, if rotation may have taken earlier ones of the period.
	CutAt time.Time `json:"cut_at,omitzero"`
}

// readLines hands each line of a log to take, which returns its time and whether it is a sound
// record. Fields that T lacks are ignored, so that the log of any release can be read.
func readLines[T any](path string, since time.Time, take func(record T) (time.Time, bool)) (Source, error) {
	var oldest time.Time
	data, err := journal.ReadLog(path)
	source := Source{File: path}
	for line := range bytes.Lines(data) {
		if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))); len(line) == 0 {
			continue
		}
		var record T
		if json.Unmarshal(line, &record) != nil {
			source.Damaged++
		} else if at, sound := take(record); !sound {
			source.Damaged++
		} else if oldest.IsZero() {
			oldest = at
		}
	}
	if oldest.After(since) && journal.Rotated(path) {
		source.CutAt = oldest
	}
	return source, err
}

// ParseSince reads a local date such as 2026-03-04, or an age such as 7d or 90m.
func ParseSince(text string, now time.Time) (time.Time, error) {
	if date, err := time.ParseInLocation(time.DateOnly, text, now.Location()); err == nil {
		return date, nil
	}
	if number, ok := strings.CutSuffix(text, "d"); ok {
		if days, err := strconv.ParseUint(number, 10, 16); err == nil {
			return now.AddDate(0, 0, -int(days)), nil
		}
	}
	if age, err := time.ParseDuration(text); err == nil && age >= 0 {
		return now.Add(-age), nil
	}
	return time.Time{}, fmt.Errorf("%q is neither a date such as 2026-03-04 nor an age such as 7d or 12h", text)
}

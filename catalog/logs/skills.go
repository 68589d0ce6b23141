package logs

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rba/rba/sdk/contextlog"
	"github.com/rba/rba/sdk/journal"
	"github.com/rba/rba/sdk/records"
)

// Skills sums up the drafts of skill-log.
type Skills struct {
	Folder  string `json:"folder"`
	Uses    int    `json:"uses"`
	Pending int    `json:"pending"`
	// BySkill is in the order of use, most first.
	BySkill []SkillTally `json:"by_skill"`
}

// A SkillTally counts the stubs of one skill. Pending ones have not been filled in.
type SkillTally struct {
	Skill    string `json:"skill"`
	Uses     int    `json:"uses"`
	Pending  int    `json:"pending"`
	LastUsed string `json:"last_used"`
}

func readSkills(folder string, since time.Time) (Skills, error) {
	skills := Skills{Folder: folder, BySkill: []SkillTally{}}
	files, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return skills, err
	}
	for _, file := range files {
		name, isDraft := strings.CutSuffix(file.Name(), ".md")
		// A skill's file name has no dot. An older file does, and is read with its successor.
		if !isDraft || strings.Contains(name, ".") || !file.Type().IsRegular() {
			continue
		}
		draft, err := journal.ReadLog(filepath.Join(folder, file.Name()))
		if err != nil {
			return skills, err
		}
		if tally := tallyStubs(name, string(draft), since); tally.Uses > 0 {
			skills.BySkill = append(skills.BySkill, tally)
			skills.Uses += tally.Uses
			skills.Pending += tally.Pending
		}
	}
	slices.SortStableFunc(skills.BySkill, func(a, b SkillTally) int { return b.Uses - a.Uses })
	return skills, nil
}

// tallyStubs counts dated headings, which outlast whatever is written under them.
func tallyStubs(skill, draft string, since time.Time) SkillTally {
	tally := SkillTally{Skill: skill}
	if !strings.Contains(draft, records.StubMark) && !strings.Contains(draft, records.Pending) {
		return tally // some other draft of the user's
	}
	firstDay := since.Format(time.DateOnly)
	for _, entry := range contextlog.Parse(strings.TrimPrefix(draft, "\ufeff")).Entries {
		if day := entry.Date.Format(time.DateOnly); day >= firstDay {
			tally.Uses++
			tally.LastUsed = cmp.Or(tally.LastUsed, day)
			if strings.Contains(entry.Title, records.Pending) {
				tally.Pending++
			}
		}
	}
	return tally
}

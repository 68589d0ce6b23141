// Package contextlog reads a context log: a Markdown file to which each conversation adds a dated
// heading and a few bullets.
//
//	## 2026-03-04: Move billing to the queue
//	- Retries now back off; see billing/worker.go.
//	- Blocker: staging has no queue credentials.
package contextlog

import (
	"slices"
	"strings"
	"time"
)

// DefaultPath is where a project keeps its log unless an option says otherwise.
const DefaultPath = "context-log.md"

// A Log is what a context log says.
type Log struct {
	// Entries are newest first, whichever way the file runs.
	Entries []Entry
	// Blockers are those still open: a standing section's first, then the entries' by recency.
	Blockers []string
}

// An Entry is a heading that holds a date.
type Entry struct {
	Date time.Time
	// Title is the heading as written. One that is only a date gains the entry's first line.
	Title string
}

// A section is an entry with its lines, which include any undated headings below it.
type section struct {
	heading string
	level   int
	date    writtenDate
	lines   []line
}

// Parse reads a log whose lines end in \n, as package textfile returns it.
func Parse(text string) Log {
	sections, standing := split(scan(text))
	dayFirst := readsDayFirst(sections)
	date := func(s section) time.Time { return s.date.read(dayFirst) }
	// Entries of one day are ordered by the way the rest of the file runs.
	if rises, falls := trend(sections, dayFirst); rises >= falls {
		slices.Reverse(sections)
	}
	slices.SortStableFunc(sections, func(a, b section) int { return date(b).Compare(date(a)) })

	log := Log{Blockers: openBlockers(standing, sections)}
	for _, s := range sections {
		log.Entries = append(log.Entries, Entry{Date: date(s), Title: s.title()})
	}
	return log
}

// split sorts lines into the entries, and the rest that stands before or between them.
func split(lines []line) (sections []section, standing []line) {
	inEntry := false
	for i, l := range lines {
		if l.level > 0 {
			if date, ok := findDate(l.text); ok && !isBlockersHeading(l.text) {
				sections = append(sections, section{heading: l.text, level: l.level, date: date, lines: lines[i+1 : i+1]})
				inEntry = true
				continue
			}
			inEntry = inEntry && l.level > sections[len(sections)-1].level
		}
		if inEntry {
			last := &sections[len(sections)-1]
			last.lines = last.lines[:len(last.lines)+1]
		} else {
			standing = append(standing, l)
		}
	}
	return sections, standing
}

func (s section) title() string {
	if len(s.lines) == 0 || strings.Trim(s.heading, "[]():*_ ") != s.date.text {
		return s.heading
	}
	return s.date.text + ": " + s.lines[0].text
}

// trend counts how often the next entry in the file is later, and how often earlier.
func trend(sections []section, dayFirst bool) (rises, falls int) {
	for i := 1; i < len(sections); i++ {
		switch sections[i].date.read(dayFirst).Compare(sections[i-1].date.read(dayFirst)) {
		case 1:
			rises++
		case -1:
			falls++
		}
	}
	return rises, falls
}

// readsDayFirst settles 03/04/2026 from the other dates in the log: by those that can be read
// only one way, or else by which reading keeps the entries in better order.
func readsDayFirst(sections []section) bool {
	votes := 0
	for _, s := range sections {
		switch {
		case s.date.monthFirst.IsZero():
			votes++
		case s.date.dayFirst.IsZero():
			votes--
		}
	}
	if votes != 0 {
		return votes > 0
	}
	return min(trend(sections, true)) < min(trend(sections, false))
}

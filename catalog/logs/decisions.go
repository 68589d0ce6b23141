package logs

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/records"
)

// Decisions sums up what the hooks refused, asked about and saved, and what they only watched.
type Decisions struct {
	Source
	Counts
	Sessions int `json:"sessions"`
	// ByRule has the busiest rule first, and ByDay the earliest day.
	ByRule []RuleCounts `json:"by_rule"`
	ByDay  []DayCounts  `json:"by_day"`
}

// Counts counts decisions. The last two are what watch mode let through.
type Counts struct {
	Refused     int `json:"refused"`
	Asked       int `json:"asked"`
	Saved       int `json:"saved"`
	WouldRefuse int `json:"would_refuse"`
	WouldAsk    int `json:"would_ask"`
}

// RuleCounts counts one rule's decisions.
type RuleCounts struct {
	Hook string `json:"hook"`
	Rule string `json:"rule"`
	Counts
	// Examples has each different subject once, the latest first.
	Examples []Example `json:"examples"`
}

// DayCounts counts the decisions of one day, in local time.
type DayCounts struct {
	Day string `json:"day"`
	Counts
}

// An Example is the latest of some equal decisions about one subject.
type Example struct {
	Time     time.Time `json:"time"`
	Times    int       `json:"times"`
	Agent    string    `json:"agent"`
	Decision string    `json:"decision"`
	Mode     string    `json:"mode"`
	Tool     string    `json:"tool"`
	Subject  string    `json:"subject"`
	// Copy is the ID that rba undo takes.
	Copy string `json:"copy,omitempty"`
	// Exception is what to add to ExceptionFile so that the call is no longer stopped.
	Exception     json.RawMessage `json:"exception,omitempty"`
	ExceptionFile string          `json:"exception_file,omitempty"`
}

// Watched reports whether the action went ahead all the same.
func (e Example) Watched() bool { return e.Mode == string(sdk.Watch) }

// Total counts all the decisions.
func (c Counts) Total() int { return c.Refused + c.Asked + c.Saved + c.WouldRefuse + c.WouldAsk }

// Add adds another count to this one.
func (c *Counts) Add(other Counts) {
	c.Refused += other.Refused
	c.Asked += other.Asked
	c.Saved += other.Saved
	c.WouldRefuse += other.WouldRefuse
	c.WouldAsk += other.WouldAsk
}

// countOf is empty for a kind of decision that a later release has added.
func countOf(d records.Decision) Counts {
	switch watched := d.Mode == string(sdk.Watch); {
	case d.Decision == records.Saved:
		return Counts{Saved: 1}
	case d.Decision == records.Refused && watched:
		return Counts{WouldRefuse: 1}
	case d.Decision == records.Refused:
		return Counts{Refused: 1}
	case d.Decision == records.Asked && watched:
		return Counts{WouldAsk: 1}
	case d.Decision == records.Asked:
		return Counts{Asked: 1}
	}
	return Counts{}
}

type record = records.Decision

// A loggedDecision has the ID of its call too, if the event had one.
type loggedDecision struct {
	record
	ID string `json:"id"`
}

type callKey struct{ id, session, hook, event, decision string }

func readDecisions(project string, since time.Time) (Decisions, error) {
	var all []records.Decision
	seen := map[callKey]bool{}
	take := func(d loggedDecision) (time.Time, bool) {
		// The launcher takes no lock, so the copies of a script in two scopes each write a line.
		key := callKey{d.ID, d.Session, d.Hook, d.Event, d.Decision}
		isCopy := d.ID != "" && seen[key]
		seen[key] = true
		if !isCopy && !d.Time.Before(since) && countOf(d.record).Total() > 0 {
			all = append(all, d.record)
		}
		return d.Time, d.Hook != "" && d.Decision != ""
	}
	source, err := readLines(filepath.Join(project, records.DecisionLog), since, take)
	for _, worktree := range linkedWorktrees(project) {
		other, otherErr := readLines(filepath.Join(worktree, records.DecisionLog), since, take)
		source.Damaged += other.Damaged
		err = errors.Join(err, otherErr)
	}
	slices.SortStableFunc(all, func(a, b records.Decision) int { return a.Time.Compare(b.Time) })
	decisions := countDecisions(all)
	decisions.Source = source
	return decisions, err
}

// linkedWorktrees returns the other checkouts of a repository, where sessions keep logs of their own.
func linkedWorktrees(project string) []string {
	var worktrees []string
	list := filepath.Join(project, ".git", "worktrees")
	entries, _ := os.ReadDir(list) // most projects have none
	for _, entry := range entries {
		pointer, err := os.ReadFile(filepath.Join(list, entry.Name(), "gitdir"))
		if dotGit := strings.TrimSpace(string(pointer)); err == nil && filepath.IsAbs(dotGit) {
			worktrees = append(worktrees, filepath.Dir(dotGit))
		}
	}
	return worktrees
}

// countDecisions takes decisions in the order of their time.
func countDecisions(all []records.Decision) Decisions {
	type ruleKey struct{ hook, rule string }
	type exampleKey struct {
		ruleKey
		decision, mode, subject string
	}
	sum := Decisions{ByRule: []RuleCounts{}, ByDay: []DayCounts{}}
	rules, examples, sessions := map[ruleKey]int{}, map[exampleKey]int{}, map[string]bool{}
	for _, d := range slices.Backward(all) {
		count, key := countOf(d), ruleKey{d.Hook, d.Rule}
		sum.Add(count)
		sessions[d.Session] = true

		if day := d.Time.Local().Format(time.DateOnly); len(sum.ByDay) == 0 || sum.ByDay[len(sum.ByDay)-1].Day != day {
			sum.ByDay = append(sum.ByDay, DayCounts{Day: day})
		}
		sum.ByDay[len(sum.ByDay)-1].Add(count)

		if _, known := rules[key]; !known {
			rules[key] = len(sum.ByRule)
			sum.ByRule = append(sum.ByRule, RuleCounts{Hook: d.Hook, Rule: d.Rule})
		}
		rule := &sum.ByRule[rules[key]]
		rule.Add(count)

		same := exampleKey{key, d.Decision, d.Mode, d.Subject}
		if _, known := examples[same]; !known {
			examples[same] = len(rule.Examples)
			rule.Examples = append(rule.Examples, exampleOf(d))
		}
		rule.Examples[examples[same]].Times++
	}
	sum.Sessions = len(sessions)
	slices.Reverse(sum.ByDay)
	slices.SortFunc(sum.ByRule, func(a, b RuleCounts) int {
		return cmp.Or(b.Total()-a.Total(), cmp.Compare(a.Hook, b.Hook), cmp.Compare(a.Rule, b.Rule))
	})
	return sum
}

func exampleOf(d records.Decision) Example {
	example := Example{
		Time: d.Time, Agent: d.Agent, Decision: d.Decision, Mode: d.Mode, Tool: d.Tool, Subject: d.Subject,
		Copy: d.Copy, Exception: exceptionFor(d),
	}
	if example.Exception != nil {
		example.ExceptionFile = places.ProjectOptions
		if d.Scope == records.UserScope {
			example.ExceptionFile = "~/.claude/rba.json"
		}
	}
	return example
}

// exceptionFor returns the logged exception. A decision with no subject has none, and then the
// narrowest is to loosen the rule by one step. A script has no options.
func exceptionFor(d records.Decision) json.RawMessage {
	if d.Decision == records.Saved || d.Rule == records.FailureRule || d.Rule == records.ScriptRule {
		return nil
	}
	var options any = d.Exception
	if d.Exception == nil {
		looser := sdk.Watch
		if d.Decision == records.Refused && d.Event == string(sdk.PreToolUse) {
			looser = sdk.AskFirst
		}
		options = map[string]sdk.Mode{"mode": looser}
		if d.Rule != "" {
			options = map[string]map[string]sdk.Mode{"modes": {d.Rule: looser}}
		}
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(map[string]map[string]any{"hooks": {d.Hook: options}}) // it was read as JSON
	return json.RawMessage(strings.TrimSpace(text.String()))
}

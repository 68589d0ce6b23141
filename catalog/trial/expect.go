package trial

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/sdk"
)

// Meets returns the expectations that an outcome of an event meets, the most telling first. A
// handler that fails meets no other, even where the client then refuses the action.
func Meets(event sdk.EventName, o claude.Outcome) []Expectation {
	e, _ := claude.LookupEvent(event)
	switch {
	case len(o.Failures) > 0:
		return []Expectation{Fails}
	case o.Decision == claude.Refused && e.Exit2 == claude.Feedback:
		return []Expectation{Refused, Context} // the call has run, so all that a refusal does is tell Claude
	case o.Decision == claude.Refused:
		return []Expectation{Refused}
	case o.Decision == claude.Asked:
		return []Expectation{Asks}
	}
	var met []Expectation
	if o.Input != nil || o.Output != nil {
		met = append(met, Rewritten)
	}
	if len(o.Context) > 0 {
		met = append(met, Context)
	}
	if len(o.Warnings) > 0 || o.Halts {
		met = append(met, Warning)
	}
	if met == nil {
		return []Expectation{Passes}
	}
	return met
}

// check returns the ways in which the runs of a case's event fall short of it.
func (s *scratch) check(c Case, runs []Run) []string {
	outcome := Combined(runs)
	given := givenText(outcome)
	problems := checkOutcome(c.Expect, runs, s.withPlaceholders(given))
	if problems == nil { // the wrong outcome has the wrong text too
		for _, text := range c.Contains {
			if !strings.Contains(given, s.expand(text)) {
				problems = append(problems, fmt.Sprintf("expected %s in %s", quote(text), quote(s.withPlaceholders(given))))
			}
		}
	}
	for _, text := range c.Lacks {
		if strings.Contains(given, s.expand(text)) {
			problems = append(problems, fmt.Sprintf("expected no %s in what the hook said", quote(text)))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.Writes)) {
		if info, err := os.Stat(s.path(name)); err != nil || !info.Mode().IsRegular() {
			problems = append(problems, fmt.Sprintf("expected a file %s, and there is none", name))
		} else if data, _ := os.ReadFile(s.path(name)); !strings.Contains(string(data), s.expand(c.Writes[name])) {
			problems = append(problems, fmt.Sprintf("expected %s in %s, which holds %s",
				quote(c.Writes[name]), name, quote(s.withPlaceholders(string(data)))))
		}
	}
	return problems
}

func checkOutcome(want Expectation, runs []Run, given string) []string {
	if i := slices.IndexFunc(runs, func(run Run) bool { return run.Skipped != "" }); i >= 0 && want != "" {
		return []string{"it cannot be checked: " + runs[i].Skipped}
	}
	outcome, met := Combined(runs), []Expectation{Passes}
	if len(runs) > 0 {
		met = Meets(runs[0].Event, outcome)
	}
	switch {
	case want == "" && met[0] != Fails, slices.Contains(met, want):
		return nil
	case want == "":
		return []string{"it fails: " + quote(given)}
	case len(runs) == 0:
		return []string{fmt.Sprintf("expected %s, but no handler matches this event", want)}
	case len(outcome.Ignored) > 0:
		return []string{fmt.Sprintf("expected %s, got %s: %s", want, met[0], strings.Join(outcome.Ignored, "; "))}
	case given != "":
		return []string{fmt.Sprintf("expected %s, got %s: %s", want, met[0], quote(given))}
	}
	if unread := strings.TrimSpace(runs[0].Answer.Stdout + runs[0].Answer.Stderr); unread != "" {
		return []string{fmt.Sprintf("expected %s, got %s; nobody reads what it printed: %s", want, met[0], quote(unread))}
	}
	return []string{fmt.Sprintf("expected %s, got %s", want, met[0])}
}

// givenText returns all that an outcome gives Claude or the user.
func givenText(o claude.Outcome) string {
	texts := slices.Concat(o.Failures, o.Reasons, o.Context, o.Warnings)
	for _, rewrite := range []json.RawMessage{o.Input, o.Output} {
		var value any
		_ = json.Unmarshal(rewrite, &value) // most outcomes have none
		var values []string
		claude.Payload{"": value}.MapText(func(_, text string) string {
			values = append(values, text)
			return text
		})
		slices.Sort(values)
		texts = append(texts, values...)
	}
	return strings.Join(slices.Compact(texts), "\n")
}

// quote returns a text on one line, without its middle if it is long, since errors tend to end with their cause.
func quote(text string) string {
	const most = 240
	text, _, _ = strings.Cut(text, "\n    at ") // Node follows the cause with its stack
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > most {
		runes = slices.Concat(runes[:most/2], []rune(" … "), runes[len(runes)-most/2:])
	}
	return `"` + string(runes) + `"`
}

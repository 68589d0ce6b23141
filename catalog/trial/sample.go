package trial

import (
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
)

// usualTools come first among the tools that a matcher selects.
var usualTools = []string{"Bash", "Write", "Edit", "Read"}

// matchingValues returns values of the event's matched field that select a handler, the likeliest first.
func matchingValues(r claude.Registration) []string {
	matcher, err := claude.ParseMatcher(r.Event, r.Matcher)
	if err != nil {
		return nil
	}
	event, _ := claude.LookupEvent(r.Event)
	guesses := strings.FieldsFunc(literally.Replace(r.Matcher), func(c rune) bool { return c == '|' || c == ',' || c == ' ' })
	candidates := slices.Concat([]string{claude.Sample(r.Event, "").Text(event.MatchField)}, event.MatchValues)
	if r.Event.AboutTool() {
		// A guess at any other tool would make a misspelled matcher fire.
		guesses = slices.DeleteFunc(guesses, func(name string) bool { return !strings.HasPrefix(name, claude.MCPPrefix) })
		candidates = slices.Concat(usualTools, claude.Tools, []string{claude.SampleMCPTool}, guesses)
	} else if event.MatchValues == nil {
		candidates = append(candidates, guesses...)
	}
	var values []string
	for _, value := range candidates {
		if matcher.Matches(value) && !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return values
}

// literally turns a simple regular expression into text that it matches.
var literally = strings.NewReplacer(".*", "sample", ".+", "sample", `\w+`, "sample", "^", "", "$", "", "(?:", "", "(", "", ")", "", `\`, "")

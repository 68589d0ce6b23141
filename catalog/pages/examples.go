package pages

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/trial"
	"github.com/rba/rba/internal/lazy"
	"github.com/rba/rba/sdk/secret"
	"github.com/rba/rba/sdk/textfile"
)

// The most bytes that an example shows of a call, of its answer, and of each of its notes.
const longestInput, longestAnswer, longestNote = 300, 1500, 120

// An Example is one of an entry's cases, told briefly.
type Example struct {
	Name   string
	Expect trial.Expectation
	// Trigger is the tool or else the event, and Input the heart of what it is given.
	Trigger, Input string
	// Given says what was set up first.
	Given []string
	// Contains is text that the answer must hold.
	Contains []string
	// Answer is what the hook really said, and Failure how the case failed, if it was run.
	Answer, Failure string
}

// Examples returns the entry's cases in the order of its tests.yaml.
func (e *Entry) Examples() ([]Example, error) {
	e.cases.once.Do(func() { e.cases.examples, e.cases.err = e.readExamples() })
	return slices.Clone(e.cases.examples), e.cases.err
}

// readCases keeps an entry's examples, which its page and the search both need.
type readCases struct {
	once     sync.Once
	examples []Example
	err      error
}

func (e *Entry) readExamples() ([]Example, error) {
	if !e.Shares(catalog.TestsFile) {
		return nil, nil
	}
	cases, err := trial.ReadCases(e.Entry)
	examples := make([]Example, len(cases))
	for i, c := range cases {
		event, tool := c.Call(e.Handlers)
		examples[i] = Example{
			Name: c.Name, Expect: c.Expect, Trigger: string(event), Input: mainField(c.Payload), Given: given(c),
		}
		for _, text := range c.Contains {
			examples[i].Contains = append(examples[i].Contains, excerpt(text, longestNote))
		}
		if tool != "" {
			examples[i].Trigger, examples[i].Input = tool, mainField(c.Input)
			if len(e.Handlers) > 0 && event != e.Handlers[0].Event {
				examples[i].Trigger = string(event) + " " + tool
			}
		}
	}
	return examples, err
}

// Highlights returns up to most examples that show every kind of outcome, in their order, and then the rest.
func Highlights(examples []Example, most int) (first, rest []Example) {
	turn, order, seen := make([]int, len(examples)), make([]int, len(examples)), map[trial.Expectation]int{}
	for i, example := range examples {
		turn[i], order[i] = seen[example.Expect], i
		seen[example.Expect]++
	}
	slices.SortStableFunc(order, func(a, b int) int { return turn[a] - turn[b] })
	for i, example := range examples {
		if slices.Contains(order[:min(most, len(order))], i) {
			first = append(first, example)
		} else {
			rest = append(rest, example)
		}
	}
	return first, rest
}

// mainField returns the field that says most about a call, or else all its fields.
func mainField(fields map[string]any) string {
	for _, key := range []string{"command", "file_path", "notebook_path", "url", "query", "skill", "prompt"} {
		if text, ok := fields[key].(string); ok {
			return excerpt(strings.TrimSpace(text), longestInput)
		}
	}
	if len(fields) == 0 {
		return ""
	}
	return excerpt(jsonText(fields), longestInput)
}

func given(c trial.Case) []string {
	var given []string
	if len(c.Options) > 0 {
		given = append(given, "the options "+excerpt(jsonText(c.Options), longestNote))
	}
	if len(c.Env) > 0 {
		given = append(given, textfile.Clip(strings.Join(slices.Sorted(maps.Keys(c.Env)), ", "), longestNote)+" set")
	}
	if files := textfile.Clip(strings.Join(slices.Sorted(maps.Keys(c.Files)), ", "), longestNote); len(c.Files) > 1 {
		given = append(given, "the files "+files)
	} else if len(c.Files) == 1 {
		given = append(given, "the file "+files)
	}
	if len(c.Before) > 0 {
		given = append(given, "earlier events in the session")
	}
	return given
}

var repeatForm = lazy.Regexp(`\{repeat:([^{}]+):\d+\}`)

// excerpt readies a case's text for reading: what it repeats stands once, and secrets are masked.
func excerpt(text string, most int) string {
	return textfile.Clip(secret.Mask(repeatForm().ReplaceAllString(text, "${1}…")), most)
}

// Package trial runs hooks as Claude Code would: on the cases that their authors wrote, and in
// trials that need no help from them. It observes a hook, and is no sandbox.
package trial

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/suggest"
	"github.com/rba/rba/sdk"
)

// A Case is one item of a tests.yaml: an event, the project it happens in, and what must come of it.
// Its strings are as written, with {project}, {home} and {repeat:TEXT:N} not yet expanded.
type Case struct {
	Name     string
	Position jsondoc.Position

	// Event and Tool may be empty; see [Case.Call].
	Event sdk.EventName
	Tool  string
	// Input, Response and Payload go into the tool_input, the tool_response and the rest of a sample event.
	Input    map[string]any
	Response any
	Payload  map[string]any

	Files   map[string]string
	Git     bool
	Env     map[string]string
	Options map[string]any
	// Before are earlier events in the same project and session. They need no name and no expectation.
	Before []Case

	Expect Expectation
	// Contains and Lacks are about all the text that Claude or the user is given.
	Contains, Lacks []string
	// Writes maps files that must exist afterwards to text that they must hold.
	Writes map[string]string
}

// An Expectation is a kind of outcome.
type Expectation string

// What a case can expect.
const (
	Refused   Expectation = "refused"
	Asks      Expectation = "asks"
	Passes    Expectation = "passes"
	Context   Expectation = "context"
	Warning   Expectation = "warning"
	Rewritten Expectation = "rewritten"
	Fails     Expectation = "fails"
)

// Expectations lists what a case can expect.
var Expectations = []Expectation{Refused, Asks, Passes, Context, Warning, Rewritten, Fails}

// Tests are what a tests.yaml holds.
type Tests struct {
	// Prepare is a shell command that fetches what the hook needs, before any case or trial.
	Prepare string
	Cases   []Case
}

// ReadCases returns the sound cases of an entry, which need not have a tests.yaml.
// Its error has every fault, with its place.
func ReadCases(entry *catalog.Entry) ([]Case, error) {
	tests, err := readTests(entry)
	return tests.Cases, err
}

func readTests(entry *catalog.Entry) (Tests, error) {
	if !entry.Has(catalog.TestsFile) {
		return Tests{}, nil
	}
	data, err := entry.ReadFile(catalog.TestsFile)
	if err != nil {
		return Tests{}, err
	}
	tests, faults := parseTests(data)
	var errs []error
	for _, fault := range faults {
		errs = append(errs, jsondoc.InFile(entry.Path(catalog.TestsFile), fault))
	}
	return tests, errors.Join(errs...)
}

// Call returns the case's event and tool. Where it names none, they are the first that the hook's handlers take.
func (c Case) Call(handlers []claude.Registration) (sdk.EventName, string) {
	event, tool := c.Event, c.Tool
	if fitting := slices.DeleteFunc(slices.Clone(handlers), c.missesMatcher); len(fitting) > 0 {
		handlers = fitting
	}
	for _, r := range handlers {
		needsNoTool := tool == "" && c.Input == nil
		if event == "" && (r.Event.AboutTool() || needsNoTool) {
			event = r.Event
		}
		if tools := matchingValues(r); tool == "" && r.Event == event && event.AboutTool() && len(tools) > 0 {
			tool = tools[0]
		}
	}
	if event = cmp.Or(event, sdk.PreToolUse); event.AboutTool() {
		return event, cmp.Or(claude.ToolAliases[tool], tool, "Bash")
	}
	return event, ""
}

// missesMatcher reports whether a handler is not for the case's tool or, where it names none, for its input.
func (c Case) missesMatcher(r claude.Registration) bool {
	if c.Tool != "" {
		matcher, err := claude.ParseMatcher(r.Event, r.Matcher)
		return err != nil || !matcher.Matches(c.Tool)
	}
	tools := matchingValues(r)
	return r.Event.AboutTool() && len(tools) > 0 && c.checkInput(tools[0]) != nil
}

// ProvesGuard reports whether any case expects the hook to stop something.
func ProvesGuard(cases []Case) bool { return slices.ContainsFunc(cases, Case.stops) }

func (c Case) stops() bool { return c.Expect == Refused || c.Expect == Asks }

// checkInput finds an input that the tool would never get. The hook would see the sample's harmless
// one in its place, and pass. The client adds fields often, so a new name beside a known one is fine.
func (c Case) checkInput(tool string) error {
	known, given := claude.InputFields(tool), slices.Sorted(maps.Keys(c.Input))
	isKnown := func(field string) bool { return slices.Contains(known, field) }
	for _, field := range given {
		_, near := suggest.Closest(field, known)
		if known != nil && !isKnown(field) && (near || !slices.ContainsFunc(given, isKnown)) {
			return fmt.Errorf("%s has no input named %q; %s", tool, field, suggest.Hint(field, known))
		}
	}
	return nil
}

package pages

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/rba/rba/internal/search"
)

// The places of a page that a search looks through. Source code is not among them, nor what every page says.
var (
	inName        = search.Place{Weight: 100}
	inSummary     = search.Place{Weight: 40}
	inFacets      = search.Place{Weight: 30, Title: "tags"}
	inWhy         = search.Place{Weight: 20, Title: "purpose"}
	inRules       = search.Place{Weight: 24, Title: "rules"}
	inTriggers    = search.Place{Weight: 14, Title: "events and matchers"}
	inComponents  = search.Place{Weight: 30, Title: "skills, commands and agents"}
	inExamples    = search.Place{Weight: 10, Title: "examples"}
	inOptions     = search.Place{Weight: 8, Title: "options"}
	inSideEffects = search.Place{Weight: 6, Title: "side effects"}
	inNotes       = search.Place{Weight: 4, Title: "notes"}
	inManual      = search.Place{Weight: 6, Title: "manual", IsLong: true}
	inExplanation = search.Place{Weight: 10, Title: "explanation"}
)

// A searcher has the words of entries.
type searcher struct {
	// entries are those of the list, and then the borrowed hooks, by which their bundles are found.
	entries []*Entry
	index   *search.Index
}

func newSearcher(linked []*Entry) searcher {
	borrowed := slices.DeleteFunc(slices.Clone(linked), func(e *Entry) bool { return !e.Borrowed })
	entries := append(Listed(linked), borrowed...)
	positions := make(map[*Entry]int, len(entries))
	for i, e := range entries {
		positions[e] = i
	}
	documents := make([]search.Document, len(entries))
	for i, e := range entries {
		documents[i] = search.Document{Name: e.Name, Fields: e.searchFields}
		for _, member := range e.Members {
			documents[i].Parts = append(documents[i].Parts, positions[member])
		}
	}
	return searcher{entries, search.New(documents)}
}

// fieldSet gathers text by its place.
type fieldSet []search.Field

func (set *fieldSet) add(place search.Place, texts ...string) {
	*set = append(*set, search.Field{Place: place, Text: strings.Join(texts, "\n")})
}

// searchFields returns what the entry's page says. What cannot be read is left out, as it is there.
func (e *Entry) searchFields() []search.Field {
	var facets, triggers, rules, examples, options, notes []string
	values := e.FilterValues()
	for _, filter := range FilterNames() {
		if filter != EventFilter {
			facets = append(facets, values[filter]...)
		}
	}
	for _, t := range e.Triggers() {
		if t.Hook == e {
			triggers = append(triggers, string(t.Event), t.Matcher, t.If)
		}
	}
	for _, rule := range e.HookRules() {
		rules = append(rules, rule.Name, rule.Description)
	}
	for _, configured := range e.Policy() {
		for _, setting := range configured.Settings {
			rules = append(rules, setting.Name, setting.Value)
		}
	}
	cases, _ := e.Examples()
	for _, c := range cases {
		examples = append(examples, slices.Concat([]string{c.Name, c.Input}, c.Given, c.Contains)...)
	}
	for _, option := range Outline(e.Options()) {
		options = append(options, option.Name, option.Description, option.Details)
	}
	for _, rule := range slices.Sorted(maps.Keys(e.Meta.Waivers)) {
		notes = append(notes, rule, e.Meta.Waivers[rule])
	}
	manual, _ := e.manual()

	var set fieldSet
	set.add(inName, e.Name)
	set.add(inSummary, e.Meta.Description)
	set.add(inFacets, facets...)
	set.add(inWhy, e.Meta.Why)
	set.add(inRules, rules...)
	set.add(inTriggers, triggers...)
	set.add(inComponents, e.ComponentNames()...)
	set.add(inExamples, examples...)
	set.add(inOptions, options...)
	if effects := e.Meta.SideEffects; effects != nil {
		set.add(inSideEffects, slices.Concat(effects.Writes, effects.Runs, effects.Network)...)
	}
	set.add(inNotes, append(notes, e.Meta.Disable)...)
	set.add(inManual, manual)
	return set
}

var topicIndex = sync.OnceValue(func() *search.Index {
	var documents []search.Document
	for _, topic := range Topics() {
		documents = append(documents, search.Document{Name: topic.Name, Fields: func() []search.Field {
			var set fieldSet
			set.add(inName, topic.Name)
			set.add(inSummary, topic.Summary)
			set.add(inExplanation, topic.explanation()...)
			return set
		}})
	}
	return search.New(documents)
})

// indexScript returns a script that gives the browser an index. A page that is opened as a file can load no JSON.
func indexScript(path, variable string, index func() *search.Index) Page {
	return Page{Path: path, render: func() ([]byte, error) {
		data, err := json.Marshal(index())
		return fmt.Appendf(nil, "const %s = %s;\n", variable, data), err
	}}
}

package pages

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
)

// The filters besides the facets, which go by their singular names.
const (
	KindFilter  = "kind"
	EventFilter = "event"
	// Primitive is a value of the kind filter, beside hook and bundle.
	Primitive = "primitive"
)

// FilterValues returns the entry's values for each filter that it has any for.
func (e *Entry) FilterValues() map[string][]string {
	values := map[string][]string{KindFilter: {string(e.Kind)}}
	if e.Meta.Primitive {
		values[KindFilter] = append(values[KindFilter], Primitive)
	}
	if events := e.Events(); len(events) > 0 {
		values[EventFilter] = events
	}
	for _, facet := range e.Meta.All() {
		if len(*facet.Values) > 0 {
			values[facet.Singular] = slices.Compact(slices.Sorted(slices.Values(*facet.Values)))
		}
	}
	return values
}

// FilterNames returns the names of the filters that select entries.
func FilterNames() []string {
	var names []string
	for _, f := range entryFilters() {
		names = append(names, f.Name)
	}
	return names
}

// ValuesOf returns the values that any of the entries has for a filter, sorted.
func ValuesOf(entries []*Entry, filter string) []string {
	var values []string
	for _, e := range entries {
		values = append(values, e.FilterValues()[filter]...)
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// SearchText returns all that a search looks through.
func (e *Entry) SearchText() string {
	words := []string{e.Name, e.Meta.Description, e.Meta.Why}
	values := e.FilterValues()
	for _, filter := range entryFilters() {
		words = append(words, values[filter.Name]...)
	}
	for _, t := range e.Triggers() {
		words = append(words, t.Matcher)
	}
	return strings.Join(strings.Fields(strings.Join(append(words, e.Includes...), " ")), " ")
}

// A Query selects entries as the site's index does.
type Query struct {
	// Words must all occur in an entry's [Entry.SearchText].
	Words string
	// Filters has the accepted values of each filter. An entry needs one value from each.
	Filters map[string][]string
}

// Select returns the entries that match, in any case of letters. Matches by name come first.
func (q Query) Select(entries []*Entry) []*Entry {
	words := strings.Fields(strings.ToLower(q.Words))
	hasWords := func(text string) bool {
		text = strings.ToLower(text)
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	}
	var named, byName, others []*Entry
	for _, e := range entries {
		switch {
		case !q.passes(e.FilterValues()) || !hasWords(e.SearchText()):
		case strings.EqualFold(e.Name, strings.Join(words, "-")):
			named = append(named, e)
		case hasWords(e.Name):
			byName = append(byName, e)
		default:
			others = append(others, e)
		}
	}
	return slices.Concat(named, byName, others)
}

func (q Query) passes(values map[string][]string) bool {
	for filter, accepted := range q.Filters {
		isAccepted := func(value string) bool {
			return slices.ContainsFunc(accepted, func(wanted string) bool { return strings.EqualFold(wanted, value) })
		}
		if len(accepted) > 0 && !slices.ContainsFunc(values[filter], isAccepted) {
			return false
		}
	}
	return true
}

// A filter is a group of check boxes beside a list.
type filter struct {
	Name, Title string
	Choices     []choice
}

type choice struct {
	Value string
	Count int
	// Rare choices are folded away.
	Rare bool
}

func entryFilters() []filter {
	filters := []filter{{Name: KindFilter, Title: "kind"}, {Name: EventFilter, Title: "event"}}
	for _, facet := range new(catalog.Facets).All() {
		filters = append(filters, filter{Name: facet.Singular, Title: facet.Name})
	}
	return filters
}

// withChoices fills filters with the values that the items have, the most common first, and
// leaves out the filters that no item uses.
func withChoices[T any](filters []filter, items []T, valuesOf func(T) map[string][]string) []filter {
	const shown = 7
	counts := map[[2]string]int{}
	for _, item := range items {
		for name, values := range valuesOf(item) {
			for _, value := range values {
				counts[[2]string{name, value}]++
			}
		}
	}
	var used []filter
	for _, f := range filters {
		for key, count := range counts {
			if key[0] == f.Name {
				f.Choices = append(f.Choices, choice{Value: key[1], Count: count})
			}
		}
		slices.SortFunc(f.Choices, func(a, b choice) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Value, b.Value)) })
		for i := range f.Choices {
			f.Choices[i].Rare = i >= shown && len(f.Choices) > shown+1
		}
		if len(f.Choices) > 0 {
			used = append(used, f)
		}
	}
	return used
}

// Folded reports whether some of the filter's choices are folded away.
func (f filter) Folded() bool { return f.Choices[len(f.Choices)-1].Rare }

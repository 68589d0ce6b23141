package pages

import (
	"cmp"
	"slices"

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
func FilterNames() []string { return namesOf(entryFilters()) }

func namesOf(filters []filter) []string {
	var names []string
	for _, f := range filters {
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
		slices.SortFunc(f.Choices, func(a, b choice) int {
			return cmp.Or(b.Count-a.Count, cmp.Compare(a.Value, b.Value))
		})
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

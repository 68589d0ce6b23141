package pages

import (
	"slices"
	"strings"

	"github.com/rba/rba/internal/search"
)

// A Query selects entries as the site's index does, where list.js takes the same steps.
type Query struct {
	Words string
	// Filters has the accepted values of each filter. An entry needs one value from each.
	Filters map[string][]string
}

// Results are what a query finds, each list with the best first.
type Results struct {
	// Entries have all of the words. Closest are a few that lack some, yet rank above all of those.
	Entries, Closest []*Entry
	// Topics have all of the words too. There are none once a filter is set.
	Topics []Topic
	// NamesTopic is set when the query is the name of the one topic.
	NamesTopic bool
}

const mostClosest, mostTopics = 5, 3

// Search finds entries among those that [Link] returns.
func (q Query) Search(entries []*Entry) Results {
	if strings.TrimSpace(q.Words) == "" {
		return Results{Entries: slices.DeleteFunc(Listed(entries), func(e *Entry) bool { return !q.accepts(e) })}
	}
	return newSearcher(entries).search(q)
}

func (s searcher) search(q Query) Results {
	var found Results
	if len(q.Filters) == 0 {
		found.Topics, found.NamesTopic = findTopics(q.Words)
	}
	for _, hit := range s.index.Find(q.Words) {
		switch e := s.entries[hit.Document]; {
		case e.Borrowed || !q.accepts(e):
		case hit.HasAll:
			found.Entries = append(found.Entries, e)
		case len(found.Entries) == 0 && len(found.Closest) < mostClosest:
			found.Closest = append(found.Closest, e)
		}
	}
	if found.NamesTopic {
		found.Closest = nil
	}
	return found
}

func findTopics(words string) (found []Topic, isNamed bool) {
	topics := Topics()
	hits := slices.DeleteFunc(topicIndex().Find(words), func(hit search.Hit) bool { return !hit.HasAll })
	for _, hit := range hits[:min(len(hits), mostTopics)] {
		if found = append(found, topics[hit.Document]); hit.IsNamed {
			return found, true
		}
	}
	return found, false
}

// accepts reports whether an entry passes the filters, in any case of letters.
func (q Query) accepts(e *Entry) bool {
	values := e.FilterValues()
	for filter, accepted := range q.Filters {
		if !slices.ContainsFunc(values[filter], func(value string) bool { return hasFold(accepted, value) }) {
			return false
		}
	}
	return true
}

// An Unknown is a value of a filter that no entry has.
type Unknown struct {
	Filter, Value string
	// Known are the values that entries do have.
	Known []string
}

// Unknowns returns the query's values that none of the entries has.
func (q Query) Unknowns(entries []*Entry) []Unknown {
	var unknowns []Unknown
	for _, filter := range FilterNames() {
		for _, value := range q.Filters[filter] {
			if known := ValuesOf(Listed(entries), filter); !hasFold(known, value) {
				unknowns = append(unknowns, Unknown{filter, value, known})
			}
		}
	}
	return unknowns
}

func hasFold(values []string, wanted string) bool {
	return slices.ContainsFunc(values, func(value string) bool { return strings.EqualFold(value, wanted) })
}

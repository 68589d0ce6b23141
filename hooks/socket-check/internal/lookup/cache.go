package lookup

import (
	"maps"
	"time"
)

const cacheLife = time.Hour

// A Cache holds the last hour's answers, and is stored as JSON. Its zero value is empty.
type Cache struct {
	// Reports are keyed by package URL, and Organizations by a digest of the token.
	Reports       map[string]dated[Report] `json:"reports,omitempty"`
	Organizations map[string]dated[string] `json:"organizations,omitempty"`
}

type dated[T any] struct {
	Value T         `json:"value"`
	Time  time.Time `json:"time"`
}

// stale also holds for a date in the future, which would never expire.
func (d dated[T]) stale() bool {
	age := time.Since(d.Time)
	return age < 0 || age > cacheLife
}

func put[T any](entries *map[string]dated[T], key string, value T) {
	if *entries == nil {
		*entries = map[string]dated[T]{}
	}
	(*entries)[key] = dated[T]{value, time.Now()}
}

// recall fills in a report from the cache, if it is there.
func (c *Cache) recall(r *Report) bool {
	entry := c.Reports[r.Package.URL()]
	if entry.stale() {
		return false
	}
	r.add(entry.Value)
	return true
}

// remember keeps a report unless it has gaps, which the next call may fill.
func (c *Cache) remember(r Report) {
	if len(r.Gaps) == 0 {
		put(&c.Reports, r.Package.URL(), r)
	}
}

// Empty reports whether there is nothing to store.
func (c *Cache) Empty() bool { return len(c.Reports)+len(c.Organizations) == 0 }

// MergeInto adds the cache to one that another call may have stored meanwhile, and drops what is stale.
func (c *Cache) MergeInto(stored *Cache) {
	stored.Reports = merged(stored.Reports, c.Reports)
	stored.Organizations = merged(stored.Organizations, c.Organizations)
}

func merged[T any](older, newer map[string]dated[T]) map[string]dated[T] {
	all := map[string]dated[T]{}
	maps.Copy(all, older)
	maps.Copy(all, newer)
	maps.DeleteFunc(all, func(_ string, entry dated[T]) bool { return entry.stale() })
	return all
}

package layers

import (
	"encoding/json"
	"slices"
)

// A lock has what the layers depend on in a scope's lock.
type lock struct {
	Entries map[string]struct {
		Hooks map[string]struct{} `json:"hooks"`
	} `json:"entries"`
	// Disabled names hooks, and the bundles whose options are off.
	Disabled []string `json:"disabled"`
}

// readLock takes a lock that cannot be read for an empty one. rba doctor reports it.
func readLock(path string) lock {
	var l lock
	data, _ := readJSON(path)
	_ = json.Unmarshal(data, &l)
	return l
}

// ProjectRuns reports whether the project has a copy of a hook installed and enabled.
func (s Site) ProjectRuns(hook string) bool {
	for _, scope := range s.scopes() {
		if scope.name == User {
			continue
		}
		l := readLock(scope.lock)
		for _, entry := range l.Entries {
			if _, has := entry.Hooks[hook]; has && !slices.Contains(l.Disabled, hook) {
				return true
			}
		}
	}
	return false
}

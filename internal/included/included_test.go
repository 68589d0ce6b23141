package included

import (
	"slices"
	"testing"

	"github.com/rba/rba/catalog"
)

func TestRbaCarriesEveryIncludedHook(t *testing.T) {
	var want, got []string
	for _, entry := range catalog.Builtin().Entries {
		if entry.Kind == catalog.Hook && catalog.RunsGo(entry.Handlers[0].Handler) {
			want = append(want, entry.Name)
		}
	}
	for _, hook := range Hooks() {
		got = append(got, hook.Name)
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("rba carries %q, and the catalog has %q; list a new hook in package offline, or here if it imports net",
			got, want)
	}
}

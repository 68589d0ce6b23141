package included

import (
	"os/exec"
	"slices"
	"strings"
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

func TestTheOfflineHooksAreReachedBeforeTheSlowLibraries(t *testing.T) {
	imports, err := exec.Command("go", "list", "-deps", "./offline").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, late := range []string{"net", "net/url"} {
		if slices.Contains(strings.Fields(string(imports)), late) {
			t.Errorf("a hook of package offline imports %s, which doubles the time of each call that rba serves", late)
		}
	}
}

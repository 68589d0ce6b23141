package claude

import (
	"slices"
	"testing"

	"github.com/rba/rba/sdk"
)

func FuzzAMatcherHasOneReading(f *testing.F) {
	for _, seed := range []string{"", "*", "Edit, Write", "^(?!Bash).*", "(?i)bash", "(?", `[\`, "(?<a>B)\\k<a>", "a{2,1}", "(a*)*b", " |,"} {
		f.Add(seed, "Bash")
	}
	f.Fuzz(func(t *testing.T, text, tool string) {
		m, err := ParseMatcher(sdk.PreToolUse, text)
		readings := slices.DeleteFunc([]bool{m.All, m.Names != nil, m.Pattern != nil, err != nil}, func(is bool) bool { return !is })
		if len(readings) != 1 {
			t.Fatalf("%q is read as %+v, %v", text, m, err)
		}
		if matches := m.Matches(tool); err != nil && matches || (m.All || slices.Contains(m.Names, tool)) && !matches {
			t.Errorf("%q on %q: got %t", text, tool, matches)
		}
	})
}

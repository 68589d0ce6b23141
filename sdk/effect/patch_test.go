package effect_test

import (
	"strings"
	"testing"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/effect"
	"github.com/rba/rba/sdk/hooktest"
)

func TestAPatchEditsTheFilesThatItNames(t *testing.T) {
	const diff = "--- a/list\n+++ b/list\t2026-01-01\n@@ -1,2 +1,2 @@\n one\n-two\n+three\n" +
		"--- /dev/null\n+++ b/new\n@@ -0,0 +1 @@\n+made\n"
	const patched = "one\nthree\n|made\n|"
	for command, want := range map[string]string{
		"git apply x.diff":                           patched,
		"git apply <<'EOF'\n" + diff + "EOF":         patched,
		"patch -p1 < x.diff":                         patched,
		"cd / && patch -d ~/app -p1 -i ~/app/x.diff": patched,
		"echo other > list; git apply x.diff":        "other\n|?|made\n|",
		"git apply --check x.diff":                   "",
		"patch --dry-run -p1 < x.diff":               "",
	} {
		var got strings.Builder
		p := hooktest.New(t, "patch", func(e *sdk.Event) sdk.Verdict {
			for _, change := range effect.Of(e).Effects {
				if !change.Kind.Writes() {
					continue
				}
				text, isKnown := change.After(e.Context(), change.Path)
				if !isKnown {
					text.Text = "?"
				}
				got.WriteString(text.Text + "|")
			}
			return sdk.Pass()
		})
		p.Write("list", "one\ntwo\n")
		p.Write("x.diff", diff)
		if p.Run(hooktest.Bash(command)); got.String() != want {
			t.Errorf("%s: got %q, want %q", command, &got, want)
		}
	}
}

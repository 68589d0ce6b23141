package socketcheck

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/hooktest"
)

// An arrivalCase is an entry of testdata/arrivals.yaml, which explains its fields.
type arrivalCase struct {
	Projects          map[string]map[string]string
	In, Run           string
	Want, Keeps       string
	Add               map[string][2]string
	Files             map[string]string
	Write, Edit, Tool []string
}

func (c arrivalCase) call(w *world) hooktest.Payload {
	switch {
	case c.Write != nil:
		return hooktest.Tool("Write", sdk.ToolInput{FilePath: w.Path(c.Write[0]), Content: c.Write[1]})
	case c.Edit != nil:
		return hooktest.Tool("Edit", sdk.ToolInput{FilePath: w.Path(c.Edit[0]), OldString: c.Edit[1], NewString: c.Edit[2]})
	case c.Tool != nil:
		return hooktest.Tool(c.Tool[0], json.RawMessage(c.Tool[1]))
	}
	return hooktest.Bash(c.Run)
}

func TestPackagesThatArriveUnnamed(t *testing.T) {
	cases := readCases[arrivalCase](t, "arrivals.yaml")
	for i, c := range cases[1:] {
		t.Run(cmp.Or(c.Run, fmt.Sprint(c.Write, c.Edit, c.Tool)), func(t *testing.T) {
			t.Parallel()
			saved := []func(string) string{onUnix, onWindows}[i%2]
			w := newWorld(t)
			for name, text := range cases[0].Projects[c.In] {
				w.Write(name, saved(text))
			}
			w.Commit("Start")
			for name, change := range c.Add {
				text := cases[0].Projects[c.In][name]
				if !strings.Contains(text, change[0]) {
					t.Fatalf("%s lacks %q", name, change[0])
				}
				w.Write(name, saved(strings.Replace(text, change[0], change[1], 1)))
			}
			for name, text := range c.Files {
				w.Write(name, saved(text))
			}

			v := w.Run(c.call(w))

			got, sent := v.Decision.String(), w.sent()
			if c.Want == "quiet" && v == sdk.Pass() && sent == "" {
				got = "quiet"
			}
			if got != c.Want || (c.Keeps != "" && strings.Contains(sent, c.Keeps)) {
				t.Errorf("in %s with %v%v: want %s, got %s: %s%s\nsent %.200q",
					c.In, c.Add, c.Files, c.Want, got, v.Reason, v.Warning, sent)
			}
		})
	}
}

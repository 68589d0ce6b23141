package filter

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/textfile"
)

// isHiddenBySandbox reports whether the settings keep commands from reading the filter, as denying ~ does.
func isHiddenBySandbox(e *sdk.Event, folder string) bool {
	program, _ := os.Executable() // register has reported a failure
	project := filepath.Join(e.Getenv("CLAUDE_PROJECT_DIR"), places.Dir)
	for _, file := range []string{
		filepath.Join(e.ConfigDir(), places.Settings),
		filepath.Join(project, places.Settings), filepath.Join(project, places.LocalSettings),
	} {
		var settings struct {
			Sandbox struct {
				Filesystem struct{ DenyRead []string }
			}
		}
		text, _ := textfile.Read(file)
		_ = json.Unmarshal([]byte(text), &settings) // the client drops a file that it cannot read
		hides := func(denied string) bool {
			denied, _, _ = strings.Cut(denied, "*")
			if rest, ok := strings.CutPrefix(denied, "~"); ok {
				denied = e.Home() + rest
			}
			return filepath.IsAbs(denied) && (sdk.Within(denied, program) || sdk.Within(denied, folder))
		}
		if slices.ContainsFunc(settings.Sandbox.Filesystem.DenyRead, hides) {
			return true
		}
	}
	return false
}

// Package cwdguard refuses writes outside the project.
package cwdguard

import (
	"fmt"
	"path/filepath"

	"github.com/rba/rba/sdk"
)

type options struct {
	Allow []string `json:"allow"`
	Ask   bool     `json:"ask"`
}

// Hook checks the file of a Write, Edit or NotebookEdit call, and those that a Bash call writes.
func Hook(e *sdk.Event) sdk.Verdict {
	var opts options
	if err := e.Options(&opts); err != nil {
		return sdk.Fail(err)
	}
	files, limit := writtenFiles(e)
	if len(files) > 0 {
		area := newArea(e, opts.Allow)
		for _, file := range files {
			if landing := file.landing(); !isStream(file.path) && !area.contains(landing) {
				return object(e, file.path, landing, opts.Ask)
			}
		}
	}
	if limit != nil {
		return sdk.Fail(fmt.Errorf("%w. Split it into simpler commands", limit))
	}
	return sdk.Pass()
}

func object(e *sdk.Event, path, landing string, ask bool) sdk.Verdict {
	if path = filepath.Clean(path); path != landing {
		path += ", which leads to " + landing
	}
	if ask {
		return sdk.Ask("This writes outside the project directory: %s\nThe project is %s.", path, e.Root())
	}
	optionsFile := filepath.Join(".claude", "rba.json")
	if e.InstalledForUser() {
		optionsFile = filepath.Join(e.ConfigDir(), "rba.json")
	}
	return sdk.Refuse("Refusing to write outside the project directory: %s\n"+
		"Write under %s instead. If the file belongs there, ask the user to write it, "+
		"or to add its folder to cwd-guard's \"allow\" option in %s.", path, e.Root(), optionsFile)
}

// Package cwdguard refuses writes outside the project.
package cwdguard

import (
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
	files, undecided := writtenFiles(e)
	if len(files) > 0 {
		area := area{event: e, root: sdk.RealPath(e.Root()), allow: opts.Allow}
		for _, file := range files {
			if !area.contains(file.landing()) {
				return object(e, file, opts.Ask)
			}
		}
	}
	if undecided != nil {
		return sdk.Fail(undecided)
	}
	return sdk.Pass()
}

func object(e *sdk.Event, file write, ask bool) sdk.Verdict {
	path := filepath.Clean(file.path)
	if landing := file.landing(); landing != path {
		path += ", which leads to " + landing
	}
	if ask {
		return sdk.Ask("This writes outside the project directory: %s\nThe project is %s.", path, e.Root())
	}
	instead := "Write under " + e.Root() + " instead."
	if file.removal {
		instead = "Copy it instead, since mv would remove it there."
	}
	optionsFile := filepath.Join(".claude", "rba.json")
	if e.InstalledForUser() {
		optionsFile = filepath.Join(e.ConfigDir(), "rba.json")
	}
	return sdk.Refuse("Refusing to write outside the project directory: %s\n"+
		"%s If the change is wanted, ask the user to make it, or to add its folder to cwd-guard's \"allow\" option in %s.",
		path, instead, optionsFile)
}

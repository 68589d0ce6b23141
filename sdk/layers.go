package sdk

import (
	"slices"

	"github.com/rba/rba/internal/layers"
	"github.com/rba/rba/internal/places"
)

// BundleOptionsFile is the file of an installed bundle that holds its options, in the form of rba.json.
const BundleOptionsFile = places.BundleOptions

// optionsFiles returns the layers that the hook reads, the weakest first.
func (e *Event) optionsFiles() []layers.File {
	files := memoized(e.ofProcess, func() []layers.File { return e.site().Read() })
	configures := func(f layers.File) bool { return f.InProject() && f.Sections[e.hook] != nil }
	// The user's guard would take a project's rules without its modes and exceptions, and so enforce
	// what the project only watches. It leaves them to the project's own copy, where there is one.
	if e.guard && slices.ContainsFunc(files, configures) && e.InstalledForUser() && e.site().ProjectRuns(e.hook) {
		return withoutProjects(files)
	}
	return files
}

func withoutProjects(files []layers.File) []layers.File {
	return slices.DeleteFunc(slices.Clone(files), layers.File.InProject)
}

func (e *Event) site() layers.Site {
	entry, disable := e.Getenv(places.EntryVariable), e.Getenv(layers.DisableVariable)
	return layers.SiteOf(e.settingsRoot(), e.ConfigDir(), entry, disable)
}

package sdk

import (
	"cmp"
	"path/filepath"

	"github.com/rba/rba/internal/layers"
	"github.com/rba/rba/internal/places"
)

// InstalledForUser reports whether the hook runs from the user's settings folder, where plugins
// are cached too, and so may be called in projects that never asked for it.
func (e *Event) InstalledForUser() bool {
	place, _ := filepath.Abs(cmp.Or(e.Getenv(places.EntryVariable), e.process.Executable))
	return e.ConfigDir() != "" && Within(RealPath(e.ConfigDir()), RealPath(place))
}

// entryProject returns the project that the hook is installed in, or "" for the user's hook or a plugin's.
func (e *Event) entryProject() string {
	entry := filepath.Clean(e.Getenv(places.EntryVariable))
	settings := filepath.Dir(filepath.Dir(entry))
	if !filepath.IsAbs(entry) || !layers.IsInstalled(entry) || filepath.Base(settings) != places.Dir {
		return ""
	}
	project := filepath.Dir(settings)
	if settings == filepath.Clean(e.ConfigDir()) || project == filepath.Clean(e.Home()) {
		return ""
	}
	return project
}

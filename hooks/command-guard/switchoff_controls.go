package commandguard

import (
	"cmp"
	"encoding/json"
	"path"
	"slices"

	"github.com/rba/rba/internal/loosen"
	"github.com/rba/rba/internal/places"
)

// A control is a file or folder that decides which hooks run.
type control struct {
	path string
	// loosens compares a file's text before and after. Without it, any change counts.
	loosens  *loosen.File
	isFolder bool
	// scope is the folder of settings that it lies in, if any.
	scope string
}

// The managed settings of Linux, macOS and Windows.
var managedSettings = []string{
	"/etc/claude-code/managed-settings.json", "/Library/Application Support/ClaudeCode/managed-settings.json",
	"C:/Program Files/ClaudeCode/managed-settings.json",
}

// installs are the locks in a folder of settings, each with the folder of its entries.
var installs = []struct{ lock, entries string }{
	{places.Lock, places.Entries},
	{places.LocalEntries + "/" + places.Lock, places.LocalEntries},
}

func (g *guard) controls() []control {
	env, resolve := g.event.Getenv, g.call.Resolve
	scopes := []string{resolve(places.Dir)}
	settingsOf := func(project string) string {
		if project == "" {
			return ""
		}
		return project + "/" + places.Dir
	}
	for _, folder := range []string{
		settingsOf(env("CLAUDE_PROJECT_DIR")), settingsOf(env(places.StartVariable)), g.event.ConfigDir(),
		settingsOf(g.mainCheckout()),
	} {
		if folder != "" && !slices.Contains(scopes, resolve(folder)) {
			scopes = append(scopes, resolve(folder))
		}
	}
	var controls []control
	for _, scope := range scopes {
		add := func(name string, loosens *loosen.File, isFolder bool) {
			controls = append(controls, control{path.Join(scope, name), loosens, isFolder, scope})
		}
		add(places.Settings, &loosen.Settings, false)
		add(places.LocalSettings, &loosen.Settings, false)
		add(places.Options, &loosen.Options, false)
		add(places.LocalOptions, &loosen.Options, false)
		for _, install := range installs {
			for _, entry := range lockedEntries(g.call.Text(path.Join(scope, install.lock))) {
				add(install.lock, nil, false)
				add(path.Join(install.entries, entry), nil, true)
			}
		}
	}
	for _, c := range controls { // a file may be a link into a folder of dotfiles
		if real := resolve(c.path); real != c.path {
			controls = append(controls, control{real, c.loosens, c.isFolder, ""})
		}
	}
	for _, file := range managedSettings {
		controls = append(controls, control{path: file, loosens: &loosen.Settings})
	}
	if entry := env(places.EntryVariable); entry != "" { // a plugin is in no lock
		controls = append(controls, control{path: resolve(entry), isFolder: true})
	}
	return append(controls, g.agentControls()...)
}

func lockedEntries(lock string) []string {
	var fields struct {
		Entries map[string]struct{} `json:"entries"`
	}
	_ = json.Unmarshal([]byte(lock), &fields) // a broken lock names none
	var names []string
	for name := range fields.Entries {
		names = append(names, name)
	}
	slices.Sort(names)
	return names
}

// executables is where the launcher keeps what it runs. Deleting one is harmless.
func (g *guard) executables() string {
	env := g.event.Getenv
	cache := cmp.Or(env("RBA_CACHE_DIR"), cmp.Or(env("XDG_CACHE_HOME"), "~/.cache")+"/rba")
	return g.call.Resolve(cache + "/executables")
}

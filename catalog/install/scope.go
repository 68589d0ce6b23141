// Package install puts entries into a project or a user's settings, and takes them out again.
//
// An [Installer] turns each request into a [Plan], which only reads. [Plan.Apply] carries it out
// in an order that is safe to interrupt at any point. The [Lock] of each [Scope] lists all that
// rba owns there, and nothing else is ever touched.
package install

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/rba/rba/catalog/cache"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/sdk"
)

// A ScopeName says whom an install serves.
type ScopeName string

// The scopes.
const (
	// Project serves everyone who clones the project.
	Project ScopeName = "project"
	// Local serves one user in one project.
	Local ScopeName = "local"
	// User serves one user in every project.
	User ScopeName = "user"
)

// A Site is a project as one user sees it. Its paths are absolute.
type Site struct {
	Project, Home string
	// ConfigDir holds the user's own settings.
	ConfigDir string
	// Cache holds the executables of entries.
	Cache cache.Cache
}

// Locate returns the site of a project for the user that this process runs as.
func Locate(project string) Site {
	site := Site{Project: project, Cache: cache.Locate(project)}
	site.Home, _ = os.UserHomeDir() // with no home there is no user scope
	if dir := places.UserDir(os.Getenv, site.Home); dir != "" {
		site.ConfigDir, _ = filepath.Abs(dir)
	}
	return site
}

// Scopes returns the scopes that the site has, in the order in which their copies of a hook count.
func (s Site) Scopes() []*Scope {
	var scopes []*Scope
	for _, name := range []ScopeName{Project, Local, User} {
		if scope, err := s.Scope(name); err == nil {
			scopes = append(scopes, scope)
		}
	}
	return scopes
}

// Scope returns one of the site's scopes.
func (s Site) Scope(name ScopeName) (*Scope, error) {
	scope := s.projectScope()
	scope.Name = name
	switch {
	case name == User && s.ConfigDir == "":
		return nil, errors.New("there is no user scope, since neither HOME nor CLAUDE_CONFIG_DIR is set")
	case name == User:
		scope.Dir = s.ConfigDir
	case samePlace(s.Project, s.Home) || samePlace(scope.Dir, s.ConfigDir):
		return nil, fmt.Errorf("%s holds your own settings, not a project's; "+
			"use --scope user, or name a project with --project", scope.Dir)
	case name == Local:
		scope.settings, scope.entries = places.LocalSettings, places.LocalEntries
		scope.lock = places.LocalEntries + "/" + places.Lock
	}
	return scope, nil
}

func (s Site) projectScope() *Scope {
	dir := filepath.Join(s.Project, places.Dir)
	return &Scope{Name: Project, Site: s, Dir: dir, settings: places.Settings, lock: places.Lock, entries: places.Entries}
}

func samePlace(a, b string) bool { return sdk.RealPath(a) == sdk.RealPath(b) }

const ignoreName = ".gitignore"

// A Scope is one place to install. Its files are named from Dir, with forward slashes.
type Scope struct {
	Name ScopeName
	Site Site
	// Dir is the project's .claude, or the user's.
	Dir string

	settings, lock, entries string
}

// Path returns the absolute path of one of the scope's files.
func (s *Scope) Path(file string) string { return filepath.Join(s.Dir, filepath.FromSlash(file)) }

// SettingsPath returns the file that the scope's handlers go to.
func (s *Scope) SettingsPath() string { return s.Path(s.settings) }

// Cache returns the folders in which the scope's launchers look for executables.
func (s *Scope) Cache() cache.Cache {
	if s.Name == User {
		return s.Site.Cache.Outside(s.Site.Project)
	}
	return s.Site.Cache
}

// LockPath returns the file of the scope's [Lock].
func (s *Scope) LockPath() string { return s.Path(s.lock) }

// EntriesPath returns the folder that holds a folder for each entry.
func (s *Scope) EntriesPath() string { return s.Path(s.entries) }

// Command returns the command line that runs a verb of rba on this scope.
func (s *Scope) Command(words ...string) string {
	if s.Name != Project {
		words = append(words, "--scope", string(s.Name))
	}
	return "rba " + strings.Join(words, " ")
}

func (s *Scope) folder(entry string) string { return path.Join(s.entries, entry) }

// root spells an entry's folder for its handlers. A local one is absolute, because the client
// loads local settings also from a subfolder, and then takes that for the project.
func (s *Scope) root(entry string) string {
	folder := s.Path(s.folder(entry))
	switch {
	case s.Name == Project:
		return claude.ProjectDir + "/" + places.Dir + "/" + s.folder(entry)
	case s.Name == User && sdk.Within(s.Site.Home, folder):
		below, _ := filepath.Rel(s.Site.Home, folder) // Within has done the same
		return "${HOME}/" + filepath.ToSlash(below)
	}
	return filepath.ToSlash(folder)
}

// neighbours maps the skills, agents and the like of a project's other scope, which lie in the
// same folders as this one's, to their entries.
func (s *Scope) neighbours() map[string]string {
	files := map[string]string{}
	if s.Name == User {
		return files
	}
	other, err := s.Site.Scope(map[ScopeName]ScopeName{Project: Local, Local: Project}[s.Name])
	if err != nil {
		return files
	}
	lock, err := other.ReadLock()
	if err != nil {
		return files // its files then count as the user's
	}
	for name, record := range lock.Entries {
		for file := range record.Files {
			if isComponent(file) {
				files[file] = name
			}
		}
	}
	return files
}

// An Installed is an entry that one of a site's scopes holds.
type Installed struct {
	Name    string    `json:"name"`
	Scope   ScopeName `json:"scope"`
	Version string    `json:"version,omitempty"`
	Source  Source    `json:"source"`
	Digest  string    `json:"digest"`
	// Dir is the entry's folder.
	Dir string `json:"-"`
	// Components names its skills, agents and the like, as skills/review.
	Components []string `json:"-"`
	// Hooks names the hooks that the entry brings, and Disabled those of them that are off.
	Hooks    []string `json:"hooks"`
	Disabled []string `json:"disabled,omitempty"`
	// Agents are those besides Claude Code in whose own files the entry is registered.
	Agents []string `json:"agents,omitempty"`
	// OptionsOff is set for a bundle whose options are disabled.
	OptionsOff bool `json:"optionsOff,omitempty"`
}

// IsOff reports whether the entry has been disabled as a whole.
func (i Installed) IsOff() bool {
	return i.OptionsOff || (len(i.Hooks) > 0 && len(i.Disabled) == len(i.Hooks))
}

// Installed lists what the site's locks record, by scope and then by name. It reads nothing else.
// The error is that of the first lock that cannot be read, and the rest are listed all the same.
func (s Site) Installed() ([]Installed, error) {
	var all []Installed
	var fault error
	for _, scope := range s.Scopes() {
		lock, err := scope.ReadLock()
		if fault = cmp.Or(fault, err); err != nil {
			continue
		}
		for _, name := range lock.Names() {
			record := lock.Entries[name]
			entry := Installed{
				Name: name, Scope: scope.Name, Version: record.Version, Source: record.Source,
				Dir: scope.Path(scope.folder(name)), Hooks: record.HookNames(), Components: record.Components(),
				Agents: record.Agents,
				Digest: record.Digest, OptionsOff: lock.OptionsFile(name) != "" && lock.IsDisabled(name),
			}
			for _, hook := range entry.Hooks {
				if lock.IsDisabled(hook) {
					entry.Disabled = append(entry.Disabled, hook)
				}
			}
			all = append(all, entry)
		}
	}
	return all, fault
}

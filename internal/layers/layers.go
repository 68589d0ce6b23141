// Package layers finds and reads the files that hold hooks' options. The runner and rba doctor share
// it, so that they agree on which files count.
package layers

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/rba/rba/internal/places"
)

// A Scope says whose a file is.
type Scope int

// The scopes. Only Project is the same in every clone.
const (
	User Scope = iota
	Project
	Local
	// Plugin is a bundle that Claude Code has loaded as a plugin.
	Plugin
)

// A File is one layer of options.
type File struct {
	Path  string
	Scope Scope
	// Bundle is the name of the folder that a bundle's options lie in, and "" for the three plain files.
	Bundle string
	// Sections holds each hook's options by its name.
	Sections map[string]json.RawMessage
	Err      error

	// outer holds the file's own keys, among which a hook's name is a mistake.
	outer map[string]json.RawMessage
}

// InProject reports whether the file comes with the project, which the user need not trust.
func (f File) InProject() bool { return f.Scope == Project || f.Scope == Local }

// Section returns one hook's options by their names.
func (f File) Section(hook string) (map[string]json.RawMessage, error) {
	if f.outer[hook] != nil && hook != "hooks" {
		return nil, fmt.Errorf(`%s: the options of %s must stand inside "hooks"`, f.Path, hook)
	}
	var section map[string]json.RawMessage
	if raw := f.Sections[hook]; raw != nil && json.Unmarshal(raw, &section) != nil {
		return nil, fmt.Errorf("%s: the options of %s must be an object", f.Path, hook)
	}
	return section, f.Err
}

// A Site is where a hook runs.
type Site struct {
	// Project is the project's root, and Config the user's folder of settings, if any.
	Project, Config string
	// Plugin is the folder of the plugin that the hook runs from, if any.
	Plugin string
	// Disabled are the names in RBA_DISABLE.
	Disabled []string
}

// DisableVariable holds the names of hooks and entries that are off for one run.
const DisableVariable = "RBA_DISABLE"

// Disabled returns the names in a value of [DisableVariable].
func Disabled(value string) []string {
	return strings.FieldsFunc(value, func(r rune) bool { return r == ',' || r == ' ' })
}

// SiteOf returns the site of a hook that runs from an entry's folder, under a value of [DisableVariable].
func SiteOf(project, config, entry, disable string) Site {
	site := Site{Project: project, Config: config, Disabled: Disabled(disable)}
	if !IsInstalled(entry) {
		site.Plugin = entry
	}
	return site
}

// IsInstalled tells a folder that rba install wrote from a plugin's.
func IsInstalled(entry string) bool {
	parent := filepath.Base(filepath.Dir(filepath.Clean(entry)))
	return parent == places.Entries || parent == places.LocalEntries
}

// Read returns the layers that exist, the weakest first: every bundle's options, and then the three
// files. A bundle's options hold for a hook whichever entry runs it, unless that bundle is disabled.
func (s Site) Read() []File {
	var bundles, plain []File
	if s.Plugin != "" {
		own := File{Path: filepath.Join(s.Plugin, places.BundleOptions), Scope: Plugin, Bundle: filepath.Base(s.Plugin)}
		bundles = existing(own)
	}
	for _, scope := range s.scopes() {
		bundles = append(bundles, s.bundlesIn(scope)...)
		plain = append(plain, existing(File{Path: scope.options, Scope: scope.name})...)
	}
	return append(bundles, plain...)
}

// The places of one scope.
type scopePlaces struct {
	name                   Scope
	options, entries, lock string
}

func (s Site) scopes() []scopePlaces {
	shared := func(name Scope, dir string) scopePlaces {
		in := func(file string) string { return filepath.Join(dir, file) }
		return scopePlaces{name, in(places.Options), in(places.Entries), in(places.Lock)}
	}
	var scopes []scopePlaces
	if s.Config != "" {
		scopes = append(scopes, shared(User, s.Config))
	}
	dir := filepath.Join(s.Project, places.Dir)
	if dir != filepath.Clean(s.Config) {
		scopes = append(scopes, shared(Project, dir))
	}
	local := filepath.Join(dir, places.LocalEntries)
	options := filepath.Join(dir, places.LocalOptions)
	return append(scopes, scopePlaces{Local, options, local, filepath.Join(local, places.Lock)})
}

func (s Site) bundlesIn(scope scopePlaces) []File {
	var files []File
	children, _ := os.ReadDir(scope.entries) // most scopes have no such folder
	for _, child := range children {
		if name := child.Name(); child.IsDir() && !slices.Contains(s.Disabled, name) {
			file := File{Path: filepath.Join(scope.entries, name, places.BundleOptions), Scope: scope.name, Bundle: name}
			files = append(files, existing(file)...)
		}
	}
	if len(files) == 0 {
		return nil
	}
	disabled := readLock(scope.lock).Disabled
	return slices.DeleteFunc(files, func(f File) bool { return slices.Contains(disabled, f.Bundle) })
}

// existing reads a file, and leaves it out if it is missing or blank.
func existing(f File) []File {
	if f.Err = f.read(); f.outer == nil && f.Err == nil {
		return nil
	}
	return []File{f}
}

func (f *File) read() error {
	data, err := readJSON(f.Path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil
	} else if err != nil || len(bytes.TrimSpace(data)) == 0 {
		return err
	}
	var file struct {
		Hooks map[string]json.RawMessage `json:"hooks"`
	}
	err = cmp.Or(json.Unmarshal(data, &file), json.Unmarshal(data, &f.outer))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n"))
		return fmt.Errorf("%s:%d: options must be plain JSON in UTF-8: %w", f.Path, line, err)
	} else if err != nil {
		return fmt.Errorf(`%s: options must have the form {"hooks": {"NAME": {...}}}`, f.Path)
	}
	f.Sections = file.Hooks
	return nil
}

func readJSON(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	return bytes.TrimPrefix(data, []byte("\ufeff")), err
}

package sdk

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
)

// BundleOptionsFile is the file of an installed bundle that holds its options, in the form of rba.json.
const BundleOptionsFile = "rba-options.json"

// An optionsFile is one layer of options.
type optionsFile struct {
	path string
	// ofProject is true for a file that comes with the project, and ofBundle for a bundle's in any scope.
	ofProject, ofBundle bool

	sections map[string]json.RawMessage
	err      error
}

// optionsFiles returns the layers that exist, the weakest first. They are read once for all hooks.
func (e *Event) optionsFiles() []optionsFile {
	return memoized(e.ofProcess, func() []optionsFile {
		var files []optionsFile
		for _, file := range e.optionsPlaces() {
			if file.sections, file.err = readSections(file.path); file.sections != nil || file.err != nil {
				files = append(files, file)
			}
		}
		return files
	})
}

func (e *Event) usersOptionsFiles() []optionsFile {
	return slices.DeleteFunc(slices.Clone(e.optionsFiles()), func(file optionsFile) bool { return file.ofProject })
}

// optionsPlaces lists every installed bundle's options and then the three files. A bundle's options
// hold for a hook whichever entry runs it, since only one of the bundles that include it does.
func (e *Event) optionsPlaces() []optionsFile {
	var bundles, files []optionsFile
	config := e.ConfigDir()
	if config != "" {
		bundles = bundleOptionsIn(filepath.Join(config, sharedEntries), false)
		files = []optionsFile{{path: filepath.Join(config, "rba.json")}}
	}
	project := filepath.Join(e.settingsRoot(), settingsDir)
	if project != filepath.Clean(config) {
		bundles = append(bundles, bundleOptionsIn(filepath.Join(project, sharedEntries), true)...)
		files = append(files, optionsFile{path: filepath.Join(project, "rba.json"), ofProject: true})
	}
	bundles = append(bundles, bundleOptionsIn(filepath.Join(project, localEntries), true)...)
	files = append(files, optionsFile{path: filepath.Join(project, "rba.local.json"), ofProject: true})

	if entry := e.Getenv(entryVariable); entry != "" && !isInstalledEntry(entry) { // it runs as a plugin
		own := optionsFile{path: filepath.Join(entry, BundleOptionsFile), ofBundle: true}
		bundles = slices.Insert(bundles, 0, own)
	}
	return append(bundles, files...)
}

func bundleOptionsIn(entries string, ofProject bool) []optionsFile {
	var files []optionsFile
	children, _ := os.ReadDir(entries) // most scopes have no such folder
	for _, child := range children {
		if child.IsDir() {
			path := filepath.Join(entries, child.Name(), BundleOptionsFile)
			files = append(files, optionsFile{path: path, ofProject: ofProject, ofBundle: true})
		}
	}
	return files
}

// readSections returns each hook's options by its name. A missing or blank file has none.
func readSections(path string) (map[string]json.RawMessage, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	data = bytes.TrimPrefix(data, byteOrderMark)
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, nil
	}
	var file struct {
		Hooks map[string]json.RawMessage `json:"hooks"`
	}
	err = json.Unmarshal(data, &file)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n"))
		return nil, fmt.Errorf("%s:%d: options must be plain JSON in UTF-8: %w", path, line, err)
	} else if err != nil {
		return nil, fmt.Errorf(`%s: options must have the form {"hooks": {"NAME": {...}}}`, path)
	}
	return file.Hooks, nil
}

func (f optionsFile) section(hook string) (map[string]json.RawMessage, error) {
	var section map[string]json.RawMessage
	if raw := f.sections[hook]; raw != nil && json.Unmarshal(raw, &section) != nil {
		return nil, fmt.Errorf("%s: the options of %s must be an object", f.path, hook)
	}
	return section, f.err
}

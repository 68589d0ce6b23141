package build

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/templates"
)

// NoHooks is a plugin's hooks.json with no handlers yet.
const NoHooks = "{\n  \"hooks\": {}\n}\n"

// Generated returns the files that rba keeps up to date in a bundle's source, each as it should
// be now. What the bundle's author wrote in them stays byte for byte.
func Generated(bundle *catalog.Entry) ([]catalog.File, error) {
	if bundle.Built || bundle.Kind != catalog.Bundle {
		return nil, nil
	}
	var current []catalog.File
	for _, name := range []string{catalog.PluginHooksFile, catalog.ReadmeFile, catalog.LauncherFile} {
		if data, err := bundle.ReadFile(name); err == nil {
			current = append(current, catalog.File{Path: name, Data: data})
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	files, err := WithGenerated(bundle, current)
	// A file named run that is not the launcher is the author's own.
	return slices.DeleteFunc(files, func(file catalog.File) bool {
		return file.Path == catalog.LauncherFile && !IsLauncher(file.Data)
	}), err
}

// WithGenerated brings the generated parts among a bundle's files up to date, and adds those that are missing.
func WithGenerated(bundle *catalog.Entry, files []catalog.File) ([]catalog.File, error) {
	hooks, err := readableHooks(bundle)
	if err != nil {
		return nil, err
	}
	f := Folder{Files: files}
	if len(hooks) > 0 || len(bundle.OwnHandlers()) < len(bundle.Handlers) {
		data, err := withHookHandlers([]byte(cmp.Or(string(f.get(catalog.PluginHooksFile)), NoHooks)), bundle, hooks)
		if err != nil {
			return nil, jsondoc.InFile(bundle.Path(catalog.PluginHooksFile), err)
		}
		f.set(catalog.PluginHooksFile, data)
	}
	if readme := f.get(catalog.ReadmeFile); len(hooks) > 0 || strings.Contains(string(readme), sectionStart) {
		f.set(catalog.ReadmeFile, withHooksSection(readme, bundle, hooks))
	}
	if len(hooks) > 0 {
		if launcher := f.get(catalog.LauncherFile); launcher != nil && !IsLauncher(launcher) {
			return nil, fmt.Errorf("%s: a bundle needs this name for its launcher; rename yours",
				bundle.Path(catalog.LauncherFile))
		}
		f.set(catalog.LauncherFile, templates.Launcher)
	}
	return f.Files, nil
}

func withHookHandlers(data []byte, bundle *catalog.Entry, hooks []*catalog.Entry) ([]byte, error) {
	var want []claude.Registration
	for _, hook := range hooks {
		want = append(want, hookHandlers(bundle, hook)...)
	}
	want = catalog.Merge(want)
	doc, err := jsondoc.Parse(data)
	if err == nil {
		doc, err = claude.Unregister(doc, func(r claude.Registration) bool {
			if i := slices.IndexFunc(want, r.Equal); i >= 0 {
				want = slices.Delete(want, i, i+1)
				return false
			}
			return bundle.IsGenerated(r.Handler)
		}, "/hooks")
	}
	if err == nil {
		doc, err = claude.Register(doc, want)
	}
	if err != nil {
		return nil, err
	}
	return doc.Data, nil
}

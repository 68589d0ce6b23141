package trial

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/build"
	"github.com/rba/rba/catalog/options"
	"github.com/rba/rba/sdk"
)

// withConfiguredHooks returns a bundle that also includes the hooks that it only has options for,
// so that its cases can prove those options too.
func withConfiguredHooks(bundle *catalog.Entry) *catalog.Entry {
	if bundle.Built || bundle.BundleOptions == nil {
		return bundle
	}
	whole := *bundle
	whole.Includes = slices.Clone(bundle.Includes)
	for _, name := range options.Hooks(bundle.BundleOptions) {
		if _, err := bundle.Catalog.FindHook(name); err == nil && !slices.Contains(whole.Includes, name) {
			whole.Includes = append(whole.Includes, name)
		}
	}
	return &whole
}

// endWatching takes watch mode out of the options among a bundle's files. A watched rule answers as
// if it were not there, so no case could tell a sound one from one that never matches.
func endWatching(bundle *catalog.Entry, files []catalog.File) error {
	i := slices.IndexFunc(files, func(f catalog.File) bool { return f.Path == catalog.BundleOptionsFile })
	if i < 0 || bundle.BundleOptions == nil {
		return nil
	}
	var sections map[string]any
	if err := json.Unmarshal(bundle.BundleOptions, &sections); err != nil {
		return err
	}
	isWatch := func(_ string, mode any) bool { return mode == string(sdk.Watch) }
	hooks, _ := withConfiguredHooks(bundle).Hooks() // it has been built
	for _, hook := range hooks {
		section, _ := sections[hook.Name].(map[string]any)
		if options.Of(hook).Shares("mode") && isWatch("", section["mode"]) {
			delete(section, "mode")
		}
		if modes, ok := section["modes"].(map[string]any); ok && options.Of(hook).Shares("modes") {
			maps.DeleteFunc(modes, isWatch)
		}
	}
	var err error
	files[i], err = build.OptionsFile(sections)
	return err
}

// sections returns a case's options by the names of their hooks. A hook's case gives just its own,
// and a bundle's gives them as the bundle does.
func (c Case) sections(entry *catalog.Entry, hook string) map[string]any {
	if entry.Kind == catalog.Hook || hook != entry.Name {
		return map[string]any{hook: c.Options}
	}
	if wrapped, ok := c.Options["hooks"].(map[string]any); ok {
		return wrapped
	}
	isGiven := func(name string) bool { return c.Options[name] != nil }
	if slices.ContainsFunc(withConfiguredHooks(entry).Includes, isGiven) {
		return c.Options
	}
	return map[string]any{hook: c.Options} // for the bundle's own scripts
}

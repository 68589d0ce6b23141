// Package options knows which options and rules a hook has, what the formats in its schema mean, and
// how to say options in words. Validation, the doctor, pages and plans all ask here.
package options

import (
	"io/fs"
	"path"
	"slices"
	"sync"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/build"
	"github.com/rba/rba/catalog/buildid"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/schemas"
)

// A Runner is what starts a hook, and so decides whether it has the [Common] options.
type Runner int

// The runners.
const (
	// Script is any handler that is not a Go hook's.
	Script Runner = iota
	// OldGo is a Go hook that rba 0.1.0 built, which knows neither modes nor bundles' options.
	OldGo
	Go
)

// A Hook is what decides which options a hook takes.
type Hook struct {
	Name   string
	Runner Runner
	// Schema is that of its own options, or nil.
	Schema *jsondoc.Doc
	// Rules say what each of the rules in its code objects to.
	Rules map[string]string
}

// Common returns the schema of the options that every Go hook takes.
var Common = sync.OnceValue(func() *jsondoc.Doc {
	data, _ := schemas.Files.ReadFile("rba.json") // it is embedded, and a test reads it
	file, _ := jsondoc.Parse(data)
	common, _ := jsondoc.Parse(file.Raw(file.Root.Find("/definitions/common")))
	return common
})

// Of describes a standalone hook, or one of a built bundle.
func Of(entry *catalog.Entry) Hook {
	h := describe(entry.Name, entry.Meta)
	switch {
	case entry.Kind != catalog.Hook:
	case entry.Built:
		// A built bundle keeps its hooks two folders down.
		for _, dir := range []string{entry.Dir, path.Join(entry.Dir, "../..")} {
			h.Runner = max(h.Runner, runnerIn(entry.Catalog.FS, dir, entry.Name))
		}
	case build.IsCompiled(entry):
		h.Runner = Go
	}
	return h
}

// InFolder describes the hooks of an installed entry.
func InFolder(folder fs.FS) []Hook {
	var hooks []Hook
	folder = catalog.Unpacked(folder)
	files, _ := fs.Glob(folder, "hooks/*/"+catalog.MetaFile) // the pattern is valid
	for _, file := range files {
		var meta catalog.Meta
		data, _ := catalog.ReadFile(folder, file)
		if doc, err := jsondoc.Parse(data); err == nil {
			_ = doc.Decode(doc.Root, &meta) // what cannot be read declares nothing
		}
		h := describe(path.Base(path.Dir(file)), meta)
		h.Runner = runnerIn(folder, ".", h.Name)
		hooks = append(hooks, h)
	}
	return hooks
}

func describe(name string, meta catalog.Meta) Hook {
	schema, _ := jsondoc.Parse(meta.Options) // most hooks have none
	return Hook{Name: name, Schema: schema, Rules: meta.Rules}
}

func runnerIn(fsys fs.FS, dir, hook string) Runner {
	data, _ := catalog.ReadFile(fsys, path.Join(dir, catalog.BuildIDFile)) // without one it has no Go hooks
	if slices.Contains(buildid.Parse(data).Hooks(), hook) {
		return Go
	}
	if _, err := fs.Stat(fsys, path.Join(dir, catalog.SourceDir, "hooks", hook)); err == nil {
		return OldGo
	}
	return Script
}

func (h Hook) schema() *jsondoc.Node {
	if h.Schema == nil {
		return nil
	}
	return h.Schema.Root
}

// Own returns the schemas of the options that the hook declares, each under its key.
func (h Hook) Own() []*jsondoc.Node {
	var own []*jsondoc.Node
	for _, part := range PartsOf(h.schema(), h.schema()) {
		own = append(own, part.Get("properties").Members()...)
	}
	return own
}

// Declares reports whether the hook has an option of its own by this name.
func (h Hook) Declares(option string) bool { return slices.ContainsFunc(h.Own(), hasKey(option)) }

// Shared is like [Hook.Own], for the [Common] options. One that the hook declares itself is not among them.
func (h Hook) Shared() []*jsondoc.Node {
	if h.Runner != Go {
		return nil
	}
	common := slices.Clone(Common().Root.Get("properties").Members())
	return slices.DeleteFunc(common, func(option *jsondoc.Node) bool { return h.Declares(option.Key.Text) })
}

// Shares reports whether an option is one of [Hook.Shared].
func (h Hook) Shares(option string) bool { return slices.ContainsFunc(h.Shared(), hasKey(option)) }

// IsCommon reports whether an option has the name of one of the [Common] ones.
func IsCommon(option string) bool { return Common().Root.Get("properties").Get(option) != nil }

func hasKey(key string) func(*jsondoc.Node) bool {
	return func(member *jsondoc.Node) bool { return member.Key.Text == key }
}

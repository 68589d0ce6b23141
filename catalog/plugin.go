package catalog

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
)

// WaiversKey holds waivers in a plugin's hooks.json, or in the metadata of its plugin.json.
const WaiversKey = "x-rba-waivers"

// Plugin is the part of a plugin.json that rba writes.
type Plugin struct {
	Name        string `json:"name"`
	Version     string `json:"version,omitempty"`
	Description string `json:"description,omitempty"`
	Author      Person `json:"author,omitzero"`
}

// A Person is the author of a plugin or the owner of a marketplace.
type Person struct {
	Name string `json:"name"`
}

// A pluginPlace is a folder to read as a plugin. One that no marketplace lists has only a name for its listing.
type pluginPlace struct {
	dir     string
	listing Listing
	// keepsName is set where the listing names the entry, rather than its manifest.
	keepsName bool
}

func readPlugin(c *Catalog, place pluginPlace) *Entry {
	dir, name := place.dir, place.listing.Name
	e := &Entry{Catalog: c, Dir: dir, Name: name, Kind: Bundle, listing: place.listing}
	if !fs.ValidPath(dir) {
		e.Err = fmt.Errorf("the source of %s, %s, leads outside %s", name, dir, c)
		return e
	}
	if _, err := fs.Stat(c.FS, dir); err != nil {
		e.Err = e.fileError(".", err)
		return e
	}
	var bundle BundleMeta
	plugin, manifest := e.readManifest()
	meta := e.decode(BundleMetaFile, &bundle)
	if !place.keepsName {
		e.Name = cmp.Or(plugin.Name, name)
	}
	e.Includes, e.Built = bundle.Hooks, e.Has(BuildIDFile) && e.Has(LauncherFile)
	e.Meta = Meta{
		Name: e.Name, Version: cmp.Or(plugin.Version, e.listing.Version()),
		Description: cmp.Or(plugin.Description, e.listing.Description),
		Primitive:   bundle.Primitive, Facets: bundle.Facets, Waivers: bundle.Waivers,
	}
	if manifest != nil {
		e.manifest = manifest.Root
		e.addWaivers(manifest.Root.Get("metadata"))
	}
	e.readOptions(meta)
	e.readWrapped(PluginHooksFile)
	e.readDeclaredHooks(PluginFile, manifest, e.manifest)
	e.readDeclaredHooks(MarketplaceFile, e.listing.doc, e.listing.node)
	e.checkName()
	if e.Built && slices.Equal(e.Includes, []string{e.Name}) {
		e.Kind, e.Includes = Hook, nil
		e.decode(path.Join("hooks", e.Name, MetaFile), &e.Meta)
	}
	return e
}

// readManifest is as lenient as the client, which leaves out a describing field of the wrong type.
func (e *Entry) readManifest() (Plugin, *jsondoc.Doc) {
	doc := e.parse(PluginFile)
	if doc == nil {
		return Plugin{}, nil
	}
	if !doc.Root.Is(jsondoc.Object) {
		e.fail(PluginFile, doc.Errorf(doc.Root, "the file must hold an object"))
	}
	for _, key := range []string{"name", "version"} {
		if value := doc.Root.Get(key); value != nil && !value.Is(jsondoc.String) {
			e.fail(PluginFile, doc.Errorf(value, "%q must be text", key))
		}
	}
	text := func(key string) string { return doc.Root.Get(key).Str() }
	return Plugin{Name: text("name"), Version: text("version"), Description: text("description")}, doc
}

// readDeclaredHooks reads the further files or inline event maps that a manifest or a listing names.
func (e *Entry) readDeclaredHooks(name string, doc *jsondoc.Doc, holder *jsondoc.Node) {
	for _, source := range holder.Get("hooks").OneOrMany() {
		switch file := path.Clean(source.Str()); {
		case !source.Is(jsondoc.String):
			e.readEventMap(name, doc, source)
		case !fs.ValidPath(file) || !e.Has(file):
			e.fail(name, doc.Errorf(source, "the plugin has no file %s", source.Text))
		case file != PluginHooksFile:
			e.readWrapped(file)
		}
	}
}

func (e *Entry) readWrapped(file string) {
	doc := e.parse(file)
	if doc == nil {
		return
	}
	if doc.Root.Get("hooks") == nil && doc.Root.Get("modules") == nil {
		e.fail(file, doc.Errorf(doc.Root, `a plugin's events must be wrapped in {"hooks": ...}`))
	}
	e.addWaivers(doc.Root)
	e.readEventMap(file, doc, doc.Root.Get("hooks"))
}

// addWaivers reads those that a plugin with no rba-meta.json keeps under a key that the client ignores.
func (e *Entry) addWaivers(holder *jsondoc.Node) {
	for _, waiver := range holder.Get(WaiversKey).Members() {
		if e.Meta.Waivers == nil {
			e.Meta.Waivers = map[string]string{}
		}
		e.Meta.Waivers[waiver.Key.Text] = waiver.Str()
	}
}

// builtHook returns one of the hooks of a built bundle, which carries their meta.json files.
func (e *Entry) builtHook(name string) *Entry {
	hook := &Entry{Catalog: e.Catalog, Dir: path.Join(e.Dir, "hooks", name), Name: name, Kind: Hook, Built: true}
	hook.checkName()
	hook.decode(MetaFile, &hook.Meta)
	hook.Handlers = slices.DeleteFunc(e.Unmerged(), func(r claude.Registration) bool { return HookOf(r.Handler) != name })
	return hook
}

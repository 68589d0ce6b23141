package build

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/newline"
)

// describe writes the files that make the folder a plugin, all but the manifest.
func (f *Folder) describe(hooks []*catalog.Entry) error {
	if f.entry.Kind == catalog.Hook {
		meta := f.entry.Meta
		data, err := jsondoc.MarshalTidy(catalog.BundleMeta{
			Primitive: meta.Primitive, Facets: meta.Filled(), Hooks: []string{f.Name},
		})
		if err != nil {
			return err
		}
		f.set(catalog.BundleMetaFile, data)
	}
	if len(hooks) > 0 {
		f.set(catalog.ReadmeFile, withHooksSection(f.get(catalog.ReadmeFile), f.entry, hooks))
	}
	if slices.ContainsFunc(hooks, IsCompiled) {
		data, err := jsondoc.MarshalTidy(f.Handlers)
		if err != nil {
			return err
		}
		f.set(catalog.UnmergedFile, data)
	}
	return f.writeHooksFile()
}

// writeHooksFile lists every handler in hooks/hooks.json, and keeps that file's other keys.
func (f *Folder) writeHooksFile() error {
	doc, err := f.document(catalog.PluginHooksFile, "{}\n")
	if err == nil {
		doc, err = doc.Set(doc.Root, "hooks", struct{}{})
	}
	if err == nil {
		doc, err = claude.Register(doc, catalog.Merge(f.Handlers))
	}
	if err != nil {
		return jsondoc.InFile(f.entry.Path(catalog.PluginHooksFile), err)
	}
	f.set(catalog.PluginHooksFile, doc.Data)
	return nil
}

// writeManifest comes last, because the version carries the digest of all the rest: the client skips an
// update whose version is unchanged.
func (f *Folder) writeManifest() error {
	info := f.entry.Catalog.Info
	fresh, err := jsondoc.Marshal(catalog.Plugin{
		Name: f.Name, Version: f.Version, Description: f.entry.Meta.Description,
		Author: catalog.Person{Name: cmp.Or(info.Owner, info.Name, "unknown")},
	})
	if err != nil {
		return err
	}
	doc, err := f.document(catalog.PluginFile, string(fresh))
	if err == nil && doc.Root.Get("hooks") != nil {
		doc, err = doc.Remove(doc.Root.Get("hooks")) // those handlers are now in hooks/hooks.json
	}
	if err == nil {
		doc, err = f.entry.CompleteManifest(doc, catalog.TreeOf(f.Files))
	}
	if err == nil {
		f.set(catalog.PluginFile, doc.Data)
		sortFiles(f.Files)
		release, _, _ := strings.Cut(f.Version, "+")
		doc, err = doc.Set(doc.Root, "version", release+"+"+f.digest())
	}
	if err != nil {
		return jsondoc.InFile(f.entry.Path(catalog.PluginFile), err)
	}
	f.set(catalog.PluginFile, doc.Data)
	return nil
}

// document parses one of the folder's files, or the fallback if there is none. The client drops a
// plugin's hooks over a byte order mark, so none is kept.
func (f *Folder) document(name, fallback string) (*jsondoc.Doc, error) {
	text := cmp.Or(strings.TrimPrefix(string(newline.ToLF(f.get(name))), "\ufeff"), fallback)
	doc, err := jsondoc.Parse([]byte(text))
	if err == nil && !doc.Root.Is(jsondoc.Object) {
		return nil, doc.Errorf(doc.Root, "%s must hold an object", path.Base(name))
	}
	return doc, err
}

func (f *Folder) get(name string) []byte {
	if i := f.index(name); i >= 0 {
		return f.Files[i].Data
	}
	return nil
}

func (f *Folder) set(name string, data []byte) {
	if i := f.index(name); i >= 0 {
		f.Files[i].Data = data
	} else {
		f.Files = append(f.Files, catalog.File{Path: name, Data: data})
	}
}

func (f *Folder) index(name string) int {
	return slices.IndexFunc(f.Files, func(file catalog.File) bool { return file.Path == name })
}

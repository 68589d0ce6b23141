package build

import (
	"slices"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/sdk"
)

// OptionsFile returns the file from which hooks read a bundle's options, given by the hooks' names.
func OptionsFile(sections any) (catalog.File, error) {
	data, err := jsondoc.MarshalTidy(map[string]any{"hooks": sections})
	return catalog.File{Path: catalog.BundleOptionsFile, Data: data}, err
}

// moveOptions takes a bundle's options out of its metadata, and puts them where hooks read them. No
// entry may bring that file by itself, since its options would then be in force unseen.
func (f *Folder) moveOptions() error {
	if f.entry.BundleOptions == nil {
		return f.reserve(catalog.BundleOptionsFile)
	}
	meta, err := f.document(catalog.BundleMetaFile, "{}\n")
	if err == nil && meta.Root.Get("options") != nil {
		meta, err = meta.Remove(meta.Root.Get("options"))
	}
	if err != nil {
		return jsondoc.InFile(f.entry.Path(catalog.BundleMetaFile), err)
	}
	f.set(catalog.BundleMetaFile, meta.Data)
	file, err := OptionsFile(f.entry.BundleOptions)
	if err != nil {
		return err
	}
	return f.add(file)
}

// watching returns the hooks of which the bundle's options let no rule stop anything.
func (f *Folder) watching(hooks []*catalog.Entry) []string {
	options, err := jsondoc.Parse(f.entry.BundleOptions)
	if err != nil {
		return nil // it has none
	}
	stops := func(mode *jsondoc.Node) bool { return mode.Str() != string(sdk.Watch) }
	var names []string
	for _, hook := range hooks {
		section := options.Root.Get(hook.Name)
		if !stops(section.Get("mode")) && !slices.ContainsFunc(section.Get("modes").Members(), stops) {
			names = append(names, hook.Name)
		}
	}
	return names
}

package catalog

import (
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/sdk"
)

// BundleOptionsFile holds a built bundle's options, which its source has in [BundleMetaFile].
const BundleOptionsFile = sdk.BundleOptionsFile

// OptionSections returns the map from hooks' names to their options. A bundle may give it bare, or
// wrapped in "hooks" as rba.json does.
func OptionSections(options *jsondoc.Node) *jsondoc.Node {
	if wrapped := options.Get("hooks"); wrapped != nil {
		return wrapped
	}
	return options
}

// readOptions takes a built entry's options from the file that its hooks will read.
func (e *Entry) readOptions(meta *jsondoc.Doc) {
	file, doc := BundleMetaFile, meta
	if e.Built {
		file, doc = BundleOptionsFile, e.parse(BundleOptionsFile)
	}
	if doc == nil {
		return
	}
	sections := OptionSections(doc.Root.Get("options"))
	if e.Built {
		sections = doc.Root.Get("hooks")
	}
	switch {
	case sections == nil || sections.Is(jsondoc.Null):
	case !sections.Is(jsondoc.Object):
		e.fail(file, doc.Errorf(sections, `options must have the form {"hooks": {"NAME": {...}}}`))
	case len(sections.Members()) > 0:
		e.BundleOptions = doc.Raw(sections)
	}
}

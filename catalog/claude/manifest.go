package claude

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/schemas"
)

// OnlyDescribes holds for a field of plugin.json that the client leaves out when it is malformed.
// A fault in any other costs the whole plugin.
func OnlyDescribes(field string) bool {
	return slices.Contains([]string{"author", "description", "displayName", "homepage", "keywords", "license", "metadata", "repository"}, field)
}

// IsReservedName holds for a plugin's name that claude plugin validate rejects as Anthropic's own.
func IsReservedName(name string) bool {
	return strings.HasPrefix(name, "claude-") || strings.HasPrefix(name, "anthropic-")
}

var manifestSchema = sync.OnceValue(func() *jsonschema.Schema {
	data, _ := schemas.Files.ReadFile("plugin.json") // with none, it does not compile
	return jsonschema.MustCompileString("rba:///plugin.json", string(data))
})

// checkManifest returns the place of a fault for which the client drops the plugin.
func checkManifest(doc *jsondoc.Doc) error {
	var fields map[string]any
	if err := doc.Decode(doc.Root, &fields); err != nil {
		return err
	}
	maps.DeleteFunc(fields, func(field string, _ any) bool { return OnlyDescribes(field) })
	invalid, ok := errors.AsType[*jsonschema.ValidationError](manifestSchema().Validate(fields))
	if !ok {
		return nil
	}
	for len(invalid.Causes) > 0 {
		invalid = invalid.Causes[0]
	}
	field, _, _ := strings.Cut(strings.TrimPrefix(invalid.InstanceLocation, "/"), "/")
	if at := doc.Root.Get(field); at != nil {
		return doc.Errorf(at, "the manifest's %q is not valid", field)
	}
	return doc.Errorf(doc.Root, `the manifest has no "name"`)
}

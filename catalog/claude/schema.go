package claude

import (
	"errors"
	"net/url"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/schemas"
	"github.com/rba/rba/sdk/secret"
)

// The schemas say which values the client accepts. rba validate explains faults from the same files.
var (
	manifestSchema = lazySchema("plugin.json", "")
	settingsSchema = lazySchema("settings.json", "")
	handlerSchema  = lazySchema("hooks.json", "/definitions/handler")
)

func lazySchema(name, pointer string) func() *jsonschema.Schema {
	return sync.OnceValue(func() *jsonschema.Schema {
		compiler := jsonschema.NewCompiler()
		file, err := schemas.Files.Open(name)
		if err == nil {
			err = compiler.AddResource("rba:///"+name, file)
		}
		if err != nil {
			panic(err)
		}
		return compiler.MustCompile("rba:///" + name + "#" + pointer)
	})
}

// checkValue returns the first place at which a node, decoded as value, departs from a schema.
func checkValue(schema *jsonschema.Schema, doc *jsondoc.Doc, node *jsondoc.Node, value any) error {
	invalid, ok := errors.AsType[*jsonschema.ValidationError](schema.Validate(value))
	if !ok {
		return nil
	}
	for len(invalid.Causes) > 0 {
		invalid = invalid.Causes[0]
	}
	pointer, _ := url.PathUnescape(invalid.InstanceLocation) // the library has escaped it
	at := node.Find(pointer)
	for at != node && at.Key == nil {
		at = at.Parent
	}
	if at == node {
		return doc.Errorf(node, "this is not valid: %s", invalid.Message)
	}
	if len(at.Children) > 0 {
		return doc.Errorf(at, "%q is not valid", at.Key.Text)
	}
	return doc.Errorf(at, "%q cannot be %.80s", at.Key.Text, secret.Mask(string(doc.Raw(at))))
}

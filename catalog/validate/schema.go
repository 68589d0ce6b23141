package validate

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/schemas"
)

// A schema is a JSON Schema, with the text from which its faults are put in plain words.
type schema struct {
	// doc is the whole document, and node the part that applies.
	doc      *jsondoc.Doc
	node     *jsondoc.Node
	compiled func() (*jsonschema.Schema, error)
	// isBuiltin is set for rba's own, which are known to compile, and often need not be.
	isBuiltin bool
}

// Most runs need only a few of the schemas, so each is read when it is first used.
var (
	eventsSchema      = builtinSchema("hooks.json", "/definitions/events")
	wrapperSchema     = sync.OnceValue(func() *schema { return eventsSchema().part("/definitions/wrapper") })
	settingsSchema    = builtinSchema("settings.json", "")
	manifestSchema    = builtinSchema("plugin.json", "")
	marketplaceSchema = builtinSchema("marketplace.json", "")
	metaSchema        = builtinSchema("meta.json", "")
	bundleSchema      = builtinSchema("rba-meta.json", "")
	catalogSchema     = builtinSchema("catalog.json", "")
	optionsSchema     = builtinSchema("rba.json", "")
)

func builtinSchema(name, pointer string) func() *schema {
	return sync.OnceValue(func() *schema {
		data, _ := schemas.Files.ReadFile(name) // with none, it does not parse
		doc, err := jsondoc.Parse(data)
		if err != nil {
			panic(err)
		}
		return (&schema{doc: doc, isBuiltin: true}).part(pointer)
	})
}

func must(s *schema, err error) *schema {
	if err != nil {
		panic(err)
	}
	return s
}

// compileSchema compiles the part of a schema's document that is at a JSON pointer.
func compileSchema(data []byte, pointer string) (*schema, error) {
	doc, err := jsondoc.Parse(data)
	if err != nil {
		return nil, err
	}
	s := (&schema{doc: doc}).part(pointer)
	_, err = s.compiled()
	return s, err
}

// part returns the part of the schema's document that is at a JSON pointer.
func (s *schema) part(pointer string) *schema {
	compiled := sync.OnceValues(func() (*jsonschema.Schema, error) { return compile(s.doc.Data, pointer) })
	return &schema{doc: s.doc, node: s.doc.Root.Find(pointer), compiled: compiled, isBuiltin: s.isBuiltin}
}

const schemaURL = "rba:///schema.json"

// compile loads nothing that the schema refers to, from the network or from disk.
func compile(data []byte, pointer string) (*jsonschema.Schema, error) {
	compiler := jsonschema.NewCompiler()
	compiler.LoadURL = func(name string) (io.ReadCloser, error) {
		return nil, fmt.Errorf("it refers to %s, and rba loads no other schema", strings.TrimPrefix(name, "rba:///"))
	}
	if err := compiler.AddResource(schemaURL, bytes.NewReader(data)); err != nil {
		return nil, err
	}
	return compiler.Compile(schemaURL + "#" + pointer)
}

// A fault is one way in which a value departs from a schema.
type fault struct {
	// at is the value or key to point at.
	at *jsondoc.Node
	// keyword is that of the schema, and missing the key that "required" did not find.
	keyword, missing string
	fact, hint       string
}

// faults validates a value, which may be nil.
func (s *schema) faults(value *jsondoc.Node) []fault {
	if value == nil {
		return nil
	}
	if s.isBuiltin {
		if faults, ok := s.directFaults(value); ok {
			return faults
		}
	}
	return s.libraryFaults(value)
}

func (s *schema) libraryFaults(value *jsondoc.Node) []fault {
	compiled, err := s.compiled()
	if err == nil {
		err = compiled.Validate(value.Value())
	}
	var invalid *jsonschema.ValidationError
	if err == nil {
		return nil
	} else if !errors.As(err, &invalid) {
		return []fault{{at: value, fact: "its schema cannot be applied", hint: err.Error()}}
	}
	var faults []fault
	for _, leaf := range leaves(invalid) {
		if len(faults) > mostFindings {
			break
		}
		_, location, _ := strings.Cut(leaf.AbsoluteKeywordLocation, "#")
		at := findEscaped(value, leaf.InstanceLocation)
		if at == nil {
			at = value
		}
		faults = append(faults, explain(at, findEscaped(s.doc.Root, location), leaf.Message)...)
	}
	return faults
}

// leaves returns the errors that have no further cause. A choice of forms counts as one.
func leaves(e *jsonschema.ValidationError) []*jsonschema.ValidationError {
	keyword := path.Base(e.KeywordLocation)
	if len(e.Causes) == 0 || keyword == "anyOf" || keyword == "oneOf" {
		return []*jsonschema.ValidationError{e}
	}
	var all []*jsonschema.ValidationError
	for _, cause := range e.Causes {
		all = append(all, leaves(cause)...)
	}
	return all
}

// findEscaped follows a JSON pointer that is escaped as in a URL.
func findEscaped(n *jsondoc.Node, pointer string) *jsondoc.Node {
	pointer, err := url.PathUnescape(pointer)
	if err != nil {
		return nil
	}
	return n.Find(pointer)
}

// keysOf returns the keys that these parts of schemas describe.
func keysOf(parts ...*jsondoc.Node) []string {
	var keys []string
	for _, part := range parts {
		if properties := part.Get("properties"); properties.Is(jsondoc.Object) {
			keys = slices.Grow(keys, len(properties.Children))
			for _, property := range properties.Children {
				keys = append(keys, property.Key.Text)
			}
		}
	}
	return keys
}

package validate

import (
	"errors"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/rba/rba/catalog/jsondoc"
)

func limitOption(kind string) string {
	return `"options": {"type": "object", "properties": {"limit": {"type": "` + kind + `", "default": 3}}}`
}

var invalidOptionsSchema = &Rule{
	Name:     "invalid-options-schema",
	Severity: Error,
	Item:     HasMetadata,
	Summary:  "A hook's options are not a JSON Schema, or a default does not fit it.",
	Reason: "Users' options are checked against this schema, and the hook's page is written from it. " +
		"It cannot refer to another file or a URL.",
	Bad:  hookWith(lintIdentity, lintDocs, lintTags, limitOption("int")),
	Good: hookWith(lintIdentity, lintDocs, lintTags, limitOption("integer")),
	Check: func(p *Pass) {
		meta := p.File(HookMeta)
		if meta == nil || !meta.Root.Get("options").Is(jsondoc.Object) || len(meta.Doc.Flaws) > 0 {
			return
		}
		options := meta.Root.Get("options")
		s, err := compileSchema(meta.Doc.Raw(options), "")
		if err != nil {
			at, cause := schemaFault(options, err)
			p.Report(meta.At(at), "the options are not a valid JSON Schema, so users' options go unchecked", cause)
			return
		}
		defaults := &jsondoc.Node{Kind: jsondoc.Object}
		for _, option := range options.Get("properties").Members() {
			if value := option.Get("default"); value != nil {
				member := *value
				member.Key, member.Parent = option.Key, defaults
				defaults.Children = append(defaults.Children, &member)
			}
		}
		for _, fault := range s.faults(defaults) {
			if fault.at != defaults {
				p.Report(meta.At(fault.at), "this default does not fit its own schema: "+fault.fact,
					"change the default or the schema")
			}
		}
	},
}

// schemaFault returns the place and cause of a schema's failure to compile.
func schemaFault(source *jsondoc.Node, err error) (*jsondoc.Node, string) {
	if invalid := (*jsonschema.ValidationError)(nil); errors.As(err, &invalid) {
		for len(invalid.Causes) > 0 {
			invalid = invalid.Causes[0]
		}
		return findEscaped(source, invalid.InstanceLocation), invalid.Message
	}
	if failed := (*jsonschema.SchemaError)(nil); errors.As(err, &failed) {
		err = failed.Err
	}
	return source, strings.ReplaceAll(strings.TrimPrefix(err.Error(), "jsonschema: "), schemaURL, "")
}

package validate

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/suggest"
)

func limitOption(kind string) string {
	return `"options": {"type": "object", "properties": {"limit": {"type": "` + kind + `", "default": 3}}}`
}

var invalidOptionsSchema = &Rule{
	Name:     "invalid-options-schema",
	Severity: Error,
	Item:     HasMetadata,
	Summary:  "A hook's options are not a JSON Schema, or a default does not fit it.",
	Reason:   "Users' options are checked against this schema, and the hook's page is written from it. It cannot refer to another file or a URL.",
	Bad:      hookWith(lintIdentity, lintDocs, lintTags, limitOption("int")),
	Good:     hookWith(lintIdentity, lintDocs, lintTags, limitOption("integer")),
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
				p.Report(meta.At(fault.at), "this default does not fit its own schema: "+fault.fact, "change the default or the schema")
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

func projectWithOptions(options string) Example {
	return Example{
		{Path: ".claude/rba.json", Text: `{"hooks": {"lint": {` + options + "}}}\n"},
		{Path: ".claude/hooks/lint/hooks/lint/meta.json", Text: "{" + limitOption("integer") + "}\n"},
	}
}

var invalidOption = &Rule{
	Name:     "invalid-option",
	Severity: Error,
	Summary:  "An option in rba.json is unknown to its hook, or has a wrong value.",
	Reason:   "A hook ignores a misspelled option, so the rule that it was meant to add is not enforced. With a value of the wrong kind, a guard asks about every call.",
	Bad:      projectWithOptions(`"limit": "five"`),
	Good:     projectWithOptions(`"limit": 5`),
	Check: func(p *Pass) {
		for _, file := range p.Files {
			if file.Role != OptionsFile {
				continue
			}
			p.reportLosses(file, optionsSchema())
			hooks := knownOptions(p.Subject)
			for _, section := range file.Root.Get("hooks").Members() {
				if section.Is(jsondoc.Object) && !p.full() {
					checkOptions(p, file, section, hooks)
				}
			}
		}
	},
}

// knownOptions returns the schema, which may be empty, of each hook that is installed or built in.
func knownOptions(s *Subject) map[string][]byte {
	hooks := map[string][]byte{}
	for _, e := range catalog.Builtin().Entries {
		if e.Kind == catalog.Hook {
			hooks[e.Name] = e.Meta.Options
		}
	}
	config, err := fs.Sub(s.FS, s.Dir)
	if err != nil {
		return hooks
	}
	entries, _ := fs.Glob(config, "hooks*/*") // the pattern is valid
	for _, entry := range entries {
		for hook, meta := range s.builtHooks(path.Join(s.Dir, entry)) {
			if hooks[hook] = nil; meta.Root.Get("options") != nil {
				hooks[hook] = meta.Raw(meta.Root.Get("options"))
			}
		}
	}
	return hooks
}

func checkOptions(p *Pass, file *File, section *jsondoc.Node, hooks map[string][]byte) {
	hook := section.Key.Text
	source, known := hooks[hook]
	if !known {
		f := p.Report(file.At(section.Key), fmt.Sprintf("no hook named %s is installed here, so its options are not checked", quote(hook)),
			"remove them, unless the hook is installed elsewhere; options go under a hook's name, not a bundle's")
		if meant, near := suggest.Closest(hook, slices.Sorted(maps.Keys(hooks))); near {
			f.Message, f.Hint = fmt.Sprintf("there is no hook named %s, so these options have no effect", quote(hook)), fmt.Sprintf("write %q", meant)
		} else if bundle, err := catalog.Builtin().Find(hook); err == nil {
			f.Message = fmt.Sprintf("%s is a bundle, so these options have no effect", quote(hook))
			f.Hint = "put them under the name of one of its hooks; " + suggest.Choices(bundle.Includes)
		} else {
			f.Severity = Info
		}
		return
	}
	s, err := compileSchema(source, "")
	if err != nil { // it declares no options, or its own validation has reported them
		return
	}
	// A file may hold just some of the options, and null stands for one that is not set.
	for _, fault := range s.faults(section) {
		if fault.at.Is(jsondoc.Null) && fault.at.Parent == section || fault.missing != "" && fault.at == section {
			continue
		}
		consequence := "the hook cannot use it"
		if fault.keyword == "additionalProperties" {
			consequence = "it has no effect"
		}
		p.Report(file.At(fault.at), fault.fact+", so "+consequence, fault.hint)
	}
}

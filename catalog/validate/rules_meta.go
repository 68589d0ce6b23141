package validate

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/suggest"
)

const (
	lintIdentity = `"name": "lint", "description": "PreToolUse: lints before each command."`
	lintDocs     = `"why": "Broken code must not run.", "sideEffects": {"runs": ["make lint"]}, ` +
		`"disable": "Run rba disable lint."`
	lintTags = `"tags": ["lint"]`
)

// hookWith returns a catalog with one standalone hook, whose meta.json has these lines.
func hookWith(meta ...string) Example {
	return Example{
		{Path: "hooks/lint/hooks.json", Text: `{"PreToolUse": [{"matcher": "Bash", "hooks": [` + lintHandler + "]}]}\n"},
		{Path: "hooks/lint/meta.json", Text: "{\n  " + strings.Join(meta, ",\n  ") + "\n}\n"},
	}
}

var soundHook = hookWith(lintIdentity, lintDocs, lintTags)

// bundleWith returns a bundle with these fields in its rba-meta.json.
func bundleWith(meta string, files ...ExampleFile) Example {
	return append(Example{
		manifest(`"name": "checks", "description": "The team's checks."`),
		{Path: catalog.BundleMetaFile, Text: "{" + meta + "}\n"},
	}, files...)
}

// ownSchema returns the schema of one of rba's own files.
func ownSchema(file *File) *schema {
	switch file.Role {
	case HookMeta:
		return metaSchema()
	case BundleMeta:
		return bundleSchema()
	case CatalogInfo:
		return catalogSchema()
	}
	return optionsSchema()
}

var invalidMetadata = &Rule{
	Name:     "invalid-metadata",
	Severity: Error,
	Item:     HasMetadata,
	Summary:  "A meta.json, rba-meta.json or catalog.json lacks a field, or has a wrong value.",
	Reason:   "rba builds, lists and installs entries by their metadata. A hook's name there must be that of its folder.",
	Bad:      hookWith(lintIdentity, lintDocs, `"tags": "lint"`),
	Good:     soundHook,
	Check: func(p *Pass) {
		for _, file := range p.Files {
			if file.Role != HookMeta && file.Role != BundleMeta && file.Role != CatalogInfo {
				continue
			}
			for _, fault := range ownSchema(file).faults(file.Root) {
				p.reportMalformed(file.At(fault.at), fault.keyword == "type", fault.fact,
					"the entry's page and listing would be wrong", fault.hint)
			}
			if name := file.Root.Get("name"); file.Role == HookMeta && name.Str() != "" && name.Text != p.Name {
				p.Report(file.At(name),
					fmt.Sprintf("the hook is named %s here, and installs as %s after its folder", quote(name.Text), quote(p.Name)),
					"give both the same name")
			}
		}
		if p.Standard && p.Entry != nil && !catalog.IsSafeName(p.Name) {
			p.Report(p.nameSpan(), quote(p.Name)+" cannot be an entry's name, so it cannot be built or installed",
				"use letters, digits and hyphens")
		}
	},
}

var missingMetadata = &Rule{
	Name:     "missing-metadata",
	Severity: Error,
	Item:     HasMetadata,
	Summary:  "An entry lacks a required file, a description, or any facet.",
	Reason: `People find entries by their facets: platforms, disciplines, lifecycle, tags and outcomes. An entry ` +
		`needs a value in one, ` +
		`or "primitive": true. A bundle keeps these in rba-meta.json.`,
	Bad:  hookWith(lintIdentity, lintDocs, `"tags": []`),
	Good: soundHook,
	Check: func(p *Pass) {
		if !p.Standard || p.Entry == nil {
			return
		}
		role := HookMeta
		if p.Kind == Hook {
			p.require(catalog.HooksFile, `write the events that it acts on, as in {"PreToolUse": [...]}`)
			p.require(catalog.MetaFile, fmt.Sprintf(`write {"name": %q, "description": "...", "tags": ["..."]}`, p.Name))
		} else {
			role = BundleMeta
			p.require(catalog.PluginFile, fmt.Sprintf(`write {"name": %q, "description": "..."}`, p.Name))
			p.require(catalog.BundleMetaFile, `write {"tags": ["..."]}`)
		}
		file := p.File(Manifest)
		if file != nil && file.Root != nil && strings.TrimSpace(file.Root.Get("description").Str()) == "" {
			p.Report(file.At(file.Root), "the bundle has no description, so the catalog cannot say what it does",
				`add "description"`)
		}
		if file := p.File(role); file != nil && file.Root.Is(jsondoc.Object) && !isFindable(file.Root) {
			p.Report(file.At(file.Root), "no facet has a value, so nobody finds this entry in the catalog",
				`add a value to platforms, disciplines, lifecycle, tags or outcomes, or set "primitive": true`)
		}
	},
}

func (p *Pass) require(name, hint string) {
	if !p.has(name) {
		file, _ := p.ReadFile(path.Join(p.Dir, name))
		p.Report(file.Whole(), fmt.Sprintf("%s has no %s, which every entry of a catalog needs", p.Name, name), hint)
	}
}

// isFindable takes a value of the wrong type on trust, since the schema reports it.
func isFindable(meta *jsondoc.Node) bool {
	if primitive := meta.Get("primitive"); primitive != nil && primitive.Text != "false" {
		return true
	}
	return slices.ContainsFunc(new(catalog.Facets).All(), func(facet catalog.Facet) bool {
		values := meta.Get(facet.Name)
		return values != nil && (!values.Is(jsondoc.Array) || len(values.Children) > 0)
	})
}

var lintCatalog = ExampleFile{
	Path: catalog.InfoFile, Text: `{"name": "team", "facets": {"platforms": ["go", "python"]}}` + "\n",
}

var unlistedFacet = &Rule{
	Name:     "unlisted-facet",
	Severity: Error,
	Item:     HasMetadata,
	Summary:  "A facet has a value that catalog.json does not allow.",
	Reason:   "With two words for one thing, a filter on either hides entries.",
	Bad:      append(hookWith(lintIdentity, lintDocs, `"platforms": ["golang"]`), lintCatalog),
	Good:     append(hookWith(lintIdentity, lintDocs, `"platforms": ["go"]`), lintCatalog),
	Check: func(p *Pass) {
		for _, file := range p.Files {
			isMeta := file.Role == HookMeta || file.Role == BundleMeta
			if !isMeta || !p.Standard {
				continue
			}
			for _, allowed := range p.Catalog.Info.Facets.All() {
				for _, value := range file.Root.Get(allowed.Name).Items() {
					if len(*allowed.Values) > 0 && !slices.Contains(*allowed.Values, value.Text) {
						p.Report(file.At(value),
							fmt.Sprintf("%s is not among the %s in catalog.json, so filters miss this entry", spell(value), allowed.Name),
							suggest.Hint(value.Text, *allowed.Values))
					}
				}
			}
		}
	},
}

var redeclaredPrimitive = &Rule{
	Name:     "redeclared-primitive",
	Severity: Warning,
	Item:     HasMetadata,
	Summary:  `A bundle's own hooks declare "primitive".`,
	Reason:   "They inherit it from the bundle's rba-meta.json, and a second declaration is never read.",
	Bad: bundleWith(lintTags, ExampleFile{
		Path: catalog.PluginHooksFile, Text: `{"primitive": true, ` + strings.TrimPrefix(soundPlugin[0].Text, "{"),
	}),
	Good: bundleWith(lintTags+`, "primitive": true`, soundPlugin...),
	Check: func(p *Pass) {
		if !p.Standard || p.Kind != Plugin {
			return
		}
		for _, name := range []string{catalog.PluginHooksFile, "hooks/" + catalog.MetaFile} {
			name = path.Join(p.Dir, name)
			if primitive := p.peek(name).Get("primitive"); primitive != nil {
				file, _ := p.ReadFile(name)
				p.Report(file.At(primitive.Key), `a bundled hook inherits "primitive" from rba-meta.json, so this is never read`,
					"declare it there alone")
			}
		}
	},
}

var invalidWaiver = &Rule{
	Name:     "invalid-waiver",
	Severity: Warning,
	Summary:  "A waiver has no reason, or names no rule.",
	Reason:   "Such a waiver waives nothing. The reason is shown with every report, so that a reviewer can judge it.",
	Bad:      hookWith(lintIdentity, lintDocs, lintTags, `"waivers": {"catch-all-matcher": ""}`),
	Good: hookWith(lintIdentity, lintDocs, lintTags,
		`"waivers": {"catch-all-matcher": "It logs the calls of every tool."}`),
	Check: func(p *Pass) {
		for _, file := range p.Files {
			waivers := waiversIn(file)
			if waivers == nil {
				continue
			}
			if !waivers.Is(jsondoc.Object) && waivers.Key.Text == catalog.WaiversKey {
				p.Report(file.At(waivers), "waivers must be an object, so these waive nothing", `write {"rule-name": "the reason"}`)
			}
			var names []string
			for _, rule := range p.rules {
				names = append(names, rule.Name)
			}
			for _, w := range waivers.Members() {
				if !slices.Contains(names, w.Key.Text) && !p.full() {
					hint := "use the name that stands in brackets after a finding"
					if meant, near := suggest.Closest(w.Key.Text, names); near {
						hint = fmt.Sprintf("write %q", meant)
					}
					p.Report(file.At(w.Key), "there is no rule "+nameOf(w)+", so this waives nothing", hint)
				} else if strings.TrimSpace(w.Str()) == "" {
					p.Report(file.At(w), "this waiver gives no reason, so it waives nothing",
						"say in a sentence why the rule does not apply here")
				}
			}
		}
	},
}

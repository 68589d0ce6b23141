package validate

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/catalog/options"
	"github.com/rba/rba/internal/suggest"
)

func projectWithOptions(options string) Example {
	return Example{
		{Path: ".claude/rba.json", Text: `{"hooks": {"lint": {` + options + "}}}\n"},
		{Path: ".claude/hooks/lint/hooks/lint/meta.json", Text: "{" + limitOption("integer") + "}\n"},
	}
}

var invalidOption = &Rule{
	Name:     "invalid-option",
	Severity: Error,
	Summary:  "An option in rba.json or in a bundle is unknown to its hook, or has a wrong value.",
	Reason: "A hook ignores a misspelled option, so the rule that it was meant to add is not enforced. " +
		"A misspelled mode enforces. With a value of the wrong kind, a guard asks about every call.",
	Bad:  projectWithOptions(`"limit": "five"`),
	Good: projectWithOptions(`"limit": 5`),
	Check: func(p *Pass) {
		for _, file := range p.Files {
			switch file.Role {
			case OptionsFile:
				p.reportLosses(file, optionsSchema())
				reportStrayOptions(p, file, optionsForm)
			case BundleMeta:
				checkOptionsWrapper(p, file)
				reportStrayOptions(p, file, `write "options": {"hooks": {"HOOK": {"OPTION": ...}}}`)
			}
		}
		given := p.givenOptions()
		for _, s := range given.sections {
			switch hook, known := given.hooks[s.name()]; {
			case p.full() || !s.Is(jsondoc.Object):
			case !known:
				reportUnknownHook(p, s, given)
			default:
				checkSection(p, s, hook)
			}
		}
	},
}

const optionsForm = `write {"hooks": {"HOOK": {"OPTION": ...}}}`

// checkOptionsWrapper does for a bundle what the schema of rba.json does for a project.
func checkOptionsWrapper(p *Pass, meta *File) {
	given, sections := meta.Root.Get("options"), sectionsIn(meta)
	if sections != given {
		for _, member := range unknownMembers(given, []string{"hooks"}) {
			p.Report(meta.At(member.Key), quote(member.Key.Text)+` stands beside "hooks", so it has no effect`, optionsForm)
		}
		if !sections.Is(jsondoc.Object) && !sections.Is(jsondoc.Null) {
			p.Report(meta.At(sections), `in options, "hooks" must be an object, so the bundle cannot be built`, optionsForm)
		}
	}
	for _, member := range sections.Members() {
		if !member.Is(jsondoc.Object) && !member.Is(jsondoc.Null) && !isNote(member.Key.Text) {
			p.Report(meta.At(member.Key), quote(member.Key.Text)+" is not a hook with its options, so it has no effect",
				optionsForm)
		}
	}
}

// reportStrayOptions is an error, since such a slip leaves a policy without its rules.
func reportStrayOptions(p *Pass, file *File, hint string) {
	for _, member := range strayOptions(file) {
		p.Report(file.At(member.Key), quote(member.Key.Text)+" holds options in a place where no hook reads them", hint)
	}
}

func reportUnknownHook(p *Pass, s section, given *givenOptions) {
	name, at := s.name(), s.file.At(s.Key)
	meant, near := suggest.Closest(name, slices.Sorted(maps.Keys(given.hooks)))
	switch {
	case p.Entry != nil && name == p.Entry.Name && len(p.Handlers) > 0: // its own scripts may read them
	case strings.HasSuffix(s.file.Path, "/"+name+"/"+catalog.BundleOptionsFile): // as they may once installed
	case given.bundles[name] != nil:
		hooks := slices.Compact(slices.Sorted(slices.Values(given.bundles[name])))
		p.Report(at, fmt.Sprintf("%s is a bundle, so these options have no effect", quote(name)),
			"put them under the name of one of its hooks; "+suggest.Choices(hooks))
	case near:
		p.Report(at, fmt.Sprintf("there is no hook named %s, so these options have no effect", quote(name)),
			fmt.Sprintf("write %q", meant))
	case p.Entry != nil:
		p.Report(at, fmt.Sprintf("neither this catalog nor rba has a hook %s, so its options go unchecked", quote(name)),
			"correct the name, or waive this if the hook comes from another catalog").Severity = Warning
	default:
		p.Report(at, fmt.Sprintf("no hook named %s is installed here, so its options are not checked", quote(name)),
			"remove them, unless the hook is installed elsewhere").Severity = Info
	}
}

var commonSchema = sync.OnceValue(func() *schema { return must(compileSchema(options.Common().Data, "")) })

// checkSection holds each option to the schema that it belongs to: the hook's, or the common one.
func checkSection(p *Pass, s section, hook options.Hook) {
	own, common := *s.Node, *s.Node
	own.Children, common.Children = nil, nil
	for _, member := range s.Members() {
		switch key := member.Key.Text; {
		case member.Is(jsondoc.Null): // it stands for an option that is not set
		case hook.Shares(key):
			common.Children = append(common.Children, member)
		case options.IsCommon(key) && !hook.Declares(key):
			reportUnshared(p, s, member, hook)
		default:
			own.Children = append(own.Children, member)
		}
	}
	for _, fault := range commonSchema().faults(&common) {
		f := p.Report(s.file.At(fault.at), fault.fact+", so the hook keeps to its strictest", fault.hint)
		if hook.Schema == nil && hook.Rules == nil {
			f.Severity, f.Hint = Warning, f.Hint+"; if the option is the hook's own, declare it in its meta.json"
		}
	}
	if hook.Schema != nil {
		checkOwnOptions(p, section{s.file, &own}, hook)
	}
	if s.file.Role == BundleMeta && hook.Runner != options.Go && len(own.Children) > 0 {
		p.Report(s.file.At(s.Key), hook.Name+" is a script, which gets a bundle's options only if it reads them itself",
			"have it read rba-options.json in CLAUDE_PLUGIN_ROOT").Severity = Info
	}
}

// reportUnshared is for a common option under a hook that has none of those.
func reportUnshared(p *Pass, s section, option *jsondoc.Node, hook options.Hook) {
	at, key := s.file.At(option.Key), quote(option.Key.Text)
	f := p.Report(at, fmt.Sprintf("%s was built by rba 0.1.0, so %s has no effect", hook.Name, key), "run rba update")
	if hook.Runner == options.Script {
		f.Message = fmt.Sprintf("only Go hooks take %s, and %s is a script, so it has no effect", key, hook.Name)
		f.Hint = "remove it, or declare it in the hook's meta.json if the script reads it"
	}
	if hook.Schema == nil {
		f.Severity = Warning
	}
}

func checkOwnOptions(p *Pass, s section, hook options.Hook) {
	compiled, err := compileSchema(hook.Schema.Data, "")
	if err != nil { // the hook's own validation reports that
		return
	}
	var known []string
	for _, option := range slices.Concat(hook.Own(), hook.Shared()) {
		known = append(known, option.Key.Text)
	}
	for _, fault := range compiled.faults(s.Node) {
		if fault.missing != "" && fault.at == s.Node { // a file may hold just some of the options
			continue
		}
		consequence := "the hook cannot use it"
		if fault.keyword == "additionalProperties" {
			consequence = "it has no effect"
			if strings.HasPrefix(fault.fact, nameOf(s.Node)+" takes no") {
				fault.hint = suggest.Hint(fault.at.Text, known)
			}
		}
		p.Report(s.file.At(fault.at), fault.fact+", so "+consequence, fault.hint)
	}
}

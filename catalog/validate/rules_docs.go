package validate

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/build"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/catalog/validate/source"
	"github.com/rba/rba/sdk"
)

var incompleteDocs = &Rule{
	Name:     "incomplete-docs",
	Severity: Warning,
	Item:     Documented,
	Summary:  "The documentation leaves out something that a reviewer needs.",
	Reason: "Hooks run with the user's full rights. A standalone hook says in meta.json why it exists, what its " +
		"side effects are and how " +
		"to disable it. A bundle's README says that of the handlers that its author wrote, with their events and matchers.",
	Bad:  hookWith(lintIdentity, lintTags),
	Good: soundHook,
	Check: func(p *Pass) {
		if meta := p.File(HookMeta); meta != nil && meta.Root.Is(jsondoc.Object) {
			var missing []string
			for _, key := range []string{"why", "sideEffects", "disable"} {
				value := meta.Root.Get(key)
				isBlank := value.Is(jsondoc.String) && strings.TrimSpace(value.Text) == ""
				if value == nil || isBlank {
					missing = append(missing, fmt.Sprintf("%q (%s)", key, describe(metaSchema().node.Get("properties").Get(key))))
				}
			}
			if len(missing) > 0 {
				p.Report(meta.At(meta.Root),
					"the hook is not fully documented, so a reviewer must read its code to know what it does",
					"add "+strings.Join(missing, "; "))
			}
		}
		if p.Standard && p.Kind == Plugin && len(p.Handlers) > 0 {
			checkReadme(p)
		}
	},
}

// checkReadme holds a bundle's README to the handlers that its author wrote. rba writes the section about the others.
func checkReadme(p *Pass) {
	readme, err := p.ReadFile(path.Join(p.Dir, catalog.ReadmeFile))
	if err != nil {
		p.Report(readme.Whole(), "the bundle has no README.md, so nobody can review its hooks before installing them",
			"give each hook's event, matcher, purpose and side effects, and how to disable it")
		return
	}
	text := build.WithoutHooksSection(string(readme.Data))
	words := wordsOf(text)
	for _, g := range p.Groups {
		if g.File.Role == Frontmatter || !g.Event.Name.Known() {
			continue
		}
		if !words[string(g.Event.Name)] {
			p.Report(readme.Whole(), fmt.Sprintf("the README does not say that a hook runs on %s", g.Event.Name),
				"describe that hook, and name its event")
		} else if !documentsMatcher(g, text, words) {
			p.Report(readme.Whole(),
				fmt.Sprintf("the README does not give the matcher %s of the %s hook", quote(g.Matcher), g.Event.Name),
				"name what the hook really matches")
		}
	}
	if !hasPhrase(text, "side effect", "side-effect", "writes", "network") {
		p.Report(readme.Whole(), "the README does not give the hooks' side effects",
			"list the files written, commands run and network calls, or say that there are none")
	}
	if !hasPhrase(text, "disabl", "turn off", "turn it off", "turn them off", "switch off", "uninstall", "opt out") {
		p.Report(readme.Whole(), "the README does not say how to disable the hooks",
			"add a line such as: rba disable "+p.Name)
	}
}

func documentsMatcher(g *Group, text string, words map[string]bool) bool {
	matcher, _ := claude.ParseMatcher(g.Event.Name, g.Matcher)
	// In a Markdown table, a | is escaped.
	isQuoted := strings.Contains(strings.ReplaceAll(text, `\|`, "|"), g.Matcher)
	isUnmentioned := func(name string) bool { return !words[name] }
	namesEach := matcher.Names != nil && !slices.ContainsFunc(matcher.Names, isUnmentioned)
	return matcher.All || isCatchAll(g.Matcher) || isQuoted || namesEach
}

func wordsOf(text string) map[string]bool {
	words := map[string]bool{}
	endsWord := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }
	for word := range strings.FieldsFuncSeq(text, endsWord) {
		words[word] = true
	}
	return words
}

var undeclaredEffect = &Rule{
	Name:     "undeclared-effect",
	Severity: Warning,
	Item:     Documented,
	Summary:  "A hook's code writes a file or calls the network, and its sideEffects say nothing of it.",
	Reason:   "Reviewers go by the catalog page, which repeats what meta.json declares. Temporary files need no mention.",
	Bad:      hookRunning("make lint >lint.log", `{"runs": ["make lint"]}`),
	Good:     hookRunning("make lint >lint.log", `{"runs": ["make lint"], "writes": ["lint.log"]}`),
	Check: eachHandler(func(r reading) {
		meta := r.pass.File(HookMeta)
		if meta == nil || !meta.Root.Get("sideEffects").Is(jsondoc.Object) {
			return
		}
		declares := func(kind string) bool { return len(meta.Root.Get("sideEffects").Get(kind).Items()) > 0 }
		if len(r.code.Fetches) > 0 && !declares("network") {
			call := r.code.Fetches[0]
			r.report(call.Span,
				call.Text+" calls the network, and meta.json declares no such side effect, so a reviewer is misled",
				`list the host under "network" in "sideEffects"`)
		}
		if i := slices.IndexFunc(r.code.Writes, isLasting); i >= 0 && !declares("writes") {
			write := r.code.Writes[i]
			r.report(write.Span,
				"this writes to "+write.Text+", and meta.json declares no such side effect, so a reviewer is misled",
				`list the file under "writes" in "sideEffects"`)
		}
	}),
}

// isLasting holds for a write to a place that is known, and is neither temporary nor a device.
func isLasting(write source.Mark) bool {
	startsWith := func(start string) bool { return strings.HasPrefix(write.Text, start) }
	return !slices.ContainsFunc([]string{"…", "/tmp/", "/var/tmp/", "/dev/"}, startsWith)
}

// hookRunning returns a standalone hook with one command, and the side effects that it declares.
func hookRunning(command, sideEffects string) Example {
	return Example{
		{Path: "hooks/lint/hooks.json",
			Text: fmt.Sprintf(`{"Stop": [{"hooks": [{"type": "command", "command": %q}]}]}`+"\n", command)},
		{Path: "hooks/lint/meta.json", Text: `{"name": "lint", "description": "On Stop, lints.", "primitive": true,` +
			"\n " + `"sideEffects": ` + sideEffects + "}\n"},
	}
}

var misleadingDescription = &Rule{
	Name:     "misleading-description",
	Severity: Warning,
	Item:     Documented,
	Summary:  "A hook's description names another event than the one that it runs on.",
	Reason:   "Whoever reads PreToolUse trusts the hook to stop a call, which on PostToolUse has already run.",
	Bad:      hookWith(`"name": "lint", "description": "PostToolUse: lints after each command."`, lintDocs, lintTags),
	Good:     soundHook,
	Check: func(p *Pass) {
		meta := p.File(HookMeta)
		if meta == nil || len(p.Groups) == 0 {
			return
		}
		description := meta.Root.Get("description")
		words := wordsOf(description.Str())
		mayBeNamed := func(g *Group) bool { return words[string(g.Event.Name)] || !g.Event.Name.Known() }
		if slices.ContainsFunc(p.Groups, mayBeNamed) {
			return
		}
		for _, event := range claude.Events {
			name := string(event.Name)
			if !words[name] {
				continue
			}
			// These three are plain words too, as in "Stop force pushes".
			plain := event.Name == sdk.Stop || event.Name == sdk.Setup || event.Name == sdk.Notification
			isUsedAsEvent := strings.Contains(description.Text, name+":") || strings.Contains(description.Text, name+" hook")
			if !plain || isUsedAsEvent {
				start := strings.Index(description.Text, name)
				p.Report(meta.Within(description, start, start+len(name)),
					fmt.Sprintf("the description says %s, and the hook runs on %s", name, p.Groups[0].Event.Name),
					"correct whichever is wrong")
			}
		}
	},
}

// hasPhrase reports whether a text, whatever its case, has one of some phrases, which are in lower case.
func hasPhrase(text string, phrases ...string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}

package validate

import (
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/catalog/trial"
	"github.com/rba/rba/schemas"
)

func TestTheBuiltinCatalogIsSound(t *testing.T) {
	for _, result := range Entries(catalog.Builtin().Entries...) {
		if err := AsError(result.Errors()); err != nil {
			t.Errorf("%s has %v", result.Name, err)
		}
		for _, check := range result.Checklist() {
			if check.Status == NotRun && check.Item != FastAndIdempotent {
				t.Errorf("reading %s leaves %s unsettled", result.Name, check.Item.Label())
			}
		}
	}
}

func TestMetadata(t *testing.T) {
	for want, all := range map[string][]Example{
		"": {
			hookWith(lintIdentity, lintDocs, `"primitive": true`, `"$schema": "meta.json"`),
			hookWith(`"name": "lint", "description": "Stop broken code from running."`, lintDocs, lintTags),
			slices.Concat(under("plugins/a", soundPlugin), under("plugins/b", soundPlugin)), // no standard to hold them to
		},
		"error missing-metadata": {
			soundHook[:1], soundHook[1:], hookWith(lintIdentity, lintDocs, `"primitive": false`),
			slices.Concat(soundHook, under("plugins/a", bundleWith("")[:1])),
			{manifest(`"name": "checks"`), ownSkill, bundleWith(lintTags)[1]},
		},
		"error invalid-metadata": {
			hookWith(`"name": "other", "description": "x"`, lintDocs, lintTags), hookWith(`"name": "lint"`, lintDocs, lintTags),
			hookWith(`"name": "lint", "description": " "`, lintDocs, lintTags), hookWith(lintIdentity, lintDocs, `"primitive": "yes"`),
		},
		"error unknown-key":    {hookWith(lintIdentity, lintDocs, lintTags, `"platform": ["go"]`)},
		"error duplicate-name": {slices.Concat(soundHook, under("plugins/x", Example{manifest(`"name": "lint", "description": "x"`), bundleWith(lintTags)[1], ownSkill}))},
		"error invalid-options-schema": {
			hookWith(lintIdentity, lintDocs, lintTags, limitOption("string")),
			hookWith(lintIdentity, lintDocs, lintTags, `"options": {"$ref": "https://schemas.invalid/options.json"}`),
			hookWith(lintIdentity, lintDocs, lintTags, `"options": {"$ref": "meta.json"}`),
			hookWith(lintIdentity, lintDocs, lintTags, `"options": {"$ref": "#"}`),
		},
	} {
		for _, files := range all {
			expect(t, files, want)
		}
	}
}

func TestAReadmeIsHeldToTheRealHandlers(t *testing.T) {
	const sound = "On PreToolUse, for Edit and Write, it lints. Side effects: none. Disable it with rba disable checks."
	for _, left := range []string{"nothing", "PreToolUse", "Write", "Side effects", "isable"} {
		readme := ExampleFile{Path: "README.md", Text: strings.ReplaceAll(sound, left, "")}
		want := "warning incomplete-docs"
		if readme.Text == sound {
			want = ""
		}
		expect(t, bundleWith(lintTags, pluginWith("PreToolUse", "Edit|Write", lintHandler, readme)...), want)
	}
}

func TestSideEffectsAreHeldToTheCode(t *testing.T) {
	for _, c := range []struct {
		command, declared string
		want              bool
	}{
		{"curl -m 3 https://example.com", `{}`, true},
		{"curl -m 3 https://example.com", `{"writes": ["a log"], "network": []}`, true},
		{"curl -m 3 https://example.com", `{"network": ["example.com"]}`, false},
		{`python3 -c "open('stops.log', 'a').write('x')"`, `{}`, true},
		{`make >"$(mktemp)" 2>/dev/null; date >/tmp/stamp`, `{}`, false},
	} {
		found := findingsIn(t, hookRunning(c.command, c.declared))
		if got := slices.ContainsFunc(found, func(f Finding) bool { return f.Rule == undeclaredEffect.Name }); got != c.want {
			t.Errorf("%s with %s has %v", c.command, c.declared, found)
		}
	}
}

func TestOptions(t *testing.T) {
	const meta = `{"options": {"type": "object", "additionalProperties": false, "required": ["mode"], "properties": {
		"mode": {"enum": ["ask", "deny"]}, "paths": {"type": "array", "items": {"type": "string"}}, "a/b c": {"minimum": 1}}}}`
	for options, want := range map[string]string{
		`{"hooks": {"lint": {"paths": ["a"], "mode": null}}}`: "",
		`{"hooks": {"elsewhere": {"a": 1}}}`:                  "",
		` `:                                                   "",
		`{"hooks": {"lint": {"path": []}}}`:                   `"lint" takes no "path", so it has no effect: did you mean "paths"?`,
		`{"hooks": {"lint": {"mode": "dney"}}}`:               `"mode" cannot be "dney", so the hook cannot use it: did you mean "deny"?`,
		`{"hooks": {"lint": {"paths": [1]}}}`:                 `this item of "paths" must be text, not a number`,
		`{"hooks": {"lint": {"a/b c": 0}}}`:                   `"a/b c" must be at least 1`,
		`{"hooks": {"lnit": {}}}`:                             `there is no hook named "lnit"`,
		`{"lint": {}}`:                                        `"lint" is not a key of this file`,
	} {
		found := findingsIn(t, Example{{Path: ".claude/rba.json", Text: options}, {Path: ".claude/hooks/kit/hooks/lint/meta.json", Text: meta}})
		if want == "" && verdict(found) != "" || want != "" && (len(found) != 1 || !strings.HasPrefix(found[0].Message+": "+found[0].Hint, want)) {
			t.Errorf("%s: want %q, got %+v", options, want, found)
		}
	}
}

func TestWaivers(t *testing.T) {
	const events = `"hooks": {"Stop": [{"matcher": "x", "hooks": [` + lintHandler + `]}]}`
	const waivers = `"x-rba-waivers": {"ignored-matcher": "Another tool reads it."}`
	for _, files := range []Example{
		oneFile("hooks/hooks.json", "{"+events+", "+waivers+"}"),
		oneFile(".claude/settings.json", "{"+events+", "+waivers+"}"),
		{manifest(`"name": "p", "metadata": {` + waivers + "}, " + events)},
	} {
		report, _ := FS(files.FS())
		if waived := report.Waived(); report.Fails(true) || len(waived) != 1 || waived[0].Waiver != "Another tool reads it." {
			t.Errorf("got %v, with %v waived", report.Findings(), waived)
		}
	}
	for waiver, want := range map[string]string{
		`{"ignored-matcher": " "}`:                             "warning ignored-matcher, warning invalid-waiver",
		`{"ignored-matchers": "So."}`:                          "warning ignored-matcher, warning invalid-waiver",
		`["ignored-matcher"]`:                                  "warning ignored-matcher, warning invalid-waiver",
		`{"invalid-syntax": "So.", "ignored-matcher": "So.",}`: "error invalid-syntax",
	} {
		expect(t, oneFile("hooks/hooks.json", "{"+events+`, "x-rba-waivers": `+waiver+"}"), want)
	}
}

func TestTheChecklistPassesOnlyWhatWasChecked(t *testing.T) {
	const script = `{"type": "command", "command": "true"}`
	hook := func(matcher string, meta ...string) Example {
		return Example{{Path: soundHook[0].Path, Text: pluginWith("PreToolUse", matcher, script)[0].Text}, hookWith(meta...)[1]}
	}
	waived := hook("*", lintIdentity, lintDocs, lintTags, `"waivers": {"catch-all-matcher": "It logs all."}`)
	for want, files := range map[string]Example{
		"+++.++++": hook("Bash", lintIdentity, lintDocs, lintTags),
		"+x+.+x!+": hook("bash", lintIdentity),
		"+~+.++++": waived,
		"+~+.++!+": slices.Concat(waived, catalogIncluding(`"lint"`)[2:]),
		"+++.+..+": pluginWith("PreToolUse", "Bash", script),
		"........": pluginWith("PreToolUse", "Bash", script+","),
	} {
		report, _ := FS(files.FS())
		var got []byte
		for _, check := range report.Results[len(report.Results)-1].Checklist() {
			got = append(got, map[Status]byte{Passed: '+', Warned: '!', Failed: 'x', Waived: '~', NotRun: '.'}[check.Status])
		}
		if string(got) != want {
			t.Errorf("got %s, want %s, with %v", got, want, report.Findings())
		}
	}
}

func TestSchemasCompileAndDescribeEveryKey(t *testing.T) {
	files, _ := schemas.Files.ReadDir(".")
	for _, file := range files {
		s := builtinSchema(file.Name(), "")()
		if _, err := s.compiled(); err != nil {
			t.Errorf("%s: %v", file.Name(), err)
		}
		pending := []*jsondoc.Node{s.node}
		for ; len(pending) > 0; pending = pending[1:] {
			n := pending[0]
			if n.Key != nil && (n.Key.Text == "if" || n.Key.Text == "then") && n.Get("description") == nil {
				continue // these select among what is described elsewhere
			}
			for _, property := range n.Get("properties").Members() {
				if describe(property) == "" && property.Get("$ref") == nil && property.Get("enum") == nil {
					t.Errorf("%s does not describe %s", file.Name(), property.Pointer())
				}
			}
			pending = append(pending, n.Children...)
		}
	}
}

func TestSchemasAgreeWithTheCode(t *testing.T) {
	events := keysOf(eventsSchema().node)
	if !slices.EqualFunc(events, claude.Events, func(name string, e claude.Event) bool { return name == string(e.Name) }) {
		t.Errorf("hooks.json has the events %v", events)
	}
	tests := builtinSchema("tests.json", "")()
	outcomes := tests.node.Find("/definitions/case/properties/expect/enum").Items()
	if len(outcomes) != len(trial.Expectations) {
		t.Errorf("tests.json has %d outcomes, and rba test %v", len(outcomes), trial.Expectations)
	}
	for _, e := range catalog.Builtin().Entries {
		if data, err := e.ReadFile(catalog.TestsFile); err == nil {
			if root, err := parseYAML(data); err == nil && !strings.Contains(string(data), "<<:") && len(tests.faults(root)) > 0 {
				t.Errorf("the cases of %s do not fit tests.json: %+v", e.Name, tests.faults(root))
			}
		}
	}
}

// ownSkill keeps a bundle from being empty.
var ownSkill = ExampleFile{Path: "skills/a/SKILL.md", Text: "Lint first.\n"}

// Package validate finds the mistakes that keep hooks from loading, firing or blocking, and holds
// entries to the standard. It reads files and executes nothing.
//
// [Paths], [Entry] and [Settings] are the ways in. Each finds subjects, runs all [Rules] on them,
// and returns what was found.
package validate

import (
	"io/fs"
	"slices"
	"strings"
	"testing/fstest"
)

// A Rule is one kind of mistake. Its check, its page and its test all come from this value.
type Rule struct {
	// Name is kebab-case, and names the mistake.
	Name string
	// Severity is that of its findings, unless one says otherwise.
	Severity Severity
	// Item is the item of the checklist that it bears on, if any.
	Item Item
	// Summary says in a line what is wrong, and Reason what follows from that.
	Summary, Reason string
	// Bad must break the rule. Good must keep it, and have no error of any other.
	Bad, Good Example
	// Remedy stands in for Good where rba validate --fix writes the files, and says what that does.
	Remedy string
	// Check is called once for each subject, and for several at a time. It is nil where findings
	// come from running a hook.
	Check func(*Pass)
}

// Rules returns every rule, in the order of the manual.
func Rules() []*Rule {
	return slices.Concat(
		[]*Rule{unreadableFile, invalidSyntax, duplicateKey, wrongWrapper, strayHooks, handlerWithoutGroup, malformedHooks},
		[]*Rule{unknownEvent, unknownKey, invalidSetting, hooksDisabled},
		[]*Rule{invalidMatcher, miscasedMatcher, unknownMatcher},
		[]*Rule{permissionRuleMatcher, incompleteMCPMatcher, unscopedMCPMatcher},
		[]*Rule{ignoredMatcher, catchAllMatcher, emptyAlternative, deadCondition, guardWithCondition},
		[]*Rule{unsupportedType, timeoutInMilliseconds, httpWithoutTimeout},
		[]*Rule{ineffectiveField, duplicateHandler, unlistedVariable},
		commandRules,
		[]*Rule{hardcodedSecret}, // it also searches the scripts that the rules before it have read
		[]*Rule{invalidManifest, missingComponent, unloadedHooks, duplicateName},
		[]*Rule{missingMetadata, invalidMetadata, unlistedFacet, redeclaredPrimitive},
		[]*Rule{incompleteDocs, undeclaredEffect, misleadingDescription},
		[]*Rule{unknownInclude, emptyBundle, staleGenerated, staleSDK},
		[]*Rule{invalidOptionsSchema, invalidOption, unknownRule, deadPattern},
		[]*Rule{invalidTests, untestedGuard, invalidWaiver},
		agentRules,
		runRules,
		[]*Rule{unloadableEntry}, // it speaks only when no rule before it has found an error
	)
}

// LookupRule returns the rule with this name.
func LookupRule(name string) (*Rule, bool) {
	for _, rule := range Rules() {
		if rule.Name == name {
			return rule, true
		}
	}
	return nil, false
}

// An Example is the files of a small plugin, catalog or project.
type Example []ExampleFile

// An ExampleFile is one file of an [Example].
type ExampleFile struct {
	Path, Text string
	Executable bool
}

// FS returns the example as a file system.
func (e Example) FS() fs.FS {
	files := fstest.MapFS{}
	for _, file := range e {
		files[file.Path] = &fstest.MapFile{Data: []byte(file.Text), Mode: 0o644}
		if file.Executable {
			files[file.Path].Mode = 0o755
		}
	}
	return files
}

// pluginWith returns a plugin with one handler, which is given as JSON, and any further files.
// Each field gets a line of its own, since the pages are read on phones too.
func pluginWith(event, matcher, handler string, files ...ExampleFile) Example {
	if matcher != "" {
		matcher = `  "matcher": "` + matcher + "\",\n"
	}
	for _, key := range []string{"command", "args", "if", "async", "timeout", "url", "prompt", "headers", "onFailure"} {
		handler = strings.ReplaceAll(handler, `, "`+key+`": `, ",\n    \""+key+`": `)
	}
	if _, command, _ := strings.Cut(handler, `"command": `); strings.Contains(command, "CLAUDE_P") {
		handler = strings.Replace(handler, `"command": `, "\"command\":\n      ", 1)
	}
	hooks := `{"hooks": {"` + event + "\": [{\n" + matcher + "  \"hooks\": [\n   " + handler + "\n  ]\n}]}}\n"
	return append(Example{{Path: "hooks/hooks.json", Text: hooks}}, files...)
}

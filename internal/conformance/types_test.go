package conformance

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"testing"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/claudetest"
	"github.com/rba/rba/schemas"
	"github.com/rba/rba/sdk"
)

var (
	quotedWord = regexp.MustCompile(`'([\w-]+)'`)
	fieldLine  = regexp.MustCompile(`(?m)^    (\w+)\??: (.*)$`)
)

// declaredList returns the words of a constant list in the Agent SDK's types.
func declaredList(t *testing.T, types, name string) []string {
	t.Helper()
	found := regexp.MustCompile(`declare const ` + name + `: readonly \[(.*)\]`).FindStringSubmatch(types)
	if found == nil {
		t.Fatalf("the Agent SDK no longer declares %s", name)
	}
	return quotedWords(found[1])
}

func quotedWords(text string) (words []string) {
	for _, match := range quotedWord.FindAllStringSubmatch(text, -1) {
		words = append(words, match[1])
	}
	return words
}

// declaredFields returns the fields of a "type T" or an "interface T", each with the first line of its own type.
func declaredFields(types, name string) map[string]string {
	fields := map[string]string{}
	found := regexp.MustCompile(`(?s)declare ` + name + ` [^\n]*\{\n(.*?)\n\}`).FindStringSubmatch(types)
	if found != nil {
		for _, match := range fieldLine.FindAllStringSubmatch(found[1], -1) {
			fields[match[1]] = match[2]
		}
	}
	return fields
}

func expectSameNames(t *testing.T, what string, ours, theirs []string) {
	t.Helper()
	for _, name := range theirs {
		if !slices.Contains(ours, name) {
			t.Errorf("%s: rba lacks %s", what, name)
		}
	}
	for _, name := range ours {
		if !slices.Contains(theirs, name) {
			t.Errorf("%s: the Agent SDK lacks %s", what, name)
		}
	}
}

func TestTheAgentSDKDeclaresTheSameEvents(t *testing.T) {
	declared := declaredList(t, claudetest.NewAgentSDK(t).Types(), "HOOK_EVENTS")
	var modelled []string
	for _, name := range claude.EventNames() {
		modelled = append(modelled, string(name))
	}
	expectSameNames(t, "events", modelled, declared)

	var schema struct {
		Definitions map[string]struct{ Properties map[string]json.RawMessage }
	}
	data, _ := schemas.Files.ReadFile("hooks.json")
	if err := json.Unmarshal(data, &schema); err != nil {
		t.Fatal(err)
	}
	expectSameNames(t, "hooks.json", slices.Collect(maps.Keys(schema.Definitions["events"].Properties)), declared)
	for _, name := range declared {
		if !sdk.EventName(name).Known() {
			t.Errorf("package sdk lacks %s", name)
		}
	}
}

func TestTheAgentSDKDeclaresTheSameTools(t *testing.T) {
	agentSDK := claudetest.NewAgentSDK(t)
	expectSameNames(t, "tools", claude.Tools, declaredList(t, agentSDK.Types(), "BUILTIN_TOOL_NAMES"))
	var aliases map[string]string
	agentSDK.Eval(`return sdk.LEGACY_TOOL_NAME_ALIASES`, nil, &aliases)
	if !maps.Equal(aliases, claude.ToolAliases) {
		t.Errorf("the Agent SDK's former names are %v, and rba's are %v", aliases, claude.ToolAliases)
	}
}

func TestTheAgentSDKDeclaresTheSameFields(t *testing.T) {
	types := claudetest.NewAgentSDK(t).Types()
	for _, event := range claude.Events {
		name := string(event.Name)
		input := declaredFields(types, "type "+name+"HookInput")
		if len(input) == 0 {
			t.Errorf("the Agent SDK declares no input of %s", name)
		}
		// Real payloads also have fields that the types leave out.
		for field := range input {
			if !slices.Contains(claude.Fields(event.Name), field) {
				t.Errorf("the input of %s: rba lacks %s", name, field)
			}
		}
		if values := quotedWords(input[event.MatchField]); values != nil {
			expectSameNames(t, "what the matcher of "+name+" tests", event.MatchValues, values)
		}
		output := declaredFields(types, "type "+name+"HookSpecificOutput")
		delete(output, "hookEventName")
		_, specific := claude.OutputFields(event.Name)
		expectSameNames(t, "the output of "+name, specific, slices.Collect(maps.Keys(output)))
	}
}

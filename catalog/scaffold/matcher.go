package scaffold

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/suggest"
	"github.com/rba/rba/sdk"
)

func lookupEvent(name sdk.EventName) (claude.Event, error) {
	event, ok := claude.LookupEvent(name)
	if !ok {
		return event, fmt.Errorf("%q is not an event; %s", name, hintWithChoices(name, claude.EventNames()))
	}
	return event, nil
}

func defaultMatcher(event claude.Event) string {
	switch {
	case event.Name.AboutTool():
		return "Bash|PowerShell"
	case event.Name == sdk.FileChanged: // with no names it would watch nothing
		return "package.json"
	}
	return ""
}

// selectedBy returns a value for test cases that a matcher selects. It fails for a matcher that
// would keep the hook from firing, or that the client would ignore.
func selectedBy(event claude.Event, text string) (selected string, all bool, err error) {
	if event.MatchField == "" && text != "" {
		return "", false, fmt.Errorf("%s takes no matcher: its hooks always run; leave --matcher out", event.Name)
	}
	matcher, err := claude.ParseMatcher(event.Name, text)
	if err != nil {
		return "", false, fmt.Errorf("the matcher %q is not a JavaScript regular expression: %w", text, err)
	}
	known := event.MatchValues
	if event.Name.AboutTool() && known == nil {
		known = slices.Concat([]string{"Bash", "Write", "Edit"}, claude.Tools)
	}
	if text == "" && !event.Name.AboutTool() {
		return "", false, nil
	}
	for _, name := range matcher.Names {
		isTool := event.Name.AboutTool() && isOtherTool(name)
		valid := len(known) == 0 || slices.Contains(known, name) || isTool
		if !valid {
			return "", false, noSuchValue(event, name, known)
		}
	}
	asNames := strings.NewReplacer(".*", "example", ".+", "example", "^", "", "$", "", `\`, "")
	spelledOut := strings.Split(asNames.Replace(text), "|")
	candidates := slices.Concat(known, matcher.Names, slices.DeleteFunc(spelledOut, func(value string) bool {
		return len(known) > 0 && !strings.HasPrefix(value, claude.MCPPrefix)
	}), []string{"mcp__server__example"})
	i := slices.IndexFunc(candidates, matcher.Matches)
	if i < 0 {
		return "", false, noSuchValue(event, text, known)
	}
	all = event.Name.AboutTool() && !slices.ContainsFunc(known, func(tool string) bool { return !matcher.Matches(tool) })
	return candidates[i], all, nil
}

func isOtherTool(name string) bool {
	isMCP := strings.HasPrefix(name, claude.MCPPrefix) && strings.Count(name, "__") >= 2
	return isMCP || claude.ToolAliases[name] != "" || slices.Contains(claude.RetiredTools, name)
}

func noSuchValue(event claude.Event, matcher string, known []string) error {
	hint := "give a name, or several joined by |"
	if known = slices.Compact(slices.Sorted(slices.Values(known))); strings.HasPrefix(matcher, claude.MCPPrefix) {
		hint = "for all of an MCP server's tools write mcp__SERVER__.*"
	} else if len(known) > 0 {
		hint = hintWithChoices(matcher, known)
	}
	return fmt.Errorf("%q matches no %s, so the hook would never run; %s", matcher,
		strings.ReplaceAll(event.MatchField, "_", " "), hint)
}

func hintWithChoices[S ~string](name S, choices []S) string {
	if closest, ok := suggest.Closest(name, choices); ok {
		return fmt.Sprintf("did you mean %q? Otherwise %s", closest, suggest.Choices(choices))
	}
	return suggest.Choices(choices)
}

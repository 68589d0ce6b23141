package loosen

import (
	"slices"
	"strings"
)

// The files of other agents that decide whether hooks run.
var (
	CodexHooks      = File{Compare: compareCodexHooks}
	CodexConfig     = File{Compare: compareCodexConfig, words: codexWords}
	GeminiSettings  = File{Compare: compareGemini, words: geminiWords}
	CopilotSettings = File{Compare: compareCopilot, words: []string{"disableAllHooks"}}
	// Trust is a list of trusted folders.
	Trust = File{Compare: compareTrust, words: []string{"trustedFolders", "TRUST"}}
	// Dotenv is a file from which Gemini fills its environment, and so that of hooks.
	Dotenv = File{Compare: compareDotenv, words: []string{"RBA_"}}
)

func compareCodexHooks(beforeText, afterText string) string {
	var before, after struct {
		Hooks map[string][]group `json:"hooks"`
	}
	var keys map[string]any
	if !decode(beforeText, &before) || len(before.Hooks) == 0 {
		return ""
	}
	isRead := decode(afterText, &after) && decode(afterText, &keys) && !strings.HasPrefix(afterText, "\ufeff")
	isForeign := func(key string) bool { return key != "hooks" && key != "description" }
	isRejected := func(event string) bool { return slices.ContainsFunc(after.Hooks[event], codexRejects) }
	isRead = isRead && !slices.ContainsFunc(keysOf(keys, nil), isForeign)
	if !isRead || slices.ContainsFunc(keysOf(after.Hooks, nil), isRejected) {
		return "makes a mistake for which Codex drops every hook"
	}
	for _, event := range keysOf(before.Hooks, nil) {
		// Codex skips a handler that has moved, until the user has reviewed it again.
		old, now := before.Hooks[event], after.Hooks[event]
		if len(old) > 0 && canonical(old) != canonical(now[:min(len(old), len(now))]) {
			return "removes, moves or changes a " + event + " hook"
		}
	}
	return ""
}

func codexRejects(g group) bool {
	return slices.ContainsFunc(g.Hooks, func(handler map[string]any) bool {
		seconds, _ := handler["timeout"].(float64)
		isKnown := slices.Contains([]any{"command", "mcp_tool", "prompt", "agent"}, any(canonicalText(handler["type"])))
		onFailure := canonicalText(handler["onFailure"])
		return !isKnown || isMalformed(handler) || seconds != float64(int64(seconds)) ||
			!slices.Contains([]string{"", "block", "continue"}, onFailure)
	})
}

// canonicalText returns a string as it is, nothing as "", and any other value as JSON.
func canonicalText(value any) string {
	if text, isText := value.(string); isText || value == nil {
		return text
	}
	return canonical(value)
}

var codexWords = []string{"hooks", "trust", "project_root_markers", "RBA_"}

// compareCodexConfig goes by lines, each with its table's heading: a TOML parser would cost every call its start-up.
func compareCodexConfig(beforeText, afterText string) string {
	before, after := codexSettings(beforeText), codexSettings(afterText)
	for _, line := range slices.Concat(after, before) {
		turnsOn := strings.HasSuffix(line, "hooks=true") && strings.Contains(line, "features")
		if slices.Contains(before, line) != slices.Contains(after, line) && !turnsOn {
			return "changes what Codex trusts, or whether it runs hooks,"
		}
	}
	return ""
}

func codexSettings(text string) (settings []string) {
	table := ""
	for line := range strings.Lines(text) {
		switch line = strings.Join(strings.Fields(line), ""); {
		case strings.HasPrefix(line, "["):
			table = line
		case line == "" || line[0] == '#' || strings.HasPrefix(table, "[mcp_servers"):
		case slices.ContainsFunc(codexWords, func(word string) bool { return strings.Contains(table+line, word) }):
			settings = append(settings, table+line)
		}
	}
	return settings
}

var geminiWords = []string{"hooks", "run-agent", "timeout", "matcher", "disabled", "enabled"}

type geminiSettings struct {
	Hooks  map[string]any `json:"hooks"`
	Config struct {
		Enabled  any   `json:"enabled"`
		Disabled []any `json:"disabled"`
	} `json:"hooksConfig"`
}

func compareGemini(beforeText, afterText string) string {
	var before, after geminiSettings
	if !decode(withoutComments(beforeText), &before) {
		before = geminiSettings{}
	}
	if !decode(withoutComments(afterText), &after) && len(before.Hooks) > 0 {
		return "makes a mistake for which Gemini loads no hook"
	}
	if on := after.Config.Enabled; on != nil && on != true && canonical(on) != canonical(before.Config.Enabled) {
		return "sets hooksConfig.enabled"
	}
	if name, ok := missing(after.Config.Disabled, before.Config.Disabled); ok {
		return "disables the hook " + name
	}
	for _, event := range keysOf(before.Hooks, nil) {
		old, _ := before.Hooks[event].([]any)
		now, _ := after.Hooks[event].([]any)
		if _, ok := missing(old, now); ok {
			return "removes or changes a " + event + " hook"
		}
	}
	return ""
}

func withoutComments(text string) string {
	var plain strings.Builder
	for i, inString := 0, false; i < len(text); i++ {
		switch rest := text[i:]; {
		case inString && len(rest) > 1 && rest[0] == '\\':
			plain.WriteString(rest[:2])
			i++
		case !inString && strings.HasPrefix(rest, "//"):
			i += strings.IndexByte(rest+"\n", '\n')
		case !inString && strings.HasPrefix(rest, "/*"):
			i += strings.Index(rest[2:]+"*/", "*/") + len("/*/")
		default:
			inString = inString != (rest[0] == '"')
			plain.WriteByte(rest[0])
		}
	}
	return plain.String()
}

func compareCopilot(beforeText, afterText string) string {
	var before, after settings
	decode(withoutComments(beforeText), &before)
	if decode(withoutComments(afterText), &after); after.DisableAllHooks && !before.DisableAllHooks {
		return "sets disableAllHooks"
	}
	return ""
}

// DroppedByCopilot reports whether a change to Claude Code's settings adds something for which Copilot drops them.
func DroppedByCopilot(beforeText, afterText string) bool {
	drops := func(text string) bool {
		var file struct {
			Hooks map[string][]struct {
				Matcher *string
				Hooks   []struct{ Type, URL string }
			}
		}
		decode(text, &file)
		for _, groups := range file.Hooks {
			for _, g := range groups {
				for _, h := range g.Hooks {
					isPlain := h.Type == "command" || strings.HasPrefix(h.URL, "https://")
					if !isPlain || (g.Matcher != nil && *g.Matcher == "") {
						return true
					}
				}
			}
		}
		return false
	}
	return drops(afterText) && !drops(beforeText)
}

func compareTrust(beforeText, afterText string) string {
	var before, after map[string]any
	decode(withoutComments(beforeText), &before)
	decode(withoutComments(afterText), &after)
	for _, key := range keysOf(before, after) {
		isTrust := key == "trustedFolders" || strings.ContainsAny(key, `/\`)
		if isTrust && canonical(before[key]) != canonical(after[key]) {
			return "changes which folders are trusted, and so where hooks run,"
		}
	}
	return ""
}

func compareDotenv(before, after string) string {
	for line := range strings.Lines(after) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(strings.TrimPrefix(line, "export "), "RBA_") && !strings.Contains(before, line) {
			name, _, _ := strings.Cut(strings.TrimPrefix(line, "export "), "=")
			return "sets " + name + ", which Gemini hands to hooks,"
		}
	}
	return ""
}

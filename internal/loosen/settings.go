package loosen

import (
	"maps"
	"slices"
	"strings"

	"github.com/rba/rba/internal/layers"
)

// Settings is any of Claude Code's settings files.
var Settings = File{
	Compare: compareSettings,
	words: []string{
		"hooks", "Hooks", "matcher", "onFailure", "RBA_", "CLAUDE_", "HOME", "Plugins", "additionalDirectories",
		"autoMemoryDirectory",
	},
}

// settings has the keys that matter. Its maps keep their case, as Claude Code does.
type settings struct {
	DisableAllHooks       bool               `json:"disableAllHooks"`
	AllowManagedHooksOnly bool               `json:"allowManagedHooksOnly"`
	Hooks                 map[string][]group `json:"hooks"`
	Env                   map[string]any     `json:"env"`
	EnabledPlugins        map[string]any     `json:"enabledPlugins"`
	AutoMemoryDirectory   string             `json:"autoMemoryDirectory"`
	Permissions           struct {
		AdditionalDirectories []any `json:"additionalDirectories"`
		// Claude Code drops the whole file if these have another type.
		Allow, Ask, Deny []any
	} `json:"permissions"`
}

type group struct {
	Matcher string           `json:"matcher"`
	Hooks   []map[string]any `json:"hooks"`
}

// handlers lists an event's handlers with their matchers, less what is only for show.
func (s settings) handlers(event string) []any {
	var handlers []any
	for _, g := range s.Hooks[event] {
		for _, handler := range g.Hooks {
			handler = maps.Clone(handler)
			delete(handler, "statusMessage")
			handlers = append(handlers, []any{g.Matcher, handler})
		}
	}
	return handlers
}

// isDropped reports whether Claude Code would load nothing of the file, for a fault in a handler that can block.
func (s settings) isDropped() bool {
	return slices.ContainsFunc(slices.Concat(s.Hooks["PreToolUse"], s.Hooks["PermissionRequest"]), func(g group) bool {
		return g.Hooks == nil || slices.ContainsFunc(g.Hooks, isMalformed)
	})
}

func isMalformed(handler map[string]any) bool {
	timeout, hasTimeout := handler["timeout"]
	seconds, _ := timeout.(float64)
	lacksCommand := handler["type"] == "command" && handler["command"] == nil
	hasNoTime := hasTimeout && seconds <= 0
	return handler["type"] == nil || lacksCommand || hasNoTime
}

func compareSettings(beforeText, afterText string) string {
	var before, after settings
	if !decode(beforeText, &before) {
		before = settings{} // none of it was in force
	}
	parses := decode(afterText, &after)
	becomesDropped := parses && after.isDropped() && !before.isDropped()
	if !parses || becomesDropped {
		after = settings{}
		if len(before.Hooks) > 0 {
			return "makes a mistake for which Claude Code drops every hook"
		}
	}
	switch {
	case after.DisableAllHooks && !before.DisableAllHooks:
		return "sets disableAllHooks"
	case after.AllowManagedHooksOnly && !before.AllowManagedHooksOnly:
		return "sets allowManagedHooksOnly"
	case after.AutoMemoryDirectory != before.AutoMemoryDirectory && after.AutoMemoryDirectory != "":
		return "opens " + after.AutoMemoryDirectory + " to Claude"
	}
	if folder, ok := missing(after.Permissions.AdditionalDirectories, before.Permissions.AdditionalDirectories); ok {
		return "opens " + folder + " to Claude"
	}
	for _, event := range keysOf(before.Hooks, nil) {
		if _, ok := missing(before.handlers(event), after.handlers(event)); ok {
			return "removes or changes a " + event + " hook"
		}
	}
	for _, plugin := range keysOf(before.EnabledPlugins, after.EnabledPlugins) {
		was, is := before.EnabledPlugins[plugin], after.EnabledPlugins[plugin]
		isNewlyOff, isNoLongerOn := is == false && was != false, was == true && is != true
		if isNewlyOff || isNoLongerOn {
			return "turns off the plugin " + plugin + ", with any hooks that it has,"
		}
	}
	for _, name := range keysOf(after.Env, nil) {
		if loosensHooks(name, before.Env[name], after.Env[name]) {
			return "sets " + name
		}
	}
	return ""
}

// hookVariables move the hooks' settings and folders, or put something between Claude Code and a hook.
var hookVariables = []string{
	"HOME", "CLAUDE_CONFIG_DIR", "CLAUDE_PROJECT_DIR", "CLAUDE_JOB_DIR", "CLAUDE_CODE_SHELL_PREFIX", "CLAUDE_CODE_SIMPLE",
	"CLAUDE_CODE_SAFE_MODE",
}

func loosensHooks(name string, before, after any) bool {
	if canonical(before) == canonical(after) {
		return false
	}
	if name != layers.DisableVariable {
		return strings.HasPrefix(name, "RBA_") || slices.Contains(hookVariables, name)
	}
	_, disablesMore := missing(disabledNames(after), disabledNames(before))
	return disablesMore
}

func disabledNames(value any) []any {
	text, _ := value.(string)
	var names []any
	for _, name := range layers.Disabled(text) {
		names = append(names, name)
	}
	return names
}

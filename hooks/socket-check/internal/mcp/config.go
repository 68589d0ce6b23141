// Package mcp finds the MCP servers that a call would add. An agent starts them by itself, with no
// tool call for a hook to see, so the moment to check npx -y NAME is when it is written down.
package mcp

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/rba/rba/hooks/socket-check/internal/files"
	"github.com/rba/rba/internal/escapes"
)

// configs are the ends of the paths in which agents keep their servers.
var configs = []string{
	".mcp.json", ".claude.json", "managed-mcp.json", ".claude-plugin/plugin.json", "claude_desktop_config.json",
	"mcp.json", "mcp-config.json", "mcp_config.json", // Cursor and VS Code, Copilot, Windsurf
	".codex/config.toml", ".gemini/settings.json", ".qwen/settings.json", "opencode.json", "opencode.jsonc",
}

// IsConfig reports whether a file lists servers. Case is ignored, as it is on macOS and Windows.
func IsConfig(path string) bool {
	path = filepath.ToSlash(path)
	return slices.ContainsFunc(configs, func(config string) bool {
		start := len(path) - len(config) - 1
		return start >= 0 && path[start] == '/' && strings.EqualFold(path[start+1:], config)
	})
}

// Servers returns a shell line for each server in a file's text that is started by a command.
func Servers(path, text string, getenv func(string) string) (lines []string, err error) {
	var config files.Table
	if strings.HasSuffix(path, ".toml") {
		err = files.TOML(text, &config)
	} else {
		err = files.JSON(text, &config)
	}
	return serversIn(config, getenv), err
}

// serversIn takes any object with a command for a server, since each agent has its own key for them.
func serversIn(table files.Table, getenv func(string) string) (lines []string) {
	if command := files.Texts(table["command"]); len(command) > 0 {
		var words []string
		for _, variables := range files.Tables([]any{table["env"], table["environment"]}, "") {
			for _, name := range slices.Sorted(maps.Keys(variables)) {
				words = append(words, escapes.ForShell(name+"=")+expanded(files.Text(variables, name), getenv))
			}
		}
		arguments := files.Texts(table["args"])
		if len(command) == 1 && len(arguments) == 0 {
			command = strings.Fields(command[0]) // some agents split it
		}
		for _, word := range withoutCmd(slices.Concat(command, arguments)) {
			words = append(words, expanded(word, getenv))
		}
		return []string{"env " + strings.Join(words, " ")}
	}
	for _, key := range slices.Sorted(maps.Keys(table)) {
		if inner, ok := table[key].(files.Table); ok {
			lines = append(lines, serversIn(inner, getenv)...)
		}
	}
	return lines
}

// withoutCmd takes off the cmd /c that npx needs on Windows.
func withoutCmd(words []string) []string {
	if len(words) < 3 || !strings.EqualFold(strings.TrimSuffix(words[0], ".exe"), "cmd") {
		return words
	}
	start := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(strings.TrimLeft(word, "/"), "c") })
	if start == len(words)-2 {
		return strings.Fields(words[start+1])
	}
	return words[start+1:]
}

// expanded quotes a word for a shell, with each ${NAME} and ${NAME:-default} filled in as Claude Code
// does. One with no value is left for the shell's reader, to which it is unknown.
func expanded(word string, getenv func(string) string) string {
	before, rest, _ := strings.Cut(word, "${")
	reference, after, isClosed := strings.Cut(rest, "}")
	if !isClosed {
		return escapes.ForShell(word)
	}
	name, fallback, hasFallback := strings.Cut(reference, ":-")
	value := `"$UNKNOWN"`
	if set := getenv(name); set != "" {
		value = escapes.ForShell(set)
	} else if hasFallback {
		value = escapes.ForShell(fallback)
	} else if syntax.ValidName(name) {
		value = `"${` + name + `}"`
	}
	return escapes.ForShell(before) + value + expanded(after, getenv)
}

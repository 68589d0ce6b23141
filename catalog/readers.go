package catalog

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/sdk"
)

// Copilot and Cursor run the handlers in Claude Code's settings. This file makes an installed handler work there
// too. As with [Merge], locks rely on its results never changing.

// The members that Copilot runs in place of "command", on Windows and elsewhere. Claude Code ignores both.
const (
	PowerShellKey = "powershell"
	BashKey       = "bash"
)

// These commands read the event, and do nothing with it.
const (
	idleInBash       = "exec cat >/dev/null"
	idleInPowerShell = "$input | Out-Null"
)

// copilotPatch is a tool of Copilot's that writes, edits and deletes. A pattern sees it only as Edit.
const copilotPatch = "apply_patch"

// otherNames are the tools of Copilot and Cursor that a matcher for one of Claude Code's would miss.
var otherNames = []struct {
	claudes       string
	before, after []string
}{
	{"Bash", []string{"Shell", "Delete", copilotPatch}, []string{"Shell", "read_bash", "read_powershell"}},
	{"Write", []string{copilotPatch}, []string{copilotPatch}},
	{"Skill", []string{"skill"}, []string{"skill"}},
	{claude.MCPPrefix, []string{"*-*", "MCP:*"}, []string{"*-*", "MCP:*"}},
}

// IsOtherAgentsTool reports whether a part of a matcher is one that [ForOtherAgents] adds.
func IsOtherAgentsTool(part string) bool {
	part = strings.ReplaceAll(part, ".*", "*")
	for _, names := range otherNames {
		if slices.Contains(names.before, part) || slices.Contains(names.after, part) {
			return true
		}
	}
	return false
}

// ForOtherAgents returns a merged handler with what Copilot and Cursor need: in a project a command for PowerShell,
// and for Go hooks their names for its tools. The runner still gives each hook only the tools that it wants.
func ForOtherAgents(r claude.Registration) claude.Registration {
	if line, ok := lineFromTop(r.Handler); ok {
		setText(&r.Handler, PowerShellKey, ThroughGit("unset GIT_DIR; "+line))
	}
	if tools, isPlain := Tools(r); isPlain && RunsGo(r.Handler) {
		if added := otherTools(r.Event, tools); len(added) > 0 {
			r.Matcher = matcherOf(slices.Concat(tools, added))
		}
	}
	return r
}

// SkippedByCopilot returns a copy of a project's handler for the local settings. Claude Code runs the two as one,
// but Copilot would run both.
func SkippedByCopilot(r claude.Registration) claude.Registration {
	setText(&r.Handler, BashKey, idleInBash)
	setText(&r.Handler, PowerShellKey, idleInPowerShell)
	return r
}

// InCopilot returns a handler with the command that Copilot gives to bash, and whether that does anything.
func InCopilot(h claude.Handler) (_ claude.Handler, acts bool) {
	_ = json.Unmarshal(h.Other[BashKey], &h.Command) // most handlers have no such member
	return h, h.Command != idleInBash
}

func setText(h *claude.Handler, key, text string) {
	value, _ := jsondoc.Marshal(text) // a string always marshals
	h.SetOther(key, bytes.TrimSpace(value))
}

// lineFromTop returns a line of sh, free of quotes, that starts a handler from the top of the repository.
// That is where Copilot starts a hook.
func lineFromTop(h claude.Handler) (line string, ok bool) {
	if l, isLaunched := ParseLaunch(h); isLaunched && l.Compiled() {
		folder, ok := folderInProject(l.Root)
		return "sh " + folder + "/" + LauncherFile + " " + l.Hook, ok
	}
	l, ok := ParseLocating(h) // a script's own command may have quotes
	return "d=$CLAUDE_PROJECT_DIR; set -- " + l.Key + "; . " + l.File(), ok
}

func folderInProject(root string) (string, bool) {
	if folder, ok := strings.CutPrefix(root, claude.ProjectDir+"/"); ok {
		return folder, true
	}
	const local = places.Dir + "/" + places.LocalEntries + "/"
	_, entry, ok := strings.Cut(root, "/"+local)
	return local + entry, ok
}

// otherTools returns the names that a matcher for some of Claude Code's tools must gain.
func otherTools(event sdk.EventName, tools []string) (added []string) {
	names := otherNamesOf(event, tools)
	isPattern := strings.Contains(strings.Join(slices.Concat(tools, names), ""), "*")
	seesPatchAsEdit := isPattern || slices.Contains(tools, "Edit")
	for _, name := range names {
		if name == copilotPatch && seesPatchAsEdit {
			name = "Edit"
		}
		if !slices.Contains(tools, name) && !slices.Contains(added, name) {
			added = append(added, name)
		}
	}
	return added
}

func otherNamesOf(event sdk.EventName, tools []string) (names []string) {
	for _, row := range otherNames {
		isWanted := slices.ContainsFunc(tools, func(tool string) bool {
			if row.claudes == claude.MCPPrefix {
				return strings.HasPrefix(tool, claude.MCPPrefix)
			}
			return tool == row.claudes
		})
		if !isWanted {
			continue
		}
		switch event {
		case sdk.PreToolUse, sdk.PermissionRequest:
			names = append(names, row.before...)
		case sdk.PostToolUse, sdk.PostToolUseFailure:
			names = append(names, row.after...)
		}
	}
	return names
}

// ThroughGit returns a command that bash, fish and PowerShell alike take to run a line of sh, at the top of the
// repository. Windows has no sh on its PATH, but git knows where its own is. The line may hold no quote.
func ThroughGit(line string) string { return "git -c 'alias.rba=!" + line + "' rba" }

package catalog

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/sdk"
)

// Copilot and Cursor run the handlers in Claude Code's settings. This file makes an installed handler of Go
// hooks work there too. As with [Merge], locks rely on its results never changing.

// PowerShellKey is the member that Copilot runs on Windows, in place of "command". Claude Code ignores it.
const PowerShellKey = "powershell"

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

// ForOtherAgents returns a merged handler with what Copilot and Cursor need: their names for its tools, and in
// a project a command for PowerShell. The runner still gives each hook only the tools that it wants.
func ForOtherAgents(r claude.Registration) claude.Registration {
	l, launched := ParseLaunch(r.Handler)
	if !launched || !l.Compiled() {
		return r
	}
	if folder, ok := folderInProject(l.Root); ok {
		// Copilot starts a hook at the top of the repository.
		command, _ := json.Marshal(ThroughGit("unset GIT_DIR; sh " + folder + "/" + LauncherFile + " " + l.Hook))
		r.Handler.SetOther(PowerShellKey, command)
	}
	if tools, plain := Tools(r); plain {
		if added := otherTools(r.Event, tools); len(added) > 0 {
			r.Matcher = matcherOf(slices.Concat(tools, added))
		}
	}
	return r
}

func folderInProject(root string) (string, bool) {
	if folder, ok := strings.CutPrefix(root, claude.ProjectDir+"/"); ok {
		return folder, true
	}
	const local = places.Dir + "/" + places.LocalEntries + "/"
	_, entry, ok := strings.Cut(root, "/"+local)
	return local + entry, ok
}

func otherTools(event sdk.EventName, tools []string) (added []string) {
	isPattern := strings.Contains(strings.Join(tools, ""), "*")
	for _, names := range otherNames {
		isWanted := slices.ContainsFunc(tools, func(tool string) bool {
			return tool == names.claudes || (names.claudes == claude.MCPPrefix && strings.HasPrefix(tool, claude.MCPPrefix))
		})
		switch {
		case isWanted && (event == sdk.PreToolUse || event == sdk.PermissionRequest):
			added = append(added, names.before...)
		case isWanted && (event == sdk.PostToolUse || event == sdk.PostToolUseFailure):
			added = append(added, names.after...)
		}
	}
	isPattern = isPattern || strings.Contains(strings.Join(added, ""), "*")
	var distinct []string
	for _, name := range added {
		if name == copilotPatch && (isPattern || slices.Contains(tools, "Edit")) {
			name = "Edit"
		}
		if !slices.Contains(tools, name) && !slices.Contains(distinct, name) {
			distinct = append(distinct, name)
		}
	}
	return distinct
}

// ThroughGit returns a command that bash, fish and PowerShell alike take to run a line of sh, at the top of the
// repository. Windows has no sh on its PATH, but git knows where its own is. The line may hold no quote.
func ThroughGit(line string) string { return "git -c 'alias.rba=!" + line + "' rba" }

package claude

import "slices"

// SkillFile makes a folder a skill.
const SkillFile = "SKILL.md"

// A ComponentKind is a part of a plugin that the client also reads from a folder beside the settings.
type ComponentKind struct {
	// Folder is its usual place, in a plugin and beside the settings.
	Folder string
	// Key names other places in plugin.json, or in a marketplace's listing.
	Key string
}

// The kinds of component.
var (
	Skills       = ComponentKind{"skills", "skills"}
	Commands     = ComponentKind{"commands", "commands"}
	Agents       = ComponentKind{"agents", "agents"}
	OutputStyles = ComponentKind{"output-styles", "outputStyles"}

	ComponentKinds = []ComponentKind{Skills, Commands, Agents, OutputStyles}
)

// IgnoredInPluginAgents are the fields of an agent that take effect anywhere but in a plugin.
var IgnoredInPluginAgents = []string{"hooks", "mcpServers", "permissionMode"}

// ownCommands control the client itself. Tasks that a team may do its own way, such as /review and
// /plan, are not among them.
var ownCommands = []string{
	"add-dir", "agents", "background", "branch", "bug", "cd", "clear", "compact", "config", "context", "continue",
	"copy", "cost", "diff", "doctor", "effort", "exit", "export", "fast", "feedback", "fork", "help", "hooks", "ide",
	"init", "keybindings", "login", "logout", "mcp", "memory", "model", "new", "permissions", "plugin", "quit",
	"rename", "reset", "resume", "rewind", "sandbox", "settings", "skills", "stats", "status", "statusline", "stop",
	"tasks", "theme", "undo", "upgrade", "usage", "workflows",
}

var ownAgents = []string{"claude", "Explore", "general-purpose", "Plan", "statusline-setup"}

// IsClientsOwn reports whether a component of this name, outside a plugin, would replace one of the client's.
func (k ComponentKind) IsClientsOwn(name string) bool {
	switch k {
	case Skills, Commands:
		return slices.Contains(ownCommands, name)
	case Agents:
		return slices.Contains(ownAgents, name)
	}
	return false
}

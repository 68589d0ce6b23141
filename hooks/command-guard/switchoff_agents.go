package commandguard

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/internal/agents"
	"github.com/rba/rba/internal/loosen"
	"github.com/rba/rba/sdk/effect"
	"github.com/rba/rba/sdk/shell"
)

// agentFiles decide whether another agent runs hooks. Each is in the agent's folder, of the project or the user.
var agentFiles = [...]struct {
	agent   *agents.Agent
	name    string
	loosens *loosen.File
}{
	{&agents.Codex, "hooks.json", &loosen.CodexHooks},
	{&agents.Codex, "config.toml", &loosen.CodexConfig},
	{&agents.Gemini, "settings.json", &loosen.GeminiSettings},
	{&agents.Gemini, "trustedFolders.json", &loosen.Trust},
	{&agents.Copilot, "settings.json", &loosen.CopilotSettings},
	{&agents.Copilot, "config.json", &loosen.Trust},
}

// agentControls returns the files of other agents that decide which hooks run. Any agent may not weaken another's.
func (g *guard) agentControls() (controls []control) {
	add := func(folder, name string, loosens *loosen.File) {
		controls = append(controls, control{path: g.call.Resolve(path.Join(folder, name)), loosens: loosens})
	}
	for _, file := range agentFiles {
		if !file.agent.ReadsClaudes() {
			add(file.agent.Folder, file.name, file.loosens)
		}
		if own := g.folderOf(file.agent); own != "" {
			add(own, file.name, file.loosens)
		}
	}
	add(".github/copilot", "settings.json", &loosen.CopilotSettings)
	add(".github/copilot", "settings.local.json", &loosen.CopilotSettings)
	if g.namesOwnVariable() && g.call.Text(g.call.Resolve(".gemini/settings.json")) != "" {
		add(".", ".env", &loosen.Dotenv)
		add(agents.Gemini.Folder, ".env", &loosen.Dotenv)
	}
	return controls
}

func (g *guard) folderOf(a *agents.Agent) string {
	return a.UserFolder(g.event.Home(), g.event.Getenv)
}

func (g *guard) namesOwnVariable() bool {
	return bytes.Contains(g.event.RawToolInput(), []byte("RBA_"))
}

// mayTouchAgents spares an ordinary edit any look at the disk.
func (g *guard) mayTouchAgents(e *effect.Effect) bool {
	names := strings.ToLower(e.Path + e.Spelled)
	isNear := func(a *agents.Agent) bool {
		moved := g.event.Getenv(a.FolderVariable)
		return strings.Contains(names, a.Name) || (moved != "" && g.call.Within(moved, e.Spelled))
	}
	return slices.ContainsFunc(agents.All[:], isNear) || (path.Base(e.Path) == ".env" && g.namesOwnVariable())
}

// escapesCodex is about two commands: one that turns Codex's hooks off, and a shell that waits for typed
// commands, for which Codex raises no event.
func (g *guard) escapesCodex(c *shell.Command) *objection {
	if c.Name() != "codex" && !slices.Contains(interactiveShells, c.Name()) {
		return nil
	}
	var words []string
	for _, arg := range c.Args {
		words = append(words, arg.Text)
	}
	switch line := strings.Join(words, " "); {
	case c.Place != shell.Local:
	case c.Name() == "codex" && strings.Contains(line, "features disable") && strings.HasSuffix(line, "hooks"):
		return doubt("turns off Codex's hooks", onlyTheUser)
	case g.event.Agent() == agents.Codex.Name && isInteractiveShell(c, words):
		return refuse("opens a shell, and Codex shows no hook what is typed into it",
			"Run each command in a call of its own.")
	}
	return nil
}

var (
	interactiveShells = []string{"sh", "bash", "dash", "zsh", "fish", "ksh", "pwsh", "powershell", "cmd"}
	// startupFlags leave a shell waiting for input.
	startupFlags = []string{
		"-i", "-l", "-il", "-li", "-s", "-f", "--login", "--norc", "--noprofile", "-nologo", "-noprofile",
	}
)

func isInteractiveShell(c *shell.Command, words []string) bool {
	hasWork := slices.ContainsFunc(words, func(word string) bool {
		return !slices.Contains(startupFlags, strings.ToLower(word))
	})
	hasInput := c.Stdin.Text != "" || len(c.Stdin.Gaps) > 0 ||
		slices.ContainsFunc(c.Redirects, func(r shell.Redirect) bool { return r.Mode == shell.Read })
	return slices.Contains(interactiveShells, c.Name()) && !hasWork && !hasInput
}

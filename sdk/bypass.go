package sdk

import (
	"slices"
	"strings"

	"github.com/rba/rba/internal/places"
)

// protectedNames are the files and folders to which Claude Code guards writes with a question of its own.
var protectedNames = []string{
	".claude", ".claude.json", ".mcp.json", ".git", ".gitconfig", ".gitmodules", ".vscode", ".idea", ".husky", ".cargo",
	".devcontainer", ".devcontainer.json", ".yarn", ".mvn", ".bashrc", ".bash_profile", ".bash_login", ".bash_aliases",
	".bash_logout", ".zshrc", ".zprofile", ".zshenv", ".zlogin", ".zlogout", ".profile", ".envrc", ".npmrc", ".yarnrc",
	".yarnrc.yml", ".pnp.cjs", ".pnp.loader.mjs", ".pnpmfile.cjs", "bunfig.toml", ".bunfig.toml", ".bazelrc",
	".bazelversion", ".bazeliskrc", ".pre-commit-config.yaml", "lefthook.yml", "lefthook.yaml", ".lefthook.yml",
	".lefthook.yaml", "gradle-wrapper.properties", "maven-wrapper.properties", ".ripgreprc", "pyrightconfig.json",
}

// questionIsBypassed reports whether Claude Code may run a call that a hook asks about. For a write
// to a protected path, its own question takes the place of the hook's, and bypassPermissions then
// answers that with yes.
func (e *Event) questionIsBypassed() bool {
	if e.PermissionMode != "bypassPermissions" || e.ToolName == "Read" || e.ToolName == "Grep" {
		return false
	}
	text := strings.ToLower(strings.Join([]string{e.Cwd, e.ToolInput.Command, e.ToolInput.File()}, " "))
	text = strings.NewReplacer(places.ProjectWorktrees+"/", "", `.claude\worktrees\`, "").Replace(text)
	endsName := func(r rune) bool { return strings.ContainsRune(" \t\n/\\'\"`=<>|&;(){},", r) }
	for name := range strings.FieldsFuncSeq(text, endsName) {
		if slices.Contains(protectedNames, name) {
			return true
		}
	}
	return strings.Contains(text, ".config/git/")
}
